"""Works out which parts of a card lie under others, so that their pictures aren't taken for its own."""

from collections.abc import Sequence

import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.networks import CELL_MIDDLES, CROP_SIDE, MARGIN
from assistant.seeing.decks.outlines import Outline

# The middle of each of the matcher's cells, as shares of a card's sides.
_CELLS = (CELL_MIDDLES - MARGIN) / (CROP_SIDE - 2 * MARGIN)
# One card is on top if its corners reach this much further into the other than the other's do into it.
CLEARLY = 0.06


def uncovered(outlines: Sequence[Outline], cards: Sequence[Outline]) -> Image:
    """For each cell of each outline, whether it is clear of all those cards."""
    is_clear = np.ones((len(outlines), len(_CELLS)), bool)
    if not cards:
        return is_clear
    quads, theirs = np.array([each.quad for each in outlines]), np.array([each.quad for each in cards])
    is_near = np.linalg.norm(quads.mean(axis=1)[:, None] - theirs.mean(axis=1), axis=2) < [
        each.length for each in cards
    ]
    pairs = [(one, other) for one, other in np.argwhere(is_near).tolist() if not outlines[one].hits & cards[other].hits]
    if not pairs:
        return is_clear
    ones, others = np.array(pairs).T
    quads, theirs, is_round = quads[ones], theirs[others], cards[0].is_round
    if is_round:
        is_under = np.array([each.worth for each in outlines])[ones] < np.array([each.worth for each in cards])[others]
    else:
        found, their_found = (np.array([each.scores > 0 for each in some]) for some in (outlines, cards))
        mine = np.where(found[ones], _depths(quads, theirs, is_round), -1).max(axis=1)
        into_mine = np.where(their_found[others], _depths(theirs, quads, is_round), -1).max(axis=1)
        is_under = (mine < into_mine - CLEARLY) | (
            their_found[others].all(axis=1) & ~found[ones].all(axis=1) & (mine < CLEARLY)
        )
    np.logical_and.at(is_clear, ones[is_under], _depths(cells_of(quads[is_under]), theirs[is_under], is_round) < 0)
    return is_clear


def cells_of(quads: Image) -> Image:
    return np.asarray(quads[:, :1] + _CELLS @ (quads[:, [1, 3]] - quads[:, :1]))


def _depths(points: Image, quads: Image, is_round: bool) -> Image:
    """How far each row of points is inside its own quad, as a share of that quad's side."""
    axes = (quads[:, [1, 3]] + quads[:, [2, 2]] - quads[:, [0, 0]] - quads[:, [3, 1]]) / 2
    places = (points - quads.mean(axis=1, keepdims=True)) @ np.linalg.inv(axes + 1e-3 * np.eye(2))
    return np.asarray(0.5 - (np.linalg.norm(places, axis=2) if is_round else np.abs(places).max(axis=2)))
