"""What a phone can ask and send. All but the page and joining need the phone's own secret."""

import datetime
import ipaddress
import time
from collections.abc import Awaitable, Callable
from typing import Annotated, Protocol

from pydantic import Field
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from assistant.devices.browser.bodies import Press, Sent, json_in
from assistant.devices.browser.pages import HEADERS, PARTS, page
from assistant.devices.browser.phones.phone import LIMITS, Phone, Status, Wish
from assistant.devices.browser.phones.uploads import picture_in, sound_in
from assistant.devices.browser.public_view import PublicView
from assistant.devices.browser.routes import answer_to_a_press


class Knock(Sent):
    code: Annotated[str, Field(max_length=40)]


class Host(Protocol):
    public: PublicView

    @property
    def secure_port(self) -> int: ...
    def join(self, code: str) -> str: ...
    def phone_with(self, secret: str) -> Phone | None: ...


def phones_app(host: Host) -> Starlette:
    async def first_page(request: Request) -> Response:
        if _is_secure(request):
            return page("phone.html")
        return page("welcome.html", address=f"https://{request.url.hostname}:{host.secure_port}/")

    async def join(request: Request) -> Response:
        _insist_on_security(request)
        return JSONResponse({"secret": host.join((await json_in(request, Knock)).code)}, headers=HEADERS)

    async def press(request: Request, phone: Phone) -> Response:
        pressed = await json_in(request, Press)
        if own := phone.buttons.get(pressed.button):
            own()
        has_a_part = phone.saved.is_table or bool(phone.saved.seat and phone.buttons)
        return answer_to_a_press(bool(own) or (has_a_part and host.public.take(pressed, phone.saved.seat)))

    def route(name: str, answer: Callable[[Request, Phone], Awaitable[Response | None]], method: str = "POST") -> Route:
        async def checked(request: Request) -> Response:
            return await answer(request, _sender(host, request, name)) or Response(status_code=204)

        return Route(f"/{name}", checked, methods=[method])

    answers = {"status": _status, "choose": _choose, "press": press, "sound": _sound, "picture": _picture}
    open_to_all = [Route("/", first_page), PARTS, Route("/join", join, methods=["POST"])]
    return Starlette(routes=[*open_to_all, route("events", _events, "GET"), *map(route, answers, answers.values())])


def _is_secure(request: Request) -> bool:
    is_local = request.client is not None and ipaddress.ip_address(request.client.host).is_loopback
    return request.url.scheme == "https" or (is_local and request.url.hostname == "localhost")


def _insist_on_security(request: Request) -> None:
    if not _is_secure(request):
        raise HTTPException(403, "This connection isn't encrypted. Open the first page, and choose Go on.")


def _sender(host: Host, request: Request, kind: str) -> Phone:
    _insist_on_security(request)
    if (phone := host.phone_with(request.headers.get("authorization", "").removeprefix("Bearer "))) is None:
        raise HTTPException(401, "This phone hasn't joined. Give it the code that the referee says.")
    if not phone.allowances[kind].allows(time.monotonic()):
        raise HTTPException(429, f"A phone may send {LIMITS[kind][0]} of those a second.", {"Retry-After": "1"})
    return phone


async def _events(_: Request, phone: Phone) -> Response:
    return phone.feed.response()


async def _status(request: Request, phone: Phone) -> None:
    status = await json_in(request, Status)
    if phone.status.is_asleep:
        phone.presence.start_afresh()
    phone.status, phone.has_been_here, phone.saved.last_seen = status, True, datetime.date.today()
    phone.presence.note(time.monotonic())


async def _choose(request: Request, phone: Phone) -> None:
    phone.wish = await json_in(request, Wish)


async def _sound(request: Request, phone: Phone) -> None:
    sound = await sound_in(request)
    if not phone.sound_allowance.allows(time.monotonic(), len(sound.samples) / sound.rate):
        raise HTTPException(429, "That is more sound than there has been time for.", {"Retry-After": "1"})
    if on_sound := phone.on_sound:
        on_sound(sound)


async def _picture(request: Request, phone: Phone) -> None:
    jpeg = await picture_in(request)
    if on_picture := phone.on_picture:
        on_picture(jpeg)
