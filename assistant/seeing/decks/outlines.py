"""Finds the outline of each card, whatever is on it, from as many of its corners as show."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import Hit, Outliner, Quad
from assistant.seeing.reader import resized

# A picture is looked at with about this many pixels, and again at a third of the size for cards that are held up.
FRAME_PIXELS, PHOTO_PIXELS, PYRAMID_STEP = 640 * 360, 900 * 675, 3
# The outliner knows cards up to the first of these lengths. One shorter than the second was found better before.
LONGEST, LEFT_TO_LARGER_COPY = 210, 48
LEAST_SCORE, SURE_SCORE, MOST_HITS = 0.15, 0.3, 300
# How far from where it should be the next corner may lie, along the edge and across it, as shares of the edge.
ALONG, ACROSS = 0.35, 0.09
# The cosine of the most that its edges may be turned.
ALIGNMENT = 0.925


@dataclass(eq=False)
class Outline:
    quad: Quad
    # The score of each corner that was found, and zero for one that is covered. The first was always found.
    scores: Image
    is_round: bool = False

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.quad - np.roll(self.quad, 1, axis=0), axis=1).max())

    @property
    def centre(self) -> Image:
        return np.asarray(self.quad.mean(axis=0))

    def way_down_at(self, corner: int) -> Image:
        return _unit(self.quad[corner - 1] - self.quad[corner])


def outlines_in(outliner: Outliner, picture: Image) -> list[Outline]:
    hits = _without_repeats(sorted(_hits(outliner, picture), key=lambda hit: -hit.score)[:MOST_HITS])
    rounds = [hit for hit in hits if hit.is_round and hit.score >= SURE_SCORE]
    outlines = _joined([hit for hit in hits if not hit.is_round])
    for outline in outlines:
        _borrow_lengths(outline, outlines)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    return outlines + [
        Outline(hit.at + corners @ (hit.across, hit.down), np.full(4, hit.score), True) for hit in rounds
    ]


def _hits(outliner: Outliner, picture: Image) -> Iterator[Hit]:
    height, width = picture.shape[:2]
    pixels = height * width
    scale = min(math.sqrt(max(FRAME_PIXELS, min(pixels / 4, PHOTO_PIXELS)) / pixels), 1.5)
    level, shortest = picture, 0
    while min(height, width) * scale >= LEFT_TO_LARGER_COPY:
        level = resized(level, round(width * scale), round(height * scale))
        for hit in outliner.hits(level, LEAST_SCORE):
            if shortest <= max(np.hypot(*hit.across), np.hypot(*hit.down)) <= LONGEST:
                yield hit._replace(at=(hit.at + 0.5) / scale - 0.5, across=hit.across / scale, down=hit.down / scale)
        scale, shortest = scale / PYRAMID_STEP, LEFT_TO_LARGER_COPY


def _unit(vectors: Image) -> Image:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))


def _without_repeats(hits: list[Hit]) -> list[Hit]:
    if not hits:
        return []
    at, across = np.array([hit.at for hit in hits]), np.array([hit.across for hit in hits])
    reach = np.linalg.norm(across, axis=1) * [0.12 if hit.is_round else 0.06 for hit in hits]
    is_near = np.linalg.norm(at[:, None] - at, axis=2) < np.maximum(reach[:, None], reach)
    is_a_repeat = np.triu(is_near & (_unit(across) @ _unit(across).T > 0.8), 1).any(axis=0)
    return [hit for hit, repeats in zip(hits, is_a_repeat, strict=True) if not repeats]


def _joined(hits: list[Hit]) -> list[Outline]:
    """Two corners are joined if each points at the other. The best joins are made first."""
    if not hits:
        return []
    at, across, down = (np.array(each) for each in zip(*(hit[:3] for hit in hits), strict=True))
    gaps = at[None] - at[:, None]
    lengths = np.linalg.norm(gaps, axis=2) + 1e-6
    out, back = (
        np.einsum(way, gaps, _unit(edge)) / lengths for way, edge in (("ijk,ik->ij", across), ("ijk,jk->ij", -down))
    )
    guessed = np.sqrt(np.linalg.norm(across, axis=1)[:, None] * np.linalg.norm(down, axis=1))
    aside = np.sqrt(2 - 2 * np.clip((out + back) / 2, -1, 1))
    costs = (np.log(lengths / guessed) / ALONG) ** 2 + (aside / ACROSS) ** 2 / 2
    costs[_unit(down) @ _unit(across).T < ALIGNMENT] = np.inf
    after: dict[int, int] = {}
    for one, other in sorted(np.argwhere(costs < 1.5).tolist(), key=lambda pair: costs[pair[0], pair[1]]):
        if one not in after and other not in after.values():
            after[one] = other
    outlines, left = [], set(range(len(hits)))
    # A run that has a beginning is taken from there, and a ring from anywhere.
    for first in sorted(range(len(hits)), key=lambda each: each in after.values()):
        run = [first] if first in left else []
        while run and len(run) < 4 and after.get(run[-1]) in left - set(run):
            run.append(after[run[-1]])
        left -= set(run)
        if run and sum(hits[each].score for each in run) >= SURE_SCORE:
            outlines.append(_outline([hits[each] for each in run]))
    return outlines


def _outline(run: list[Hit]) -> Outline:
    points, first, last = [hit.at for hit in run], run[0], run[-1]
    if len(run) == 1:
        points += [first.at + first.across, first.at + first.across + first.down]
    elif len(run) == 2:
        points.append(last.at + (last.across + first.down) / 2)
    if len(points) == 3:
        points.append(points[0] + points[2] - points[1])
    return Outline(np.array(points, np.float32), np.pad([hit.score for hit in run], (0, 4 - len(run))))


def _borrow_lengths(outline: Outline, others: list[Outline]) -> None:
    """The length of a covered edge is only a guess, but the card that covers it is the same size."""
    if (found := np.count_nonzero(outline.scores)) > 2:
        return
    whole = [each for each in others if np.count_nonzero(each.scores) > 2]
    model = min(whole, key=lambda each: math.dist(each.centre, outline.centre), default=None)
    if model is None or math.dist(model.centre, outline.centre) > 1.5 * model.length:
        return
    quad, sides = outline.quad, [model.quad[1] - model.quad[0], model.quad[2] - model.quad[1]]
    own, theirs = np.linalg.norm([quad[1] - quad[0], quad[3] - quad[0]], axis=1), np.linalg.norm(sides, axis=1)
    turned = abs(float(_unit(sides[0]) @ _unit(quad[1] - quad[0])))
    weights = np.array([3.0 if found == 2 else 1.0, 1.0])
    misfits = [
        float(weights @ np.abs(np.log(own / each))) - 0.3 * lean
        for each, lean in ((theirs, turned), (theirs[::-1], 1 - turned))
    ]
    width, height = theirs if misfits[0] <= misfits[1] else theirs[::-1]
    if 0.6 < width * height / own.prod() < 1.7:
        across, down = (
            (quad[1] - quad[0]) * (1 if found == 2 else width / own[0]),
            (quad[3] - quad[0]) * height / own[1],
        )
        outline.quad = quad[0] + np.array([(0, 0), across, across + down, down], np.float32)
