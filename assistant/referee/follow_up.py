"""What follows once the moves are made: the result, one question, or whose turn it is."""

from assistant.game.events import Restore
from assistant.messages.meanings import Giving, Laying, TurnOf
from assistant.referee import endings
from assistant.referee.draft import Draft
from assistant.referee.questions.cases import next_in_the_case
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import HowMany, WhichPlayer, WhichRank
from assistant.referee.questions.prompts import AnyCardsLeft, IsItDown, PlayAgain
from assistant.referee.questions.question import Question


def follow_up(draft: Draft) -> None:
    """The result waits for anything that could change it."""
    if draft.state.over and not draft.has_new_question:
        draft.end_the_draw()
        draft.put(next_in_the_case(draft) or endings.last_books(draft) or PlayAgain())
    elif not draft.question and (question := _next_question(draft)):
        draft.put(question)


def after_silence(draft: Draft) -> bool:
    """Each thing that is held up gets one nudge. Whether there is anything to follow up."""
    state, question = draft.state, draft.question
    if state.over:
        draft.close_question()
        draft.close_case()
    elif draft.talk.is_drawing:
        draft.end_the_draw()
        draft.names_the_turn, draft.has_new_question = True, isinstance(question, AnyCardsLeft)
    elif question:
        if not (isinstance(question, HowMany) and state.hand_in_doubt):
            return False
        draft.close_question()
    elif (ask := state.ask) and ask.target:
        if draft.first_time(f"waiting {draft.log.length}"):
            draft.say("waiting" if ask.rank else "waiting_for_answer", player=ask.target, rank=ask.rank, suit=ask.suit)
        return False
    elif draft.talk.loose_books:
        called, *rest = draft.talk.loose_books
        draft.remember(loose_books=tuple(rest))
        if called.rank is None or state.in_play(called.rank):
            draft.put(DidYouSay(called) if called.seen else WhichPlayer(called) if called.rank else WhichRank(called))
    return True


def _next_question(draft: Draft) -> Question | None:
    state = draft.state
    if draft.wants_count and not state.ask:
        return HowMany(Giving())
    if (question := next_in_the_case(draft)) or state.ask:
        return question
    if not draft.talk.is_drawing and (question := _book_to_lay(draft)):
        return question
    if (player := state.hand_in_doubt) and draft.first_time(f"cards_left {player} {len(state.books)}"):
        return AnyCardsLeft(player)
    if not (state.turn or state.hand_in_doubt or draft.talk.is_drawing) and draft.first_time("whose_turn"):
        return WhichPlayer(TurnOf())
    return None


def _book_to_lay(draft: Draft) -> Question | None:
    state = draft.state
    still_in = [player for player in state.players if not state.is_out(player)]
    if not still_in:
        # The cards have all gone, so a book was laid unheard.
        rank = state.books_left[0]
        is_new = draft.first_time(f"whose {len(state.books)}")
        return WhichPlayer(Laying(rank=rank, late=True)) if is_new else None
    if len(still_in) == 1 and not state.stock.high:
        first, *rest = (Laying(player=still_in[0], rank=rank, late=True) for rank in state.books_left)
        is_all_there = state.hand(still_in[0]).high >= state.cards_in_play
        if is_all_there and draft.first_time(f"lay {first.player} {first.rank} {len(state.books)}"):
            return IsItDown(first, held=tuple(rest))
    lucky_fisher = state.fisher if state.exchange and state.exchange.lucky else None
    taker = draft.log.event.taker if isinstance(draft.log.event, Restore) else None
    for player in filter(None, (taker, lucky_fisher, state.turn)):
        for rank in state.heard_books(player):
            if draft.first_time(f"lay {player} {rank} {len(state.books)}"):
                return IsItDown(Laying(player=player, rank=rank))
    return None
