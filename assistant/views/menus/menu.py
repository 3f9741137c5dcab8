"""Puts the menu together: what is wanted now, and then the tools that are always at hand."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.activities.table_game import Host, Hosting
from assistant.activities.teaching.coach import CoachedHost
from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.practice.host import MAX_OPPONENTS, Practice
from assistant.language.labels import Labels
from assistant.language.pack import LanguagePack
from assistant.messages.choices import Choice
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Adjustment,
    BareName,
    Control,
    Ending,
    GoTo,
    HandSize,
    Help,
    InPlay,
    LastMoves,
    MyHand,
    No,
    Opponents,
    Query,
    Ready,
    Score,
    Skip,
    WhoseTurn,
    Yes,
)
from assistant.messages.steps import Step
from assistant.referee.interruptions import Mode
from assistant.views.menus import playing, practising, sitting_down
from assistant.views.menus.putting_right import PuttingRight

_QUESTIONS: tuple[Meaning, ...] = (
    WhoseTurn(),
    Score(),
    Query.CATCH_UP,
    LastMoves(),
    InPlay(),
    Query.CARDS_LEFT,
    HandSize(),
    Query.RULES,
)
VOICE_SETTINGS: tuple[Meaning, ...] = (
    Adjustment.SLOWER,
    Adjustment.FASTER,
    Adjustment.LOUDER,
    Adjustment.QUIETER,
    Adjustment.SAY_LESS,
    Adjustment.SAY_MORE,
    Adjustment.KEEP_SCORE,
    Adjustment.VOICE_OFF,
    Adjustment.VOICE_ON,
)
_ENDINGS = (Ending.COUNT_UP, Ending.LAST_ROUND, Ending.GAME_OVER, Ending.NEW_GAME)


def way_out(labels: Labels) -> Choice:
    """It takes two taps, since only the terminal can start gofish again."""
    return labels.group("exit", [labels.choice("close", GoTo(topic="exit"), icon="stop")], icon="wave", place="small")


class Menu:
    def __init__(self, step: Step, host: Hosting, pack: LanguagePack, *, has_a_hand: bool, has_a_home: bool) -> None:
        self._step, self._host, self._labels = step, host, Labels(pack, step.rules)
        self._has_a_hand, self._has_a_home = has_a_hand and isinstance(host, Host), has_a_home

    def choices(self) -> tuple[Choice, ...]:
        step, host, labels = self._step, self._host, self._labels
        if host.is_done:
            return tuple(self._when_done())
        if host.context.listening == "paused" or (step.expects == "nothing" and isinstance(host, Lessons)):
            return (labels.plain(Control.CARRY_ON, is_lit=True), *self._home())
        if host.referee and host.referee.mode is Mode.CONFIRMING_STOP:
            return (*self._yes_or_no(), *self._home())
        return (*self._now(), *(replace(each, place="tool") for each in self._tools()), *self._home())

    def answers(self, expects: str) -> tuple[Choice, ...]:
        """To a question that is no part of the game."""
        labels = self._labels
        if expects == "pictures":
            return labels.choice("thats_all", Ready()), labels.plain(Control.UNDO), *self._home()
        if expects == "player":
            return *labels.players(BareName(), self._step.players), labels.plain(Control.NEVER_MIND), *self._home()
        return *self._yes_or_no(), *self._home()

    def _yes_or_no(self) -> tuple[Choice, ...]:
        return self._labels.plain(Yes()), self._labels.plain(No())

    def _home(self) -> Iterator[Choice]:
        if self._has_a_home and not (self._step.page and self._step.page.name == "home"):
            yield self._labels.choice("home", GoTo(topic="home"), icon="home", place="tool")

    def _when_done(self) -> Iterator[Choice]:
        page, labels = self._step.page, self._labels
        if not self._has_a_home or (page and page.name == "goodbye"):
            return
        yield from self._step.offers if page else ()
        if page:
            yield labels.choice("practise", GoTo(topic="practice", text="pairs"), icon="turtle", place="small")
        yield labels.choice("home", GoTo(topic="home"), icon="home", place="small" if page else "main")
        yield replace(way_out(labels), place="small" if page else "main")
        yield from self._home()

    def _now(self) -> Iterator[Choice]:
        step, host = self._step, self._host
        if step.lesson or step.page:
            yield from step.offers
        elif step.state and host.referee:
            part = practising if isinstance(host, Practice) else playing
            yield from part.choices(step, host.referee.position, self._labels)
        elif step.expects == "yes_no":
            yield from self._yes_or_no()
        else:
            yield from sitting_down.choices(step, host.context.listening, self._labels)

    def _tools(self) -> Iterator[Choice]:
        step, host, labels = self._step, self._host, self._labels
        if step.page:
            yield labels.plain(Control.REPEAT)
            stop = [labels.plain(Control.STOP)] if isinstance(host, Lessons | Practice) else []
            yield labels.group("more", [self._settings(), *stop], icon="more")
            return
        if step.state and (self._has_a_hand or isinstance(host, Practice)):
            yield labels.plain(MyHand())
        if step.lesson:
            yield labels.plain(Skip())
            if self._has_a_home:
                yield labels.choice("map", GoTo(topic="lessons"), icon="map")
        else:
            yield labels.plain(Control.UNDO)
        if host.referee and (host.can_redo if isinstance(host, Practice) else host.referee.position.attention.undone):
            yield labels.plain(Control.REDO)
        yield labels.plain(Control.REPEAT)
        yield labels.plain(Query.HINT) if self._has_hints else labels.plain(Help(topic="next"))
        yield labels.group(
            "more", [*self._more(), labels.plain(Control.PAUSE), labels.plain(Control.STOP)], icon="more"
        )

    @property
    def _has_hints(self) -> bool:
        host = self._host
        is_taught = isinstance(host, CoachedHost) or (isinstance(host, Practice) and host.is_teaching)
        return bool(self._step.lesson or (is_taught and host.referee))

    def _settings(self) -> Choice:
        return self._labels.group("voice", [self._labels.plain(each) for each in VOICE_SETTINGS], icon="loud")

    def _more(self) -> Iterator[Choice]:
        labels, referee = self._labels, self._host.referee
        if self._has_hints and referee:
            yield labels.plain(Help(topic="next"))
        if referee:
            yield from map(labels.plain, _QUESTIONS)
            yield labels.choice("who_has_books", Score(topic="books"), icon="book")
        yield self._settings()
        if referee and isinstance(self._host, Practice):
            counts = [labels.plain(Opponents(count), count=count) for count in range(1, MAX_OPPONENTS + 1)]
            levels = map(labels.plain, (Control.EASIER, Control.HARDER))
            yield labels.group("opponents_menu", [*levels, *counts, sitting_down.presets(labels)], icon="turtle")
        elif referee:
            again = [labels.plain(Control.READ_MY_HAND_AGAIN)] if self._has_a_hand else []
            yield labels.group("put_right", [*PuttingRight(referee.position, labels).anything(), *again], icon="pencil")
            yield labels.group("the_end", [labels.plain(each) for each in _ENDINGS], icon="trophy")
