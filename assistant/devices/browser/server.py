"""Serves the board from a thread of its own, on loopback unless it is asked for on the network."""

import asyncio
import ipaddress
import secrets
import socket
import threading
from contextlib import suppress

import ifaddr
import uvicorn

from assistant.devices.browser.guard import Guard
from assistant.devices.browser.routes import Routes
from assistant.errors import GofishError

USUAL_PORT, PORTS_TRIED = 8340, 10
LOOPBACK = "127.0.0.1"
CLOSING_SECONDS = 1


class BoardServer:
    def __init__(self, routes: Routes, port: int | None, *, on_the_network: bool) -> None:
        self._routes, self.wanted_port = routes, USUAL_PORT if port is None else port
        self._socket = _listening("" if on_the_network else LOOPBACK, self.wanted_port)
        self.port = self._socket.getsockname()[1]
        token, addresses = (secrets.token_urlsafe(12), _own_addresses()) if on_the_network else (None, [])
        path = f":{self.port}/" + (f"?token={token}" if token else "")
        self.address = f"http://{LOOPBACK}{path}"
        self.network_addresses = [f"http://{each}{path}" for each in addresses]
        names = (LOOPBACK, "localhost", *addresses)
        hosts = {f"{name}:{self.port}" for name in names} | set(names if self.port == 80 else ())
        config = uvicorn.Config(
            Guard(routes.app, hosts, token),
            interface="asgi3",
            log_config=None,
            log_level="critical",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        # Windows' usual loop stops accepting after one aborted connection (python/cpython#93821).
        self._server, self._loop = uvicorn.Server(config), asyncio.SelectorEventLoop()
        serving = self._server.serve([self._socket])
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=(serving,), name="board", daemon=True
        )
        self._thread.start()

    def show(self, view: str) -> None:
        """It returns at once, whatever the browsers are doing."""
        self._loop.call_soon_threadsafe(self._routes.show, view)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(lambda: self._routes.show("", is_the_last=True))
        self._server.should_exit = True
        self._thread.join(2 * CLOSING_SECONDS)
        self._socket.close()


def _listening(address: str, port: int) -> socket.socket:
    """The next few ports are tried, and then any."""
    for each in (*range(port, min(port + PORTS_TRIED, 2**16)), 0):
        with suppress(OSError):
            return socket.create_server((address, each))
    raise GofishError("The board can't be served, since no port can be opened. Check the firewall.")


def _own_addresses() -> list[str]:
    """A home network's usually starts with 192, and one for containers with 172."""
    found = {each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)}
    usable = [each for each in found if not ((ip := ipaddress.ip_address(each)).is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each.startswith("172."), each))
