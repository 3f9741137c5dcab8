"""Whether what is given nine chances in ten is right nine times in ten."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean

EDGES = (0.0, 0.5, 0.8, 0.95, 1.01)


def described(claims: Sequence[tuple[float, bool]]) -> str:
    """Each claim is the odds that were given, and whether it was right."""
    bands = ([each for each in claims if low <= each[0] < high] for low, high in pairwise(EDGES))
    return "; ".join(
        f"said {mean(odds for odds, _ in band):.0%}, right {sum(so for _, so in band)} of {len(band)}"
        f" ({mean(so for _, so in band):.0%})"
        for band in bands
        if band
    )
