"""What follows once the moves are made: the result, one question, or whose turn it is."""

from assistant.game.events import Restore
from assistant.messages.meanings import Control, Giving, Laying
from assistant.referee import endings
from assistant.referee.beliefs.clues import Paused
from assistant.referee.beliefs.history import is_among
from assistant.referee.draft import Draft
from assistant.referee.interruptions import Mode
from assistant.referee.outcomes import Remark
from assistant.referee.questions import count_up
from assistant.referee.questions.cases import next_in_the_case
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import HowMany
from assistant.referee.questions.prompts import AnyCardsLeft, DidYouLay, IsItDown, PlayAgain, StartAgain
from assistant.referee.questions.question import Question

# It has lost track once this many recent clues have had no explanation.
LOST = 3.0


def follow_up(draft: Draft) -> None:
    """The result waits for anything that could change it."""
    is_needless = draft.state.over and not (draft.talk.counts or draft.has_new_question or count_up.is_in_doubt(draft))
    if isinstance(draft.question, HowManyBooks) and is_needless and draft.start.belief is not draft.belief:
        # The camera, or the call of the last book, has settled it.
        draft.close_question()
    if isinstance(draft.question, HowManyBooks | StartAgain) or draft.mode is not Mode.PLAYING:
        return
    if draft.state.over and not draft.has_new_question:
        draft.end_the_draw()
        _at_the_end(draft)
    elif not draft.question and (question := _next_question(draft)):
        draft.put(question)


def _at_the_end(draft: Draft) -> None:
    if question := next_in_the_case(draft):
        draft.put(question)
    elif not count_up.is_in_doubt(draft):
        draft.put(endings.last_books(draft) or PlayAgain())
    elif Control.NEVER_MIND in draft.understood:
        draft.say("unsure_of_the_result")
        draft.put(PlayAgain())
    else:
        count_up.begin(draft, count_up.occasion_now(draft))


def after_silence(draft: Draft) -> bool:
    """Each thing that is held up gets one nudge. Whether there is anything to follow up."""
    state, question = draft.state, draft.question
    if isinstance(question, HowManyBooks):
        if draft.start.attention.silences == 1 and draft.first_time(f"count {question.player} {draft.log.length}"):
            draft.note(Remark(question.words(state)))
        return False
    if state.over:
        draft.close_question()
        draft.close_case()
    elif draft.talk.is_drawing:
        draft.end_the_draw()
        draft.names_the_turn, draft.has_new_question = True, isinstance(question, AnyCardsLeft)
        if not (draft.manner.has_a_clock or draft.manner.reads_back or question):
            _in_a_lull(draft)
    elif question:
        if not (isinstance(question, HowMany) and state.hand_in_doubt):
            return False
        draft.close_question()
    elif ask := state.ask:
        _note_the_pause(draft)
        if ask.target and draft.manner.reads_back and draft.first_time(f"waiting {draft.log.length}"):
            draft.say("waiting" if ask.rank else "waiting_for_answer", player=ask.target, rank=ask.rank, suit=ask.suit)
        return False
    else:
        _in_a_lull(draft)
    return True


def _note_the_pause(draft: Draft) -> None:
    is_narrated = draft.belief.is_narrated and not draft.belief.is_incomplete
    if not (is_narrated or isinstance(draft.account.clue, Paused)):
        draft.tell(Paused())


def _in_a_lull(draft: Draft) -> None:
    """One question at most, and only about the score."""
    _note_the_pause(draft)
    state, talk, belief = draft.state, draft.talk, draft.belief
    if state.over:
        return
    if talk.loose_books:
        called, *rest = talk.loose_books
        draft.remember(loose_books=tuple(rest))
        if called.rank is None or state.in_play(called.rank):
            draft.put(DidYouSay(called))
    elif count_up.occasion_now(draft) == "all_out" and not belief.is_narrated:
        if draft.first_time("all_out"):
            count_up.begin(draft, "all_out")
    elif belief.bewilderment > LOST:
        if draft.wonder(HowManyBooks(state.seated[0], "in_play")):
            draft.remember(counts=())
            draft.say("lost_track")
    elif not talk.seen and (question := _silent_book(draft) or _book_to_lay(draft)) and draft.wonder(question):
        about = question.about
        draft.remember(wondered=(*talk.wondered[-state.rules.books_in_the_deck :], (about.player, about.rank)))


def _silent_book(draft: Draft) -> DidYouLay | None:
    for book in reversed(draft.belief.unheard):
        if is_among(book, draft.state.books) and (book.player, book.rank) not in draft.talk.wondered:
            return DidYouLay(Laying(book.player, book.rank, late=True))
    return None


def _next_question(draft: Draft) -> Question | None:
    state = draft.state
    if draft.wants_count and not state.ask:
        return HowMany(Giving())
    if (question := next_in_the_case(draft)) or state.ask:
        return question
    if not draft.manner.followed:
        return None
    if not draft.talk.is_drawing and (question := _book_to_lay(draft)):
        return question
    if (player := state.hand_in_doubt) in draft.manner.followed and draft.first_time(
        f"cards_left {player} {len(state.books)}"
    ):
        return AnyCardsLeft(str(player))
    return None


def _book_to_lay(draft: Draft) -> IsItDown | None:
    """One that the table has heard go into a hand, or all that are left if one player holds every card."""
    state = draft.state
    still_in = [player for player in state.players if not state.is_out(player)]
    if len(still_in) == 1 and not state.stock.high and len(state.books_left) == state.books_to_come:
        first, *rest = (Laying(player=still_in[0], rank=rank, late=True) for rank in state.books_left)
        is_all_there = state.hand(still_in[0]).high >= state.cards_in_play
        if is_all_there and draft.first_time(f"lay {first.player} {first.rank} {len(state.books)}"):
            return IsItDown(first, held=tuple(rest))
    lucky_fisher = state.fisher if state.exchange and state.exchange.lucky else None
    taker = draft.log.event.taker if isinstance(draft.log.event, Restore) else None
    for player in filter(None, (taker, lucky_fisher, state.turn)):
        for rank in state.heard_books(player):
            if (player, rank) not in draft.talk.wondered and draft.first_time(
                f"lay {player} {rank} {len(state.books)}"
            ):
                return IsItDown(Laying(player=player, rank=rank))
    return None
