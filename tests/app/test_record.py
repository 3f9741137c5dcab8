import json

import numpy as np
import pytest

from simulation.command import DEALT, TYPED
from tests.support.sound import SHORT_DECK, SHORT_GAME, english, saved, silence

REPLAY = ("--input", "report", "--mute", "--json")


def test_a_spoken_game_replays_the_same_and_is_not_saved_twice(gofish, tmp_path, home, whisper_engine):
    (tmp_path / "short.toml").write_text(SHORT_DECK)
    saved(tmp_path / "game.flac", np.concatenate([part for t in SHORT_GAME for part in (english(t), silence(1))]))
    options = ("--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml", "--mute", "--json")
    played = gofish.objects(*options, "--input", "game.flac", "--record", "report")
    (tmp_path / "short.toml").unlink()

    assert played[-1]["state"]["winners"] == ["Maya"]
    assert gofish.objects(*REPLAY) == played
    assert len(list((home / "games").iterdir())) == 1
    assert gofish.objects("--players", "Maya,Ben", "--first", "Maya", *REPLAY[2:], "--input", "report/room.flac")[1:]


def test_sitting_down_and_a_resumed_game_replay_without_the_home_they_were_played_in(gofish, tmp_path):
    talk = "Maya and Ben\nno\nWe've already dealt\nMaya\nBen, any tens?\ngo fish\n...\n"
    first = gofish.objects(*TYPED, "--record", "report", typed=talk)
    second = gofish.objects("resume", *TYPED, "--record", "resumed", typed="Maya, any fives?\nundo\nundo\n")
    elsewhere = {"GOFISH_HOME": str(tmp_path / "another home")}

    assert first[-1]["state"]["turn"] == "Ben"
    assert gofish.objects(*REPLAY, env=elsewhere) == first
    assert gofish.objects("--input", "resumed/log.jsonl", "--mute", "--json", env=elsewhere) == second


def test_nothing_is_kept_unless_it_is_asked_for(gofish, tmp_path, whisper_engine):
    ask = saved(tmp_path / "ask.wav", english("Ben, may I have your tens?"))
    assert gofish.objects(*DEALT, *TYPED, typed="@ask.wav\n")[-1]["expects"] == "reply"
    assert [path for path in tmp_path.rglob("*") if path.suffix in (".wav", ".flac")] == [ask]


def test_a_recording_is_never_written_over(gofish, tmp_path):
    gofish.objects(*DEALT, *TYPED, "--record", "report", typed="Ben, any tens?\n")
    log = (tmp_path / "report" / "log.jsonl").read_bytes()
    assert "holds a recording already" in gofish.refusal(*DEALT, *TYPED, "--record", "report")
    assert "Choose another folder" in gofish.refusal(*DEALT, *TYPED, "--record", "report/log.jsonl")
    assert (tmp_path / "report" / "log.jsonl").read_bytes() == log


def test_a_torn_log_is_replayed_as_far_as_it_goes(gofish, tmp_path):
    played = gofish.objects(*DEALT, *TYPED, "--record", "report", typed="Ben, any tens?\n")
    with (tmp_path / "report" / "log.jsonl").open("a") as log:
        log.write('{"kind": "typ')
    done = gofish.run(*REPLAY)
    assert [json.loads(line) for line in done.stdout.splitlines()] == played
    assert "replayed only that far" in done.stderr


@pytest.mark.parametrize(("old", "new", "words"), [('"version":2', '"version":99', "newer"), ("{", "[", "damaged")])
def test_a_log_that_cannot_be_replayed_says_why(gofish, tmp_path, old, new, words):
    gofish.objects(*DEALT, *TYPED, "--record", "report")
    log = tmp_path / "report" / "log.jsonl"
    log.write_text(log.read_text().replace(old, new, 1))
    assert words in gofish.refusal(*REPLAY)
