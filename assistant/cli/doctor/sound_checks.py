"""The checks that speak and listen. What is heard stays in memory, and is gone when they end."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
import soxr

from assistant.cli.doctor.findings import Finding
from assistant.devices.local.loudspeaker import voice_for
from assistant.devices.local.microphone import BLOCK_SECONDS
from assistant.devices.local.open_speaker import OpenSpeaker
from assistant.devices.local.sound_devices import close_stream, find_device, open_stream
from assistant.errors import GofishError
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE, Clip, Samples, speaking_level_db
from assistant.hearing.echo_residue import RESIDUE_BELOW_DB
from assistant.hearing.mixdown import Mixdown
from assistant.hearing.voice_detection import Segmenter
from assistant.language.answers import reading_on_its_own
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import Asking, Player
from assistant.messages.observations import Context
from assistant.session.engines import load_engine
from assistant.speaking.sounds import Audio, chime
from assistant.storage.home import Settings
from assistant.systems import advice

TEST_ASK = "Ben, may I have your tens?"
ECHO_TEST = "I'm listening to my own voice now, to find out whether you can talk over me. Please keep quiet."
ASK_SECONDS, ECHO_SECONDS, LULL_SECONDS = 10.0, 0.6, 0.25
# The canceller takes this long to learn the room.
LEARNING_SECONDS = 1.5
QUIETEST_DB, CLIPPED_SHARE, LEAST_DB_ABOVE_THE_ROOM = -50, 0.01, 10


class Recording:
    def __init__(self, rate: int) -> None:
        self._rate, self._blocks = rate, list[Samples]()
        # How many blocks had been heard as each piece went to the speaker.
        self._played: list[tuple[int, Samples, int]] = []

    @property
    def now(self) -> int:
        return len(self._blocks)

    def since(self, start: int) -> Samples:
        heard = np.concatenate([np.zeros(0, np.float32), *self._blocks[start:]])
        return np.asarray(soxr.resample(heard, self._rate, RATE))

    def note_heard(self, block: Samples) -> None:
        self._blocks.append(block)

    def note_played(self, samples: Samples, rate: int) -> None:
        self._played.append((self.now, samples, rate))

    def without_the_echo(self, start: int) -> Samples:
        from assistant.hearing.echo_canceller import EchoCanceller

        canceller, heard, cleaned, size = EchoCanceller(), self.since(start), [], round(BLOCK_SECONDS * RATE)
        for number, at in enumerate(range(0, len(heard), size), start):
            for _, samples, rate in (each for each in self._played if each[0] == number):
                canceller.playing(samples, rate)
            cleaned.append(canceller.cancelled(heard[at : at + size])[1])
        return np.concatenate([np.zeros(0, np.float32), *cleaned])


@contextmanager
def recording_from(microphone: str) -> Iterator[Recording]:
    device = find_device(microphone, "input")
    recording, mixdown = Recording(device.rate), Mixdown(device.rate, device.channels)
    stream = open_stream(
        microphone,
        "input",
        BLOCK_SECONDS,
        latency="low",
        callback=lambda block, *_: recording.note_heard(mixdown.mixed(block)),
    )
    try:
        yield recording
    finally:
        close_stream(stream)


def voice(settings: Settings) -> tuple[Finding, Audio | None]:
    """With the sound for the echo's check."""
    try:
        with closing(voice_for(settings)) as chosen:
            return Finding("voice", f"{chosen.title} works."), chosen.render(ECHO_TEST).at_volume(settings.volume)
    except GofishError as error:
        return Finding.of_error("voice", error), None


def speaker(settings: Settings, recording: Recording | None, audio: Audio | None) -> Finding:
    try:
        # A game would fall back on the usual one, but the check is of the chosen one.
        find_device(settings.speaker, "output")
        on_sound = recording.note_played if recording else lambda samples, rate: None
        with closing(OpenSpeaker(settings.speaker, 1.0, on_sound)) as opened:
            opened.play(audio or chime("heard").at_volume(settings.volume))
            time.sleep(ECHO_SECONDS)
    except GofishError as error:
        return Finding.of_error("speaker", error)
    if not settings.volume:
        return Finding("speaker", "My volume is set to nothing.", 'Say "louder" in a game, or set volume = 1.')
    return Finding("speaker", "It takes my sound. If you heard nothing, turn the volume up.")


def silent_speaker(settings: Settings) -> Finding:
    try:
        find_device(settings.speaker, "output")
    except GofishError as error:
        return Finding.of_error("speaker", error)
    return Finding("speaker", "It is there. I haven't played anything, so the echo isn't checked.")


def microphone(recording: Recording) -> Finding:
    another = "Or choose another, with: gofish doctor --choose"
    if not len(heard := recording.since(0)):
        return Finding("microphone", "It gives no sound at all.", f"Plug it in again. {another}")
    if not heard.any():
        return Finding(
            "microphone", "It gives only silence, so it is muted or forbidden.", f"{advice().microphone} {another}"
        )
    return Finding("microphone", "It gives sound.")


def echo(settings: Settings, recording: Recording, start: int) -> Finding:
    heard = recording.since(start)
    if not _has_speech(heard, heard):
        return Finding("echo", "The microphone doesn't hear me, as with headphones, so there is none.")
    if not settings.talk_over:
        return Finding("echo", "I don't listen while I speak, since talk_over is false.")
    try:
        left = recording.without_the_echo(start)[round(LEARNING_SECONDS * RATE) :]
    except (ImportError, OSError) as error:
        return Finding("echo", f"The echo canceller won't load ({error}).", "Install gofish again.")
    if _has_speech(left, heard):
        fix = "Turn the volume down, or move the speaker from the microphone. Until then, let me finish speaking."
        return Finding("echo", "I can't cancel my own voice, or someone was talking.", fix)
    return Finding("echo", "I can cancel my own voice, so you can talk over me.")


def _has_speech(samples: Samples, with_the_room: Samples) -> bool:
    """As a game would judge it, knowing the room. Otherwise the start of a microphone's hiss passes for a word."""
    pieces = np.array_split(with_the_room, max(1, round(len(with_the_room) / RATE / LULL_SECONDS)))
    lull, segmenter = min(pieces, key=lambda piece: np.square(piece).sum()), Segmenter()
    list(segmenter.feed(np.resize(lull, 2 * RATE)))
    segmenter.discard()
    residue_db = speaking_level_db(with_the_room) - RESIDUE_BELOW_DB
    return bool([*segmenter.feed(samples, is_the_room=False, residue_db=residue_db), *segmenter.flush()])


class TestAsk:
    def __init__(self, settings: Settings) -> None:
        self._engine = load_engine(settings.engine, None, Parser(chosen_pack()))

    def listen(self, recording: Recording) -> list[Finding]:
        """The level, if anyone spoke, and then the hearing."""
        start, segmenter, fed, clips = recording.now, Segmenter(), 0, list[Clip]()
        deadline = time.monotonic() + ASK_SECONDS
        while not clips and time.monotonic() < deadline:
            time.sleep(0.25)
            heard = recording.since(start)
            clips, fed = list(segmenter.feed(heard[fed:])), len(heard)
        if not (clips := clips or list(segmenter.flush())):
            fix = "Move closer, turn the microphone up, or choose another with: gofish doctor --choose"
            return [Finding("hearing", "I heard nobody speak.", fix)]
        context = Context((Player("Maya"), Player("Ben")), Rules())
        utterance = self._engine.recognise(clips[0].samples, context)
        reading = reading_on_its_own(utterance, context.listening)
        if reading and (reading.first.kind, reading.first.rank) == (Asking, "10"):
            hearing = Finding("hearing", "I heard you ask Ben for tens.")
        else:
            fix = "Move the laptop closer, and turn off the television or any music."
            hearing = Finding("hearing", f'I heard "{utterance.text}".', fix)
        return [level(clips[0].samples, heard), hearing]


def level(speech: Samples, with_the_room: Samples) -> Finding:
    speech_db = float(np.percentile(_levels_db(speech), 90))
    room_db = float(np.percentile(_levels_db(with_the_room), 10))
    if np.mean(np.abs(speech) > 0.98) > CLIPPED_SHARE:
        return Finding("level", "The microphone is too loud, and distorts.", "Turn it down in the sound settings.")
    if speech_db < QUIETEST_DB:
        return Finding("level", "The microphone is very quiet.", "Move closer, or turn it up in the sound settings.")
    if speech_db - room_db < LEAST_DB_ABOVE_THE_ROOM:
        return Finding("level", "The room is nearly as loud as you.", "Move closer, or play with: gofish --listen name")
    return Finding("level", "Your voice is loud enough, and clear of the room's noise.")


def _levels_db(samples: Samples) -> Any:
    frame = RATE // 50
    return 10 * np.log10(np.square(samples[: len(samples) // frame * frame]).reshape(-1, frame).mean(axis=1) + 1e-12)
