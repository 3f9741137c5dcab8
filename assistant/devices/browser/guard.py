"""Turns away any request that isn't from one of gofish's own pages, at one of its own addresses."""

import secrets
from collections.abc import Collection

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str | None) -> None:
        """`hosts` have their ports. Checking them stops another site from pointing its own name at this machine."""
        self._app, self._hosts, self._token = app, hosts, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (objection := self._objection(HTTPConnection(scope))) is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "http":
            await PlainTextResponse(objection, 403)(scope, receive, send)
        else:
            await WebSocketClose()(scope, receive, send)

    def _objection(self, request: HTTPConnection) -> str | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if host not in self._hosts:
            return "This isn't the referee's address. Use the one that gofish printed."
        is_from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_being_opened = request.scope.get("method") == "GET" and request.scope["path"] == "/"
        scheme = "https" if request.url.is_secure else "http"
        if origin not in (None, f"{scheme}://{host}") or (is_from_elsewhere and not is_being_opened):
            return "Only the referee's own page may do that."
        given = request.query_params.get("token", "")
        needs_the_token = not request.scope["path"].startswith("/page/")
        if self._token and needs_the_token and not secrets.compare_digest(given.encode(), self._token.encode()):
            return "This address lacks the board's token. Scan the code, or use the whole address that gofish printed."
        return None
