"""Runs the graphs that graphs.py builds."""

import json
import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from assistant.hearing.audio import RATE, Samples
from assistant.hearing.features import log_mel

# With a shorter window, an untuned model's transcript often loops. The tuned one needs only a little past the sound.
WINDOW_SECONDS, TUNED_PADDING_SECONDS = 15, 0.2
MAX_THREADS = 4


class Network:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._encoder, self.decoder = _session(folder / "encoder.onnx"), _session(folder / "decoder.onnx")
        self.is_tuned = bool(self.config.get("tuned_for_gofish"))
        self.end = self.special("endoftext")
        self.no_speech = self.special("nospeech", "nocaptions")
        self.suppressed = [token for token in self.config.get("suppress_tokens") or () if token < self.end]
        self.tokens = lru_cache(maxsize=4096)(self._tokens)
        is_multilingual = self.config["vocab_size"] >= 51865
        names = ["startoftranscript", *(["en", "transcribe"] if is_multilingual else []), "notimestamps"]
        self.opening = [self.special(name) for name in names]

    def special(self, *names: str) -> int:
        return next(token for name in names if (token := self._tokenizer.token_to_id(f"<|{name}|>")) is not None)

    def _tokens(self, text: str) -> list[int]:
        # A name may hold anything, and must never be taken for one of Whisper's own instructions.
        return [token for token in self._tokenizer.encode(text, add_special_tokens=False).ids if token < self.end]

    def prompted(self, prompt: Sequence[int]) -> list[int]:
        """All the tokens that come before a transcript."""
        return [*([self.special("startofprev"), *prompt] if prompt else []), *self.opening]

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens))).strip()

    def listen(self, samples: Samples, window_seconds: float | None = None) -> "Decoding":
        if window_seconds is None:
            fitted = min(len(samples) / RATE + TUNED_PADDING_SECONDS, WINDOW_SECONDS)
            window_seconds = fitted if self.is_tuned else WINDOW_SECONDS
        mel = log_mel(samples, self.config["num_mel_bins"], window_seconds)
        names = [output.name for output in self._encoder.get_outputs()]
        return Decoding(self, dict(zip(names, self._encoder.run(None, {"mel": mel[None]}), strict=True)))


class Decoding:
    """A tree of token sequences over one clip. Each token fed in gets the next slot in a cache that they all share."""

    def __init__(self, network: Network, audio: dict[str, Samples]) -> None:
        self._session, self._audio = network.decoder, audio
        heads, layers = network.config["decoder_attention_heads"], network.config["decoder_layers"]
        width = network.config["d_model"] // heads
        shapes = {"keys": (heads, width, 0), "values": (heads, 0, width)}
        self._past = {f"past_{k}{n}": np.zeros(shape, np.float32) for n in range(layers) for k, shape in shapes.items()}
        self._ancestors: list[list[int]] = []

    @property
    def slots(self) -> int:
        return len(self._ancestors)

    def extend(self, tokens: Sequence[int], parents: Sequence[int], rows: Sequence[int] | None = None) -> Samples:
        """Puts each token after its parent slot (-1 for none), and gives the log-probabilities of what follows it."""
        mask = np.full((len(tokens), self.slots + len(tokens)), -1e9, np.float32)
        for row, parent in enumerate(parents):
            self._ancestors.append([*(self._ancestors[parent] if parent >= 0 else []), self.slots])
            mask[row, self._ancestors[-1]] = 0
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "positions": np.array([len(line) - 1 for line in self._ancestors[-len(tokens) :]], np.int64),
            "rows": np.array(range(len(tokens)) if rows is None else rows, np.int64),
            "mask": mask,
        }
        *cache, log_probabilities = self._session.run(None, inputs | self._past | self._audio)
        self._past = dict(zip(self._past, cache, strict=True))
        return np.asarray(log_probabilities)


def _session(path: Path) -> onnxruntime.InferenceSession:
    # On Windows it has a second way of reporting, which the package's own setting doesn't reach.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    options.intra_op_num_threads = min(MAX_THREADS, cores)
    # Spinning threads would take a core from the microphone and the voice between calls.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
