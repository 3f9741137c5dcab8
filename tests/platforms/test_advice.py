"""Whatever fails, the fix is one for the user's own system."""

import platform
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from assistant import systems
from assistant.devices.local import sound_devices
from assistant.errors import GofishError
from assistant.speaking.voice import Voice
from simulation.command import DEALT, TYPED


def on(monkeypatch, system, **release):
    monkeypatch.setattr(systems, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)


@pytest.mark.parametrize(
    ("system", "release", "fix"),
    [
        ("win32", {}, "In Windows' Settings"),
        ("darwin", {}, "In the Mac's System Settings"),
        ("linux", {"ID": "linuxmint", "ID_LIKE": "ubuntu debian"}, "sudo apt-get install espeak-ng"),
        ("linux", {"ID": "fedora"}, "sudo dnf install espeak-ng"),
        ("linux", {"ID": "gentoo"}, "your system's espeak-ng package"),
    ],
)
def test_a_voice_that_fails(monkeypatch, system, release, fix):
    on(monkeypatch, system, **release)
    with closing(Voice(worker=(sys.executable, "-c", ""))) as voice, pytest.raises(GofishError, match=fix):
        voice.render("Hello")


def test_fedora_is_told_how_to_get_portaudio(monkeypatch, tmp_path):
    on(monkeypatch, "linux", ID="fedora")
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(GofishError, match="sudo dnf install portaudio"):
        sound_devices.portaudio()


def test_a_microphone_that_windows_forbids(monkeypatch):
    def refuse(*_):
        raise ValueError("Unanticipated host error [PaErrorCode -9999]: 'Undefined external error.' [MME error 1]")

    on(monkeypatch, "win32")
    monkeypatch.setattr(
        sound_devices, "portaudio", lambda: SimpleNamespace(InputStream=refuse, PortAudioError=ValueError)
    )
    monkeypatch.setattr(
        sound_devices, "find_device", lambda *_: sound_devices.SoundDevice(0, "Microphone", 48000, 1, {})
    )
    with pytest.raises(GofishError, match="under Privacy and security, then Microphone"):
        sound_devices.open_stream("", "input", 0.02)


def test_a_library_that_will_not_load_costs_one_message_and_no_game(gofish, tmp_path, whisper_engine):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed while importing onnxruntime')")
    (tmp_path / "ask.wav").touch()
    broken = {"PYTHONPATH": str(tmp_path)}
    for command in ("hear", "see"):
        assert "won't load (DLL load failed" in gofish.refusal(command, "ask.wav", env=broken)
    assert gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?", env=broken)[-1]["expects"] == "reply"
