"""Sound, pictures and the machine itself fail under a real process. Each is announced, and play goes on."""

import os
import signal
import subprocess
import time
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from assistant.devices.local import pulse_audio, sound_devices
from assistant.devices.local.loudspeaker import VOICE_RESTARTED
from assistant.devices.local.private_output import PrivateOutput
from assistant.errors import GofishError
from benchmarks.table.live import reports_so_far
from simulation.camera.streams import Phone
from simulation.camera.videos import TableVideo
from simulation.command import DEALT
from tests.support.room import comes_to_use, say, start, wait_for_words, wait_until_said
from tests.support.sound import english
from tests.support.terminal import Terminal

AN_ASK, ITS_MEANING = "Ben, may I have your tens?", {"intent": "ask", "player": "Ben", "rank": "10"}


def with_settings(home, text):
    home.mkdir()
    (home / "settings.toml").write_text(f'words_per_minute = 230\ndetail = "moves"\n{text}\n')


def announced(room, referee, words, act, output="room"):
    """Does something, and checks that the reply with those words is said aloud."""
    since = len(room.heard(output))
    act()
    reply = wait_for_words(referee, words)
    room.wait_for_sound(since, output)
    room.wait_for_quiet(output=output)
    wait_until_said(next(said for said in reply["say"] if words in said), room, since, output)
    return reply


def test_the_microphone_is_unplugged_and_plugged_back(gofish, room, home):
    with_settings(home, 'microphone = "usb"')
    room.plug_in("USB", is_in_the_room=True)
    referee = start(gofish, room, *DEALT)
    assert room.devices_used_by(referee.process.pid) == {"USB.monitor", "room"}
    announced(room, referee, "microphone has been unplugged", lambda: room.unplug("USB"))
    assert say(room, referee, english(AN_ASK))[0]["understood"] == ITS_MEANING

    announced(room, referee, "hear you again", lambda: room.plug_in("USB", is_in_the_room=True))
    assert room.devices_used_by(referee.process.pid) == {"USB.monitor", "room"}
    assert say(room, referee, english("No, go fish."))[0]["understood"] == {"intent": "go_fish"}


def test_the_speaker_is_unplugged_and_plugged_back(gofish, room, home):
    with_settings(home, 'speaker = "usb"')
    room.plug_in("USB")
    referee = gofish.start(*DEALT, "--json", env=room.env)
    room.wait_for_sound(0, "USB")
    room.wait_for_quiet(output="USB")
    assert not room.heard().any()
    announced(room, referee, "speaker has been unplugged", lambda: room.unplug("USB"))

    room.plug_in("USB")
    assert "Maya" in wait_for_words(referee, "speaker is back")["say"][-1]
    room.wait_for_quiet(2, "USB")
    announced(room, referee, "Maya asks Ben for tens.", lambda: referee.type(AN_ASK), "USB")


def test_chosen_devices_are_away_at_the_start_and_on_waking(gofish, room, home):
    with_settings(home, 'microphone = "usb"\nspeaker = "usb"')
    referee = gofish.start(*DEALT, "--json", env=room.env, stderr=subprocess.PIPE)
    comes_to_use(room, referee, "room", "room.monitor")
    room.wait_for_sound(0)
    room.plug_in("USB")
    wait_for_words(referee, "speaker is back", "hear you again")
    comes_to_use(room, referee, "USB", "USB.monitor")
    assert "unplugged" not in str(referee.seen)

    room.unplug("USB")
    wait_for_words(referee, "microphone has been unplugged", "speaker has been unplugged")
    referee.process.send_signal(signal.SIGSTOP)
    time.sleep(7)
    announced(room, referee, "went to sleep", lambda: referee.process.send_signal(signal.SIGCONT))
    comes_to_use(room, referee, "room", "room.monitor")
    room.wait_for_quiet(2)
    assert say(room, referee, english(AN_ASK))[0]["understood"] == ITS_MEANING
    referee.kill()
    assert referee.process.stderr.read().count(b"I'll use the usual one.") == 2


@pytest.mark.parametrize(("earphones", "words"), [("buds", "No earphones are called"), ("room", "speaks to everyone")])
def test_earphones_never_fall_back_or_share_with_a_speaker_that_has(monkeypatch, earphones, words):
    monkeypatch.setattr(pulse_audio, "devices", lambda _: pulse_audio.Devices({"room": "Room"}, "room"))
    with pytest.raises(GofishError, match=words):
        PrivateOutput(earphones, "a speaker that is away").play()


@pytest.mark.parametrize(("usual", "earphones"), [("room", "Equaliser"), ("Equaliser", "room")])
def test_nor_with_an_output_that_plays_on_the_loudspeaker(gofish, room, usual, earphones):
    room.add_a_filter("Equaliser")
    options = (*DEALT, "--input", "text", "--mute", "--earphones", f"Maya={earphones}")
    done = gofish.run(*options, env=room.env | {"PULSE_SINK": usual})
    assert "can't be private" in done.stderr
    assert not room.heard().any()


def test_with_only_pipewires_plug_in_a_device_can_be_chosen(monkeypatch):
    steered_to = []
    listed = {"name": "pipewire", "api": "ALSA", "index": 0, "default_samplerate": 48000, "max_input_channels": 64}
    stream = SimpleNamespace(InputStream=lambda *_: steered_to.append(os.environ.get("PIPEWIRE_NODE")) or Mock())
    monkeypatch.setattr(pulse_audio, "devices", lambda _: pulse_audio.Devices({"alsa_input.usb": "USB microphone"}))
    monkeypatch.setattr(sound_devices, "portaudio_devices", lambda _: [listed])
    monkeypatch.setattr(sound_devices, "portaudio", lambda: stream)
    sound_devices.open_stream("USB", "input", 0.02)
    assert (steered_to, os.environ.get("PIPEWIRE_NODE")) == (["alsa_input.usb"], None)


def test_the_sound_server_restarts(gofish, room, home, capfd):
    with_settings(home, "")
    referee = start(gofish, room, *DEALT)
    room.stop()
    wait_for_words(referee, "lost the speaker", "lost the microphone")
    assert referee.tell("Grandpa, any fives?")["expects"] == "reply"

    since = len(room.heard())
    room.start()
    wait_for_words(referee, "speaker is back", "hear you again")
    room.wait_for_sound(since)
    room.wait_for_quiet(1.5)
    assert say(room, referee, english("No, go fish."))[0]["understood"] == {"intent": "go_fish"}
    assert "Expression" not in capfd.readouterr().err


def test_the_camera_is_unplugged_and_plugged_back(gofish, room, home):
    with_settings(home, "")
    table = TableVideo()
    with Phone([table.frame(0)], rate=5) as phone:
        referee = start(gofish, room, *DEALT, "--camera", phone.url, "--input", "text")
        announced(room, referee, "lost the camera", lambda: setattr(phone, "is_connected", False))
        assert referee.tell("Ben, any kings?")["expects"] == "reply"
        phone.is_connected = True
        wait_for_words(referee, "see again")


def test_the_voice_hangs(gofish, room, home):
    with_settings(home, "")
    referee = start(gofish, room, *DEALT, "--input", "text")
    (voice,) = psutil.Process(referee.process.pid).children()
    voice.suspend()
    announced(room, referee, "Maya asks Ben for tens.", lambda: referee.type(AN_ASK))
    wait_until_said(VOICE_RESTARTED, room)
    assert not voice.is_running()


def test_the_laptop_sleeps(gofish, room, home):
    """A stopped process sees the same: its clock jumps, and its sound devices have run dry."""
    with_settings(home, "")
    referee = start(gofish, room, *DEALT)
    referee.process.send_signal(signal.SIGSTOP)
    time.sleep(7)
    reply = announced(room, referee, "went to sleep", lambda: referee.process.send_signal(signal.SIGCONT))
    assert "Maya" in reply["say"][-1]
    assert say(room, referee, english(AN_ASK))[0]["understood"] == ITS_MEANING
    assert "lost" not in str(referee.seen).replace("Nothing is lost", "")


def test_a_second_copy_leaves_the_table_to_the_first(gofish, room):
    referee = start(gofish, room, *DEALT)
    since = len(room.heard())
    assert "listening already" in gofish.refusal(*DEALT, env=room.env)
    wait_until_said("Another copy is listening already.", room, since)
    assert "open in another gofish" in gofish.refusal("resume", "--input", "text", "--mute")
    assert "separate game" in gofish.run(*DEALT, "--input", "text", "--mute").stderr
    room.wait_for_quiet()
    assert not any(each["understood"] for each in reports_so_far(referee))
    assert say(room, referee, english(AN_ASK))[0]["understood"] == ITS_MEANING


def test_ctrl_c_in_the_middle_of_a_reply_says_how_to_carry_on(gofish, room, home):
    with_settings(home, "")
    with Terminal(*DEALT, "--plain", env=room.env) as terminal:
        terminal.press("", until="Maya starts.")
        room.wait_for_quiet()
        since = len(room.heard())
        terminal.press(f"{AN_ASK}\r", until="Maya asks Ben for tens.\r\n")
        room.wait_for_sound(since)
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.press("", until="resume") == "The game is saved. To carry on, run: gofish resume"
        assert terminal.process.wait(60) == 130
        assert terminal.is_as_it_was
    wait_until_said("The game is saved.", room, since)
    assert gofish.objects("resume", "--input", "text", "--mute", "--json")[0]["expects"] == "reply"


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_the_disk_fails(gofish, room, small_disk, fault):
    referee = start(gofish, room, *DEALT, "--input", "text")
    with small_disk.failing(fault):
        reply = announced(room, referee, "can't save", lambda: referee.type(AN_ASK))
    assert reply["say"] == ["I can't save this game, but we can play on."]
    last = referee.tell("Grandpa has a book of kings")
    assert "saved again" in last["say"][0]
    referee.kill()
    assert gofish.objects("resume", "--input", "text", "--mute", "--json")[0]["state"] == last["state"]


def test_damaged_files_are_announced_aloud(gofish, room, home):
    with_settings(home, "volume = 11")
    gofish.objects(*DEALT, "--input", "text", "--mute", "--json", typed="Ben, any tens?\nGo fish\nMaya, any fours?")
    (save,) = (home / "games").glob("*.jsonl")
    save.write_bytes(save.read_bytes().replace(b"go_fish", b"\0\0\0"))
    (reply,) = gofish.objects("resume", "--input", "text", "--json", env=room.env)
    assert reply["expects"] == "reply"
    wait_until_said("A saved game is damaged at line 4, so play goes on from there.", room)
    wait_until_said("Until then, I'll do without it.", room)
