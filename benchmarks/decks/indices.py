"""Ordinary decks with other letters or giant faces, and cards that must not be named at all."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from assistant.seeing.cards import RANKS, SUITS, Image
from assistant.seeing.pictures import load_picture
from benchmarks.cards.samples import Sample
from benchmarks.decks.staging import held_up
from training import faces, masks, sources
from training.art import Lettering, font_art, training_art
from training.chance import Chance
from training.held_out import held_out_scenes
from training.pictures.designs import PictureDeck
from training.pictures.drawings import HELD_OUT, held_out_drawings, training_drawings
from training.styles import Style, giant, invent_style

LETTERINGS = {"1, V, D, R": "1VDR", "A, B, D, K": "ABDK", "A, B, V, H": "ABVH", "E, B, D, K": "EBDK", "giant": "AJQK"}
# Greek and Cyrillic, less those that are the same as a Latin letter. Training has neither.
UNTAUGHT = "ΓΔΘΛΞΠΣΦΨΩЖЛЦШЩЮЯИЧЭДλπφψωжя"
GLYPH_CARDS, PICTURE_CARDS, JOKERS = 219, 200, 40


@cache
def _held_out_fonts(work: Path) -> tuple[list[Lettering], list[list[Image]]]:
    return font_art(sources.unpack(sources.HELD_OUT_FONT_PACKAGES, work))


def _style(work: Path, chance: Chance, *, tuning: bool) -> Style:
    style = invent_style(training_art(work), chance)
    if tuning:
        return style
    fonts, pips = _held_out_fonts(work)
    return replace(style, font=chance.choice(fonts), deck_lettering={}, pips=[shapes[0] for shapes in pips])


def lettered_decks(work: Path, per_kind: int, scenes: int, seed: str, *, tuning: bool) -> Iterator[list[Sample]]:
    """Each deck's scenes together, since one reader meets them all and may learn what a V is."""
    art = training_art(work)
    for (kind, letters), number in itertools.product(LETTERINGS.items(), range(per_kind)):
        chance = Chance(name := f"{seed} {kind} {number}")
        style = replace(_style(work, chance, tuning=tuning), letters=letters)
        style = giant(style, chance) if kind == "giant" else style
        deck = {
            (rank, suit): replace(faces.paint_face(rank, suit, style, art, chance), rank=rank)
            for rank, suit in itertools.product(range(len(RANKS)), range(len(SUITS)))
        }
        samples = []
        for at, scene in enumerate(itertools.islice(held_out_scenes(deck, work, name), scenes)):
            cards = {(label.rank, label.suit) for label in scene.labels if label.is_readable}
            samples.append(Sample(f"{name} {at}", scene.picture(), [RANKS[rank] for rank, _ in cards], ("all", kind)))
        yield samples


def jokers(work: Path, seed: str, *, tuning: bool) -> Iterator[Image]:
    art, chance = training_art(work), Chance(f"{seed} jokers")
    painted = (faces.paint_joker(_style(work, chance, tuning=tuning), art, chance) for _ in itertools.count())
    return (held_up(face, art, chance) for face in itertools.islice((each for each in painted if each.indices), JOKERS))


def untaught_cards(work: Path, set_cards: Path, seed: str, *, tuning: bool) -> Iterator[tuple[str, Image]]:
    art, chance = training_art(work), Chance(f"{seed} untaught")
    files = sources.files_in(sources.unpack(["fonts-dejavu-core"], work), "*.ttf")
    for _ in range(GLYPH_CARDS):
        page, font = PIL.Image.new("L", (200, 200)), ImageFont.truetype(chance.choice(files), 100)
        ImageDraw.Draw(page).text((100, 100), letter := chance.choice(UNTAUGHT), 255, font, "mm")
        glyph, style = masks.trimmed(np.asarray(page)), _style(work, chance, tuning=tuning)
        face = faces.paint_face(chance.choice((0, 10, 11, 12)), chance.randrange(4), style, art, chance, glyph=glyph)
        yield f"glyph {letter}", held_up(face, art, chance)
    for number in range(PICTURE_CARDS):
        drawings = training_drawings(work) if tuning else held_out_drawings(work, list(HELD_OUT)[number % 2])
        deck = PictureDeck(art, drawings, chance)
        yield f"picture {deck.kind}", held_up(deck.paint(deck.new_design()), art, chance)
    for path in [] if tuning else sorted(set_cards.glob("*.jpg")):
        yield f"SET {path.stem}", load_picture(path)
