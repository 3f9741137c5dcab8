"""Lists the devices of PulseAudio or PipeWire, and plays on one so that the sound can't be moved anywhere else.

When an output vanishes, the server moves its streams to the default one. Only a flag of the full library prevents
that, and neither PortAudio, pacat nor any Python wrapper sets it.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_int64, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.errors import GofishError

NO_AUTOSPAWN, DONT_MOVE, FLOAT32LE = 0x1, 0x200, 5
CONTEXT_READY, STREAM_READY, OPERATION_RUNNING = 4, 2, 0
PATIENCE_SECONDS, POLL_SECONDS = 4.0, 0.005


class _SampleSpec(Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _SinkInfo(Structure):
    """A source's begins in the same way."""

    _fields_ = (
        *(("name", c_char_p), ("index", c_uint32), ("description", c_char_p), ("sample_spec", _SampleSpec)),
        *(("channel_map", c_int * 33), ("module", c_uint32), ("volume", c_uint32 * 33), ("mute", c_int)),
        *(("monitor", c_uint32), ("monitor_name", c_char_p), ("latency", c_int64), ("driver", c_char_p)),
        *(("flags", c_int), ("properties", c_void_p)),
    )


class _ServerInfo(Structure):
    _fields_ = (("names", c_char_p * 4), ("sample_spec", _SampleSpec), ("default_names", c_char_p * 2))


_OnSink = ctypes.CFUNCTYPE(None, c_void_p, POINTER(_SinkInfo), c_int, c_void_p)
_OnServer = ctypes.CFUNCTYPE(None, c_void_p, POINTER(_ServerInfo), c_void_p)
_POINTER = c_void_p
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "mainloop_new": (_POINTER,),
    "mainloop_get_api": (_POINTER, _POINTER),
    "mainloop_iterate": (c_int, _POINTER, c_int, _POINTER),
    "mainloop_free": (None, _POINTER),
    "context_new": (_POINTER, _POINTER, c_char_p),
    "context_connect": (c_int, _POINTER, c_char_p, c_int, _POINTER),
    "context_get_state": (c_int, _POINTER),
    "context_get_sink_info_list": (_POINTER, _POINTER, _OnSink, _POINTER),
    "context_get_source_info_list": (_POINTER, _POINTER, _OnSink, _POINTER),
    "context_get_server_info": (_POINTER, _POINTER, _OnServer, _POINTER),
    "context_disconnect": (None, _POINTER),
    "context_unref": (None, _POINTER),
    "operation_get_state": (c_int, _POINTER),
    "operation_cancel": (None, _POINTER),
    "operation_unref": (None, _POINTER),
    "proplist_gets": (c_char_p, _POINTER, c_char_p),
    "stream_new": (_POINTER, _POINTER, c_char_p, POINTER(_SampleSpec), _POINTER),
    "stream_connect_playback": (c_int, _POINTER, c_char_p, _POINTER, c_int, _POINTER, _POINTER),
    "stream_get_state": (c_int, _POINTER),
    "stream_get_device_name": (c_char_p, _POINTER),
    "stream_writable_size": (c_size_t, _POINTER),
    "stream_write": (c_int, _POINTER, c_char_p, c_size_t, _POINTER, c_int64, c_int),
    "stream_drain": (_POINTER, _POINTER, _POINTER, _POINTER),
    "stream_disconnect": (c_int, _POINTER),
    "stream_unref": (None, _POINTER),
}
_GONE = "The earphones have stopped playing. Check that they're connected."


@cache
def _library() -> Any:
    try:
        if sys.platform != "linux":
            raise OSError
        library = ctypes.CDLL("libpulse.so.0")
    except OSError as error:
        raise GofishError("There is no sound server.") from error
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, f"pa_{name}")
        function.restype, function.argtypes = result, arguments
    return library


class Devices(NamedTuple):
    # Each one's description, by its name.
    titles: dict[str, str]
    default: str | None = None
    # An equaliser or an echo canceller is listed as a device, but plays on another.
    masters: dict[str, str] = {}  # noqa: RUF012

    def beneath(self, name: str) -> str:
        for _ in self.masters:
            name = self.masters.get(name, name)
        return name

    @property
    def offered(self) -> dict[str, str]:
        """An output's monitor hears nobody, so it is a microphone only where there is no real one."""
        return {each: title for each, title in self.titles.items() if not each.endswith(".monitor")} or self.titles

    def called(self, name: str) -> str | None:
        """An output's monitor has the output's name in its own, so it must be asked for as one, and comes last."""
        wanted = name.casefold()
        exact = [each for each, title in self.titles.items() if wanted in (each.casefold(), title.casefold())]
        among = self.titles if "monitor" in wanted else self.offered
        partly = [each for each, title in among.items() if wanted in f"{each} {title}".casefold()]
        return min(exact or partly, key=lambda each: each.endswith(".monitor"), default=None)


def devices(kind: Literal["input", "output"]) -> Devices:
    """There are none if there is no sound server."""
    try:
        with closing(Pulse()) as server:
            return server.devices(kind)
    except GofishError:
        return Devices({})


class Pulse:
    def __init__(self) -> None:
        self._pa = pa = _library()
        self._loop = pa.pa_mainloop_new()
        self._context = pa.pa_context_new(pa.pa_mainloop_get_api(self._loop), b"gofish")
        try:
            pa.pa_context_connect(self._context, None, NO_AUTOSPAWN, None)
            self._wait(lambda: pa.pa_context_get_state(self._context) == CONTEXT_READY)
        except GofishError:
            self.close()
            raise

    def close(self) -> None:
        self._pa.pa_context_disconnect(self._context)
        self._pa.pa_context_unref(self._context)
        self._pa.pa_mainloop_free(self._loop)

    def devices(self, kind: Literal["input", "output"]) -> Devices:
        found: dict[str, str] = {}
        masters: dict[str, str] = {}

        def note(_: object, sink: Any, is_the_end: int, __: object) -> None:
            if not is_the_end:
                found[_text(sink[0].name)] = _text(sink[0].description)
                if master := self._pa.pa_proplist_gets(sink[0].properties, b"device.master_device"):
                    masters[_text(sink[0].name)] = _text(master)

        ask = self._pa.pa_context_get_source_info_list if kind == "input" else self._pa.pa_context_get_sink_info_list
        self._finish(ask(self._context, kept := _OnSink(note), None), kept)
        return Devices(found, self._default(kind == "input"), masters)

    def _default(self, place: int) -> str | None:
        names: list[str] = []
        kept = _OnServer(lambda _, server, __: names.append(_text(server[0].default_names[place])) if server else None)
        self._finish(self._pa.pa_context_get_server_info(self._context, kept, None), kept)
        return names[0] if names else None

    def play(self, sink: str, samples: NDArray[np.float32], rate: int, stop: threading.Event) -> None:
        pa, data = self._pa, samples.astype(np.dtype("<f4")).tobytes()
        stream = pa.pa_stream_new(self._context, b"private hand", byref(_SampleSpec(FLOAT32LE, rate, 1)), None)
        if not stream:
            raise GofishError(_GONE)

        def is_ready() -> bool:
            if (state := pa.pa_stream_get_state(stream)) > STREAM_READY:
                raise GofishError(_GONE)
            return bool(state == STREAM_READY)

        try:
            pa.pa_stream_connect_playback(stream, sink.encode(), None, DONT_MOVE, None, None)
            self._wait(is_ready)
            if _text(pa.pa_stream_get_device_name(stream)) != sink:
                raise GofishError(_GONE)
            while data and not stop.is_set():
                self._wait(lambda: is_ready() and (stop.is_set() or pa.pa_stream_writable_size(stream) >= 4))
                size = min(len(data), pa.pa_stream_writable_size(stream) // 4 * 4)
                pa.pa_stream_write(stream, data[:size], size, None, 0, 0)
                data = data[size:]
            self._finish(pa.pa_stream_drain(stream, None, None), None, lambda: is_ready() and stop.is_set())
            is_ready()
        finally:
            pa.pa_stream_disconnect(stream)
            pa.pa_stream_unref(stream)

    def _finish(self, operation: Any, callback: object, gives_up: Callable[[], bool] = lambda: False) -> None:
        """`callback` is passed only so that it stays alive for as long as it may be called."""
        if not operation:
            raise GofishError(_GONE)
        try:
            self._wait(lambda: gives_up() or self._pa.pa_operation_get_state(operation) != OPERATION_RUNNING)
        finally:
            self._pa.pa_operation_cancel(operation)
            self._pa.pa_operation_unref(operation)

    def _wait(self, is_so: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            if self._pa.pa_context_get_state(self._context) > CONTEXT_READY or time.monotonic() > deadline:
                raise GofishError(_GONE)
            if self._pa.pa_mainloop_iterate(self._loop, 0, None) <= 0:
                time.sleep(POLL_SECONDS)


def _text(raw: bytes | None) -> str:
    return (raw or b"").decode(errors="replace")
