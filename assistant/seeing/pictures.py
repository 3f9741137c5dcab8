"""Opens and saves pictures."""

import contextlib
import io
import struct
import warnings
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import PIL.ExifTags
import PIL.Image
import PIL.ImageOps

from assistant.errors import GofishError
from assistant.files import given_path, opened, write_whole
from assistant.media import MAX_MEGAPIXELS
from assistant.seeing.cards import Image

pi_heif.register_heif_opener(thumbnails=False)

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".heif")
_SAVED_AS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP"}
# A picture that gofish saves is signed, so that it knows which ones it may replace.
_SIGNATURE = "gofish"
# What Pillow's decoders raise for damaged data.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)


def is_picture(path: Path) -> bool:
    """By what it holds. One that is damaged further in, or too large, is still a picture."""
    try:
        # Opening a pipe would wait for ever, and would use up what was sent down it.
        if not path.is_file():
            return False
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=FORMATS):
            return True
    except PIL.Image.DecompressionBombError:
        return True
    except _DAMAGE:
        return False


def load_picture(path: Path) -> Image:
    """The picture upright and at its full size, with anything transparent made white."""
    fix = "Copy it again, or use a JPEG, PNG, HEIC, AVIF or WebP file."
    too_large = GofishError(f"{path} is larger than {MAX_MEGAPIXELS} megapixels, the most I read. Save a smaller copy.")
    if given_path(path).is_fifo():
        raise GofishError(f"{path} is a pipe. Save the picture as a file.")
    with opened(path) as file, warnings.catch_warnings(action="ignore"):
        if not file.peek(1):
            raise GofishError(f"{path} is empty. {fix}")
        try:
            picture = PIL.Image.open(file, formats=FORMATS)
            if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            picture.load()
            return cv2.cvtColor(np.asarray(_opaque(_upright(picture))), cv2.COLOR_RGB2BGR)
        except PIL.Image.DecompressionBombError as error:
            raise too_large from error
        except PIL.UnidentifiedImageError as error:
            raise GofishError(f"{path} isn't a picture, or is damaged or cut short. {fix}") from error
        except _DAMAGE as error:
            raise GofishError(f"{path} is damaged or cut short. Copy it again, or take another photo.") from error


def check_free_to_save(path: Path) -> None:
    if path.suffix.lower() not in _SAVED_AS:
        raise GofishError(f"I can't tell which format to save {path} in. End its name with .jpg, .png or .webp.")
    if given_path(path).exists() and not _is_signed(path):
        raise GofishError(f"--draw would overwrite {path}, which gofish didn't make. Give it a new name.")


def save_picture(picture: Image, path: Path) -> None:
    check_free_to_save(path)
    exif, data = PIL.Image.Exif(), io.BytesIO()
    exif[PIL.ExifTags.Base.Software] = _SIGNATURE
    try:
        in_colour = PIL.Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
        in_colour.save(data, _SAVED_AS[path.suffix.lower()], exif=exif)
        # A folder that isn't there is likelier mistyped than wanted.
        path.parent.stat()
        write_whole(path, data.getvalue())
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise GofishError(f"{path} can't be written: {reason.lower()}. Choose another name or folder.") from error


def _is_signed(path: Path) -> bool:
    with contextlib.suppress(PIL.Image.DecompressionBombError, *_DAMAGE):
        if is_picture(path):
            with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=FORMATS) as picture:
                return bool(picture.getexif().get(PIL.ExifTags.Base.Software) == _SIGNATURE)
    return False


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
