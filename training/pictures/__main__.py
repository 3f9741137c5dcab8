"""Remakes the weights that read a learnt deck. Stop it whenever you like: the same command carries on."""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from training.art import training_art
from training.pictures.drawings import training_drawings
from training.pictures.jobs import SCHEDULES, SHARDS, Job
from training.sources import DEFAULT_WORK
from training.stages import use_one_core


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.pictures", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="for art, scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[2] / "models" / "cards")
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    job = Job(options.work, options.seed, options.out)
    training_art(job.work)
    training_drawings(job.work)
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**30), OMP_NUM_THREADS="1")
    with ProcessPoolExecutor(options.cores, multiprocessing.get_context("spawn"), use_one_core) as pool:
        list(pool.map(job.make_shard, range(SHARDS)))
        list(pool.map(job.train, SCHEDULES))


if __name__ == "__main__":
    main()
