"""The end of a game, which a house rule or a player's leaving may bring early."""

from assistant.game.events import End, Give
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Amendment, BookOf, BooksHeld, Control, Correction, Laying, NoBook, NotThat
from assistant.messages.observations import Reading
from assistant.referee.draft import Draft
from assistant.referee.questions.prompts import AnyLastBooks
from assistant.referee.questions.question import Question


def corrects_a_result(reading: Reading) -> bool:
    """A book that is simply called may be one that was dealt in the next game."""
    if isinstance(said := reading.first, Laying):
        return reading.is_sure and (said.late or said.lead in ("no", "correction"))
    corrections = (Amendment, BookOf, NoBook, Control.UNDO, Control.WRONG, Correction, NotThat, BooksHeld)
    return reading.is_sure and said.is_a(*corrections)


def why_it_ended(state: State) -> list[Line]:
    if not state.books_to_come or state.end == End() or state.first_out:
        return []
    if state.has_reached_its_goal:
        return [line("ended_by_goal", count=state.first_to)]
    if len(state.seated) == 1:
        return [line("ended_alone", player=state.seated[0])]
    if state.rules.ends_when_a_hand_is_empty and state.has_an_empty_hand:
        return [line("ended_by_hand", player=min(state.seated, key=lambda each: state.hand_before_drawing(each).high))]
    return [line("ended_by_stock" if state.rules.ends_on_empty_stock and not state.stock.high else "ended_by_round")]


def last_books(draft: Draft) -> Question | None:
    """The move that ended the game early may have made a book, so the result waits for it."""
    state, exchange = draft.state, draft.state.exchange
    if (
        not state.books_to_come
        or len(state.seated) == 1
        or state.end == End()
        or state.has_reached_its_goal
        or state.first_out
    ):
        return None
    # A draw may be lucky too, and that takes the ending back if the last card is only due to the next player.
    may_have_one = state.rules.redraws_several or bool(state.drawer and exchange and not exchange.books)
    if exchange and not exchange.books and isinstance(exchange.answer, Give) and (rank := exchange.ask.rank):
        may_have_one |= bool(state.in_play(rank) and state.could_lay(exchange.ask.asker, rank))
    return AnyLastBooks() if may_have_one and not draft.start.log.state.over else None
