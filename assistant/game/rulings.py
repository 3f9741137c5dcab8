"""What a ruling does to the game."""

from dataclasses import replace

from assistant.game.events import Restore, Ruling
from assistant.game.layout import fitting, merged
from assistant.game.state import State


def ruled(state: State, ruling: Ruling) -> State:
    if ruling.slip == "misdeal" and ruling.outcome != "waived":
        return State.dealt(state.rules, state.players, state.players[state.layouts[0].turn])
    if ruling.player is None:
        return state
    seat, is_penalty = state.seat(ruling.player), ruling.outcome == "penalty"
    if ruling.slip == "dishonest_ask":
        state = _after_a_dishonest_ask(state, ruling, seat)
    if not is_penalty:
        return state
    if ruling.slip == "withheld" or (ruling.slip == "dishonest_ask" and not ruling.at_once):
        state = replace(state, layouts=tuple(layout.owing(seat) for layout in state.layouts))
    if ruling.slip in ("withheld", "out_of_turn") and ruling.rank:
        state = replace(state, barred=state.barred | {(ruling.player, ruling.rank)})
    theirs = [
        place for place, book in enumerate(state.books) if (book.player, book.rank) == (ruling.player, ruling.rank)
    ]
    return replace(state, unscored=state.unscored | set(theirs[::-1][: ruling.forfeits]))


def counts_to_restore(state: State, event: Restore) -> list[int]:
    giver, rank, in_play = state.seat(event.giver), state.rules.deck.index(event.rank), state.in_play(event.rank)
    if state.rules.is_asked_for_by_suit(event.rank):
        return [1]
    counts = range(1, state.rules.book_size_of(event.rank))
    return [
        count
        for count in counts
        if any(
            layout.without(giver, rank).can_give(giver, rank, count, in_play, is_all=True) for layout in state.layouts
        )
    ] or [1]


def restored(state: State, event: Restore) -> State:
    giver, taker, rank = state.seat(event.giver), state.seat(event.taker), state.rules.deck.index(event.rank)
    in_play, is_all = state.in_play(event.rank), not state.rules.is_asked_for_by_suit(event.rank)
    counts = [event.count] if event.count else counts_to_restore(state, event)
    layouts = merged(
        layout.given(giver, taker, rank, count, in_play, is_all=is_all)
        for count in counts
        for layout in [each for each in state.layouts if each.hand_bounds(giver)[1] >= count] or state.layouts
    )
    exchange = replace(state.exchange, restored=event.rank) if state.exchange else None
    # Nobody can go on asking for a rank that they have just had to give up.
    is_void = is_all and state.ask is not None and (state.ask.asker, state.ask.rank) == (event.giver, event.rank)
    return replace(state, layouts=layouts, exchange=None if is_void else exchange)


def _after_a_dishonest_ask(state: State, ruling: Ruling, seat: int) -> State:
    if ruling.at_once:
        # The void ask had begun the turn, and any draw into an empty hand stands.
        ready = fitting(state.layouts_at_next_ask, lambda layout: layout.turn == seat)
        is_penalty = ruling.outcome == "penalty"
        layouts = (layout.passed_to(seat + 1) if is_penalty else layout.kept_by(seat) for layout in ready)
        return replace(state, layouts=merged(layout._replace(drew=False) for layout in layouts), exchange=None)
    if (rank := state.rank_index(ruling.rank)) is None:
        return state
    return replace(state, layouts=merged(layout.without(seat, rank) for layout in state.layouts))
