"""gofish for other Python programs. docs/python.md describes it: add to it, never change it."""

import copy
import os
from collections.abc import Sequence
from functools import partial

from assistant.activities.table_game import Host
from assistant.devices.device import Device, Output, Shown
from assistant.devices.files.lines import MAX_LINE_LENGTH
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.sound_files import read_recording
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.session.engines import load_engine
from assistant.session.session import Session
from assistant.session.table_options import choices_for
from assistant.views.report import Json, step_report

__all__ = ["GofishError", "Referee"]


class _Latest(Device):
    report: Json

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            self.report = step_report(output.heard, output.step, output.said)


class Referee:
    """One table. It opens no device, prints nothing and saves nothing. Each reply is an object of docs/json.md."""

    def __init__(
        self, players: Sequence[str] = (), *, first: str | None = None, rules: str | os.PathLike[str] | None = None
    ) -> None:
        """These are the command's options. Whatever is left out, the referee asks for."""
        parser, self._latest = Parser(chosen_pack()), _Latest()
        if not isinstance(players, str) and any("," in name for name in players):
            raise GofishError("A name can't have a comma in it. Give each player as an item of the list.")
        names = players if isinstance(players, str) else ",".join(players)
        choices = choices_for(names or None, first, None if rules is None else os.fspath(rules), parser)
        self._session = Session(Host(choices), parser, partial(load_engine, "whisper", None, parser), [self._latest])
        self._session.open()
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
        self._session.typed(utterance.replace("@", " ").strip())
        return self._reply()

    def hear(self, recording: str | os.PathLike[str]) -> Json:
        """A sound file of one utterance. The speech model is loaded at the first call."""
        self._session.played(read_recording(given_path(recording)), None, 0.0)
        return self._reply()

    def _reply(self) -> Json:
        self._session.replied()
        return copy.deepcopy(self._latest.report)
