"""Reads the sound in a recording or a video."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

import av
import numpy as np
import soxr

from assistant import media
from assistant.errors import GofishError
from assistant.hearing.audio import RATE, Samples
from assistant.hearing.mixdown import Mixdown

MAX_RECORDING_SECONDS = 12 * 60 * 60
MAX_UTTERANCE_FILE_SECONDS = 120
LEAST_RATE, MOST_RATE = 1000, 768_000
BLOCKS_A_SECOND = 10
# These formats don't say how long they are, and FFmpeg's guess can be far out.
_OF_UNKNOWN_LENGTH = ("aac", "mp3")


def read_recording(path: Path) -> Samples:
    """One utterance. A whole game is too long to hold at once, and goes through `stream_recording`."""
    return np.concatenate(list(stream_recording(path, MAX_UTTERANCE_FILE_SECONDS)))


def stream_recording(path: Path, max_seconds: int = MAX_RECORDING_SECONDS) -> Iterator[Samples]:
    too_long = GofishError(
        f"{path} lasts over {max_seconds // 60} minutes, the most I take. Cut it into shorter parts."
    )
    length = 0
    with media.open_stream(path, "audio") as stream:
        stated = float((stream.duration or 0) * (stream.time_base or 0))
        if stated > MAX_RECORDING_SECONDS and stream.container.format.name not in _OF_UNKNOWN_LENGTH:
            raise too_long
        sound = (each for each in media.frames(stream) if isinstance(each, av.AudioFrame))
        # Two recordings that were joined may differ in any of these.
        for (rate, channels, _), run in itertools.groupby(sound, _shape_of):
            if not LEAST_RATE <= rate <= MOST_RATE:
                raise media.damaged(path, "audio")
            for samples in _mixed(run, rate, channels):
                if (length := length + len(samples)) > max_seconds * RATE:
                    raise too_long
                yield samples
    if not length:
        raise GofishError(f"{path} holds no sound: the recording is empty or damaged. Record it again.")


def _shape_of(frame: av.AudioFrame) -> tuple[int, int, str]:
    return frame.sample_rate, frame.layout.nb_channels, f"{frame.format.name} {frame.layout.name}"


def _mixed(sound: Iterable[av.AudioFrame], rate: int, channels: int) -> Iterator[Samples]:
    mixdown, as_floats = Mixdown(rate, channels), av.AudioResampler("flt", frame_size=rate // BLOCKS_A_SECOND)
    resampler = soxr.ResampleStream(rate, RATE, 1, dtype="float32")
    for frame in itertools.chain(sound, [None]):
        for block in as_floats.resample(frame):
            mono = mixdown.mixed(np.asarray(block.to_ndarray(), np.float32).reshape(-1, channels))
            yield resampler.resample_chunk(mono)
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
