import pytest
from playwright.sync_api import sync_playwright

from simulation.browser import CHROMIUM
from simulation.phones import BarePhone, Phones
from simulation.sound.server import wait_until


@pytest.fixture(autouse=True)
def quick_voice(home, whisper_engine):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 400\n")


@pytest.fixture
def playwright():
    if not CHROMIUM:
        pytest.skip("Chromium isn't installed.")
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture
def phones(tmp_path, playwright):
    with Phones(tmp_path, playwright) as phones:
        yield phones


@pytest.fixture
def bare():
    """Gives a phone with no page, which has joined if it is given a part."""
    made = []

    def phone(game, part=None, seat="", **status):
        made.append(new := BarePhone(game))
        if part:
            new.status = status
            new.join(game.code).raise_for_status()
            new.choose(part, seat)
            wait_until(lambda: new.own.get("part") == part or new.own.get("notice"), "It got no answer.")
        return new

    yield phone
    for each in made:
        each.close()
