"""Takes each thing heard to the host, and each step to the disk, the display and the voice, in that order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from assistant.activities.table_game import Host, Hosting
from assistant.devices.device import Aside, Device, Output, Shown
from assistant.devices.events import (
    BOARD,
    Changed,
    Chosen,
    Event,
    Glanced,
    Glimpsed,
    Heard,
    Lull,
    News,
    Played,
    Sighted,
    SpokenOver,
    Told,
    Typed,
)
from assistant.game.sightings import Glimpse, Sighting
from assistant.hearing.audio import Samples
from assistant.hearing.engine import Engine
from assistant.hearing.voices import prints
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook
from assistant.language.spellings import Spellings
from assistant.language.typed import typed_utterance
from assistant.messages import characters
from assistant.messages.choices import Choice
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from assistant.messages.steps import Circumstances, Manner, Sound, Step
from assistant.referee.expectations import likely_moves
from assistant.referee.interruptions import Mode
from assistant.referee.referee import Referee
from assistant.referee.replies import wording
from assistant.session.asides import Asides, SideQuestion
from assistant.session.autosave import Autosave
from assistant.session.decks.keeper import Decks
from assistant.session.known_voices import KnownVoices
from assistant.session.outbox import Outbox
from assistant.session.preferences import Preferences
from assistant.session.recogniser import Recogniser
from assistant.session.seats import PRIVATE_QUESTIONS, Seats
from assistant.session.typed_lines import TypedLines
from assistant.storage.home import Settings, default_settings
from assistant.storage.recorder import Recorder
from assistant.storage.saved_talk import SavedMeaning
from assistant.views.detail import at_detail
from assistant.views.menus.menu import Menu
from assistant.views.sound_cues import sound_for
from assistant.warning import SpokenWarnings

# The table may have missed something, so these say where play stands.
_AFTER_A_GAP = (News.AWAKE, News.SPEAKER_BACK, News.PHONE_AT_THE_TABLE, News.PHONE_LOST, News.PHONE_BACK)


class Store(Protocol):
    def save(self) -> list[Line]:
        """What the table should be told about it, if anything."""


class Places(Protocol):
    def take(self, utterance: Utterance) -> bool:
        """Whether it was a wish to go elsewhere, which has been seen to."""

    def cast(self, names: Sequence[str]) -> dict[str, str]: ...

    def redrawn(self, step: Step) -> Step:
        """A page may show something that has been changed without its knowing."""


class Session:
    def __init__(
        self,
        host: Hosting,
        parser: Parser,
        load_engine: Callable[[], Engine],
        screens: Sequence[Device],
        autosave: Autosave | None = None,
        *,
        say_as: Mapping[str, str] | None = None,
        recorder: Recorder | None = None,
        seed: int = 0,
        stores: Sequence[Store] = (),
        preferences: Preferences | None = None,
        seats: Seats | None = None,
        warnings: SpokenWarnings | None = None,
        reads_held_cards: bool = False,
        has_a_clock: bool = False,
        followed: Sequence[str] | None = (),
        deck: str | None = None,
    ) -> None:
        """Without a clock, nothing would bring on the rest of a long reply, so it all comes at once.

        Every name and count is asked for in the moves of the `followed` players, and with None in everyone's.
        """
        self.host, self.parser, self.recorder, self.seats = host, parser, recorder or Recorder(), seats or Seats()
        self._screens, self._autosave, self.stores, self._followed = list(screens), autosave, list(stores), followed
        # A real game is kept, with its private hands, while the table is somewhere else.
        self.table_host = host
        self.places: Places | None = None
        self._was_tapped = False
        self.preferences = preferences or Preferences(default_settings(), is_kept=False)
        self._warnings, self.reads_held_cards, self.has_a_clock = warnings, reads_held_cards, has_a_clock
        self._phrasebook = Phrasebook(parser.pack, seed)
        self.recogniser = Recogniser(load_engine, lambda: self.context, Spellings(say_as or {}))
        self._typed_lines, self._outbox, self.voices = TypedLines(self), Outbox(self._phrasebook), KnownVoices()
        self._overdue: tuple[Line, ...] = ()
        self.asides = Asides(self.preferences, self.seats)
        self._noted, self.decks = self._circumstances, Decks(self, deck)
        self.asides.about_the_deck = self.decks.reply_to
        # While sitting down, the last thing that the host said is the question that it is waiting on.
        self._prompt: tuple[Line, ...] = ()
        self.step = host.open()

    def take(self, event: Event, now: float = 0.0, question_ended_seconds: float = 0.0) -> None:
        """An event's own times come before these."""
        now = now if event.seconds is None else event.seconds
        if isinstance(event, Typed | Chosen):
            self._was_tapped = event.source == BOARD
        match event:
            case Typed():
                self.typed(event.text, event.folder, now)
            case Heard(question_ended_seconds=ended) if not self._kept_to_the_seat(event.seat, event.utterance):
                self._heard(event, question_ended_seconds if ended is None else ended)
            case Played():
                self.played(event.samples, event.speaker, now)
            case Chosen() if choice := event.choice():
                self.chosen(choice, now, event.seat)
            case Sighted():
                self.see(event.sightings)
            case Glimpsed():
                self.glimpsed(event.glimpse, event.seat)
            case Changed(circumstances=now_so):
                self._followed, self.has_a_clock = now_so.followed, now_so.has_a_clock
                self.asides.question = now_so.awaited and SideQuestion(None, now_so.awaited, lambda answer: [])
                self._set_the_manner()
            case Glanced():
                self.decks.take(event.glance)
            case Told():
                self.tell(event.news)
            case Lull(is_over=True):
                self.recorder.note("overdue")
                self._overdue += self._in_full(self.host.silence()).lines
            case Lull():
                self.silence()
            case SpokenOver():
                # It waits to be said again, or to be overtaken.
                self.recorder.note("cut_short")
                self._outbox.cut_short()

    def turn_to(self, host: Hosting, step: Step, heard: str | None) -> None:
        """Whatever was waiting to be said belongs to the place that is being left."""
        self.host, self.table_host = host, host if isinstance(host, Host) else self.table_host
        self._outbox.replied()
        self.from_the_host(heard, step)

    def send(self, output: Output) -> None:
        for screen in self._screens:
            screen.send(output)

    def add_a_screen(self, screen: Device) -> None:
        self._screens.append(screen)

    def set_the_clock(self, *, has_one: bool) -> None:
        self.has_a_clock = has_one
        self._set_the_manner()

    @property
    def is_paced(self) -> bool:
        """Whether a long reply comes a part at a time. A program that types a line is owed all of it at once."""
        return self.has_a_clock or (self._was_tapped and not isinstance(self.host, Host))

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def context(self) -> Context:
        context, question = self.host.context, self.asides.question
        if question is None:
            return context
        return replace(context, listening=question.expects, sitting_down=question.expects == "pictures", leanings=())

    def warm_up(self) -> None:
        """So that the first move isn't the one to wait for whatever is loaded on first use."""
        self.recogniser.load_engine()
        self.parser.load()
        prints.load()

    @property
    def reply(self) -> tuple[Sound | None, list[str]]:
        """What is waiting to be said aloud."""
        for warning in self._warnings.take() if self._warnings else ():
            self._outbox.warn(warning)
        return self._outbox.reply

    @property
    def reply_voices(self) -> list[str | None]:
        return self._outbox.voices

    def replied(self) -> None:
        if any(self.reply):
            self.recorder.note("replied")
        self._outbox.replied()

    def likely_replies(self) -> Iterator[list[str]]:
        """What it would say to each of the likeliest next moves. They are tried on a copy of the game."""
        referee = self.host.referee
        if referee is None or referee.mode is not Mode.PLAYING or not isinstance(self.host, Host):
            return
        manner = self.host.manner_for(referee)
        for move in likely_moves(referee.position, with_asks=manner.reads_back):
            step = Referee(referee.position).observe(Utterance.of(move), manner)
            phrasebook = self._phrasebook.copy()
            yield [phrasebook.words_for(said, step.rules) for said in self._at_detail(step)]

    def choices(self) -> tuple[Choice, ...]:
        has_a_hand, has_a_home = self.seats.of(None) is not None, self.places is not None
        menu = Menu(self.step, self.host, self.parser.pack, has_a_hand=has_a_hand, has_a_home=has_a_home)
        return menu.answers(self.asides.question.expects) if self.asides.question else menu.choices()

    def open(self) -> None:
        self.from_the_host(None, self.step)

    def typed(self, text: str, folder: Path = Path(), now: float = 0.0) -> None:
        """One line of a transcript. The files that it names are looked for here, and then in `folder`."""
        self._typed_lines.take(text, folder, now)

    def chosen(self, choice: Choice, now: float = 0.0, seat: str | None = None) -> None:
        """A button or a key. Its words are only ever words: they can't name a file."""
        text, meant = choice.words or choice.label, choice.meant
        utterance = Utterance.of(meant, text) if meant else typed_utterance(self.parser, text, self.context)
        utterance = replace(utterance, speaker=seat or utterance.speaker)
        if self._kept_to_the_seat(seat, utterance):
            return
        self.recorder.note("chosen", text=text, meant=meant and SavedMeaning.of(meant), start_seconds=now, seat=seat)
        self.hear(replace(utterance, start_seconds=now, end_seconds=now))
        if self.step.understood and not any(self.reply):
            # Whoever can't see the screen would not know that the key had worked.
            self._outbox.sound = "heard"

    def see(self, sightings: Sequence[Sighting]) -> None:
        sightings = [*self.decks.settled(), *self.decks.without_the_unsettled(sightings)]
        self.recorder.note("seen", sightings=sightings)
        self.from_the_host(None, self.host.see(sightings))

    def glimpsed(self, glimpse: Glimpse, seat: str | None = None, *, is_owed_a_step: bool = False) -> None:
        """A card that is held up to the camera, or the reason why it can't be read."""
        if channel := self.seats.of(seat):
            channel.shown(glimpse)
        elif self.reads_held_cards and not seat and (glimpse.rank or is_owed_a_step):
            self.see([Sighting(glimpse.rank, 1)] if glimpse.rank else [])
            return
        if is_owed_a_step:
            self.answer(None)

    def _kept_to_the_seat(self, seat: str | None, utterance: Utterance) -> bool:
        """The words of a question about a hand can give a card away, so they make no step and aren't recorded."""
        if seat is None or (channel := self.seats.of(seat)) is None:
            return False
        if utterance.meant.is_a(*PRIVATE_QUESTIONS):
            channel.answer(utterance.meant, is_from_the_seat=True)
        elif not utterance.readings or any(said.is_a(*PRIVATE_QUESTIONS) for said in utterance.readings[0].meanings):
            channel.did_not_hear()
        else:
            return False
        return True

    def _heard(self, heard: Heard, question_ended_seconds: float) -> None:
        clip, utterance = heard.clip, heard.utterance
        times = {"start_seconds": clip.start_seconds, "end_seconds": clip.end_seconds}
        self.recorder.note(
            "spoken", clip.samples, question_ended_seconds=question_ended_seconds, seat=heard.seat, **times
        )
        is_early = clip.start_seconds < question_ended_seconds
        if self.voices.is_from_elsewhere(utterance, self.step.players):
            return
        self.hear(replace(utterance, start_seconds=clip.start_seconds, end_seconds=clip.end_seconds, is_early=is_early))

    def played(self, samples: Samples, speaker: str | None, now: float) -> None:
        """A recording of one utterance."""
        utterance = self.recogniser.in_a_recording(samples, now)
        self.recorder.note("played", samples, text=speaker, start_seconds=now)
        self.hear(replace(utterance, speaker=speaker, start_seconds=now, end_seconds=now))

    def hear(self, utterance: Utterance) -> None:
        self.recogniser.last_heard = utterance = self.voices.weighed(utterance, self.step.players)
        if self.places and self.places.take(utterance):
            return
        if aside := self.asides.reply_to(utterance, is_a_game=isinstance(self.host, Host)):
            meant, self.asides.for_the_host = self.asides.for_the_host, None
            step = replace(self._unchanged(), understood=aside.understood, lines=tuple(aside.lines))
            self.tell_the_host(meant, aside.lines, utterance.text) if meant else self._announce(utterance.text, step)
            if sightings := self.decks.settled():
                self.see(sightings)
        else:
            self.from_the_host(utterance.text, step := self.host.hear(utterance))
            self.seats.overhear(step.understood, utterance)
        self.voices.follow(self.host.referee)

    def tell_the_host(self, meant: Meaning, lines: Sequence[Line] = (), heard: str | None = None) -> None:
        """As if the table had said it. The lines come before the host's own."""
        self._set_the_manner()
        self.recorder.note("chosen", text=heard, meant=SavedMeaning.of(meant))
        step = self.host.hear(Utterance.of(meant))
        self.from_the_host(heard, replace(step, lines=(*lines, *step.lines)))

    def silence(self) -> None:
        """A silence that nobody typed is shown only if something comes of it."""
        self.recorder.note("silence")
        before, self.step = self.step, self.host.silence()
        if self.step.lines or self.step.expects != before.expects:
            self.from_the_host(None, self.step)

    def tell(self, news: News) -> None:
        self.recorder.note("told", text=news.value)
        referee, standing = self.host.referee, self._prompt
        if referee:
            standing = tuple(wording.standing(referee.position)) if referee.mode is Mode.PLAYING else ()
        self.notice(line(news.value), *(standing if news in _AFTER_A_GAP else ()))

    def notice(self, *lines: Line) -> None:
        """Something has changed that isn't a move, such as the earphones going."""
        self._announce(None, replace(self._unchanged(), lines=lines), overtakes=False)

    def answer(self, heard: str | None, *lines: Line, error: str | None = None) -> None:
        """For something that is owed a step, and changes nothing."""
        self._announce(heard, replace(self._unchanged(), lines=lines), error)

    def murmur(self, aside: Line) -> None:
        """Said in place of any before it, and no part of the game's record."""
        self._outbox.murmur(aside, words := self.words_for(aside))
        self.send(Aside(words))

    def words_for(self, said: Line) -> str:
        return self._phrasebook.words_for(said, self.step.rules)

    def from_the_host(self, heard: str | None, step: Step) -> None:
        if step.lines:
            self._prompt, self.asides.to_repeat = step.lines[-1:], []
        self._announce(heard, step)

    def _unchanged(self) -> Step:
        step = self.places.redrawn(self.step) if self.places else self.step
        return replace(step, understood=(), lines=(), sound=None, flags=(), verdict=None)

    def _in_full(self, step: Step) -> Step:
        while step.continues and not self.is_paced:
            more = self.host.silence()
            sound = more.sound if more.sound == "win" else step.sound or more.sound
            more = replace(more, understood=step.understood, flags=step.flags, verdict=step.verdict)
            step = replace(more, lines=step.lines + more.lines, sound=sound)
        return step

    def _at_detail(self, step: Step) -> tuple[Line, ...]:
        return at_detail(step, self.preferences.settings.detail, self._phrasebook)

    def _announce(self, heard: str | None, step: Step, error: str | None = None, *, overtakes: bool = True) -> None:
        step = self._in_full(step)
        self.step, self._overdue = replace(step, lines=(*self._overdue, *step.lines)), ()
        about_saving, lines = self._save(), [*self._at_detail(self.step), *self._unknown_names()]
        lines += self.decks.follow()
        lines += self.seats.follow(self.table_host, can_read_pictures=self.decks.in_play is not None)
        if question := self.asides.to_ask:
            self.asides.to_ask = None
            lines += self.asides.ask(question)
        if lines and overtakes:
            lines[0] = replace(lines[0], in_full=self._outbox.overtake() or lines[0].in_full)
        # No move is announced before the warning that it can't be saved.
        lines = [*about_saving, *lines]
        is_voiceless = not self.preferences.settings.own_voice
        sound = sound_for(self.step, self._phrasebook, marks_turns=not self.seats.channels, is_voiceless=is_voiceless)
        if overtakes and (lines or sound):
            self._outbox.sound = sound
        said_aloud = [self._phrasebook.words_for(said, step.rules) for said in lines]
        is_an_answer = bool(step.understood) and all(each.has(Trait.QUERY) for each in step.understood)
        self._outbox.add(
            lines, said_aloud, is_an_answer=is_an_answer or "instructions" in map(self._phrasebook.role_of, lines)
        )
        awaited = self._circumstances.awaited
        shown = replace(self.step, expects="setup" if awaited == "pictures" else awaited) if awaited else self.step
        self.recorder.note_step(heard, shown, said_aloud)
        self._set_the_manner()
        cast = self.places.cast if self.places else partial(characters.cast, chosen={})
        pack, deck = self.parser.pack, self.decks.in_play
        self.send(Shown(heard, shown, said_aloud, error, self.host, pack, self.choices, cast, deck))

    @property
    def _circumstances(self) -> Circumstances:
        followed = (*(self._followed or ()), *(each.owner for each in self.seats.channels))
        return Circumstances(followed, self.has_a_clock, self.asides.question.expects if self.asides.question else None)

    def _set_the_manner(self) -> None:
        if (circumstances := self._circumstances) != self._noted:
            self.recorder.note("changed", circumstances=circumstances)
            self._noted = circumstances
        if isinstance(host := self.host, Host):
            names: Iterable[str | None] = host.table.names if self._followed is None else ()
            if called := circumstances.followed:
                names = map(self.parser.lexicon(Context(host.table.players, host.rules)).player_called, called)
            followed = frozenset(filter(None, names))
            host.manner = Manner(self.preferences.settings.detail, followed, has_a_clock=self.has_a_clock)

    def _save(self) -> list[Line]:
        game = self._autosave.save(self.table_host) if self._autosave and isinstance(self.table_host, Host) else []
        return [*game, *(news for store in self.stores for news in store.save())]

    def _unknown_names(self) -> list[Line]:
        pictures = self.step.rules.deck[: len(self.step.rules.pictures)]
        players = (*self.host.table.players, *map(Player, pictures))
        unknown = self.recogniser.unknown_names(players) if self.step.players else []
        return [line("name_unknown_to_ears", player=name) for name in unknown]
