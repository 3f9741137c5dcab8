"""Opens what `--camera` names: a webcam by number or name, a stream by URL, or a video file."""

import os
import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from assistant import media
from assistant.errors import GofishError
from assistant.seeing.cards import Image

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
STREAM_TIMEOUT_MS = 4000
WEBCAM_SIZE, WEBCAM_RATE = (1280, 720), 15
# DirectShow opens in a moment, where Windows' default can take twelve seconds.
WEBCAM_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}.get(
    sys.platform, cv2.CAP_ANY
)
MJPEG = cv2.VideoWriter.fourcc(*"MJPG")


@dataclass(frozen=True)
class Webcam:
    # A name is looked up at every connection, because numbers shift when cameras are plugged in.
    number_or_name: int | str


@dataclass(frozen=True)
class Stream:
    url: str


Source = Webcam | Stream | Path


def parse_source(text: str) -> Source:
    """Refuses what could never work. A camera that is merely absent for now is the watcher's to report."""
    if number := re.fullmatch(r"(?:/dev/video)?([0-9]{1,2})", text):
        return Webcam(int(number[1]))
    if scheme := re.match(r"(\w{2,})://", text):
        if scheme[1].lower() not in STREAM_SCHEMES:
            raise GofishError(f"I can't open a stream whose address starts with {scheme[0]}. Use http:// or rtsp://.")
        return Stream(scheme[0].lower() + text[scheme.end() :])
    if text.strip() and _webcam_number(text) is not None and not os.path.isfile(text):  # noqa: PTH113 - Path's raises on odd names
        return Webcam(text)
    if re.search(r"[/\\]|\.\w{2,4}$", text) or os.path.isfile(text):  # noqa: PTH113
        with media.open_stream(Path(text), "video"):
            return Path(text)
    found = ", ".join(f"{number} ({name})" for number, name in webcams().items())
    advice = (
        f"The cameras here are {found}."
        if found
        else "I find none: plug one in, or give a stream's URL or a video file."
    )
    raise GofishError(f'No camera is called "{text}". {advice}')


def webcams() -> dict[int, str]:
    return dict(sorted((camera.index, camera.name) for camera in enumerate_cameras(WEBCAM_BACKEND)))


class Feed:
    """An open camera. Stepping past a frame is cheap; only those that are wanted are turned into pictures."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture
        # FFmpeg would decode every JPEG as it steps past. This makes it hand them over as they are.
        is_jpeg = (
            capture.isOpened() and capture.getBackendName() == "FFMPEG" and capture.get(cv2.CAP_PROP_FOURCC) == MJPEG
        )
        self._undecoded = is_jpeg and capture.set(cv2.CAP_PROP_FORMAT, -1)

    @classmethod
    def of(cls, source: Webcam | Stream) -> "Feed":
        """A feed that has no frames, if the camera can't be reached."""
        _silence_opencv()
        if isinstance(source, Stream):
            timeouts = [
                cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
                STREAM_TIMEOUT_MS,
                cv2.CAP_PROP_READ_TIMEOUT_MSEC,
                STREAM_TIMEOUT_MS,
            ]
            return cls(cv2.VideoCapture(source.url, cv2.CAP_FFMPEG, timeouts))
        wanted = source.number_or_name
        number = wanted if isinstance(wanted, int) else _webcam_number(wanted)
        capture = cv2.VideoCapture() if number is None else cv2.VideoCapture(number, WEBCAM_BACKEND)
        if capture.isOpened():
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, WEBCAM_SIZE[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WEBCAM_SIZE[1])
            capture.set(cv2.CAP_PROP_FPS, WEBCAM_RATE)
            # DirectShow forgets the format unless it is set last.
            capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
        return cls(capture)

    def step(self) -> bool:
        return self._capture.grab()

    def picture(self) -> Image | None:
        """The frame last stepped to, unless it is damaged."""
        found, data = self._capture.retrieve()
        if not found:
            return None
        return cv2.imdecode(data, cv2.IMREAD_COLOR) if self._undecoded else data

    def close(self) -> None:
        self._capture.release()


@cache
def ask_permission(webcam: Webcam) -> None:
    """macOS shows its question only if the camera is first opened on the main thread."""
    if sys.platform == "darwin":
        Feed.of(webcam).close()


def _webcam_number(name: str) -> int | None:
    return next((number for number, full in webcams().items() if name.casefold() in full.casefold()), None)


def _silence_opencv() -> None:
    """Its messages would fill the terminal at every attempt to reconnect, and can show a stream's password."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
