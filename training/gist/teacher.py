"""A pretrained encoder, tuned on our examples. It is never shipped: it only marks the student's work."""

import copy
import random
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from assistant.language.gist_labels import NAMES, PARTS
from assistant.language.gist_network import Scores
from assistant.language.pack import chosen_pack
from assistant.language.tokens import END, START, Token
from training.gist import targets
from training.gist.examples import Example
from training.gist.targets import Batch

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS, BATCH, PEAK_RATE = 2, 96, 2.5e-4
COMMON_WORDS, NEIGHBOURS = 9000, 12
# A word that it knows, for each blank.
_STAND_INS = {
    "RANKS": "queens",
    "RANK": "queen",
    "NUMBER": "seven",
    "NAME": "anna",
    "NAME'S": "anna's",
    "SUIT": "hearts",
}
_STAND_INS |= {"N1": "one", "N2": "two", "N3": "three", "N4": "four", START: "[CLS]", END: "[SEP]"}


@cache
def _tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(ENCODER)


@cache
def _numbers_for(word: str) -> list[int]:
    written = _STAND_INS.get(word) or chosen_pack().automaton.spellings.get(word, word)
    return list(_tokenizer().encode(written, add_special_tokens=False)) or [_tokenizer().unk_token_id]


def _inputs(sentences: Sequence[Sequence[Token]]) -> tuple[Tensor, Tensor]:
    """Its own word pieces, and where each token begins among them."""
    rows, starts = list[list[int]](), list[list[int]]()
    for tokens in sentences:
        rows.append(row := list[int]())
        starts.append(places := list[int]())
        for token in tokens:
            places.append(len(row))
            row += _numbers_for(token.word)
    width = max(map(len, rows))
    return torch.tensor([row + [0] * (width - len(row)) for row in rows]), torch.tensor(starts)


def _inputs_of(batch: Batch) -> tuple[Tensor, Tensor]:
    return _inputs([each.tokens for each in batch.examples])


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dropout takes longer than all the rest, on a CPU.
        no_dropout = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
        self.encoder = AutoModel.from_pretrained(ENCODER, add_pooling_layer=False, **no_dropout)
        # Words that it never meets here must stay near those that it does.
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.labels, self.mentions = nn.Linear(width, len(NAMES)), nn.Linear(width, len(PARTS))

    def forward(self, inputs: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
        numbers, starts = inputs
        states = self.encoder(numbers, attention_mask=numbers > 0).last_hidden_state
        states = states.gather(1, starts[..., None].expand(-1, -1, states.shape[2]))
        return self.labels(states.mean(dim=1)), self.mentions(states)

    @torch.no_grad()
    def scores(self, tokens: Sequence[Token]) -> tuple[Scores, Scores]:
        labels, mentions = self(_inputs([tokens]))
        return labels[0].numpy(), mentions[0].numpy()

    @torch.no_grad()
    def marked(self, data: Sequence[Example], size: int) -> Iterator[Batch]:
        """With its own odds as their targets."""
        quick = copy.deepcopy(self).bfloat16()
        # Like lengths together need the least padding.
        in_order = sorted(data, key=lambda each: sum(len(_numbers_for(token.word)) for token in each.tokens))
        for batch in targets.batches(in_order, size):
            labels, mentions = targets.log_odds(batch, *quick(_inputs_of(batch)))
            yield batch._replace(labels=labels.exp(), mentions=mentions.exp())

    def similar_words(self) -> dict[str, list[str]]:
        """For each common word, the nearest others."""
        in_order = _tokenizer().convert_ids_to_tokens(range(_tokenizer().vocab_size))
        common = [word for word in in_order if word.isascii() and word.isalpha() and len(word) > 1][:COMMON_WORDS]
        vectors = self.encoder.embeddings.word_embeddings.weight[_tokenizer().convert_tokens_to_ids(common)]
        vectors = nn.functional.normalize(vectors, dim=1)
        nearest = (vectors @ vectors.T).topk(NEIGHBOURS + 1).indices[:, 1:].tolist()
        return {word: [common[each] for each in row] for word, row in zip(common, nearest, strict=True)}


def trained(data: Sequence[Example]) -> Teacher:
    torch.manual_seed(0)
    teacher, chance = Teacher(), random.Random(0)
    targets.train(
        teacher,
        [list(targets.batches(chance.sample(data, len(data)), BATCH)) for _ in range(EPOCHS)],
        PEAK_RATE,
        _inputs_of,
    )
    return teacher
