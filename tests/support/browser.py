"""The real process's board, in a real Chromium."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.command import TYPED

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# So that no browser of the machine's own is opened.
_NO_SCREEN = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "")
PHONE, TELEVISION = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        browser.close()


def with_a_board(gofish, *arguments, port=0):
    """The game gets `address`, and `notes`, which is what it printed up to there."""
    game = gofish.start(*arguments, *TYPED, "--board-port", port, env=_NO_SCREEN, stderr=subprocess.PIPE)
    game.next_object()
    game.notes = game.process.stderr.read1().decode()
    game.address = re.search(r"The board is at (\S+)", game.notes)[1]
    return game


def opened(browser, address, size=TELEVISION):
    page = browser.new_context(viewport=size, reduced_motion="reduce").new_page()
    page.goto(address)
    page.wait_for_selector("#said:not(:empty)")
    return page
