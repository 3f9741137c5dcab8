"""Remakes the card reader's weights. Stop it whenever you like: the same command carries on."""

import argparse
import multiprocessing
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from assistant.errors import GofishError
from training.art import training_art
from training.optimising import Schedule
from training.pictures.drawings import training_drawings
from training.sources import DEFAULT_WORK
from training.stages import Round, Stage, use_one_core

# After the first round, the classifier also learns to refuse what the round before's finder wrongly proposed.
ROUNDS = (
    Round(shards=20, finder=Schedule(8000, 5e-3), classifier=Schedule(2500, 5e-3)),
    Round(shards=44, finder=Schedule(14000, 2.5e-3), classifier=Schedule(3500, 3e-3), sifted=True),
    Round(shards=76, finder=Schedule(20000, 1.5e-3, cooling=0.6), classifier=Schedule(8000, 2e-3), sifted=True),
)
# With --start, from weights that have had those. They add giant indices.
FURTHER_ROUNDS = (
    Round(shards=10, finder=Schedule(3000, 1.5e-3), classifier=Schedule(1800, 2e-3)),
    Round(shards=20, finder=Schedule(6000, 1e-3), classifier=Schedule(4200, 1.2e-3), sifted=True),
    Round(shards=20, finder=Schedule(1000, 3e-4), classifier=Schedule(3000, 7e-4), sifted=True),
    Round(shards=28, finder=Schedule(3000, 5e-4), classifier=None, dropped=13, giant_share=0.6),
)
CORES = 2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="for art, scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "models" / "cards")
    parser.add_argument("--start", type=Path, metavar="FOLDER", help="go on from the weights there")
    parser.add_argument("--cores", type=int, default=CORES)
    options = parser.parse_args()

    rounds = FURTHER_ROUNDS if options.start else [replace(each, giant_share=0) for each in ROUNDS]
    training_art(options.work)
    training_drawings(options.work)
    # Otherwise glibc hands every large array back to the system, and must fault it in again.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**30), OMP_NUM_THREADS="1")
    with ProcessPoolExecutor(options.cores, multiprocessing.get_context("spawn"), use_one_core) as pool:
        for number, plan in enumerate(rounds, start=1):
            stage = Stage(options.work, options.seed, number, plan, options.start)
            print(f"Round {number} of {len(rounds)}: making scenes", flush=True)
            list(pool.map(stage.prepare_shard, plan.used))
            for job in [pool.submit(stage.train_finder), pool.submit(stage.train_classifier)]:
                job.result()
    options.out.mkdir(parents=True, exist_ok=True)
    finder = "giant_finder" if options.start else "finder"
    for network, name in (("finder", finder), ("classifier", "classifier")):
        print("Wrote", shutil.copy(stage.weights(network), options.out / f"{name}.onnx"))


if __name__ == "__main__":
    try:
        main()
    except GofishError as error:
        sys.exit(str(error))
