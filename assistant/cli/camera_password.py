"""Gets back the password that a saved game leaves out of its camera's address."""

import getpass
from contextlib import suppress

from assistant.devices.local.loudspeaker import say_once
from assistant.devices.terminal import console
from assistant.passwords import HIDDEN, with_password, without_passwords
from assistant.storage.home import Settings
from assistant.warning import warn

QUESTION = "Type the camera's password, and press Enter. To play without the camera, just press Enter."


def completed(camera: str | None, settings: Settings, *, is_aloud: bool) -> str | None:
    """None if it can't be had."""
    if camera is None or HIDDEN not in camera:
        return camera
    if without_passwords(settings.camera) == camera:
        return settings.camera
    while HIDDEN in camera:
        if not (password := _asked(is_aloud=is_aloud)):
            warn("The camera's password isn't saved, so play goes on by voice. To use the camera, give --camera again.")
            return None
        camera = with_password(camera, password)
    return camera


def _asked(*, is_aloud: bool) -> str:
    if console.has_a_person():
        warn(QUESTION, aloud=False)
        if is_aloud:
            say_once(QUESTION, sound=None)
        with suppress(EOFError):
            return getpass.getpass("Password: ")
    return ""
