"""Opens and saves pictures, and tells a picture from a video."""

import contextlib
import re
import struct
import warnings
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from assistant.errors import GofishError
from assistant.files import unreadable
from assistant.seeing.cards import Image

# Room for a 64-megapixel phone photo.
MAX_MEGAPIXELS = 80
FORMATS = ("JPEG", "PNG", "WEBP")
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
HEADER_BYTES = 200

_READABLE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP", re.DOTALL)
_OTHER_PICTURES = {
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "AVIF": rb"....ftypavi[fs]",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0",
}
# MP4 and QuickTime but not their audio-only kin, Matroska and WebM, AVI, and MPEG's two streams.
_VIDEO = re.compile(
    rb"....(ftyp(?!M4[ABP])|moov|mdat)|\x1a\x45\xdf\xa3|RIFF....AVI |\0\0\x01\xba|G\x40.{186}G", re.DOTALL
)
# What Pillow's decoders raise for damaged data.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, struct.error)


def media_kind(path: Path) -> Literal["picture", "video"] | None:
    """What the file's first bytes say that it is. A picture in an unsupported format is still a picture."""
    header = _header(path)
    if _READABLE.match(header) or _other_format(header):
        return "picture"
    return "video" if _VIDEO.match(header) else None


def load_picture(path: Path) -> Image:
    """The picture upright and at its full size, with anything transparent made white."""
    header = _header(path)
    if not _READABLE.match(header):
        kind = _other_format(header)
        problem = (
            f"is in the {kind} format, which I can't read" if kind else "isn't a picture" if header else "is empty"
        )
        raise GofishError(f"{path} {problem}. Use a JPEG, PNG or WebP file.")
    too_large = GofishError(f"{path} is larger than {MAX_MEGAPIXELS} megapixels, the most I read. Save a smaller copy.")
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            picture.load()
            return cv2.cvtColor(np.asarray(_opaque(_upright(picture))), cv2.COLOR_RGB2BGR)
    except PIL.Image.DecompressionBombError as error:
        raise too_large from error
    except _DAMAGE as error:
        raise GofishError(f"{path} is damaged or cut short. Copy it again, or take another photo.") from error


def save_picture(picture: Image, path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise GofishError(f"I can't tell which format to save {path} in. End its name with .jpg, .png or .webp.")
    try:
        PIL.Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise GofishError(f"{path} can't be written: {reason.lower()}. Choose another name or folder.") from error


def _header(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever, and would use up what was sent down it.
        if path.exists() and not path.is_file() and not path.is_dir():
            return b""
        with path.open("rb") as file:
            return file.read(HEADER_BYTES)
    except OSError as error:
        raise unreadable(path, error) from error


def _other_format(header: bytes) -> str | None:
    return next((name for name, start in _OTHER_PICTURES.items() if re.match(start, header, re.DOTALL)), None)


def _upright(picture: PIL.Image.Image) -> PIL.Image.Image:
    # Cards are read at any angle, so broken EXIF data is no reason to refuse a photo.
    with contextlib.suppress(TypeError, *_DAMAGE):
        PIL.ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _opaque(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey, not scale it.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
