"""What every question does, unless its own class does otherwise."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, NamedTuple

from assistant.game.deduction.findings import Charge
from assistant.game.state import State
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line
from assistant.messages.meanings import (
    Asking,
    BareRanks,
    Control,
    Correction,
    Giving,
    Laying,
    No,
    Okay,
    Refusing,
    Scrap,
    Yes,
)
from assistant.messages.observations import Expects
from assistant.referee.draft import Draft

Skill = Literal["ask", "answer", "fish", "book"]


class Awaited(NamedTuple):
    """Who the table is waiting for, and for what. Either may be None, for a question that is everyone's."""

    player: str | None
    skill: Skill | None


class _Subjects:
    """What a question may be about. A kind that has no use for one of these leaves it as None."""

    about: Meaning | None = None
    player: str | None = None
    charge: Charge | None = None


@dataclass(frozen=True)
class Question(_Subjects):
    # What was said meanwhile, and follows once this is settled.
    held: tuple[Meaning, ...] = field(default=(), kw_only=True)
    # The number of the clue that it is about. With none, its move is kept back until it is settled.
    clue: int | None = field(default=None, kw_only=True)

    expects: ClassVar[Expects] = "yes_no"
    follows_the_result: ClassVar[bool] = False
    # The speaker may be about to add the answer unasked, so the question should wait a moment.
    may_be_forestalled: ClassVar[bool] = False
    # It checks the referee's own belief, so "That's wrong" is its answer, and no undo.
    is_a_check: ClassVar[bool] = False

    def words(self, state: State) -> Line:
        raise NotImplementedError

    def buttons(self, state: State) -> list[Meaning]:
        """Its answers."""
        return [Yes(), No()]

    def awaited(self, state: State) -> Awaited:
        return Awaited(self.charge.player if self.charge else self.player, None)

    @property
    def pending_ask(self) -> Asking | None:
        """An ask that stays out of the log until this is settled."""
        return self.about if isinstance(self.about, Asking) and self.clue is None else None

    @property
    def guess(self) -> Meaning | None:
        """The reading that a yes would confirm."""
        return None

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        """What was meant, if this answers the question or must wait for it. None if it plays past it."""
        return self.amended(draft, said) or self.answered_directly(draft, said) or self.held_back(draft, said)

    def answered_directly(self, draft: Draft, said: Meaning) -> Meaning | None:
        if draft.circumstances.early:
            return None
        if said.is_a(Yes, Okay, No):
            self.on_no(draft) if isinstance(said, No) else self.on_yes(draft)
            return No() if isinstance(said, No) else Yes()
        if said.lead == "yes":
            # "Yes. Go fish!" answers the question, and then the ask.
            self.holding(said.with_parts(lead=None)).on_yes(draft)
            return Yes()
        return None

    def asked_again(self, draft: Draft) -> Meaning:
        """For a yes that isn't clear, where what it would do is hard to take back."""
        draft.say("plain_yes_or_no")
        draft.put(self)
        return Scrap.CHATTER

    def plain_answer(self, draft: Draft, said: Meaning, said_again: Meaning) -> Meaning | None:
        """For a question that would end the game. A hedge is asked again, and a no carries on."""
        if isinstance(said, Yes) and said.goes_on:
            return self.asked_again(draft)
        if draft.circumstances.early or not (said is said_again or said.is_a(Yes, Okay, No, Control.CARRY_ON)):
            return None
        draft.close_question()
        if said.is_a(No, Control.CARRY_ON):
            draft.say("carrying_on")
            draft.names_the_turn = True
            return No()
        self.on_yes(draft)
        return Yes()

    def on_yes(self, draft: Draft) -> None:
        raise NotImplementedError

    def on_no(self, draft: Draft) -> None:
        raise NotImplementedError

    def played_past(self, draft: Draft, said: Meaning) -> None:
        """The next move always gets out of a question, but what the question was holding isn't lost."""
        if (ask := self.pending_ask) and self.held and not said.has(Trait.ASIDE):
            draft.insisting = True
            draft.queued.extend((ask, *self.held))

    def amended(self, draft: Draft, said: Meaning) -> Meaning | None:
        """The move in question, said again in full or put right."""
        if not isinstance(about := self.about, Asking | Laying | Giving):
            return None
        is_of_its_kind = said.kind == about.kind
        if said.is_a(Correction, BareRanks) or (is_of_its_kind and said.lead in ("no", "correction")):
            fits = bool(said.count) == isinstance(about, Giving)
            return self.corrected(draft, _merged(about, said)) if fits else None
        parts = (
            (said.rank, about.rank),
            (said.suit, about.suit),
            (said.player, about.player),
            (said.speaker, about.speaker),
        )
        if is_of_its_kind and said.count == about.count and all(None in pair or pair[0] == pair[1] for pair in parts):
            return self.restated(draft, said, _merged(about, said))
        return None

    def corrected(self, draft: Draft, move: Meaning) -> Meaning | None:
        self.settle(draft, move)
        return move

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        self.settle(draft, move)
        return move

    def held_back(self, draft: Draft, said: Meaning) -> Meaning | None:
        """The one asked didn't wait for the referee, so their answer waits for the ask."""
        if not (
            self.pending_ask and (said.has(Trait.ANSWERS_AN_ASK) or (self.held and said.has(Trait.TELLS_THE_DRAW)))
        ):
            return None
        meant = (
            Refusing()
            if said.is_a(No, Refusing)
            else Giving(count=said.count)
            if said.has(Trait.ANSWERS_AN_ASK)
            else said
        )
        draft.put(self.holding(meant))
        return meant

    def holding(self, *more: Meaning) -> "Question":
        return replace(self, held=(*self.held, *more))

    def settle(self, draft: Draft, *moves: Meaning) -> None:
        draft.close_question()
        draft.queued[:0] = [*moves, *self.held]


def _merged(about: Meaning, said: Meaning) -> Meaning:
    names = ("player", "rank", "suit", "count", "asker", "seen", *(["speaker"] if said.kind == about.kind else []))
    return about.with_parts(**{name: value for name, value in said.parts.items() if name in names and value})
