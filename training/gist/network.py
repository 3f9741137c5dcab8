"""Trains the half of the gist model that reads words in order: a small two-way GRU."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from assistant.language.gist import CHOICES, MEANINGS, PARTS
from assistant.language.gist_network import MENTIONED, pieces_of
from training.gist.examples import Example

WIDTH, MEMORY = 64, 80
EPOCHS, BATCH, PEAK_RATE = 6, 64, 6e-3
# Hiding a word now and then teaches it what to make of one that it has never met.
HIDDEN_WORDS, DROPOUT = 0.1, 0.3


class Network(nn.Module):
    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH)
        nn.init.normal_(self.pieces.weight, std=0.2)
        self.gru = nn.GRU(WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.meanings, self.mentions = nn.Linear(2 * MEMORY, len(MEANINGS)), nn.Linear(2 * MEMORY, len(MENTIONED))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        states = self.gru(self.dropout(self.pieces(pieces).sum(dim=2)))[0]
        return self.meanings(self.dropout(states.amax(dim=1))), self.mentions(self.dropout(states))


def trained(data: Sequence[Example], seed: int) -> dict[str, Any]:
    torch.manual_seed(seed)
    chance = random.Random(seed)
    met = {(each.source, piece) for each in data for token in each.tokens for piece in pieces_of(token.word)}
    known = ["", *sorted(piece for piece, count in Counter(piece for _, piece in met).items() if count > 1)]
    numbers = {piece: number for number, piece in enumerate(known)}
    by_length: dict[int, list[tuple[Tensor, ...]]] = {}
    for each in data:
        if each.is_possible:
            by_length.setdefault(len(each.tokens), []).append(_as_tensors(each, numbers))
    network = Network(len(known))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = EPOCHS * sum(-(-len(rows) // BATCH) for rows in by_length.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, steps, pct_start=0.1)
    for _ in range(EPOCHS):
        shuffled = [chance.sample(rows, len(rows)) for rows in by_length.values()]
        batches = [rows[start : start + BATCH] for rows in shuffled for start in range(0, len(rows), BATCH)]
        for batch in chance.sample(batches, len(batches)):
            _loss(network, *map(torch.stack, zip(*batch, strict=True))).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return {"known": known, "weights": {name: each.half().numpy() for name, each in network.state_dict().items()}}


def _as_tensors(each: Example, numbers: dict[str, int]) -> tuple[Tensor, ...]:
    pieces = [[numbers.get(piece, 0) for piece in pieces_of(token.word)] for token in each.tokens]
    wanted = (*PARTS.get(each.meaning, ()), *["player"] * (each.meaning == "ask"))
    offered = [[part in wanted and part in token.values for part in MENTIONED] for token in each.tokens]
    right = [[token.values.get(part, "") == each.parts.get(part) for part in MENTIONED] for token in each.tokens]
    allowed = [[each.could_mean(meaning, answer_is_due=due) for meaning in MEANINGS] for due in CHOICES]
    is_plain = [token.word.islower() for token in each.tokens]
    return tuple(map(torch.tensor, (pieces, is_plain, allowed, MEANINGS.index(each.meaning), offered, right)))


def _loss(network: Network, *batch: Tensor) -> Tensor:
    pieces, is_plain, allowed, truth, offered, right = batch
    is_hidden = is_plain & (torch.rand(is_plain.shape) < HIDDEN_WORDS)
    meanings, mentions = network(pieces.masked_fill(is_hidden[..., None], 0))
    chosen = truth[:, None, None].expand(-1, len(CHOICES), 1)
    applies = allowed.gather(2, chosen)[..., 0]
    surprise = -meanings[:, None].masked_fill(~allowed, -50).log_softmax(dim=2).gather(2, chosen)[..., 0]
    every, best = (mentions.masked_fill(~mask, -50).logsumexp(dim=1) for mask in (offered, offered & right))
    misplaced = (every - best) * (offered & right).any(dim=1)
    return (((surprise * applies).sum(dim=1) / applies.sum(dim=1)).sum() + 2 * misplaced.sum()) / BATCH
