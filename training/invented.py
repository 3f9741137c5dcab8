"""The scenes that are trained on: each has a newly invented deck."""

import math
from functools import partial

from assistant.seeing.cards import RANKS, SUITS
from training import faces, glyphs, hazards
from training.art import Art
from training.backgrounds import background
from training.chance import Chance
from training.faces import Face
from training.layouts import arrange
from training.pictures.designs import PictureDeck
from training.pictures.drawings import Drawings
from training.scenes import Scene, Table, moved, viewpoint
from training.styles import CARD_HEIGHT, Style, any_style

SCENE_SIZE = 256
# From the rank's centre to the pip's, in pixels.
INDEX_SIZES = (9, 42)
# Too far off to read, as cards are at the top of the reader's pyramid.
DISTANT_SIZES = (2.5, 5)
# How far the steepest view squashes a card.
STEEPEST = 0.38


def training_scene(art: Art, drawings: Drawings, giant_share: float, chance: Chance) -> Scene:
    style = any_style(art, giant_share, chance)
    is_rough = chance.happens(0.15)
    surface = hazards.rough_table(SCENE_SIZE, chance) if is_rough else background(SCENE_SIZE, SCENE_SIZE, art, chance)
    table = Table(surface, chance)
    is_distant = chance.happens(0.04)
    index_size = chance.log_uniform(*(DISTANT_SIZES if is_distant else INDEX_SIZES))
    printed_size = (style.glyph_height + style.pip_height) / 2 + style.gap
    if style.is_side_by_side:
        printed_size = faces.REACH_WITH_NO_PIP_UNDER * style.glyph_height
    card_height = index_size / printed_size * CARD_HEIGHT
    count = 0 if chance.happens(0.05) else chance.randint(4, 9)
    if chance.happens(0.06):
        other_game = PictureDeck(art, drawings, chance)
        cards = [other_game.paint(other_game.new_design()) for _ in range(count)]
    else:
        cards = [_any_face(style, art, drawings, chance) for _ in range(count)]
    hazards.decorate(cards, style, art, chance)
    if cards:
        index_width = (style.margin[0] + style.glyph_height * (0.75 + 0.6 * style.is_side_by_side)) / CARD_HEIGHT
        poses = arrange(len(cards), index_width, chance)
        # Large cards overflow the scene, so aim at a corner: that is where the indices are.
        x, y, turn = chance.choice(poses)
        aim = min(1, card_height / SCENE_SIZE)
        corner = (x - 0.3 * math.cos(turn) + 0.4 * math.sin(turn), y - 0.3 * math.sin(turn) - 0.4 * math.cos(turn))
        centre = (SCENE_SIZE / 2 + chance.around(30), SCENE_SIZE / 2 + chance.around(30))
        view = viewpoint(centre, card_height, chance, STEEPEST) @ moved(-corner[0] * aim, -corner[1] * aim)
        for face, pose in zip(cards, poses, strict=True):
            table.lay(face, pose, view)
    for _ in range(chance.choice((0, 0, 0, 1, 2))):
        table.add_finger((chance.uniform(0, SCENE_SIZE), chance.uniform(0, SCENE_SIZE)), card_height)
    # Blur goes by the size that is given, and a giant index is no more blurred than any other.
    blur_size = index_size * min(1, 45 / style.glyph_height)
    scene = table.photograph(blur_size, mirrored=chance.happens(0.2), camera=hazards.harsh_camera)
    return Scene(scene.jpeg, []) if is_distant else scene


def _any_face(style: Style, art: Art, drawings: Drawings, chance: Chance) -> Face:
    if chance.happens(0.1):
        return chance.choice((faces.paint_back, faces.paint_joker, faces.paint_joker))(style, art, chance)
    # The other countries' letters would otherwise be too rare to learn.
    wants_a_letter = style.letters != "AJQK" and chance.happens(0.5)
    rank = chance.choice((0, 10, 11, 12)) if wants_a_letter else chance.randrange(len(RANKS))
    paint = partial(faces.paint_face, rank, chance.randrange(len(SUITS)), style, art, chance)
    if chance.happens(0.09):
        return paint(glyph=glyphs.strange_glyph(style.font, drawings.symbols, chance))
    if chance.happens(0.02):
        return paint(pip=chance.choice(drawings.symbols) if chance.happens(0.6) else style.font[chance.choice("*S?x")])
    return paint()
