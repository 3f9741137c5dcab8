"""Finds the microphone and the speaker."""

import ctypes
import sys
from contextlib import suppress
from functools import cache
from typing import Any, Literal

from assistant.errors import GofishError


def portaudio() -> Any:
    """Imported late, because it fails where PortAudio is missing, and typed play must still work there."""
    try:
        import sounddevice
    except OSError as error:
        raise GofishError(
            "PortAudio is missing. On Debian or Ubuntu, run: sudo apt-get install libportaudio2"
        ) from error
    # It starts PortAudio as it is imported, and that error's class isn't to be had until it has been.
    except Exception as error:
        raise GofishError(
            f"The sound system won't start ({error}). Check that sound works, and start again."
        ) from error
    _quieten_alsa()
    return sounddevice


@cache
def _quieten_alsa() -> object:
    """ALSA prints a line whenever a buffer runs dry, which it mends by itself. The handler must be kept alive."""
    if sys.platform != "linux":
        return None
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError, AttributeError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


def find_device(name: str, kind: Literal["input", "output"]) -> tuple[int, int]:
    """A device's number and its own rate, which is the only rate that it is sure to accept."""
    sounddevice, what = portaudio(), "microphone" if kind == "input" else "speaker"
    usable = [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
    if not usable:
        raise GofishError(f"There is no {what}. Plug one in, and start again.")
    if name:
        found = [device for device in usable if name.casefold() in device["name"].casefold()]
        if not found:
            names = ", ".join(device["name"] for device in usable)
            raise GofishError(f"No {what} is called {name!r}. Set {what} in settings.toml to one of: {names}.")
    else:
        found = [device for device in usable if device["index"] == sounddevice.default.device[kind]] or usable
    return found[0]["index"], int(found[0]["default_samplerate"])
