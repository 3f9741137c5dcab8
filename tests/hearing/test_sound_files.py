"""Recordings as phones and cheap sound cards make them, and those that really are damaged."""

import random
import socket
from pathlib import Path

import numpy as np
import pytest
import soundfile

from assistant.devices.files.transcript import check_input_file
from assistant.errors import GofishError
from assistant.hearing.audio import RATE, likeness
from assistant.hearing.mixdown import Mixdown
from assistant.hearing.sound_files import read_recording, stream_recording
from simulation.command import DEALT
from tests.support.media import encoded
from tests.support.sound import SHORT_GAME, english

BLACK = np.zeros((48, 64, 3), np.uint8)


@pytest.fixture(scope="module")
def ask():
    return 0.5 * english("Ben, may I have your tens?")


@pytest.mark.parametrize(
    ("name", "codec", "has_pictures"),
    [
        *(("a.m4a", "aac", False), ("a.m4a", "alac", False), ("a.aac", "aac", False), ("a.webm", "libopus", False)),
        *(("a.opus", "libopus", False), ("a.mp3", "mp3", False), ("a.caf", "pcm_s16be", False)),
        *(("a.mp4", "aac", True), ("a.mov", "aac", True)),
    ],
)
def test_each_format_is_read_whatever_its_name(ask, tmp_path, name, codec, has_pictures):
    path = encoded(tmp_path / name, ask, codec, pictures=[BLACK] * 5 * has_pictures).rename(tmp_path / "Mémo vocal")
    assert check_input_file(path)
    assert likeness(read_recording(path), ask) > 0.85
    assert len(read_recording(path)) == pytest.approx(len(ask), abs=RATE // 10)


@pytest.mark.parametrize("kind", ["WAV", "WAVEX", "RF64", "W64", "AIFF", "AU", "FLAC", "OGG", "MP3"])
def test_what_libsndfile_writes_is_read(ask, tmp_path, kind):
    soundfile.write(tmp_path / "a", ask, RATE, format=kind)
    assert likeness(read_recording(tmp_path / "a"), ask) > 0.85


def test_a_recorder_that_died_before_writing_the_length(ask, tmp_path):
    soundfile.write(path := tmp_path / "a.wav", ask, RATE)
    data = path.read_bytes()
    path.write_bytes(data[:4] + bytes(4) + data[8:40] + bytes(4) + data[44:])
    assert len(read_recording(path)) == len(ask)


@pytest.mark.parametrize("block", [320, 1600], ids=["live", "recorded"])
@pytest.mark.parametrize(
    "wiring",
    [[(1, 0.3)], [(1, 0), (-1, 0)], [(0, 0), (1, 0)], [(0, -0.48), (0, -0.48), (1, 0.02), (0, 1)], [(1, 0), (1, 0)]],
    ids=["offset", "inverted", "dead", "stuck", "clean"],
)
def test_badly_wired_channels_give_the_voice_at_its_own_level(ask, wiring, block):
    voice = np.pad(ask, RATE // 4)[: len(ask) // block * block] + np.float32(1e-4) * np.resize(
        [1, -1], len(ask) // block * block
    )
    channels = np.stack([gain * voice + offset for gain, offset in wiring], axis=1)
    mixdown = Mixdown(RATE, len(wiring))
    mixed = np.concatenate([mixdown.mixed(each) for each in np.split(channels, len(voice) // block)])
    assert min(np.std(mixed - voice), np.std(mixed + voice)) < 0.03 * np.std(voice)


def test_a_microphone_that_is_only_stuck_is_exactly_silent():
    assert not Mixdown(RATE, 2).mixed(np.full((320, 2), -0.48, np.float32)).any()


def test_the_true_cause_is_named(ask, tmp_path):
    whole = encoded(tmp_path / "whole.m4a", ask, "aac").read_bytes()
    (tmp_path / "cut.m4a").write_bytes(whole[: len(whole) // 2])
    encoded(tmp_path / "silent.mp4", None, "mpeg4", pictures=[BLACK] * 5)
    (tmp_path / "notes.txt").write_text("\n".join(SHORT_GAME * 20))
    soundfile.write(tmp_path / "endless.flac", np.zeros(1000 * 13 * 3600, np.int16), 1000)
    causes = {"cut.m4a": "cut short", "silent.mp4": "pictures but no sound", "notes.txt": "isn't a recording"}
    for name, cause in (causes | {"endless.flac": "over 720 minutes"}).items():
        with pytest.raises(GofishError, match=cause):
            next(stream_recording(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "codec"), [("a.m4a", "aac"), ("a.webm", "libopus"), ("a.wav", "pcm_s16le"), ("a.mp3", "mp3")]
)
def test_any_damage_is_read_past_or_refused_plainly(ask, tmp_path, name, codec):
    whole, chance, refusals = encoded(tmp_path / name, ask[:RATE], codec).read_bytes(), random.Random(0), 0
    for _ in range(40):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole)), chance.randrange(40)])])
        for _ in range(20 if data else 0):
            data[chance.randrange(-min(len(data), 900), min(len(data), 200))] = chance.randrange(256)
        (tmp_path / name).write_bytes(data)
        try:
            assert np.isfinite(read_recording(tmp_path / name)).all()
        except GofishError:
            refusals += 1
    assert 0 < refusals < 40


def test_a_playlist_fetches_nothing(ask, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    encoded(tmp_path / "other.aac", ask, "aac")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        Path("a.m3u8").write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}\n#EXT-X-ENDLIST\n")
        Path("a.ffconcat").write_text("ffconcat version 1.0\nfile other.aac\n")
        for name in ("a.m3u8", "a.ffconcat"):
            with pytest.raises(GofishError, match="isn't a recording"):
                read_recording(Path(name))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(("name", "rank"), [("voice-memo.m4a", "10"), ("zero-length-header.wav", "K")])
def test_real_files_of_one_ask(gofish, faults, whisper_engine, name, rank):
    (heard,) = gofish.objects("hear", "--players", "Maya,Ben,Grandpa", "--json", faults / name)
    assert (heard["understood"]["intent"], heard["understood"]["rank"]) == ("ask", rank)


@pytest.mark.parametrize("name", ["dc-offset.flac", "inverted-channel.flac"])
def test_real_files_of_three_turns(gofish, faults, whisper_engine, name):
    meant = [each["understood"] for each in gofish.objects(*DEALT, "--input", faults / name, "--mute", "--json")]
    assert [each.get("rank", each["intent"]) for each in meant if each] == [
        "K",
        "go_fish",
        "7",
        "go_fish",
        "5",
        "go_fish",
    ]


def test_a_clean_recording_is_left_exactly_as_it_is(tmp_path):
    voice = np.pad(0.5 * english("Two."), RATE // 2)
    soundfile.write(tmp_path / "clean.wav", voice, RATE, "FLOAT")
    assert np.abs(read_recording(tmp_path / "clean.wav") - voice).max() < 1e-6
