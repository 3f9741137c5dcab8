"""From the end of speech to the first sound of the reply: on the laptop, through a phone, and with six devices.

The phone that hears and speaks is a Chromium on the same sound server as the laptop's row, so that its buffers and its
echo cancelling are counted. The others have files for cameras. All the browsers share the referee's processor.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.table.live import PLAYERS, SplitRoom, busy_table, delays_in, reply_delays_ms, reports_so_far
from simulation.camera.deck import fanned
from simulation.command import Gofish
from simulation.phones import BarePhone, Phones, as_a_seat, as_the_table, confirm_earphones, with_phones, without

HANDS = ("3c 10h Ks 7d 10s Kh Kd", "2c 4h 5s 6d 8s 9h Ad", "2d 4c 5h 6s 8d Jh Qd")


def _in_browsers(phones: Phones, game: Any) -> None:
    as_the_table(phones.new(), game)
    for player, hand in zip(PLAYERS, HANDS, strict=True):
        confirm_earphones(as_a_seat(phones.new(pictures=[fanned(hand)]), game, player))
    _one_camera(phones, game)


def _one_camera(phones: Phones, game: Any) -> None:
    as_the_table(without(phones.new(pictures=busy_table(12).frames(12)), "microphone", "speaker"), game)


def _by_their_requests(phones: Phones, game: Any) -> None:
    """A real phone has a processor of its own, so this is all that five more cost the laptop."""
    parts = [("table", "", busy_table(12).frames(12)), ("table", "", busy_table(12).frames(12))]
    parts += [("seat", player, iter([fanned(hand)])) for player, hand in zip(PLAYERS, HANDS, strict=True)]
    for part, seat, pictures in parts:
        phone = BarePhone(game)
        phones.callback(phone.close)
        phone.status = {"camera": "on", "has_earphones": True}
        phone.join(game.code)
        phone.choose(part, seat)
        phone.keep_showing(pictures)


ROWS = {"phone": _one_camera, "six": _by_their_requests, "six-browsers": _in_browsers}


def through_phones(moves: int, add_the_others: Callable[[Phones, Any], None]) -> list[float]:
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
        add_the_others(phones, game)
        as_the_table(phones.in_a_room(room.env["PULSE_SERVER"]), game).get_by_text("listening and speaking").wait_for()
        room.wait_for_the_referee_to_finish(3)
        reports_so_far(game)
        return delays_in(room, game, moves)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phones", description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--rows", nargs="+", choices=("laptop", *ROWS), default=("laptop", *ROWS))
    options = parser.parse_args()
    for row in options.rows:
        delays = reply_delays_ms(options.moves) if row == "laptop" else through_phones(options.moves, ROWS[row])
        figures = f"median {statistics.median(delays):.0f} ms, 95th percentile {np.percentile(delays, 95):.0f} ms"
        print(f"{row}: {figures}, in {len(delays)} replies to {options.moves} moves", flush=True)


if __name__ == "__main__":
    main()
