"""Applies one event to a state."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from assistant.game.events import Ask, Book, Event, Give, GoFish, HandIs, Lucky, StockIs, TurnIs
from assistant.game.layout import Layout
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
        case _:
            assert_never(event)


def counts_that_fit(state: State) -> list[int]:
    """How many cards could be handed over for the waiting ask."""
    return sorted({count for _, _, count in _handovers(state, range(1, state.rules.book_size))})


def _fitting(layouts: Sequence[Layout], fits: Callable[[Layout], bool]) -> Sequence[Layout]:
    """Narrows to the layouts that explain an event. If none does, the event wins and all of them bend to it."""
    return [layout for layout in layouts if fits(layout)] or layouts


def _merged(layouts: Iterable[Layout]) -> tuple[Layout, ...]:
    """Keeps one layout for each set of counts, knowing only what all those with these counts knew."""
    by_counts: dict[Layout, Layout] = {}
    for layout in layouts:
        counts = layout._replace(held=())
        twin = by_counts.setdefault(counts, layout)
        if twin.held != layout.held:
            held = tuple(a if a == b else tuple(map(min, a, b)) for a, b in zip(twin.held, layout.held, strict=True))
            by_counts[counts] = layout._replace(held=held)
    return tuple(by_counts.values())


def _rank_index(state: State, rank: str | None) -> int | None:
    return state.rules.ranks.index(rank) if rank in state.rules.ranks else None


def _ask(state: State, ask: Ask) -> State:
    asker, rank = state.seat(ask.asker), _rank_index(state, ask.rank)
    ready = [layout for layout in state.layouts_at_next_ask if layout.turn == asker]
    layouts: Sequence[Layout] = ready or _turn_is(state, TurnIs(ask.asker)).layouts_at_next_ask
    if ask.target:
        target = state.seat(ask.target)
        layouts = _fitting(layouts, lambda layout: layout.is_in(target))
    if ask.rank and rank is not None:
        in_play = state.in_play(ask.rank)
        layouts = _fitting(layouts, lambda layout: layout.can_ask(asker, rank, in_play))
        layouts = [layout.shown_to_hold(asker, rank, 1, in_play) for layout in layouts]
    return replace(state, layouts=_merged(layout._replace(drew=False) for layout in layouts), exchange=Exchange(ask))


def _handovers(state: State, counts: Iterable[int], *, must_fit: bool = True) -> list[tuple[Layout, int, int]]:
    """Each layout, giver and count by which the waiting ask could have been met."""
    ask = state.ask
    if ask is None:
        return []
    givers = [state.seat(player) for player in state.players if player != ask.asker and ask.target in (player, None)]
    rank, in_play = _rank_index(state, ask.rank), state.in_play(ask.rank or "")

    def fits(layout: Layout, giver: int, count: int) -> bool:
        return count <= layout.hand_bounds(giver)[1] if rank is None else layout.can_give(giver, rank, count, in_play)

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
    counts = [give.count] if give.count else range(1, state.rules.book_size)
    handovers = _handovers(state, counts)
    if not handovers:
        forced = _handovers(state, counts, must_fit=False)
        handovers = [way for way in forced if way[2] <= max(way[0].hands[way[1]], counts[0])]
    taker, rank = state.seat(state.ask.asker), _rank_index(state, state.ask.rank)
    in_play = state.in_play(state.ask.rank or "")
    layouts = _merged(layout.given(giver, taker, rank, count, in_play) for layout, giver, count in handovers)
    return replace(state, layouts=layouts, exchange=replace(state.exchange, answer=give))


def _go_fish(state: State, answer: GoFish) -> State:
    if not (state.ask and state.exchange):
        return state
    asker, rank = state.seat(state.ask.asker), _rank_index(state, state.ask.rank)
    target = state.seat(state.ask.target) if state.ask.target else None
    layouts = _merged(layout.fished(asker, target, rank) for layout in state.layouts)
    return replace(state, layouts=layouts, exchange=replace(state.exchange, answer=answer))


def _lucky(state: State) -> State:
    if not (state.fisher and state.exchange) or state.exchange.lucky:
        return state
    seat, asked = state.seat(state.fisher), state.exchange.ask.rank
    rank = _rank_index(state, asked)
    already_laid = any((book.player, book.rank) == (state.fisher, asked) for book in state.exchange.books)
    layouts = []
    for layout in _fitting(state.layouts, lambda layout: layout.drew):
        layout = layout.having_drawn(seat)
        if asked and rank is not None and not already_laid:
            layout = layout.shown_to_hold(seat, rank, layout.held[seat][rank] + 1, state.in_play(asked))
        layouts.append(layout._replace(turn=seat) if state.rules.lucky_draw_asks_again else layout)
    return replace(state, layouts=_merged(layouts), exchange=replace(state.exchange, lucky=True))


def _book(state: State, book: Book) -> State:
    rules, exchange, in_play = state.rules, state.exchange, state.in_play(book.rank)
    if not in_play:
        return state
    seat, rank = state.seat(book.player), rules.ranks.index(book.rank)
    earns_an_ask = (
        exchange is not None
        and state.fisher == book.player
        and not book.late
        and (rules.drawn_book_asks_again or (rules.lucky_draw_asks_again and exchange.ask.rank == book.rank))
    )

    def was_completed_by_the_draw(layout: Layout) -> bool:
        return layout.drew and (layout.held[seat][rank] < rules.book_size or bool(exchange and exchange.lucky))

    able = _fitting(state.layouts, lambda layout: layout.can_lay(seat, rank, rules.book_size, in_play))
    layouts = []
    for layout in _fitting(able, was_completed_by_the_draw) if earns_an_ask else able:
        if earns_an_ask and was_completed_by_the_draw(layout):
            layout = layout._replace(turn=seat)
        layouts.append(layout.laid(seat, rank, rules.book_size, in_play, late=book.late))
    exchange = exchange and replace(exchange, books=(*exchange.books, book))
    return replace(state, layouts=_merged(layouts), books=(*state.books, book), exchange=exchange)


def _turn_is(state: State, event: TurnIs) -> State:
    seat = state.seat(event.player)
    layouts = (
        (layout if layout.stock else layout.holding(seat, 1))._replace(turn=seat)
        for layout in _fitting(state.layouts, lambda layout: layout.is_in(seat))
    )
    voids_the_ask = state.ask is not None and state.ask.asker != event.player
    return replace(state, layouts=_merged(layouts), exchange=None if voids_the_ask else state.exchange)


def _hand_is(state: State, event: HandIs) -> State:
    seat, count = state.seat(event.player), event.count
    if count is None:
        some = _fitting(state.layouts, lambda layout: layout.hands[seat] > 0)
        return replace(state, layouts=_merged(layout.holding(seat, 1) for layout in some))

    def has_drawn_it(layout: Layout) -> bool:
        return count == 1 and not layout.hands[seat] and all(ready.hands[seat] for ready in layout.at_next_ask())

    layouts = _fitting(state.layouts, lambda layout: layout.hands[seat] == count or has_drawn_it(layout))
    return replace(
        state, layouts=_merged(each if has_drawn_it(each) else each.counted(seat, count) for each in layouts)
    )


def _stock_is(state: State, event: StockIs) -> State:
    def left_after_drawing(layout: Layout) -> int:
        return layout.stock if state.ask else min(ready.stock for ready in layout.at_next_ask())

    def fits(layout: Layout) -> bool:
        return layout.stock > 0 if event.count is None else event.count in (layout.stock, left_after_drawing(layout))

    layouts = [layout for layout in state.layouts if fits(layout)]
    if not layouts and event.count is None:
        # Nobody counted, and the likeliest slip is one draw too many, so up to three are allowed for.
        layouts = [layout.stock_counted(count) for layout in state.layouts for count in (1, 2, 3)]
    elif not layouts and event.count is not None:
        layouts = [layout.stock_counted(event.count) for layout in state.layouts]
    return replace(state, layouts=_merged(layouts))
