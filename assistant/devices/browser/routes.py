"""The board's page, its stream of views, its buttons and its pictures."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from assistant.devices.browser.bodies import Press, json_in
from assistant.devices.browser.feed import Feed
from assistant.devices.browser.pages import HEADERS, PARTS, page


def board_app(feed: Feed, on_press: Callable[[Press], bool], picture_at: Callable[[str], bytes | None]) -> Starlette:
    """`on_press` says whether the press was taken."""

    async def board(_: Request) -> Response:
        return page("board.html")

    async def events(_: Request) -> Response:
        return feed.response()

    async def press(request: Request) -> Response:
        return answer_to_a_press(is_taken=on_press(await json_in(request, Press)))

    async def picture(request: Request) -> Response:
        jpeg = await run_in_threadpool(picture_at, request.url.path.removeprefix("/"))
        # A card's address changes with its picture, and it would flicker if it were fetched at each move.
        headers = HEADERS | {"Cache-Control": "private, max-age=3600"} if request.path_params else HEADERS
        return Response(jpeg, media_type="image/jpeg", headers=headers) if jpeg else Response(status_code=404)

    reads = [
        Route("/", board),
        Route("/events", events),
        Route("/camera.jpg", picture),
        Route("/cards/{name}", picture),
        PARTS,
    ]
    return Starlette(routes=[*reads, Route("/press", press, methods=["POST"])])


def answer_to_a_press(*, is_taken: bool) -> Response:
    return Response(status_code=204) if is_taken else PlainTextResponse("That can't be done now.", 409)
