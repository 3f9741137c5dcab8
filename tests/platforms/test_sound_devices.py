"""The real process, over a stand-in for PortAudio as it is on Windows and macOS."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import soxr

from assistant.files import write_whole
from assistant.hearing.audio import RATE
from simulation.command import DEALT
from simulation.sound.server import wait_until
from tests.support.room import wait_for_words
from tests.support.sound import english

pytestmark = pytest.mark.live

SPEAKERS, EARPHONES = "Speakers (Realtek High Definition Audio)", "Headphones (Plantronics USB Headset)"
TELEVISION = "Television (USB dock)"
WINDOWS, ONLY_MME, MAC = ["MME", "Windows WASAPI", "Windows WDM-KS"], ["MME"], ["Core Audio"]
GAME = ("--players", "Grandma,Ben", "--first", "Ben", "--input", "text", "--json")


class World:
    def __init__(self, folder):
        self._folder, stand_in = folder, Path(__file__).with_name("stand_ins") / "sound"
        self.env = {"SOUND_WORLD": str(folder), "PYTHONPATH": str(stand_in), "PULSE_SERVER": f"unix:{folder}/none"}
        self._now = {"apis": WINDOWS, "mapper": "Microsoft Sound Mapper", "is_forbidden": False}
        self.change(input=["Microphone"], usual_input="Microphone", output=[EARPHONES, SPEAKERS], usual_output=SPEAKERS)
        (folder / "log").touch()

    def change(self, **changes):
        self._now |= changes
        write_whole(self._folder / "world.json", json.dumps(self._now).encode())

    def count(self, what, device):
        return (self._folder / "log").read_text().splitlines().count(f"{what} {device}")

    def wait_for(self, what, device):
        wait_until(lambda: self.count(what, device), f"The log never had: {what} {device}")

    def say(self, channels):
        np.save(self._folder / "draft.npy", soxr.resample(np.stack(channels, axis=1), RATE, 48000))
        (self._folder / "draft.npy").replace(self._folder / "said.npy")


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


def with_settings(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(f'words_per_minute = 400\ndetail = "moves"\n{text}\n', encoding="utf-8")


def private_game(gofish, world, device="USB"):
    game = gofish.start(*GAME, "--mute", "--earphones", f"Grandma={device}", env=world.env, stderr=subprocess.PIPE)
    game.next_object()
    return game


def until_it_says(game, words):
    """With no clock, it learns of the earphones at the next line."""
    wait_until(lambda: words in " ".join(game.tell("What do I have?")["say"]), f"It never said: {words}")


@pytest.mark.parametrize("apis", [WINDOWS, ONLY_MME], ids=["WASAPI", "MME"])
def test_when_devices_are_renumbered_the_hand_goes_nowhere_until_the_earphones_are_back(gofish, world, home, apis):
    with_settings(home, "")
    world.change(apis=apis)
    game = private_game(gofish, world)
    world.wait_for("sound", EARPHONES)
    world.change(output=[SPEAKERS, TELEVISION])
    until_it_says(game, "can't reach Grandma's earphones")

    so_far = world.count("sound", EARPHONES)
    world.change(output=[SPEAKERS, TELEVISION, EARPHONES])
    wait_until(lambda: game.tell("...") and world.count("sound", EARPHONES) > so_far, "They never came back.")
    assert (world.count("opened", SPEAKERS), world.count("opened", TELEVISION)) == (0, 0)


def test_a_mac_does_not_finish_the_sentence_on_the_loudspeaker(gofish, world):
    world.change(apis=MAC)
    game = private_game(gofish, world)
    world.wait_for("sound", EARPHONES)
    world.change(output=[SPEAKERS])
    until_it_says(game, "can't reach Grandma's earphones")
    # One block of a twentieth of a second may have been on its way.
    assert world.count("sound", SPEAKERS) <= 1


@pytest.mark.parametrize(
    ("mapper", "speaker", "earphones", "why"),
    [
        ("Microsoft Sound Mapper", "Microsoft Sound Mapper", "Realtek", "can't be private"),
        ("Mappeur de sons Microsoft", "Mappeur", "Realtek", "can't be private"),
        ("Mappeur de sons Microsoft", "", "Mappeur", "No earphones are called"),
        ("Microsoft Sound Mapper", "", "Definition Audio)", "can't be private"),
        ("Microsoft Sound Mapper", "One that is away", "Realtek", "can't be private"),
        ("Microsoft Sound Mapper", "", "USB", "Several outputs"),
    ],
)
def test_the_loudspeaker_is_refused_under_any_name(gofish, world, home, mapper, speaker, earphones, why):
    with_settings(home, f'speaker = "{speaker}"')
    world.change(mapper=mapper, output=[EARPHONES, SPEAKERS, TELEVISION])
    done = gofish.run(*GAME, "--mute", "--earphones", f"Grandma={earphones}", typed="What do I have?", env=world.env)
    assert why in done.stderr
    assert world.count("opened", SPEAKERS) == 0


@pytest.mark.parametrize("apis", [WINDOWS, MAC], ids=["Windows", "macOS"])
def test_a_new_usual_device_is_followed(gofish, world, home, whisper_engine, apis):
    with_settings(home, "")
    world.change(apis=apis, output=[SPEAKERS])
    game = gofish.start(*DEALT, "--json", env=world.env)
    world.wait_for("sound", SPEAKERS)
    world.change(output=[TELEVISION, SPEAKERS], usual_output=TELEVISION, input=["Microphone", "USB"], usual_input="USB")
    world.wait_for("opened", "USB")
    game.type("Ben, any tens?")
    world.wait_for("sound", TELEVISION)


def test_a_live_microphone_is_heard_on_its_second_channel_beside_a_stuck_one(gofish, world, home, whisper_engine):
    with_settings(home, "")
    game = gofish.start(*DEALT, "--json", "--mute", env=world.env)
    world.wait_for("opened", "Microphone")
    speech = np.pad(english("Ben, may I have your tens?"), RATE)
    world.say([np.full_like(speech, -0.48), 0.3 * speech + 0.05])
    assert wait_for_words(game, "Maya asks Ben")["understood"] == {"intent": "ask", "player": "Ben", "rank": "10"}


def test_a_chosen_microphone_is_found_once_it_is_plugged_in(gofish, world, home, whisper_engine):
    with_settings(home, 'microphone = "USB"')
    game = gofish.start(*DEALT, "--json", "--mute", env=world.env)
    world.wait_for("opened", "Microphone")
    world.change(input=["USB", "Microphone"])
    wait_for_words(game, "hear you again")
    world.wait_for("opened", "USB")
