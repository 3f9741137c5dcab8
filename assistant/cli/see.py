"""`gofish see`: the cards in photos and videos."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from assistant import media
from assistant.errors import GofishError
from assistant.files import expanded, given_path
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.game.sightings import UNSETTLED
from assistant.language.text import printable
from assistant.seeing.cards import Card, Image, complete_ranks
from assistant.seeing.drawing import marked_up
from assistant.seeing.eyes import Eyes
from assistant.seeing.pictures import SUFFIXES, check_free_to_save, is_picture, load_picture, save_picture
from assistant.seeing.watcher import looks_in_video
from assistant.storage.decks_file import deck_called
from assistant.views.report import Json
from assistant.warning import warn


def see_files(files: Sequence[str], draw: Path | None, deck: str | None, *, as_json: bool) -> bool:
    """Whether they could all be read. One that can't doesn't stop the rest."""
    eyes, all_read = eyes_for(deck), True
    for number, file in enumerate(files, start=1):
        report: Json = {"file": file, "cards": [], "books": []}
        try:
            picture, cards, more = _read(given_path(file), eyes)
            cards = _settled(cards, eyes, file)
            report |= cards_report(cards) | more
            if draw:
                save_picture(marked_up(picture, cards), _drawing_for(given_path(draw), files, number))
        except GofishError as error:
            warn(str(error))
            report["error"], all_read = str(error), False
        if as_json:
            print(json.dumps(report), flush=True)
        elif report["cards"] or "error" not in report:
            print(printable(_described(report)), flush=True)
    return all_read


def eyes_for(deck: str | None) -> Eyes:
    return Eyes(None if deck is None else deck_called(deck))


def _settled(cards: list[Card], eyes: Eyes, file: str) -> list[Card]:
    if eyes.deck or all(card.rank != UNSETTLED for card in cards):
        return cards
    warn(f"{file} has a V, which is a jack in France and a queen in the Netherlands. Show a king of that deck with it.")
    return [card for card in cards if card.rank != UNSETTLED]


def cards_report(cards: Sequence[Card]) -> Json:
    entries = [
        {"rank": card.rank, "suit": card.suit, "box": list(card.box), "confidence": round(card.confidence, 3)}
        for card in cards
    ]
    return {"cards": entries, "books": complete_ranks(cards)}


def _read(path: Path, eyes: Eyes) -> tuple[Image, list[Card], Json]:
    """For a video: its fullest frame, and every book that settled in the course of it."""
    if is_picture(path) or (path.suffix.lower() in SUFFIXES and not media.holds(path, "video")):
        picture = load_picture(path)
        return picture, eyes.reader.read(picture), {}
    fullest, sightings = None, []
    for look in looks_in_video(path, CARDS_IN_A_RANK, eyes):
        if fullest is None or len(look.cards or ()) > len(fullest.cards or ()):
            fullest = look
        seconds = round(look.frame.seconds, 2)
        sightings += [{"seconds": seconds, "rank": seen.rank, "cards": seen.cards} for seen in look.sightings]
    assert fullest is not None
    books = list(dict.fromkeys(seen["rank"] for seen in sightings if seen["cards"] == CARDS_IN_A_RANK))
    return fullest.frame.picture, fullest.cards or [], {"books": books, "sightings": sightings}


def _drawing_for(out: Path, files: Sequence[str], number: int) -> Path:
    if len(files) == 1 and not out.is_dir():
        target = out
    elif out.suffix and not out.is_dir():
        # With `--draw *.jpg`, the first photo lands here, and would never be read.
        check_free_to_save(out)
        target = out.with_stem(f"{out.stem}-{number}")
    else:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GofishError(f"The folder {out} can't be made: {error.strerror}. Choose another.") from error
        target = out / f"{number}-{Path(files[number - 1]).stem}.jpg"
    if os.path.realpath(target) in (os.path.realpath(expanded(file)) for file in files):
        raise GofishError(f"--draw would overwrite {target}, which is to be read. Give it another name.")
    return target


def _described(report: Json) -> str:
    cards = ", ".join(" of ".join(filter(None, (card["rank"], card["suit"]))) for card in report["cards"]) or "no cards"
    return f"{report['file']}: {cards}." + (f" Books: {', '.join(report['books'])}." if report["books"] else "")
