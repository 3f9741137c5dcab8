"""The real process in a real terminal."""

import os
import select
import subprocess

import pytest

from simulation.command import GOFISH, PATIENCE_SECONDS

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
UP, DOWN, ENTER, ESCAPE = "\x1b[A", "\x1b[B", "\r", "\x1b"


class Terminal:
    def __init__(self, *arguments, env=None, program=(GOFISH,)):
        self._ours, theirs = pty.openpty()
        self._before = termios.tcgetattr(theirs)
        env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"} | (env or {})
        self.process = subprocess.Popen([*program, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        self._theirs, self.printed, self._read_to = theirs, b"", 0

    def press(self, keys, *, until=""):
        """What is printed from here up to those words."""
        os.write(self._ours, keys.encode())
        while (at := self.printed.find(until.encode(), self._read_to)) < 0:
            assert select.select([self._ours], [], [], PATIENCE_SECONDS)[0], self.printed[-500:]
            self.printed += os.read(self._ours, 65536)
        since, self._read_to = self._read_to, at + len(until.encode())
        return self.printed[since : self._read_to].decode()

    @property
    def is_as_it_was(self):
        return termios.tcgetattr(self._theirs) == self._before

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)
