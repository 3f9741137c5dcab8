"""Opens a sound or video file by what it holds, whatever its name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from assistant.errors import GofishError
from assistant.files import opened

Kind = Literal["audio", "video"]
MAX_MEGAPIXELS = 80
# With no protocol allowed, a playlist can't make FFmpeg fetch whatever it names.
_OPTIONS = {"protocol_whitelist": "none", "max_pixels": str(MAX_MEGAPIXELS * 10**6)}
# FFmpeg would play a text file as a film of a terminal, and a picture as a film of one frame.
_NOT_FILMS = ("tty", "bin", "image2", "_pipe")
_CALLED: dict[Kind, str] = {"audio": "recording", "video": "video"}
_FIXES: dict[Kind, str] = {
    "audio": "Copy it again, or record it as M4A, MP3 or WAV.",
    "video": "Copy it again, or save it as MP4.",
}
# A file that was cut off or tagged has a bad packet or two, and is read as far as it goes.
MOST_BAD_PACKETS = 10


def holds(path: Path, kind: Kind) -> bool:
    # Opening a pipe would wait for ever, and would use up what was sent down it.
    with suppress(GofishError, OSError):
        if path.is_file():
            with open_stream(path, kind):
                return True
    return False


@contextmanager
def open_stream(path: Path, kind: Kind) -> Iterator[Stream]:
    with opened(path) as file:
        if not file.peek(1):
            raise GofishError(f"{path} is empty. {_FIXES[kind]}")
        try:
            with av.open(file, "r", options=_OPTIONS, metadata_errors="ignore") as container:
                if not (streams := _streams(container, kind)):
                    raise _lacking(path, container, kind)
                yield streams[0]
        # A damaged index can send FFmpeg to a place that no file has, which raises OSError.
        except (av.FFmpegError, OSError) as error:
            raise damaged(path, kind) from error


def frames(stream: Stream) -> Iterator[av.AudioFrame | av.VideoFrame]:
    assert isinstance(stream.container, InputContainer)
    bad_packets = 0
    for packet in stream.container.demux(stream):
        try:
            yield from (each for each in packet.decode() if isinstance(each, av.AudioFrame | av.VideoFrame))
        except av.InvalidDataError:
            if (bad_packets := bad_packets + 1) > MOST_BAD_PACKETS and stream.type == "audio":
                raise


def damaged(path: Path, kind: Kind) -> GofishError:
    return GofishError(f"{path} is damaged or cut short, or isn't a {_CALLED[kind]}. {_FIXES[kind]}")


def _streams(container: InputContainer, kind: Kind) -> list[Stream]:
    if container.format.name.endswith(_NOT_FILMS):
        return []
    usable = (each for each in container.streams if each.type == kind and each.codec_context)
    return [each for each in usable if Disposition.attached_pic not in each.disposition]


def _lacking(path: Path, container: InputContainer, kind: Kind) -> GofishError:
    if kind == "audio" and _streams(container, "video"):
        return GofishError(f"{path} has pictures but no sound. Check that it's the right file.")
    if any(each.type == kind and not each.codec_context for each in container.streams):
        return GofishError(f"{path} is coded in a way that I can't read. {_FIXES[kind]}")
    return GofishError(f"{path} isn't a {_CALLED[kind]}. Check that it's the right file.")
