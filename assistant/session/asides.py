"""Talk that isn't for the game: a setting, a private question, or a word about the devices."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Adjustment,
    Asking,
    BareName,
    CannotSee,
    Control,
    Dealt,
    HouseRule,
    MorePictures,
    No,
    Ready,
    Scrap,
    UseDevice,
    Whose,
    Yes,
)
from assistant.messages.observations import Utterance
from assistant.session.preferences import Preferences
from assistant.session.seats import Seats


@dataclass(frozen=True, eq=False)
class SideQuestion:
    """It is dropped if play goes on, and is then settled with None."""

    words: Line | None
    expects: Literal["yes_no", "player", "pictures"]
    settle: Callable[[Meaning | None], list[Line]]


class Reply(NamedTuple):
    understood: tuple[Meaning, ...]
    lines: list[Line]


class Asides:
    def __init__(self, preferences: Preferences, seats: Seats) -> None:
        self._preferences, self._seats = preferences, seats
        self.question: SideQuestion | None = None
        # Only a table with live devices can set any up.
        self.set_up: Callable[[Meaning], list[Line]] = lambda said: [line("no_devices_here")]
        self.switch: Callable[[UseDevice], list[Line] | None] = lambda said: None
        self.about_the_deck: Callable[[Meaning], list[Line] | None] = lambda said: None
        # What has come of a reply, for the host to hear next, and a question that is to follow the next step.
        self.for_the_host: Meaning | None = None
        self.to_ask: SideQuestion | None = None
        # What "say that again" means until the game next speaks.
        self.to_repeat: list[Line] = []

    def ask(self, question: SideQuestion) -> list[Line]:
        self.drop_the_question()
        self.question = question
        return [question.words] if question.words else []

    def drop_the_question(self) -> None:
        if question := self.question:
            self.question = None
            question.settle(None)

    def reply_to(self, utterance: Utterance, *, is_a_game: bool) -> Reply | None:
        # In a lesson, "be quiet" stops it. In a game it means nothing but less talk.
        readings = [each for each in utterance.readings if not (is_a_game and each.first is Control.HALT)]
        said = next((reading.meanings for reading in readings[:1] if reading.is_sure), (Scrap.CHATTER,))
        if len(changes := [each for each in said if isinstance(each, Adjustment)]) == len(said):
            return Reply(said, [reply for each in changes for reply in self._preferences.change(each)])
        if said == (Control.REPEAT,) and self.to_repeat:
            return Reply(said, self.to_repeat)
        if len(said) == 1 and is_a_game and self._seats.answer(said[0], utterance):
            return Reply(said, [])
        if (lines := self._about_the_devices(said, utterance)) is not None:
            self.to_repeat = lines
            return Reply(said, lines)
        is_teaching = self.question is not None and self.question.expects == "pictures"
        if said != (Scrap.CHATTER,) and not (is_teaching and not said[0].is_a(Control.STOP, Asking)):
            self.drop_the_question()
        return None

    def _about_the_devices(self, said: tuple[Meaning, ...], utterance: Utterance) -> list[Line] | None:
        if wish := next((each for each in said if each.is_a(Control.USE_A_PHONE, CannotSee)), None):
            name = next((each.player for each in said if each.player), utterance.speaker)
            return self.set_up(wish.with_parts(player=name))
        if isinstance(said[0], UseDevice):
            return self.switch(said[0])
        if (lines := self.about_the_deck(said[0])) is not None:
            return lines
        if (question := self.question) is None or len(said) > 1:
            return None
        if utterance.is_early and question.expects != "pictures":
            return None
        answer = said[0].with_parts(player=said[0].player or utterance.speaker)
        if question.expects == "player":
            fits = answer.is_a(BareName, Whose) and answer.player is not None
        elif question.expects == "pictures":
            is_a_list = isinstance(answer, HouseRule) and answer.option in ("pictures", "ranks")
            fits = is_a_list or answer.is_a(MorePictures, Ready, Dealt, No, Control.UNDO, Control.WRONG)
        else:
            fits = isinstance(answer, No) or (isinstance(answer, Yes) and not answer.goes_on)
        if not (fits or answer is Control.NEVER_MIND):
            return None
        self.question = None
        return question.settle(answer)
