"""Takes the table from one place to another: a game, practice, the lessons, and the home screen's pages."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host, Hosting
from assistant.activities.teaching.coach import CoachedHost
from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.practice.host import Practice, Wishes
from assistant.activities.teaching.progress import Learners
from assistant.errors import GofishError
from assistant.language.text import words
from assistant.messages.kinds import Meaning
from assistant.messages.lines import line
from assistant.messages.meanings import (
    Asking,
    Control,
    Ending,
    Giving,
    GoTo,
    HouseRule,
    Laying,
    Query,
    Ready,
    Refusing,
    Score,
)
from assistant.messages.observations import Utterance
from assistant.messages.steps import Step
from assistant.referee.interruptions import Mode
from assistant.referee.referee import Referee
from assistant.session.autosave import Autosave
from assistant.session.home import pages, past_pages
from assistant.session.home.host import Home, PageMaker
from assistant.session.home.next_game import NextGame
from assistant.session.session import Session
from assistant.session.setting_up import SettingUp
from assistant.storage import past_games
from assistant.storage.progress_file import ProgressFile
from assistant.storage.recorder import Recorder
from assistant.storage.saved_talk import SavedMeaning

Arrival = tuple[Hosting, Step]
WORDS_IN_A_SENTENCE = 3


class Places:
    def __init__(
        self, session: Session, game: NextGame, autosave: Autosave, setting_up: SettingUp, progress: ProgressFile | None
    ) -> None:
        self._session, self._game, self._autosave, self._setting_up = session, game, autosave, setting_up
        self._pack, self._progress = session.parser.pack, progress
        # A recording is of one evening's games, and a camera that was given for a lesson is for lessons.
        self._first, self._recorder, self._has_a_lesson_camera = (
            session.host,
            session.recorder,
            session.reads_held_cards,
        )
        self._left: Hosting | None = None

    def cast(self, names: Sequence[str]) -> dict[str, str]:
        return self._learners.cast(names)

    def redrawn(self, step: Step) -> Step:
        if not (isinstance(host := self._session.host, Home) and host.page == "settings"):
            return step
        host.redraw()
        return host.saying()

    def take(self, utterance: Utterance) -> bool:
        session, said = self._session, _meant_by(utterance, is_at_home=isinstance(self._session.host, Home))
        if (wish := self._wish_in(said, utterance.text)) is None:
            if said.is_a(Asking, Giving, Refusing, Laying) and self._is_away_from_a_game:
                # "Home" may have been only chatter, and play goes on.
                self._settle_in(session.table_host)
                session.recorder.note(
                    "chosen", text=utterance.text, meant=SavedMeaning.of(said), seat=utterance.speaker
                )
            return False
        session.asides.drop_the_question()
        if not isinstance(here := session.host, Home):
            self._left = here
        if isinstance(here, Host):
            self._game.follow(here.table)
        try:
            host, step = self._arrival(wish)
        except GofishError as error:
            host, step = here, replace(session.step, lines=(line("verbatim", text=str(error)),), sound=None, flags=())
        self._settle_in(host)
        session.turn_to(host, replace(step, understood=(wish,)), utterance.text)
        return True

    @property
    def _learners(self) -> Learners:
        """Read when it is first wanted, since a plain game has no use for it."""
        if self._progress is None:
            self._progress = ProgressFile()
            self._session.stores.append(self._progress)
        return self._progress.learners

    @property
    def _is_away_from_a_game(self) -> bool:
        host, game = self._session.host, self._session.table_host
        is_waiting = isinstance(host, Home) and not host.is_done and game is self._left
        return is_waiting and isinstance(game, Host) and game.referee is not None and game.referee.position.is_in_play

    def _wish_in(self, said: Meaning, text: str) -> GoTo | None:
        host = self._session.host
        if deck := self._deck_named_in(said, text):
            return GoTo(topic="deck", text=deck)
        if isinstance(said, GoTo) and said.topic is None:
            is_unfinished = isinstance(host, Home) and host.page == "unfinished"
            return GoTo(said.count, "saved" if is_unfinished else "past") if isinstance(host, Home) else None
        if isinstance(said, GoTo):
            is_in_play = host.referee is not None and not (host.is_done or host.referee.position.has_a_result)
            is_naming = self._session.context.listening == "pictures"
            return None if said.is_bare and (is_in_play or is_naming) else replace(said, is_bare=False)
        if not isinstance(host, Home) or host.is_done:
            return None
        if isinstance(said, HouseRule) and said.option == "pictures" and not said.setting:
            return GoTo(topic="new_deck")
        if isinstance(said, HouseRule) and said.option == "deck":
            return GoTo(topic="deck")
        at_home: dict[object, GoTo] = {
            Control.CARRY_ON: GoTo(topic="back"),
            Control.UNDO: GoTo(topic="back" if host.page == "home" else "home"),
            Control.NEVER_MIND: GoTo(topic="back" if host.page == "home" else "home"),
            Control.PLAY_AGAIN: GoTo(topic="game"),
            Ending.NEW_GAME: GoTo(topic="game"),
            Control.USE_A_PHONE: GoTo(topic="phones"),
            Query.RULES: GoTo(topic="rules"),
            Score: GoTo(topic="history"),
            Ready: GoTo(topic="home"),
        }
        return at_home.get(said.kind)

    def _deck_named_in(self, said: Meaning, text: str) -> str | None:
        """Only where decks are the subject, since one may be called anything."""
        if not isinstance(host := self._session.host, Home):
            return None
        if not (said.topic == "decks" if isinstance(said, GoTo) else host.page == "decks"):
            return None
        heard = f" {' '.join(words(text))} "
        return next(
            (each.name for each in self._session.decks.known if f" {' '.join(words(each.name))} " in heard), None
        )

    def _settle_in(self, host: Hosting) -> None:
        session = self._session
        session.host, session.reads_held_cards = host, self._has_a_lesson_camera and isinstance(host, Lessons)
        session.recorder = self._recorder if host is self._first else Recorder()

    def _arrival(self, wish: GoTo) -> Arrival:
        match wish.topic:
            case "game" | "coached":
                return self._real_game(self._game.choices, None, teach=wish.topic == "coached")
            case "saved":
                return self._saved_game(wish.count)
            case "practice":
                return self._practice(wish.text)
            case "lessons":
                return self._lessons(wish.count)
            case "back" if left := self._to_go_back_to(besides=self._session.host):
                is_dealt = isinstance(left, Host) and left.referee
                return left, left.open() if is_dealt else left.hear(Utterance.of(Control.REPEAT, "..."))
            case "deck":
                return self._deck(wish.text)
            case "new_deck":
                return self._new_deck()
        home = Home(self._pack, self._game, self._page(wish))
        return home, home.goodbye() if wish.topic == "exit" else home.open()

    def _page(self, wish: GoTo) -> PageMaker:
        session, game = self._session, self._game
        match wish.topic:
            case "unfinished" | "back":
                return past_pages.unfinished
            case "history":
                return past_pages.history
            case "past":
                return partial(past_pages.past_game, number=wish.count or len(past_games.numbered_paths()))
            case "decks" | "deck":
                return lambda labels: pages.decks(labels, session.decks.known, game.deck)
            case "phones":
                lines, phones = self._setting_up.invitation(), self._setting_up.phones
                return partial(pages.phones, invitation=lines, way_in=phones.address_and_code if phones else None)
            case "rules":
                return partial(pages.rules, game=game)
            case "settings":
                devices = self._setting_up.switching
                return lambda labels: pages.settings(labels, session.settings, has_a_camera=devices.is_the_camera_on)
        return partial(pages.home, can_go_back=self._to_go_back_to() is not None)

    def _to_go_back_to(self, besides: Hosting | None = None) -> Hosting | None:
        """Whatever was left last, or else the real game. One that was only stopped can go on."""
        for host in (self._left, self._session.table_host):
            if isinstance(host, Host):
                if host.referee and host.referee.mode is not Mode.FINISHED:
                    return host
            elif host and host is not besides and not host.is_done:
                return host
        return None

    def _real_game(self, choices: Choices, referee: Referee | None, *, teach: bool) -> Arrival:
        deck = self._session.decks.preferred if referee else self._game.deck
        self._autosave.options = self._autosave.options.model_copy(update={"teach": teach, "deck": deck})
        host = CoachedHost(choices, self._learners, self._pack, referee, _seed()) if teach else Host(choices, referee)
        return host, host.open()

    def _saved_game(self, number: int | None) -> Arrival:
        game = past_games.numbered(str(number)) if number else past_games.to_resume()
        header, referee = game.file.header, self._autosave.reopened(game)
        self._session.decks.preferred = header.options.deck
        choices = Choices(self._game.choices.presets, rules=header.rules, remembered=header.table)
        return self._real_game(choices, referee, teach=header.options.teach)

    def _practice(self, preset: str | None) -> Arrival:
        presets, pictures = self._game.choices.presets, self._game.pictures
        rules = presets.get(preset or "") or self._game.rules
        wishes = Wishes(presets, teach=preset == "pairs", rules=rules, pictures=pictures)
        host = Practice(wishes, self._learners, self._pack, _seed())
        return host, host.open()

    def _lessons(self, number: int | None) -> Arrival:
        if not isinstance(host := self._session.host, Lessons) or not host.table.players:
            host = Lessons(
                self._learners,
                self._session.parser,
                self._game.rules,
                _seed(),
                has_a_camera=self._has_a_lesson_camera,
                pictures=self._game.pictures,
            )
        return host, host.turn_to(number)

    def _deck(self, name: str | None) -> Arrival:
        decks = self._session.decks
        deck = next(
            (each for each in decks.known if words(each.name) == words(name or "") and len(each.names) > 1), None
        )
        if deck or name is None:
            self._game.use(deck)
            decks.preferred = self._game.deck
        home = Home(self._pack, self._game, self._page(GoTo(topic="decks")))
        return home, home.open() if name and not deck else home.saying(
            line("deck_chosen", text=deck.name) if deck else line("deck_ordinary")
        )

    def _new_deck(self) -> Arrival:
        """It is learnt as a game is set up. With no camera, its pictures can still be named."""
        self._game.use(None)
        host, _ = self._real_game(self._game.choices, None, teach=False)
        if self._setting_up.switching.turn_on_for_a_deck():
            return host, replace(host.silence(), lines=tuple(self._session.decks.teach()))
        step = host.hear(Utterance.of(HouseRule(option="pictures")))
        return host, replace(step, lines=(line("deck_no_camera"), *step.lines))


def _meant_by(utterance: Utterance, *, is_at_home: bool) -> Meaning:
    """A doubted wish will do at home, where it costs nothing. In a game, where the ears lean away, a sentence will."""
    first = next((each.first for each in utterance.readings), None)
    is_enough = is_at_home or len(words(utterance.text)) >= WORDS_IN_A_SENTENCE
    return first if isinstance(first, GoTo) and first.topic != "exit" and is_enough else utterance.meant


def _seed() -> int:
    return random.randrange(1, 2**31)
