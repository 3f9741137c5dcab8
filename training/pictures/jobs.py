"""The jobs that training is made of. Each runs on one core, and skips what is already done."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import Module

from training.art import training_art
from training.chance import Chance
from training.exporting import export_network
from training.optimising import Schedule, train
from training.pictures import batches, networks
from training.pictures.drawings import training_drawings
from training.pictures.scenes import PictureScene, picture_scene
from training.stages import load, save, tensors

SHARDS, SCENES_PER_SHARD, CALIBRATION_BATCHES = 16, 1000, 8
SCHEDULES = {"outliner": Schedule(9500, 5e-3), "matcher": Schedule(7500, 4e-3)}
RECIPES: dict[str, tuple[Callable[[], Module], Callable[..., Any], Callable[..., Any], str, dict[int, str]]] = {
    "outliner": (
        networks.Outliner,
        batches.outliner_batch,
        networks.outliner_losses,
        "pictures",
        {0: "count", 1: "height", 2: "width"},
    ),
    "matcher": (networks.Matcher, batches.matcher_batch, networks.matcher_losses, "crops", {0: "count"}),
}


@dataclass(frozen=True)
class Job:
    work: Path
    seed: int
    out: Path

    @property
    def folder(self) -> Path:
        return self.work / f"pictures-{self.seed}"

    def make_shard(self, shard: int) -> None:
        if not (path := self.folder / f"{shard}.pickle").exists():
            art, drawings, chance = (
                training_art(self.work),
                training_drawings(self.work),
                Chance(f"{self.seed} {shard}"),
            )
            save([picture_scene(art, drawings, chance) for _ in range(SCENES_PER_SHARD)], path)

    def train(self, name: str) -> None:
        scenes: list[PictureScene] = [
            scene for shard in range(SHARDS) for scene in load(self.folder / f"{shard}.pickle")
        ]
        kind, batch, losses, given, free_axes = RECIPES[name]
        torch.manual_seed(self.seed)
        network = kind().to(memory_format=torch.channels_last)

        def marks(step: int) -> dict[str, Tensor]:
            return dict(losses(network, tensors(batch(scenes, Chance(f"{self.seed} {name} {step}")))))

        train(network, marks, SCHEDULES[name], self.folder / f"{name}.pt")
        typical = [batch(scenes, Chance(number))[0] for number in range(CALIBRATION_BATCHES)]
        export_network(network, given, typical, free_axes, self.out / f"{name}.onnx")
