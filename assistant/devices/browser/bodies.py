"""Reads what a browser sends, within limits of size and time."""

import asyncio
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

MAX_JSON_BYTES, MAX_WORDS_LENGTH = 4096, 300
REQUEST_SECONDS = 5.0


class Sent(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Press(Sent):
    """A button, by the id that the page was given for it, or else some typed words."""

    button: str = ""
    words: Annotated[str, Field(max_length=MAX_WORDS_LENGTH)] = ""


Shape = TypeVar("Shape", bound=Sent)


async def json_in(request: Request, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate_json(await bytes_in(request, "application/json", MAX_JSON_BYTES))
    except ValidationError as error:
        first = error.errors()[0]
        raise HTTPException(400, f"{first['msg']}. The fields are: {', '.join(shape.model_fields)}.") from error


async def bytes_in(request: Request, media_type: str, most: int) -> bytes:
    """One that is too large is found out without reading the rest."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != media_type:
        raise HTTPException(415, f"Send {media_type}.")
    too_large = HTTPException(413, f"That may be {most} bytes at most.", {"Connection": "close"})
    body, declared = bytearray(), request.headers.get("content-length", "")
    if declared.isdigit() and (len(declared) > 9 or int(declared) > most):
        raise too_large
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            async for piece in request.stream():
                body += piece
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect) as error:
        raise HTTPException(408, "The request took too long.") from error
    return bytes(body)
