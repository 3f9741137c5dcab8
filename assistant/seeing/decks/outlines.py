"""Proposes outlines for cards, whatever is on them, from as many of their corners as show."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.edges import Edges
from assistant.seeing.decks.networks import Hit, Outliner, Quad
from assistant.seeing.reader import resized

# A picture is looked at with about this many pixels, and again at a third of the size for cards that are held up.
FRAME_PIXELS, PHOTO_PIXELS, PYRAMID_STEP, SMALLEST_COPY = 640 * 360, 900 * 675, 3, 60
LEAST_SCORE, SURE_SCORE, MOST_HITS, MOST_ROUND = 0.2, 0.3, 220, 60
# How far a corner's directions are usually out, in radians, and its lengths, as a logarithm.
TURN_ERROR, LENGTH_ERROR = 0.17, 0.5
LINKS_FROM_A_CORNER, MOST_RIVALS, LEAST_WORTH, OUTDONE_BY = 3, 2, 1.2, 0.9
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@dataclass(eq=False)
class Outline:
    quad: Quad
    # The score of each corner that was found, and zero for one that is covered. The first was always found.
    scores: Image
    # Which hits it was made from. Each is the corner of only one card.
    hits: frozenset[int]
    # How well its corners and edges bear it out: about 4 for a clear, whole card.
    worth: float
    is_round: bool = False

    @cached_property
    def length(self) -> float:
        return max(itertools.starmap(math.dist, itertools.pairwise(self.quad[[0, 1, 2, 3, 0]].tolist())))

    @cached_property
    def centre(self) -> Image:
        return np.asarray(self.quad.sum(axis=0) / 4)

    def way_down_at(self, corner: int) -> Image:
        return _unit(self.quad[corner - 1] - self.quad[corner])

    def depth_of(self, point: Image) -> float:
        """How far inside it that is, as a share of its length."""
        return cv2.pointPolygonTest(self.quad.astype(np.float32), point.tolist(), True) / self.length


class Sketch:
    """The corners in one picture. `shape` is a card's width over its height."""

    def __init__(self, outliner: Outliner, picture: Image, shape: float) -> None:
        height, width = picture.shape[:2]
        scale = min(math.sqrt(max(FRAME_PIXELS, min(height * width / 4, PHOTO_PIXELS)) / (height * width)), 1.5)
        hits = _without_repeats(sorted(_hits(outliner, picture, scale), key=lambda hit: -hit.score)[: 2 * MOST_HITS])
        self._corners, self._shape = [hit for hit in hits if not hit.is_round][:MOST_HITS], shape
        self._centres = [hit for hit in hits if hit.is_round and hit.score >= SURE_SCORE][:MOST_ROUND]
        scale = min(1, 2 * scale)
        self._edges = Edges(resized(picture, max(1, round(width * scale)), max(1, round(height * scale))), scale)
        self._links = self._linked()

    def whole_cards(self) -> list[Outline]:
        """Those of which three corners or four show. Several may claim one corner."""
        links, runs = self._links, list[tuple[int, ...]]()
        for first, second, third in ((a, b, c) for a in list(links) for b in links[a] for c in links[b]):
            runs.append((first, second, third))
            runs += [
                (*runs[-1], last) for last in links[third] if first in links[last] and first < min(second, third, last)
            ]
        outlines = list[Outline]()
        for outline in sorted(self._outlines_of(runs), key=lambda each: -each.worth):
            rivals = [each for each in outlines if len(each.hits & outline.hits) > 1]
            is_outdone = any(outline.hits < each.hits or each.worth > outline.worth + OUTDONE_BY for each in rivals)
            if outline.worth >= LEAST_WORTH and not is_outdone and len(rivals) < MOST_RIVALS:
                outlines.append(outline)
        return outlines

    def round_cards(self) -> list[Outline]:
        rims = [
            (number, hit, rim)
            for number, hit in enumerate(self._centres, start=MOST_HITS)
            for rim in self._edges.rims(hit.at, np.array([hit.across, hit.down]) / 2)
        ]
        return [
            Outline(
                centre + _SQUARE @ radii, np.full(4, hit.score), frozenset([number]), 2 * (hit.score + support), True
            )
            for number, hit, (centre, radii, support) in rims
        ]

    def covered_cards(self, whole: Sequence[Outline]) -> list[Outline]:
        """Each is the size of the whole card nearest it, which may lie either way round."""
        used = {at for each in whole for at in each.hits}
        models = [each for each in whole if not each.is_round]
        rounds = [each for each in whole if each.is_round]
        outlines = [
            Outline(model.quad - model.centre + hit.at, np.full(4, hit.score), frozenset([number]), hit.score, True)
            for number, hit in enumerate(self._centres, start=MOST_HITS)
            if number not in used and (model := _nearest(rounds, hit.at))
        ]
        left = [
            (number, hit, _nearest(models, hit.at)) for number, hit in enumerate(self._corners) if number not in used
        ]
        left = [
            (number, hit, model)
            for number, hit, model in left
            if (hit.score >= SURE_SCORE or (model and model.depth_of(hit.at) > -0.7))
            and not (model and model.scores.all() and model.depth_of(hit.at) > 0.05)
        ]
        for (number, hit, model), ways in zip(left, self._ways([each[1] for each in left]), strict=True):
            for outline in self._from_a_corner(number, hit, model, ways, used):
                if not any(
                    outline.hits <= each.hits and _are_alike(outline, each)
                    for each in outlines[::-1]
                    if len(each.hits) > 1
                ):
                    outlines.append(outline)
        return outlines

    def _linked(self) -> dict[int, dict[int, float]]:
        """For each corner, the worth of each that may come next, clockwise."""
        links = defaultdict[int, dict[int, float]](dict)
        if not self._corners:
            return links
        at, across, down = (np.array(each) for each in zip(*(hit[:3] for hit in self._corners), strict=True))
        gaps = at[None] - at[:, None]
        lengths = np.linalg.norm(gaps, axis=2) + 1e-6
        out, back = np.einsum("ijk,ik->ij", gaps, _unit(across)), np.einsum("ijk,jk->ij", gaps, -_unit(down))
        sizes = np.sqrt(np.linalg.norm(across, axis=1) * np.linalg.norm(down, axis=1))
        costs = (2 - (out + back) / lengths + (1 - _unit(down) @ _unit(across).T) / 2) / TURN_ERROR**2
        costs += (np.log(lengths / np.sqrt(sizes[:, None] * sizes)) / LENGTH_ERROR) ** 2 / 2
        ones, others = np.nonzero(costs < 7)
        if len(ones):
            worths = self._edges.sides(at[ones], at[others], 0.06).support - 0.12 * costs[ones, others]
            for number in np.argsort(-worths).tolist():
                if worths[number] > -0.4 and len(links[one := int(ones[number])]) < LINKS_FROM_A_CORNER:
                    links[one][int(others[number])] = float(worths[number])
        return links

    def _outlines_of(self, runs: list[tuple[int, ...]]) -> list[Outline]:
        if not runs:
            return []
        at = np.array([hit.at for hit in self._corners])
        quads, is_open = at[[(*run, run[0])[:4] for run in runs]], np.array([len(run) == 3 for run in runs])
        quads[is_open, 3] += quads[is_open, 2] - quads[is_open, 1]
        sides = np.log(np.linalg.norm(quads - np.roll(quads, -1, axis=1), axis=2) + 1e-6)
        # A camera's tilt changes a card's proportions, and hardly the equality of its opposite sides.
        misshapen = ((np.abs(sides @ (0.5, -0.5, 0.5, -0.5)) + math.log(self._shape)) / 0.45) ** 2
        misshapen += (((sides[:, :2] - sides[:, 2:]) / 0.25) ** 2).sum(axis=1)
        kept = np.flatnonzero(misshapen < 2)
        if not len(kept):
            return []
        starts, ends, support = (
            each.reshape(len(kept), 4, -1)
            for each in self._edges.sides(
                quads[kept].reshape(-1, 2), np.roll(quads[kept], -1, axis=1).reshape(-1, 2), 0.06
            )
        )
        outlines = []
        for number, quad, shown in zip(kept.tolist(), _crossings(starts, ends), support[..., 0].tolist(), strict=True):
            run = runs[number]
            links = [
                self._links[one][other] for one, other in itertools.pairwise((*run, run[0]) if len(run) == 4 else run)
            ]
            scores = [self._corners[each].score for each in run]
            worth = sum(scores) + 0.5 * sum(links) + 0.3 * sum(shown[len(links) :]) - 0.6 * misshapen[number]
            outlines.append(Outline(quad, np.array((*scores, 0)[:4]), frozenset(run), float(worth)))
        return outlines

    def _ways(self, hits: list[Hit]) -> list[tuple[Image, Image]]:
        """The directions of each corner's two edges as the picture has them, and the support for each."""
        if not hits:
            return []
        starts = np.repeat([hit.at for hit in hits], 2, axis=0)
        sizes = np.repeat([math.sqrt(math.hypot(*hit.across) * math.hypot(*hit.down)) for hit in hits], 2)
        ends = starts + 0.7 * sizes[:, None] * _unit(np.array([way for hit in hits for way in (hit.across, hit.down)]))
        starts, ends, support = self._edges.sides(*self._edges.sides(starts, ends, 0.2)[:2], 0.06)
        return list(zip(_unit(ends - starts).reshape(-1, 2, 2), support.reshape(-1, 2), strict=True))

    def _from_a_corner(
        self, number: int, hit: Hit, model: Outline | None, ways: tuple[Image, Image], used: set[int]
    ) -> Iterator[Outline]:
        others = [each for each in self._links[number] if each not in used]
        if model is None:
            # A side that shows in full is all that there is to go by.
            for other, ratio in itertools.product(others[:1], (self._shape, 1 / self._shape)):
                across = self._corners[other].at - hit.at
                down = _unit(ways[0][1] + _unit(self._corners[other].across)) * math.hypot(*across) * ratio
                yield self._outline(number, across, down, other)
            return
        across, down = model.quad[1] - model.quad[0], model.quad[3] - model.quad[0]
        is_upright = math.hypot(*across) < math.hypot(*down)
        # From the table, in card heights, to the picture.
        view = np.array([across / self._shape, down] if is_upright else [across, down / self._shape])
        flat = _unit(np.concatenate([ways[0], [hit.across, hit.down]]) @ np.linalg.pinv(view))
        flat[1::2] = flat[1::2, ::-1] * (1, -1)
        way = _unit(np.array([*ways[1] ** 2, 0.02, 0.02]) @ flat)
        for width, height in ((self._shape, 1), (1, self._shape))[: 1 + (self._shape < 0.9)]:
            across, down = width * way @ view, height * (way[::-1] * (-1, 1)) @ view
            near = (each for each in others if math.dist(self._corners[each].at, hit.at + across) < 0.16 * model.length)
            if (other := next(near, -1)) >= 0:
                # The next corner gives the direction better than any edge does.
                across = self._corners[other].at - hit.at
                down = height * (_unit(across @ np.linalg.pinv(view))[::-1] * (-1, 1)) @ view
            yield self._outline(number, across, down, other if other >= 0 else None)

    def _outline(self, number: int, across: Image, down: Image, other: int | None) -> Outline:
        hits = [number] if other is None else [number, other]
        scores = [self._corners[each].score for each in hits]
        quad = self._corners[number].at + np.array([(0, 0), across, across + down, down])
        return Outline(quad, np.array((*scores, 0, 0, 0)[:4]), frozenset(hits), sum(scores))


def _hits(outliner: Outliner, picture: Image, scale: float) -> Iterator[Hit]:
    (height, width), level = picture.shape[:2], picture
    while min(height, width) * scale >= SMALLEST_COPY:
        level = resized(level, round(width * scale), round(height * scale))
        for hit in outliner.hits(level, LEAST_SCORE):
            yield hit._replace(at=(hit.at + 0.5) / scale - 0.5, across=hit.across / scale, down=hit.down / scale)
        scale /= PYRAMID_STEP


def _unit(vectors: Image) -> Image:
    return np.asarray(vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-6))


def _without_repeats(hits: list[Hit]) -> list[Hit]:
    """A large card's corner is placed best by the largest copy, but its size is seen only in a small one."""
    if not hits:
        return []
    at, across, down = (np.array(each) for each in zip(*(hit[:3] for hit in hits), strict=True))
    sizes, is_round = (
        np.linalg.norm(across, axis=1) + np.linalg.norm(down, axis=1),
        np.array([hit.is_round for hit in hits]),
    )
    reach = sizes * np.where(is_round, 0.06, 0.035)
    is_same = np.linalg.norm(at[:, None] - at, axis=2) < np.maximum(reach[:, None], reach)
    is_same &= (_unit(across) @ _unit(across).T > 0.8) & (is_round[:, None] == is_round)
    growth, is_a_repeat = (is_same * sizes).max(axis=1) / sizes, np.triu(is_same, 1).any(axis=0)
    return [
        hit._replace(across=hit.across * times, down=hit.down * times)
        for hit, times, repeats in zip(hits, growth, is_a_repeat, strict=True)
        if not repeats
    ]


def _crossings(starts: Image, ends: Image) -> Image:
    """Where each of a quad's sides meets the one before."""
    ways, before = ends - starts, np.roll(starts, 1, axis=1)
    normals = np.roll(ways, 1, axis=1)[..., ::-1] * (1, -1)
    shares = ((before - starts) * normals).sum(axis=2) / ((ways * normals).sum(axis=2) + 1e-6)
    return np.asarray(starts + shares.clip(-0.1, 0.1)[..., None] * ways)


def _nearest(models: Sequence[Outline], place: Image) -> Outline | None:
    model = min(models, key=lambda each: math.dist(each.centre, place), default=None)
    return model if model and math.dist(model.centre, place) < 2.5 * model.length else None


def _are_alike(one: Outline, other: Outline) -> bool:
    return math.dist(one.centre, other.centre) < 0.08 * one.length
