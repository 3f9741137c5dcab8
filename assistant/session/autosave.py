"""Saves whatever the host is doing. Trouble with the disk is said once, and never stops the game."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from assistant.activities.setup.seating import Table
from assistant.activities.table_game import Hosting
from assistant.errors import GofishError
from assistant.game.rules import MIN_PLAYERS
from assistant.messages.lines import Line, line
from assistant.referee.interruptions import Mode
from assistant.referee.referee import Referee
from assistant.storage.home import games_folder, remember_table
from assistant.storage.other_copies import Claim, is_a_game_open
from assistant.storage.saved_format import Options
from assistant.storage.saved_hand import hand_files
from assistant.storage.saves import GameFile, SavedGame
from assistant.warning import warn


class _Kept(NamedTuple):
    file: GameFile
    claim: Claim


class Autosave:
    def __init__(self, options: Options, resumed: SavedGame | None = None) -> None:
        self.options, self._remembered = options, Table()
        # The game in play, and any that the table may still turn to: one on offer, and the one that has just ended.
        self._games: dict[Referee, _Kept] = {}
        self._in_play = resumed.referee if resumed else None
        self._has_offered = self.is_failing = False
        if resumed:
            self.reopened(resumed)

    @property
    def path(self) -> Path | None:
        return self._games[self._in_play].file.path if self._in_play else None

    def take(self, game: SavedGame, *, is_an_offer: bool = False) -> bool:
        """False if another copy of gofish has it open."""
        if (claim := Claim(game.file.path.stem)).is_granted:
            self._games[game.referee] = _Kept(game.file, claim)
            self._has_offered |= is_an_offer
        return claim.is_granted

    def reopened(self, game: SavedGame) -> Referee:
        """It may be one that is open here already."""
        held = (referee for referee, kept in self._games.items() if kept.file.path == game.file.path)
        if (referee := next(held, None)) is None and not self.take(game):
            raise GofishError("That game is open in another gofish. Carry on there, or close it and try again.")
        return referee or game.referee

    def close(self) -> None:
        """Leaving at "Play again?" finishes the game."""
        if (referee := self._in_play) and referee.position.has_a_result:
            referee.mode = Mode.FINISHED
        # The disk may have been put right since the last move.
        if referee and (referee.position.has_a_result or self.is_failing):
            with suppress(OSError):
                self._games[referee].file.save(referee)
        for kept in self._games.values():
            kept.claim.close()

    def save(self, host: Hosting) -> list[Line]:
        """What the table should be told about it, if anything."""
        if self._in_play and self._in_play is not host.referee:
            self._leave(self._in_play)
        if host.table != self._remembered and len(host.table.players) >= MIN_PLAYERS:
            self._remembered = host.table
            with suppress(OSError):
                remember_table(host.table)
        if (referee := host.referee) is None:
            return []
        self._in_play = referee
        if referee not in self._games:
            self._begin(referee, host.table)
        if referee.position.log.length:
            for other in self._games.keys() - {referee}:
                self._games.pop(other).claim.close()
            self._has_offered = False
        was_failing = self.is_failing
        try:
            self._games[referee].file.save(referee)
            self.is_failing = False
        except OSError as error:
            self.is_failing = True
            if not was_failing:
                fix = "Free some space, or set GOFISH_HOME to a folder that can be written to."
                warn(f"The game can't be saved in {games_folder()}: {error.strerror}. {fix}", aloud=False)
        return [] if self.is_failing == was_failing else [line("not_saving" if self.is_failing else "saving_again")]

    def _begin(self, referee: Referee, table: Table) -> None:
        if not self._games and is_a_game_open():
            warn("Another copy has a game open. This is a separate game.")
        file = GameFile.new(referee, table, self.options, turned_one_down=self._has_offered)
        self._games[referee] = _Kept(file, Claim(file.path.stem))

    def _leave(self, referee: Referee) -> None:
        file, self._in_play = self._games[referee].file, None
        if referee.position.has_a_result and not referee.mode.has_ended:
            referee.mode = Mode.FINISHED
        with suppress(OSError):
            if referee.position.log.length:
                file.save(referee)
            else:
                # Its start was taken back, so there is nothing to resume.
                self._games.pop(referee).claim.close()
                file.path.unlink()
                for hand in hand_files(file.path):
                    hand.unlink(missing_ok=True)
