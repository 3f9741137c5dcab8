"""Takes each thing heard to the host, and each step to the disk, the display and the voice, in that order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from assistant.app.display import Display, warn
from assistant.app.keeper import Keeper
from assistant.app.photos import Photos
from assistant.app.text_input import MAX_LINE_LENGTH
from assistant.errors import GofishError
from assistant.game.sightings import Sighting
from assistant.hearing.audio import Clip, read_recording
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.intents import Player, Utterance
from assistant.language.parser import Parser
from assistant.language.phrasebook import Line, Phrasebook, line
from assistant.language.typed import typed_utterance
from assistant.referee.host import Host
from assistant.referee.step import Sound, Step

SILENCE_MARKS = ("...", "\u2026")


class Evening:
    def __init__(
        self, host: Host, parser: Parser, load_engine: Callable[[], Engine], display: Display, keeper: Keeper | None
    ) -> None:
        self.host, self.display = host, display
        self._parser, self._phrasebook, self._keeper = parser, Phrasebook(parser.pack), keeper
        self._load_engine = load_engine
        self._engine: Engine | None = None
        self._names_checked: tuple[Player, ...] = ()
        self._photos = Photos()
        self._unsaid: list[tuple[Line, str]] = []
        self._sound: Sound | None = None
        self.step = host.open()

    def load_engine(self) -> Engine:
        """Typed play needs no model, so it is loaded only once it is wanted."""
        self._engine = self._engine or self._load_engine()
        return self._engine

    @property
    def reply(self) -> tuple[Sound | None, list[str]]:
        """What is waiting to be said aloud."""
        return self._sound, [words for _, words in self._unsaid]

    def replied(self) -> None:
        self._sound, self._unsaid = None, []

    def open(self) -> None:
        self._announce(None, self.step)

    def typed(self, text: str, folder: Path = Path(), now: float = 0.0) -> None:
        """One line of a transcript. The files that it names are looked for here, and then in `folder`."""
        if text in SILENCE_MARKS:
            self._announce(text, self.host.silence())
            return
        try:
            news = self._read(text, folder)
        except GofishError as error:
            warn(str(error))
            self._announce(text[:MAX_LINE_LENGTH], self._unchanged(), str(error))
            return
        if isinstance(news, Utterance):
            self.hear(replace(news, start_seconds=now, end_seconds=now))
        else:
            self.see(news)

    def see(self, sightings: Sequence[Sighting], after: Sequence[Line] = ()) -> None:
        step = self.host.see(sightings)
        self._announce(None, replace(step, lines=(*after, *step.lines)))

    def spoken(self, clip: Clip, question_ended_seconds: float = 0.0, after: Sequence[Line] = ()) -> None:
        utterance = self.load_engine().recognise(clip.samples, self.host.context)
        timed = replace(utterance, start_seconds=clip.start_seconds, end_seconds=clip.end_seconds)
        self.hear(timed, question_ended_seconds, after)

    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0, after: Sequence[Line] = ()) -> None:
        step = self.host.hear(utterance, question_ended_seconds)
        self._announce(utterance.text, replace(step, lines=(*after, *step.lines)))

    def silence(self) -> None:
        """A silence that nobody typed is shown only if something comes of it."""
        before, self.step = self.step, self.host.silence()
        if self.step.lines or self.step.expects != before.expects:
            self._announce(None, self.step)

    def tell(self, news: Line) -> None:
        self._announce(None, replace(self._unchanged(), lines=(news,)), overtakes=False)

    def _unchanged(self) -> Step:
        return replace(self.step, understood=(), lines=(), sound=None)

    def _read(self, text: str, folder: Path) -> Utterance | list[Sighting]:
        context = self.host.context
        if len(text) > MAX_LINE_LENGTH:
            raise GofishError(f"A line is longer than {MAX_LINE_LENGTH} characters. Put one utterance on each line.")
        typed = typed_utterance(self._parser, text, context)
        if not typed.text.startswith("@"):
            return typed
        path = _named_file(typed.text[1:], folder)
        if (sightings := self._photos.sightings_in(path, context.rules.book_size)) is not None:
            return sightings
        samples = read_recording(path)
        return replace(hear_recording(self.load_engine(), samples, context), speaker=typed.speaker)

    def _announce(self, heard: str | None, step: Step, error: str | None = None, *, overtakes: bool = True) -> None:
        self.step = step
        lines = [*step.lines, *self._unknown_names(), *(self._keeper.save(self.host) if self._keeper else ())]
        if lines and overtakes:
            is_overtaken = not all(self._phrasebook.is_news(said) for said, _ in self._unsaid)
            self._unsaid = [(said, words) for said, words in self._unsaid if self._phrasebook.is_news(said)]
            lines[0] = replace(lines[0], in_full=lines[0].in_full or is_overtaken)
        if overtakes and (lines or step.sound):
            self._sound = step.sound
        worded = [(said, self._phrasebook.words_for(said, step.rules)) for said in lines]
        self._unsaid += worded
        self.display.show(heard, step, [words for _, words in worded], error)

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
