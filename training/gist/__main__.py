"""Remakes config/en/gist.safetensors. The teacher is kept in the folder that is given, and isn't trained twice."""

import argparse
import random
from pathlib import Path

import torch

from assistant.files import CONFIG
from simulation.players import family
from training.gist import student, targets, teacher
from training.gist.examples import examples

EPOCHS, VARIATIONS_IN_AN_EPOCH, SETS_OF_VARIATIONS = 8, 70_000, 4


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.gist", description=__doc__)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    data = [each for each in examples(list(family.every_wording("tuning"))) if each.labels]
    print(f"{len(data)} examples", flush=True)
    labelled = list(targets.batches(random.Random(0).sample(data, len(data)), student.BATCH))
    if not (kept := options.folder / "teacher.pt").exists():
        torch.save(teacher.trained(data).state_dict(), kept)
    marker = teacher.Teacher().eval()
    marker.load_state_dict(torch.load(kept))
    varied = list(student.variations(data, SETS_OF_VARIATIONS * VARIATIONS_IN_AN_EPOCH, marker.similar_words()))
    sets = [list(marker.marked(varied[at::SETS_OF_VARIATIONS], student.BATCH)) for at in range(SETS_OF_VARIATIONS)]
    print("The variations are marked", flush=True)
    student.make([labelled + sets[at % len(sets)] for at in range(EPOCHS)], CONFIG / "en" / "gist.safetensors")


if __name__ == "__main__":
    main()
