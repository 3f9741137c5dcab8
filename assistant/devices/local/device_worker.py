"""A process with a PortAudio of its own, which it starts afresh for each request.

PortAudio lists the devices only as it starts, and the game can't start it again without closing the microphone.
"""

import base64
import json
import queue
import sys
import threading
from contextlib import suppress
from typing import Any

import numpy as np

from assistant.devices.local.outputs import earphones_among, portaudio_outputs
from assistant.devices.local.sound_devices import Direction, chosen_or_usual, find_device, portaudio, restart_portaudio
from assistant.errors import GofishError
from assistant.speaking.sounds import Audio
from assistant.worker import Worker, answering, python_running

DEADLINE_SECONDS = 15.0
BLOCK_SECONDS = 0.05


def device_worker() -> Worker:
    return Worker(python_running("assistant.devices.local.device_worker"))


def look(names: dict[Direction, str]) -> dict[str, Any]:
    """The number and name of the device that each setting means now."""
    found: dict[str, Any] = {}
    for kind, name in names.items():
        with suppress(GofishError):
            device = find_device(chosen_or_usual(name, kind), kind)
            found[kind] = [device.number, device.name]
    return found


def play(
    hushed: threading.Event, name: str, title: str | None, speaker: str, samples: str, rate: int
) -> dict[str, str]:
    earphones = earphones_among(portaudio_outputs(speaker), name, title)
    if samples:
        _play_on(int(earphones.address), Audio(np.frombuffer(base64.b64decode(samples), "<f4"), rate), hushed)
    return {"title": earphones.title}


def _play_on(number: int, audio: Audio, hushed: threading.Event) -> None:
    sounddevice = portaudio()
    device = sounddevice.query_devices()[number]
    rate, api = int(device["default_samplerate"]), sounddevice.query_hostapis()[device["hostapi"]]["name"]
    block = round(BLOCK_SECONDS * rate)
    samples = np.pad(audio.at(rate), (0, 4 * block)).astype(np.float32)
    # WASAPI takes only the device's own count of channels, unless it may convert.
    extra = {"extra_settings": sounddevice.WasapiSettings(auto_convert=True)} if "WASAPI" in api else {}
    try:
        with sounddevice.OutputStream(rate, device=number, channels=1, dtype="float32", **extra) as stream:
            try:
                for start in range(0, len(samples), block):
                    if hushed.is_set():
                        break
                    if api == "Core Audio":
                        # A Mac moves the stream to the loudspeaker if its device goes, and this is the only sign.
                        sounddevice.check_output_settings(number, channels=1, samplerate=rate)
                    stream.write(samples[start : start + block])
            finally:
                stream.abort()
    except sounddevice.PortAudioError as error:
        raise GofishError(f"The earphones won't play ({error}). Check that they're connected.") from error


def _read(requests: queue.SimpleQueue[tuple[Any, threading.Event] | None]) -> None:
    hushed = threading.Event()
    for line in sys.stdin:
        if (request := json.loads(line)) == "hush":
            hushed.set()
        else:
            requests.put((request, hushed := threading.Event()))
    hushed.set()
    requests.put(None)


def main() -> None:
    reply, requests = answering(), queue.SimpleQueue[tuple[Any, threading.Event] | None]()
    # On Windows, loading a library waits for any thread that is reading standard input.
    with suppress(GofishError):
        portaudio()
    threading.Thread(target=_read, args=(requests,), daemon=True).start()
    for request, hushed in iter(requests.get, None):
        try:
            restart_portaudio()
            reply(look(request["look"]) if "look" in request else play(hushed, **request["play"]))
        except GofishError as error:
            reply({"error": str(error)})


if __name__ == "__main__":
    main()
