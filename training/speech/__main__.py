"""Remakes the speech adapter. Stop it whenever you like: the same command carries on."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from assistant.downloads import model_files, model_store
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE, Samples
from assistant.hearing.whisper.network import Network
from assistant.hearing.whisper.prompts import prompt_for
from assistant.language.pack import chosen_pack
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.storage.home import model_cache
from training.speech import corpus
from training.speech.scenes import Scenes
from training.speech.whisper import Whisper

SHARDS = 58
STEPS, WARM_UP_STEPS, PEAK_RATE = 1600, 20, 8e-4
# Clips of a length go through together, and a step has several lengths.
CLIPS_IN_A_BATCH, BATCHES_IN_A_STEP, BATCHES_SORTED_AT_ONCE = 6, 3, 48
NOISE_SHARE = 0.04


class Example(NamedTuple):
    sound: Samples
    slower: float
    prompt: list[int]
    target: list[int]

    @property
    def frames(self) -> float:
        return len(self.sound) * self.slower / RATE * 100


def examples(takes: list[corpus.Take], scenes: Scenes, network: Network, chance: random.Random) -> Iterator[Example]:
    while True:
        for take in chance.sample(takes, len(takes)):
            line, is_noise = take.line, chance.random() < NOISE_SHARE
            context = Context(tuple(map(Player, line.players)), Rules(pictures=line.pictures), line.listening)
            prompt = network.prompted(network.tokens(prompt_for(chosen_pack(), context, is_tuned=True)))
            target = [] if is_noise else network.tokens(f" {line.text}")
            yield Example(*scenes.sound(None if is_noise else take), prompt, [*target, network.end])


def batches(source: Iterator[Example], chance: random.Random) -> Iterator[list[Example]]:
    while True:
        pool = sorted((next(source) for _ in range(CLIPS_IN_A_BATCH * BATCHES_SORTED_AT_ONCE)), key=lambda e: e.frames)
        starts = range(0, len(pool), CLIPS_IN_A_BATCH)
        yield from (pool[start : start + CLIPS_IN_A_BATCH] for start in chance.sample(starts, len(starts)))


def train(base: Path, start: Path | None, takes: list[corpus.Take], saved: Path, out: Path, steps: int) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    whisper = Whisper(base)
    optimiser = torch.optim.AdamW(whisper.adapter.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    done = 0
    for name, matrix in load_file(start).items() if start else ():
        whisper.adapter[name].data.copy_(matrix)
    if saved.exists():
        done, adapter, state = torch.load(saved)
        optimiser.load_state_dict(state)
        for name, matrix in adapter.items():
            whisper.adapter[name].data.copy_(matrix)
    network, chance = Network(model_store.find("whisper", base)), random.Random(done)
    scenes = Scenes(takes, done)
    source, losses = batches(examples(takes, scenes, network, chance), chance), list[float]()
    for step in range(done + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = PEAK_RATE * min(step / WARM_UP_STEPS, 1.4 * (1 - step / steps) + 0.01, 1)
        for _ in range(BATCHES_IN_A_STEP):
            batch = next(source)
            frames = 16 * round(batch[-1].frames / 16 + 0.8)
            mel = torch.from_numpy(np.stack([scenes.features(each.sound, each.slower, frames) for each in batch]))
            loss = whisper.loss(mel, [each.prompt for each in batch], [each.target for each in batch]) / len(batch)
            loss.backward()
            losses.append(loss.item())
        torch.nn.utils.clip_grad_norm_(whisper.adapter.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        if step % 25 == 0 or step == steps:
            print(f"Step {step}: {np.mean(losses[-25 * BATCHES_IN_A_STEP :]):.2f} nats a clip", flush=True)
            torch.save((step, whisper.adapter, optimiser.state_dict()), saved.with_suffix(".partial"))
            saved.with_suffix(".partial").replace(saved)
            save_file({name: matrix.detach().half() for name, matrix in whisper.adapter.items()}, out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.speech", description=__doc__)
    parser.add_argument("--work", type=Path, default=model_cache() / "speech-training", help="for clips, checkpoints")
    parser.add_argument("--out", type=Path, default=model_store.ADAPTER)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--base", type=Path, help="the folder of another Whisper checkpoint, to compare")
    parser.add_argument("--start", type=Path, help="an adapter to carry on from")
    given = parser.parse_args()
    corpus.make(given.work / "corpus", range(SHARDS))
    base = given.base or model_files.checkpoint(model_files.catalogue()["whisper"], may_download=True)
    saved = given.work / f"{given.out.stem}-{given.steps}.pt"
    train(base, given.start, corpus.load(given.work / "corpus"), saved, given.out, given.steps)


if __name__ == "__main__":
    main()
