"""Answers about the hand: what it holds, where a card is, and what came last."""

from collections import Counter

from assistant.game.events import GoFish
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.messages.lines import Line, line
from assistant.private_hand.holding import Holding, Slot, handover_in
from assistant.private_hand.places import ordinals


def by_rank(holding: Holding, rules: Rules) -> list[Line]:
    counts = Counter(slot.rank for slot in holding.slots)
    held = tuple(line("practice_held", rank=rank, count=counts[rank]) for rank in rules.deck if counts[rank])
    return [line("practice_hand", held=held)] if held else []


def in_order(holding: Holding, rules: Rules) -> list[Line]:
    if not holding.slots:
        return [line("practice_hand_empty")]
    if not holding.is_sure:
        return by_rank(holding, rules)
    return [line("private_in_order", held=tuple(_name(slot, rules) for slot in holding.slots))]


def where_is(holding: Holding, rank: str) -> Line:
    places = holding.places_of(rank)
    return line("private_where", rank=rank, count=len(places), places=ordinals(places))


def card_at(holding: Holding, nth: int, rules: Rules) -> list[Line]:
    """Counted from one, and from the right if it is below zero."""
    if not 0 < abs(nth) <= len(holding.slots):
        return [line("private_count", count=len(holding.slots))]
    place = nth - 1 if nth > 0 else len(holding.slots) + nth
    if place >= holding.sure_places or (nth < 0 and not holding.is_sure):
        return []
    return [line("private_at", places=ordinals([place]), held=(_name(holding.slots[place], rules),))]


def last_to_come(holding: Holding, log: Log, drawn: dict[int, str]) -> Line:
    """`drawn` has the rank of each draw that has been seen, by the length of the log at that move."""
    for entry in log.backwards():
        if (moved := handover_in(entry)) and moved.taker == holding.player:
            return line("private_was_given", player=moved.giver, rank=moved.rank)
        if isinstance(entry.event, GoFish) and entry.state.drawer == holding.player:
            return line("private_drew", rank=drawn[entry.length]) if entry.length in drawn else line("private_not_seen")
    return line("private_nothing_yet")


def books(holding: Holding, rules: Rules) -> list[Line]:
    counts = Counter(slot.rank for slot in holding.slots)
    whole = ((rank, rules.book_size_of(rank)) for rank in rules.deck if counts[rank] >= rules.book_size_of(rank))
    return [
        line("private_book", rank=rank, count=size, places=ordinals(holding.places_of(rank)[:size]))
        for rank, size in list(whole)[:1]
    ]


def _name(slot: Slot, rules: Rules) -> Line:
    if slot.rank is None:
        return line("private_unread")
    return line("private_name", rank=slot.rank, suit=slot.suit if rules.exact_cards else None)
