"""Learns invented picture decks from one photo a card, as `gofish deck learn` does, and stages tables of them."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assistant.seeing.cards import Image
from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.learning import card_in, lookalike
from benchmarks.decks.staging import held_up
from training.art import Art
from training.backgrounds import background
from training.chance import Chance
from training.held_out import CARD_HEIGHTS, HEIGHT, STEEPEST, WIDTH
from training.layouts import arrange
from training.pictures.designs import Design, PictureDeck
from training.pictures.drawings import Drawings
from training.pictures.scenes import quad_of, share_shown
from training.scenes import Table, viewpoint

PICTURES, MOST_PHOTOS = 13, 60
MIDDLE = (0.25, 0.25, 0.75, 0.75)


@dataclass
class Learnt:
    painter: PictureDeck
    designs: dict[str, Design]
    deck: Deck
    # What came of each photo.
    outcomes: Counter[str]


def learnt_deck(finder: CardFinder, art: Art, drawings: Drawings, chance: Chance) -> Learnt:
    """A photo that is refused is taken again, and a picture that is too like another is left out for a new one."""
    learnt = Learnt(PictureDeck(art, drawings, chance), {}, Deck("invented"), Counter())
    design = None
    while len(learnt.designs) < PICTURES and learnt.outcomes.total() < MOST_PHOTOS:
        design, name = design or _unused(learnt), f"picture {len(learnt.designs)}"
        card = card_in(finder, held_up(learnt.painter.paint(design), art, chance), may_fill_it=True)
        if isinstance(card, str):
            learnt.outcomes[card] += 1
            continue
        is_too_alike = lookalike(finder, learnt.deck, card.called(name)) is not None
        learnt.outcomes["too alike" if is_too_alike else "learnt"] += 1
        if not is_too_alike:
            learnt.designs[name], learnt.deck = design, learnt.deck.plus(card.called(name))
        design = None
    return learnt


def _unused(learnt: Learnt) -> Design:
    designs = iter(learnt.painter.new_design, None)
    return next(new for new in designs if all(new.motif is not old.motif for old in learnt.designs.values()))


def tables(learnt: Learnt, art: Art, chance: Chance) -> Iterator[tuple[Image, list[str]]]:
    """Every other one has a book. Each card shows a mark in its corner, or half of its middle."""
    for has_book in itertools.cycle((True, False)):
        name, *others = chance.sample(list(learnt.designs), len(learnt.designs))
        groups = [name] * (4 if has_book else chance.randint(2, 3)), chance.sample(others, chance.randint(1, 4))
        while (picture := _table(learnt, groups, art, chance)) is None:
            pass
        yield picture, [*groups[0], *groups[1]]


def _table(learnt: Learnt, groups: tuple[list[str], list[str]], art: Art, chance: Chance) -> Image | None:
    painter, card_height = learnt.painter, chance.log_uniform(*CARD_HEIGHTS)
    table = Table(background(HEIGHT, WIDTH, art, chance), chance)
    for names, x in zip(groups, chance.sample((0.27, 0.73), 2), strict=True):
        view = viewpoint((x * WIDTH, HEIGHT / 2), card_height, chance, STEEPEST)
        for name, pose in zip(names, arrange(len(names), chance.uniform(0.22, 0.42), chance), strict=True):
            design = learnt.designs[name]
            table.lay(painter.paint(painter.recoloured(design) if painter.colours_vary else design), pose, view)
    if chance.happens(0.4):
        table.add_finger((chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT)), card_height)

    def shown(number: int, box: tuple[float, float, float, float]) -> float:
        points = np.array(list(itertools.product(np.linspace(*box[::2], 5), np.linspace(*box[1::2], 5))))
        return share_shown(table.top, number, quad_of(*table.laid[number - 1]), points)

    is_clear = all(
        shown(number, MIDDLE) >= 0.5 or any(shown(number, box) >= 0.95 for box in painter.corner_marks())
        for number in range(1, len(table.laid) + 1)
    )
    return table.photograph(card_height / 9, mirrored=False).picture() if is_clear else None
