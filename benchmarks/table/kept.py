"""Keeps the baselines' transcripts between runs, since they are slow and nothing that we change alters them."""

import hashlib
from collections.abc import Callable

from assistant.hearing.audio import Samples
from assistant.storage.home import model_cache


def transcript(transcribe: Callable[[Samples], str], samples: Samples, grammar: str = "") -> str:
    name = hashlib.sha256(samples.tobytes() + grammar.encode()).hexdigest()[:20]
    path = model_cache() / "benchmark-transcripts" / f"{name}.txt"
    if not path.exists():
        text = transcribe(samples)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return path.read_text(encoding="utf-8")
