"""The checks that make no sound: settings, disk, models and camera."""

import shutil
import tempfile
import threading

from assistant.cli.doctor.findings import Finding
from assistant.downloads import model_store, models
from assistant.errors import GofishError
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.storage.home import NO_CAMERA, Settings, check_home, home
from assistant.storage.settings_file import settings_and_problems
from assistant.systems import advice

# A game takes about 30 KB.
LEAST_FREE_MEGABYTES = 5
CAMERA_SECONDS = 8.0
# A webcam's first frames are dark, until it has set its exposure.
SETTLING_FRAMES = 5


def settings() -> list[Finding]:
    try:
        check_home()
    except GofishError as error:
        return [Finding.of_error("settings", error)]
    problems = [Finding.of_error("settings", problem) for problem in settings_and_problems()[1]]
    return problems or [Finding("settings", "I can read them.")]


def disk() -> Finding:
    elsewhere = "set GOFISH_HOME to a folder that can be written to."
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home()) as probe:
            probe.write(bytes(32 * 1024))
        megabytes = shutil.disk_usage(home()).free // 10**6
    except OSError as error:
        return Finding(
            "disk", f"Games can't be saved in {home()}: {error.strerror}.", f"Free some space, or {elsewhere}"
        )
    if megabytes < LEAST_FREE_MEGABYTES:
        return Finding("disk", "It is nearly full.", f"Free some space, or {elsewhere}")
    return Finding("disk", "There is room to save games.")


def speech_models(chosen: Settings, *, is_quick: bool) -> Finding:
    wanted: list[models.Name] = [chosen.engine]
    if chosen.synthesiser == "piper" and not chosen.voice:
        wanted.append("piper")
    if not models.is_here(chosen.engine) and model_store.from_an_earlier_release(chosen.engine):
        return Finding("models", f"The speech model works. For a better one, run: gofish models get {chosen.engine}")
    for name in wanted:
        if not models.is_here(name):
            return Finding("models", f"The {name} model isn't here yet.", f"Get it with: gofish models get {name}")
        if not is_quick and (problem := models.problem_with(name)):
            return Finding.of_error("models", f"The {name} model: {problem}")
    lacks = _what_vosk_lacks() if chosen.engine == "vosk" and not is_quick else ""
    return Finding("models", f"The speech model is here{'' if is_quick else ', and whole'}.{lacks}")


def _what_vosk_lacks() -> str:
    from assistant.hearing.vosk_engine import VoskEngine

    missing = VoskEngine(model_store.find("vosk", None), Parser(chosen_pack())).missing_words()
    return f" It can't hear these words, so use others: {', '.join(missing)}." if missing else ""


def camera(chosen: Settings) -> Finding:
    from assistant.seeing.sources import webcams

    if chosen.camera.casefold() == NO_CAMERA:
        return Finding("camera", "You chose none, and a game needs none.")
    if chosen.camera:
        return _picture_from(chosen.camera)
    if (first := next(iter(webcams()), None)) is None:
        return Finding("camera", "There is none, and a game needs none.")
    found = _picture_from(str(first))
    return Finding("camera", f"{found.what} You haven't chosen it, and a game needs none.") if found.fix else found


def _picture_from(name: str) -> Finding:
    from assistant.seeing.aiming import Hint, aim
    from assistant.seeing.camera import Camera, Frame
    from assistant.seeing.sources import parse_source

    try:
        source = parse_source(name)
    except GofishError as error:
        return Finding.of_error("camera", error)
    with Camera(source) as opened:
        (deadline := threading.Timer(CAMERA_SECONDS, opened.stop)).start()
        frames = [each for _ in range(SETTLING_FRAMES) if isinstance(each := opened.next(), Frame)]
        deadline.cancel()
    if not frames:
        fix = f"Plug it in, and close whatever else is using it. {advice().camera}"
        return Finding("camera", "It gives no picture.", fix)
    if aim(frames[-1].picture, []).hint is Hint.TOO_DARK:
        return Finding("camera", "Its picture is dark.", "Open its shutter, or put a light on.")
    return Finding("camera", "It gives a picture.")
