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
from typing import Any, Literal, NamedTuple

from assistant.devices.local import pulse_audio
from assistant.errors import GofishError
from assistant.systems import advice

Direction = Literal["input", "output"]
CALLED: dict[Direction, str] = {"input": "microphone", "output": "speaker"}
# These follow whichever device is the system's choice, or play on several.
STAND_INS = (
    *("default", "sysdefault", "pulse", "pipewire", "dmix"),
    *("microsoft sound mapper", "primary sound", "multi-output", "aggregate"),
)
RESCAN_SECONDS = 3.0
# The microphone may be on any channel of a device. A stand-in claims dozens, and mixes them down to two.
MOST_CHANNELS, STAND_IN_CHANNELS = 8, 2
_PULSE_VARIABLES: dict[Direction, str] = {"input": "PULSE_SOURCE", "output": "PULSE_SINK"}
_CHOSEN_OUTSIDE = {kind: os.environ.get(variable) for kind, variable in _PULSE_VARIABLES.items()}

_lock = threading.RLock()
_streams: weakref.WeakSet[Any] = weakref.WeakSet()
_users: list[None] = []
_rescanned = -RESCAN_SECONDS


class SoundDevice(NamedTuple):
    number: int
    name: str
    # Its own rate, which is the only one that it is sure to accept.
    rate: int
    channels: int
    # What ALSA's plug-in for a sound server reads as a stream opens, to choose among the server's devices.
    steering: dict[str, str]


def portaudio() -> Any:
    """Imported late, because it fails where PortAudio is missing, and typed play must still work there."""
    try:
        import sounddevice
    except OSError as error:
        raise GofishError(f"PortAudio is missing. {advice().portaudio}") from error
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


def portaudio_devices(kind: Direction) -> list[dict[str, Any]]:
    """Windows' kernel streaming would keep a device from every other program, and lists it under yet another name."""
    sounddevice = portaudio()
    with _lock, suppress(sounddevice.PortAudioError):
        apis = sounddevice.query_hostapis()
        devices = (each | {"api": apis[each["hostapi"]]["name"]} for each in sounddevice.query_devices())
        return [each for each in devices if each[f"max_{kind}_channels"] and "WDM-KS" not in each["api"]]
    return []


def is_a_stand_in(device: dict[str, Any]) -> bool:
    """Windows translates its Sound Mapper's name, but PortAudio adds the same ending in every language."""
    name = device["name"].casefold()
    if device["api"] == "ALSA":
        return "(hw:" not in name
    return bool(name.startswith(STAND_INS) or name.endswith((" - output", " - input")))


def device_names(kind: Direction) -> list[str]:
    """PortAudio shows a whole sound server as one device, so on Linux the server is asked too."""
    own = [device["name"] for device in portaudio_devices(kind)]
    served = list(pulse_audio.devices(kind).offered.values())
    return [*served, *(name for name in own if not (served and name.casefold().startswith(STAND_INS)))]


def find_device(name: str, kind: Direction) -> SoundDevice:
    usable, what = portaudio_devices(kind), CALLED[kind]
    if not usable:
        raise GofishError(f"There is no {what}. Plug one in, and start again.")
    variables = {"pulse": _PULSE_VARIABLES[kind], "pipewire": "PIPEWIRE_NODE"}
    plug_ins = [device for plug_in in variables for device in usable if device["name"] == plug_in]
    steering = {}
    if name and plug_ins and (served := served_device(name, kind)):
        found, steering = plug_ins, {variables[plug_ins[0]["name"]]: served}
    elif name:
        found = [device for device in usable if name.casefold() in device["name"].casefold()]
        if not found:
            names = ", ".join(device_names(kind))
            fix = f"Plug it in, or choose one of these with gofish doctor --{what} NAME: {names}."
            raise GofishError(f"No {what} is called {name!r}. {fix}")
    else:
        found = [device for device in usable if device["index"] == portaudio().default.device[kind]] or usable
    device = found[0]
    channels = min(device[f"max_{kind}_channels"], STAND_IN_CHANNELS if is_a_stand_in(device) else MOST_CHANNELS)
    return SoundDevice(device["index"], device["name"], int(device["default_samplerate"]), channels, steering)


def chosen_or_usual(name: str, kind: Direction) -> str:
    """The name to open now: "" while the chosen device is away. Never for earphones, for which nothing may stand in."""
    with _lock, suppress(GofishError):
        if name and find_device(name, kind):
            return name
    return ""


def served_device(name: str, kind: Direction) -> str | None:
    """The sound server's own name for the device that a setting means, if it is one of the server's."""
    devices = pulse_audio.devices(kind)
    if name and name.casefold() not in STAND_INS:
        return devices.called(name)
    return _CHOSEN_OUTSIDE[kind] or devices.default


def open_stream(name: str, kind: Direction, block_seconds: float, **options: Any) -> Any:
    """Started: a speaker in mono, and a microphone with each channel. `rescan` may close it, unless it is `in_use`."""
    sounddevice = portaudio()
    with _lock:
        device = find_device(name, kind)
        # A whole number of hundredths, which the echo canceller needs.
        block = round(100 * block_seconds) * (device.rate // 100)
        make, channels = (
            (sounddevice.InputStream, device.channels) if kind == "input" else (sounddevice.OutputStream, 1)
        )
        try:
            with _environment(device.steering):
                _streams.add(stream := make(device.rate, block, device.number, channels, "float32", **options))
            stream.start()
        except sounddevice.PortAudioError as error:
            if kind == "output":
                raise speaker_error(error) from error
            # Windows refuses a forbidden microphone with the same error as a broken one.
            fix = f"{advice().microphone} Or close whatever else is using it."
            raise GofishError(f"The microphone won't open ({error}). {fix}") from error
    return stream


def speaker_error(error: Exception) -> GofishError:
    return GofishError(f"The speaker won't play ({error}). Check that it's plugged in.")


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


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


def rescan() -> bool:
    """Lists the devices again, which closes every stream. False if that has to wait."""
    global _rescanned
    with _lock:
        if _users or time.monotonic() - _rescanned < RESCAN_SECONDS:
            return False
        _rescanned = time.monotonic()
        with suppress(GofishError):
            restart_portaudio()
        return True


def restart_portaudio() -> None:
    sounddevice = portaudio()
    for stream in list(_streams):
        close_stream(stream)
    for step in (sounddevice._terminate, sounddevice._initialize):
        with suppress(sounddevice.PortAudioError):
            step()
