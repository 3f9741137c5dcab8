"""Questions about an ask: whether it was out of turn, and what came of the one before."""

from dataclasses import dataclass, replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import TurnIs
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Asking, BareCount, Giving, No, Okay, Yes
from assistant.messages.steps import Flag
from assistant.referee.beliefs.clues import Answered
from assistant.referee.draft import Draft
from assistant.referee.questions.cases import charge_with_asking
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.questions.question import Awaited, Question


@dataclass(frozen=True)
class IsItTheirTurn(Question):
    """The ask was put to the player whose turn it seemed to be."""

    about: Asking
    player: str
    charge: Charge | None = None

    is_a_check = True

    def words(self, state: State) -> Line:
        had_the_turn = self.player in (state.turn, state.exchange and state.exchange.ask.asker)
        return line("still_turn" if had_the_turn else "their_turn", player=self.player)

    @property
    def guess(self) -> Meaning:
        return self.about

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        draft.put(self)
        return said

    def on_yes(self, draft: Draft) -> None:
        if self.about.player == self.player:
            out_of_turn(draft, self, self.about, self.about.asker)
        else:
            draft.insisting = True
            self.settle(draft, replace(self.about, asker=self.player))

    def on_no(self, draft: Draft) -> None:
        others = [other for other in draft.state.seated if other != self.player]
        if self.player not in draft.state.possible_turns:
            out_of_turn(draft, self, self.about, self.about.asker)
        elif len(others) == 1:
            draft.record(TurnIs(others[0]))
            self.settle(draft, replace(self.about, asker=others[0]))
        else:
            draft.put(WhoIsAsking(self.about, held=self.held))


@dataclass(frozen=True)
class WhoIsAsking(WhichPlayer):
    about: Asking
    # Whose turn it is, if the table has confirmed that the ask came from someone else.
    player: str | None = None
    charge: Charge | None = None

    may_be_forestalled = False

    def words(self, state: State) -> Line:
        return line("who_asked" if self.player else "whose_turn")

    def awaited(self, state: State) -> Awaited:
        return Question.awaited(self, state)

    def on_named(self, draft: Draft, player: str) -> None:
        if self.player:
            out_of_turn(draft, self, self.about, player)
        else:
            draft.record(TurnIs(player))
            self.settle(draft, replace(self.about, asker=player))


@dataclass(frozen=True)
class DidTheyHaveAny(Question):
    """Play has gone on with no answer to this ask, and the turn hangs on it. `clue` is the ask that came next."""

    about: Asking

    def words(self, state: State) -> Line:
        return line("had_any", player=self.about.player, rank=self.about.rank, suit=self.about.suit)

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        if draft.circumstances.early or not (
            said.is_a(Yes, Okay, No) or (said.is_a(Giving, BareCount) and said.lead == "yes")
        ):
            return None
        number, account = self.clue or draft.account.length, draft.account
        draft.account = account.first(number - 1).then(
            Answered(not isinstance(said, No), said.count), *account.clues_after(number - 1)
        )
        draft.names_the_turn = True
        self.settle(draft)
        return No() if isinstance(said, No) else Yes()


def suspect_someone_of_asking(draft: Draft, ask: Asking) -> None:
    """Out of turn, since the ask was put to the player whose turn it is."""
    others = [player for player in draft.state.seated if player != ask.player]
    charge = Charge("out_of_turn", others[0] if len(others) == 1 else None, ask.rank)
    draft.flags.append(Flag(charge.slip, charge.player, charge.rank))
    draft.put(IsItTheirTurn(ask, player=draft.state.possible_turns[0], charge=charge))


def out_of_turn(draft: Draft, question: Question, ask: Asking, asker: str | None) -> None:
    """If it turns out that the rightful player asked after all, it was the name that was misheard."""
    state = draft.state
    others = [other for other in state.seated if other not in state.possible_turns]
    asker = asker or (others[0] if len(state.seated) == 2 and others else None)
    if asker is None:
        draft.put(WhoIsAsking(ask, state.possible_turns[0], question.charge, held=question.held))
    elif asker in state.possible_turns:
        question.settle(draft, replace(ask, asker=asker))
    else:
        charge_with_asking(draft, ask, asker, question.held)
        if question.charge and question.charge.player:
            # It was flagged when the ask was heard.
            draft.flags.clear()
