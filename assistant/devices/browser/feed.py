"""Server-sent events. A browser is only ever sent the newest view, so one that is slow or stalled holds nothing up."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.responses import Response, StreamingResponse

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

    def response(self) -> Response:
        return StreamingResponse(self._events(), media_type="text/event-stream", headers=HEADERS)

    def _wake(self) -> None:
        for reader in self._readers:
            reader.loop.call_soon_threadsafe(reader.has_news.set)

    async def _events(self) -> AsyncIterator[str]:
        reader, sent = _Reader(asyncio.get_running_loop()), ""
        self._readers = (*self._readers, reader)
        try:
            while self.view != sent or reader.orders or not self._is_closed:
                if reader.orders:
                    yield f"event: order\ndata: {reader.orders.popleft()}\n\n"
                elif self.view != sent:
                    yield f"data: {(sent := self.view)}\n\n"
                else:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(reader.has_news.wait(), HEARTBEAT_SECONDS)
                    if not reader.has_news.is_set():
                        yield "event: heartbeat\ndata: 1\n\n"
                    reader.has_news.clear()
        finally:
            self._readers = tuple(each for each in self._readers if each is not reader)
