"""The clues so far, in order. Beliefs follow from these alone, so a correction changes a clue and thinks again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.observations import SoundsLike
from assistant.referee.beliefs.beam import Beam, Belief
from assistant.referee.beliefs.clues import Clue, Spoken, Stated

# A beam is large, so only the latest few are kept, and one at every so many clues to work forwards from.
BEAMS_KEPT, CHECKPOINT_EVERY = 8, 16
# Thinking again holds up the game, so it goes back no further than this.
MOST_HEARD_AGAIN = 120


class Account:
    """Immutable, and shares its past with the accounts that it grew from. Its belief is worked out when wanted."""

    __slots__ = ("_beam", "_belief", "before", "clue", "length")

    def __init__(self, before: "Account | None" = None, clue: Clue | None = None) -> None:
        self.before, self.clue = before, clue
        self.length: int = before.length + 1 if before else 0
        self._beam: Beam | None = None
        self._belief: Belief | None = None

    @classmethod
    def dealt(cls, state: State) -> "Account":
        account = cls()
        account._beam = Beam(Belief(Log(state)))
        return account

    @classmethod
    def of(cls, log: Log) -> "Account":
        """For a game whose every move is known."""
        return cls.dealt(log.first(0).state).then(*map(Stated, log.events_after(0)))

    @property
    def belief(self) -> Belief:
        if self._belief is None:
            pending = list(takewhile(lambda account: account._beam is None, self.backwards()))
            for account in reversed(pending):
                assert account.before and account.before._beam and account.clue
                account._beam = account.before._beam.after(account.clue, account.length)
                account._belief = account._belief or account._beam.belief
                if (old := account.first(account.length - BEAMS_KEPT)).length % CHECKPOINT_EVERY:
                    old._beam = None
            assert self._beam is not None
            self._belief = self._belief or self._beam.belief
        return self._belief

    @property
    def weighted_logs(self) -> list[tuple[float, Log]]:
        """Of the histories in the beam, or none if that has been let go."""
        return self._beam.weighted_logs if self.belief and self._beam else []

    def then(self, *clues: Clue) -> "Account":
        account = self
        for clue in clues:
            account = Account(account, clue)
        return account

    def backwards(self) -> Iterator["Account"]:
        """The account as it was after each of its clues, newest first."""
        account = self
        while account.before:
            yield account
            account = account.before

    def first(self, length: int) -> "Account":
        account = self
        while account.length > length and account.before:
            account = account.before
        return account

    def clues_after(self, length: int) -> list[Clue]:
        later = takewhile(lambda account: account.length > length, self.backwards())
        return [account.clue for account in later if account.clue][::-1]

    def replacing(self, number: int, clues: Iterable[Clue]) -> "Account":
        """With other clues, or none, in place of that one. The first is number one."""
        return self.first(number - 1).then(*clues, *self.clues_after(number))

    def sounding(self, afresh: Callable[[SoundsLike], SoundsLike]) -> "Account":
        account = self.first(self.length - MOST_HEARD_AGAIN)
        for clue in self.clues_after(account.length):
            account = account.then(
                replace(clue, sounds_like=afresh(clue.sounds_like)) if isinstance(clue, Spoken) else clue
            )
        return account

    def shared_length(self, other: "Account") -> int:
        ours, theirs = self.first(other.length), other.first(self.length)
        while ours is not theirs and ours.before and theirs.before:
            ours, theirs = ours.before, theirs.before
        return ours.length
