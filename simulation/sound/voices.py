"""The synthetic players. Those that the figures are reported on were used neither to train nor to tune."""

import hashlib
import json
import os
import random
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.sound_files import read_recording
from assistant.storage.home import model_cache

LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium"
JOHN = "en/en_US/john/medium/en_US-john-medium"
CORI = "en/en_GB/cori/high/en_GB-cori-high"
ESPEAK_WORDS_PER_MINUTE = 160


class Voice(NamedTuple):
    title: str
    synthesiser: Literal["piper", "espeak", "flite"]
    name: str
    # It is spoken this much more slowly and then played this much faster, which raises the pitch and the formants.
    raised: float = 1.0


HELD_OUT = (
    Voice("Piper john", "piper", JOHN),
    Voice("Piper cori as a child", "piper", CORI, 1.3),
    Voice("espeak-ng man", "espeak", "en-gb-x-rp+m3"),
    Voice("Piper john raised", "piper", JOHN, 1.35),
    Voice("Piper cori", "piper", CORI),
    Voice("espeak-ng child", "espeak", "en-gb-x-rp+f4", 1.25),
)
TUNING = (
    Voice("flite rms", "flite", "rms"),
    Voice("espeak-ng woman", "espeak", "en-us-nyc+f2"),
    Voice("flite rms raised", "flite", "rms", 1.35),
)
# The tests' voice, since it is quick to make.
USUAL = Voice("Piper ljspeech", "piper", LJSPEECH)


def spoken(text: str, voice: Voice, take: int = 0, *, steady: bool = False) -> Samples:
    """Each take has its own pace. Piper is never the same twice unless it is made `steady`, so takes are kept."""
    identity = repr((text, voice[1:], take, steady))
    kept = model_cache() / "benchmark-voices" / f"{hashlib.sha256(identity.encode()).hexdigest()[:20]}.npy"
    if not kept.exists():
        chance = random.Random(identity)
        slowness = voice.raised * (1 + 0.1 * min(take, 3) if steady else chance.uniform(0.95, 1.25))
        samples = _synthesised(text, voice, slowness, chance, steady=steady)
        kept.parent.mkdir(parents=True, exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}.npy")
        np.save(draft, soxr.resample(samples, RATE * voice.raised, RATE).astype(np.float16))
        draft.replace(kept)
    return np.asarray(np.load(kept), np.float32)


def _synthesised(text: str, voice: Voice, slowness: float, chance: random.Random, *, steady: bool) -> Samples:
    if voice.synthesiser == "espeak":
        return espeak(text, voice.name, slowness, chance.randint(42, 62))
    if voice.synthesiser == "flite":
        return flite(text, voice.name, slowness)
    noise = 0.0 if steady else None
    manner = SynthesisConfig(length_scale=slowness, noise_scale=noise, noise_w_scale=noise)
    chunks = list(piper(voice.name).synthesize(text, manner))
    return np.asarray(soxr.resample(np.concatenate([c.audio_float_array for c in chunks]), chunks[0].sample_rate, RATE))


@cache
def piper(name: str) -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", name + suffix) for suffix in (".onnx", ".onnx.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    settings = PiperConfig.from_dict(json.loads(Path(config).read_text(encoding="utf-8")))
    return PiperVoice(onnxruntime.InferenceSession(model, options), settings)


def espeak(text: str, name: str, slowness: float, pitch: int) -> Samples:
    pace = str(round(ESPEAK_WORDS_PER_MINUTE / slowness))
    return _written_by(["espeak-ng", "-z", "-v", name, "-s", pace, "-p", str(pitch), "--stdin", "-w"], text)


def flite(text: str, name: str, slowness: float, *options: str) -> Samples:
    return _written_by(["flite", "-voice", name, "--setf", f"duration_stretch={slowness}", *options, "-t", text, "-o"])


def _written_by(command: list[str], typed: str = "") -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "said.wav"
        subprocess.run([*command, str(path)], input=typed.encode(), check=True, capture_output=True)
        return read_recording(path)
