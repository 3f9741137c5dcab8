"""From the end of speech to the first sound of the reply: on the laptop, through a phone, and with six devices.

The phone that hears and speaks is a Chromium on the same sound server as the laptop's row, so that its buffers and its
echo cancelling are counted. The others have files for cameras. All of them share the referee's processor.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.table.live import PLAYERS, SplitRoom, busy_table, delays_in, reply_delays_ms, reports_so_far
from simulation.camera.deck import fanned
from simulation.command import Gofish
from simulation.phones import Phones, as_a_seat, as_the_table, confirm_earphones, with_phones, without

HANDS = ("3c 10h Ks 7d 10s Kh Kd", "2c 4h 5s 6d 8s 9h Ad", "2d 4c 5h 6s 8d Jh Qd")


def through_phones(moves: int, *, has_six: bool) -> list[float]:
    with (
        tempfile.TemporaryDirectory() as name,
        sync_playwright() as playwright,
        Phones(Path(name), playwright) as phones,
    ):
        gofish, room = Gofish(Path(name)), SplitRoom(Path(name))
        phones.callback(room.stop)
        phones.callback(gofish.kill_all)
        room.add_a_microphone("phone")
        Path(name, "settings.toml").write_text('volume = 0.5\ndetail = "moves"\n')
        dealt = ("--players", ",".join(PLAYERS), "--first", PLAYERS[0], "--phones-port", 0)
        game = with_phones(gofish, *dealt, env={"GOFISH_HOME": name, "PULSE_SERVER": "unix:nowhere"})
        if has_six:
            as_the_table(phones.new(), game)
            for player, hand in zip(PLAYERS, HANDS, strict=True):
                confirm_earphones(as_a_seat(phones.new(pictures=[fanned(hand)]), game, player))
        as_the_table(without(phones.new(pictures=busy_table(12).frames(12)), "microphone", "speaker"), game)
        as_the_table(phones.in_a_room(room.env["PULSE_SERVER"]), game).get_by_text("listening and speaking").wait_for()
        room.wait_for_the_referee_to_finish(3)
        reports_so_far(game)
        return delays_in(room, game, moves)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phones", description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--rows", nargs="+", choices=("laptop", "phone", "six"), default=("laptop", "phone", "six"))
    options = parser.parse_args()
    for row in options.rows:
        delays = (
            reply_delays_ms(options.moves) if row == "laptop" else through_phones(options.moves, has_six=row == "six")
        )
        figures = f"median {statistics.median(delays):.0f} ms, 95th percentile {np.percentile(delays, 95):.0f} ms"
        print(f"{row}: {figures}, in {len(delays)} replies to {options.moves} moves", flush=True)


if __name__ == "__main__":
    main()
