"""Piper voices speaking in a real living room, with real babble behind them."""

import zlib
from functools import cache

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from assistant.app.home import model_cache
from assistant.hearing.audio import RATE, Samples, read_recording
from benchmarks.rig import SPEECH

VOICES = (
    "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en/en_US/john/medium/en_US-john-medium",
    "en/en_GB/cori/high/en_GB-cori-high",
)
SPEECH_LEVEL = 0.05
BABBLE_DB = 15


@cache
def _piper(voice: str) -> PiperVoice:
    onnxruntime.set_seed(0)
    model, config = (hf_hub_download("rhasspy/piper-voices", voice + suffix) for suffix in (".onnx", ".onnx.json"))
    return PiperVoice.load(model, config)


def spoken(text: str, voice: int, attempt: int = 0, *, steady: bool = False) -> Samples:
    """People say a thing more slowly the second time. Piper is never the same twice, unless it is made `steady`."""
    name = VOICES[voice % len(VOICES)]
    take = repr((text, name, attempt)) + "steady" * steady
    # Speaking takes as long as listening, so takes are kept for the next run.
    kept = model_cache() / "benchmark-voices" / f"{zlib.crc32(take.encode()):08x}.npy"
    if not kept.exists():
        noise = 0.0 if steady else None
        manner = SynthesisConfig(length_scale=1 + 0.1 * min(attempt, 3), noise_scale=noise, noise_w_scale=noise)
        chunks = list(_piper(name).synthesize(text, manner))
        samples = soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE)
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.save(kept, samples.astype(np.float16))
    return np.asarray(np.load(kept), np.float32)


class LivingRoom:
    """The babble runs on from one call to the next, as it would for a microphone left open."""

    def __init__(self, seed: int) -> None:
        self._echoes = read_recording(SPEECH / "rooms" / "mit_livingroom.flac")
        babble = read_recording(SPEECH / "noise" / "restaurant_babble.flac")
        self._babble = babble * (SPEECH_LEVEL / 10 ** (BABBLE_DB / 20) / _level(babble))
        self._position = int(np.random.default_rng(seed).integers(len(babble)))

    def pause(self, seconds: float) -> Samples:
        return self._with_babble(np.zeros(round(seconds * RATE), np.float32))

    def carrying(self, speech: Samples) -> Samples:
        size = len(speech) + len(self._echoes)
        echoed = np.fft.irfft(np.fft.rfft(speech, 2 * size) * np.fft.rfft(self._echoes, 2 * size))[:size].astype(
            np.float32
        )
        return self._with_babble(echoed * np.float32(SPEECH_LEVEL / _level(echoed[: len(speech)])))

    def _with_babble(self, samples: Samples) -> Samples:
        self._position += len(samples)
        babble = self._babble.take(np.arange(self._position - len(samples), self._position), mode="wrap")
        return np.asarray(samples + babble, np.float32)


def _level(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))
