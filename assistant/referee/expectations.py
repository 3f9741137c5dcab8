"""What the game so far makes likely or unlikely to be said next. Nothing is ruled out: illegal moves get said too."""

from collections.abc import Iterator

from assistant.game.events import Give
from assistant.game.fold import counts_that_fit
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.game.state import State
from assistant.language.intents import Intent, Leaning
from assistant.referee.position import Position

IMPOSSIBLE, OUT_OF_PLACE, LIKELY, DUE = -3.0, -2.0, 1.0, 2.0


def leanings(position: Position) -> tuple[Leaning, ...]:
    state = position.log.state
    gone = (rank for rank in state.rules.deck if not state.in_play(rank))
    leans = [Leaning(Intent(name, rank=rank), IMPOSSIBLE) for rank in gone for name in ("ask", "rank", "book")]
    return (*leans, *(_while_an_answer_is_due(state) if state.ask else _between_asks(state)))


def likely_moves(position: Position) -> list[Intent]:
    """Likeliest first."""
    state, exchange = position.log.state, position.log.state.exchange
    if position.talk.question or state.over:
        return []
    if state.ask:
        return [Intent("go_fish"), *(Intent("give", count=count) for count in counts_that_fit(state))]
    asker = state.possible_turns[0]
    ranks = sorted(filter(state.in_play, state.rules.deck), key=lambda rank: not state.is_heard_to_hold(asker, rank))
    asks = [Intent("ask", player, rank) for rank in ranks for player in state.who_can_be_asked_by(asker)]
    book = [Intent("book", rank=exchange.ask.rank)] if exchange else []
    return [*[Intent("miss"), Intent("lucky")] * bool(state.fisher), *book, *asks]


def _while_an_answer_is_due(state: State) -> Iterator[Leaning]:
    fitting = counts_that_fit(state)
    too_many = (count for count in range(1, CARDS_IN_A_RANK + 1) if count not in fitting)
    yield from (Leaning(Intent("give", count=count), IMPOSSIBLE) for count in too_many)
    yield from (Leaning(Intent(name), OUT_OF_PLACE) for name in ("lucky", "drew", "miss"))


def _between_asks(state: State) -> Iterator[Leaning]:
    yield from (Leaning(Intent(name), OUT_OF_PLACE) for name in ("go_fish", "give"))
    if not state.fisher:
        yield from (Leaning(Intent(name), OUT_OF_PLACE) for name in ("lucky", "drew", "miss"))
    if state.turn:
        # After a draw, the turn may not have passed after all.
        yield Leaning(Intent("ask", player=state.turn), OUT_OF_PLACE if state.fisher else IMPOSSIBLE)
        held = (rank for rank in state.rules.deck if state.is_heard_to_hold(state.turn, rank))
        yield from (Leaning(Intent("ask", rank=rank), LIKELY) for rank in held)
    if (exchange := state.exchange) and exchange.ask.rank and state.in_play(exchange.ask.rank):
        has_caught = isinstance(exchange.answer, Give) or exchange.lucky
        yield Leaning(Intent("book", rank=exchange.ask.rank), DUE if has_caught else LIKELY)
