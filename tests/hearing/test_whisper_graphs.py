from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from assistant.hearing.audio import RATE
from assistant.hearing.whisper.graphs import convert
from assistant.hearing.whisper.network import Network

# What the transformers library gives for the same sound and tokens.
REFERENCE_LOG_PROBABILITIES = [-1.2, -0.0, -0.614, -11.0, -3.126, -7.633, -0.903, -2.534, -1.166, -14.882, -4.47]


def test_unquantised_graphs_agree_with_the_reference(tmp_path, whisper_engine):
    files = [
        hf_hub_download("openai/whisper-base", name) for name in ("config.json", "tokenizer.json", "model.safetensors")
    ]
    convert(Path(files[0]).parent, tmp_path, quantise=False)
    network, times = Network(tmp_path), np.arange(2 * RATE) / RATE
    chirp = 0.3 * np.sin(2 * np.pi * (200 + 400 * times) * times) * np.sin(3 * np.pi * times) ** 2
    tokens = [*network.opening, *network.tokens(" Ben, may I have your tens?")]

    rows = network.listen(chirp.astype(np.float32), window_seconds=30).extend(tokens, range(-1, len(tokens) - 1))
    assert [row[token] for row, token in zip(rows, tokens[1:], strict=False)] == pytest.approx(
        REFERENCE_LOG_PROBABILITIES, abs=0.01
    )
