"""Gathers the glyphs, pips, courts, backs and photos that scenes are made from."""

import pickle
import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from assistant.seeing.cards import RANKS, SUITS, Image
from training import decks, masks, sources

# Rank glyphs by rank, and for fonts every other letter and digit too.
Lettering = dict[str, Image]

ENGLISH_DECKS = (
    *("anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "bonded", "dondorf", "gnomangelo"),
    *("guyenne-classic", "paris", "simplistic", "tigullio"),
)
# These letter their courts in other languages, so they lend only numbers, pips and pictures.
OTHER_DECKS = ("ancient_french", "berlin", "lattmann", "rheinland", "slavic_costumes", "tarocco")
NUMBERS = RANKS[1:10]
COURTS = RANKS[10:]
PIP_CHARACTERS = "\u2663\u2666\u2665\u2660"
GLYPH_PIXELS = 64
# Slanted, decorative and symbol faces look like no card's index.
UNSUITABLE = (
    "italic",
    "oblique",
    "thin",
    "hair",
    "slant",
    "initials",
    "keyboard",
    "math",
    "outline",
    "extralight",
    "chorus",
)
FONTS_PER_PACKAGE = 8


@dataclass(frozen=True)
class Art:
    fonts: list[Lettering]
    deck_lettering: list[Lettering]
    # Each of these two holds one list for each suit.
    pips: list[list[Image]]
    courts: list[list[Image]]
    jokers: list[Image]
    backs: list[Image]
    photos: list[Image]


@cache
def training_art(work: Path) -> Art:
    cached = work / "art.pickle"
    if not cached.exists():
        cached.write_bytes(pickle.dumps(_gather(work)))
    art: Art = pickle.loads(cached.read_bytes())
    return art


def _gather(work: Path) -> Art:
    fonts, pips = font_art(sources.unpack(sources.FONT_PACKAGES, work))
    art = Art(fonts, [], pips, [[] for _ in SUITS], [], [], _photos(work))
    for name in ENGLISH_DECKS + OTHER_DECKS:
        sheet = decks.render_sheet(name, work)
        cards = decks.drawn_cards(sheet)
        ranks = RANKS if name in ENGLISH_DECKS else NUMBERS
        art.deck_lettering.append({RANKS[c.rank]: c.ink(c.rank_box) for c in cards if RANKS[c.rank] in ranks})
        for suit, pip in {card.suit: card.ink(card.pip_box) for card in reversed(cards)}.items():
            art.pips[suit].append(pip)
        if name != "simplistic":
            for suit, row in enumerate(sheet[: len(SUITS)]):
                art.courts[suit].extend(_without_indices(face) for face in row[-len(COURTS) :])
        *jokers, back = (masks.sized(face[8:-8, 8:-8], 200, 290) for face in sheet[-1][:3])
        art.jokers.extend(jokers)
        art.backs.append(back)
    return art


def font_art(packages: Iterable[Path]) -> tuple[list[Lettering], list[list[Image]]]:
    """The upright faces in some font packages, and their pips by suit."""
    letterings: list[Lettering] = []
    pips: list[list[Image]] = [[] for _ in SUITS]
    for package in packages:
        fonts = [ImageFont.truetype(path, GLYPH_PIXELS) for path in sources.files_in([package], "*.[ot]tf")]
        fonts = [font for font in fonts if not any(word in str(font.getname()).lower() for word in UNSUITABLE)]
        for font in fonts[:: -(-len(fonts) // FONTS_PER_PACKAGE) or 1]:
            if lettering := _glyphs(font, string.ascii_letters + string.digits + "$*?&"):
                letterings.append(lettering)
            shapes = list(_glyphs(font, PIP_CHARACTERS).values())
            if shapes and _are_pips(shapes) and not any(np.array_equal(shapes[0], known) for known in pips[0]):
                for known, shape in zip(pips, shapes, strict=True):
                    known.append(shape)
    return letterings, pips


def _glyphs(font: ImageFont.FreeTypeFont, characters: str) -> Lettering:
    """Every one of the characters, or none if the font lacks any."""

    def drawn(character: str) -> Image:
        mask = font.getmask(character, "L")
        return np.array(mask, np.uint8).reshape(mask.size[::-1])

    missing = drawn("\U0010fffd")
    glyphs = {character: drawn(character) for character in characters}
    if any(not glyph.any() or np.array_equal(glyph, missing) for glyph in glyphs.values()):
        return {}
    return {character: masks.trimmed(glyph) for character, glyph in glyphs.items()}


def _are_pips(shapes: list[Image]) -> bool:
    """Some fonts draw hollow pips, or swap the club with the spade. A club has the more ragged outline."""
    club, *_, spade = (masks.stroke_width(masks.sized(shape, 64, 64)) for shape in shapes)
    return club < spade and all(shape.mean() > 90 for shape in shapes)


def _without_indices(face: Image) -> Image:
    height, width = face.shape[:2]
    return masks.sized(face[int(height * 0.08) : -int(height * 0.08), int(width * 0.19) : -int(width * 0.19)], 150, 270)


def _photos(work: Path) -> list[Image]:
    paths = sources.files_in(sources.unpack(sources.PHOTO_PACKAGES, work), "*.jpg")
    photos = (np.asarray(cv2.imread(str(path))) for path in paths if "x" not in path.stem)
    return [masks.sized(photo, 900 * masks.aspect(photo), 900) for photo in photos]
