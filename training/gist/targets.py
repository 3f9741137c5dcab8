"""What the teacher and the student are both trained towards, and the loop that trains either."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from assistant.language.gist_labels import LABELS, NAMES, PARTS
from training.gist.examples import Example

CHOICES = [slice(at := NAMES.index(next(iter(labels))), at + len(labels)) for labels in LABELS.values()]
NEVER = -40.0


class Batch(NamedTuple):
    """Examples with the same number of tokens. A target that is all zeros isn't taught."""

    examples: Sequence[Example]
    # labels[example, label], and mentions[example, token, part].
    labels: Tensor
    mentions: Tensor
    is_offered: Tensor


def batches(data: Sequence[Example], size: int) -> Iterator[Batch]:
    by_length: dict[int, list[Example]] = {}
    for each in data:
        by_length.setdefault(len(each.tokens), []).append(each)
    for rows in by_length.values():
        yield from (_batch(rows[start : start + size]) for start in range(0, len(rows), size))


def _batch(examples: Sequence[Example]) -> Batch:
    labels = np.zeros((len(examples), len(NAMES)), np.float32)
    mentions, is_offered = (np.zeros((len(examples), len(examples[0].tokens), len(PARTS)), each) for each in "f?")
    is_offered[:, 0] = True
    for row, example in enumerate(examples):
        labels[row, [NAMES.index(name) for name in example.labels.values()]] = 1
        for part, value in example.parts.items():
            mentions[row, 0, PARTS.index(part)] = value is None
        for place, token in enumerate(example.tokens):
            for part in token.values.keys() & PARTS:
                is_offered[row, place, PARTS.index(part)] = True
                mentions[row, place, PARTS.index(part)] = token.values[part] == example.parts.get(part)
    mentions /= mentions.sum(axis=1, keepdims=True).clip(1)
    return Batch(examples, *map(torch.from_numpy, (labels, mentions, is_offered)))


def log_odds(batch: Batch, labels: Tensor, mentions: Tensor) -> tuple[Tensor, Tensor]:
    by_choice = [labels[:, choice].float().log_softmax(dim=1) for choice in CHOICES]
    return torch.cat(by_choice, dim=1), mentions.float().masked_fill(~batch.is_offered, NEVER).log_softmax(dim=1)


def train(
    network: nn.Module, epochs: Sequence[Sequence[Batch]], rate: float, inputs: Callable[[Batch], object]
) -> None:
    chance, steps = random.Random(0), sum(map(len, epochs))
    optimiser = torch.optim.AdamW(
        [each for each in network.parameters() if each.requires_grad], weight_decay=0.02, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08, anneal_strategy="linear")
    network.train()
    for number, epoch in enumerate(epochs, start=1):
        total, size = 0.0, max(len(batch.examples) for batch in epoch)
        for batch in chance.sample(epoch, len(epoch)):
            with torch.autocast("cpu", torch.bfloat16):
                scores = network(inputs(batch))
            labels, mentions = log_odds(batch, *scores)
            loss = -((labels * batch.labels).sum() + (mentions * batch.mentions).sum()) / size
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item()
        print(f"{type(network).__name__}, epoch {number}: loss {total / len(epoch):.3f}", flush=True)
    network.eval()
