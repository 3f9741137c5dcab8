"""A helper in a process of its own, which can hang or crash without harm. It takes one JSON request a line."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any


class NoAnswer(Exception):
    """The process has been started afresh, and is ready to be tried again."""


def python_running(module: str, *arguments: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-m", module, *arguments


class Worker:
    def __init__(self, command: Sequence[str]) -> None:
        self._command, self._is_closed, self.restarts = command, False, 0
        self._start()

    def ask(self, request: object, seconds: float) -> Any:
        self.tell(request)
        with suppress(queue.Empty):
            if reply := self._replies.get(timeout=seconds):
                return json.loads(reply)
        self._stop()
        if not self._is_closed:
            self.restarts += 1
            self._start()
        raise NoAnswer

    def tell(self, message: object) -> None:
        """Any thread may call it, and none waits for a process that has stopped reading."""
        self._messages.put(json.dumps(message))

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        # Apart from the terminal's other processes, so that Ctrl-C reaches only the game. It ends when its input does.
        apart = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        self._process = subprocess.Popen(
            self._command,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
            creationflags=apart,
        )
        self._messages: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        threading.Thread(target=_send, args=(self._messages, self._process.stdin), daemon=True).start()
        threading.Thread(target=_receive, args=(self._process.stdout, self._replies), daemon=True).start()

    def _stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._messages.put("")


def _send(messages: queue.SimpleQueue[str], pipe: Any) -> None:
    with suppress(OSError), pipe:
        for message in iter(messages.get, ""):
            print(message, file=pipe, flush=True)


def _receive(lines: Iterable[str], replies: queue.SimpleQueue[str]) -> None:
    for line in lines:
        replies.put(line)
    replies.put("")


def answering() -> Callable[[object], None]:
    """For the helper itself: how it replies. Whatever its libraries print goes to standard error from now on."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return lambda reply: print(json.dumps(reply), file=replies, flush=True)
