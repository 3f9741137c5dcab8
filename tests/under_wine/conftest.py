"""script/check-windows sets up Wine and installs the wheel, and then runs these."""

import os
import subprocess
from pathlib import Path

import pytest

from assistant.storage.home import model_cache
from simulation.command import Gofish


@pytest.fixture(autouse=True)
def windows_environment(monkeypatch, whisper_engine):
    """The real pyttsx3 driver speaks, but through a stand-in, since Wine has no SAPI."""
    # Wine finds each of Linux's paths on its drive Z:, which is where it starts.
    monkeypatch.setenv("GOFISH_MODELS", str(model_cache()))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1] / "platforms" / "stand_ins" / "sapi"))
    monkeypatch.setenv("WINEPATH", r"C:\Python;C:\Python\Library\bin")
    # Python's own, which opens nothing.
    monkeypatch.setenv("BROWSER", "python")
    for name in ("PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    assert Path(os.environ["WINEPREFIX"], "drive_c/Python/Scripts/gofish.exe").is_file()


class WindowsGofish(Gofish):
    def start(self, *arguments, env=None):
        """Wine can't give a program a file that pytest has opened."""
        return super().start(*arguments, env=env, stderr=subprocess.PIPE)


@pytest.fixture
def gofish(tmp_path):
    command = WindowsGofish(tmp_path, ("wine", r"C:\Python\Scripts\gofish.exe"))
    yield command
    command.kill_all()
