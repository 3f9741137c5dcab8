"""A camera's password, the modes of files, and the table's private talk."""

import json
import os
import stat
import sys

import pytest

from assistant.passwords import with_password, without_passwords
from simulation.camera.streams import Phone
from simulation.camera.videos import TableVideo
from simulation.command import DEALT, TYPED
from simulation.sound.server import wait_until
from tests.support.terminal import Terminal

has_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private by other means.")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("http://admin:secret@10.0.0.5:8080/video", "http://admin:***@10.0.0.5:8080/video"),
        ("RTSP://admin:s3/c r@t#:@camera/1", "RTSP://admin:***@camera/1"),
        ("http://:secret@camera", "http://:***@camera"),
        ("No camera is called 'admin:secret@camera'.", "No camera is called 'admin:***@camera'."),
        ("http://camera/video.cgi?user=admin&pwd=secret&rate=5", "http://camera/video.cgi?user=admin&pwd=***&rate=5"),
        ("rtsp://camera/user=admin_password=secret", "rtsp://camera/user=admin_password=***"),
        *((each, each) for each in ("http://10.0.0.5:8080/video", r"C:\Users\me@home\a.mp4", "Ben: @ask.wav")),
    ],
)
def test_a_password_is_hidden_however_it_is_written(given, shown):
    assert without_passwords(given) == shown


def test_a_typed_password_cannot_change_the_address():
    assert with_password("http://me:***@camera/", "a@b/c") == "http://me:a%40b%2Fc@camera/"


@pytest.fixture
def phone():
    with Phone([TableVideo().frame(0)], rate=5) as phone:
        phone.needs_a_password = True
        phone.address = phone.url.replace("://", "://admin:secret@")
        yield phone


def files_with_the_password(folder):
    return [each.name for each in folder.rglob("*") if each.is_file() and b"secret" in each.read_bytes()]


def test_it_reaches_no_save_recording_or_screen(gofish, phone, tmp_path):
    runs = [
        gofish.run(*DEALT, *TYPED, "--camera", phone.address, "--record", "first", typed="Ben, any tens?"),
        gofish.run("resume", *TYPED, "--record", "second", typed="Go fish"),
        gofish.run(*DEALT, *TYPED, "--camera", phone.address.removeprefix("http://")),
    ]
    assert [done.returncode for done in runs] == [0, 0, 1]
    assert "give --camera again" in runs[1].stderr
    assert "secret" not in str([(done.stdout, done.stderr) for done in runs])
    assert files_with_the_password(tmp_path) == []


def test_resume_asks_for_it_and_does_not_show_it(gofish, phone, tmp_path):
    gofish.objects(*DEALT, *TYPED, "--camera", phone.address, typed="Ben, any tens?")
    phone.passwords.clear()
    with Terminal("resume", "--input", "text", "--mute", "--plain") as terminal:
        terminal.press("", until="Password: ")
        assert "secret" not in terminal.press("secret\r", until="Welcome back.")
        wait_until(lambda: "admin:secret" in phone.passwords, "The camera was never given it.")
    assert files_with_the_password(tmp_path) == []


def test_a_released_save_that_holds_one_still_works(gofish, phone, home, tmp_path):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?")
    (save,) = home.glob("games/*.jsonl")
    save.write_text(save.read_text().replace('"camera":null', f'"camera":{json.dumps(phone.address)}'))
    gofish.start("resume", *TYPED, "--record", "report")
    wait_until(lambda: "admin:secret" in phone.passwords, "The camera was never given it.")
    assert (tmp_path / "report" / "resumed.jsonl").is_file()
    assert files_with_the_password(tmp_path) == [save.name]


def test_the_doctor_keeps_it_only_in_the_settings_where_resume_finds_it(gofish, phone, tmp_path):
    done = gofish.run("doctor", "--camera", phone.address, "--quick", "--mute")
    assert ("admin:***@" in done.stderr, "secret" in done.stdout + done.stderr) == (True, False)
    gofish.objects(*DEALT, *TYPED, "--camera", phone.address, typed="Ben, any tens?")
    assert gofish.run("resume", *TYPED).stderr == ""
    assert files_with_the_password(tmp_path) == ["settings.toml"]


@has_modes
@pytest.mark.parametrize("mode", [0o600, 0o664], ids=oct)
def test_files_keep_their_modes(gofish, home, mode):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\nSlower")
    files = [home / "settings.toml", home / "table.json", *home.glob("games/*")]
    for each in files:
        each.chmod(mode)
    gofish.objects("resume", *TYPED, typed="Go fish\nSlower")
    assert [stat.S_IMODE(each.stat().st_mode) for each in files] == [mode] * 3


@has_modes
def test_new_ones_are_the_users_alone(gofish, home, tmp_path):
    before = os.umask(0)
    try:
        gofish.objects(
            *DEALT, *TYPED, "--teach", "--learners", "Maya", "--record", "report", typed="Ben, any tens?\nSlower"
        )
    finally:
        os.umask(before)
    made = list(tmp_path.rglob("*"))
    assert {"settings.toml", "progress.json", "log.jsonl", "games"} <= {each.name for each in made}
    assert [each.name for each in made if each.stat().st_mode & 0o077] == []
