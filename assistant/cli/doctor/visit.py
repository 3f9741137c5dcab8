"""Runs the checks in order, and prints and says what each finds."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress

from assistant.cli.doctor import choosing, machine_checks, sound_checks
from assistant.cli.doctor.findings import Finding
from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.devices.terminal import console
from assistant.errors import GofishError
from assistant.language.text import printable
from assistant.session import chosen_devices
from assistant.storage.home import Settings
from assistant.storage.settings_file import settings_and_problems
from assistant.warning import for_the_ear, warn

_DEVICE_TO_BLAME = {"microphone": "microphone", "hearing": "microphone", "speaker": "speaker", "camera": "camera"}


def run(*, is_quick: bool, wants_to_choose: bool, mute: bool, as_json: bool) -> bool:
    """Whether all is well. At a terminal, a device with a problem can be swapped for another, and tried again."""
    to_choose: tuple[str, ...] = chosen_devices.SETTINGS if wants_to_choose else ()
    while True:
        with closing(Telling(mute=mute, as_json=as_json)) as telling:
            has_chosen = [choosing.ask(setting, telling.aside) for setting in to_choose]
        if to_choose and not (wants_to_choose or any(has_chosen)):
            return False
        with closing(Telling(mute=mute, as_json=as_json)) as telling:
            found = findings(telling.settings, telling.aside, is_quick=is_quick, may_speak=not mute)
            problems = [each for each in map(telling.finding, found) if each.fix]
            count = "one thing needs" if len(problems) == 1 else f"{len(problems)} things need"
            telling.aside(f"{count.capitalize()} fixing." if problems else "All is well. To play, run: gofish")
        blamed = dict.fromkeys(_DEVICE_TO_BLAME[each.check] for each in problems if each.check in _DEVICE_TO_BLAME)
        to_choose, wants_to_choose = tuple(each for each in blamed if len(chosen_devices.names_for(each)) > 1), False
        if as_json or is_quick or not (to_choose and console.has_a_person()):
            return not problems


def findings(
    settings: Settings, prompt: Callable[[str], None], *, is_quick: bool, may_speak: bool
) -> Iterator[Finding]:
    yield from machine_checks.settings()
    yield machine_checks.disk()
    yield (models := machine_checks.speech_models(settings, is_quick=is_quick))
    voice, words = sound_checks.voice(settings)
    yield voice
    with ExitStack() as stack:
        recording, microphone = None, None
        try:
            recording = stack.enter_context(sound_checks.recording_from(settings.microphone))
        except GofishError as error:
            microphone = Finding.of_error("microphone", error)
        if may_speak:
            speaker = sound_checks.speaker(settings, recording, None if is_quick else words)
            has_an_echo = recording and words and not (is_quick or speaker.fix)
            yield from [speaker, *([sound_checks.echo(settings, recording, 0)] if recording and has_an_echo else [])]
        else:
            time.sleep(sound_checks.ECHO_SECONDS)
            yield sound_checks.silent_speaker(settings)
        if recording:
            heard = [] if is_quick or models.fix else _test_ask(settings, recording, prompt)
            microphone = sound_checks.microphone(recording)
            yield from [microphone] if microphone.fix else [microphone, *heard]
        elif microphone:
            yield microphone
    if not is_quick:
        yield machine_checks.camera(settings)


def _test_ask(settings: Settings, recording: sound_checks.Recording, prompt: Callable[[str], None]) -> list[Finding]:
    try:
        test = sound_checks.TestAsk(settings)
    except GofishError as error:
        return [Finding.of_error("models", error)]
    prompt(f"From where you will sit, please say: {sound_checks.TEST_ASK}")
    time.sleep(sound_checks.ECHO_SECONDS / 2)
    return test.listen(recording)


class Telling:
    def __init__(self, *, mute: bool, as_json: bool) -> None:
        self.settings, self._as_json, self._loudspeaker = settings_and_problems()[0], as_json, None
        # The trouble may be the chosen speaker, or the chosen voice.
        plainest = {"speaker": "", "voice": "", "synthesiser": "system"}
        for each in () if mute else (self.settings, self.settings.model_copy(update=plainest)):
            with suppress(GofishError):
                self._loudspeaker = self._loudspeaker or Loudspeaker(each)

    def finding(self, found: Finding) -> Finding:
        report = {"check": found.check, "ok": not found.fix, "found": found.what, "fix": found.fix or None}
        print(json.dumps(report) if self._as_json else printable(found.printed), flush=True)
        self._say(found.printed if found.fix else f"{found.check}: fine.")
        return found

    def aside(self, words: str) -> None:
        warn(words, aloud=False) if self._as_json else print(printable(words), flush=True)
        self._say(words)

    def close(self) -> None:
        if self._loudspeaker:
            self._loudspeaker.close()

    def _say(self, words: str) -> None:
        if self._loudspeaker and (audio := self._loudspeaker.render(None, [for_the_ear(words)])):
            self._loudspeaker.play(audio)
