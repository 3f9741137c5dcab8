"""Checks a move that the ears were unsure of, or that seems impossible."""

from dataclasses import dataclass, replace

from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, Topic, line
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareSuit,
    BookOf,
    Control,
    Correction,
    Giving,
    GotIt,
    HandHas,
    Laying,
    Leaving,
    LetItGo,
    Missed,
    Refusing,
    StockHas,
    TurnOf,
)
from assistant.referee.draft import Draft
from assistant.referee.outcomes import NotHeard
from assistant.referee.questions.missing_parts import HowMany, WhichRank
from assistant.referee.questions.question import Question

# The odds of a doubtful move that nobody confirmed or denied.
UNCONFIRMED = 0.3


@dataclass(frozen=True)
class DidYouSay(Question):
    about: Meaning
    # The question that a doubtful answer was meant for.
    earlier: Question | None = None

    is_a_check = True

    def words(self, state: State) -> Line:
        return words_to_check(self.about) or line("not_heard")

    @property
    def pending_ask(self) -> Asking | None:
        if self.earlier and self.about.is_a(BareRank, BareSuit, BareName):
            return self.earlier.pending_ask
        return super().pending_ask

    @property
    def guess(self) -> Meaning:
        return self.about

    def on_yes(self, draft: Draft) -> None:
        draft.insisting = True
        self.settle(draft, self.about)
        draft.remember(question=self.earlier)

    def on_no(self, draft: Draft) -> None:
        match self.about:
            case _ if self.earlier:
                draft.put(self.earlier.holding(*self.held))
            case Asking() as ask if self.held:
                draft.put(WhichRank(replace(ask, rank=None), held=self.held))
            case GotIt() if draft.state.drawer and draft.state.rules.exact_cards:
                self.settle(draft, Missed())
            case Giving(count=int()) as giving if not draft.state.ask:
                draft.put(HowMany(replace(giving, count=None)))
            case Correction() | Laying(seen=True) | Laying(is_another=True) | BookOf(seen=True):
                draft.close_question()
                draft.say("dropped")
            case _:
                draft.close_question()
                draft.note(NotHeard())

    def played_past(self, draft: Draft, said: Meaning) -> None:
        """Whether it was said after all is then left to hindsight."""
        if (
            self.about.is_a(Refusing, Giving, GotIt, Laying)
            and isinstance(said, Asking)
            and "seen" not in self.about.parts
        ):
            draft.odds = UNCONFIRMED
            draft.queued.append(self.about)
        super().played_past(draft, said)

    def restated(self, draft: Draft, said: Meaning, move: Meaning) -> Meaning:
        draft.insisting = True
        return super().restated(draft, said, move)


def doubt(draft: Draft, meant: Meaning, reason: str, **about: Topic) -> bool:
    """Checks the hearing of a move that seems impossible. False if it stands, or the bookkeeping is as doubtful."""
    if draft.insisting or not (draft.belief.is_narrated or draft.manner.followed):
        return False
    draft.say(reason, **about)
    draft.put(DidYouSay(meant))
    return True


def words_to_check(meant: Meaning) -> Line | None:
    """None if no harm comes of ignoring such a meaning."""
    match meant:
        case Correction(seen=True):
            key = "seen_instead"
        case Asking(player=str(), rank=str()):
            key = "ask"
        case Asking(rank=str()) | BareRank(rank=str()) | Correction(rank=str()):
            key = "rank"
        case Giving(count=int()) | BareCount(count=int()):
            key = "count"
        case Laying(is_another=True):
            key = "another_book"
        case Laying(rank=None):
            key = "unnamed_book"
        case HandHas(player=str(), count=0):
            key = "no_cards"
        case StockHas(count=0):
            key = "no_stock"
        case Refusing() | Giving() | GotIt() | Laying() | Control.UNDO | LetItGo() | BareSuit(suit=str()):
            key = meant.intent
        case BareName() | BookOf() | TurnOf() | Leaving() if meant.player:
            key = meant.intent
        case _:
            return None
    return line(f"guess_{key}", player=meant.player, rank=meant.rank, suit=meant.suit, count=meant.count)
