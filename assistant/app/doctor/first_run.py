"""What happens by itself before the first game: the speech model is offered, and the short checks are run."""

import os
from contextlib import suppress

from assistant.app import model_files, models, terminal
from assistant.app.display import warn
from assistant.app.doctor import visit
from assistant.app.home import EngineName, Settings, home
from assistant.app.mouth import say_once
from assistant.errors import GofishError
from assistant.sound_devices import find_device


def offer_the_model(engine: EngineName, *, is_aloud: bool) -> None:
    """Only to a person at a terminal. Nothing is downloaded unless they agree."""
    if not terminal.has_a_person() or models.is_here(engine):
        return

    def tell(words: str) -> None:
        warn(words, aloud=False)
        if is_aloud:
            say_once(words, sound=None)

    size = model_files.catalogue()[engine].megabytes
    tell(f"To hear you, I need to download {size} megabytes, just once. Press Enter to get it, or type no.")
    if not terminal.typed_answer().lower().startswith("n"):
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
