"""The referee's voice and speaker together. If either fails, it says so once and the game goes on in print."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from itertools import groupby, zip_longest
from typing import Protocol

from assistant.devices.local.open_speaker import OpenSpeaker
from assistant.devices.local.sound_devices import Direction, find_device
from assistant.devices.local.speaker import Speaker
from assistant.downloads import voice_store
from assistant.errors import GofishError
from assistant.hearing.audio import Samples
from assistant.hearing.echo_gate import EchoGate
from assistant.language.spellings import Spellings
from assistant.messages.characters import in_voices
from assistant.speaking.prepared_voice import PreparedVoice
from assistant.speaking.sounds import Audio, chime, one_after_another
from assistant.speaking.voice import Voice, piper_voice
from assistant.storage.home import Settings, default_settings
from assistant.storage.settings_file import usable_settings
from assistant.warning import for_the_ear, warn

# Each failure may have cost a whole deadline, so a voice that keeps failing is given up.
MAX_VOICE_FAILURES_IN_A_ROW = 3
VOICE_RESTARTED = "My voice got stuck, so I have started it again."


class OtherSpeaker(Protocol):
    def play(self, audio: Audio, on_start: Callable[[], None]) -> None: ...
    def stop(self) -> float | None: ...


class Loudspeaker:
    def __init__(self, settings: Settings, *, is_on_the_laptop: bool = True) -> None:
        self._settings, self._spellings = settings, Spellings(settings.say_as)
        self._speaker: Speaker | OpenSpeaker | None = Speaker(settings.speaker) if is_on_the_laptop else None
        # While there is one, it takes the place of the laptop's.
        self._other: OtherSpeaker | None = None
        self._voice = PreparedVoice(voice_for(settings))
        self._warned: set[str] = set()
        self._voice_failures = self._restarts_told = 0
        self._times_played: Counter[str] = Counter()

    @property
    def speaker_name(self) -> str:
        return self._settings.speaker

    @property
    def has_fallen_back(self) -> bool:
        return isinstance(self._speaker, OpenSpeaker) and self._speaker.has_fallen_back

    def adjust(self, settings: Settings) -> None:
        self._settings = settings
        if self._speaker and self._speaker.name != settings.speaker:
            self._speaker.name = settings.speaker
            self.reconnect()
        self._voice.set_speed(settings.words_per_minute)

    def speak_through(self, other: OtherSpeaker | None) -> None:
        if self._other:
            self._other.stop()
        self._other = other

    def keep_open(
        self, on_sound: Callable[[Samples, int], None] | None = None, on_gap: Callable[[], None] = lambda: None
    ) -> None:
        """From now on it starts and stops at once, and `on_sound` gets all that it plays."""
        self._speaker = OpenSpeaker(self._settings.speaker, 1.0, on_sound or (lambda samples, rate: None), on_gap)

    def keep_working(self, *, may_rescan: bool) -> bool:
        """Whether the open speaker is playing. If it isn't, it is tried again."""
        return not isinstance(self._speaker, OpenSpeaker) or self._speaker.keep_working(may_rescan=may_rescan)

    def reconnect(self) -> None:
        """It opens again when it is next wanted."""
        if isinstance(self._speaker, OpenSpeaker):
            self._speaker.close()

    def prepare(self, replies: Iterable[Sequence[str]]) -> None:
        """Renders these in the background, in place of any that are still waiting."""
        self._voice.prepare([self._aloud(sentences) for sentences in replies if sentences and self._settings.own_voice])

    def render(self, sound: str | None, sentences: Sequence[str], voices: Sequence[str | None] = ()) -> Audio | None:
        """`voices` has the character, if any, who speaks in each sentence."""
        parts = [chime(sound, self._times_played[sound])] if sound else []
        self._times_played.update([sound] if sound else [])
        if sentences and self._settings.own_voice and self._voice_failures < MAX_VOICE_FAILURES_IN_A_ROW:
            try:
                said = (part for each in zip_longest(sentences, voices) for part in in_voices(*each))
                for pitch, run in groupby(said, key=lambda part: part[1]):
                    parts += [each.at_pitch(pitch) for each in self._spoken(self._aloud([words for words, _ in run]))]
                self._voice_failures = 0
            except GofishError as error:
                self._voice_failures += 1
                self._warn(error)
        return one_after_another(parts).at_volume(self._settings.volume) if parts else None

    def play(self, audio: Audio, gate: EchoGate | None = None) -> None:
        try:
            if speaker := self._other or self._speaker:
                speaker.play(audio, lambda: gate.playing(*audio, time.monotonic()) if gate else None)
        except GofishError as error:
            self._warn(error)
        finally:
            if gate:
                gate.stopped(time.monotonic())

    def stop(self) -> float | None:
        """The share of the reply that had been said, or None if nothing was being said."""
        own = self._speaker.stop() if isinstance(self._speaker, OpenSpeaker) else None
        return self._other.stop() if self._other and own is None else own

    def close(self) -> None:
        self._voice.close()
        self.reconnect()

    def _spoken(self, text: str) -> list[Audio]:
        """A voice that has hung is started afresh, and says the reply after all."""
        restarts = self._voice.restarts
        try:
            parts = [self._voice.render(text)]
        except GofishError:
            if self._voice.restarts == restarts or self._voice_failures:
                raise
            parts = [self._voice.render(text)]
        if self._voice.restarts > self._restarts_told:
            self._restarts_told = self._voice.restarts
            warn(VOICE_RESTARTED, aloud=False)
            parts.insert(0, self._voice.render(VOICE_RESTARTED))
        return parts

    def _aloud(self, sentences: Sequence[str]) -> str:
        return self._spellings.aloud(" ".join(sentences))

    def _warn(self, error: GofishError) -> None:
        if str(error) not in self._warned:
            self._warned.add(str(error))
            warn(f"{error} Until then, replies are only printed.", aloud=False)


def voice_for(settings: Settings) -> Voice:
    if settings.synthesiser == "system":
        return Voice(settings.voice, settings.words_per_minute)
    try:
        return piper_voice(voice_store.find(settings.voice), settings.words_per_minute)
    except GofishError as error:
        warn(f"{error} Until then, the system's voice is used.")
        return Voice("", settings.words_per_minute)


def check_device(name: str, kind: Direction) -> None:
    """Warns if the chosen one is away, and raises if there is none to use in its place."""
    try:
        find_device(name, kind)
    except GofishError as error:
        find_device("", kind)
        warn(f"{error} Until then, I'll use the usual one.")


def open_loudspeaker(settings: Settings) -> Loudspeaker | None:
    try:
        check_device(settings.speaker, "output")
        return Loudspeaker(settings)
    except GofishError as error:
        warn(f"{error} Until then, replies are only printed.")
        return None


def say_once(message: str, sound: str | None = "not_understood") -> None:
    """For an error that ends the program. The trouble may be the settings, or the speaker itself."""
    try:
        settings = usable_settings()
        find_device(settings.speaker, "output")
    except GofishError:
        settings = default_settings()
    with suppress(GofishError, KeyboardInterrupt), closing(Loudspeaker(settings)) as loudspeaker:
        if audio := loudspeaker.render(sound, [for_the_ear(message)]):
            loudspeaker.play(audio)
