"""Kills, and files that are damaged or come from another release."""

import json
import shutil
import signal
from pathlib import Path

import pytest

from assistant.storage.home import default_settings
from assistant.storage.past_games import to_resume
from assistant.storage.settings_file import settings_and_problems, usable_settings
from benchmarks.kills import one_game
from simulation.command import DEALT, TYPED
from tests.support.blind_table import PrivateTable

RELEASED = Path(__file__).parents[1] / "app" / "saves"


@pytest.mark.parametrize("by", ["SIGKILL", "SIGINT"])
def test_ended_at_random_moments_it_loses_no_announced_move(by):
    tally = one_game(seed=4, most_kills=4, by=signal.Signals[by])
    assert tally["kills"] == 4
    assert tally["moves"] > 10


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("volume = 11", "volume can't be 11"),
        ("volume = loud", "isn't valid TOML"),
        ("volme = 0.5", "Did you mean volume?"),
        ("holograms = true", "If a newer gofish wrote it, upgrade."),
        ('engine = "next-year"', "'whisper' or 'vosk'"),
        ("\0\0\0\xff[", "isn't valid TOML"),
    ],
)
def test_a_wrong_line_of_the_settings_costs_only_itself(home, text, words):
    home.mkdir()
    (home / "settings.toml").write_text(f'detail = "brief"\n{text}\n[say_as]\nNiamh = "Neeve"\n', "latin-1")
    settings, (problem,) = settings_and_problems()
    assert words in problem
    assert settings == default_settings().model_copy(update={"detail": "brief", "say_as": {"Niamh": "Neeve"}})


def test_play_goes_on_past_it_and_the_file_is_kept(gofish, home):
    home.mkdir()
    (home / "settings.toml").write_text("holograms = true\n")
    done = gofish.run(*DEALT, *TYPED, typed="Ben, any tens?\nSlower")
    assert (done.returncode, len(done.stdout.splitlines()), len(done.stderr.splitlines())) == (0, 3, 1)
    assert (home / "settings.toml").read_text() == "holograms = true\nwords_per_minute = 140\n"


def test_a_newer_save_is_left_out_of_the_history_and_stops_no_new_game(gofish, home):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?")
    (save,) = (home / "games").glob("*.jsonl")
    save.write_text(newer := save.read_text().replace('"version":2', '"version":99'))
    gofish.objects(*DEALT, *TYPED, typed="Ben, any fives?")
    done = gofish.run("history", "--json")
    assert "newer gofish" in done.stderr
    assert [game["number"] for game in json.loads(done.stdout)["games"]] == [2]
    assert save.read_text() == newer


def test_a_game_that_could_not_be_saved_is_tried_once_more_on_leaving(gofish, home):
    home.mkdir()
    (home / "games").touch()
    game = gofish.start(*DEALT, *TYPED)
    game.next_object()
    last = game.tell("Ben, any tens?")
    (home / "games").unlink()
    game.process.stdin.close()
    game.process.wait(60)
    assert gofish.objects("resume", *TYPED)[0]["state"] == last["state"]


class TestEachReleasedFormatStillOpens:
    @pytest.fixture(autouse=True)
    def released_home(self, home):
        shutil.copytree(RELEASED / "home-1", home)

    def test_settings(self):
        assert (usable_settings().words_per_minute, usable_settings().say_as) == (140, {"Niamh": "Neeve"})

    def test_last_times_table(self, gofish):
        assert "Is it Grandma, Ben and Maya again?" in gofish.objects(*TYPED)[0]["say"]

    def test_progress_and_a_practice_game(self, gofish):
        assert gofish.objects("learn", "--player", "Maya", *TYPED)[0]["lesson"]["step"] == 4
        offer, _ = gofish.objects("practice", "--player", "Maya", *TYPED, typed="Yes")
        assert offer["say"][-1] == "Shall we finish your last game?"
        assert offer["hand"] == ["5", "7", "9", "10", "10", "K", "K", "A"]

    def test_a_private_hand(self, tmp_path):
        game = PrivateTable(tmp_path, resumed=to_resume())
        assert game.presses_space() == "From the left: three, ten, king, seven, ten, king, king and nine."

    def test_a_recorded_game(self, gofish, home):
        replayed = gofish.objects("--input", home / "report", "--mute", "--json")
        assert replayed[-1]["state"]["hands"] == {"Maya": 9, "Ben": 5, "Grandpa": 7}
