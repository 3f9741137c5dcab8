"""The jobs that a round of training is made of. Each runs on one core, and skips what is already done."""

import pickle
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import torch
from torch import Tensor, nn

from assistant.seeing import networks as shipped
from assistant.seeing.cards import Image
from training import batches, losses, networks
from training.art import training_art
from training.chance import Chance
from training.exporting import export_classifier, export_finder
from training.invented import training_scene
from training.mining import plan_lesson
from training.optimising import Losses, Schedule, train
from training.pictures.drawings import training_drawings
from training.scenes import Scene
from training.warm_start import start_from

SCENES_PER_SHARD = 1000
CALIBRATION_SCENES, CALIBRATION_BATCHES = 200, 8


@dataclass(frozen=True)
class Round:
    # Counting those of earlier rounds, which are used again.
    shards: int
    finder: Schedule
    classifier: Schedule | None
    # Whether the classifier is spared most of what it already gets right.
    sifted: bool = False
    # How many of the oldest shards are left out, and the share of its new scenes that have giant indices.
    dropped: int = 0
    giant_share: float = 0.2

    @property
    def used(self) -> range:
        return range(self.dropped, self.shards)


@dataclass(frozen=True)
class Stage:
    work: Path
    seed: int
    number: int
    plan: Round
    # A folder of shipped weights that stands for the round before the first.
    start: Path | None = None

    @property
    def folder(self) -> Path:
        return self.work / f"seed-{self.seed}"

    def weights(self, network: str, rounds_ago: int = 0) -> Path:
        is_the_start = self.start and self.number == rounds_ago
        return (
            self.start if self.start and is_the_start else self.folder / f"round-{self.number - rounds_ago}"
        ) / f"{network}.onnx"

    def prepare_shard(self, shard: int) -> None:
        """Makes a shard's scenes if they are new in this round, and plans the classifier's lessons in them."""
        if not self._scenes_path(shard).exists():
            art, chance = training_art(self.work), Chance(f"{self.seed} scenes {shard}")
            drawings = training_drawings(self.work)
            scenes = [training_scene(art, drawings, self.plan.giant_share, chance) for _ in range(SCENES_PER_SHARD)]
            save(scenes, self._scenes_path(shard))
        if not self._lessons_path(shard).exists():
            finder = shipped.Finder(self.weights("finder", rounds_ago=1)) if self.number > 1 or self.start else None
            classifier = shipped.Classifier(self.weights("classifier", rounds_ago=1)) if self.plan.sifted else None
            chance = Chance(f"{self.seed} round {self.number} lessons {shard}")
            lessons = [plan_lesson(scene, finder, classifier, chance) for scene in load(self._scenes_path(shard))]
            save(lessons, self._lessons_path(shard))

    def train_finder(self) -> None:
        scenes, finder = self._scenes(), self._start(networks.Finder, "finder")

        def marks(step: int) -> dict[str, Tensor]:
            return losses.finder_losses(finder, tensors(batches.finder_batch(scenes, self._chance(step))))

        self._warm_up(finder, "finder", marks)
        train(finder, marks, self.plan.finder, self.weights("finder").with_suffix(".pt"))
        typical = [shipped.as_strips(scene.picture())[None] for scene in scenes[:CALIBRATION_SCENES]]
        export_finder(finder, typical, self.weights("finder"))

    def train_classifier(self) -> None:
        if self.plan.classifier is None:
            shutil.copy(self.weights("classifier", rounds_ago=1), self.weights("classifier"))
            return
        scenes, classifier = self._scenes(), self._start(networks.Classifier, "classifier")
        lessons = [lesson for shard in self.plan.used for lesson in load(self._lessons_path(shard))]

        def marks(step: int) -> dict[str, Tensor]:
            return losses.classifier_losses(
                classifier, tensors(batches.classifier_batch(scenes, lessons, self._chance(step)))
            )

        self._warm_up(classifier, "classifier", marks)
        train(classifier, marks, self.plan.classifier, self.weights("classifier").with_suffix(".pt"))
        typical = [batches.classifier_batch(scenes, lessons, self._chance(n))[0] for n in range(CALIBRATION_BATCHES)]
        export_classifier(classifier, typical, self.weights("classifier"))

    def _start(self, kind: type[nn.Module], name: str) -> nn.Module:
        torch.manual_seed(self.seed)
        network = kind().to(memory_format=torch.channels_last)
        if self.number > 1:
            network.load_state_dict(torch.load(self.weights(name, rounds_ago=1).with_suffix(".pt"))["network"])
        assert isinstance(network, nn.Module)
        return network

    def _warm_up(self, network: nn.Module, name: str, marks: Losses) -> None:
        if self.start and self.number == 1:
            start_from(self.weights(name, rounds_ago=1), network, marks)

    def _chance(self, step: int) -> Chance:
        return Chance(f"{self.seed} round {self.number} step {step}")

    def _scenes(self) -> list[Scene]:
        return [scene for shard in self.plan.used for scene in load(self._scenes_path(shard))]

    def _scenes_path(self, shard: int) -> Path:
        return self.folder / "scenes" / f"{shard}.pickle"

    def _lessons_path(self, shard: int) -> Path:
        return self.folder / f"round-{self.number}" / "lessons" / f"{shard}.pickle"


def use_one_core() -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def tensors(arrays: list[Image]) -> list[Tensor]:
    return [torch.from_numpy(array).contiguous() for array in arrays]


def save(value: object, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(value))
    path.with_suffix(".part").replace(path)


def load(path: Path) -> list[Any]:
    return list(pickle.loads(path.read_bytes()))
