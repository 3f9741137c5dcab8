"""Takes each thing heard to the host, and each step to the disk, the display and the voice, in that order."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from assistant.activities.table_game import Host, Hosting
from assistant.devices.device import Aside, Device, Output, Shown
from assistant.devices.events import (
    Chosen,
    Event,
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
from assistant.devices.files.lines import MAX_LINE_LENGTH
from assistant.devices.terminal.keyboard import LIST_THE_KEYS, SHORTCUTS
from assistant.errors import GofishError
from assistant.game.sightings import Glimpse, Sighting
from assistant.hearing.audio import Clip, Samples
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording, with_its_voiceprint
from assistant.hearing.voices import prints
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook
from assistant.language.spellings import Spellings
from assistant.language.typed import typed_utterance
from assistant.messages.kinds import Trait
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Adjustment, Control, Player, Scrap
from assistant.messages.observations import Context, Reading, Utterance
from assistant.messages.steps import Manner, Sound, Step
from assistant.referee.expectations import leanings_to_a_repeat, likely_moves
from assistant.referee.interruptions import Mode
from assistant.referee.referee import Referee
from assistant.referee.replies import wording
from assistant.session.autosave import Autosave
from assistant.session.known_voices import KnownVoices
from assistant.session.outbox import Outbox
from assistant.session.photos import Photos
from assistant.session.preferences import Preferences
from assistant.session.private_channel import PrivateChannel
from assistant.storage.home import default_settings
from assistant.storage.recorder import Recorder
from assistant.storage.saved_talk import SavedMeaning
from assistant.systems import loading_libraries
from assistant.views.detail import at_detail
from assistant.views.menu import Choice, Menu
from assistant.views.sound_cues import sound_for
from assistant.warning import SpokenWarnings, warn

SILENCE_MARKS = ("...", "\u2026")
REPEAT_SECONDS = 12.0
# The table may have missed something, so these say where play stands.
_AFTER_A_GAP = (News.AWAKE, News.SPEAKER_BACK)


class Store(Protocol):
    def save(self) -> list[Line]:
        """What the table should be told about it, if anything."""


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
        private: PrivateChannel | None = None,
        warnings: SpokenWarnings | None = None,
        reads_held_cards: bool = False,
        has_a_clock: bool = False,
        followed: Sequence[str] | None = (),
    ) -> None:
        """Without a clock, nothing would bring on the rest of a long reply, so it all comes at once.

        Every name and count is asked for in the moves of the `followed` players, and with None in everyone's.
        """
        self.host, self.parser, self.recorder, self.private = host, parser, recorder or Recorder(), private
        self._screens, self._autosave, self._stores, self._followed = screens, autosave, stores, followed
        self._preferences = preferences or Preferences(default_settings(), is_kept=False)
        self._warnings, self._reads_held_cards, self.has_a_clock = warnings, reads_held_cards, has_a_clock
        self._phrasebook, self._spellings = Phrasebook(parser.pack, seed), Spellings(say_as or {})
        self._load_engine, self._recognising = load_engine, threading.Lock()
        self._engine: Engine | None = None
        self._names_checked: tuple[Player, ...] = ()
        self._photos, self._outbox, self.voices = Photos(), Outbox(self._phrasebook), KnownVoices()
        self._overdue: tuple[Line, ...] = ()
        self._last_heard = Utterance("")
        self.step = host.open()

    def take(self, event: Event, now: float = 0.0, question_ended_seconds: float = 0.0) -> None:
        """An event's own times come before these."""
        now = now if event.seconds is None else event.seconds
        match event:
            case Typed():
                self.typed(event.text, event.folder, now)
            case Heard(question_ended_seconds=ended):
                self._heard(event.clip, event.utterance, question_ended_seconds if ended is None else ended)
            case Played():
                self.played(event.samples, event.speaker, now)
            case Chosen() if choice := event.choice():
                self.chosen(choice, now)
            case Sighted():
                self.see(event.sightings)
            case Glimpsed():
                self.glimpsed(event.glimpse)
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

    def send(self, output: Output) -> None:
        for screen in self._screens:
            screen.send(output)

    def lose_the_clock(self) -> None:
        self.has_a_clock = False
        self._set_the_manner()

    def load_engine(self) -> Engine:
        """Typed play needs no model, so it is loaded only once it is wanted."""
        self._engine = self._engine or self._load_engine()
        return self._engine

    def warm_up(self) -> None:
        """So that the first move isn't the one to wait for whatever is loaded on first use."""
        self.load_engine()
        self.parser.load()
        prints.load()

    @property
    def reply(self) -> tuple[Sound | None, list[str]]:
        """What is waiting to be said aloud."""
        for warning in self._warnings.take() if self._warnings else ():
            self._outbox.warn(warning)
        return self._outbox.reply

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
        return Menu(self.step, self.host, self.parser.pack, has_a_hand=self.private is not None).choices()

    def open(self) -> None:
        self._announce(None, self.step)

    def typed(self, text: str, folder: Path = Path(), now: float = 0.0) -> None:
        """One line of a transcript. The files that it names are looked for here, and then in `folder`."""
        try:
            self._take_line(text, folder, now)
        except GofishError as error:
            warn(str(error))
            self._announce(text[:MAX_LINE_LENGTH], self._unchanged(), str(error))

    def chosen(self, choice: Choice, now: float = 0.0) -> None:
        """A button or a key. Its words are only ever words: they can't name a file."""
        text = choice.words or choice.label
        self.recorder.note("chosen", text=text, meant=choice.meant and SavedMeaning.of(choice.meant), start_seconds=now)
        readings = (Reading((choice.meant,)),) if choice.meant else None
        utterance = Utterance(text, readings) if readings else typed_utterance(self.parser, text, self.host.context)
        self.hear(replace(utterance, start_seconds=now, end_seconds=now))
        if self.step.understood and not any(self.reply):
            # Whoever can't see the screen would not know that the key had worked.
            self._outbox.sound = "heard"

    def see(self, sightings: Sequence[Sighting]) -> None:
        self.recorder.note("seen", sightings=list(sightings))
        self._announce(None, self.host.see(sightings))

    def glimpsed(self, glimpse: Glimpse, *, is_owed_a_step: bool = False) -> None:
        """A card that is held up to the camera, or the reason why it can't be read."""
        if self.private:
            self.private.shown(glimpse)
        elif glimpse.rank or is_owed_a_step:
            self.see([Sighting(glimpse.rank, 1)] if glimpse.rank else [])
            return
        if is_owed_a_step:
            self._announce(None, self._unchanged())

    def context_at(self, seconds: float) -> Context:
        """For an utterance that begins then. Just after a doubtful one, it may be a repeat."""
        context, last = self.host.context, self._last_heard
        evidence = leanings_to_a_repeat(last) if seconds - last.end_seconds <= REPEAT_SECONDS else ()
        players = tuple(map(self._spellings.with_nicknames, context.players))
        return replace(context, players=players, leanings=(*context.leanings, *evidence))

    def understand(self, samples: Samples, context: Context) -> Utterance:
        """This changes nothing, so any thread may try it, and before the speaker has finished."""
        with self._recognising:
            return with_its_voiceprint(self.load_engine().recognise(samples, context), samples)

    def recognise(self, clip: Clip) -> Utterance:
        return self.understand(clip.samples, self.context_at(clip.start_seconds))

    def _heard(self, clip: Clip, utterance: Utterance, question_ended_seconds: float) -> None:
        times = {"start_seconds": clip.start_seconds, "end_seconds": clip.end_seconds}
        self.recorder.note("spoken", clip.samples, question_ended_seconds=question_ended_seconds, **times)
        is_early = clip.start_seconds < question_ended_seconds
        if self.voices.is_from_elsewhere(utterance, self.step.players):
            return
        self.hear(replace(utterance, start_seconds=clip.start_seconds, end_seconds=clip.end_seconds, is_early=is_early))

    def played(self, samples: Samples, speaker: str | None, now: float) -> None:
        """A recording of one utterance."""
        with self._recognising:
            utterance = hear_recording(self.load_engine(), samples, self.context_at(now))
        self.recorder.note("played", samples, text=speaker, start_seconds=now)
        self.hear(replace(utterance, speaker=speaker, start_seconds=now, end_seconds=now))

    def hear(self, utterance: Utterance) -> None:
        self._last_heard = utterance = self.voices.weighed(utterance, self.step.players)
        step = self._not_for_the_host(utterance) or self.host.hear(utterance)
        self._announce(utterance.text, step)
        self.voices.follow(self.host.referee)
        if self.private and any(each is Control.REPEAT for each in step.understood):
            self.private.repeat(utterance.speaker)

    def silence(self) -> None:
        """A silence that nobody typed is shown only if something comes of it."""
        self.recorder.note("silence")
        before, self.step = self.step, self.host.silence()
        if self.step.lines or self.step.expects != before.expects:
            self._announce(None, self.step)

    def tell(self, news: News) -> None:
        self.recorder.note("told", text=news.value)
        referee = self.host.referee if news in _AFTER_A_GAP else None
        standing = wording.standing(referee.position) if referee and referee.mode is Mode.PLAYING else []
        self._announce(None, replace(self._unchanged(), lines=(line(news.value), *standing)), overtakes=False)

    def notice(self) -> None:
        """Something has changed that isn't a move, such as the earphones going."""
        self._announce(None, self._unchanged(), overtakes=False)

    def murmur(self, aside: Line) -> None:
        """Said in place of any before it, and no part of the game's record."""
        words = self._phrasebook.words_for(aside, self.step.rules)
        self._outbox.murmur(aside, words)
        self.send(Aside(words))

    def _not_for_the_host(self, utterance: Utterance) -> Step | None:
        # In a lesson, "be quiet" stops it. In a game it means nothing but less talk.
        is_a_game = isinstance(self.host, Host)
        readings = [each for each in utterance.readings if not (is_a_game and each.first is Control.HALT)]
        said = next((reading.meanings for reading in readings[:1] if reading.is_sure), (Scrap.CHATTER,))
        if len(changes := [each for each in said if isinstance(each, Adjustment)]) == len(said):
            lines = [reply for each in changes for reply in self._preferences.change(each)]
        elif self.private and len(said) == 1 and self.private.answers(said[0], utterance.speaker):
            lines = []
        else:
            return None
        return replace(self._unchanged(), understood=said, lines=tuple(lines))

    def _unchanged(self) -> Step:
        return replace(self.step, understood=(), lines=(), sound=None, flags=())

    def _take_line(self, text: str, folder: Path, now: float) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise GofishError(f"A line is longer than {MAX_LINE_LENGTH} characters. Put one utterance on each line.")
        typed = typed_utterance(self.parser, text, self.host.context)
        if typed.text.startswith("@"):
            self._take_file(_named_file(typed.text[1:], folder), typed.speaker, now)
            return
        self.recorder.note("typed", text=text, start_seconds=now)
        if text in SILENCE_MARKS:
            self._announce(text, self.host.silence())
        elif text == LIST_THE_KEYS:
            self._announce(text, replace(self._unchanged(), lines=(line("keys"),)))
        else:
            readings = (Reading((SHORTCUTS[text],)),) if text in SHORTCUTS else typed.readings
            self.hear(replace(typed, readings=readings, start_seconds=now, end_seconds=now))

    @loading_libraries()
    def _take_file(self, path: Path, speaker: str | None, now: float) -> None:
        if self._reads_held_cards and (glimpse := self._photos.glimpse_in(path)):
            self.glimpsed(glimpse, is_owed_a_step=True)
        elif (sightings := self._photos.sightings_in(path, self.host.rules.book_size)) is not None:
            self.see(sightings)
        else:
            from assistant.hearing.sound_files import read_recording

            self.played(read_recording(path), speaker, now)

    def _in_full(self, step: Step) -> Step:
        while step.continues and not self.has_a_clock:
            more = self.host.silence()
            sound = more.sound if more.sound == "win" else step.sound or more.sound
            step = replace(
                more, understood=step.understood, lines=step.lines + more.lines, sound=sound, flags=step.flags
            )
        return step

    def _at_detail(self, step: Step) -> tuple[Line, ...]:
        return at_detail(step, self._preferences.settings.detail, self._phrasebook)

    def _announce(self, heard: str | None, step: Step, error: str | None = None, *, overtakes: bool = True) -> None:
        step = self._in_full(step)
        self.step, self._overdue = replace(step, lines=(*self._overdue, *step.lines)), ()
        about_saving, lines = self._save(), [*self._at_detail(self.step), *self._unknown_names()]
        lines += self.private.follow(self.host) if self.private else []
        if lines and overtakes:
            lines[0] = replace(lines[0], in_full=self._outbox.overtake() or lines[0].in_full)
        # No move is announced before the warning that it can't be saved.
        lines = [*about_saving, *lines]
        is_voiceless = not self._preferences.settings.own_voice
        sound = sound_for(self.step, self._phrasebook, marks_turns=self.private is None, is_voiceless=is_voiceless)
        if overtakes and (lines or sound):
            self._outbox.sound = sound
        said_aloud = [self._phrasebook.words_for(said, step.rules) for said in lines]
        is_an_answer = bool(step.understood) and all(each.has(Trait.QUERY) for each in step.understood)
        self._outbox.add(
            lines, said_aloud, is_an_answer=is_an_answer or "instructions" in map(self._phrasebook.role_of, lines)
        )
        self.recorder.note_step(heard, self.step, said_aloud)
        self._set_the_manner()
        self.send(Shown(heard, self.step, said_aloud, error, self.host, self.parser.pack, self.choices))

    def _set_the_manner(self) -> None:
        if isinstance(host := self.host, Host):
            names: Iterable[str | None] = host.table.names if self._followed is None else ()
            if called := [*(self._followed or ()), *([self.private.owner] if self.private else [])]:
                names = map(self.parser.lexicon(Context(host.table.players, host.rules)).player_called, called)
            followed = frozenset(filter(None, names))
            host.manner = Manner(self._preferences.settings.detail, followed, has_a_clock=self.has_a_clock)

    def _save(self) -> list[Line]:
        game = self._autosave.save(self.host) if self._autosave else []
        return [*game, *(news for store in self._stores for news in store.save())]

    def _unknown_names(self) -> list[Line]:
        pictures = self.step.rules.deck[: len(self.step.rules.pictures)]
        players = (*self.host.table.players, *map(Player, pictures))
        if self._engine is None or not self.step.players or players == self._names_checked:
            return []
        self._names_checked = players
        return [line("name_unknown_to_ears", player=name) for name in self._engine.unknown_names(players)]


def _named_file(name: str, folder: Path) -> Path:
    try:
        path = Path(name.strip().strip("\"'")).expanduser()
        return folder / path if not path.exists() and (folder / path).exists() else path
    except (OSError, RuntimeError):
        return Path(name)
