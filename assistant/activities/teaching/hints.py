"""Hints. They get only the log, so they can use nothing but what the whole table has heard."""

from assistant.game.events import Ask
from assistant.game.log import Log
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Asking

RECENT_ASKS = 4


def hint(log: Log, player: str, *, outright: bool = False) -> Line | None:
    """A question to jog the memory, or its answer."""
    if (lead := _best_lead(log, player)) is None:
        return None
    age, ask = lead
    key = "hint_answer" if outright else "hint_recent" if age < RECENT_ASKS else "hint_earlier"
    return line(key, rank=ask.rank, other=ask.asker)


def hinted_ask(log: Log, player: str) -> Asking | None:
    lead = _best_lead(log, player)
    return lead and Asking(lead[1].asker, lead[1].rank)


def _best_lead(log: Log, player: str) -> tuple[int, Ask] | None:
    """How many asks ago it was, and the ask. It is best about a rank that the player is known to hold too."""
    state = log.state
    asks = (entry.event for entry in log.backwards() if isinstance(entry.event, Ask))
    leads = [
        (not state.is_heard_to_hold(player, ask.rank), age, ask)
        for age, ask in enumerate(asks)
        if ask.rank and ask.asker != player and state.is_heard_to_hold(ask.asker, ask.rank)
    ]
    return min(leads)[1:] if leads else None
