"""Who must have said each thing, going by the game or by the words alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from assistant.game.events import Ask, Book, Give, GoFish, Lucky
from assistant.game.log import Log
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.clues import Answered, Asked, Clue, Fished, Laid, Paused

# Histories that differ only further back than this many events have been merged.
RECENT_EVENTS = 12
# That an answer is from whoever was named, or the first ask from whoever starts; that a move told with a name is the
# speaker's own; and that the speaker is the one whom they address.
AS_EXPECTED, THEIR_OWN, TO_THEMSELVES = 0.9, 0.6, 0.02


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


def by_the_words(latest: Account) -> dict[str, float] | None:
    """The odds that each player said the latest clue, if its words or the last one's give any. No history is used."""
    earlier = (each.clue for each in islice(latest.backwards(), 1, None) if not isinstance(each.clue, Paused | Laid))
    match latest.clue, next(earlier, None):
        case Asked(player=str(player)) | Laid(player=str(player)), _:
            odds = THEIR_OWN
        case Asked(), None:
            player, odds = latest.first(0).belief.log.state.possible_turns[0], AS_EXPECTED
        case Asked(target=str(player)), _:
            odds = TO_THEMSELVES
        case Answered(), Asked(target=str(player)):
            odds = AS_EXPECTED
        case _:
            return None
    players = latest.belief.log.state.players
    return {each: odds if each == player else (1 - odds) / (len(players) - 1) for each in players}
