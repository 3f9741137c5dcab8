"""Puts a move into the log, with what always goes with it. Moves and the answers to questions both use these."""

from assistant.game.events import Ask, Book, Give, GoFish, TurnIs
from assistant.game.state import Exchange
from assistant.messages.meanings import Asking, Laying
from assistant.referee.draft import Draft
from assistant.referee.outcomes import BookScored
from assistant.referee.position import Phase


def keep_turn(draft: Draft, player: str) -> None:
    state = draft.state
    if state.turn != player:
        draft.record(TurnIs(player))
        if state.fisher == player and state.rules.catch_is_a_book():
            draft.say("tell_me_the_book")
    draft.end_the_draw()
    draft.names_the_turn = True


def record_go_fish(draft: Draft) -> None:
    draft.record(GoFish())
    draft.remember(phase=Phase.DRAWING if draft.state.drawer else Phase.ASKING_AND_ANSWERING, prompted=())
    draft.names_the_turn = True


def record_handover(draft: Draft, count: int | None) -> None:
    draft.record(Give(count))
    draft.names_the_turn = True
    if draft.state.exchange:
        score_pair(draft, draft.state.exchange)


def score_pair(draft: Draft, exchange: Exchange) -> None:
    asker, rank = exchange.ask.asker, exchange.ask.rank
    if not draft.state.rules.catch_is_a_book(rank) or any(book.rank == rank for book in exchange.books):
        return
    if rank is None:
        draft.remember(loose_books=(*draft.talk.loose_books, Laying(player=asker, late=True)))
    elif draft.state.in_play(rank):
        draft.record(Book(asker, rank))
        draft.sound = "book"
        draft.note(BookScored(asker, rank))


def record_unsettled(draft: Draft, said: Asking) -> None:
    """An ask that was answered and played past before all of it was known."""
    if draft.state.ask:
        record_go_fish(draft)
    asker = said.asker or draft.state.possible_turns[0]
    draft.record(Ask(asker, said.player if said.player != asker else None, said.rank, said.suit))
