"""Decides whether a fan is the whole hand, and what to say if it isn't."""

from collections import Counter

from assistant.game.sightings import Face, Glimpse, Side
from assistant.messages.lines import Line, line
from assistant.private_hand.holding import Holding, Slot


def objection_to(glimpse: Glimpse, holding: Holding) -> list[Line]:
    seen, least = len(glimpse.fan), len(holding.slots)
    most = max(least, holding.most)
    known = Counter(slot.rank for slot in holding.slots if slot.rank)
    faces = {(slot.rank, slot.suit) for slot in holding.slots if slot.suit}
    lacks_a_card = glimpse.has_a_doubt or known - Counter(rank for rank, _ in glimpse.fan) or faces - set(glimpse.fan)
    if seen > most:
        return [line("private_too_many", count=seen, expected=most)]
    if seen >= least and not (seen < most and lacks_a_card):
        return []
    how_many = line("private_some", count=seen, expected=least) if seen < least else line("private_not_all", count=seen)
    return [how_many, line(f"held_spread_{_where_it_was(glimpse.fan, holding) or glimpse.hidden or 'all'}")]


def fits(slot: Slot, face: Face) -> bool:
    return slot.rank in (None, face[0]) and slot.suit in (None, face[1])


def _where_it_was(fan: tuple[Face, ...], holding: Holding) -> Side | None:
    """If the rest are in the order that is known, that shows where the first one is missing."""
    rest, missing = list(fan), []
    for at, slot in enumerate(holding.slots):
        rest.pop(0) if rest and fits(slot, rest[0]) else missing.append(at)
    if rest or not missing or holding.unread > 1 or not holding.is_sure:
        return None
    sides: tuple[Side, ...] = ("left", "middle", "right")
    return sides[len(sides) * missing[0] // len(holding.slots)]
