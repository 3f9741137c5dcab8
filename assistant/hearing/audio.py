"""Sound as the ears take it: mono, 16 kHz, floating point."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from assistant.errors import GofishError
from assistant.files import unreadable

RATE = 16_000
MAX_RECORDING_SECONDS = 12 * 60 * 60
MAX_UTTERANCE_FILE_SECONDS = 120
SUFFIXES = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif", ".aiff")

Samples = NDArray[np.float32]


@dataclass(frozen=True)
class Clip:
    samples: Samples
    start_seconds: float = 0.0
    end_seconds: float = 0.0
    # A live utterance is offered as a pause begins, again once it has held, and for the last time when it is over.
    stage: Literal["begun", "held", "over"] = "over"
    # The same for every offer of one utterance.
    number: int = 0
    # How many samples come before the pause.
    spoken_length: int = 0


def loud_seconds(samples: Samples) -> float:
    """How long the sound is near its loudest and clear of its background: about how long the words take."""
    frame = RATE // 50
    frames = np.pad(samples, (0, -len(samples) % frame)).reshape(-1, frame)
    levels_db = 10 * np.log10(np.square(frames).mean(axis=1) + 1e-12)
    top = np.percentile(levels_db, 98)
    background = np.percentile(levels_db[levels_db > top - 80], 15)
    return float(np.sum(levels_db > min(top - 8, max(top - 20, background + 7))) * frame / RATE)


def likeness(heard: Samples, played: Samples) -> float:
    """From 0 to 1: how well the loudest quarter second of what was heard matches any stretch of what was played."""
    # Differences stress the upper partials, which two voices of one pitch don't share.
    steps, width = np.diff(heard).astype(np.float64), min(len(heard) - 1, RATE // 4)
    if width <= 0 or not played.any():
        return 0.0
    part = steps[int(_energies(steps, width).argmax()) :][:width]
    source = np.pad(np.diff(played).astype(np.float64), width)
    size = 1 << (len(source) + width).bit_length()
    products = np.fft.irfft(np.fft.rfft(source, size) * np.fft.rfft(part, size).conj())[: len(source) - width + 1]
    energies = _energies(source, width)
    return float(np.max(np.abs(products) / np.sqrt(np.maximum(energies, energies.max() / 100) * (part @ part) + 1e-20)))


def _energies(samples: NDArray[np.float64], width: int) -> NDArray[np.float64]:
    totals = np.concatenate([[0.0], np.cumsum(np.square(samples))])
    return np.asarray(totals[width:] - totals[:-width])


def is_recording(path: Path, start: bytes) -> bool:
    return path.suffix.lower() in SUFFIXES or start.startswith((b"RIFF", b"fLaC", b"OggS", b"ID3", b"FORM"))


def read_recording(path: Path) -> Samples:
    """One utterance. A whole game is too long to hold at once, and goes through `stream_recording`."""
    return np.concatenate(list(stream_recording(path, MAX_UTTERANCE_FILE_SECONDS)))


def stream_recording(path: Path, max_seconds: int = MAX_RECORDING_SECONDS) -> Iterator[Samples]:
    advice = "Record it again, as WAV, FLAC, OGG or MP3."
    try:
        # Python opens it, since libsndfile can't say why it failed, or open every name on Windows.
        with path.open("rb") as file:
            if not file.peek(1):
                raise GofishError(f"{path} is empty. {advice}")
            with soundfile.SoundFile(file) as sound:
                yield from _blocks(sound, path, max_seconds)
    except OSError as error:
        raise unreadable(path, error) from error
    except (soundfile.SoundFileError, TypeError) as error:
        raise GofishError(f"{path} is damaged, or isn't a recording. {advice}") from error


def _blocks(sound: soundfile.SoundFile, path: Path, max_seconds: int) -> Iterator[Samples]:
    too_long = GofishError(
        f"{path} lasts over {max_seconds // 60} minutes, the most I take. Cut it into shorter parts."
    )
    # A file written as a stream claims an endless length.
    if max_seconds * sound.samplerate < sound.frames < 2**62:
        raise too_long
    resampler = soxr.ResampleStream(sound.samplerate, RATE, 1, dtype="float32")
    frames = 0
    while len(block := sound.read(sound.samplerate, dtype="float32", always_2d=True)):
        frames += len(block)
        if frames > max_seconds * sound.samplerate:
            raise too_long
        yield resampler.resample_chunk(np.clip(np.nan_to_num(block), -1, 1).mean(axis=1))
    if not frames:
        raise GofishError(f"{path} holds no sound: the recording is empty. Record it again.")
    yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
