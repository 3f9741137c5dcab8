"""The board's page, its stream of views, its buttons and the camera's picture."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from assistant.devices.browser.bodies import Press, json_in
from assistant.devices.browser.feed import Feed
from assistant.devices.browser.pages import HEADERS, PARTS, page


def board_app(feed: Feed, on_press: Callable[[Press], bool], camera: Callable[[], bytes | None]) -> Starlette:
    """`on_press` says whether the press was taken."""

    async def board(_: Request) -> Response:
        return page("board.html")

    async def events(_: Request) -> Response:
        return feed.response()

    async def press(request: Request) -> Response:
        return answer_to_a_press(is_taken=on_press(await json_in(request, Press)))

    async def picture(_: Request) -> Response:
        jpeg = await run_in_threadpool(camera)
        return Response(jpeg, media_type="image/jpeg", headers=HEADERS) if jpeg else Response(status_code=404)

    reads = [Route("/", board), Route("/events", events), Route("/camera.jpg", picture), PARTS]
    return Starlette(routes=[*reads, Route("/press", press, methods=["POST"])])


def answer_to_a_press(*, is_taken: bool) -> Response:
    return Response(status_code=204) if is_taken else PlainTextResponse("That can't be done now.", 409)
