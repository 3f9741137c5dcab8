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
HOPELESS_MARGIN, TUNED_HOPELESS_MARGIN = 10.0, 6.5
# A wording that no template has gets its rivals only from the free search.
TUNED_FREE_WIDTH, FREE_MARGIN = 3, 3.5


class Transcript(NamedTuple):
    text: str
    log_probability: float
    token_count: int


@dataclass(frozen=True)
class Hypotheses:
    no_speech: float
    free: Transcript
    in_grammar: tuple[Transcript, ...]
    # The free transcript's runners-up.
    also_free: tuple[Transcript, ...] = ()


class _Path(NamedTuple):
    log_probability: float
    tokens: tuple[int, ...]
    # None for the free transcript.
    point: Point | None
    slot: int


def search(network: Network, decoding: Decoding, prompt: Sequence[int], start: Point) -> Hypotheses:
    opening = network.prompted(prompt)
    wanted = [len(opening) - len(network.opening), len(opening) - 1]
    at_start, at_text = decoding.extend(opening, range(-1, len(opening) - 1), rows=wanted)
    # The tuned model was taught to write nothing at all for noise.
    no_speech = float(np.exp(at_text[network.end] if network.is_tuned else at_start[network.no_speech]))
    rows, width = {decoding.slots - 1: at_text}, TUNED_FREE_WIDTH if network.is_tuned else 1
    hopeless = TUNED_HOPELESS_MARGIN if network.is_tuned else HOPELESS_MARGIN
    free, free_ended = [_Path(0.0, (), None, decoding.slots - 1)], list[_Path]()
    beam, finished = [free[0]._replace(point=start)], list[_Path]()
    for _ in range(MAX_TOKENS):
        free = _grown_freely(network, free, rows, width, free_ended)
        finished += [_ended(path, rows[path.slot], network.end) for path in beam if path.point and path.point.can_end]
        floor = max(_best(finished) - BEAM_MARGIN, _best(free + free_ended) - hopeless)
        beam = _likeliest([longer for path in beam for longer in _grown(path, rows[path.slot], floor)], BEAM_WIDTH)
        live = {path.tokens: path.slot for path in (*beam, *free)}
        if not live:
            break
        slots = {tokens: decoding.slots + row for row, tokens in enumerate(live)}
        rows = dict(zip(slots.values(), decoding.extend([t[-1] for t in live], list(live.values())), strict=True))
        beam, free = ([path._replace(slot=slots[path.tokens]) for path in paths] for paths in (beam, free))

    def written(path: _Path) -> Transcript:
        return Transcript(network.text(path.tokens), path.log_probability, len(path.tokens))

    best, *others = map(written, _likeliest(free_ended + free, width))
    return Hypotheses(no_speech, best, tuple(map(written, finished)), tuple(others))


def _best(paths: list[_Path]) -> float:
    return max((path.log_probability for path in paths), default=-np.inf)


def _likeliest(paths: list[_Path], count: int) -> list[_Path]:
    return sorted(paths, key=lambda path: -path.log_probability)[:count]


def _grown_freely(
    network: Network, paths: list[_Path], rows: dict[int, Samples], width: int, ended: list[_Path]
) -> list[_Path]:
    """Those that go on. Any that end here are added to `ended`."""
    grown = []
    for path in paths:
        allowed = rows[path.slot][: network.end + 1].copy()
        allowed[network.suppressed] = -np.inf
        if not path.tokens:
            allowed[network.end] = -np.inf
        for _ in range(width):
            token = int(allowed.argmax())
            tokens = (*path.tokens, network.end if _is_looping(path.tokens) else token)
            grown.append(path._replace(log_probability=path.log_probability + float(allowed[token]), tokens=tokens))
            allowed[token] = -np.inf
    floor = _best(grown + ended) - FREE_MARGIN
    kept = [path for path in _likeliest(grown, width) if path.log_probability >= floor]
    ended += [path._replace(tokens=path.tokens[:-1]) for path in kept if path.tokens[-1] == network.end]
    return [path for path in kept if path.tokens[-1] != network.end]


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
