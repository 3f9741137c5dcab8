"""Runs the real `gofish` command."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from assistant.views.report import Json

Env = Mapping[str, str] | None

GOFISH = str(Path(sys.executable).with_name("gofish"))
TYPED = ("--input", "text", "--mute", "--json")
DEALT = ("--players", "Maya,Ben,Grandpa", "--first", "Maya")
# Long enough for any machine. It is only ever reached by a test that is failing.
PATIENCE_SECONDS = 90


class Gofish:
    def __init__(self, folder: Path, program: Sequence[str] = (GOFISH,)) -> None:
        self.folder, self.program = folder, program
        self._running: list[Running] = []

    def run(self, *arguments: object, typed: str | bytes = b"", env: Env = None) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            input=typed.encode() if isinstance(typed, str) else typed,
            capture_output=True,
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            timeout=PATIENCE_SECONDS,
        )
        assert b"Traceback" not in done.stderr, done.stderr.decode()
        return subprocess.CompletedProcess(done.args, done.returncode, done.stdout.decode(), done.stderr.decode())

    def objects(self, *arguments: object, **options: Any) -> list[Json]:
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def refusal(self, *arguments: object, **options: Any) -> str:
        """The one line with which it turns something down."""
        done = self.run(*arguments, **options)
        assert done.returncode != 0
        assert done.stdout == ""
        (message,) = done.stderr.splitlines()
        return message

    def start(self, *arguments: object, env: Env = None, stderr: int | None = None) -> "Running":
        self._running.append(
            Running([*self.program, *map(str, arguments)], self.folder, {**os.environ, **(env or {})}, stderr)
        )
        return self._running[-1]

    def kill_all(self) -> None:
        for running in self._running:
            running.kill()


class Running:
    def __init__(self, command: Sequence[str], folder: Path, env: Env, stderr: int | None = None) -> None:
        pipe = subprocess.PIPE
        self.process: Any = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, cwd=folder, env=env)
        self.seen: list[Json] = []
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        for line in self.process.stdout:
            self._lines.put(line)

    def next_object(self, timeout: float = PATIENCE_SECONDS) -> Json:
        self.seen.append(json.loads(self._lines.get(timeout=timeout)))
        return self.seen[-1]

    def type(self, text: str) -> None:
        self.process.stdin.write(f"{text}\n".encode())
        self.process.stdin.flush()

    def tell(self, text: str) -> Json:
        self.type(text)
        return self.next_object()

    def kill(self) -> None:
        """Whatever it printed before it died is added to `seen`."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        while not self._lines.empty():
            self.next_object()


@contextmanager
def fresh() -> Iterator[Gofish]:
    """With a home of its own."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOFISH_HOME"] = folder
        gofish = Gofish(Path(folder))
        try:
            yield gofish
        finally:
            gofish.kill_all()
