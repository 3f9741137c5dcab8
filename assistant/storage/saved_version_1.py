"""Opens a game of version 1, which kept one history and no clues. Each of its events is taken as stated outright."""

from pydantic import BaseModel

from assistant.referee.beliefs.clues import Stated
from assistant.storage.saved_format import Change, Length, ModeName, SavedEvent, SavedPosition
from assistant.storage.saved_talk import SavedTalk


class OldPosition(BaseModel):
    after: Length
    events: list[SavedEvent]
    talk: SavedTalk = SavedTalk()

    def migrated(self) -> SavedPosition:
        talk, question = self.talk, self.talk.question
        if question and question.kind == "had_any":
            # It held back the next move until it knew the answer to the last. Now it need only confirm that move.
            talk = talk.model_copy(update={"question": question.model_copy(update={"kind": "guess"})})
        return SavedPosition(after=self.after, clues=[Stated(event) for event in self.events], talk=talk)


class OldChange(BaseModel):
    keep: Length
    add: list[OldPosition] = []
    mode: ModeName = "playing"

    def migrated(self) -> Change:
        return Change(keep=self.keep, add=[position.migrated() for position in self.add], mode=self.mode)
