"""Learning a deck from photos or by being shown it, and keeping it."""

import json

import cv2
import numpy as np
import pytest

from assistant.errors import GofishError
from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.learning import card_in
from assistant.seeing.decks.reader import DeckReader
from assistant.seeing.decks.ways_up import decoded
from assistant.storage.decks_file import all_decks, deck_called, path_of
from simulation.camera.deck import face, fanned, held_up
from simulation.camera.picture_deck import DRAWINGS
from simulation.camera.videos import PLACES, TableVideo
from simulation.command import TYPED

BAD_PHOTOS = {
    "blurred": lambda: cv2.GaussianBlur(held_up("star"), (0, 0), 9),
    "no card": lambda: np.full((480, 640, 3), 120, np.uint8),
    "too dark": lambda: held_up("star") // 40,
    "more than one": lambda: np.hstack([held_up("star")[:, 120:520], held_up("cat")[:, 120:520]]),
    "too like the fish": lambda: held_up("fish", left=100),
}


def ranks_in(finder, deck, picture):
    return sorted(card.rank for card in DeckReader(deck, finder).read(picture))


def recoloured(picture):
    return np.ascontiguousarray(picture[..., ::-1])


def test_a_deck_is_learnt_from_photos_listed_read_and_removed(gofish, photo, home):
    photos = [f"{name}={photo(held_up(name))[1:]}" for name in ("fish", "star", "fish")]
    assert gofish.run("deck", "learn", "../My Sea", *photos).stdout == "../My Sea: fish, star.\n"
    assert [each.parent for each in home.parent.rglob("*.jsonl")] == [home / "decks"]
    assert gofish.objects("deck", "list", "--json") == [
        {"decks": [{"name": "../My Sea", "pictures": ["fish", "star"]}]}
    ]

    [seen] = gofish.objects("see", "--deck", "../my sea", "--json", photo(fanned("star star star star"))[1:])
    assert ([(card["rank"], card["suit"]) for card in seen["cards"]], seen["books"]) == ([("star", None)] * 4, ["star"])
    fish, cat = gofish.objects("hand", "--deck", "../my sea", "--json", photos[0][5:], photo(held_up("cat"))[1:])
    assert (fish["say"], cat["cards"]) == (["A fish."], [])

    assert gofish.run("deck", "remove", "../My Sea").returncode == 0
    assert not list((home / "decks").iterdir())
    assert "No deck called" in gofish.refusal("--deck", "../My Sea", *TYPED)


def test_each_bad_photo_gets_its_message_and_the_rest_are_learnt(gofish, photo):
    bad = [f"star={photo(make())[1:]}" for make in BAD_PHOTOS.values()]
    good = [f"{name}={photo(held_up(name))[1:]}" for name in ("fish", "boat")]
    done = gofish.run("deck", "learn", "sea", good[0], *bad, "star=absent.png", "star", good[1])
    assert (done.returncode, done.stdout) == (1, "sea: fish, boat.\n")
    for words, message in zip((*BAD_PHOTOS, "absent.png", "like this"), done.stderr.splitlines(), strict=True):
        assert words in message


def test_only_the_card_is_kept_and_it_may_fill_the_photo(finder):
    on_red = held_up("boat")
    on_red[(on_red == on_red[0, 0]).all(axis=2)] = (0, 0, 255)
    filling = cv2.cvtColor(np.asarray(face("tree", "spades"))[6:-6, 6:-6], cv2.COLOR_RGBA2BGR)
    boat, tree = (card_in(finder, *each, may_fill_it=True) for each in ([on_red], [filling]))
    kept = decoded(boat.called("boat")).astype(int)
    assert (np.abs(kept - (0, 0, 255)).sum(axis=2) < 40).mean() < 0.03
    assert ranks_in(finder, Deck("two", (boat.called("boat"), tree.called("tree"))), held_up("tree")) == ["tree"]


def test_colour_counts_only_if_two_cards_differ_in_nothing_else(finder, toys):
    assert ranks_in(finder, toys, recoloured(held_up("fish"))) == ["fish"]
    both = toys.plus(card_in(finder, recoloured(held_up("fish")), may_fill_it=False).called("goldfish"))
    assert ranks_in(finder, both, recoloured(held_up("fish", left=60))) == ["goldfish"]
    assert ranks_in(finder, both, held_up("fish", left=60)) == ["fish"]


def test_identical_cards_are_counted_one_by_one_and_other_decks_give_nothing(finder, toys):
    video, names = TableVideo(), list(DRAWINGS)[:6]
    for count, name, place in zip((1, 2, 3, 4, 2, 4), names, PLACES[::2], strict=False):
        video.lay_cards([(name, "spades")] * count, -1, place)
    video.lay("K", -1, PLACES[13])
    video.lay("back", -1, PLACES[15])
    read = ranks_in(finder, toys, video.frame(0))
    assert ([read.count(name) for name in names], len(read)) == ([1, 2, 3, 4, 2, 4], 16)


def test_a_damaged_line_costs_one_picture_and_the_file_is_kept(kept, capsys):
    lines = path_of("toys").read_text().splitlines()
    path_of("toys").write_text(damaged := "\n".join([*lines[:2], lines[2][:900], *lines[3:]]))
    assert deck_called("toys").ranks == tuple(each for each in DRAWINGS if each != "star")
    assert "damaged" in capsys.readouterr().err
    assert path_of("toys").with_suffix(".damaged").read_text() == damaged


def test_a_newer_deck_is_left_alone(kept, gofish, photo):
    header, rest = path_of("toys").read_text().split("\n", 1)
    path_of("toys").write_text(newer := f"{json.dumps(json.loads(header) | {'version': 2})}\n{rest}")
    assert "Upgrade" in gofish.refusal("deck", "learn", "toys", f"cat={photo(held_up('cat'))[1:]}")
    assert (all_decks(), path_of("toys").read_text()) == ([], newer)


@pytest.mark.parametrize("name", ["", " ", "x" * 41, "a\x1b[2Jb"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(GofishError, match="ordinary characters"):
        path_of(name)
