"""The training loop, with checkpoints."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

WARM_UP_STEPS = 60
STEPS_PER_CHECKPOINT = 500
WEIGHT_DECAY = 0.06
MOMENTUM = 0.92
# Muon's published coefficients for the Newton-Schulz iteration.
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)

# The named parts of the loss at one step.
Losses = Callable[[int], dict[str, Tensor]]


@dataclass(frozen=True)
class Schedule:
    steps: int
    peak_rate: float
    # The share of the steps, at the end, over which the rate falls to nothing.
    cooling: float = 0.75

    def rate(self, step: int) -> float:
        return self.peak_rate * min(step / WARM_UP_STEPS, 1, (self.steps + 1 - step) / (self.steps * self.cooling))


def train(network: nn.Module, losses: Losses, schedule: Schedule, checkpoint: Path) -> None:
    """Carries on from the checkpoint if there is one. A batch depends only on its step, so resuming changes nothing."""
    hidden = [weight for name, weight in network.named_parameters() if weight.ndim > 1 and "head" not in name]
    rest = [weight for name, weight in network.named_parameters() if weight.ndim == 1 or "head" in name]
    adam = torch.optim.AdamW(rest, weight_decay=0, betas=(0.9, 0.99))
    momenta, done = [torch.zeros_like(weight) for weight in hidden], 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        adam.load_state_dict(saved["adam"])
        momenta, done = saved["momenta"], saved["step"]
    network.train()
    # Where the processor lacks it, bfloat16 is emulated and far slower.
    has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    steps = schedule.steps
    totals: dict[str, float] = {}
    for step in range(done + 1, steps + 1):
        rate = schedule.rate(step)
        adam.param_groups[0]["lr"] = rate
        network.zero_grad()
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16):
            parts = losses(step)
        torch.autograd.backward(list(parts.values()))
        adam.step()
        for weight, momentum in zip(hidden, momenta, strict=True):
            _muon_step(weight, momentum, rate)
        totals = {name: totals.get(name, 0) + part.item() / STEPS_PER_CHECKPOINT for name, part in parts.items()}
        if step % STEPS_PER_CHECKPOINT == 0 or step == steps:
            state = {"network": network.state_dict(), "adam": adam.state_dict(), "momenta": momenta, "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            report = ", ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(
                f"{checkpoint.stem}: step {step} of {steps}, {time.process_time():.0f} s of CPU, {report}", flush=True
            )
            totals = {}


@torch.no_grad()
def _muon_step(weight: Tensor, momentum: Tensor, rate: float) -> None:
    """Steps along the orthogonalised momentum. Torch's own Muon takes no convolutions, and works in bfloat16."""
    assert weight.grad is not None
    momentum.lerp_(weight.grad, 1 - MOMENTUM)
    direction = weight.grad.lerp(momentum, MOMENTUM).reshape(len(weight), -1)
    direction /= direction.norm() + 1e-12
    linear, cubic, quintic = NEWTON_SCHULZ
    for _ in range(4):
        gram = direction @ direction.T
        direction = linear * direction + (cubic * gram + quintic * gram @ gram) @ direction
    weight.mul_(1 - rate * WEIGHT_DECAY)
    weight.sub_(direction.reshape(weight.shape), alpha=rate * 0.2 * math.sqrt(max(direction.shape)))
