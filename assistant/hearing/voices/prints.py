"""What an utterance sounds like, by a small network of our own. It is the same whichever engine hears the words."""

from functools import cache
from typing import Any

import numpy as np
from safetensors.numpy import load as load_tensors

from assistant.files import MODELS
from assistant.hearing.audio import RATE, Samples, loud_seconds, speaking_level_db
from assistant.hearing.features import log_mel
from assistant.messages.observations import Voiceprint

GRAPH, TONES = MODELS / "speech" / "voices.onnx", MODELS / "speech" / "tones.safetensors"
# The network and the overall tone make different mistakes, so a print has both. This is the tone's share.
TONE = 0.35
BINS = 80
# More would add time, and hardly any certainty.
MOST_SECONDS = 6.0


def voiceprint(samples: Samples) -> Voiceprint | None:
    if len(samples) < RATE // 10 or not (peak := float(np.abs(samples).max())):
        return None
    mel = log_mel(samples / np.float32(peak), BINS, min(len(samples) / RATE, MOST_SECONDS))
    network, tones = load()
    (learnt,), tone = network.run(None, {"mel": mel[None]})[0], (tone_of(mel) - tones["mean"]) @ tones["directions"]
    direction = np.concatenate([np.sqrt(1 - TONE) * learnt, np.sqrt(TONE) * tone / np.linalg.norm(tone)])
    return Voiceprint(tuple(direction.tolist()), min(loud_seconds(samples), MOST_SECONDS), speaking_level_db(samples))


def tone_of(mel: Samples) -> Samples:
    """The level of each band and how much it varies: while it is loud, and throughout."""
    weights = (10 ** (2 * (mel - mel.max()))).mean(axis=0)
    loud = np.average(mel, axis=1, weights=weights)
    spread = np.sqrt(np.average(np.square(mel - loud[:, None]), axis=1, weights=weights))
    return np.concatenate([loud - loud.mean(), spread, mel.mean(axis=1) - mel.mean(), mel.std(axis=1)])


@cache
def load() -> tuple[Any, dict[str, Samples]]:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    network = onnxruntime.InferenceSession(GRAPH.read_bytes(), options, providers=["CPUExecutionProvider"])
    return network, load_tensors(TONES.read_bytes())
