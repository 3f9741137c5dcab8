"""How a meaning, a question and the rest of the conversation are saved. Every later release must read these."""

from dataclasses import fields
from typing import Annotated, Any, Self, get_type_hints

from pydantic import BaseModel, ConfigDict, Field

from assistant.game.deduction.findings import Charge
from assistant.game.deduction.proofs import Proof
from assistant.game.events import Slip
from assistant.game.sightings import Place
from assistant.messages.kinds import KINDS, Lead, Meaning
from assistant.messages.meanings import Laying, Player, Setting, meaning_called
from assistant.referee.position import Case, Phase, Talk, Told
from assistant.referee.questions.cases import DidIMissAMove, DidIMissTheBook, DidItHappen, WasItHeardRight
from assistant.referee.questions.count_up import EndNow, HowManyBooks, Occasion
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import HowMany, WhichPlayer, WhichRank, WhichSuit
from assistant.referee.questions.prompts import AnyCardsLeft, AnyLastBooks, DidYouLay, IsItDown, PlayAgain, StartAgain
from assistant.referee.questions.question import Question
from assistant.referee.questions.turns import DidTheyHaveAny, IsItTheirTurn, WhoIsAsking
from assistant.storage.saved_checks import MOST_CARDS

QUESTIONS: dict[str, type[Question]] = {
    **{"player": WhichPlayer, "rank": WhichRank, "suit": WhichSuit, "count": HowMany, "guess": DidYouSay},
    **{"asker": WhoIsAsking, "turn": IsItTheirTurn, "had_any": DidTheyHaveAny},
    **{"heard": WasItHeardRight, "slip": DidItHappen, "missed_book": DidIMissTheBook, "missed": DidIMissAMove},
    **{"lay": IsItDown, "cards_left": AnyCardsLeft, "last_books": AnyLastBooks, "play_again": PlayAgain},
    **{"did_you_lay": DidYouLay, "books": HowManyBooks, "end_now": EndNow, "start_again": StartAgain},
}
_KINDS = {question: kind for kind, question in QUESTIONS.items()}
Count = Annotated[int, Field(ge=0, le=MOST_CARDS)]


class _Saved(BaseModel):
    model_config = ConfigDict(frozen=True)


class SavedPlayer(_Saved):
    model_config = ConfigDict(from_attributes=True)

    name: str
    nicknames: tuple[str, ...] = ()


class SavedMeaning(_Saved):
    name: str
    player: str | None = None
    rank: str | None = None
    suit: str | None = None
    count: int | None = None
    asker: str | None = None
    old_player: str | None = None
    old_rank: str | None = None
    old_count: int | None = None
    lead: Lead | None = None
    speaker: str | None = None
    late: bool = False
    seen: bool = False
    slip: Slip | None = None
    topic: str | None = None
    players: tuple[SavedPlayer, ...] = ()
    option: str | None = None
    setting: Setting = None
    move: int | None = None
    # Its own words, or else a pronoun, "another" for a second pair, or "ask" for a correction of the ask.
    text: str | None = None

    @classmethod
    def of(cls, meaning: Meaning) -> Self:
        parts = meaning.parts
        mark = "another" if "is_another" in parts else "ask" if "is_of_the_ask" in parts else parts.get("pronoun")
        return cls.model_validate({"name": meaning.intent, "text": mark} | parts)

    def opened(self) -> Meaning:
        if self.name not in KINDS:
            raise ValueError(f"Nothing means {self.name}.")
        players = tuple(Player(each.name, each.nicknames) for each in self.players)
        marks = {"is_another": self.text == "another", "is_of_the_ask": self.text == "ask", "pronoun": self.text}
        return meaning_called(self.name, **dict(self) | marks | {"players": players})


class SavedQuestion(_Saved):
    kind: str
    about: SavedMeaning | None = None
    player: str | None = None
    held: tuple[SavedMeaning, ...] = ()
    earlier: "SavedQuestion | None" = None
    charge: Charge | None = None
    clue: Annotated[int, Field(ge=1)] | None = None
    occasion: Occasion | None = None
    refused: tuple[tuple[str, Count], ...] = ()

    @classmethod
    def of(cls, question: Question) -> Self:
        earlier = question.earlier if isinstance(question, DidYouSay) else None
        return cls(
            kind=_KINDS[type(question)],
            about=SavedMeaning.of(question.about) if question.about else None,
            player=question.player,
            held=tuple(map(SavedMeaning.of, question.held)),
            earlier=cls.of(earlier) if earlier else None,
            charge=question.charge,
            clue=question.clue,
            occasion=question.occasion if isinstance(question, HowManyBooks) else None,
            refused=question.refused if isinstance(question, HowManyBooks) else (),
        )

    def opened(self) -> Question:
        parts: dict[str, Any] = dict(self) | {
            "about": self.about and self.about.opened(),
            "held": tuple(each.opened() for each in self.held),
            "earlier": self.earlier and self.earlier.opened(),
        }
        try:
            kind = QUESTIONS[self.kind]
            question = kind(**{each.name: parts[each.name] for each in fields(kind) if parts[each.name] is not None})
        except (KeyError, TypeError) as error:
            raise ValueError(f"There is no such question as this {self.kind}.") from error
        wanted = get_type_hints(kind).get("about", object)
        if not isinstance(question.about, wanted):
            raise ValueError(f"A {self.kind} can't be about that.")
        return question


class SavedCase(_Saved):
    slip: Slip | None
    at: int
    charges: tuple[Charge, ...] = ()
    heard: SavedMeaning | None = None
    proof: Proof | None = None
    was_played_past: bool = False

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls.model_validate(vars(case) | {"heard": case.heard and SavedMeaning.of(case.heard)})

    def opened(self) -> Case:
        return Case(
            self.slip,
            self.at,
            self.charges,
            self.heard.opened() if self.heard else None,
            self.proof,
            self.was_played_past,
        )


_AS_THEY_ARE = (
    *("prompted", "after_bare_no", "seen", "dismissed", "count_was_assumed", "told", "unanswered", "quiet_until"),
    *("wondered", "counts", "helpers", "seconds_left"),
)


class SavedTalk(_Saved):
    question: SavedQuestion | None = None
    waiting_for_draw: bool = False
    prompted: tuple[str, ...] = ()
    loose_books: tuple[SavedMeaning, ...] = ()
    after_bare_no: bool = False
    seen: tuple[tuple[str, Place | None], ...] = ()
    dismissed: tuple[str, ...] = ()
    case: SavedCase | None = None
    count_was_assumed: bool = False
    told: Told | None = None
    unanswered: Count = 0
    quiet_until: Annotated[int, Field(ge=0)] = 0
    wondered: tuple[tuple[str, str | None], ...] = ()
    counts: tuple[tuple[str, Count], ...] = ()
    helpers: tuple[tuple[str, str], ...] = ()
    seconds_left: Annotated[float, Field(allow_inf_nan=False)] | None = None

    @classmethod
    def of(cls, talk: Talk) -> Self:
        return cls(
            question=SavedQuestion.of(talk.question) if talk.question else None,
            waiting_for_draw=talk.is_drawing,
            loose_books=tuple(map(SavedMeaning.of, talk.loose_books)),
            case=SavedCase.of(talk.case) if talk.case else None,
            **{name: getattr(talk, name) for name in _AS_THEY_ARE},
        )

    def opened(self) -> Talk:
        return Talk(
            phase=Phase.DRAWING if self.waiting_for_draw else Phase.ASKING_AND_ANSWERING,
            question=self.question.opened() if self.question else None,
            loose_books=tuple(each.opened().as_a(Laying) for each in self.loose_books),
            case=self.case.opened() if self.case else None,
            **{name: getattr(self, name) for name in _AS_THEY_ARE},
        )
