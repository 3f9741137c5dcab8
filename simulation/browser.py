"""The real process's board, in a real Chromium."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from simulation.command import TYPED, Gofish

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# So that no browser of the machine's own is opened.
NO_SCREEN = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "")
PHONE, TELEVISION = ViewportSize(width=390, height=844), ViewportSize(width=1920, height=1080)
TABLET, UPRIGHT_TABLET = ViewportSize(width=1024, height=768), ViewportSize(width=768, height=1024)
SIZES = (PHONE, TABLET, UPRIGHT_TABLET, TELEVISION)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser
        browser.close()


def with_a_board(gofish: Gofish, *arguments: object, port: int = 0) -> Any:
    """The game gets `address`, and `notes`, which is what it printed up to there."""
    game: Any = gofish.start(*arguments, *TYPED, "--board-port", port, env=NO_SCREEN, stderr=subprocess.PIPE)
    game.next_object()
    game.notes = game.process.stderr.read1().decode()
    game.address = re.findall(r"The board is at (\S+)", game.notes)[0]
    return game


def opened(
    browser: Browser, address: str, size: ViewportSize = TELEVISION, looks: Mapping[str, object] | None = None
) -> Page:
    page = browser.new_context(viewport=size, reduced_motion="reduce").new_page()
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(looks or {})}, {{...localStorage}})")
    page.goto(address)
    page.wait_for_selector("#said:not(:empty)", state="attached")
    return page
