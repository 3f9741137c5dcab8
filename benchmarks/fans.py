"""Reads fanned hands from one picture each, knowing only how many cards there should be."""

import argparse
import itertools
import json
import statistics
import time
from collections import Counter
from collections.abc import Iterable

import cv2
import numpy as np

from assistant.game.sightings import Glimpse
from assistant.seeing.held import HeldCardReader
from assistant.seeing.pictures import load_picture
from benchmarks.hand import PHOTOS
from training import faces, sources
from training.art import training_art
from training.chance import Chance
from training.fans import Hand, fanned_hands
from training.held_out import Deck, drawn_deck, held_out_decks
from training.styles import invent_style

WORK = sources.DEFAULT_WORK
# The left, top, right and bottom of each whole bridge hand's indices in the real photos. These are model-labelled.
REAL_FANS = {
    "deal3": ((320, 30, 840, 270), (0, 465, 595, 700), (605, 465, 1200, 680)),
    "deal4": ((385, 130, 935, 390), (0, 445, 595, 680), (720, 505, 1200, 735), (365, 760, 920, 985)),
    "deal5": ((290, 115, 800, 345), (0, 445, 565, 680), (605, 485, 1180, 680), (270, 745, 810, 965)),
    "deal6": ((240, 15, 800, 250), (0, 335, 550, 565), (590, 375, 1165, 590), (210, 635, 810, 870)),
    "deal7": ((270, 75, 910, 275), (0, 375, 630, 595), (650, 385, 1200, 580), (345, 760, 965, 965)),
}
BRIDGE_HAND = 13


def tuning_decks() -> dict[str, Deck]:
    art, chance = training_art(WORK), Chance("fans")
    cards = list(itertools.product(range(13), range(4)))
    styles = {f"invented {number}": invent_style(art, chance) for number in range(6)}
    painted = {
        name: {card: faces.paint_face(*card, style, art, chance) for card in cards} for name, style in styles.items()
    }
    return painted | {name: drawn_deck(name, WORK) for name in ("anglo", "bonded", "paris", "tigullio")}


def outcome(glimpse: Glimpse, hand: Hand) -> str:
    """As in a game, a fan is told only if it has the right number of cards."""
    if len(glimpse.fan) == len(hand.faces):
        return "whole" if glimpse.fan == hand.faces else "wrong"
    if hand.hidden is None or glimpse.hidden is None:
        return "asked again"
    sides = {("left", "middle", "right")[3 * at // len(hand.faces)] for at in (hand.hidden, hand.hidden + 1)}
    return "right side" if glimpse.hidden in sides else "other side"


def tally(reader: HeldCardReader, hands: Iterable[Hand], milliseconds: list[float]) -> Counter[str]:
    counts = Counter[str]()
    for hand in hands:
        started = time.process_time()
        glimpse, _ = reader.read(hand.picture)
        milliseconds.append(1000 * (time.process_time() - started))
        counts[outcome(glimpse, hand)] += 1
    return counts


def real_fans(reader: HeldCardReader) -> Counter[str]:
    """The photos' labels have ranks and no suits. A fan is told only if all thirteen of its cards are read."""
    labels = map(json.loads, (PHOTOS / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    counts = Counter[str]()
    for label in (each for each in labels if each["file"].startswith("bidly/")):
        for left, top, right, bottom in REAL_FANS.get(label["file"][6:11], ()):
            middles = ((*np.reshape(box["xyxy"], (2, 2)).mean(axis=0), box["rank"]) for box in label["boxes"])
            truth = [rank for x, y, rank in sorted(middles) if left < x < right and top < y < bottom]
            glimpse, _ = reader.read(load_picture(PHOTOS / label["file"])[top:bottom, left:right].copy())
            read = [rank for rank, _ in glimpse.fan]
            counts["every index shows" if len(truth) == BRIDGE_HAND else "some are covered"] += 1
            counts["asked again" if len(read) != BRIDGE_HAND else "whole" if read == truth else "wrong"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fans", description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use styles that the reader was trained on")
    parser.add_argument("--hands", type=int, default=200, help="for each style; a quarter as many have a hidden card")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, art, milliseconds = HeldCardReader(), training_art(WORK), list[float]()
    if PHOTOS.is_dir():
        print(f"real fans: {dict(real_fans(reader))}", flush=True)
    decks = tuning_decks() if options.tuning else held_out_decks(WORK)
    for title, hides_one in (("every index showing", False), ("one card hidden", True)):
        total = Counter[str]()
        for name, deck in decks.items():
            hands = fanned_hands(deck, art, f"{options.seed} {name}", hides_one=hides_one)
            counts = tally(reader, itertools.islice(hands, options.hands // (4 if hides_one else 1)), milliseconds)
            print(f"  {name}: {dict(counts)}", flush=True)
            total += counts
        print(f"{title}: {dict(total)} of {total.total()}")
    print(f"CPU time on one thread: median {statistics.median(milliseconds):.0f} ms")


if __name__ == "__main__":
    main()
