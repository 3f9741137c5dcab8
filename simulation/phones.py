"""Phones for the real process: Chromium with files for a camera and a microphone, or just its requests."""

import itertools
import json
import os
import re
import ssl
import subprocess
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import cv2
import httpx2
import numpy as np
import soundfile
import soxr
from playwright.sync_api import Page, Playwright

from assistant.hearing.audio import RATE, Samples
from assistant.seeing.cards import Image
from assistant.views.report import Json
from simulation.browser import CHROMIUM, NO_SCREEN, OFFLINE, PHONE
from simulation.command import PATIENCE_SECONDS, Env, Gofish
from simulation.sound.server import wait_until

FRAME_RATE = 5
# Keeps each view that the page is sent, and each sound that it plays. It changes nothing that the page does.
_KEEP_A_RECORD = """
window.played = [];
window.views = [];
const start = AudioBufferSourceNode.prototype.start, disconnect = AudioNode.prototype.disconnect, parse = JSON.parse;
AudioBufferSourceNode.prototype.start = function () {
  played.push(Object.assign(this, {at: Date.now()}));
  start.call(this);
};
AudioBufferSourceNode.prototype.disconnect = function () { this.stoppedAt ??= Date.now(); disconnect.call(this); };
JSON.parse = (text) => { const sent = parse(text); if (sent?.own) views.push(sent); return sent; };
"""


def with_phones(gofish: Gofish, *arguments: object, env: Env = None, typed: str = "") -> Any:
    """The game gets `address` for a phone, `here` for the laptop's browser, `code`, and its printed `notes`."""
    game: Any = gofish.start(*arguments, "--json", env=NO_SCREEN | dict(env or {}), stderr=subprocess.PIPE)
    game.notes = []
    threading.Thread(target=lambda: game.notes.extend(map(bytes.decode, game.process.stderr)), daemon=True).start()
    game.next_object()
    if typed:
        game.type(typed)
    game.next_object()
    pattern = r"On this computer, open (http://localhost:\d+/)#(\d+)"
    wait_until(lambda: re.search(pattern, "".join(game.notes)), "It never invited a phone.")
    game.here, game.code = re.findall(pattern, "".join(game.notes))[0]
    welcome = httpx2.get(game.here.replace("localhost", "127.0.0.1"), trust_env=False).text
    game.address = re.findall(r'href="(https://[^"]+)"', welcome)[0]
    return game


class Phones(ExitStack):
    """Each is a Chromium of its own, since the files are given to the whole browser."""

    def __init__(self, folder: Path, playwright: Playwright) -> None:
        super().__init__()
        self._folder, self._playwright, self._count = folder, playwright, 0
        self._videos: dict[Page, Path] = {}

    def new(
        self,
        *,
        pictures: Iterable[Image] = (),
        sound: Samples | None = None,
        is_allowed: bool = True,
        repeats: bool = False,
    ) -> Page:
        """The pictures come round and round. The sound is played once, from when the microphone is opened."""
        self._count += 1
        video, wav = (self._folder / f"phone-{self._count}.{suffix}" for suffix in ("y4m", "wav"))
        film(pictures or [np.full((360, 640, 3), 110, np.uint8)], video)
        hiss = np.random.default_rng(0).normal(0, 0.0005, RATE).astype(np.float32)
        soundfile.write(wav, soxr.resample(hiss if sound is None else sound, RATE, 48_000), 48_000, "PCM_16")
        fakes = [
            "--use-fake-device-for-media-stream",
            f"--use-fake-ui-for-media-stream{'' if is_allowed else '=deny'}",
            f"--use-file-for-fake-video-capture={video}",
            f"--use-file-for-fake-audio-capture={wav}{'' if sound is None or repeats else '%noloop'}",
        ]
        self.callback(video.unlink)
        self._videos[page := self._page(args=[*OFFLINE, *fakes])] = video
        return page

    def in_a_room(self, sound_server: str) -> Page:
        """Its microphone and speaker are that server's, and it has no camera."""
        env, args = os.environ | {"PULSE_SERVER": sound_server}, [*OFFLINE, "--use-fake-ui-for-media-stream"]
        page = self._page(args=args, env=env, ignore_default_args=["--mute-audio"])
        return without(page, "camera")

    def _page(self, **options: Any) -> Page:
        browser = self._playwright.chromium.launch(executable_path=CHROMIUM, **options)
        self.callback(browser.close)
        # This stands for going on past the warning.
        context = browser.new_context(viewport=PHONE, ignore_https_errors=True, has_touch=True)
        context.add_init_script(_KEEP_A_RECORD)
        context.set_default_timeout(1000 * PATIENCE_SECONDS)
        return context.new_page()

    def point(self, page: Page, picture: Image) -> None:
        """Chromium reads its file afresh when the camera is opened again, as it is to change to the other one."""
        film([picture], new := self._videos[page].with_suffix(".new"))
        new.replace(self._videos[page])
        page.evaluate("document.getElementById('uses-front-camera').click()")


def film(pictures: Iterable[Image], path: Path) -> None:
    """As Y4M, whose frame rate Chromium keeps to."""
    with path.open("wb") as file:
        for picture in pictures:
            if not file.tell():
                file.write(f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F{FRAME_RATE}:1 Ip C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())


def without(page: Page, *parts: str) -> Page:
    """As if those boxes had been unticked on an earlier evening."""
    for part in parts:
        page.add_init_script(f"localStorage['uses-{part}'] = false")
    return page


def as_the_table(page: Page, game: Any) -> Page:
    page.goto(f"{game.address}#{game.code}")
    page.get_by_role("button", name="Be the table").click()
    return page


def as_a_seat(page: Page, game: Any, player: str) -> Page:
    page.goto(f"{game.address}#{game.code}")
    page.get_by_role("button", name=f"I'm {player}").click()
    page.wait_for_selector("#seat")
    return page


def confirm_earphones(page: Page) -> None:
    page.get_by_role("button", name="Check my earphones").click()
    page.get_by_role("button", name="Only I heard it").press("Enter")


def sounds_played(page: Page, since: int = 0) -> Sequence[Samples]:
    read = (
        "since => played.slice(since).map(each => [each.buffer.sampleRate, [...each.buffer.getChannelData(0)].join()])"
    )
    return [
        soxr.resample(np.array(text.split(","), np.float32), rate, RATE) for rate, text in page.evaluate(read, since)
    ]


class BarePhone:
    """Makes a page's requests with no page, so that it can make wrong ones too. It keeps all that it is sent."""

    def __init__(self, game: Any) -> None:
        any_certificate = ssl.create_default_context()
        any_certificate.check_hostname, any_certificate.verify_mode = False, ssl.CERT_NONE
        self.http = httpx2.Client(
            base_url=game.address, verify=any_certificate, trust_env=False, timeout=PATIENCE_SECONDS
        )
        self.views: list[Json] = []
        self.orders: list[Json] = []
        # While it is None, the phone has vanished.
        self.status: Json | None = {}
        self._closed = threading.Event()

    def join(self, code: str) -> httpx2.Response:
        if (response := self.http.post("join", json={"code": code})).is_success:
            self._begin(f"Bearer {response.json()['secret']}")
        return response

    def come_back_as(self, earlier: "BarePhone") -> None:
        self._begin(earlier.http.headers["Authorization"])

    def _begin(self, authorisation: str) -> None:
        self.http.headers["Authorization"] = authorisation
        for job in (self._listen, self._report):
            threading.Thread(target=job, daemon=True).start()

    def choose(self, part: str, seat: str = "") -> None:
        self.http.post("choose", json={"part": part, "seat": seat}).raise_for_status()

    @property
    def own(self) -> Json:
        return dict(self.views[-1]["own"]) if self.views else {}

    def show(self, picture: Image | bytes) -> int:
        jpeg = picture if isinstance(picture, bytes) else cv2.imencode(".jpg", picture)[1].tobytes()
        return int(self.http.post("picture", content=jpeg, headers={"Content-Type": "image/jpeg"}).status_code)

    def keep_showing(self, pictures: Iterable[Image]) -> None:
        """As a page does: four a second, for as long as they are wanted."""
        jpegs = itertools.cycle(
            [cv2.imencode(".jpg", each, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes() for each in pictures]
        )

        def show() -> None:
            with suppress(httpx2.HTTPError):
                while not self._closed.wait(0.25):
                    if self.own.get("sends_pictures"):
                        self.show(next(jpegs))

        threading.Thread(target=show, daemon=True).start()

    def send_sound(self, samples: Samples | bytes, query: str = f"rate={RATE}") -> int:
        data = samples if isinstance(samples, bytes) else (samples * 32767).astype("<i2").tobytes()
        headers = {"Content-Type": "application/octet-stream"}
        return int(self.http.post(f"sound?{query}", content=data, headers=headers).status_code)

    def close(self) -> None:
        self._closed.set()

    def _listen(self) -> None:
        with suppress(httpx2.HTTPError), self.http.stream("GET", "events") as events:
            for data in (json.loads(text[5:]) for text in events.iter_lines() if text.startswith("data:")):
                if isinstance(data, dict):
                    (self.views if "own" in data else self.orders).append(data)

    def _report(self) -> None:
        with suppress(httpx2.HTTPError):
            while not self._closed.wait(0.25):
                if (status := self.status) is not None:
                    self.http.post("status", json=status)
