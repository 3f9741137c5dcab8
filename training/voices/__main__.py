"""Remakes the two parts of a voiceprint."""

import argparse
import random
from pathlib import Path

import torch
from safetensors.numpy import save
from torch.nn import functional

from assistant.hearing.voices.prints import BINS, GRAPH, TONES
from training.voices import tone
from training.voices.excerpts import Excerpts
from training.voices.network import PRINT_SIZE, VoiceNetwork

STEPS, BATCH, PEAK_RATE, LENGTHS = 4000, 64, 3e-3, (80, 112, 160)
# The right speaker must win by this much in cosine, which draws each one's excerpts together.
MARGIN, SCALE = 0.2, 24.0


def trained(excerpts: Excerpts, steps: int) -> VoiceNetwork:
    torch.manual_seed(0)
    chance, network = random.Random(0), VoiceNetwork()
    network.to(memory_format=torch.channels_last)
    centres = (0.1 * torch.randn(excerpts.people, PRINT_SIZE)).requires_grad_()
    optimiser = torch.optim.AdamW([*network.parameters(), centres], weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, steps, pct_start=0.1)
    for step in range(steps):
        mel, speakers = excerpts.batch(BATCH, chance.choice(LENGTHS))
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            prints, truth = network(torch.from_numpy(mel)), torch.tensor(speakers)
        margins = MARGIN * min(1, 4 * step / steps) * functional.one_hot(truth, excerpts.people)
        loss = functional.cross_entropy(SCALE * (prints @ functional.normalize(centres).T - margins), truth)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 250 == 0:
            print(f"Step {step}: {loss.item():.2f}", flush=True)
    network.eval()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.voices", description=__doc__)
    parser.add_argument("--out", type=Path, default=GRAPH.parent, help="a folder")
    parser.add_argument("--steps", type=int, default=STEPS, help="with none, the network is left as it is")
    given, excerpts = parser.parse_args(), Excerpts()
    if given.steps:
        network, example, axes = trained(excerpts, given.steps), (torch.zeros(1, BINS, 100),), {"mel": {2: "frames"}}
        torch.onnx.export(
            network, example, given.out / GRAPH.name, input_names=["mel"], dynamic_axes=axes, dynamo=False
        )
    (given.out / TONES.name).write_bytes(save(tone.fitted(excerpts)))


if __name__ == "__main__":
    main()
