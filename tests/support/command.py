"""Runs the real `gofish` command."""

import json
import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

GOFISH = str(Path(sys.executable).with_name("gofish"))
TYPED = ("--input", "text", "--mute", "--json")
DEALT = ("--players", "Maya,Ben,Grandpa", "--first", "Maya")
# Long enough for any machine. It is only ever reached by a test that is failing.
PATIENCE_SECONDS = 90


class Gofish:
    def __init__(self, folder, program=(GOFISH,)):
        self.folder, self.program = folder, program
        self._running = []

    def run(self, *arguments, typed=b"", env=None):
        done = subprocess.run(
            [*self.program, *map(str, arguments)],
            input=typed.encode() if isinstance(typed, str) else typed,
            capture_output=True,
            cwd=self.folder,
            env=os.environ | (env or {}),
            timeout=PATIENCE_SECONDS,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def objects(self, *arguments, **options):
        done = self.run(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def refusal(self, *arguments, **options):
        """The one line with which it turns something down."""
        done = self.run(*arguments, **options)
        assert done.returncode != 0
        assert done.stdout == ""
        (message,) = done.stderr.splitlines()
        return message

    def start(self, *arguments, env=None, stderr=None):
        self._running.append(
            Running([*self.program, *map(str, arguments)], self.folder, os.environ | (env or {}), stderr)
        )
        return self._running[-1]

    def kill_all(self):
        for running in self._running:
            running.kill()


class Running:
    def __init__(self, command, folder, env, stderr=None):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=stderr, cwd=folder, env=env)
        self.seen = []
        self._lines = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)

    def next_object(self, timeout=PATIENCE_SECONDS):
        self.seen.append(json.loads(self._lines.get(timeout=timeout)))
        return self.seen[-1]

    def type(self, text):
        self.process.stdin.write(f"{text}\n".encode())
        self.process.stdin.flush()

    def tell(self, text):
        self.type(text)
        return self.next_object()

    def kill(self):
        """Whatever it printed before it died is added to `seen`."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        while not self._lines.empty():
            self.next_object()
