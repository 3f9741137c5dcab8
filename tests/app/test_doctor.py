import json
import subprocess

import numpy as np
import pytest

from assistant.cli.doctor import choosing, machine_checks, sound_checks
from assistant.devices.local import pulse_audio, sound_devices
from assistant.devices.local.sound_devices import portaudio
from assistant.hearing.audio import RATE
from assistant.seeing import sources
from assistant.storage.settings_file import usable_settings
from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from simulation.command import DEALT
from tests.support.room import wait_until_said
from tests.support.sound import english
from tests.support.terminal import Terminal


def by_check(done):
    return {each["check"]: each for each in map(json.loads, done.stdout.splitlines())}


def test_a_whole_visit_with_a_spoken_ask(gofish, room, home):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 260\nvolume = 0.5\n")
    ask = english(sound_checks.TEST_ASK)
    with Phone([held_up("9", "clubs")]) as phone:
        doctor = gofish.start("doctor", "--json", "--camera", phone.url, env=room.env, stderr=subprocess.PIPE)
        while b"please say" not in (printed := doctor.process.stderr.readline()):
            assert printed
        room.wait_for_sound(len(room.heard()))
        room.wait_for_quiet()
        room.play(ask)
        doctor.process.wait(120)
    doctor.kill()
    found = {each["check"]: each["found"] for each in doctor.seen}
    assert list(found) == "settings disk models voice speaker echo microphone level hearing camera".split()  # noqa: SIM905
    # On a busy machine the canceller really does fail, and the doctor is right to say so.
    assert "cancel my own voice" in found["echo"]
    assert {each["check"] for each in doctor.seen if not each["ok"]} <= {"echo"}
    assert doctor.process.returncode == (not all(each["ok"] for each in doctor.seen))
    assert found["hearing"] == "I heard you ask Ben for tens."
    wait_until_said("hearing: fine.", room)
    assert usable_settings().camera == phone.url


def test_a_microphone_that_gives_only_silence_is_named_aloud_with_its_fix(gofish, room, home):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 330\n")
    room.plug_in("Forbidden")
    done = gofish.run("doctor", "--quick", "--microphone", "forbid", env=room.env)
    assert done.returncode == 1
    assert "Microphone: problem. It gives only silence, so it is muted or forbidden. Unmute it" in done.stdout
    wait_until_said("It gives only silence, so it is muted or forbidden.", room)


def test_devices_are_listed_picked_and_saved(gofish, room, home):
    room.plug_in("Kitchen_speaker")
    assert "Kitchen_speaker" in gofish.objects("doctor", "--list", "--json", env=room.env)[0]["speaker"]
    assert "Kitchen_speaker" in gofish.refusal("doctor", "--mute", "--speaker", "attic", env=room.env)
    assert not home.exists()
    done = gofish.run("doctor", "--choose", "--quick", "--mute", typed="1\nattic\nkitchen\n", env=room.env)
    assert "No speaker is called 'attic'" in done.stdout
    assert (usable_settings().microphone, usable_settings().speaker) == ("Monitor of Null Output", "kitchen")


def test_a_speakers_monitor_is_no_microphone_beside_a_real_one(monkeypatch):
    sources = {"usb.monitor": "Monitor of USB Speaker", "pci": "Built-in Audio"}
    monkeypatch.setattr(pulse_audio, "devices", lambda _: pulse_audio.Devices(sources))
    monkeypatch.setattr(sound_devices, "portaudio_devices", lambda _: [])
    assert sound_devices.device_names("input") == ["Built-in Audio"]
    found = [sound_devices.served_device(name, "input") for name in ("USB", "monitor of usb", "usb.monitor", "built")]
    assert found == [None, "usb.monitor", "usb.monitor", "pci"]
    del sources["pci"]
    assert sound_devices.served_device("USB", "input") == "usb.monitor"


@pytest.mark.parametrize(
    ("choice", "words", "fails"), [("", "is dark", False), ("0", "is dark", True), (" None", "You chose none", False)]
)
def test_only_a_chosen_camera_can_fail_the_check(monkeypatch, choice, words, fails):
    with Phone([np.full((72, 128, 3), 3, np.uint8)]) as phone:
        monkeypatch.setattr(sources, "webcams", lambda: {0: "Integrated Camera"})
        monkeypatch.setattr(sources, "parse_source", lambda _: sources.Stream(phone.url))
        choosing.keep("camera", choice)
        found = machine_checks.camera(usable_settings())
    assert (words in found.what, bool(found.fix)) == (True, fails)


def test_the_first_run_checks_by_itself_once(room):
    for is_the_first in (True, False):
        with Terminal(*DEALT, "--plain", env=room.env) as terminal:
            printed = terminal.press("", until="Maya starts.")
        assert ("Microphone: fine" in printed, "problem" in printed) == (is_the_first, False)


def test_each_problem_comes_with_its_fix(gofish, home, tmp_path):
    if len(portaudio().query_devices()):
        pytest.skip("This machine has sound devices.")
    home.mkdir()
    (home / "settings.toml").write_text('volme = 1\nvoice = "Nobody At All"\ncamera = "Lost webcam"\n')
    done = gofish.run("doctor", "--json", env={"GOFISH_MODELS": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)})
    fixes = {check: found["fix"] for check, found in by_check(done).items()}
    wanted = {"settings": "volume", "models": "models get whisper", "voice": "settings.toml"}
    wanted |= {"speaker": "Plug one in", "microphone": "Plug one in", "camera": "plug one in"}
    assert (done.returncode, fixes.pop("disk"), fixes.keys()) == (1, None, wanted.keys())
    assert all(words in fixes[check] for check, words in wanted.items())
    (tmp_path / "file").touch()
    done = gofish.run("doctor", "--quick", "--json", env={"GOFISH_HOME": str(tmp_path / "file")})
    assert "GOFISH_HOME" in by_check(done)["disk"]["fix"]


@pytest.mark.parametrize(
    ("gain", "noise", "words"),
    [(0.5, 0.001, "loud enough"), (0.002, 0, "very quiet"), (9, 0, "distorts"), (0.3, 0.08, "nearly as loud")],
)
def test_the_level(gain, noise, words):
    sound = np.pad(gain * english(sound_checks.TEST_ASK), RATE)
    sound = np.clip(sound + np.random.default_rng(0).normal(0, noise, len(sound)), -1, 1)
    assert words in sound_checks.level(sound[RATE:-RATE], sound).what


@pytest.mark.parametrize("hiss", [0, 3e-4, 1e-3])
@pytest.mark.parametrize(
    ("gain", "delay_seconds", "words"),
    [(0.3, 0.08, "I can cancel"), (0.3, 1.2, "I can't cancel"), (0, 0, "The microphone doesn't hear me")],
)
def test_the_echo(gain, delay_seconds, words, hiss):
    played = np.pad(0.4 * english(sound_checks.ECHO_TEST), (0, 2 * RATE))
    played = played[: len(played) // 320 * 320]
    heard = gain * np.roll(played, round(delay_seconds * RATE))
    heard += np.random.default_rng(0).normal(0, hiss, len(heard)).astype(np.float32)
    recording = sound_checks.Recording(RATE)
    for out, back in zip(played.reshape(-1, 320), heard.reshape(-1, 320), strict=True):
        recording.note_played(out, RATE)
        recording.note_heard(back)
    assert sound_checks.echo(usable_settings(), recording, 0).what.startswith(words)


def test_at_a_terminal_a_missing_model_is_offered_and_not_fetched_unasked(tmp_path):
    env = {"GOFISH_MODELS": str(tmp_path / "models"), "HF_HUB_CACHE": str(tmp_path / "hub")}
    with Terminal("demo", "--mute", env=env) as terminal:
        assert "293 megabytes" in terminal.press("", until="type no.")
        terminal.press("no\r", until="gofish models get whisper")
    assert not (tmp_path / "models").exists()
