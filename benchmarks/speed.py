"""How quick and how large it is. Needs PulseAudio, and a machine that is doing nothing else."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil

from assistant.hearing.audio import Samples
from assistant.session.autosave import Autosave
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from benchmarks.scale import LongGame
from benchmarks.typed_games import dealer_for, transcript
from simulation.players.natural import NaturalTable
from simulation.players.wordings import PLURAL
from simulation.rig import NAMES, dealt_game
from simulation.sound.living_room import spoken
from simulation.sound.server import SoundServer

GOFISH = str(Path(sys.executable).with_name("gofish"))
STARTS = 5


def asks() -> list[Samples]:
    wordings = ("Ben, may I have your {}?", "Grandpa, do you have any {}?", "Ben, have you got any {}?")
    return [spoken(wording.format(ranks), voice) for voice, wording in enumerate(wordings) for ranks in PLURAL.values()]


def typed_move_ms() -> list[float]:
    """From the line to its reply, with the move written to disk."""
    times = []
    for seed in range(24):
        dealer, autosave = dealer_for(seed), Autosave(Options())
        session, _ = dealt_game(presets()[dealer.preset], dealer.players, autosave)
        for text in transcript(seed):
            started = time.perf_counter()
            session.typed(text)
            times.append(1000 * (time.perf_counter() - started))
            session.replied()
        autosave.close()
    return times


def late_move_ms(seed: int) -> tuple[float, float]:
    """The medians of the hundred utterances around the 150th and the 1,500th, at a table that doesn't narrate."""
    dealer, autosave, times = LongGame("classic", NAMES[:3], seed), Autosave(Options()), []
    session, _ = dealt_game(presets()["classic"], dealer.players, autosave)
    for remark in islice(NaturalTable(dealer, seed, "tuning").remarks(), 1550):
        started = time.perf_counter()
        session.typed(remark.text)
        times.append(1000 * (time.perf_counter() - started))
        session.replied()
    autosave.close()
    return statistics.median(times[100:200]), statistics.median(times[1450:])


def live_run(room: SoundServer, talk: list[Samples]) -> tuple[float, float]:
    """Seconds until the model is loaded and the microphone open, and the peak megabytes with the voice's process."""
    command = [GOFISH, "--players", ",".join(NAMES[:3]), "--first", NAMES[0], "--json"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=os.environ | room.env) as game:
        assert game.stdout is not None
        json.loads(game.stdout.readline())
        ready_seconds = time.perf_counter() - started
        for samples in talk:
            time.sleep(4)
            room.play(samples)
        process = psutil.Process(game.pid)
        megabytes = sum(map(_peak_megabytes, (process, *process.children())))
        game.kill()
    return ready_seconds, megabytes


def help_ms() -> list[float]:
    times = []
    for _ in range(20):
        started = time.perf_counter()
        subprocess.run([GOFISH, "--help"], stdout=subprocess.DEVNULL, check=True)
        times.append(1000 * (time.perf_counter() - started))
    return times


def _peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _summary(times: list[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.1f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOFISH_HOME"] = folder
        print(f"gofish --help: {_summary(help_ms())}")
        print(f"A typed move: {_summary(typed_move_ms())}")
        print("The 150th utterance: {:.1f} ms. The 1,500th: {:.1f} ms".format(*late_move_ms(0)))
        room = SoundServer(Path(folder))
        try:
            runs = [live_run(room, asks()[:5] if number == 0 else []) for number in range(STARTS)]
        finally:
            room.stop()
    print(f"Ready to listen: median {statistics.median(seconds for seconds, _ in runs):.2f} s")
    print(f"Peak memory in a live game: {runs[0][1]:.0f} MB")


if __name__ == "__main__":
    main()
