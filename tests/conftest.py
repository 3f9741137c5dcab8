import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from assistant.downloads import model_files, model_store
from simulation.command import Gofish
from simulation.rig import SPEECH, whisper
from simulation.sound.server import SoundServer
from tests.support.table import Table

if sys.platform == "win32":
    # These use Unix's signals, terminals, file modes and shell. under_wine/ does their job for Windows.
    collect_ignore = [
        "access",
        "app",
        "board",
        "decks",
        "faults",
        "phones",
        "platforms",
        "test_fuzzing.py",
        "test_manual.py",
    ]
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would every gofish that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GOFISH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def reads_back(home):
    """For a test that needs every move to get a reply."""
    home.mkdir()
    (home / "settings.toml").write_text('detail = "moves"\n')


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def three(table):
    """A classic game, just dealt, with Maya to ask."""
    table.start("Maya", "Ben", "Grandpa")
    return table


@pytest.fixture
def followed(three):
    """The same game, where every name and count is asked for."""
    three.follow_everyone()
    return three


@pytest.fixture
def quiet():
    """The same game, with the referee saying only what it does by default."""
    (table := Table("usual")).start("Maya", "Ben", "Grandpa")
    return table


@pytest.fixture
def gofish(tmp_path):
    command = Gofish(tmp_path)
    yield command
    command.kill_all()


@pytest.fixture(scope="session")
def whisper_engine():
    model_store.get("whisper", model_files.catalogue()["whisper"])
    return whisper()


@pytest.fixture(scope="session")
def speech():
    if not SPEECH.is_dir():
        pytest.skip(f"The real recordings aren't in {SPEECH}.")
    return SPEECH


@pytest.fixture(scope="session")
def faults():
    if not (folder := SPEECH.with_name("faults")).is_dir():
        pytest.skip(f"The real files aren't in {folder}.")
    return folder


@pytest.fixture
def room(request, whisper_engine):
    if not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio isn't installed.")
    # A socket's path must be short, and pytest's own folders aren't.
    with tempfile.TemporaryDirectory() as folder:
        server = SoundServer(Path(folder), speaker_delay_ms=getattr(request, "param", 0))
        yield server
        server.stop()


def pytest_collection_modifyitems(items):
    for item in items:
        if "room" in item.fixturenames:
            item.add_marker("live")
            item.add_marker("aloud")


def pytest_configure(config):
    """Each busy worker keeps to one core, where the recogniser's threads can't waste time waiting for each other."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if worker and config.option.markexpr == "not live" and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})
