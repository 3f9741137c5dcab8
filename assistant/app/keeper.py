"""Saves whatever the host is doing. Trouble with the disk is said once, and never stops the game."""

from contextlib import suppress
from pathlib import Path

from assistant.app.display import warn
from assistant.app.home import remember_table
from assistant.app.other_copies import Claim, is_a_game_open
from assistant.app.saved_format import Options
from assistant.app.saves import GameFile, games_folder
from assistant.errors import GofishError
from assistant.game.rules import MIN_PLAYERS
from assistant.language.phrasebook import Line, line
from assistant.referee.host import Hosting
from assistant.referee.referee import Referee
from assistant.referee.setup.seating import Table


class Keeper:
    def __init__(self, options: Options, resumed: tuple[Referee, GameFile] | None = None) -> None:
        self._options = options
        self._game = resumed
        self._remembered = Table()
        self._claim = Claim(resumed[1].path.stem) if resumed else None
        self.is_failing = False
        if self._claim and not self._claim.is_granted:
            raise GofishError("That game is open in another gofish. Carry on there, or close it and try again.")

    @property
    def path(self) -> Path | None:
        return self._game[1].path if self._game else None

    def close(self) -> None:
        """Leaving at "Play again?" finishes the game. Only after a kill there is it resumed."""
        if self._game and self._game[0].state.over:
            self._game[0].mode = "finished"
        # The disk may have been put right since the last move.
        if self._game and (self._game[0].state.over or self.is_failing):
            with suppress(OSError):
                self._game[1].save(self._game[0])
        if self._claim:
            self._claim.close()

    def save(self, host: Hosting) -> list[Line]:
        """What the table should be told about it, if anything."""
        if self._game and self._game[0] is not host.referee:
            with suppress(OSError):
                self._game[1].save(self._game[0])
                if not self._game[0].position.log.length:
                    # Its start was taken back, so there is nothing to resume.
                    self._game[1].path.unlink()
                    self._game[1].path.with_suffix(".hand").unlink(missing_ok=True)
            self._game = None
        if host.table != self._remembered and len(host.table.players) >= MIN_PLAYERS:
            self._remembered = host.table
            with suppress(OSError):
                remember_table(host.table)
        if host.referee is None:
            return []
        if self._game is None:
            self._game = host.referee, GameFile.new(host.referee, host.table, self._options)
            self._lay_claim_to(self._game[1].path)
        was_failing = self.is_failing
        try:
            self._game[1].save(host.referee)
            self.is_failing = False
        except OSError as error:
            self.is_failing = True
            if not was_failing:
                fix = "Free some space, or set GOFISH_HOME to a folder that can be written to."
                warn(f"The game can't be saved in {games_folder()}: {error.strerror}. {fix}", aloud=False)
        return [] if self.is_failing == was_failing else [line("not_saving" if self.is_failing else "saving_again")]

    def _lay_claim_to(self, path: Path) -> None:
        if self._claim:
            self._claim.close()
        elif is_a_game_open():
            warn("Another gofish has a game open. This is a separate game.")
        self._claim = Claim(path.stem)
