"""Who must have said each thing, going by the game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from assistant.game.events import Ask, Book, Give, GoFish, Lucky
from assistant.game.log import Log
from assistant.referee.beliefs.clues import Answered, Asked, Clue, Fished, Laid

# Histories that differ only further back than this many events have been merged.
RECENT_EVENTS = 12


def speakers_in(log: Log, clues: Mapping[int, Clue], events: int) -> Iterator[tuple[int, str]]:
    """Each of these clues that is behind one of the latest events, and whose move that history makes it."""
    for entry in islice(log.backwards(), events):
        clue, exchange = clues.get(entry.clue or 0), entry.state.exchange
        match clue, entry.event:
            # Words that say whose move it is may be anyone's.
            case (Asked(player=None), Ask(asker=player)) | (Laid(player=None), Book(player=player)):
                speaker: str | None = player
            case Answered(), Give() | GoFish() if exchange:
                speaker = exchange.ask.target
            case Fished(player=None), Lucky() if exchange:
                speaker = exchange.ask.asker
            case _:
                speaker = None
        if speaker and entry.clue:
            yield entry.clue, speaker


def speaker_odds(logs: Sequence[tuple[float, Log]], clues: Mapping[int, Clue]) -> Mapping[tuple[int, str], float]:
    """For recent clues, the share of the histories' weight that has each player say each."""
    shares, whole = Counter[tuple[int, str]](), sum(weight for weight, _ in logs)
    for weight, log in logs:
        shares.update(dict.fromkeys(speakers_in(log, clues, RECENT_EVENTS), weight / whole))
    return shares
