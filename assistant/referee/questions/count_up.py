"""Settles the score by asking each player for their books, or from what they say unasked."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.events import End, ScoreIs
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import BareCount, BooksHeld, Correction, Ending, Laying
from assistant.referee.beliefs.beam import Belief
from assistant.referee.beliefs.history import is_among
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import CountedUp
from assistant.referee.questions.question import Question

# A result is given with no count-up if the score is this likely, and no book is likelier than this to have been missed.
SURE_OF_THE_SCORE, MAY_HAVE_MISSED = 0.95, 0.15
# Whether the game goes on afterwards, is ending with cards left, or has used them all.
Occasion = Literal["in_play", "early", "all_out"]


@dataclass(frozen=True)
class HowManyBooks(Question):
    player: str
    occasion: Occasion = "in_play"
    # Counts that didn't add up. One new count may be all that it takes to mend them.
    refused: tuple[tuple[str, int], ...] = ()

    expects = "count"

    def words(self, state: State) -> Line:
        return line("how_many_books", player=self.player)

    def buttons(self, state: State) -> list[Meaning]:
        return [BooksHeld(self.player, count) for count in range(state.rules.books_in_the_deck + 1)]

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        # "I have a pair" is a count of one, unless it is the call of the pair that ended the game.
        may_be_a_call = not draft.talk.counts and any(each in draft.belief.uncalled for each in draft.state.books[-1:])
        is_one = isinstance(said, Laying) and not (said.rank or said.seen or may_be_a_call)
        if not (is_one or (said.is_a(BooksHeld, BareCount, Correction) and said.count is not None)):
            return None
        # "No, four" puts the last count right.
        last = (
            draft.talk.counts[-1][0]
            if draft.talk.counts and (said.lead in ("no", "correction") or isinstance(said, Correction))
            else None
        )
        is_for_themselves = said.speaker not in dict(draft.talk.counts) and not draft.talk.helpers
        player = said.player or last or (said.speaker if is_for_themselves else None) or self.player
        _note(draft, meant := BooksHeld(player, 1 if is_one else said.count))
        _go_on(draft, self.occasion, self.refused)
        return meant


class EndNow(Question):
    """There are cards left, so only a plain yes ends the game. So does counting the books."""

    def words(self, state: State) -> Line:
        return line("confirm_end")

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        if isinstance(said, BooksHeld) and (player := said.player or said.speaker):
            return HowManyBooks(player, "early").answer(draft, said)
        return self.plain_answer(draft, said, Ending.GAME_OVER)

    def on_yes(self, draft: Draft) -> None:
        draft.record(End())


def is_in_doubt(draft: Draft) -> bool:
    """Whether the score is."""
    belief, state = draft.belief, draft.state
    if (
        belief.is_narrated
        or state.first_out
        or all(dict(draft.talk.counts).get(player) == state.score[player] for player in state.seated)
    ):
        return False
    may_lack_one = state.books_to_come > 0 and (belief.has_skipped or belief.unlogged_books > MAY_HAVE_MISSED)
    return _has_an_unconfirmed_book(belief, state) or may_lack_one or belief.score_odds < SURE_OF_THE_SCORE


def _has_an_unconfirmed_book(belief: Belief, state: State) -> bool:
    if belief.is_watched:
        # A book that the camera hasn't seen may be another's, or one that was called twice.
        return belief.seen_books < len(state.books) or any(book.rank is None for book in state.books)
    # In pairs, one catch that is given to the wrong asker moves a point, and only its being called would show that.
    has_an_uncalled_pair = state.rules.book_size == 2 and bool(belief.uncalled)
    return has_an_uncalled_pair or any(is_among(book, belief.unheard) for book in state.books)


def begin(draft: Draft, occasion: Occasion, opening: str = "count_up") -> None:
    if any(player not in dict(draft.talk.counts) for player in draft.state.seated) and not isinstance(
        draft.start.talk.question, HowManyBooks
    ):
        draft.say(opening)
    _go_on(draft, occasion)


def asked_for(draft: Draft, said: Meaning) -> Meaning:
    draft.remember(counts=())
    begin(draft, occasion_now(draft))
    return said


def occasion_now(draft: Draft) -> Occasion:
    state = draft.state
    return (
        "all_out" if state.books_to_come - draft.belief.unlogged_books < 0.5 else "early" if state.over else "in_play"
    )


def game_over(draft: Draft, said: Meaning) -> Meaning:
    occasion: Occasion = "all_out" if said is Ending.ALL_OUT or occasion_now(draft) == "all_out" else "early"
    if is_in_doubt(draft) or (occasion == "all_out" and not draft.state.over):
        begin(draft, occasion)
    elif not draft.state.over:
        draft.put(EndNow())
    return said


def books_held(draft: Draft, said: Meaning) -> Meaning:
    """Said unasked. It stands at once if it can, and otherwise the others are asked for theirs."""
    state, player = draft.state, said.player or said.speaker
    if player is None or said.count is None:
        raise DoesNotFit
    _note(draft, meant := BooksHeld(player, said.count))
    more = said.count - state.score[player]
    if more > state.books_to_come or (more and state.over):
        begin(draft, occasion_now(draft))
    else:
        draft.record(ScoreIs(player, said.count))
        draft.note(CountedUp())
    return meant


def _note(draft: Draft, said: BooksHeld) -> None:
    others = (each for each in draft.talk.counts if each[0] != said.player)
    draft.remember(counts=(*others, (said.player, said.count)))


def _go_on(draft: Draft, occasion: Occasion, refused: tuple[tuple[str, int], ...] = ()) -> None:
    state, whole = draft.state, draft.state.rules.books_in_the_deck
    counts = {player: count for player, count in state.score.items() if player not in state.seated} | dict(
        draft.talk.counts
    )
    if sum((mended := dict(refused) | counts).values()) == whole:
        counts = mended
    if waiting := [player for player in state.seated if player not in counts]:
        draft.put(HowManyBooks(waiting[0], occasion, refused))
        return
    if state.unscored and sum(counts.values()) == whole:
        # They have counted the books that a penalty took, too.
        for place in state.unscored:
            counts[state.books[place].player] = max(0, counts[state.books[place].player] - 1)
    total = sum(counts.values()) + len(state.unscored)
    if total > whole:
        draft.say("too_many_books", count=total, most=whole)
        draft.remember(counts=())
        draft.put(HowManyBooks(state.seated[0], occasion, tuple(counts.items())))
        return
    if total < whole and occasion == "all_out":
        draft.say("too_few_books", count=total, most=whole)
    draft.close_question()
    draft.remember(counts=tuple(counts.items()))
    _settle(draft, counts, is_the_end=occasion != "in_play" or total == whole)


def _settle(draft: Draft, counts: dict[str, int], *, is_the_end: bool) -> None:
    """Those who lose books come first, so that there are some for the others to gain."""
    while counts:
        player = min(counts, key=lambda each: counts[each] - draft.state.score[each])
        draft.record(ScoreIs(player, counts.pop(player)))
    if is_the_end and not draft.state.over:
        draft.record(End())
    draft.note(CountedUp())
    draft.names_the_turn = True
