"""gofish for other Python programs. docs/python.md describes it: add to it, never change it."""

import copy
import os
from collections.abc import Sequence
from functools import partial

from assistant.activities.table_game import Host
from assistant.app.display import Display
from assistant.app.ears import load_engine
from assistant.app.evening import Evening
from assistant.app.play import choices_for
from assistant.app.report import Json, step_report
from assistant.app.text_input import MAX_LINE_LENGTH
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.sound_files import read_recording
from assistant.language.pack import english
from assistant.language.parser import Parser
from assistant.messages.steps import Step

__all__ = ["GofishError", "Referee"]


class _Latest(Display):
    report: Json

    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        self.report = step_report(heard, step, said)


class Referee:
    """One table. It opens no device, prints nothing and saves nothing. Each reply is an object of docs/json.md."""

    def __init__(
        self, players: Sequence[str] = (), *, first: str | None = None, rules: str | os.PathLike[str] | None = None
    ) -> None:
        """These are the command's options. Whatever is left out, the referee asks for."""
        parser, self._latest = Parser(english()), _Latest()
        if not isinstance(players, str) and any("," in name for name in players):
            raise GofishError("A name can't have a comma in it. Give each player as an item of the list.")
        names = players if isinstance(players, str) else ",".join(players)
        choices = choices_for(names or None, first, None if rules is None else os.fspath(rules), parser)
        self._evening = Evening(
            Host(choices), parser, partial(load_engine, "whisper", None, parser), self._latest, None
        )
        self._evening.open()
        self.opening = self._reply()

    @property
    def state(self) -> Json:
        return dict(copy.deepcopy(self._latest.report["state"]))

    @property
    def expects(self) -> str:
        return str(self._latest.report["expects"])

    def tell(self, utterance: str) -> Json:
        """It may begin with who spoke, as in "Ben: go fish", and "..." is a long silence. It never names a file."""
        if len(utterance) > MAX_LINE_LENGTH:
            raise GofishError(f"An utterance may be {MAX_LINE_LENGTH} characters at most. Tell one at a time.")
        self._evening.typed(utterance.replace("@", " ").strip())
        return self._reply()

    def hear(self, recording: str | os.PathLike[str]) -> Json:
        """A sound file of one utterance. The speech model is loaded at the first call."""
        self._evening.played(read_recording(given_path(recording)), None, 0.0)
        return self._reply()

    def _reply(self) -> Json:
        self._evening.replied()
        return copy.deepcopy(self._latest.report)
