"""Says which cards to move, so that the real hand matches the one that is kept.

Cards come out before any go back in, and each place is counted in the hand as the line before has left it.
"""

from assistant.game.events import Book, Give
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.private_hand.holding import Holding, Slot, handover_in
from assistant.private_hand.places import ordinals


def rearranging(before: Holding, now: Holding, state_before: State) -> list[Line]:
    exits = {slot: now.exits[slot.key] for slot in before.slots if slot.key in now.exits}
    untold = {slot: move for slot, move in exits.items() if not _needs_no_telling(slot, move, before, state_before)}
    hand = [slot for slot in before.slots if slot in untold or slot not in exits]

    def take_out(slots: list[Slot]) -> tuple[Line, ...]:
        places = ordinals(map(hand.index, slots))
        hand[:] = [slot for slot in hand if slot not in slots]
        return places

    never_came = [slot for slot in hand if slot.key not in now.keys]
    lines = [line("private_goes_back", places=take_out(never_came))] if never_came else []
    for move in dict.fromkeys(untold.values()):
        slots = [slot for slot in untold if untold[slot] is move]
        lines.append(_going(move, slots, take_out(slots), before))
    held = {slot.key for slot in before.slots}
    for at, slot in enumerate(now.slots):
        if slot.rank and slot.key in before.keys and slot.key not in held:
            lines.append(line("private_comes_back", rank=slot.rank, places=ordinals([at])))
    # The table's count may be too low, and nobody should keep a card back without knowing.
    for moved in filter(None, map(handover_in, dict.fromkeys(untold.values()))):
        if not moved.suit and (kept := now.places_of(moved.rank)):
            lines.append(line("private_left_over", rank=moved.rank, count=len(kept), places=ordinals(kept)))
    return lines


def _needs_no_telling(slot: Slot, move: Log, before: Holding, state: State) -> bool:
    """A whole book, or the answer to an ask, has been pointed out already. An unread card is only a guess."""
    if slot.rank is None:
        return True
    if isinstance(move.event, Book):
        return len(before.places_of(slot.rank)) >= state.rules.book_size_of(slot.rank)
    return isinstance(move.event, Give) and move.state.exchange is not None and move.state.exchange.ask == state.ask


def _going(move: Log, slots: list[Slot], places: tuple[Line, ...], before: Holding) -> Line:
    moved, rank, count = handover_in(move), slots[0].rank, len(slots)
    if moved is None:
        return line("private_rest_of_book", rank=rank, count=count, places=places)
    # If only the count was misheard, they have all been handed over already.
    earlier = (handover_in(each) for each in before.exits.values() if each.length == move.length)
    if any(each and each._replace(count_heard=moved.count_heard) == moved for each in earlier):
        return line("private_if_kept", rank=rank, count=count, places=places)
    return line("private_hand_over", player=moved.taker, rank=rank, count=count, places=places)
