"""The lines of a saved game, as docs/saved-games.md describes them. Every later release must be able to read these."""

from dataclasses import MISSING, asdict, replace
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
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.clues import Clue
from assistant.referee.interruptions import Mode
from assistant.referee.position import Position
from assistant.storage.saved_checks import check_parts, check_position, check_table, players_with
from assistant.storage.saved_talk import SavedTalk

VERSION = 2

MODES = {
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
    deck: str | None = None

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
        return Position(Account.dealt(State.dealt(self.rules, self.table.names, self.first)))


ModeName = Literal["playing", "paused", "confirming_stop", "stopped", "finished"]
Length = Annotated[int, Field(ge=0)]
SavedEvent = Annotated[Event, Field(discriminator="kind")]


class SavedPosition(BaseModel):
    """The first `after` clues of the position before it, and then `clues`."""

    after: Length
    clues: list[Annotated[Clue, Field(discriminator="kind")]]
    talk: SavedTalk = SavedTalk()

    @field_serializer("talk")
    def _without_defaults(self, talk: SavedTalk) -> object:
        return talk.model_dump(mode="json", exclude_defaults=True)

    @field_serializer("clues")
    def _without_blanks(self, clues: list[Clue]) -> object:
        return [
            {
                name: part
                for name, part in asdict(clue).items()
                if name == "kind" or part != getattr(type(clue), name, MISSING)
            }
            for clue in clues
        ]


class SavedHistory(BaseModel):
    """The likeliest history: the first `after` events of the one before it, and then `events`."""

    after: Length
    events: list[SavedEvent]
    # The places in `events` of those that nobody was heard to make.
    unheard: list[Length] = []

    @classmethod
    def between(cls, old: Log, new: Log) -> "SavedHistory":
        after = new.shared_length(old, is_alike=lambda ours, theirs: ours.is_unheard == theirs.is_unheard)
        entries = new.entries_after(after)
        unheard = [at for at, entry in enumerate(entries) if entry.is_unheard]
        return cls(after=after, events=new.events_after(after), unheard=unheard)

    def applied_to(self, log: Log) -> Log:
        log = log.first(self.after)
        for at, event in enumerate(self.events):
            check_parts(event, log.state.rules, players_with(log.state.players, [event]))
            log = log.then(event, is_unheard=at in self.unheard)
        # Anything that can't be folded must show now.
        log.state  # noqa: B018
        return log


class Change(BaseModel):
    """What one step did to the timeline: it kept the first `keep` positions, and added these."""

    keep: Length
    add: list[SavedPosition] = []
    # It follows from the clues. It is kept so that past games can be listed without thinking them through again.
    history: SavedHistory | None = None
    mode: ModeName = "playing"

    @classmethod
    def between(cls, old: Position | None, new: Position, mode: Mode, history: SavedHistory | None) -> "Change":
        added: list[SavedPosition] = []
        position: Position | None = new
        while position:
            while old and old.depth > position.depth:
                old = old.earlier
            if old and old.depth == position.depth and (old.account, old.talk) == (position.account, position.talk):
                break
            account, earlier = position.account, position.earlier
            after = account.shared_length(earlier.account) if earlier else 0
            added.insert(
                0, SavedPosition(after=after, clues=account.clues_after(after), talk=SavedTalk.of(position.talk))
            )
            position = earlier
        name = next((name for name, each in MODES.items() if each is mode), "finished")
        return cls.model_validate({"keep": new.depth + 1 - len(added), "add": added, "history": history, "mode": name})

    def applied_to(self, position: Position, dealt: Position) -> Position:
        if self.keep > position.depth + 1 or not (self.keep or self.add):
            raise ValueError("It follows a line that is missing.")
        kept: Position | None = position
        while kept and kept.depth >= self.keep:
            kept = kept.earlier
        for saved in self.add:
            account, talk = (kept or dealt).account.first(saved.after).then(*saved.clues), saved.talk.opened()
            check_position(saved.clues, talk, account, dealt.state)
            kept = Position(account, talk, earlier=kept)
        return replace(kept or dealt, mode=MODES[self.mode])

    def as_line(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"
