"""The real process in a real terminal, read back through a terminal emulator."""

import os
import select
import subprocess

import pyte
import pytest

from assistant.devices.terminal.live_view import HEIGHT
from simulation.command import DEALT, GOFISH, PATIENCE_SECONDS

pty = pytest.importorskip("pty")


def test_the_view_stays_pinned_above_the_talk():
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    ours, theirs = pty.openpty()
    size = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    command = [GOFISH, *DEALT, "--input", "text", "--mute"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=os.environ | size) as game:

        def wait_for(words):
            while not any(words in row for row in screen.display[HEIGHT:]):
                assert select.select([ours], [], [], PATIENCE_SECONDS)[0], screen.display
                stream.feed(os.read(ours, 65536))

        try:
            wait_for("Maya starts.")
            for text in ["Ben has a book of kings", *["a [bold]chatter"] * 20, "Ben, any tens?", "Go fish"]:
                os.write(ours, f"{text}\n".encode())
            wait_for("Ben's turn.")
        finally:
            game.kill()
    view = [" ".join(row.strip("│ ").split()) for row in screen.display[:HEIGHT]]
    assert view[1] == "Ben's turn Stock: 30"
    assert view[3:6] == ["Maya 8 0", "> Ben 3 1 K", "Grandpa 7 0"]
    assert view[-3:-1] == ["Heard: Go fish", "Microphone: off"]
    assert any("> a [bold]chatter" in row for row in screen.display[HEIGHT:])
