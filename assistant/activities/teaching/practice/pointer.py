"""The move that the player of a practice game has been told to make, so that the board can light its button."""

from assistant.activities.teaching import hints
from assistant.activities.teaching.practice import prompts
from assistant.activities.teaching.practice.game import PracticeGame
from assistant.game.log import Log
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line


class Pointer:
    def __init__(self) -> None:
        self._move: Meaning | None = None
        # Each holds only until the game moves on.
        self._pointed_at: Log | None = None
        self._hinted_at: Log | None = None

    def move_in(self, game: PracticeGame) -> Meaning | None:
        return self._move if self._pointed_at is game.log else None

    def point(self, game: PracticeGame, move: Meaning | None = None) -> None:
        """At that move, or else at the one that the prompts give the words for."""
        self._move, self._pointed_at = move or prompts.move_to_make(game), game.log

    def hint(self, game: PracticeGame) -> list[Line]:
        """What the others have asked for is a clue only if the player has one too."""
        lead = hints.hinted_ask(game.log, game.me) if game.awaits_an_ask else None
        if lead is None or all(card.rank != lead.rank for card in game.hand):
            self.point(game)
            return prompts.words_to_say(game)
        self.point(game, lead)
        outright, self._hinted_at = self._hinted_at is game.log, game.log
        return list(filter(None, [hints.hint(game.log, game.me, outright=outright)]))
