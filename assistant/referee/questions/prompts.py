"""Questions that keep the count of cards right, and those at the end of a game."""

from dataclasses import dataclass, replace

from assistant.game.state import State
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    BareCount,
    Ending,
    HandHas,
    Laying,
    No,
    NoBook,
    NoCards,
    Okay,
    Ready,
    Refusing,
    Yes,
)
from assistant.referee.beliefs.clues import HandTold
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit, Mode
from assistant.referee.questions.question import Awaited, Question


class _AboutBooks(Question):
    """ "Yes, a book of tens" is that book, and not a yes and then another."""

    def answered_directly(self, draft: Draft, said: Meaning) -> Meaning | None:
        return super().answered_directly(draft, said) if said.is_a(Yes, Okay, No) else None

    def on_no(self, draft: Draft) -> None:
        draft.close_question()
        draft.names_the_turn = True


@dataclass(frozen=True)
class IsItDown(_AboutBooks):
    """The table has heard a whole book go into one hand. Any that are held are the rest of the last books."""

    about: Laying

    may_be_forestalled = True

    def words(self, state: State) -> Line:
        return line("lay_the_rest" if self.held else "lay_book", player=self.about.player, rank=self.about.rank)

    def awaited(self, state: State) -> Awaited:
        return Awaited(self.about.player, "book")

    def answered_directly(self, draft: Draft, said: Meaning) -> Meaning | None:
        return super().answered_directly(draft, Yes() if isinstance(said, Ready) else said)

    def on_yes(self, draft: Draft) -> None:
        draft.insisting = True
        self.settle(draft, self.about)

    def corrected(self, draft: Draft, move: Meaning) -> None:
        return None

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        """Naming one of the last books says nothing of the others."""
        replace(self, held=()).settle(draft, move)
        return move


@dataclass(frozen=True)
class DidYouLay(_AboutBooks):
    """A book has probably gone down with no word."""

    about: Laying

    def words(self, state: State) -> Line:
        return line("did_you_lay", player=self.about.player, rank=self.about.rank)

    def amended(self, draft: Draft, said: Meaning) -> None:
        return None

    def on_yes(self, draft: Draft) -> None:
        self.settle(draft, self.about)

    def on_no(self, draft: Draft) -> None:
        draft.insisting = True
        self.settle(draft, NoBook(self.about.player, self.about.rank))


class StartAgain(Question):
    """Only a plain yes gives up the game."""

    def words(self, state: State) -> Line:
        return line("confirm_new_game")

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        return self.plain_answer(draft, said, Ending.NEW_GAME)

    def on_yes(self, draft: Draft) -> None:
        draft.mode = Mode.GOING_AGAIN


def new_game(draft: Draft, said: Meaning) -> Meaning:
    draft.put(StartAgain())
    return said


class AnyLastBooks(_AboutBooks):
    def words(self, state: State) -> Line:
        return line("last_books")

    def on_yes(self, draft: Draft) -> None:
        self.settle(draft, Laying())


class PlayAgain(Question):
    """Its answers change the mode and not the game, so `observing` takes them first."""

    follows_the_result = True

    def words(self, state: State) -> Line:
        return line("play_again")

    def answer(self, draft: Draft, said: Meaning) -> None:
        if said.is_a(Yes, Okay, No) and not draft.circumstances.early:
            raise DoesNotFit


@dataclass(frozen=True)
class AnyCardsLeft(Question):
    player: str

    def words(self, state: State) -> Line:
        return line("cards_left", player=self.player)

    def answered_directly(self, draft: Draft, said: Meaning) -> Meaning | None:
        is_their_hand = isinstance(said, HandHas) and (said.player or said.speaker) in (None, self.player)
        if draft.circumstances.early or not (is_their_hand or said.has(Trait.ANSWERS_AN_ASK) or said.is_a(NoCards)):
            return None
        count = 0 if said.is_a(No, Refusing, NoCards) else said.count
        draft.tell(HandTold(count, player=self.player))
        draft.close_question()
        draft.end_the_draw()
        draft.sound, draft.names_the_turn = "heard", True
        return BareCount(count) if count else No() if count == 0 else Yes()
