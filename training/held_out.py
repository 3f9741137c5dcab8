"""Scenes of deck styles that training never sees: their glyphs, pips, pictures and layout are all new to the reader."""

import dataclasses
import itertools
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from assistant.seeing.cards import RANKS, SUITS, Image
from training import decks, faces, masks, sources
from training.art import Art, font_art, training_art
from training.backgrounds import background
from training.chance import Chance
from training.faces import Face, PrintedIndex
from training.layouts import arrange
from training.scenes import Scene, Table, viewpoint
from training.styles import CARD_HEIGHT, invent_style

WIDTH, HEIGHT = 960, 540
# Card heights in pixels: from a camera well above the table to cards held up.
CARD_HEIGHTS = (120, 260)
STEEPEST, LARGEST_USUAL_INDEX = 0.55, 0.21

Deck = dict[tuple[int, int], Face]


def held_out_decks(work: Path) -> dict[str, Deck]:
    return {
        "four-colour (Neoclassical)": drawn_deck("neoclassical_4_color", work),
        "jumbo (Ornamental)": drawn_deck("ornamental", work),
        "fat pips (Plastic)": drawn_deck("plastic", work),
        "dark (Orell, recoloured)": drawn_deck("orell", work, _darkened),
        "four-corner (Quattrocento)": _lettered(work),
    }


def held_out_scenes(deck: Deck, work: Path, seed: str) -> Iterator[Scene]:
    """Every other one is dealt a whole book. Scenes in which it is arguable whether a card can be read are left out."""
    art, chance = training_art(work), Chance(seed)
    for has_book in itertools.cycle((True, False)):
        while not _is_clear_cut(scene := _scene(deck, has_book, art, chance)):
            pass
        yield scene


def _scene(deck: Deck, has_book: bool, art: Art, chance: Chance) -> Scene:
    rank, *others = chance.sample(range(len(RANKS)), len(RANKS))
    # Two or three of a rank are what a false book would be made from.
    alike = [(rank, suit) for suit in chance.sample(range(len(SUITS)), 4 if has_book else chance.randint(2, 3))]
    mixed = chance.sample(list(itertools.product(others, range(len(SUITS)))), chance.randint(1, 5))
    size = statistics.median(
        float(np.linalg.norm(face.indices[0].points[0] - face.indices[0].points[1])) for face in deck.values()
    )
    size /= deck[0, 0].picture.shape[0]
    table, card_height = Table(background(HEIGHT, WIDTH, art, chance), chance), chance.log_uniform(*CARD_HEIGHTS)
    for cards, x in zip((mixed, alike), chance.sample((0.27, 0.73), 2), strict=True):
        view = viewpoint((x * WIDTH, HEIGHT / 2), card_height, chance, STEEPEST)
        for card, pose in zip(cards, arrange(len(cards), 0.04 + size * 0.75, chance), strict=True):
            table.lay(deck[card], pose, view)
    for _ in range(chance.randrange(3)):
        table.add_finger((chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT)), card_height)
    # Blur goes by the size that is given, and a giant index is no more blurred than a jumbo one.
    return table.photograph(min(size, LARGEST_USUAL_INDEX) * card_height, mirrored=chance.happens(0.2))


def _is_clear_cut(scene: Scene) -> bool:
    readable = {(label.rank, label.suit) for label in scene.labels if label.is_readable}
    return all(label.is_hopeless or (label.rank, label.suit) in readable for label in scene.labels)


def drawn_deck(name: str, work: Path, recolour: Callable[[Image], Image] = np.ascontiguousarray) -> Deck:
    deck = {}
    for card in decks.drawn_cards(decks.render_sheet(name, work)):
        marks = [
            (card.ink(box), ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)) for box in (card.rank_box, card.pip_box)
        ]
        scale = CARD_HEIGHT / card.picture.shape[0]
        picture = masks.sized(recolour(card.picture), card.picture.shape[1] * scale, CARD_HEIGHT)
        index = PrintedIndex(faces.index_points(*marks[0], *marks[1]) * scale, on_right=False)
        deck[card.rank, card.suit] = Face(
            picture, card.rank, card.suit, faces.with_opposites([index], picture.shape[1], CARD_HEIGHT)
        )
    return deck


def _darkened(picture: Image) -> Image:
    """Swaps light for dark and keeps each hue, so that black ink turns white and red stays red."""
    wide = picture.astype(np.int16)
    return np.asarray(wide + 255 - wide.max(axis=2, keepdims=True) - wide.min(axis=2, keepdims=True), np.uint8)


def _lettered(work: Path) -> Deck:
    fonts, pips = font_art(sources.unpack(sources.HELD_OUT_FONT_PACKAGES, work))
    art, chance = training_art(work), Chance("four-corner deck")
    blue, red = (110, 45, 25), (95, 30, 170)
    style = dataclasses.replace(
        invent_style(art, chance),
        paper=(215, 235, 225),
        inks=[blue, red, red, blue],
        pips=[shapes[0] for shapes in pips],
        font=fonts[0],
        deck_lettering={},
        glyph_height=32,
        squeeze=0.85,
        stroke=0.12,
        pip_height=23,
        gap=5,
        body_pip_height=44,
        four_corners=True,
        pip_filling=1,
    )
    return {
        (rank, suit): faces.paint_face(rank, suit, style, art, chance)
        for rank in range(len(RANKS))
        for suit in range(len(SUITS))
    }
