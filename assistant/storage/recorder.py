"""Keeps a game's sound and log for a bug report. Until it is started, which only --record does, it keeps nothing."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import soundfile
from pydantic import BaseModel, ConfigDict, Field

from assistant.activities.setup.plan import Choices
from assistant.activities.setup.seating import Table
from assistant.activities.teaching.progress import Learners
from assistant.errors import GofishError
from assistant.files import given_path, write_whole
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.hearing.audio import RATE, Samples
from assistant.hearing.engines import EngineName
from assistant.messages.meanings import Player
from assistant.messages.steps import Circumstances, Detail, Step
from assistant.storage.saved_talk import SavedMeaning
from assistant.storage.saves import SavedGame
from assistant.views.report import Json, step_report
from assistant.warning import warn

VERSION = 2
LOG, ROOM, RESUMED, UTTERANCES = "log.jsonl", "room.flac", "resumed.jsonl", "utterances"
# The saved games that the evening may turn to: the one before a resumed one, and a folder of those on offer.
BEFORE, OFFERED = "before.jsonl", "offered"
EntryKind = Literal[
    "typed",
    "spoken",
    "played",
    "seen",
    "silence",
    "overdue",
    "told",
    "replied",
    "cut_short",
    "step",
    "chosen",
    "changed",
]


class Opening(BaseModel):
    """The log's first line: all that was settled before anyone spoke."""

    format: Literal["gofish-recording"] = "gofish-recording"
    version: int = VERSION
    players: tuple[Player, ...]
    first: str | None
    rules: Rules | None
    remembered: Table
    engine: EngineName
    say_as: dict[str, str]
    seed: int = 0
    detail: Detail = "usual"
    has_a_clock: bool = False
    # Whoever had a private hand.
    followed: tuple[str, ...] = ()
    # Those of the deck that --deck named.
    pictures: tuple[str, ...] = ()
    # Only if it was a coached game.
    learners: Learners | None = None

    @classmethod
    def of(cls, choices: Choices, engine: EngineName, say_as: Mapping[str, str]) -> "Opening":
        settled = {name: getattr(choices, name) for name in ("players", "first", "rules", "remembered", "pictures")}
        return cls(**settled, engine=engine, say_as=dict(say_as))


class Entry(BaseModel):
    model_config = ConfigDict(ser_json_inf_nan="strings")

    kind: EntryKind
    text: str | None = None
    # The number of its file among the utterances.
    sound: Annotated[int, Field(ge=0)] = 0
    start_seconds: float = 0.0
    end_seconds: float = 0.0
    question_ended_seconds: float = 0.0
    sightings: list[Sighting] = []
    step: Json | None = None
    meant: SavedMeaning | None = None
    # The seat that it came from.
    seat: str | None = None
    circumstances: Circumstances | None = None


def sound_file(folder: Path, number: int) -> Path:
    return folder / UTTERANCES / f"{number:04}.wav"


class Recorder:
    """Trouble with the disk ends the recording, and never the game."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._room: Any = None
        self._sounds, self._lock = 0, threading.RLock()
        self._games: dict[str, bytes] = {}

    def start(self, folder: Path, opening: Opening) -> None:
        folder = given_path(folder)
        try:
            if any((folder / name).exists() for name in (LOG, ROOM, RESUMED, BEFORE, OFFERED, UTTERANCES)):
                raise GofishError(f"{folder} holds a recording already. Give --record a new folder.")
            (folder / UTTERANCES).mkdir(parents=True)
            (folder / LOG).write_text(opening.model_dump_json() + "\n", encoding="utf-8")
            for name, data in self._games.items():
                write_whole(folder / name, data)
        except OSError as error:
            raise GofishError(
                f"Nothing can be recorded in {folder}: {error.strerror}. Choose another folder."
            ) from error
        self._folder = folder
        warn(f"Recording all that is said, in {folder}. Nothing is sent anywhere.")

    def keep_game(self, name: str, game: SavedGame) -> None:
        """As it stands now, even if the recording has yet to start."""
        self._games[name] = game.to_share()
        with self._writing():
            if self._folder:
                write_whole(self._folder / name, self._games[name])

    def note(self, kind: EntryKind, samples: Samples | None = None, **details: Any) -> None:
        if not (folder := self._folder):
            return
        with self._writing():
            if samples is not None:
                details["sound"] = self._sounds = self._sounds + 1
                # Rounding the samples could change what is heard in them.
                with sound_file(folder, self._sounds).open("wb") as file:
                    soundfile.write(file, samples, RATE, "FLOAT", format="WAV")
            with (folder / LOG).open("a", encoding="utf-8") as log:
                print(Entry(kind=kind, **details).model_dump_json(exclude_defaults=True), file=log)

    def note_step(self, heard: str | None, step: Step, said: Sequence[str]) -> None:
        if self._folder:
            self.note("step", step=step_report(heard, step, said))

    def keep_sound(self, samples: Samples) -> Samples:
        """The unbroken sound shows what was never taken for an utterance. It is handed back as it came."""
        with self._writing():
            if self._folder:
                if self._room is None:
                    self._room = soundfile.SoundFile(self._folder / ROOM, "w", RATE, 1, "PCM_16")
                self._room.write(samples.clip(-1, 1))
        return samples

    def close(self) -> None:
        with self._lock, suppress(OSError, soundfile.SoundFileError):
            self._folder = None
            if self._room is not None:
                self._room.close()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (OSError, soundfile.SoundFileError, AssertionError) as error:
                warn(f"The recording in {self._folder} has stopped ({error}). Free some space. Play goes on.")
                self.close()
