"""Stand-ins for OpenCV's captures, as DirectShow's and AVFoundation's behave."""

import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistant.seeing import camera, sources
from assistant.seeing.camera import Camera, Frame
from assistant.seeing.health import Notice
from assistant.seeing.sources import Webcam
from simulation.sound.server import wait_until


@pytest.fixture
def webcam(monkeypatch):
    """Its `grab` never waits, and still succeeds once the pictures have stopped."""
    seen = SimpleNamespace(grabs=0, opened_on=[], has_pictures=True)

    def grab():
        seen.grabs += 1
        return True

    def capture(*_):
        seen.opened_on.append(threading.current_thread())
        return SimpleNamespace(
            isOpened=lambda: True,
            getBackendName=lambda: "DSHOW",
            set=lambda *_: True,
            grab=grab,
            retrieve=lambda: (seen.has_pictures, np.zeros((72, 128, 3), np.uint8)),
            release=lambda: None,
        )

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    return seen


def test_a_grab_that_does_not_wait_is_not_spun_on(webcam):
    started = time.monotonic()
    with Camera(Webcam(0)) as opened:
        assert all(isinstance(opened.next(), Frame) for _ in range(3))
    assert webcam.grabs / (time.monotonic() - started) < 100


def test_one_that_grabs_but_gives_no_pictures_is_opened_again(webcam, monkeypatch):
    monkeypatch.setattr(camera, "STALLED_SECONDS", 0.1)
    webcam.has_pictures = False
    with Camera(Webcam(0)) as opened:
        assert opened.next() is Notice.LOST
        wait_until(lambda: len(webcam.opened_on) > 1, "It was never opened again.")


def test_a_mac_is_asked_for_the_camera_on_the_thread_that_starts_it(webcam, monkeypatch):
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="darwin"))
    with Camera(Webcam(7)) as opened:
        assert isinstance(opened.next(), Frame)
    assert webcam.opened_on[0] is threading.current_thread()
