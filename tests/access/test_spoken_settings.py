import time

import numpy as np
import pytest

from assistant.hearing.audio import RATE
from assistant.session.preferences import SPEEDS, VOLUMES, Preferences
from assistant.storage.rules_files import presets
from assistant.storage.settings_file import usable_settings
from simulation.command import DEALT, TYPED
from simulation.rig import dealt_game
from tests.support.room import wait_until_said
from tests.support.terminal import Terminal


@pytest.fixture
def game():
    session, reports = dealt_game(
        presets()["classic"], ("Maya", "Ben", "Grandpa"), preferences=Preferences(usable_settings()), has_a_clock=True
    )

    def says(*lines):
        for text in lines:
            session.replied()
            session.typed(text)
        return " ".join(reports[-1]["say"])

    says.session = session
    return says


@pytest.mark.parametrize(
    ("wordings", "setting", "value"),
    [
        (("Slower", "Please speak more slowly", "You're talking too fast"), "words_per_minute", 100),
        (("Faster", "Talk faster please", "Speed up"), "words_per_minute", 270),
        (("Quieter", "You're too loud", "Turn it down"), "volume", 0.25),
        (("Too loud", "That is too loud"), "volume", 0.4),
        (("Turn off the voice", "Turn the voice back on"), "own_voice", True),
        (("Louder", "Speak up, referee"), "volume", 2),
        (("Faster", "Faster", "Normal speed"), "words_per_minute", 165),
        (("Don't talk so much",), "detail", "brief"),
        (("Say less",), "detail", "brief"),
        (("Say more",), "detail", "moves"),
        (("Say more", "Say more"), "detail", "full"),
        (("Just keep score",), "detail", "score"),
        (("Just keep score", "Say more"), "detail", "usual"),
        (("Voice off",), "own_voice", False),
    ],
)
def test_each_is_remembered_and_leaves_the_game_alone(game, wordings, setting, value):
    game("Ben, any tens?")
    for wording in wordings:
        assert game(wording).startswith(("I'll", "My voice")), wording
    assert getattr(usable_settings(), setting) == value
    game("Go fish")
    assert game.session.step.state.fisher == "Maya"


def test_it_stops_at_the_ends_and_never_goes_silent(game):
    assert game(*["Quieter"] * len(VOLUMES)) == "That's as quiet as I go."
    assert game(*["Slower"] * len(SPEEDS)) == "That's as slow as I go."
    assert usable_settings().volume > 0


def test_less_and_more_take_effect_at_once(game):
    assert game("Say less", "Ben, any tens?", "Go fish", "...") == "Ben."
    assert game("Say more", "Say more", "Maya, any twos?") == "Ben asks Maya for twos."
    assert game("Say more", "Go fish", "...").endswith(
        "Grandpa has seven cards. Twenty nine cards are left in the stock."
    )


def test_being_quiet_lasts_only_for_the_evening(game):
    assert game("Be quiet", "Ben, any tens?", "Go fish", "...") == ""
    assert usable_settings().detail == "usual"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_familys_own_lines_are_kept(game, home, encoding):
    home.mkdir()
    own = '# Zoë likes it slow\nwords_per_minute = 165  # ours\n\n[say_as]\nSiobhan = "Shivawn"\n'
    (home / "settings.toml").write_text(own, encoding, newline="\r\n")
    game("Slower", "Louder")
    assert (home / "settings.toml").read_text() == own.replace("165  # ours", "140  # ours\nvolume = 1.5")


def test_they_work_before_the_game_and_in_a_lesson(gofish):
    for command in ((), ("learn",), ("practice",)):
        assert gofish.objects(*command, *TYPED, typed="Slower")[-1]["say"] == ["I'll speak more slowly."]
    assert usable_settings().words_per_minute == 100


def test_your_turn_heard_and_not_understood_each_have_their_sound(game):
    sounds = []
    for lines in (("Ben, any tens?", "Two"), ("Ben, any sixes?", "Go fish"), ("...",), ("Maya has a book of twos",)):
        game(*lines)
        sounds.append(game.session.reply[0])
    assert sounds == ["catch", "splash", "your_turn", "book"]


def reply_to(room, referee, text):
    since = len(room.heard())
    referee.tell(text)
    room.wait_for_sound(since)
    room.wait_for_quiet(0.7)
    sound = room.heard()[since:]
    loud = np.flatnonzero(np.abs(sound) > 0.02 * np.abs(sound).max())
    return sound[loud[0] : loud[-1]]


def test_the_real_voice_changes_at_once(gofish, room):
    referee = gofish.start(*DEALT, "--input", "text", "--json", env=room.env)
    referee.next_object()
    room.wait_for_sound(0)
    room.wait_for_quiet()
    usual = reply_to(room, referee, "How many cards are left?")
    for setting in ("Faster", "Quieter"):
        reply_to(room, referee, setting)
    changed = reply_to(room, referee, "How many cards are left?")
    assert len(changed) < 0.92 * len(usual)
    assert np.abs(changed).max() < 0.8 * np.abs(usual).max()


def test_with_its_voice_off_there_are_only_the_short_sounds(gofish, room):
    referee = gofish.start(*DEALT, "--input", "text", "--json", "--no-voice", env=room.env)
    assert referee.next_object()["say"] == ["Maya starts."]
    room.wait_for_sound(0)
    room.wait_for_quiet()
    assert len(reply_to(room, referee, "Ben, any tens?")) < RATE / 4
    assert np.count_nonzero(np.abs(room.heard()) > 0.01) < RATE / 2


def test_any_key_cuts_a_long_answer_short(room):
    with Terminal(*DEALT, "--input", "text", "--plain", env=room.env) as terminal:
        terminal.press("", until="Maya starts.")
        room.wait_for_sound(0)
        room.wait_for_quiet()
        since = len(room.heard())
        terminal.press("?", until="Escape stops the game.")
        room.wait_for_sound(since)
        terminal.press("x")
        time.sleep(3)
    assert not room.heard()[-RATE:].any()


def test_an_error_is_spoken(gofish, room):
    assert "no unfinished game" in gofish.refusal("resume", env=room.env)
    wait_until_said("There is no unfinished game to resume.", room)


@pytest.mark.parametrize("wording", ["Don't speak faster", "Please do not talk louder", "Don't make it harder"])
def test_a_setting_that_is_refused_is_not_changed(game, wording):
    assert game(wording) == ""
