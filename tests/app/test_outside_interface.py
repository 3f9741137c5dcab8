"""What other programs rely on: the flags, the JSON, and the files that can be played."""

import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest
import soundfile
import soxr

from benchmarks.typed_games import dealer_for, transcript
from simulation.command import DEALT, TYPED
from tests.support.sound import SHORT_DECK, SHORT_GAME, english, saved, silence

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "step.schema.json").read_text())


def test_one_object_to_start_and_one_for_each_line(gofish):
    typed = "# a comment\n\nBen, may I please have your tens?\nnice weather\n...\n"
    opening, ask, chatter, quiet = gofish.objects(*DEALT, *TYPED, typed=typed)

    assert (opening["heard"], opening["understood"], opening["expects"]) == (None, None, "ask")
    assert ask == {
        "heard": "Ben, may I please have your tens?",
        "understood": {"intent": "ask", "player": "Ben", "rank": "10"},
        "say": [],
        "expects": "reply",
        "flags": [],
        "state": {
            "turn": "Maya",
            "ask": {"player": "Ben", "rank": "10"},
            "stock": 31,
            "hands": {"Maya": 7, "Ben": 7, "Grandpa": 7},
            "books": {"Maya": [], "Ben": [], "Grandpa": []},
            "score": {"Maya": 0, "Ben": 0, "Grandpa": 0},
            "over": False,
            "winners": [],
        },
    }
    assert chatter["understood"] is quiet["understood"] is None


@pytest.mark.usefixtures("reads_back")
def test_a_whole_evening_fits_the_published_schema(gofish):
    lines = ["Maya, Ben and Grandpa", "no", "we've already dealt", "Maya", "Ben, any tenns?", "undo", *transcript(3)]
    lines += ["no", "anything after the end"]
    objects = gofish.objects("play", *TYPED, typed="\n".join(lines))
    for each in objects:
        jsonschema.validate(each, SCHEMA)
    assert len(objects) == len(lines) + 1
    assert any("guess" in each for each in objects)
    assert objects[-1]["state"]["over"]


def test_the_table_is_remembered_for_next_time(gofish):
    gofish.objects(*TYPED, typed="Zoë and Sam\nyes\nyes\n")
    opening, same = gofish.objects(*TYPED, typed="yes\n")
    assert opening["say"][-1] == "Is it Zoë and Sam again?"
    assert same["say"][0] == "We'll play pairs."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("source", ["text", "game.txt"])
def test_text_reads_the_same_however_it_was_saved(gofish, tmp_path, encoding, source):
    data = "# Sunday\r\nZoë, any tens?\r\nZoë: I don\u2019t have any\r\n".encode(encoding)
    (tmp_path / "game.txt").write_bytes(data)
    table = ("--players", "Maya,Zoë,Ben", "--first", "maya")
    _, ask, answer = gofish.objects(*table, "--input", source, "--mute", "--json", typed=data)
    assert (ask["understood"]["player"], answer["understood"]) == ("Zoë", {"intent": "go_fish"})


def test_accented_names_survive_an_ascii_locale(gofish):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = gofish.run("--players", "Zoë,Ben", "--first", "Zoë", "--input", "text", "--mute", env=ascii_only)
    assert done.stdout == "Zoë starts.\n"


def test_a_familys_own_rules_file(gofish, tmp_path):
    (tmp_path / "ours.toml").write_text('preset = "ocean"\r\nstock_word = “lake”\r\nhand_size = 6', encoding="utf-16")
    _, answer = gofish.objects(*DEALT, *TYPED, "--rules", "ours.toml", typed="How many cards are in the lake?")
    assert answer["say"] == ["Thirty four cards are left in the lake."]


def test_without_json_the_talk_is_printed_and_cannot_steer_the_terminal(gofish):
    dealer = dealer_for(0)
    typed = "\n".join(["\x1b[2Jhello", *transcript(0)])
    done = gofish.run("--players", "Maya,Ben", "--first", "Maya", "--input", "text", "--mute", typed=typed)
    list(dealer.moves())
    assert f"{dealer.winners[0]} wins" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.usefixtures("whisper_engine")
class TestRecordings:
    def test_any_format_rate_and_number_of_channels(self, gofish, tmp_path):
        ask = english("Ben, may I have your tens?")
        files = {"a.wav": (8000, 1), "b.flac": (44100, 2), "c.ogg": (48000, 1), "d é.mp3": (22050, 2), "e": (96000, 1)}
        for name, (rate, channels) in files.items():
            samples = np.column_stack([0.5 * soxr.resample(ask, 16000, rate)] * channels)
            soundfile.write(tmp_path / name, samples, rate, format=None if "." in name else "WAV")
        heard = gofish.objects("hear", "--players", "Maya,Ben", "--json", *files)
        assert [each["file"] for each in heard] == list(files)
        assert [each["understood"] for each in heard] == [{"intent": "ask", "player": "Ben", "rank": "10"}] * 5

    @pytest.mark.parametrize(
        ("expect", "text", "understood"),
        [
            ("reply", "No, sorry.", {"intent": "go_fish"}),
            ("count", "Just one.", {"intent": "count", "count": 1}),
            ("rank", "Queens.", {"intent": "rank", "rank": "Q"}),
            ("player", "Grandpa.", {"intent": "player", "player": "Grandpa"}),
            ("yes_no", "Yes, please.", {"intent": "yes"}),
        ],
    )
    def test_expect_says_what_was_asked_for(self, gofish, tmp_path, expect, text, understood):
        clip = saved(tmp_path / "clip.wav", english(text))
        (heard,) = gofish.objects("hear", "--players", "Maya,Ben,Grandpa", "--expect", expect, "--json", clip)
        assert heard["understood"] == understood

    def test_a_transcript_may_name_recordings(self, gofish, tmp_path):
        (tmp_path / "sunday").mkdir()
        saved(tmp_path / "sunday" / "ask.wav", english("Ben, may I have your tens?"))
        (tmp_path / "sunday" / "game.txt").write_text("@ask.wav\nGo fish\n")
        *_, last = gofish.objects(*DEALT, "--input", "sunday/game.txt", "--mute", "--json")
        assert last["state"]["turn"] == "Ben"

    def test_a_recording_of_a_whole_game(self, gofish, tmp_path):
        (tmp_path / "short.toml").write_text(SHORT_DECK)
        saved(tmp_path / "game.flac", np.concatenate([p for text in SHORT_GAME for p in (english(text), silence(1.2))]))
        table = ("--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml")
        objects = gofish.objects(*table, "--input", "game.flac", "--mute", "--json")
        assert len(objects) == len(SHORT_GAME) + 1
        assert objects[-1]["state"]["score"] == {"Maya": 3, "Ben": 0}

    def test_the_demo_goes_through_the_recogniser_and_names_the_winner(self, gofish, home):
        done = gofish.run("demo", "--mute")
        assert "Ben wins with two books!" in done.stdout.splitlines()[-1]
        assert done.stderr.count("typed instead") <= 2
        assert not home.exists()


@pytest.mark.parametrize("page", ["README.md", "docs/slips.md"])
def test_the_game_in_the_manual_is_what_really_happens(gofish, page):
    game = (Path(__file__).parents[2] / page).read_text().partition("```text\n")[2].partition("```")[0]
    typed = "\n".join(line.removeprefix("> ") for line in game.splitlines() if line.startswith("> "))
    assert gofish.run(*DEALT, "--input", "text", "--mute", typed=typed).stdout == f"Maya starts.\n{game}"
