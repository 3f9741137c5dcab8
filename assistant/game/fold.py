"""Applies one event to a state."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from assistant.game import rulings
from assistant.game.events import (
    Ask,
    Book,
    End,
    Event,
    FirstTo,
    Give,
    GoFish,
    HandIs,
    Join,
    Leave,
    Lucky,
    Restore,
    Ruling,
    ScoreIs,
    StockIs,
    TurnIs,
)
from assistant.game.layout import Layout, fitting, merged
from assistant.game.state import Exchange, State


def apply(state: State, event: Event) -> State:
    """An event that a correction has left with nothing to act on, such as an answer with no ask, changes nothing."""
    match event:
        case Ask():
            return _ask(state, event)
        case Give():
            return _give(state, event)
        case GoFish():
            return _go_fish(state, event)
        case Lucky():
            return _lucky(state)
        case Book():
            return _book(state, event)
        case TurnIs():
            return _turn_is(state, event)
        case HandIs():
            return _hand_is(state, event)
        case StockIs():
            return _stock_is(state, event)
        case Ruling():
            return rulings.ruled(state, event)
        case Restore():
            return rulings.restored(state, event)
        case Leave():
            return _leave(state, event)
        case Join():
            return _join(state, event)
        case ScoreIs():
            return _score_is(state, event)
        case FirstTo(count):
            return replace(state, first_to=count)
        case End():
            return _end(state, event)
        case _:
            assert_never(event)


def counts_that_fit(state: State) -> list[int]:
    """How many cards could be handed over for the waiting ask."""
    return sorted({count for _, _, count in _handovers(state, usual_counts(state))})


def usual_counts(state: State) -> Sequence[int]:
    rank = state.ask.rank if state.ask else None
    return [1] if state.rules.is_asked_for_by_suit(rank) else range(1, state.rules.book_size_of(rank))


def _ask(state: State, ask: Ask) -> State:
    asker, rank = state.seat(ask.asker), state.rank_index(ask.rank)
    ready = [layout for layout in state.layouts_at_next_ask if layout.turn == asker]
    layouts: Sequence[Layout] = ready or _turn_is(state, TurnIs(ask.asker)).layouts_at_next_ask
    if ask.target:
        target = state.seat(ask.target)
        layouts = fitting(layouts, lambda layout: layout.is_in(target))
    if ask.rank and rank is not None:
        in_play = state.in_play(ask.rank)
        layouts = fitting(layouts, lambda layout: layout.can_ask(asker, rank, in_play))
        layouts = [layout.shown_to_hold(asker, rank, 1, in_play) for layout in layouts]
    layouts = merged(layout._replace(drew=False, begun=True) for layout in layouts)
    return replace(state, layouts=layouts, exchange=Exchange(ask), last_turns=state.last_turns - {ask.asker})


def _handovers(state: State, counts: Iterable[int], *, must_fit: bool = True) -> list[tuple[Layout, int, int]]:
    """Each layout, giver and count by which the waiting ask could have been met."""
    ask = state.ask
    if ask is None:
        return []
    givers = [state.seat(player) for player in state.seated if player != ask.asker and ask.target in (player, None)]
    rank, in_play = state.rank_index(ask.rank), state.in_play(ask.rank or "")

    def fits(layout: Layout, giver: int, count: int) -> bool:
        if rank is None:
            return count <= layout.hand_bounds(giver)[1]
        return layout.can_give(giver, rank, count, in_play, is_all=not state.rules.is_asked_for_by_suit(ask.rank))

    return [
        (layout, giver, count)
        for count in counts
        for giver in givers
        for layout in state.layouts
        if not must_fit or fits(layout, giver, count)
    ]


def _give(state: State, give: Give) -> State:
    if not (state.ask and state.exchange):
        return state
    counts = [give.count] if give.count else usual_counts(state)
    handovers = _handovers(state, counts)
    if not handovers:
        forced = _handovers(state, counts, must_fit=False)
        handovers = [way for way in forced if way[2] <= max(way[0].hands[way[1]], counts[0])]
    taker, rank = state.seat(state.ask.asker), state.rank_index(state.ask.rank)
    in_play, is_all = state.in_play(state.ask.rank or ""), not state.rules.is_asked_for_by_suit(state.ask.rank)
    layouts = merged(each.given(giver, taker, rank, count, in_play, is_all=is_all) for each, giver, count in handovers)
    layouts = layouts or state.layouts
    layouts = layouts if state.rules.catch_asks_again else tuple(each.passed_to(taker + 1) for each in layouts)
    return replace(state, layouts=layouts, exchange=replace(state.exchange, answer=give))


def _go_fish(state: State, answer: GoFish) -> State:
    if not (state.ask and state.exchange):
        return state
    asker, rank = state.seat(state.ask.asker), state.rank_index(state.ask.rank)
    target = state.seat(state.ask.target) if state.ask.target else None
    layouts = state.layouts
    if target is not None and rank is not None and not state.rules.is_asked_for_by_suit(state.ask.rank):
        layouts = tuple(layout.without(target, rank) for layout in layouts)
    next_seat = target if target is not None and state.rules.turn_passes_to == "asked" else asker + 1
    layouts = merged(layout.fished(asker, next_seat) for layout in layouts)
    return replace(state, layouts=layouts, exchange=replace(state.exchange, answer=answer))


def _lucky(state: State) -> State:
    if not (state.fisher and state.exchange) or state.exchange.lucky:
        return state
    seat, asked = state.seat(state.fisher), state.exchange.ask.rank
    rank = state.rank_index(asked)
    already_laid = any((book.player, book.rank) == (state.fisher, asked) for book in state.exchange.books)
    layouts = []
    for layout in fitting(state.layouts, lambda layout: layout.drew):
        layout = layout.having_drawn(seat)
        if asked and rank is not None and not already_laid:
            layout = layout.shown_to_hold(seat, rank, layout.held[seat][rank] + 1, state.in_play(asked))
        layouts.append(layout.kept_by(seat) if state.rules.lucky_draw_asks_again else layout)
    return replace(state, layouts=merged(layouts), exchange=replace(state.exchange, lucky=True))


def _book(state: State, book: Book) -> State:
    rules, exchange, in_play = state.rules, state.exchange, state.in_play(book.rank or "")
    if not state.books_to_come or (book.rank and not in_play):
        return state
    seat, rank, size = state.seat(book.player), state.rank_index(book.rank), rules.book_size_of(book.rank)
    is_from_a_new_hand = state.is_from_a_new_hand(book)
    earns_an_ask = not is_from_a_new_hand and _may_earn_an_ask(state, book)

    def was_completed_by_the_draw(layout: Layout) -> bool:
        return layout.drew and (rank is None or layout.held[seat][rank] < size or bool(exchange and exchange.lucky))

    ready = state.layouts_at_next_ask if is_from_a_new_hand else state.layouts
    able = fitting(ready, lambda layout: layout.can_lay(seat, rank, size, in_play))
    layouts = []
    for layout in fitting(able, was_completed_by_the_draw) if earns_an_ask else able:
        if earns_an_ask and was_completed_by_the_draw(layout):
            layout = layout.kept_by(seat)
        layouts.append(layout.laid(seat, rank, size, in_play, late=book.late))
    # Laying from a new hand begins its owner's turn.
    exchange = replace(exchange, books=(*exchange.books, book)) if exchange and not is_from_a_new_hand else None
    unscored = state.unscored | {len(state.books)} if (book.player, book.rank) in state.barred else state.unscored
    return replace(state, layouts=merged(layouts), books=(*state.books, book), exchange=exchange, unscored=unscored)


def _may_earn_an_ask(state: State, book: Book) -> bool:
    """It does if the draw completed it."""
    rules, exchange = state.rules, state.exchange
    if exchange is None or state.fisher != book.player or book.late or (book.rank and exchange.restored == book.rank):
        return False
    was_asked_for = exchange.ask.rank == book.rank and not rules.is_asked_for_by_suit(book.rank)
    return rules.drawn_book_asks_again or (rules.lucky_draw_asks_again and was_asked_for)


def _leave(state: State, event: Leave) -> State:
    seat, waiting = state.seat(event.player), state.ask
    ask = state.exchange.ask if state.exchange else None
    is_theirs = ask is not None and (event.player == ask.asker or (waiting is not None and event.player == ask.target))
    layouts = merged(layout.left_by(seat) for layout in state.layouts)
    return replace(state, layouts=layouts, exchange=None if is_theirs else state.exchange)


def _join(state: State, event: Join) -> State:
    players, layouts = state.players, state.layouts
    if event.player in state.seated:
        return state
    if event.player not in players:
        place = state.seat(event.after) + 1 if event.after else len(players)
        players = (*players[:place], event.player, *players[place:])
        layouts = tuple(layout.with_a_seat_at(place) for layout in layouts)
    hand_size = state.rules.cards_dealt(len(state.seated) + 1)
    layouts = merged(layout.joined_by(players.index(event.player), hand_size) for layout in layouts)
    return replace(state, players=players, layouts=layouts)


def _score_is(state: State, event: ScoreIs) -> State:
    """A book that nobody named or saw laid is the first to go."""
    more = min(event.count - state.score[event.player], state.books_to_come)
    theirs = [at for at, book in enumerate(state.books) if book.player == event.player and at not in state.unscored]
    theirs.sort(key=lambda at: (state.books[at].rank is not None, not state.books[at].late, -at))
    lost, gained = theirs[: max(0, -more)], max(0, more)
    kept = [at for at in range(len(state.books)) if at not in lost]
    unclaimed = [rank for rank in state.unclaimed if rank and state.in_play(rank)]
    ranks = [*unclaimed, *[None] * gained][:gained]
    counted = replace(
        state,
        books=(*(state.books[at] for at in kept), *(Book(event.player, rank, late=True) for rank in ranks)),
        unscored=frozenset(map(kept.index, state.unscored)),
        unclaimed=(*unclaimed[gained:], *(state.books[at].rank for at in lost)),
    )
    astray = counted.cards_in_play - state.cards_in_play
    return replace(counted, layouts=merged(each.with_cards_astray(astray) for each in state.layouts)) if more else state


def _end(state: State, event: End) -> State:
    """A turn that is under way as the last round is called is that player's last."""
    asker = state.exchange.ask.asker if state.exchange else None
    return replace(state, end=event, last_turns=frozenset(state.seated) - ({asker} & {state.turn}))


def _turn_is(state: State, event: TurnIs) -> State:
    seat = state.seat(event.player)
    if event.player not in state.seated:
        return state
    # Turns that were being missed on the way to this player have been missed.
    ready = [layout for layout in state.layouts_at_next_ask if layout.turn == seat]
    owed = ready[0].owed if ready else state.layouts[0].owed
    layouts = (
        (layout if layout.stock else layout.holding(seat, 1)).kept_by(seat)._replace(owed=owed)
        for layout in fitting(state.layouts, lambda layout: layout.is_in(seat))
    )
    voids_the_ask = state.ask is not None and state.ask.asker != event.player
    return replace(state, layouts=merged(layouts), exchange=None if voids_the_ask else state.exchange)


def _hand_is(state: State, event: HandIs) -> State:
    seat, count = state.seat(event.player), event.count
    if count is None:
        some = fitting(state.layouts, lambda layout: layout.hands[seat] > 0)
        return replace(state, layouts=merged(layout.holding(seat, 1) for layout in some))

    def has_drawn_it(layout: Layout) -> bool:
        return not layout.hands[seat] and all(0 < count == ready.hands[seat] for ready in layout.at_next_ask())

    layouts = fitting(state.layouts, lambda layout: layout.hands[seat] == count or has_drawn_it(layout))
    return replace(state, layouts=merged(each if has_drawn_it(each) else each.counted(seat, count) for each in layouts))


def _stock_is(state: State, event: StockIs) -> State:
    def left_after_drawing(layout: Layout) -> int:
        return layout.stock if state.ask else min(ready.stock for ready in layout.at_next_ask())

    def fits(layout: Layout) -> bool:
        return layout.stock > 0 if event.count is None else event.count in (layout.stock, left_after_drawing(layout))

    layouts = [layout for layout in state.layouts if fits(layout) and (event.count is None or not layout.unseen_draws)]
    if not layouts and event.count is None:
        # Nobody counted, and the likeliest slip is one draw too many, so up to three are allowed for.
        layouts = [layout.stock_counted(count) for layout in state.layouts for count in (1, 2, 3)]
    elif not layouts and event.count is not None:
        layouts = [layout.stock_counted(event.count) for layout in state.layouts]
    return replace(state, layouts=merged(layouts))
