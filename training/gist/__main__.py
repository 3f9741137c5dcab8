"""Remakes config/en/gist.json and gist.safetensors. It takes about ten minutes of one core."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from assistant.files import CONFIG
from simulation.players import family
from training.gist import linear, network
from training.gist.examples import examples

NETWORKS = 3


def make(wordings: Sequence[family.Wording], folder: Path, networks: int = NETWORKS) -> None:
    data = list(examples(wordings))
    made = [network.trained(data, seed) for seed in range(networks)]
    stacked = {name: np.stack([each["weights"][name] for each in made]) for name in made[0]["weights"]}
    model = linear.trained(data) | {"pieces": made[0]["known"]}
    save_file(stacked, folder / "gist.safetensors")
    (folder / "gist.safetensors").chmod(0o644)
    (folder / "gist.json").write_text(json.dumps(model, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make(list(family.wordings("tuning")), CONFIG / "en")
