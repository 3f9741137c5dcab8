"""The measures that need the real process, a real sound server and real time."""

import os
import queue
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from scipy.signal import correlate

from assistant.hearing.audio import RATE, Samples
from assistant.views.report import Json
from benchmarks.table.clips import HELD_OUT
from benchmarks.typed_games import dealer_for, transcript
from simulation.camera.videos import PLACES, TableVideo
from simulation.command import GOFISH, Running
from simulation.players.dealer import RANKS, Dealer
from simulation.players.wordings import PLURAL, utterances_for
from simulation.sound import rooms, voices
from simulation.sound.rooms import Room
from simulation.sound.server import SoundServer, wait_until

PLAYERS = ("Maya", "Ben", "Grandpa")
TIMED_MOVES, INTERRUPTIONS = 60, 20
AUDIBLE = 0.004


class SplitRoom(SoundServer):
    """The players are on the left alone, and the referee on both sides, so one recording tells them apart."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._sides = folder / "sides.raw"
        with self._sides.open("wb") as file:
            self._helpers = [subprocess.Popen(self._client("parec", "room.monitor", 2), stdout=file)]

    @property
    def now(self) -> int:
        return self._sides.stat().st_size // 8

    def say(self, samples: Samples) -> None:
        subprocess.run(self._client("pacat", "room", 2), input=_on_the_left(samples), check=True)

    def fill_with(self, noise: Samples) -> None:
        (path := self._sides.with_name("noise.raw")).write_bytes(_on_the_left(noise))
        self._helpers.append(subprocess.Popen([*self._client("pacat", "room", 2), str(path)]))

    def referee_sounds(self, since: int) -> Any:
        """The samples at which it can be heard."""
        return since + np.flatnonzero(np.abs(self._since(since)[:, 1]) > AUDIBLE)

    def when_was(self, samples: Samples, since: int) -> int:
        left, right = self._since(since).T
        return since + int(correlate(left - right, samples, "valid").argmax())

    def wait_for_the_referee_to_finish(self, seconds: float = 0.7) -> None:
        wait_until(lambda: not len(self.referee_sounds(max(0, self.now - round(seconds * RATE)))), "It never finished.")

    def stop(self) -> None:
        for process in self._helpers:
            process.kill()
            process.wait()
        super().stop()

    def _since(self, start: int) -> Samples:
        return np.fromfile(self._sides, "<f4", 2 * (self.now - start), offset=8 * start).reshape(-1, 2)


def _on_the_left(samples: Samples) -> bytes:
    # The microphone takes the mean of the two sides.
    return np.stack([2 * samples, 0 * samples], axis=1).astype("<f4").tobytes()


@contextmanager
def live_game(*options: str, players: tuple[str, ...] = PLAYERS) -> Iterator[tuple[SplitRoom, Any]]:
    with tempfile.TemporaryDirectory() as folder:
        room = SplitRoom(Path(folder))
        command = [GOFISH, "--json", "--players", ",".join(players), "--first", players[0], *options]
        # Half volume puts its voice at about the players' level. With read-backs, every kind of move has a reply.
        (Path(folder) / "settings.toml").write_text('volume = 0.5\ndetail = "moves"\n')
        game = Running(command, Path(folder), os.environ | room.env | {"GOFISH_HOME": folder})
        try:
            game.next_object()
            wait_until(lambda: len(room.referee_sounds(0)), "Nothing was said aloud.")
            room.wait_for_the_referee_to_finish(1.5)
            yield room, game
        finally:
            game.kill()
            room.stop()


def reports_so_far(game: Any) -> list[Json]:
    reports = []
    try:
        while True:
            reports.append(game.next_object(timeout=0.01))
    except queue.Empty:
        return reports


def reply_delays_ms(moves_timed: int = TIMED_MOVES) -> list[float]:
    """With a hand crossing the camera's view every few seconds."""
    with tempfile.TemporaryDirectory() as folder, live_game("--camera", _busy_table(Path(folder))) as (room, game):
        return delays_in(room, game, moves_timed)


def delays_in(room: SplitRoom, game: Any, moves_timed: int) -> list[float]:
    """In a room at 15 dB. Only replies are timed."""
    dealer, chance, delays = Dealer("classic", PLAYERS, 0), random.Random(0), list[float]()
    moves = ((move, text) for move in dealer.moves() for text in utterances_for(move, "classic", chance))
    script = [(text, HELD_OUT.voices[PLAYERS.index(move.player)]) for move, text in moves if text != "..."]
    takes = [(text, voices.spoken(text, voice)) for text, voice in script[:moves_timed]]
    acoustics = Room(rooms.HELD_OUT, 0)
    room.fill_with(acoustics.pause(8 * moves_timed))
    time.sleep(12)
    for text, dry in takes:
        since, said = room.now, acoustics.echoed(dry)
        room.say(said)
        time.sleep(1.0)
        room.wait_for_the_referee_to_finish()
        ended = room.when_was(said, since) + _audible(dry)[-1]
        heard = [report for report in reports_so_far(game) if report["heard"] is not None]
        if not any(report["understood"] for report in heard):
            # Typing it keeps the game on its script.
            game.type(text)
            time.sleep(1.5)
            room.wait_for_the_referee_to_finish()
            reports_so_far(game)
        # A reply that began in a pause before the end would count as no delay at all.
        elif any(report["say"] for report in heard) and not (room.referee_sounds(ended - RATE // 4) < ended).any():
            wait_until(lambda: len(room.referee_sounds(ended)), "It never replied.")  # noqa: B023
            delays.append(1000 * (room.referee_sounds(ended)[0] - ended) / RATE)
            room.wait_for_the_referee_to_finish()
    return delays


def busy_table(seconds: int) -> TableVideo:
    video = TableVideo()
    for number, at in enumerate(range(3, seconds, 6)):
        video.pass_hand(at, PLACES[number % len(PLACES)])
    return video


def _busy_table(folder: Path) -> str:
    return str(busy_table(5 * TIMED_MOVES).write(folder / "table.avi", 5 * TIMED_MOVES))


def _audible(samples: Samples) -> Any:
    return np.flatnonzero(np.abs(samples) > 0.03 * np.abs(samples).max())


def interruptions(count: int = INTERRUPTIONS) -> list[tuple[float, bool]]:
    """For each move spoken over a long reply: how many ms the referee went on for, and whether it heard the move."""
    chance, results, acoustics = random.Random(0), [], Room(rooms.HELD_OUT, 0)
    script = [(RANKS[number % len(RANKS)], HELD_OUT.voices[number % len(HELD_OUT.voices)]) for number in range(count)]
    takes = [voices.spoken(f"Grandpa, may I have your {PLURAL[rank]}?", voice) for rank, voice in script]
    with live_game() as (room, game):
        for (rank, _), dry in zip(script, takes, strict=True):
            since, said = room.now, acoustics.echoed(dry)
            game.tell("Help")
            wait_until(lambda: len(room.referee_sounds(since)), "Nothing was said aloud.")  # noqa: B023
            time.sleep(chance.uniform(0.5, 1.5))
            room.say(said)
            time.sleep(1.2)
            room.wait_for_the_referee_to_finish()
            began = room.when_was(said, since) + _audible(dry)[0]
            # A reply that had ended by itself would count as stopped at once.
            assert (room.referee_sounds(began - RATE // 2) < began).any(), "There was no reply to speak over."
            sounds = room.referee_sounds(began)
            stopped = max(sounds[sounds < began + len(dry)], default=began)
            truth = {"intent": "ask", "player": "Grandpa", "rank": rank}
            results.append((1000 * (stopped - began) / RATE, truth in [r["understood"] for r in reports_so_far(game)]))
            game.tell("Undo")
            time.sleep(1)
            room.wait_for_the_referee_to_finish()
            reports_so_far(game)
            # Help is too short to speak over during an ask.
            assert game.seen[-1]["state"] == game.seen[0]["state"], f"A move wasn't taken back: {game.seen[-4:]}"
    return results


def own_voice_heard(seed: int = 0) -> tuple[int, int]:
    """A whole game is typed, so all that the microphone hears is the referee. Its replies, and the moves it made."""
    lines = transcript(seed)
    with live_game(players=tuple(dealer_for(seed).players)) as (room, game):
        for text in lines:
            game.type(text)
            time.sleep(0.5)
            room.wait_for_the_referee_to_finish(0.6)
        reports_so_far(game)
    typed = iter(lines)
    wanted, moves = next(typed), 0
    for report in game.seen:
        if report["heard"] == wanted:
            wanted = next(typed, "")
        else:
            moves += bool(report["understood"] or report.get("guess")) and report["heard"] is not None
    assert game.seen[-1]["state"]["over"] or moves, "The game didn't reach its end."
    return sum(bool(report["say"]) for report in game.seen), moves


def long_listen(minutes: int = 60) -> tuple[list[float], float]:
    """Megabytes after each minute, which holds an ask and an undo, and the share of a core in the quiet between."""
    hiss, megabytes, shares = np.random.default_rng(0).normal(0, 0.001, 62 * minutes * RATE), [], []
    with live_game() as (room, game):
        room.fill_with(hiss.astype(np.float32))
        processes = [process := psutil.Process(game.process.pid), *process.children()]
        for minute in range(minutes):
            began, voice = time.monotonic(), HELD_OUT.voices[minute % len(HELD_OUT.voices)]
            for text in (f"Ben, may I have your {PLURAL[RANKS[minute % 7]]}?", "Take that back."):
                room.say(0.3 * voices.spoken(text, voice))
                time.sleep(4)
            since, used = time.monotonic(), _seconds_used(processes)
            time.sleep(max(1, began + 60 - since))
            shares.append((_seconds_used(processes) - used) / (time.monotonic() - since))
            megabytes.append(sum(each.memory_info().rss for each in processes) / 2**20)
        assert sum(bool(report["understood"]) for report in reports_so_far(game)) >= minutes, "It stopped listening."
    return megabytes, statistics.mean(shares)


def _seconds_used(processes: list[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)
