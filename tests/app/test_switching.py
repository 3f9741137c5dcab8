"""Changing the microphone, the speaker and the camera without starting again."""

import tomllib

import cv2
import pytest

from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from simulation.command import DEALT, TYPED
from simulation.sound.server import wait_until
from tests.support.room import comes_to_use, wait_for_words


def told(referee, words, reply):
    referee.type(words)
    return wait_for_words(referee, reply)


def test_another_device_is_tried_and_is_kept_only_after_a_yes(gofish, room, home):
    home.mkdir()
    (settings := home / "settings.toml").write_text('own_voice = false\nspeaker = "Null Output"\n')
    room.plug_in("USB")
    room.add_a_microphone("headset")
    referee = gofish.start(*DEALT, "--json", env=room.env)
    comes_to_use(room, referee, "room", "room.monitor")
    told(referee, "Open the settings", "try another microphone")
    told(referee, "Try another speaker", "This is USB. Shall I keep it?")
    comes_to_use(room, referee, "USB", "room.monitor")
    told(referee, "No", "gone back")
    comes_to_use(room, referee, "room", "room.monitor")

    told(referee, "Use a different microphone", "Shall I keep it?")
    comes_to_use(room, referee, "room", "headset")
    told(referee, "Yes", "from now on")
    kept = tomllib.loads(settings.read_text())
    assert (kept["speaker"], kept["microphone"].startswith("Remapped")) == ("Null Output", True)

    told(referee, "Change the microphone", "the usual one")
    comes_to_use(room, referee, "room", "room.monitor")
    wait_for_words(referee, "gone back")
    comes_to_use(room, referee, "room", "headset")
    assert tomllib.loads(settings.read_text()) == kept
    assert "unplugged" not in str(referee.seen)


@pytest.fixture
def camera():
    with Phone([cv2.resize(held_up("star"), (320, 240))], rate=5) as camera:
        yield camera


def test_the_camera_is_turned_on_only_from_the_home_screen_and_off_from_anywhere(gofish, home, camera):
    home.mkdir()
    (home / "settings.toml").write_text(f'camera = "{camera.url}"\n')
    game = gofish.start(*DEALT, *TYPED, "--camera", "none")
    game.next_object()
    assert game.tell("Turn the camera on")["understood"] is None
    game.tell("Open the settings")
    assert camera.frames_sent == 0
    told(game, "Turn the camera on", "The camera is on.")
    told(game, "Back to the game", "Maya")
    wait_until(lambda: camera.watchers, "It never looked.")
    assert told(game, "Switch off the camera", "The camera is off.")["state"]["turn"] == "Maya"
    wait_until(lambda: not camera.watchers, "It is still looking.")


def test_a_camera_that_was_turned_on_to_learn_a_deck_goes_off_afterwards(gofish, home, camera):
    home.mkdir()
    (home / "settings.toml").write_text(f'camera = "{camera.url}"\n')
    game = gofish.start(*DEALT, *TYPED, "--camera", "none")
    told(game, "Learn a new deck", "Hold up one card")
    told(game, "Star", "Star!")
    assert camera.watchers
    told(game, "That's all", "star")
    wait_until(lambda: not camera.watchers, "It is still looking.")


def test_a_camera_that_is_reading_held_cards_is_left_alone(gofish, camera):
    game = gofish.start("learn", "--player", "Leo", *TYPED, "--camera", camera.url)
    told(game, "Turn the camera off", "left it as it is")
    wait_until(lambda: camera.watchers, "It isn't looking.")
