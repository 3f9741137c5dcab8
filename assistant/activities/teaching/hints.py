"""Hints. They get only the log, so they can use nothing but what the whole table has heard."""

from assistant.game.events import Ask
from assistant.game.log import Log
from assistant.messages.lines import Line, line

RECENT_ASKS = 4


def hint(log: Log, player: str, *, outright: bool = False) -> Line | None:
    """A question to jog the memory, or its answer. It is best about a rank that the player is known to hold too."""
    state = log.state
    asks = (entry.event for entry in log.backwards() if isinstance(entry.event, Ask))
    leads = [
        (not state.is_heard_to_hold(player, ask.rank), age, ask)
        for age, ask in enumerate(asks)
        if ask.rank and ask.asker != player and state.is_heard_to_hold(ask.asker, ask.rank)
    ]
    if not leads:
        return None
    _, age, ask = min(leads)
    key = "hint_answer" if outright else "hint_recent" if age < RECENT_ASKS else "hint_earlier"
    return line(key, rank=ask.rank, other=ask.asker)
