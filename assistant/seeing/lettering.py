"""Turns glyphs into ranks. A deck has one country's letters, so each that is read says which others to expect."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from assistant.game.rules import JOKER
from assistant.game.sightings import UNSETTLED
from assistant.seeing.cards import GLYPHS, RANKS
from assistant.seeing.networks import IndexReading

READ_RANKS = (*RANKS, JOKER, UNSETTLED)
# The letters of English, German, French, Dutch and Nordic decks, with a guess at how common each is.
LETTERINGS = {"AJQK": 0.85, "ABDK": 0.05, "1AVDR": 0.05, "ABVH": 0.03, "E1ABJDK": 0.02}
_RANK_OF = {"B": "J", "D": "Q", "R": "K", "H": "K", "1": "A", "E": "A"}
# V is a valet beside the first of these, and a vrouw beside the second.
_WHAT_V_IS = {"J": "DR1", "Q": "BH"}
SURE, MISREAD = 0.97, 0.02
# A letter that is at least this likely to be in the deck is believed in full.
LIKELY_ENOUGH = 0.3
# The one of a ten that is half covered looks like an ace's, and so needs a surer reading.
_LOOKALIKES = "1"
# What is left of the odds of an unknown glyph beside ordinary cards, and for a queen, whose shape varies the most.
STRANGE_IN_COMPANY, STRANGE_QUEEN = 0.05, 0.3
_TWO_JOKERS = np.array([0.5, 0, 0.5, 0])


class Lettering:
    def __init__(self) -> None:
        # It is remembered, since the next picture may have nothing but a V.
        self.v_is: str | None = None
        self._last_foreign: set[str] = set()

    def as_ranks(self, readings: Sequence[IndexReading]) -> list[IndexReading]:
        """For all the readings of one picture."""
        sure = [GLYPHS[each.ranks.argmax()] for each in readings if each.ranks.max() >= SURE]
        votes = {rank: sum(glyph in letters for glyph in sure) for rank, letters in _WHAT_V_IS.items()}
        if votes["J"] != votes["Q"]:
            self.v_is = max(votes, key=votes.__getitem__)
        if set(sure) & set("BDRHVE"):
            self._last_foreign = set(sure)
        weights = np.maximum(_weights(set(sure)), _weights(self._last_foreign) if self._last_foreign else 0)
        to_ranks = np.zeros((len(GLYPHS), len(READ_RANKS)))
        for at, glyph in enumerate(GLYPHS):
            to_ranks[
                at, READ_RANKS.index((self.v_is or glyph) if glyph == UNSETTLED else _RANK_OF.get(glyph, glyph))
            ] = 1

        def settled(reading: IndexReading) -> IndexReading:
            weighed = reading.ranks * weights
            strange = reading.strange * (STRANGE_IN_COMPANY if sure else 1)
            strange *= STRANGE_QUEEN if GLYPHS[reading.ranks.argmax()] == "Q" else 1
            total = weighed.sum() + strange + max(0.0, 1 - reading.ranks.sum() - reading.strange) + 1e-9
            ranks = weighed @ to_ranks / total
            is_a_joker = READ_RANKS[ranks.argmax()] == JOKER
            return replace(
                reading, ranks=ranks, strange=strange / total, suits=_TWO_JOKERS if is_a_joker else reading.suits
            )

        return list(map(settled, readings))


def _weights(sure: set[str]) -> list[float]:
    letters = set("".join(LETTERINGS))
    odds = {
        each: share * MISREAD ** len(sure & letters - set(each) - set(_LOOKALIKES))
        for each, share in LETTERINGS.items()
    }

    def weight(glyph: str) -> float:
        possible = sum(share for each, share in odds.items() if glyph in each) / sum(odds.values())
        return float(np.clip(possible / LIKELY_ENOUGH, MISREAD, 1)) ** (2 if glyph in _LOOKALIKES else 1)

    return [weight(glyph) if glyph in letters else 1.0 for glyph in GLYPHS]
