"""Setting up with no flags."""

import numpy as np
import pytest

from assistant.api import Referee
from simulation.camera.deck import fanned
from simulation.camera.streams import Phone
from tests.support.phones import SEATED, told
from tests.support.room import wait_for_words, wait_until_said


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("Can we use my phone?", "phone"),
        ("What's the code?", "phone"),
        ("I can't see my cards", "cannot_see"),
        ("Grandpa is blind", "cannot_see"),
        ("Don't use a phone", None),
        ("Ben, put your phone away", None),
        ("I can't see your cards", None),
        ("I wish I could use a phone", None),
    ],
)
def test_only_a_plain_request_sets_anything_up(text, intent):
    """The Python API has no devices, and says so."""
    reply = Referee(["Maya", "Ben", "Grandpa"], first="Maya").tell(text)
    assert reply["say"] == ["Sorry, I can only set that up in a real game."] * bool(intent)
    assert (reply["understood"] or {}).get("intent") == intent


def test_with_no_earphones_it_waits_for_the_names_asks_who_and_invites_her_phone(gofish):
    game = gofish.start("--input", "text", "--mute", "--json")
    assert told(game, "I can't see the cards")["say"] == ["I can read them to you. First, who's playing?"]
    told(game, "Grandma and Ben")
    assert wait_for_words(game, "Who can't see the cards?")["expects"] == "player"
    words = " ".join(told(game, "Grandma")["say"])
    assert words.startswith("Grandma, you'll need a phone")
    assert "The code is" in words or "isn't on a network" in words


def test_earphones_on_the_laptop_are_found_confirmed_and_kept_on_resuming(gofish, room, home):
    room.plug_in("buds")
    with Phone([np.full((540, 960, 3), 110, np.uint8)], rate=5) as webcam:
        game = gofish.start(*SEATED, "--input", "text", "--json", "--camera", webcam.url, env=room.env)
        assert told(game, "I can't see the cards")["expects"] == "player"
        assert "Did you hear me" in told(game, "Grandma")["say"][0]
        room.wait_for_sound(0, "buds")
        assert "read them in your earphones" in told(game, "Yes")["say"][0]
        webcam.film([fanned("Kc Kh Ks Kd 3c 4c 5c")])
        whole = "From the left: king, king, king, king, three, four and five."
        wait_until_said(whole, room, output="buds")
        assert not any(told(game, "Grandma, any tens?")["state"]["books"].values())
        game.kill()

        since = len(room.heard("buds"))
        resumed = gofish.start("resume", "--input", "text", "--json", env=room.env)
        wait_for_words(resumed, "tens")
        told(resumed, "What do I have?")
        wait_until_said(whole, room, since, "buds")
