"""The lines of a saved game, as docs/saved-games.md describes them. Every later release must be able to read these."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, field_serializer

from assistant.activities.setup.seating import Table
from assistant.game.events import Event
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.hearing.engines import EngineName
from assistant.passwords import without_passwords
from assistant.referee.interruptions import Mode
from assistant.referee.position import Position
from assistant.storage.saved_checks import check_parts, check_table
from assistant.storage.saved_talk import SavedTalk

VERSION = 1

_MODES = {
    **{"playing": Mode.PLAYING, "paused": Mode.PAUSED, "confirming_stop": Mode.CONFIRMING_STOP},
    **{"stopped": Mode.STOPPED, "finished": Mode.FINISHED},
}


class Options(BaseModel):
    """The options that `resume` carries on with."""

    engine: EngineName | None = None
    model: str | None = None
    camera: str | None = None
    teach: bool = False
    earphones: str | None = None

    @property
    def model_folder(self) -> Path | None:
        return Path(self.model) if self.model else None

    def without_passwords(self) -> "Options":
        is_a_stream = self.camera is not None and "://" in self.camera
        return self.model_copy(update={"camera": without_passwords(str(self.camera))}) if is_a_stream else self


class Stamp(BaseModel):
    format: Literal["gofish"]
    version: int


class Header(Stamp):
    started: str
    rules: Rules
    table: Table
    first: str
    options: Options
    # An unfinished game was offered just before it, and isn't to be offered again.
    turned_one_down: bool = False

    def dealt(self) -> Position:
        check_table(self.table, self.first)
        return Position(Log(State.dealt(self.rules, self.table.names, self.first)))


class SavedPosition(BaseModel):
    """The first `after` events of the position before it, and then `events`."""

    after: Annotated[int, Field(ge=0)]
    events: list[Annotated[Event, Field(discriminator="kind")]]
    talk: SavedTalk = SavedTalk()

    @field_serializer("talk")
    def _without_defaults(self, talk: SavedTalk) -> object:
        return talk.model_dump(mode="json", exclude_defaults=True)


class Change(BaseModel):
    """What one step did to the timeline: it kept the first `keep` positions, and added these."""

    keep: Annotated[int, Field(ge=0)]
    add: list[SavedPosition] = []
    mode: Literal["playing", "paused", "confirming_stop", "stopped", "finished"] = "playing"

    @classmethod
    def between(cls, old: Sequence[Position], new: Sequence[Position], mode: Mode) -> "Change":
        keep = min(len(old), len(new))
        while keep and (old[keep - 1].log, old[keep - 1].talk) != (new[keep - 1].log, new[keep - 1].talk):
            keep -= 1
        added = []
        for index in range(keep, len(new)):
            log = new[index].log
            after = log.shared_length(new[index - 1].log) if index else 0
            added.append(SavedPosition(after=after, events=log.events_after(after), talk=SavedTalk.of(new[index].talk)))
        name = next((name for name, each in _MODES.items() if each is mode), "finished")
        return cls.model_validate({"keep": keep, "add": added, "mode": name})

    def applied_to(self, timeline: Sequence[Position], dealt: Position) -> list[Position]:
        if self.keep > len(timeline) or not (self.keep or self.add):
            raise ValueError("It follows a line that is missing.")
        changed = list(timeline[: self.keep])
        for saved in self.add:
            earlier, talk = changed[-1] if changed else None, saved.talk.opened()
            check_parts((saved.events, talk), dealt.state)
            log = (earlier or dealt).log.first(saved.after).then(*saved.events)
            changed.append(Position(log, talk, earlier=earlier))
        return [*changed[:-1], replace(changed[-1], mode=_MODES[self.mode])]

    def as_line(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"
