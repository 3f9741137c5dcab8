"""Decides whether the cards that were shown still stand, once the log has been corrected or undone."""

from dataclasses import replace

from assistant.game.events import Ask, Book, Event, GoFish, HandIs, Leave, Ruling
from assistant.game.log import Log
from assistant.private_hand.holding import ShownCards, handover_in


def still_true(shown: ShownCards, player: str, before: Log, log: Log) -> ShownCards | None:
    """None after a misdeal, or a change to a move that had touched the hand before it was shown."""
    if shown.since > before.length:
        return None
    shared = log.shared_length(before)
    since = min(shown.since, shared)
    now = _effects(log, shared, player)
    for _, effect in _effects(before.first(shown.since), shared, player):
        if not now or now[0][1] != effect:
            return None
        since = now.pop(0)[0]
    is_redealt = any(map(_is_a_new_deal, log.events_after(max(since, shared))))
    return None if is_redealt else replace(shown, since=since)


def _effects(log: Log, after: int, player: str) -> list[tuple[int, object]]:
    return [(entry.length, effect) for entry in log.entries_after(after) if (effect := _effect(entry, player))]


def _effect(entry: Log, me: str) -> object:
    """What a move does to the hand, if anything. Who else took part makes no difference."""
    moved, held = handover_in(entry), (entry.before or entry).state.hand_before_drawing(me)
    match event := entry.event:
        case _ if moved and me in (moved.giver, moved.taker):
            return moved.taker == me, moved.rank, moved.suit, moved.count_heard
        case GoFish() if entry.state.drawer == me:
            return "drawn"
        case Ask(asker) if asker == me and not held.high:
            return "drawn"
        case HandIs(player, count) if player == me and count not in (None, held.exact):
            return event
        case Book(player) | Leave(player) if player == me:
            return event
    return event if _is_a_new_deal(event) else None


def _is_a_new_deal(event: Event | None) -> bool:
    return isinstance(event, Ruling) and event.slip == "misdeal" and event.outcome != "waived"
