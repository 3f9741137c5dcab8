"""Questions about a case: whether a move was heard right, whether a slip happened, and "let it go"."""

from dataclasses import dataclass, replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, HandIs, Ruling
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    BareRanks,
    Control,
    Correction,
    Giving,
    Had,
    Laying,
    LetItGo,
    Missed,
    No,
    Okay,
    Report,
    Why,
    Yes,
)
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import NotHeard
from assistant.referee.position import Case
from assistant.referee.questions.missing_parts import WhichRank
from assistant.referee.questions.question import Question
from assistant.referee.slips import rulings, suspicions


class CaseQuestion(Question):
    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        if said.is_a(LetItGo, Control.CARRY_ON):
            draft.close_question()
            return let_it_go(draft, said, self)
        if isinstance(self, DidItHappen) and isinstance(said, Yes) and said.goes_on:
            return self.asked_again(draft)
        if (is_yes := self._agrees(draft, said)) is None:
            return (self.amended(draft, said) or self.held_back(draft, said)) if self.pending_ask else None
        draft.close_question()
        draft.names_the_turn = True
        self.on_confirmed(draft, said) if is_yes else self.on_no(draft)
        return Yes() if is_yes else No()

    def on_confirmed(self, draft: Draft, said: Meaning) -> None:
        self.on_yes(draft)

    def played_past(self, draft: Draft, said: Meaning) -> None:
        """The question comes back once, since a quick answer to an ask often talks over it."""
        if self.pending_ask:
            draft.remember(case=None)
            super().played_past(draft, said)
        elif (case := draft.talk.case) and case.is_open and not isinstance(said, Report):
            is_dropped = case.was_played_past or said.is_a(Asking, BareRanks)
            draft.remember(case=case.closed() if is_dropped else replace(case, was_played_past=True))

    def _agrees(self, draft: Draft, said: Meaning) -> bool | None:
        waiting, pending, charge = draft.state.ask, self.pending_ask, self.charge
        asked = waiting.target if waiting else pending.player if pending else None
        is_for_the_ask = said.speaker is not None and said.speaker == asked and not (charge and charge.player == asked)
        if draft.circumstances.early and asked:
            return None
        if said.is_a(Yes, Okay, No):
            # The one who was asked may check the referee's hearing too, but is likelier to be answering the ask.
            return None if is_for_the_ask and not isinstance(said, Okay) else not isinstance(said, No)
        if charge is None:
            return None
        if isinstance(said, Missed) and said.lead != "yes" and said.speaker in (None, charge.player):
            # "I didn't."
            return False
        if said.rank not in (None, charge.rank) or said.player not in (None, charge.player):
            return None
        owns_up = isinstance(said, Report) and said.slip == charge.slip and said.speaker in (None, charge.player)
        hands_over = isinstance(said, Giving) and not asked and (said.lead == "yes" or charge.slip == "withheld")
        had_them = isinstance(said, Had) and charge.slip == "withheld"
        return True if (owns_up and not said.player) or hands_over or had_them else None


@dataclass(frozen=True)
class WasItHeardRight(CaseQuestion):
    """The move doesn't add up, and a mishearing is likelier than a slip."""

    about: Meaning

    is_a_check = True

    def words(self, state: State) -> Line:
        about = self.about
        key = "heard_give_some" if isinstance(about, Giving) and not about.count else f"heard_{about.intent}"
        asker = about.asker if isinstance(about, Asking) else None
        return line(key, asker=asker, player=about.player, rank=about.rank, suit=about.suit, count=about.count)

    def buttons(self, state: State) -> list[Meaning]:
        return [Yes(), No(), Why(), LetItGo()]

    @property
    def pending_ask(self) -> None:
        return None

    @property
    def guess(self) -> Meaning:
        return self.about

    def on_yes(self, draft: Draft) -> None:
        if case := draft.talk.case:
            draft.remember(case=replace(case, heard=None))
            if not case.charges:
                suspicions.say_that_it_does_not_add_up(draft, case)

    def on_no(self, draft: Draft) -> None:
        if (case := draft.talk.case) is None:
            return
        draft.remember(case=None)
        draft.is_correction = True
        if isinstance(case.heard, Asking) and draft.log.events_after(case.at):
            draft.put(WhichRank(Correction(old_rank=case.heard.rank, is_of_the_ask=True)))
        elif draft.log.latest(lambda event: isinstance(event, Ask)) in draft.log.entries_after(case.at):
            draft.say("misheard_earlier")
        else:
            draft.go_back_to(case.at - 1)
            draft.end_the_draw()
            draft.note(NotHeard())
            draft.names_the_turn = False


@dataclass(frozen=True)
class DidItHappen(CaseQuestion):
    charge: Charge
    # An ask out of turn, which is kept out of the log until the table has said whose turn it was.
    about: Asking | None = None

    is_a_check = True

    def words(self, state: State) -> Line:
        charge = self.charge
        key = f"confirm_{charge.slip}"
        if charge.slip == "misdeal" and charge.count:
            key = "confirm_short_hand"
        elif charge.slip == "unshown_book" and not charge.rank:
            key = "confirm_some_book"
        return line(key, player=charge.player, asker=charge.asker, rank=charge.rank, suit=charge.suit)

    def buttons(self, state: State) -> list[Meaning]:
        return [Yes(), No(), Why(), LetItGo()]

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        draft.put(self)
        return said

    def on_confirmed(self, draft: Draft, said: Meaning) -> None:
        # There has been time enough to look at a drawn card.
        draft.end_the_draw()
        if draft.talk.case:
            draft.close_case()
            kept_back = said.count if said.is_a(Giving, Had) and self.charge.slip == "withheld" else None
            rulings.rule(draft, replace(self.charge, count=self.charge.count or kept_back), self)

    def on_no(self, draft: Draft) -> None:
        draft.end_the_draw()
        if (case := draft.talk.case) is None:
            return
        charge, rest = self.charge, case.charges[1:]
        draft.remember(case=replace(case, charges=rest))
        if self.about and charge.player:
            self._it_was_their_turn(draft, self.about, charge.player)
        elif charge.slip == "misdeal" and charge.count:
            # The missing cards are still in the stock, so the counts are as they were dealt.
            if entry := draft.log.latest(lambda event: isinstance(event, HandIs) and event.player == charge.player):
                draft.take_back(entry)
            draft.say("make_up_the_hand", player=charge.player, count=charge.count)
        elif charge.slip == "unshown_book" and charge.rank and rulings.is_still_held(draft.log, charge):
            draft.put(DidIMissTheBook(Laying(charge.player, charge.rank, late=True)))
        elif not rest:
            _apologise(draft, case)

    def _it_was_their_turn(self, draft: Draft, ask: Asking, player: str) -> None:
        state = draft.state
        draft.remember(case=None)
        if len(state.seated) == 2 and ask.speaker is None and not state.ask and ask.player == state.turn:
            # The table has just confirmed the turn, so it was the name that was misheard.
            draft.queued.extend((replace(ask, asker=state.turn, player=player), *self.held))
            return
        draft.insisting = True
        draft.queued.extend((replace(ask, asker=player), *self.held))


@dataclass(frozen=True)
class DidIMissTheBook(CaseQuestion):
    about: Laying

    def words(self, state: State) -> Line:
        return line("missed_book", player=self.about.player, rank=self.about.rank)

    def on_yes(self, draft: Draft) -> None:
        draft.remember(case=None)
        draft.queued.append(self.about)

    def on_no(self, draft: Draft) -> None:
        if (case := draft.talk.case) and not case.charges:
            _apologise(draft, case)


class DidIMissAMove(CaseQuestion):
    """A slip has been reported in a move that the referee never heard."""

    def words(self, state: State) -> Line:
        return line("missed")

    def on_yes(self, draft: Draft) -> None:
        draft.say("cannot_rule")

    def on_no(self, draft: Draft) -> None:
        draft.say("dropped")


def next_in_the_case(draft: Draft) -> Question | None:
    if (case := draft.talk.case) is None or not case.is_open:
        return None
    return WasItHeardRight(case.heard) if case.heard else DidItHappen(case.charges[0])


def charge_with_asking(
    draft: Draft, ask: Asking, player: str, held: tuple[Meaning, ...] = (), thought: str | None = None
) -> None:
    """Out of turn, when it was `thought` to be another's."""
    if thought:
        draft.say("thought_turn", player=thought)
    suspicions.accuse(draft, charge := Charge("out_of_turn", player, ask.rank))
    draft.put(DidItHappen(charge, replace(ask, asker=player), held=held))


def let_it_go(draft: Draft, said: Meaning, question: Question | None = None) -> Meaning:
    """Before a ruling, nothing is done about it. Just after one, the cards stay put right and the penalty is lifted."""
    case, entry = draft.talk.case, draft.log.latest(lambda event: isinstance(event, Ask | Ruling))
    ruling = entry.event if entry and isinstance(entry.event, Ruling) else None
    if case and case.is_open:
        for charge in case.charges[:1]:
            draft.record(Ruling(charge.slip, charge.player, charge.rank, "waived"))
        draft.close_case()
        if question and question.pending_ask:
            rulings.void_unheard_ask(draft, question.pending_ask, question.held)
    elif entry and ruling and ruling.outcome == "penalty" and ruling.slip != "misdeal":
        draft.amend(entry, outcome="waived")
        draft.is_correction = True
    elif question is None:
        raise DoesNotFit
    draft.say("waived")
    draft.end_the_draw()
    draft.names_the_turn = True
    return LetItGo()


def _apologise(draft: Draft, case: Case) -> None:
    draft.say("my_mistake" if case.proof else "no_slip")
