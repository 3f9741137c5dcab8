"""The odds that each player spoke, given some utterances of theirs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.messages.observations import SoundsLike, Voiceprint

Floats = NDArray[np.float64]
Known = Mapping[str, Sequence[Voiceprint]]

# That a voice is nobody's at the table, before it has been heard.
SOMEONE_ELSE = 0.1
# Until a table shows otherwise: the share of utterances that sound like the wrong player, and how many that is worth.
CONFUSED, WORTH = 0.08, 3.0


class Scoring(NamedTuple):
    """Set with `python -m benchmarks.voices --fit`."""

    # The cosine between two people's prints, and how much it varies.
    usual: float = 0.276
    spread: float = 0.159
    # The share of a long utterance's print that is the person's own, and the length at which it is half that.
    most: float = 0.767
    half_at_seconds: float = 0.283

    def nats(self, heard: Voiceprint, theirs: Sequence[Voiceprint]) -> float:
        """How much likelier it is to be their voice than a stranger's."""
        if not theirs:
            return 0.0
        weights = np.array([(share := self._share(each)) / (1 - share) for each in theirs])
        mean = weights @ np.array([each.direction for each in theirs])
        cosine = mean @ heard.direction / (np.linalg.norm(mean) + 1e-9)
        gap = (1 - self.usual) * np.sqrt(self._share(heard) * weights.sum() / (1 + weights.sum()))
        return float(gap * (cosine - self.usual - gap / 2) / self.spread**2)

    def _share(self, voiceprint: Voiceprint) -> float:
        return self.most * (voiceprint.seconds + 0.01) / (voiceprint.seconds + 0.01 + self.half_at_seconds)


SCORING = Scoring()


def speaker_odds(heard: Voiceprint, known: Known, scoring: Scoring = SCORING) -> dict[str, float]:
    """What is short of 1 is someone else."""
    nats = np.array([scoring.nats(heard, theirs) for theirs in known.values()])
    odds = np.exp(nats.clip(-50, 50)) * (1 - SOMEONE_ELSE) / max(1, len(known))
    return dict(zip(known, map(float, odds / (odds.sum() + SOMEONE_ELSE)), strict=True))


def confusion(known: Known) -> Floats:
    """How often each player's own utterances sound like each player's, when each is left out in turn.

    Twins' rows come out alike, and so do those of a child and a parent who speaks for them.
    """
    seats = len(known)
    counts = WORTH * ((1 - CONFUSED) * np.eye(seats) + CONFUSED / seats)
    for seat, (player, theirs) in enumerate(known.items()):
        for at, left_out in enumerate(theirs if len(theirs) > 1 else ()):
            counts[seat] += among_the_players(left_out, {**known, player: [*theirs[:at], *theirs[at + 1 :]]})
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


def sounds_like(heard: Voiceprint, known: Known, confused: Floats) -> SoundsLike:
    odds = confused @ among_the_players(heard, known)
    return tuple((player, round(float(each), 4)) for player, each in zip(known, odds / odds.mean(), strict=True))


def among_the_players(heard: Voiceprint, known: Known) -> Floats:
    """A voice that is nobody's says nothing of whose move it tells."""
    odds = np.array([*speaker_odds(heard, known).values()])
    return np.asarray(odds + (1 - odds.sum()) / len(known))
