"""Questions that must be settled before an ask can stand: whose turn it is, and what came of the last ask."""

from dataclasses import dataclass, replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import TurnIs
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Asking, BareCount, Giving
from assistant.referee.draft import Draft
from assistant.referee.moves.recording import keep_turn, record_go_fish, record_handover
from assistant.referee.questions.cases import charge_with_asking
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.questions.question import Awaited, Question


@dataclass(frozen=True)
class IsItTheirTurn(Question):
    """The ask was put to the player whose turn it seemed to be, or came from the one who has just drawn."""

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
            keep_turn(draft, self.player)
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

    def on_held(self, draft: Draft, speaker: str | None) -> None:
        draft.put(self)


@dataclass(frozen=True)
class DidTheyHaveAny(Question):
    """Play has gone on with no answer to the last ask, and either answer would fit."""

    about: Meaning

    def words(self, state: State) -> Line:
        ask = state.exchange.ask if state.exchange else None
        return line("had_any", player=ask.target, rank=ask.rank, suit=ask.suit) if ask else line("had_any")

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        draft.put(self)
        return said

    def answered_directly(self, draft: Draft, said: Meaning) -> Meaning | None:
        if said.is_a(Giving, BareCount) and said.lead == "yes" and not (self.held or draft.circumstances.early):
            self.on_yes(draft, said.count)
            return Giving(count=said.count)
        return super().answered_directly(draft, said)

    def on_yes(self, draft: Draft, count: int | None = None) -> None:
        if isinstance(self.about, Asking):
            record_handover(draft, count)
        self.settle(draft, self.about if isinstance(self.about, Asking) else Giving(count=count))

    def on_no(self, draft: Draft) -> None:
        record_go_fish(draft)
        self.settle(draft, self.about)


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
