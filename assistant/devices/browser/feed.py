"""Sends views. A browser is only ever sent the newest view, so one that is slow or stalled holds nothing up."""

import asyncio
import json
import math
import time
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from starlette.responses import Response, StreamingResponse
from starlette.websockets import WebSocket, WebSocketDisconnect

from assistant.devices.browser.pages import HEADERS
from assistant.views.report import Json

HEARTBEAT_SECONDS = 2.0
MOST_ORDERS_WAITING = 3


@dataclass(eq=False)
class _Reader:
    loop: asyncio.AbstractEventLoop
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    orders: deque[str] = field(default_factory=lambda: deque(maxlen=MOST_ORDERS_WAITING))


class Feed:
    """Any thread may call `show`, `order` and `close`, and none of them waits for a browser."""

    def __init__(self) -> None:
        self.view, self._is_closed = "", False
        self._readers: tuple[_Reader, ...] = ()
        self._last_read = -math.inf

    def show(self, view: str) -> None:
        if view != self.view:
            self.view = view
            self._wake()

    def order(self, order: Json) -> None:
        """Only a browser that is listening now gets it."""
        for reader in self._readers:
            reader.orders.append(json.dumps(order))
        self._wake()

    def close(self) -> None:
        self._is_closed = True
        self._wake()

    @property
    def seconds_unwatched(self) -> float:
        return 0.0 if self._readers else time.monotonic() - self._last_read

    def response(self) -> Response:
        """As server-sent events."""

        async def events() -> AsyncIterator[str]:
            async with aclosing(self._events()) as news:
                async for kind, data in news:
                    yield f"data: {data}\n\n" if kind == "view" else f"event: {kind}\ndata: {data}\n\n"

        return StreamingResponse(events(), media_type="text/event-stream", headers=HEADERS)

    async def send_to(self, socket: WebSocket) -> None:
        """A browser allows only six streams of events to one address, and a seventh tab would hang them all."""
        await socket.accept()
        with suppress(WebSocketDisconnect, RuntimeError):
            async with aclosing(self._events()) as news:
                async for kind, data in news:
                    await socket.send_text(data if kind == "view" else "")
            await socket.close()

    def _wake(self) -> None:
        for reader in self._readers:
            reader.loop.call_soon_threadsafe(reader.has_news.set)

    async def _events(self) -> AsyncGenerator[tuple[str, str], None]:
        reader, sent = _Reader(asyncio.get_running_loop()), ""
        self._readers = (*self._readers, reader)
        try:
            while self.view != sent or reader.orders or not self._is_closed:
                if reader.orders:
                    yield "order", reader.orders.popleft()
                elif self.view != sent:
                    yield "view", (sent := self.view)
                else:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(reader.has_news.wait(), HEARTBEAT_SECONDS)
                    if not reader.has_news.is_set():
                        yield "heartbeat", "1"
                    reader.has_news.clear()
        finally:
            self._last_read = time.monotonic()
            self._readers = tuple(each for each in self._readers if each is not reader)
