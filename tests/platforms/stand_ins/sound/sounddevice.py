"""PortAudio as its Windows and macOS hosts behave. The folder SOUND_WORLD says what is plugged in, and gets a log.

It lists the devices only as it starts. An MME number is a place among the devices that are there now, a WASAPI stream
fails when its device goes, and a Core Audio stream moves to the usual device.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

FOLDER, RATE, MME_NAME_LENGTH = Path(os.environ["SOUND_WORLD"]), 48000, 31
default, _devices, _apis = SimpleNamespace(), [], []


class PortAudioError(Exception):
    pass


WasapiSettings = SimpleNamespace


def _world():
    return json.loads((FOLDER / "world.json").read_text())


def _terminate():
    _devices.clear()
    _apis.clear()


def _initialize():
    world = _world()
    for number, api in enumerate(world["apis"]):
        _apis.append({"name": api})
        for kind in ("input", "output"):
            _apis[-1][f"default_{kind}_device"] = -1
            for place in range(-1 if api == "MME" else 0, len(world[kind])):
                whole = world[kind][place] if place >= 0 else f"{world['mapper']} - {kind.capitalize()}"
                name = whole[:MME_NAME_LENGTH] if api == "MME" and place >= 0 else whole
                if whole == world[f"usual_{kind}"]:
                    _apis[-1][f"default_{kind}_device"] = len(_devices)
                channels = {"max_input_channels": 0, "max_output_channels": 0, f"max_{kind}_channels": 2}
                about = {"name": name, "index": len(_devices), "hostapi": number, "default_samplerate": RATE}
                _devices.append(about | channels | {"whole": whole, "place": place})
    default.device = {kind: _apis[0][f"default_{kind}_device"] for kind in ("input", "output")}


def query_devices():
    return tuple(_devices)


def query_hostapis():
    return tuple(_apis)


def check_output_settings(device, **_):
    if _devices[device]["whole"] not in _world()["output"]:
        raise PortAudioError("Internal PortAudio error")


class _Stream:
    latency, active, closed = 0.05, False, False

    def __init__(self, samplerate, blocksize=0, device=None, channels=1, dtype=None, callback=None, **_):
        self.samplerate, self.channels, self._size, self._callback = samplerate, channels, blocksize, callback
        listed, world = _devices[device], _world()
        self._api, self._on = _apis[listed["hostapi"]]["name"], listed["whole"]
        if self._api == "MME":
            places = dict(enumerate(world[self.kind])) | {-1: world[f"usual_{self.kind}"]}
            self._on = places.get(listed["place"])
        if self._on not in world[self.kind] or (self.kind == "input" and world["is_forbidden"]):
            raise PortAudioError("Unanticipated host error [PaErrorCode -9999]: 'Undefined external error.'")
        self._log("opened")

    def start(self):
        self.active = True
        if self._callback:
            threading.Thread(target=self._call_back, daemon=True).start()

    def stop(self):
        self.active = False

    abort = stop

    def close(self):
        self.active, self.closed = False, True

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.close()

    def write(self, samples):
        if self._on not in (world := _world())[self.kind]:
            if self._api != "Core Audio":
                raise PortAudioError("Unanticipated host error")
            self._on = world[f"usual_{self.kind}"]
        if np.any(samples):
            self._log("sound")
        time.sleep(len(samples) / self.samplerate)

    def _call_back(self):
        while self.active:
            block = self._block()
            self._callback(block, self._size, None, SimpleNamespace(output_underflow=False))
            try:
                self.write(block)
            except PortAudioError:
                self.stop()

    def _log(self, what):
        with (FOLDER / "log").open("a") as log:
            print(what, self._on, file=log)


class OutputStream(_Stream):
    kind = "output"

    def _block(self):
        return np.zeros((self._size, self.channels), np.float32)


class InputStream(_Stream):
    kind, _waiting = "input", np.zeros((0, 2))

    def _block(self):
        """It hears whatever is put in said.npy, which has a column for each channel."""
        if (said := FOLDER / "said.npy").exists():
            self._waiting = np.load(said)
            said.unlink()
        block, self._waiting = np.split(self._waiting, [self._size])
        return np.pad(block, ((0, self._size - len(block)), (0, 0)))[:, : self.channels].astype(np.float32)


_initialize()
