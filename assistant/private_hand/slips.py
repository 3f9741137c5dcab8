"""A private word about a slip that the hand's owner has just made, while there is still time to take it back."""

from assistant.game.events import Give, GoFish
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.private_hand.holding import Holding
from assistant.private_hand.places import ordinals


def slip_in(holding: Holding, state: State, last_event: object) -> Line | None:
    if state.ask and state.ask.asker == holding.player and state.ask.rank:
        lacks_it = holding.slots and not (holding.unread or holding.places_of(state.ask.rank))
        return line("private_lacks_it", rank=state.ask.rank) if lacks_it else None
    ask = state.exchange.ask if state.exchange and isinstance(last_event, Give | GoFish) else None
    if not (ask and ask.rank and ask.target == holding.player and (places := holding.places_of(ask.rank, ask.suit))):
        return None
    key = "private_has_them" if isinstance(last_event, GoFish) else "private_kept_back"
    return line(key, rank=ask.rank, count=len(places), places=ordinals(places))
