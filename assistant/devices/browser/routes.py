"""The page, its stream of views, its buttons and the camera's picture."""

import asyncio
import base64
import hashlib
import json
from collections.abc import AsyncIterator, Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from assistant.devices.browser.presses import Press

MAX_REQUEST_BYTES, MAX_WORDS_LENGTH = 4096, 300
REQUEST_SECONDS, HEARTBEAT_SECONDS, RETRY_MS = 5.0, 4.0, 500
_PAGE = Path(__file__).with_name("page")
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Routes:
    """Each browser is only ever sent the newest view, so one that is slow or stalled holds nothing up."""

    def __init__(self, on_press: Callable[[Press], bool], camera: Callable[[], bytes | None] | None) -> None:
        """`on_press` says whether the press was taken."""
        self._on_press, self._camera = on_press, camera
        self._view, self._changed, self._is_closing = "", asyncio.Event(), False
        routes = [("/", self._page, "GET"), ("/events", self._events, "GET"), ("/press", self._press, "POST")]
        routes += [("/camera.jpg", self._picture, "GET")] * bool(camera)
        self.app = Starlette(routes=[Route(path, answer, methods=[method]) for path, answer, method in routes])

    def show(self, view: str, *, is_the_last: bool = False) -> None:
        """On the server's own thread."""
        self._view, self._is_closing = view or self._view, is_the_last
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def _page(self, _: Request) -> Response:
        """It is one document, so that nothing but it needs the token."""
        html, style, script = (
            (_PAGE / name).read_text(encoding="utf-8") for name in ("board.html", "board.css", "board.js")
        )
        allowed = f"style-src {_digest(style)}; script-src {_digest(script)}; connect-src 'self'; img-src 'self' data:"
        policy = f"default-src 'none'; {allowed}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        html = html.replace("<style></style>", f"<style>{style}</style>").replace(
            "<script></script>", f"<script>{script}</script>"
        )
        return HTMLResponse(html, headers=_HEADERS | {"Content-Security-Policy": policy})

    async def _events(self, _: Request) -> Response:
        return StreamingResponse(self._views(), media_type="text/event-stream", headers=_HEADERS)

    async def _views(self) -> AsyncIterator[str]:
        yield f"retry: {RETRY_MS}\n\n"
        sent = ""
        while self._view != sent or not self._is_closing:
            if self._view != sent:
                yield f"data: {(sent := self._view)}\n\n"
                continue
            try:
                await asyncio.wait_for(self._changed.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                yield "event: heartbeat\ndata: 1\n\n"

    async def _press(self, request: Request) -> Response:
        if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            return PlainTextResponse("Send JSON.", 415)
        try:
            body = await asyncio.wait_for(_body(request), REQUEST_SECONDS)
        except (TimeoutError, ClientDisconnect):
            return PlainTextResponse("The request took too long.", 408)
        if body is None:
            return PlainTextResponse(
                f"A request may be {MAX_REQUEST_BYTES} bytes at most.", 413, {"Connection": "close"}
            )
        try:
            press = Press(**json.loads(body))
            if not isinstance(press.button, str) or len(press.words.encode().decode()) > MAX_WORDS_LENGTH:
                raise ValueError
        except (ValueError, TypeError, AttributeError, RecursionError):
            return PlainTextResponse(
                f'Send {{"button": ID}}, or {{"words": TEXT}} of up to {MAX_WORDS_LENGTH} characters.', 400
            )
        return Response(status_code=204) if self._on_press(press) else PlainTextResponse("That can't be done now.", 409)

    async def _picture(self, _: Request) -> Response:
        picture = await run_in_threadpool(self._camera) if self._camera else None
        return Response(picture, media_type="image/jpeg", headers=_HEADERS) if picture else Response(status_code=404)


async def _body(request: Request) -> bytes | None:
    """None if it is too large, which is found out without reading the rest."""
    body, declared = b"", request.headers.get("content-length", "")
    if declared.isdigit() and (len(declared) > 9 or int(declared) > MAX_REQUEST_BYTES):
        return None
    async for piece in request.stream():
        if len(body := body + piece) > MAX_REQUEST_BYTES:
            return None
    return body


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
