"""Says which real cards must go back."""

from assistant.game.events import Book, Give, GoFish
from assistant.messages.lines import Line, line
from assistant.referee.position import Position


def cards_going_back(before: Position, after: Position, *, with_books: bool) -> list[Line]:
    """The real cards that moved on the strength of something now taken back."""
    shared = before.log.shared_length(after.log)
    kept: list[type] = [type(event) for event in after.log.events_after(shared)]
    lines: list[Line] = []
    for entry in before.log.backwards():
        if entry.length <= shared:
            break
        event, exchange = entry.event, entry.state.exchange
        if type(event) in kept:
            kept.remove(type(event))
        elif entry.is_unheard:
            continue
        elif isinstance(event, Book) and with_books:
            lines.append(line("book_removed", player=event.player, rank=event.rank))
        elif isinstance(event, GoFish) and entry.state.drawer:
            lines.append(line("put_card_back", player=entry.state.drawer))
        elif isinstance(event, Give) and exchange and exchange.ask.target and exchange.ask.rank:
            lines.append(line("give_cards_back", target=exchange.ask.target, rank=exchange.ask.rank))
    return lines


def draw_going_back(before: Position, after: Position) -> list[Line]:
    """The card that was drawn into an empty hand, if it turns out not to be that player's turn."""
    was, now = before.log.state, after.log.state
    was_told_to_draw = was.turn and was.draws_into_empty_hand and not before.talk.is_drawing
    if was.turn and was_told_to_draw and was.turn not in now.possible_turns and now.hand(was.turn).high == 0:
        return [line("put_card_back", player=was.turn)]
    return []
