"""A stand-in for a phone's camera app: Motion JPEG over HTTP, on this machine only."""

import base64
import contextlib
import itertools
import threading
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self

import cv2

from assistant.seeing.cards import Image


class Phone:
    def __init__(self, pictures: Iterable[Image], rate: int = 15) -> None:
        self.is_connected = True
        self.frames_sent = self.refusals = self.watchers = 0
        self.passwords: list[str] = []
        self.needs_a_password = False
        self.film(pictures)
        self._closing = threading.Event()
        phone = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if given := self.headers.get("Authorization"):
                    phone.passwords.append(base64.b64decode(given.split()[-1]).decode())
                elif phone.needs_a_password:
                    self.send_response(401)
                    self.send_header("WWW-Authenticate", 'Basic realm="camera"')
                    self.end_headers()
                    return
                if not phone.is_connected:
                    self.send_error(503)
                    phone.refusals += 1
                    return
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                phone.watchers += 1
                with contextlib.suppress(ConnectionError):
                    while phone.is_connected and not phone._closing.wait(1 / rate):
                        jpeg = next(phone._jpegs)
                        self.wfile.write(
                            b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                        )
                        self.wfile.write(jpeg + b"\r\n")
                        phone.frames_sent += 1
                phone.watchers -= 1

            def log_message(self, format: str, *args: object) -> None:
                """The server's log would only clutter a failing test's output."""

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/video"

    def film(self, pictures: Iterable[Image]) -> None:
        """Sends these from now on, round and round."""
        self._jpegs = itertools.cycle(
            [cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes() for picture in pictures]
        )

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
