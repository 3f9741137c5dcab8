"""Decodes one clip twice at once: freely, and held to the game's sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assistant.hearing.audio import Samples
from assistant.hearing.whisper.grammar import Point
from assistant.hearing.whisper.network import Decoding, Network

MAX_TOKENS = 28
BEAM_WIDTH = 8
# A path this far behind the best finished sentence can't change the decision...
BEAM_MARGIN = 5.0
# ...and one this far behind the free transcript can't be what was said.
HOPELESS_MARGIN = 10.0


class Transcript(NamedTuple):
    text: str
    log_probability: float
    token_count: int


@dataclass(frozen=True)
class Hypotheses:
    no_speech: float
    free: Transcript
    in_grammar: tuple[Transcript, ...]


class _Path(NamedTuple):
    log_probability: float
    tokens: tuple[int, ...]
    # None for the free transcript.
    point: Point | None
    slot: int


def search(network: Network, decoding: Decoding, prompt: Sequence[int], start: Point) -> Hypotheses:
    before = [network.special("startofprev"), *prompt] if prompt else []
    opening = [*before, *network.opening]
    at_start, at_text = decoding.extend(opening, range(-1, len(opening) - 1), rows=[len(before), len(opening) - 1])
    rows = {decoding.slots - 1: at_text}
    free, free_is_done = _Path(0.0, (), None, decoding.slots - 1), False
    beam, finished = [free._replace(point=start)], list[_Path]()
    for _ in range(MAX_TOKENS):
        if not free_is_done:
            free, free_is_done = _greedy(network, free, rows[free.slot])
        finished += [_ended(path, rows[path.slot], network.end) for path in beam if path.point and path.point.can_end]
        best_finished = max((path.log_probability for path in finished), default=-np.inf)
        floor = max(best_finished - BEAM_MARGIN, free.log_probability - HOPELESS_MARGIN)
        grown = [longer for path in beam for longer in _grown(path, rows[path.slot], floor)]
        beam = sorted(grown, key=lambda path: -path.log_probability)[:BEAM_WIDTH]
        live = {path.tokens: path.slot for path in (*beam, *([] if free_is_done else [free]))}
        if not live:
            break
        slots = {tokens: decoding.slots + row for row, tokens in enumerate(live)}
        rows = dict(zip(slots.values(), decoding.extend([t[-1] for t in live], list(live.values())), strict=True))
        beam = [path._replace(slot=slots[path.tokens]) for path in beam]
        free = free if free_is_done else free._replace(slot=slots[free.tokens])

    def written(path: _Path) -> Transcript:
        return Transcript(network.text(path.tokens), path.log_probability, len(path.tokens))

    return Hypotheses(float(np.exp(at_start[network.no_speech])), written(free), tuple(map(written, finished)))


def _greedy(network: Network, path: _Path, row: Samples) -> tuple[_Path, bool]:
    allowed = row[: network.end + 1].copy()
    allowed[network.suppressed] = -np.inf
    if not path.tokens:
        allowed[network.end] = -np.inf
    token = int(allowed.argmax())
    if token == network.end or _is_looping(path.tokens):
        return _ended(path, row, token), True
    return path._replace(log_probability=path.log_probability + float(row[token]), tokens=(*path.tokens, token)), False


def _is_looping(tokens: tuple[int, ...]) -> bool:
    return any(len(tokens) >= 3 * n and tokens[-n:] * 3 == tokens[-3 * n :] for n in range(2, 10))


def _ended(path: _Path, row: Samples, end: int) -> _Path:
    return path._replace(log_probability=path.log_probability + float(row[end]))


def _grown(path: _Path, row: Samples, floor: float) -> list[_Path]:
    if path.point is None:
        return []
    tokens = path.point.next_tokens
    totals = path.log_probability + row[tokens]
    return [
        _Path(float(totals[n]), (*path.tokens, int(tokens[n])), path.point.after(int(tokens[n])), path.slot)
        for n in np.argsort(-totals)[:BEAM_WIDTH]
        if totals[n] >= floor
    ]
