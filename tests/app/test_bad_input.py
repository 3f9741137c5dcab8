"""Each gets one plain message with the cause and the fix. The `gofish` fixture fails on any traceback."""

import json

import numpy as np
import pytest
import soundfile

from assistant.api import Referee
from assistant.devices.local.sound_devices import portaudio
from assistant.errors import GofishError
from assistant.storage.rules_files import load_rules
from simulation.command import DEALT, TYPED


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--players", "Maya"], "2 to 5 players"),
        (["--players", "A,B,C,D,E,F,G,H,I"], "2 to 5 players"),
        (["--players", "Zoë,Ben,ZOE"], "same name"),
        (["--players", "Sarah/Mum,Mum"], "same name"),
        (["--players", "Al,Bo,Cy,Di,Ed,Flo"], "six_players = true"),
        (["--players", "Maya,???"], "can't be a name"),
        (["--players", "Maya,Ben", "--first", "Sam"], "Use one of Maya, Ben"),
        (["--first", "Maya"], "needs --players"),
        (["--rules", "poker"], "classic, ocean, pairs"),
        (["--rules", "missing.toml"], "missing.toml can't be read"),
        (["--model", "nowhere"], "nowhere doesn't exist"),
        (["--model", "."], "holds no Whisper model"),
        (["--engine", "vosk", "--model", "."], "holds no Vosk model"),
        (["--input", "missing.txt"], "missing.txt can't be read"),
    ],
)
def test_options(gofish, home, arguments, words):
    assert words in gofish.refusal(*TYPED, *arguments)
    assert not home.exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hand size is five", "isn't valid TOML"),
        ("hand_sise = 5", "Did you mean hand_size?"),
        ('hand_size = "five"', "hand_size can't be 'five'"),
        ("hand_size = 20", "Use a hand_size of 17 or less"),
        ('preset = "poker"', "classic, ocean, pairs"),
        ("", "no rules in it"),
        ("#" * 300_000, "larger than 256 KB"),
        ('jokers = "maybe"', "jokers can't be 'maybe'. It should be true or false."),
        ("hand_size = true", "hand_size can't be True. It should be a number"),
        ('turn_passes_to = "right"', "'left' or 'asked'"),
        ('ranks = ["whale", "crab"]', "or else set pictures"),
        ('pictures = "whale"', "List names of up to 30 letters"),
        ('pictures = ["whale", "{player}"]', "List names of up to 30 letters"),
        ('pictures = ["whale", "Whales"]', "List whale only once"),
        ('pictures = ["whale", "crab"]\nexact_cards = true', "exact_cards and pictures can't go together"),
        ('pictures = ["whale", "crab"]\nranks = [2, 3]', "pictures and ranks can't go together"),
        ("redraw_full_hand = true\nends_on_empty_hand = true", "as the game would end first. Remove one."),
        ("ranks = [2, 3, 4]\nhand_size = 4\nends_on_empty_stock = true", "Use a hand_size of 3 or less"),
        ("[house_rules]\njokers = true", "Remove the line [house_rules]"),
    ],
    ids=range(19),
)
def test_rules_files(tmp_path, text, words):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(GofishError, match=r"ours\.toml") as refusal:
        load_rules(str(tmp_path / "ours.toml"), player_count=3)
    assert words in str(refusal.value)


def test_a_broken_rules_file_is_one_line_from_the_command(gofish, tmp_path):
    (tmp_path / "ours.toml").write_text("joker = true")
    message = gofish.refusal(*DEALT, *TYPED, "--rules", "ours.toml")
    assert message == "ours.toml: joker isn't an option. Did you mean jokers?"


def test_a_name_that_starts_with_a_tilde_is_a_name(gofish, tmp_path):
    (tmp_path / "~rules.toml").write_text("hand_size = 4")
    (tmp_path / "~game.txt").write_text("Ben, any tens?\nOne")
    names = ("--rules", "~rules.toml", "--input", "~game.txt", "--record", "~report")
    assert gofish.objects(*DEALT, "--mute", "--json", *names)[-1]["state"]["hands"]["Maya"] == 5
    assert (tmp_path / "~report" / "log.jsonl").is_file()
    assert "~m doesn't exist" in gofish.refusal(*TYPED, "--model", "~m")
    assert "~stick holds no whole copy" in gofish.refusal("models", "get", "--from", "~stick")


@pytest.mark.parametrize(
    "command", [(*TYPED, "--rules"), (*TYPED, "--model"), ("hear", "a.wav", "--model"), ("models", "get", "--from")]
)
def test_a_name_that_is_too_long(gofish, command):
    assert "file name too long" in gofish.refusal(*command, "x" * 300)


@pytest.mark.parametrize("name", ["~nobody-at-all.toml", "x" * 300, "a\0.toml", "~\0", "\ud800"], ids=range(5))
def test_odd_names_from_python(name):
    for act in (lambda: Referee(rules=name), lambda: Referee().hear(name)):
        with pytest.raises(GofishError, match="Check the name and folder"):
            act()


def test_a_missing_model(gofish, tmp_path):
    nothing_stored = {"GOFISH_MODELS": str(tmp_path / "models"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    for engine in ("whisper", "vosk"):
        message = gofish.refusal("hear", "--engine", engine, "clip.wav", env=nothing_stored)
        assert f"gofish models get {engine}" in message
    assert len(gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?", env=nothing_stored)) == 2


@pytest.mark.usefixtures("reads_back")
def test_with_no_microphone_or_speaker_the_game_goes_on_by_typing(gofish):
    if len(portaudio().query_devices()):
        pytest.skip("This machine has sound devices.")
    done = gofish.run(*DEALT, typed="Ben, any tens?\n")
    assert done.returncode == 0
    assert "Maya asks Ben for tens." in done.stdout
    speaker, microphone = done.stderr.splitlines()
    assert "no speaker" in speaker
    assert "no microphone" in microphone


@pytest.fixture
def bad_recordings(tmp_path, whisper_engine):
    (tmp_path / "empty.wav").touch()
    (tmp_path / "corrupt.mp3").write_bytes(b"not sound at all" * 100)
    soundfile.write(tmp_path / "nothing.wav", np.zeros(0), 16000)
    soundfile.write(tmp_path / "long.flac", np.zeros(8000 * 200), 8000)
    return {"empty.wav": "is empty", "corrupt.mp3": "damaged", "nothing.wav": "no sound", "long.flac": "2 minutes"}


def test_bad_recordings_do_not_stop_the_others_being_heard(gofish, tmp_path, bad_recordings):
    soundfile.write(tmp_path / "quiet.wav", np.zeros(16000), 16000)
    done = gofish.run("hear", "--json", *bad_recordings, "quiet.wav")
    assert done.returncode == 1
    assert json.loads(done.stdout.splitlines()[-1]) == {"file": "quiet.wav", "heard": "", "understood": None}
    for (name, words), message in zip(bad_recordings.items(), done.stderr.splitlines(), strict=True):
        assert name in message
        assert words in message


def test_a_bad_line_in_a_game_keeps_the_game(gofish, bad_recordings):
    lines = ["Ben, any tens?", *(f"@{name}" for name in (*bad_recordings, "missing.wav")), "tens " * 100_000, "Go fish"]
    _, ask, *bad, answer = gofish.objects(*DEALT, *TYPED, typed="\n".join(lines))
    assert [(each["state"], each["understood"], "error" in each) for each in bad] == [(ask["state"], None, True)] * 6
    assert answer["state"]["turn"] == "Ben"


def test_a_bad_recording_of_a_whole_game(gofish, home, bad_recordings):
    assert "damaged" in gofish.refusal(*DEALT, "--input", "corrupt.mp3", "--mute")
    assert not home.exists()


def test_a_size_in_quotes_is_that_number(tmp_path):
    (tmp_path / "ours.toml").write_text('book_size = "2"\ncards_in_a_rank = "2"\nhand_size = "3"\n')
    rules = load_rules(str(tmp_path / "ours.toml"), player_count=3)
    assert (rules.book_size, rules.cards_in_a_rank, rules.hand_size) == (2, 2, 3)
