"""The board's page, its stream of views, its buttons and its pictures."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from assistant.devices.browser.bodies import Press, json_in
from assistant.devices.browser.feed import Feed
from assistant.devices.browser.pages import HEADERS, PARTS, art, page
from assistant.views.report import Json

Taken = bool | list[Json]


def board_app(feed: Feed, on_press: Callable[[Press], Taken], picture_at: Callable[[str], bytes | None]) -> Starlette:
    """`on_press` says whether the press was taken, or gives the buttons of the menu that it opens."""

    async def board(_: Request) -> Response:
        return page("board.html", art=art())

    async def press(request: Request) -> Response:
        return answer_to_a_press(on_press(await json_in(request, Press)))

    async def picture(request: Request) -> Response:
        jpeg = await run_in_threadpool(picture_at, request.url.path.removeprefix("/"))
        # A card's address changes with its picture, and it would flicker if it were fetched at each move.
        headers = HEADERS | {"Cache-Control": "private, max-age=3600"} if request.path_params else HEADERS
        return Response(jpeg, media_type="image/jpeg", headers=headers) if jpeg else Response(status_code=404)

    reads = [
        Route("/", board),
        WebSocketRoute("/views", feed.send_to),
        Route("/camera.jpg", picture),
        Route("/cards/{name}", picture),
        PARTS,
    ]
    return Starlette(routes=[*reads, Route("/press", press, methods=["POST"])])


def answer_to_a_press(taken: Taken) -> Response:
    if isinstance(taken, list):
        return JSONResponse(taken, headers=HEADERS)
    return Response(status_code=204) if taken else PlainTextResponse("That can't be done now.", 409)
