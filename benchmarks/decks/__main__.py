"""Prints the figures for other decks."""

import argparse
import itertools
import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import cv2

from assistant.game.sightings import UNSETTLED
from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.finding import CardFinder
from assistant.seeing.decks.learning import card_in, lookalike
from assistant.seeing.decks.reader import DeckReader
from assistant.seeing.held import HeldCardReader
from assistant.seeing.pictures import load_picture
from assistant.seeing.reader import CardReader
from benchmarks.cards import speed
from benchmarks.cards.samples import Sample
from benchmarks.cards.scoring import Score
from benchmarks.decks import indices, pictures
from simulation.camera.deck import held_up
from simulation.camera.picture_deck import DRAWINGS
from training.art import training_art
from training.chance import Chance
from training.pictures.drawings import HELD_OUT, held_out_drawings, training_drawings
from training.sources import DEFAULT_WORK as WORK

PARTS = ("letters", "french", "jokers", "untaught", "pictures", "set", "speed")
REAL = Path(__file__).parents[3] / "shared" / "data" / "other-decks"
SET_DRAWS, DOZEN = 5, 12


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.decks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--tuning", action="store_true", help="use the art that was trained on, and no real photos")
    parser.add_argument("--decks", type=int, default=20)
    parser.add_argument("--scenes", type=int, default=20, help="for each deck")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seed, tuning = f"{options.seed} {options.tuning}", options.tuning
    parts = [each for each in options.only if each not in ("french", "set") or (REAL.is_dir() and not tuning)]
    if "letters" in parts:
        per_kind = max(1, options.decks // len(indices.LETTERINGS))
        _read_indices(indices.lettered_decks(WORK, per_kind, options.scenes, seed, tuning=tuning))
    if "french" in parts:
        _read_indices([[each] for each in _real("french/", "real French photos, each by a new reader")])
    if "jokers" in parts:
        reader = HeldCardReader()
        print(
            "Jokers, read as:", Counter(reader.read(each)[0].rank for each in indices.jokers(WORK, seed, tuning=tuning))
        )
    if "untaught" in parts:
        reader, shown, named = HeldCardReader(), Counter[str](), []
        for name, picture in indices.untaught_cards(WORK, REAL / "set" / "cards", seed, tuning=tuning):
            shown[name.split()[0]] += 1
            named += [f"{name} as {card.rank}" for card in reader.read(picture)[1][:1]]
        print(f"Never taught: {dict(shown)}. Named: {len(named)} {named}", flush=True)
    if "pictures" in parts:
        _read_pictures(options.decks, options.scenes, seed, tuning=tuning)
    if "set" in parts:
        _read_set(seed)
    if "speed" in parts:
        _time_a_frame()


def _real(folder: str, row: str) -> list[Sample]:
    labels = map(json.loads, (REAL / "labels.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        Sample(each["file"], load_picture(REAL / each["file"]), each["ranks"], (row,))
        for each in labels
        if each["file"].startswith(folder)
    ]


def _read_indices(decks: Iterable[list[Sample]]) -> None:
    """A V that hasn't been settled counts as a card that wasn't read."""
    scores = defaultdict[str, Score](Score)
    for samples in decks:
        reader = CardReader()
        for sample in samples:
            ranks = [card.rank for card in reader.read(sample.picture) if card.rank != UNSETTLED]
            for row in sample.rows:
                scores[row].add(sample.ranks, ranks)
    _print(scores)


def _read_pictures(decks: int, scenes: int, seed: str, *, tuning: bool) -> None:
    finder, art, scores, outcomes = CardFinder(), training_art(WORK), defaultdict[str, Score](Score), Counter[str]()
    for number, family in zip(range(decks), itertools.cycle(HELD_OUT)):
        chance = Chance(f"{seed} deck {number}")
        drawings = training_drawings(WORK) if tuning else held_out_drawings(WORK, family)
        learnt = pictures.learnt_deck(finder, art, drawings, chance)
        reader, painter = DeckReader(learnt.deck, finder), learnt.painter
        outcomes += learnt.outcomes
        for picture, ranks in itertools.islice(pictures.tables(learnt, art, chance), scenes):
            read = [card.rank for card in reader.read(picture)]
            for row in ("all learnt decks", painter.kind, *["round"] * painter.is_round):
                scores[row].add(ranks, read)
    print(f"Photos to learn from: {dict(outcomes)}")
    _print(scores)


def _read_set(seed: str) -> None:
    """Each dozen is drawn by chance, but for two that differ only in colour."""
    finder, chance, totals = CardFinder(), Chance(seed), Counter[str]()
    cards, tables = {each.ranks[0]: each.picture for each in _real("set/cards/", "")}, _real("set/tables/", "")
    for _ in range(SET_DRAWS):
        first = chance.choice([each for each in cards if "green" in each])
        names = [first, twin := first.replace("green", chance.choice(("red", "purple")))]
        names += chance.sample([each for each in cards if each not in (first, twin)], DOZEN - 2)
        deck = Deck("set")
        for name in names:
            card = card_in(finder, cards[name], may_fill_it=True)
            if isinstance(card, str) or lookalike(finder, deck, card.called(name)):
                totals["photos refused"] += 1
            else:
                deck = deck.plus(card.called(name))
        reader = DeckReader(deck, finder)
        for table in tables:
            truth, read = (
                Counter(each for each in table.ranks if each in names),
                Counter(card.rank for card in reader.read(table.picture)),
            )
            totals += {"there": truth.total(), "found": (truth & read).total(), "false": (read - truth).total()}
            totals["other cards"] += len(table.ranks) - truth.total()
    print(f"Real SET tables, for {SET_DRAWS} dozens: {dict(totals)}", flush=True)


def _time_a_frame() -> None:
    finder, deck = CardFinder(), Deck("test")
    for name in DRAWINGS:
        if not isinstance(card := card_in(finder, held_up(name), may_fill_it=False), str):
            deck = deck.plus(card.called(name))
    for books in (1, 6, 13):
        both = (CardReader(), speed.table_of(books)), (DeckReader(deck, finder), speed.table_of(books, list(DRAWINGS)))
        times = [statistics.median(speed.milliseconds(reader.read, [video.frame(0)] * 9)) for reader, video in both]
        print(f"{books} books in a 1280x720 frame: indices {times[0]:.0f} ms, a learnt deck {times[1]:.0f} ms")


def _print(scores: dict[str, Score]) -> None:
    print("| | cards | read % | precision % | books | false books |")
    for row, score in sorted(scores.items()):
        print("|", " | ".join([row, str(score.cards), *score.cells()]), "|", flush=True)


if __name__ == "__main__":
    main()
