"""Serves an app from a thread of its own, on loopback unless it is asked for on the network."""

import asyncio
import ipaddress
import socket
import threading
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from assistant.devices.browser.bodies import MAX_JSON_BYTES
from assistant.devices.browser.guard import Guard
from assistant.errors import GofishError

PORTS_TRIED = 10
LOOPBACK = "127.0.0.1"
CLOSING_SECONDS = 1
MOST_CONNECTIONS = 200


class WebServer:
    def __init__(
        self,
        app: ASGIApp,
        port: int,
        *,
        on_the_network: bool,
        token: str | None = None,
        certificate: Path | None = None,
    ) -> None:
        self._socket = _listening("" if on_the_network else LOOPBACK, port)
        self.port = self._socket.getsockname()[1]
        self.network_addresses = own_addresses() if on_the_network else []
        names = (LOOPBACK, "localhost", *self.network_addresses)
        is_implied = self.port == (443 if certificate else 80)
        hosts = {f"{name}:{self.port}" for name in names} | set(names if is_implied else ())
        config = uvicorn.Config(
            Guard(app, hosts, token),
            interface="asgi3",
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=MAX_JSON_BYTES,
            ws_per_message_deflate=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=CLOSING_SECONDS,
            ssl_certfile=certificate,
        )
        # Windows' usual loop stops accepting after one aborted connection (python/cpython#93821).
        self._server, loop = uvicorn.Server(config), asyncio.SelectorEventLoop()
        # A phone hangs up on a certificate that it hasn't accepted yet, and that is nothing to print.
        loop.set_exception_handler(lambda loop, context: None)
        serving = self._server.serve([self._socket])
        self._thread = threading.Thread(target=loop.run_until_complete, args=(serving,), name="server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join(2 * CLOSING_SECONDS)
        self._socket.close()


def _listening(address: str, port: int) -> socket.socket:
    """The next few ports are tried, and then any."""
    for each in (*range(port, min(port + PORTS_TRIED, 2**16)), 0):
        with suppress(OSError):
            listening = socket.create_server((address, each))
            # asyncio sets this only on sockets of its own making, and without it each small reply waits 40 ms.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise GofishError("Nothing can be shown in a browser, since no port can be opened. Check the firewall.")


def own_addresses() -> list[str]:
    """A home network's usually starts with 192, and one for containers with 172."""
    found = {each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)}
    usable = [each for each in found if not ((ip := ipaddress.ip_address(each)).is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."), each))
