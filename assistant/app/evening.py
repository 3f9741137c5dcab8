"""Takes each thing heard to the host, and each step to the disk, the display and the voice, in that order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.app.display import Display, warn
from assistant.app.keeper import Keeper
from assistant.app.photos import Photos
from assistant.app.recorder import Recorder
from assistant.app.text_input import MAX_LINE_LENGTH
from assistant.errors import GofishError
from assistant.game.sightings import Sighting
from assistant.hearing.audio import Clip, Samples, read_recording
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.intents import Context, Player, Reading, Utterance
from assistant.language.parser import Parser
from assistant.language.phrasebook import Line, Phrasebook, line
from assistant.language.spellings import Spellings
from assistant.language.typed import typed_utterance
from assistant.referee.expectations import likely_moves
from assistant.referee.host import Host
from assistant.referee.referee import Referee
from assistant.referee.step import Sound, Step

SILENCE_MARKS = ("...", "\u2026")
REPEAT_SECONDS = 12.0


class Evening:
    def __init__(
        self,
        host: Host,
        parser: Parser,
        load_engine: Callable[[], Engine],
        display: Display,
        keeper: Keeper | None,
        *,
        say_as: Mapping[str, str] | None = None,
        recorder: Recorder | None = None,
    ) -> None:
        self.host, self.display, self.parser, self.recorder = host, display, parser, recorder or Recorder()
        self._phrasebook, self._keeper, self._spellings = Phrasebook(parser.pack), keeper, Spellings(say_as or {})
        self._load_engine = load_engine
        self._engine: Engine | None = None
        self._names_checked: tuple[Player, ...] = ()
        self._photos = Photos()
        self._unsaid: list[tuple[Line, str]] = []
        self._last_said: list[tuple[Line, str]] = []
        self._overdue: tuple[Line, ...] = ()
        self._sound: Sound | None = None
        self._last_heard = Utterance("")
        self.step = host.open()

    def load_engine(self) -> Engine:
        """Typed play needs no model, so it is loaded only once it is wanted."""
        self._engine = self._engine or self._load_engine()
        return self._engine

    def warm_up(self) -> None:
        """So that the first move isn't the one to wait for whatever is loaded on first use."""
        self.load_engine()
        self.parser.load()

    @property
    def reply(self) -> tuple[Sound | None, list[str]]:
        """What is waiting to be said aloud."""
        return self._sound, [words for _, words in self._unsaid]

    def replied(self) -> None:
        if any(self.reply):
            self.recorder.note("replied")
        self._sound, self._unsaid, self._last_said = None, [], self._unsaid

    def cut_short(self) -> None:
        """The last reply was spoken over, so it waits to be said again, or to be overtaken."""
        self.recorder.note("cut_short")
        self._unsaid, self._last_said = self._unsaid or self._last_said, []

    def likely_replies(self) -> Iterator[list[str]]:
        """What it would say to each of the likeliest next moves. They are tried on a copy of the game."""
        referee = self.host.referee
        if referee is None or referee.mode != "playing":
            return
        for move in likely_moves(referee.position):
            step = Referee(referee.timeline).hear(Utterance("", (Reading((move,)),)))
            phrasebook = self._phrasebook.copy()
            yield [phrasebook.words_for(said, step.rules) for said in step.lines]

    def open(self) -> None:
        self._announce(None, self.step)

    def typed(self, text: str, folder: Path = Path(), now: float = 0.0) -> None:
        """One line of a transcript. The files that it names are looked for here, and then in `folder`."""
        try:
            self._take_line(text, folder, now)
        except GofishError as error:
            warn(str(error))
            self._announce(text[:MAX_LINE_LENGTH], self._unchanged(), str(error))

    def see(self, sightings: Sequence[Sighting], after: Sequence[Line] = ()) -> None:
        self.recorder.note("seen", sightings=list(sightings))
        step = self.host.see(sightings)
        self._announce(None, replace(step, lines=(*after, *step.lines)))

    def context_at(self, seconds: float) -> Context:
        """For an utterance that begins then. Just after a doubtful one, it may be a repeat."""
        context, last = self.host.context, self._last_heard
        evidence = last.evidence if seconds - last.end_seconds <= REPEAT_SECONDS else ()
        players = tuple(map(self._spellings.with_nicknames, context.players))
        return replace(context, players=players, leanings=(*context.leanings, *evidence))

    def understand(self, samples: Samples, context: Context) -> Utterance:
        """This changes nothing, so it can be tried before the speaker has finished."""
        return self.load_engine().recognise(samples, context)

    def spoken(self, clip: Clip, question_ended_seconds: float = 0.0, after: Sequence[Line] = ()) -> None:
        utterance = self.understand(clip.samples, self.context_at(clip.start_seconds))
        self.act_on(clip, utterance, question_ended_seconds, after)

    def act_on(
        self, clip: Clip, utterance: Utterance, question_ended_seconds: float = 0.0, after: Sequence[Line] = ()
    ) -> None:
        times = {"start_seconds": clip.start_seconds, "end_seconds": clip.end_seconds}
        self.recorder.note("spoken", clip.samples, question_ended_seconds=question_ended_seconds, **times)
        timed = replace(utterance, start_seconds=clip.start_seconds, end_seconds=clip.end_seconds)
        self.hear(timed, question_ended_seconds, after)

    def played(self, samples: Samples, speaker: str | None, now: float) -> None:
        """A recording of one utterance."""
        utterance = hear_recording(self.load_engine(), samples, self.context_at(now))
        self.recorder.note("played", samples, text=speaker, start_seconds=now)
        self.hear(replace(utterance, speaker=speaker, start_seconds=now, end_seconds=now))

    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0, after: Sequence[Line] = ()) -> None:
        step, self._last_heard = self.host.hear(utterance, question_ended_seconds), utterance
        self._announce(utterance.text, replace(step, lines=(*after, *step.lines)))

    def silence(self) -> None:
        """A silence that nobody typed is shown only if something comes of it."""
        self.recorder.note("silence")
        before, self.step = self.step, self.host.silence()
        if self.step.lines or self.step.expects != before.expects:
            self._announce(None, self.step)

    def silence_in_a_recording(self) -> None:
        """What comes of it is shown with whatever ends it."""
        self.recorder.note("overdue")
        self._overdue += self.host.silence().lines

    def tell(self, news: Line) -> None:
        self.recorder.note("told", text=news.key)
        self._announce(None, replace(self._unchanged(), lines=(news,)), overtakes=False)

    def _unchanged(self) -> Step:
        return replace(self.step, understood=(), lines=(), sound=None)

    def _take_line(self, text: str, folder: Path, now: float) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise GofishError(f"A line is longer than {MAX_LINE_LENGTH} characters. Put one utterance on each line.")
        typed = typed_utterance(self.parser, text, self.host.context)
        if typed.text.startswith("@"):
            path = _named_file(typed.text[1:], folder)
            if (sightings := self._photos.sightings_in(path, self.host.rules.book_size)) is not None:
                self.see(sightings)
            else:
                self.played(read_recording(path), typed.speaker, now)
            return
        self.recorder.note("typed", text=text, start_seconds=now)
        if text in SILENCE_MARKS:
            self._announce(text, self.host.silence())
        else:
            self.hear(replace(typed, start_seconds=now, end_seconds=now))

    def _announce(self, heard: str | None, step: Step, error: str | None = None, *, overtakes: bool = True) -> None:
        self.step, self._overdue = replace(step, lines=(*self._overdue, *step.lines)), ()
        lines = [*self.step.lines, *self._unknown_names(), *(self._keeper.save(self.host) if self._keeper else ())]
        if lines and overtakes:
            is_overtaken = not all(self._phrasebook.is_news(said) for said, _ in self._unsaid)
            self._unsaid = [(said, words) for said, words in self._unsaid if self._phrasebook.is_news(said)]
            lines[0] = replace(lines[0], in_full=lines[0].in_full or is_overtaken)
        if overtakes and (lines or step.sound):
            self._sound = step.sound
        worded = [(said, self._phrasebook.words_for(said, step.rules)) for said in lines]
        self._unsaid += worded
        said_aloud = [words for _, words in worded]
        self.recorder.note_step(heard, self.step, said_aloud)
        self.display.show(heard, self.step, said_aloud, error)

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
