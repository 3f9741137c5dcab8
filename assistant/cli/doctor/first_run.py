"""What happens by itself before the first game: the speech model is offered, and the short checks are run."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from assistant.cli.doctor import visit
from assistant.devices.local.loudspeaker import say_once
from assistant.devices.local.sound_devices import find_device
from assistant.devices.terminal import console
from assistant.downloads import model_files, model_store, models
from assistant.errors import GofishError
from assistant.hearing.engines import EngineName
from assistant.session.wiring import DeviceOptions
from assistant.storage.home import Settings, home
from assistant.storage.other_copies import MICROPHONE, Claim
from assistant.storage.saved_format import Options
from assistant.warning import warn


@contextmanager
def ready_to_listen(options: Options, devices: DeviceOptions) -> Iterator[None]:
    """If the input is the microphone, it is this copy's for as long as this lasts."""
    if devices.input != "mic":
        yield
        return
    with closing(Claim(MICROPHONE)) as claim:
        if not claim.is_granted:
            raise GofishError("Another copy is listening already. Carry on there, or close it and try again.")
        settings = devices.settings()
        settings = settings.model_copy(update={"engine": options.engine or settings.engine})
        is_aloud = settings.own_voice and not devices.mute
        if not (options.model or devices.json):
            offer_the_model(settings.engine, is_aloud=is_aloud)
        if not devices.json:
            check(settings, is_aloud=is_aloud, has_its_own_model=bool(options.model))
        yield


def offer_the_model(engine: EngineName, *, is_aloud: bool) -> None:
    """Only to a person at a terminal. Nothing is downloaded unless they agree."""
    if not console.has_a_person() or models.is_here(engine):
        return

    def tell(words: str) -> None:
        warn(words, aloud=False)
        if is_aloud:
            say_once(words, sound=None)

    size = model_files.catalogue()[engine].megabytes
    why = "I'd hear you better if I could" if model_store.from_an_earlier_release(engine) else "To hear you, I need to"
    tell(f"{why} download {size} megabytes, just once. Press Enter to get it, or type no.")
    if not console.typed_answer().lower().startswith("n"):
        tell("Downloading. This takes a few minutes.")
        models.get(engine)


def check(settings: Settings, *, is_aloud: bool, has_its_own_model: bool = False) -> None:
    """Until it has once found all well. A missing device, model or setting is left for the game itself to mention."""
    passed = home() / "checked"
    if os.path.exists(passed):  # noqa: PTH110
        return
    try:
        find_device(settings.microphone, "input")
    except GofishError:
        return
    warn("This is the first run, so I'm checking things. For the full check, run: gofish doctor", aloud=False)
    found = list(visit.findings(settings, warn, is_quick=True, may_speak=is_aloud))
    found = [each for each in found if is_aloud or each.check != "speaker"]
    found = [each for each in found if not (has_its_own_model and each.check == "models")]
    for finding in (each for each in found if not (each.fix and each.check in ("settings", "models"))):
        warn(finding.printed, aloud=bool(finding.fix))
    if not any(finding.fix for finding in found):
        with suppress(OSError):
            passed.touch()
