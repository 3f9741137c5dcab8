"""Runs a command line: with no command it plays, and whatever stops it is printed and said."""

import io
import os
import re
import sys
from contextlib import suppress
from typing import Any

import typer
from typer.core import TyperGroup

from assistant.errors import GofishError, interrupted
from assistant.language.text import printable
from assistant.systems import loading_libraries

OWN_OPTIONS = ("-h", "--help", "--version", "--install-completion", "--show-completion")
SPOKEN_COMMANDS = ("play", "resume", "learn", "practice", "hand")
USAGE_ERROR, INTERRUPTED = 2, 130
SILENT_OPTIONS = {"--mute", "--no-voice", "--json", "--list", "--help", "-h"}


class Commands(TyperGroup):
    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """The first option may be one of gofish's own, or one of a game's."""
        of_a_game = self.commands["play"].shell_complete(ctx, incomplete)
        return list({each.value: each for each in (*super().shell_complete(ctx, incomplete), *of_a_game)}.values())


def _say_why_it_stopped(message: str, arguments: list[str]) -> None:
    if arguments[0] in SPOKEN_COMMANDS and SILENT_OPTIONS.isdisjoint(arguments):
        # The trouble may be a library that the voice needs too.
        with suppress(ImportError):
            from assistant.devices.local.loudspeaker import say_once

            say_once(message)


def _complete_options_as_play() -> None:
    """For a shell that is completing `gofish --mute --te`, which has no command to take the options from."""
    if "_GOFISH_COMPLETE" not in os.environ:
        return
    for variable in ("COMP_WORDS", "_TYPER_COMPLETE_ARGS"):
        words, count = re.subn(r"^(\S+\s+)(?=--\S*\s)", r"\1play ", os.environ.get(variable, ""))
        if count:
            os.environ[variable] = words
            os.environ["COMP_CWORD"] = str(int(os.environ.get("COMP_CWORD", 0)) + 1)


def run(app: typer.Typer) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in a code page that lacks most names' letters.
            is_its_own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if is_its_own else "utf-8", errors="replace")
    # Whatever is made from here on is the user's alone.
    os.umask(0o077)
    arguments = sys.argv[1:]
    _complete_options_as_play()
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in OWN_OPTIONS):
        arguments = ["play", *arguments]
    try:
        with loading_libraries():
            app(arguments, prog_name="gofish")
    except GofishError as error:
        if interrupted.is_set():
            raise
        print(printable(str(error)), file=sys.stderr, flush=True)
        _say_why_it_stopped(str(error), arguments)
        sys.exit(1)
    except SystemExit as leaving:
        if leaving.code == USAGE_ERROR:
            _say_why_it_stopped(f"{leaving.__context__ or 'That command is wrong.'}", arguments)
        elif leaving.code == INTERRUPTED and (
            farewell := getattr(leaving.__context__ and leaving.__context__.__context__, "__notes__", None)
        ):
            _say_why_it_stopped(farewell[-1], arguments)
        raise
    except BrokenPipeError:
        # Whoever was reading has gone, and Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
