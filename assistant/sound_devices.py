"""Finds the microphone and the speaker, and finds them again after they have been plugged back in."""

import ctypes
import os
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, Literal

from assistant import pulse_audio
from assistant.errors import GofishError

Kind = Literal["input", "output"]
CALLED: dict[Kind, str] = {"input": "microphone", "output": "speaker"}
# These follow whichever device is the system's choice.
STAND_INS = ("default", "sysdefault", "pulse", "pipewire", "dmix", "microsoft sound mapper", "primary sound")
RESCAN_SECONDS = 3.0
_PULSE_VARIABLES: dict[Kind, str] = {"input": "PULSE_SOURCE", "output": "PULSE_SINK"}
_CHOSEN_OUTSIDE = {kind: os.environ.get(variable) for kind, variable in _PULSE_VARIABLES.items()}

_lock = threading.RLock()
_streams: weakref.WeakSet[Any] = weakref.WeakSet()
_users: list[None] = []
_steered: set[Kind] = set()
_rescanned = -RESCAN_SECONDS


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


@cache
def quieten_portaudio() -> None:
    """It prints lines of its own source when a device goes. Python's own messages don't go through C's stderr."""
    with suppress(OSError, ValueError, AttributeError):
        if sys.platform == "linux" and os.confstr("CS_GNU_LIBC_VERSION"):
            libc = ctypes.CDLL("libc.so.6")
            libc.fopen.restype = ctypes.c_void_p
            if nowhere := libc.fopen(b"/dev/null", b"we"):
                ctypes.c_void_p.in_dll(libc, "stderr").value = nowhere


def portaudio_devices(kind: Kind) -> list[dict[str, Any]]:
    sounddevice = portaudio()
    with _lock, suppress(sounddevice.PortAudioError):
        return [device for device in sounddevice.query_devices() if device[f"max_{kind}_channels"]]
    return []


def device_names(kind: Kind) -> list[str]:
    """PortAudio shows a whole sound server as one device, so on Linux the server is asked too."""
    own = [device["name"] for device in portaudio_devices(kind)]
    served = list(pulse_audio.devices(kind).offered.values())
    return [*served, *(name for name in own if not (served and name.casefold().startswith(STAND_INS)))]


def find_device(name: str, kind: Kind) -> tuple[int, int]:
    """A device's number and its own rate, which is the only rate that it is sure to accept."""
    usable, what = portaudio_devices(kind), CALLED[kind]
    if not usable:
        raise GofishError(f"There is no {what}. Plug one in, and start again.")
    through_the_server = [device for device in usable if device["name"] == "pulse"]
    if through_the_server and (served := served_device(name, kind)) and name:
        # ALSA's plug-in reads this as each stream opens.
        os.environ[_PULSE_VARIABLES[kind]], found = served, through_the_server
        _steered.add(kind)
    elif name:
        found = [device for device in usable if name.casefold() in device["name"].casefold()]
        if not found:
            names = ", ".join(device_names(kind))
            fix = f"Plug it in, or choose one of these with gofish doctor --{what} NAME: {names}."
            raise GofishError(f"No {what} is called {name!r}. {fix}")
    else:
        _stop_steering(kind)
        found = [device for device in usable if device["index"] == portaudio().default.device[kind]] or usable
    return found[0]["index"], int(found[0]["default_samplerate"])


def _stop_steering(kind: Kind) -> None:
    """Or ALSA's plug-in would still ask for a chosen device that has gone."""
    if kind in _steered:
        _steered.discard(kind)
        os.environ.pop(_PULSE_VARIABLES[kind], None)
        if outside := _CHOSEN_OUTSIDE[kind]:
            os.environ[_PULSE_VARIABLES[kind]] = outside


def chosen_or_usual(name: str, kind: Kind) -> str:
    """The name to open now: "" while the chosen device is away. Never for earphones, for which nothing may stand in."""
    with _lock, suppress(GofishError):
        if name and find_device(name, kind):
            return name
    return ""


def served_device(name: str, kind: Kind) -> str | None:
    """The sound server's own name for the device that a setting means, if it is one of the server's."""
    devices = pulse_audio.devices(kind)
    if name and name.casefold() not in STAND_INS:
        return devices.called(name)
    return _CHOSEN_OUTSIDE[kind] or devices.default


def open_stream(name: str, kind: Kind, block_seconds: float, **options: Any) -> Any:
    """Started, in mono. `rescan` may close it at any time, unless it is `in_use`."""
    sounddevice = portaudio()
    with _lock:
        device, rate = find_device(name, kind)
        # A whole number of hundredths, which the echo canceller needs.
        block = round(100 * block_seconds) * (rate // 100)
        try:
            make = sounddevice.InputStream if kind == "input" else sounddevice.OutputStream
            _streams.add(stream := make(rate, block, device, 1, "float32", **options))
            stream.start()
        except sounddevice.PortAudioError as error:
            if kind == "input":
                raise GofishError(f"The microphone won't open ({error}). Close whatever else is using it.") from error
            raise GofishError(f"The speaker won't play ({error}). Check that it's plugged in.") from error
    return stream


def close_stream(stream: Any) -> None:
    with _lock:
        if stream and not stream.closed:
            stream.close()


@contextmanager
def in_use() -> Iterator[None]:
    with _lock:
        _users.append(None)
    try:
        yield
    finally:
        _users.pop()


def rescan() -> None:
    """PortAudio lists the devices only as it starts, and starting it again closes every stream."""
    global _rescanned
    with _lock, suppress(GofishError):
        if _users or time.monotonic() - _rescanned < RESCAN_SECONDS:
            return
        sounddevice, _rescanned = portaudio(), time.monotonic()
        for stream in list(_streams):
            close_stream(stream)
        for step in (sounddevice._terminate, sounddevice._initialize):
            with suppress(sounddevice.PortAudioError):
                step()
