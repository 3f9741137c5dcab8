"""The network that is shipped. It learns from the examples, and from the teacher's marks on variations of them."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
from safetensors.numpy import save_file
from torch import Tensor, nn

from assistant.language.gist_labels import NAMES, PARTS
from assistant.language.gist_network import LAYERS, pieces_of
from assistant.language.tokens import BREAK, QUERY, Token
from training.gist import targets
from training.gist.examples import Example
from training.gist.targets import Batch

WIDTH, MEMORY = 96, 128
BATCH, PEAK_RATE = 128, 5e-3
# Hiding a word now and then teaches it what to make of one that it has never met.
HIDDEN_WORDS, DROPOUT, LEAST_TIMES_MET = 0.04, 0.15, 6
# For each word of a variation, the odds that it is swapped for a near one or for any other, and that it is dropped.
NEAR_WORD, ANY_WORD, DROPPED = 0.2, 0.04, 0.05
SPLICED = 0.2


class Student(nn.Module):
    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(pieces, WIDTH)
        nn.init.normal_(self.pieces.weight, std=0.1)
        self.lstm = nn.LSTM(WIDTH, MEMORY, LAYERS, batch_first=True, bidirectional=True)
        self.labels, self.mentions = nn.Linear(2 * MEMORY, len(NAMES)), nn.Linear(2 * MEMORY, len(PARTS))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, pieces: Tensor) -> tuple[Tensor, Tensor]:
        states = self.lstm(self.dropout(self.pieces(pieces).sum(dim=2)))[0]
        return self.labels(self.dropout(states.amax(dim=1))), self.mentions(states)


def variations(data: Sequence[Example], count: int, similar: Mapping[str, Sequence[str]]) -> Iterator[Example]:
    """They have no labels, since a word that is changed may change the meaning."""
    chance, common = random.Random(0), list(similar)

    def varied(token: Token) -> list[Token]:
        roll = chance.random() if token.word.islower() and not token.values else 1.0
        if roll < NEAR_WORD and token.word in similar:
            return [Token(chance.choice(similar[token.word]), {})]
        if NEAR_WORD <= roll < NEAR_WORD + ANY_WORD:
            return [Token(chance.choice(common), {}), *[token] * chance.randint(0, 1)]
        return [] if NEAR_WORD + ANY_WORD <= roll < NEAR_WORD + ANY_WORD + DROPPED else [token]

    def cut(tokens: Sequence[Token]) -> int:
        breaks = [at + 1 for at, token in enumerate(tokens[:-2]) if token.word in (BREAK, QUERY)]
        return chance.choice(breaks) if breaks else chance.randrange(1, len(tokens))

    for _ in range(count):
        tokens, other = chance.choice(data).tokens, chance.choice(data).tokens
        tokens = [*tokens[: cut(tokens)], *other[cut(other) :]] if chance.random() < SPLICED else tokens
        yield Example([each for token in tokens for each in varied(token)])


def make(epochs: Sequence[Sequence[Batch]], path: Path) -> None:
    torch.manual_seed(0)
    distinct = {id(batch): batch for epoch in epochs for batch in epoch}.values()
    met = Counter(piece for batch in distinct for each in batch.examples for t in each.tokens for piece in pieces_of(t))
    known = ["", *sorted(piece for piece, times in met.items() if times >= LEAST_TIMES_MET)]
    numbers = {piece: number for number, piece in enumerate(known)}
    ready = {id(batch): _as_tensors(batch, numbers) for batch in distinct}

    def inputs(batch: Batch) -> Tensor:
        pieces, may_be_hidden = ready[id(batch)]
        is_hidden = may_be_hidden & (torch.rand(may_be_hidden.shape) < HIDDEN_WORDS)
        return pieces.masked_fill(is_hidden[..., None] & torch.tensor([True, True, False, False]), 0)

    targets.train(student := Student(len(known)), epochs, PEAK_RATE, inputs)
    weights = {name: each.half().numpy() for name, each in student.state_dict().items()}
    save_file(weights, path, {"pieces": " ".join(known)})
    path.chmod(0o644)


def _as_tensors(batch: Batch, numbers: Mapping[str, int]) -> tuple[Tensor, Tensor]:
    sentences = [each.tokens for each in batch.examples]
    pieces = [[[numbers.get(piece, 0) for piece in pieces_of(token)] for token in tokens] for tokens in sentences]
    # A short word is often all that tells a move from talk about one.
    may_be_hidden = [[token.word.islower() and len(token.word) > 4 for token in tokens] for tokens in sentences]
    return torch.tensor(pieces), torch.tensor(may_be_hidden)
