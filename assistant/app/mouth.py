"""The referee's voice and speaker together. If either fails, it says so once and the game goes on in print."""

import time
from collections.abc import Sequence

from assistant.app.display import warn
from assistant.app.home import Settings
from assistant.errors import GofishError
from assistant.hearing.echo_gate import EchoGate
from assistant.speaking.sounds import Audio, chime, one_after_another
from assistant.speaking.speaker import Speaker
from assistant.speaking.voice import Voice

# Each failure may have cost a whole deadline, so a voice that keeps failing is given up.
MAX_VOICE_FAILURES_IN_A_ROW = 3


class Mouth:
    def __init__(self, settings: Settings) -> None:
        self._speaker = Speaker(settings.speaker, settings.volume)
        self._voice = Voice(settings.voice, settings.words_per_minute)
        self._warned: set[str] = set()
        self._voice_failures = 0

    def render(self, sound: str | None, sentences: Sequence[str]) -> Audio | None:
        parts = [chime(sound)] if sound else []
        if sentences and self._voice_failures < MAX_VOICE_FAILURES_IN_A_ROW:
            try:
                parts.append(self._voice.render(" ".join(sentences)))
                self._voice_failures = 0
            except GofishError as error:
                self._voice_failures += 1
                self._warn(error)
        return one_after_another(parts) if parts else None

    def play(self, audio: Audio, gate: EchoGate | None = None) -> None:
        try:
            self._speaker.play(audio, lambda: gate.playing(*audio, time.monotonic()) if gate else None)
        except GofishError as error:
            self._warn(error)
        finally:
            if gate:
                gate.stopped(time.monotonic())

    def close(self) -> None:
        self._voice.close()

    def _warn(self, error: GofishError) -> None:
        if str(error) not in self._warned:
            self._warned.add(str(error))
            warn(f"{error} Until then, replies are only printed.")


def open_mouth(settings: Settings) -> Mouth | None:
    try:
        return Mouth(settings)
    except GofishError as error:
        warn(f"{error} Until then, replies are only printed.")
        return None
