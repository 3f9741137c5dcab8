"""Ordinary decks that aren't lettered in English."""

import pytest

from assistant.seeing.held import HeldCardReader
from assistant.seeing.pictures import load_picture
from assistant.seeing.reader import CardReader
from simulation.camera.deck import fanned, held_up
from simulation.command import DEALT, TYPED


def ranks_in(reader, picture):
    return sorted(card.rank for card in reader.read(picture))


@pytest.mark.parametrize("hand", ["1s Vh Dd Rc", "As Bh Dd Kc", "As Bh Vd Hc", "Es Bh Dd Kc"])
def test_each_countrys_letters_are_read_with_no_set_up(hand):
    assert ranks_in(CardReader(), fanned(hand)) == ["A", "J", "K", "Q"]


@pytest.mark.parametrize(("king", "rank"), [("R", "J"), ("H", "Q")])
def test_a_v_is_not_named_until_the_rest_of_the_deck_settles_it(king, rank):
    reader = HeldCardReader()
    assert reader.read(held_up("V"))[0].hint == "which_v"
    assert reader.read(held_up(king))[0].rank == "K"
    assert reader.read(held_up("V"))[0].rank == rank


@pytest.mark.parametrize(("answer", "rank"), [("Yes", "J"), ("No", "Q"), ("It's a Dutch deck", "Q")])
def test_a_book_of_vs_is_asked_about_once_and_then_scored(gofish, photo, answer, rank):
    typed = [photo(fanned("Vs Vh Vd Vc")), answer]
    _, asked, *_, last = gofish.objects(*DEALT, *TYPED, typed="\n".join(typed))
    assert (asked["say"], asked["expects"]) == (["I can see a V. Is that the jack in this deck?"], "yes_no")
    assert [each for books in last["state"]["books"].values() for each in books] == [rank]


@pytest.mark.parametrize(("rank", "suit"), [("3", "hearts"), ("8", "clubs"), ("K", "spades"), ("A", "diamonds")])
def test_a_giant_face_with_its_pip_beside_the_rank(rank, suit):
    glimpse, _ = HeldCardReader().read(held_up(rank, suit, is_giant=True))
    assert (glimpse.rank, glimpse.suit) == (rank, suit)


def test_a_joker_is_named_and_has_no_suit(gofish, photo):
    [joker] = gofish.objects("hand", "--json", photo(held_up("joker"))[1:])
    assert ([(card["rank"], card["suit"]) for card in joker["cards"]], joker["say"]) == (
        [("joker", None)],
        ["A joker."],
    )


@pytest.mark.parametrize("letter", "GMNWXYZ?")
def test_a_glyph_that_is_no_rank_is_never_named(letter):
    assert HeldCardReader().read(held_up(letter, "diamonds"))[1] == ()


def test_the_real_german_jack_and_french_king(faults):
    glimpses = [
        HeldCardReader().read(load_picture(faults / each))[0] for each in ("german-jack.jpg", "french-king.jpg")
    ]
    assert [(each.rank, each.suit) for each in glimpses] == [("J", "diamonds"), ("K", "diamonds")]


def test_the_real_french_queens_and_kings(faults):
    photo = load_picture(faults.parent / "other-decks" / "french" / "DRpckt_107.jpg")
    assert ranks_in(CardReader(), photo) == [*"KKKKQQQQ"]
