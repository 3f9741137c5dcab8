"""A phone's sound and pictures, checked before any of them is used."""

import io
import warnings

import numpy as np
import PIL.Image
from starlette.exceptions import HTTPException
from starlette.requests import Request

from assistant.devices.browser.bodies import bytes_in
from assistant.devices.browser.phones.phone import SentSound

MAX_SOUND_BYTES, RATES = 256 * 1024, range(8_000, 96_001)
MAX_PICTURE_BYTES, SIDES = 1024 * 1024, range(64, 2049)


async def sound_in(request: Request) -> SentSound:
    data, rate = (
        await bytes_in(request, "application/octet-stream", MAX_SOUND_BYTES),
        request.query_params.get("rate", ""),
    )
    if len(data) % 2 or not (rate.isdecimal() and len(rate) < 7 and int(rate) in RATES):
        raise HTTPException(400, f"Send 16-bit samples, and their rate, from {RATES[0]} to {RATES[-1]}.")
    return SentSound((np.frombuffer(data, "<i2") / 32768).astype(np.float32), int(rate), "last" in request.query_params)


async def picture_in(request: Request) -> bytes:
    """Only its header is read here, since most pictures are overtaken before they are looked at."""
    data = await bytes_in(request, "image/jpeg", MAX_PICTURE_BYTES)
    refusal = HTTPException(400, f"Send a whole JPEG whose sides are from {SIDES[0]} to {SIDES[-1]} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(io.BytesIO(data), formats=["JPEG"]) as picture:
            sides = picture.size
    except (OSError, PIL.Image.DecompressionBombError) as error:
        raise refusal from error
    if not (all(side in SIDES for side in sides) and data.endswith(b"\xff\xd9")):
        raise refusal
    return data
