"""`gofish deck`, and what `--deck` means to the other commands."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from assistant.cli.options import as_typed
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.game.rules import checked_pictures
from assistant.language.text import printable
from assistant.seeing.decks.deck import Deck
from assistant.storage.decks_file import all_decks, deck_called, deck_so_far, write_deck
from assistant.storage.home import NO_CAMERA
from assistant.storage.saved_format import Options
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.seeing.decks.finding import CardFinder
    from assistant.session.wiring import DeviceOptions

_TROUBLES = {
    "no_card": "shows no card that I can make out. Take another, with the whole card in view.",
    "two_cards": "shows more than one card. Take another, of just the one.",
    "too_dark": "is too dark. Take another, in better light.",
    "blurred": "is blurred. Take another, holding still.",
    "too_far": "has too small a card. Take another, from closer.",
    "covered": "shows only a part of the card. Take another, with all of it in view.",
}


def to_play_with(name: str | None) -> tuple[str | None, tuple[str, ...]]:
    """Its name as it is kept, and its pictures."""
    if name is None:
        return None, ()
    if len((deck := deck_called(name)).names) < 2:
        raise GofishError(f"The deck {deck.name!r} has only one picture. Add more with: gofish deck learn")
    return deck.name, deck.names


def learn_from_photos(name: str, photos: Sequence[str], *, as_json: bool) -> bool:
    """Whether they were all learnt. One that isn't doesn't stop the rest."""
    from assistant.seeing.decks.finding import CardFinder

    deck, finder, all_learnt = deck_so_far(name), CardFinder(), True
    for photo in photos:
        picture, _, file = photo.partition("=")
        report = {"file": file, "picture": str(as_typed(picture))}
        try:
            write_deck(deck := _with(deck, report["picture"], file, finder))
        except GofishError as error:
            warn(str(error))
            report["error"], all_learnt = str(error), False
        if as_json:
            print(json.dumps(report), flush=True)
    if deck.pictures and not as_json:
        print(printable(_described(deck)))
    return all_learnt


def _with(deck: Deck, name: str, file: str, finder: "CardFinder") -> Deck:
    from assistant.seeing.decks.learning import card_in, lookalike
    from assistant.seeing.pictures import load_picture

    if not file:
        raise GofishError(f"Give each picture its name and its photo, like this: whale=whale.jpg. I got: {name[:60]}")
    name = next((each for each in deck.names if each.partition("/")[0].casefold() == name.strip().casefold()), name)
    try:
        name = checked_pictures([*(each for each in deck.names if each != name), name])[-1]
    except ValueError as error:
        raise GofishError(f"{name[:60]!r} can't be one of this deck's pictures. {error}.") from error
    if isinstance(card := card_in(finder, load_picture(given_path(file)), may_fill_it=True), str):
        raise GofishError(f"{file} {_TROUBLES[card]}")
    if other := lookalike(finder, deck, picture := card.called(name)):
        raise GofishError(
            f"{file} looks too like the {other} to be the {picture.rank}. Check that it's the right photo."
        )
    return deck.plus(picture)


def learn_by_voice(name: str, options: Options, devices: "DeviceOptions") -> None:
    from assistant.activities.showing_a_deck import ShowingADeck
    from assistant.cli.doctor.first_run import ready_to_listen
    from assistant.language.pack import chosen_pack
    from assistant.language.parser import Parser
    from assistant.session.wiring import Extras, wired

    deck, usual = deck_so_far(name), devices.settings().camera
    camera = options.camera or (usual if usual.casefold() not in ("", NO_CAMERA) else "0")
    options = options.model_copy(update={"camera": camera})
    with (
        ready_to_listen(options, devices),
        wired(ShowingADeck(), Parser(chosen_pack()), options, devices, Extras()) as (session, loop),
    ):
        session.notice(*session.decks.teach(deck))
        loop.run()


def list_decks(*, as_json: bool) -> None:
    decks = sorted(all_decks(), key=lambda deck: deck.name.casefold())
    if as_json:
        print(json.dumps({"decks": [{"name": deck.name, "pictures": list(deck.ranks)} for deck in decks]}))
    else:
        print(
            "\n".join(printable(_described(deck)) for deck in decks)
            or "No deck has been learnt. Try: gofish deck learn NAME"
        )


def _described(deck: Deck) -> str:
    return f"{deck.name}: {', '.join(deck.ranks)}."
