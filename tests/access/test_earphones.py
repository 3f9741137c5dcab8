"""Two outputs on a real sound server, and a phone's stream for the camera."""

import numpy as np
import pytest

from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from tests.support.room import start, wait_for_words, wait_until_said, was_said

GAME = ("--players", "Grandma,Ben", "--first", "Ben", "--rules", "small.toml", "--input", "text")


@pytest.fixture
def phone(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 230\n")
    (tmp_path / "small.toml").write_text("hand_size = 2\n")
    with Phone([np.full((480, 640, 3), 110, np.uint8)], rate=6) as phone:
        yield phone


def in_the_earphones(room, act):
    room.wait_for_quiet(output="buds")
    since = len(room.heard("buds"))
    act()
    room.wait_for_sound(since, "buds")
    room.wait_for_quiet(output="buds")
    return room.heard("buds")[since:]


def test_cards_are_said_only_in_the_earphones_and_nowhere_once_they_vanish(gofish, room, phone, capfd):
    room.plug_in("buds")
    referee = start(gofish, room, *GAME, "--earphones", "Grandma=buds", "--camera", phone.url)
    room.wait_for_sound(0, "buds")
    hushed = len(room.heard())
    assert was_said("The king of spades.", in_the_earphones(room, lambda: phone.film([held_up("K", "spades")])))
    assert was_said("The seven of hearts.", in_the_earphones(room, lambda: phone.film([held_up("7", "hearts")])))
    assert not room.heard()[hushed:].any()

    # They go in the middle of a sentence, which the server would like to finish on the loudspeaker.
    since = len(room.heard("buds"))
    referee.tell("What do I have?")
    room.wait_for_sound(since, "buds")
    room.unplug("buds")
    (notice,) = wait_for_words(referee, "can't reach Grandma's earphones")["say"]
    room.wait_for_sound(hushed)
    room.wait_for_quiet()
    assert referee.tell("What do I have?")["say"] == [notice]
    room.wait_for_sound(len(room.heard()))
    room.wait_for_quiet()
    wait_until_said(notice, room, hushed)
    assert not was_said("From the left: king and seven.", room.heard())

    room.plug_in("buds")
    wait_for_words(referee, "earphones are back")
    assert was_said("From the left: king and seven.", in_the_earphones(room, lambda: referee.tell("What do I have?")))
    assert not any(word in f"{referee.seen}{capfd.readouterr()}".lower() for word in ("king", "seven", "spades"))


@pytest.mark.parametrize(("device", "why"), [("nothing", "No earphones are called"), ("room", "can't be private")])
def test_a_missing_device_or_the_loudspeaker_is_refused_and_the_game_goes_on(gofish, room, phone, device, why):
    done = gofish.run(*GAME, "--mute", "--earphones", f"Grandma={device}", typed="Grandma, any tens?", env=room.env)
    assert why in done.stderr
    assert (done.returncode, "Ben asks Grandma for tens." in done.stdout) == (0, True)
    assert not room.heard().any()


@pytest.mark.parametrize(("option", "why"), [("USB", "takes one player"), ("Zed=USB", "who isn't playing")])
def test_a_wrong_option_is_explained(gofish, phone, option, why):
    assert why in gofish.refusal(*GAME, "--mute", "--earphones", option)
