"""Something true and good about one player's game, counted from its log."""

from collections import Counter

from assistant.game.events import Ask, Book, Give, Lucky
from assistant.game.log import Log
from assistant.messages.lines import Line, line

_BEST_FIRST = ("books", "caught", "remembered", "lucky", "shared")


def praise(log: Log, player: str, games_before: int) -> Line:
    """It takes turns among the things that are true, and a winner has just heard about their books."""
    counts = deeds(log, player)
    true = [kind for kind in _BEST_FIRST if counts[kind] and not (kind == "books" and player in log.state.winners)]
    kind = true[games_before % len(true)] if true else "asked" if counts["asked"] else "played"
    return line(f"praise_{kind}", player=player, count=counts[kind])


def deeds(log: Log, player: str) -> Counter[str]:
    counts = Counter[str]()
    for entry in log.entries_after(0):
        event, ask = entry.event, entry.state.exchange.ask if entry.state.exchange else Ask("", None, None)
        if isinstance(event, Book):
            counts["books"] += event.player == player
        elif isinstance(event, Give) and ask.target == player:
            counts["shared"] += 1
        elif ask.asker != player:
            continue
        elif isinstance(event, Give):
            counts["caught"] += event.count or 1
            before = entry.before.state if entry.before else entry.state
            counts["remembered"] += bool(ask.target and ask.rank and before.is_heard_to_hold(ask.target, ask.rank))
        elif isinstance(event, Lucky | Ask):
            counts["lucky" if isinstance(event, Lucky) else "asked"] += 1
    return counts
