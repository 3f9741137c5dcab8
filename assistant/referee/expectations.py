"""What the game so far makes likely or unlikely to be said next. Nothing is ruled out: illegal moves get said too."""

import math
from collections.abc import Iterator
from functools import lru_cache

from assistant.game.events import Give
from assistant.game.fold import counts_that_fit
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareRank,
    BooksHeld,
    Drew,
    Giving,
    GotIt,
    Laying,
    Missed,
    Refusing,
    Scrap,
)
from assistant.messages.observations import Leaning, Utterance
from assistant.referee.position import Position
from assistant.referee.questions.count_up import HowManyBooks

IMPOSSIBLE, OUT_OF_PLACE, LIKELY, DUE = -3.0, -2.0, 1.0, 2.0
# A first try that was this probable multiplies a repeat's odds by one plus this many times that.
REPEAT_WEIGHT, LEAST_EVIDENCE = 12.0, 0.03


def leanings(position: Position) -> tuple[Leaning, ...]:
    state = position.log.state
    if isinstance(position.talk.question, HowManyBooks):
        return (Leaning(BooksHeld(), DUE),)
    gone = (rank for rank in state.rules.deck if not state.in_play(rank))
    leans = [each for rank in gone for each in _against(rank)]
    return (*leans, *(_while_an_answer_is_due(state) if state.ask else _between_asks(state)))


def leanings_to_a_repeat(doubted: Utterance) -> tuple[Leaning, ...]:
    """Someone who wasn't understood usually says it again."""
    odds = ((each.first, math.exp(each.log_probability)) for each in doubted.rivals if doubted.meant is Scrap.CHATTER)
    return tuple(Leaning(said, math.log1p(REPEAT_WEIGHT * each)) for said, each in odds if each >= LEAST_EVIDENCE)


def likely_moves(position: Position, *, with_asks: bool) -> list[Meaning]:
    """Likeliest first."""
    state, exchange = position.log.state, position.log.state.exchange
    if position.talk.question or state.over:
        return []
    if state.ask:
        return [Refusing(), *(Giving(count=count) for count in counts_that_fit(state))]
    asker = state.possible_turns[0]
    ranks = sorted(filter(state.in_play, state.rules.deck), key=lambda rank: not state.is_heard_to_hold(asker, rank))
    asks = [Asking(player, rank) for rank in ranks for player in state.who_can_be_asked_by(asker)]
    book = [Laying(rank=exchange.ask.rank)] if exchange else []
    return [*([Missed(), GotIt()] if state.fisher else []), *book, *asks * with_asks]


@lru_cache
def _against(rank: str) -> tuple[Leaning, ...]:
    return tuple(Leaning(kind(rank=rank), IMPOSSIBLE) for kind in (Asking, BareRank, Laying))


def _while_an_answer_is_due(state: State) -> Iterator[Leaning]:
    fitting = counts_that_fit(state)
    too_many = (count for count in range(1, CARDS_IN_A_RANK + 1) if count not in fitting)
    yield from (Leaning(Giving(count=count), IMPOSSIBLE) for count in too_many)
    yield from (Leaning(kind(), OUT_OF_PLACE) for kind in (GotIt, Drew, Missed))


def _between_asks(state: State) -> Iterator[Leaning]:
    yield from (Leaning(kind(), OUT_OF_PLACE) for kind in (Refusing, Giving))
    if not state.fisher:
        yield from (Leaning(kind(), OUT_OF_PLACE) for kind in (GotIt, Drew, Missed))
    if state.turn:
        # After a draw, the turn may not have passed after all.
        yield Leaning(Asking(player=state.turn), OUT_OF_PLACE if state.fisher else IMPOSSIBLE)
        held = (rank for rank in state.rules.deck if state.is_heard_to_hold(state.turn, rank))
        yield from (Leaning(Asking(rank=rank), LIKELY) for rank in held)
    if (exchange := state.exchange) and exchange.ask.rank and state.in_play(exchange.ask.rank):
        has_caught = isinstance(exchange.answer, Give) or exchange.lucky
        yield Leaning(Laying(rank=exchange.ask.rank), DUE if has_caught else LIKELY)
