"""The openly licensed drawings that picture decks are invented from. Whole families are kept out for the figures."""

import pickle
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from assistant.seeing.cards import Image
from training import masks, sources
from training.chance import Chance

SIDE = 128
EMOJI = (*range(0x1F300, 0x1F64F), *range(0x1F680, 0x1F6C5), *range(0x1F90C, 0x1F9FF), *range(0x1FA70, 0x1FAD9))
SYMBOLS = (*range(0x2200, 0x22A0), *range(0x2600, 0x2654), *range(0x2680, 0x2763), *range(0x1F400, 0x1F440))
# These could pass for a rank or a pip.
_LIKE_AN_INDEX = (
    "HEART",
    "DIAMOND",
    "CLUB",
    "SPADE",
    "LOZENGE",
    "SHAMROCK",
    "DIGIT",
    "EXISTS",
    "LOGICAL",
    "DIVIDES",
    "FOR ALL",
    "TREFOIL",
)
CLIP_ART, MOST_CLIP_ART, MOST_CLIP_ART_BYTES = (
    ("animals", "food", "plants", "recreation", "transportation", "people", "tools"),
    900,
    90_000,
)
HELD_OUT = {"EmojiOne": ("ruby-gemojione", "1F[34][0-4]?.png"), "Tux Paint": ("tuxpaint-stamps-default", "*.png")}


@dataclass(frozen=True)
class Drawings:
    # Blue, green, red and alpha, by family.
    families: list[list[Image]]
    # Masks.
    symbols: list[Image]


@cache
def training_drawings(work: Path) -> Drawings:
    if not (cached := work / "drawings.pickle").exists():
        emoji, symbola, clip_art = sources.unpack(("fonts-noto-color-emoji", "fonts-symbola", "openclipart-png"), work)
        clips = [each for each in sources.files_in([clip_art], "*.png") if set(each.parts) & set(CLIP_ART)]
        clips = [each for each in clips if "cards" not in each.parts]
        clips = Chance("clip art").sample(
            small := [each for each in clips if each.stat().st_size < MOST_CLIP_ART_BYTES],
            min(len(small), MOST_CLIP_ART),
        )
        flat = list(_from_a_font(emoji, EMOJI))
        symbols = [masks.trimmed(each[..., 3]) for each in _from_a_font(symbola, filter(_is_no_index, SYMBOLS))]
        symbols = [each for each in symbols if 0.5 < masks.aspect(each) < 1.6]
        cached.write_bytes(
            pickle.dumps(
                Drawings([flat, flat, list(_from_files(clips)), list(_from_a_font(symbola, EMOJI[:600]))], symbols)
            )
        )
    drawings: Drawings = pickle.loads(cached.read_bytes())
    return drawings


@cache
def held_out_drawings(work: Path, family: str) -> Drawings:
    package, pattern = HELD_OUT[family]
    files = sources.files_in(sources.unpack([package], work), pattern)
    files = [
        each for each in files if "symbols" not in each.parts and "mirror" not in each.stem and "flip" not in each.stem
    ]
    return Drawings(
        [list(_from_files(Chance(family).sample(files, min(len(files), 250))))], training_drawings(work).symbols
    )


def _is_no_index(code: int) -> bool:
    return not any(word in unicodedata.name(chr(code), "HEART") for word in _LIKE_AN_INDEX)


def _from_a_font(package: Path, codes: Iterable[int]) -> Iterator[Image]:
    # A font of coloured bitmaps has only this size.
    font = ImageFont.truetype(sources.files_in([package], "*.ttf")[0], 109)
    seen = set()
    for code in codes:
        page = PIL.Image.new("RGBA", (200, 200))
        ImageDraw.Draw(page).text((100, 100), chr(code), (30, 30, 30), font, "mm", embedded_color=True)
        if (data := page.tobytes()) not in seen and (drawing := _fitted(page)) is not None:
            seen.add(data)
            yield drawing


def _from_files(paths: Iterable[Path]) -> Iterator[Image]:
    for path in paths:
        with (
            suppress(OSError, PIL.Image.DecompressionBombError),
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(path) as picture,
        ):
            if picture.width * picture.height < 2e6 and (drawing := _fitted(picture.convert("RGBA"))) is not None:
                yield drawing


def _fitted(picture: PIL.Image.Image) -> Image | None:
    picture = picture.crop(picture.getchannel("A").getbbox() or (0, 0, 1, 1))
    if min(picture.size) < 40 or max(picture.size) > 2.2 * min(picture.size):
        return None
    picture.thumbnail((SIDE, SIDE))
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA)
