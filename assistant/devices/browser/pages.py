"""The pages and their scripts and styles, none of which is secret."""

from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

FOLDER = Path(__file__).with_name("page")
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
# Windows' own list can call a script plain text, which a browser then won't run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def page(name: str, **blanks: str) -> Response:
    html = (FOLDER / name).read_text(encoding="utf-8").format_map(blanks)
    return HTMLResponse(html, headers=HEADERS | {"Content-Security-Policy": _POLICY})


@cache
def art() -> str:
    """It goes into the page, where the theme can colour it."""
    return "".join(each.read_text(encoding="utf-8") for each in sorted(FOLDER.glob("art/*.svg")))


@cache
def _parts() -> dict[str, Path]:
    return {each.relative_to(FOLDER).as_posix(): each for each in FOLDER.rglob("*") if each.suffix in _TYPES}


async def _part(request: Request) -> Response:
    if path := _parts().get(request.path_params["name"]):
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix], headers=HEADERS)
    return Response(status_code=404)


PARTS = Route("/page/{name:path}", _part)
