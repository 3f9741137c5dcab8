import math
from collections.abc import Callable, Sequence

import pytest

from assistant.game.sightings import Sighting
from assistant.seeing.cards import Card, Corner, Point
from assistant.seeing.tracker import BookTracker, sightings_in_photo
from simulation.camera.deck import named

SIZE = (1000, 600)
KINGS = "Kc Kd Kh Ks"


def fanned(cards: str, x: float = 200, y: float = 300, size: float = 20) -> list[Card]:
    """Each shows its top corner, and a card by itself shows the opposite one too."""
    opposite = [Corner((x + 4 * size, y + 6 * size), (x + 4 * size, y + 5 * size))] if " " not in cards else []
    return [
        Card(rank, suit, (0, 0, 0, 0), 1, (Corner((x + step * size, y), (x + step * size, y + size)), *opposite))
        for step, (rank, suit) in enumerate(named(cards))
    ]


class View:
    """Feeds a tracker five readings a second."""

    def __init__(self, book_size: int = 4) -> None:
        self.tracker = BookTracker(book_size)
        self.seconds = 0.0

    def films(
        self, scene: Callable[[float], list[Card]], seconds: float = 3, movement: Sequence[Point] = ()
    ) -> list[Sighting]:
        seen = []
        for step in range(round(seconds * 5)):
            self.seconds += 0.2
            seen += self.tracker.observe(self.seconds, scene(step / 5), SIZE, movement)
        return seen

    def sees(self, cards: list[Card], seconds: float = 3) -> list[Sighting]:
        return self.films(lambda _: cards, seconds)

    def is_shown(self, cards: str) -> list[Sighting]:
        return self.films(lambda t: fanned(cards, 400 + 8 * math.sin(5 * t), 300 + 8 * math.cos(4 * t))) + self.sees([])


def counts(sightings: list[Sighting]) -> list[tuple[str, int]]:
    return [(seen.rank, seen.cards) for seen in sightings]


def test_a_laid_book_is_reported_once_with_its_place() -> None:
    assert View().sees(fanned(KINGS), 60) == [Sighting("K", 4, (0.23, 0.3))]


def test_a_glimpse_is_not_enough() -> None:
    view = View()
    assert view.sees(fanned(KINGS), 0.4) + view.sees([]) == []


def test_a_card_misread_as_it_is_laid_does_not_hold_a_book_back() -> None:
    view = View()
    assert counts(view.sees(fanned("Kc Kd Kh 7s"), 0.2) + view.sees(fanned(KINGS), 1)) == [("K", 4)]


def test_one_index_by_itself_is_not_a_pile() -> None:
    assert View().sees(fanned(KINGS)[:1], 10) == []


def test_piles_that_touch_are_told_apart() -> None:
    view = View()
    assert counts(view.sees(fanned("Kc")) + view.sees(fanned("Kc") + fanned("5h", 255))) == [("K", 1), ("5", 1)]


def test_a_card_missed_now_and_then_does_not_matter() -> None:
    assert counts(View().films(lambda t: fanned(KINGS)[: 3 if round(t * 5) % 4 == 1 else 4])) == [("K", 4)]


def test_a_card_imagined_now_and_then_makes_no_book() -> None:
    assert counts(View().films(lambda t: fanned(KINGS)[: 4 if round(t * 5) % 3 == 1 else 3], 10)) == [("K", 3)]


def test_a_book_that_is_covered_or_moved_is_not_reported_again() -> None:
    view = View()
    view.sees(fanned(KINGS))
    assert (
        view.sees([], 60) + view.sees(fanned("Kc")) + view.sees(fanned(KINGS)) + view.sees(fanned(KINGS, 800, 100))
        == []
    )


def test_a_group_is_reported_again_only_when_it_gains_cards() -> None:
    view = View()
    seen = [
        sighting
        for cards in ("Kc", "Ks", "Kc Kd Kh", "Kc Kd", "Kc Kd Kh", KINGS)
        for sighting in view.sees(fanned(cards))
    ]
    assert counts(seen) == [("K", 1), ("K", 3), ("K", 4)]


def test_a_card_that_was_picked_up_long_ago_is_news_somewhere_else() -> None:
    view = View()
    view.sees(fanned("Kc"))
    assert view.sees([], 30) + view.sees(fanned("Kc")) + view.sees(fanned("Kc", 450)) == []
    assert counts(view.sees([], 30) + view.sees(fanned("Kc", 800))) == [("K", 1)]


def test_a_book_held_up_has_no_place_and_is_not_news_when_laid() -> None:
    view = View()
    assert view.is_shown(KINGS) + view.sees(fanned(KINGS)) == [Sighting("K", 4, None)]


def test_cards_against_the_lens_are_held_however_still() -> None:
    view = View()
    assert view.sees(fanned("5c 5d", size=70)) + view.sees(fanned(KINGS, size=70)) == [Sighting("K", 4, None)]


def test_a_book_carried_across_is_reported_where_it_lands() -> None:
    assert View().films(lambda t: fanned(KINGS, 200 + 200 * min(t, 2)), 4) == [Sighting("K", 4, (0.63, 0.3))]


@pytest.mark.parametrize("cards", ["Kc", "Kc Kd Kh"])
def test_cards_shown_on_a_catch_are_not_reported(cards: str) -> None:
    assert View().is_shown(cards) == []


def test_a_few_cards_wait_for_the_hand_to_leave() -> None:
    view = View()
    assert view.films(lambda _: fanned("Kc Kd"), 5, movement=[(230, 360)]) == []
    assert counts(view.films(lambda _: fanned("Kc Kd"), 1.4, movement=[(900, 100)])) == [("K", 2)]


@pytest.mark.parametrize(
    ("book_size", "hand"), [(4, f"3c {KINGS} 9d"), (4, "3c 4d"), (2, "3c Kc Kd 9d"), (2, "Kc Kd 5h 5s")]
)
def test_a_hand_in_view_is_never_reported(book_size: int, hand: str) -> None:
    view = View(book_size)
    assert view.is_shown(hand) + view.sees(fanned(hand), 10) == []


def test_a_hand_stays_secret_when_its_other_cards_are_missed_for_a_while() -> None:
    assert View(2).films(lambda t: fanned("Kc Kd 9d")[: 3 if t % 1.4 < 0.1 else 2], 10) == []


@pytest.mark.parametrize(("book_size", "first", "second"), [(4, KINGS, "5c 5d 5h 5s"), (2, "Kc Kd", "5h 5s")])
def test_a_book_laid_against_an_earlier_one_is_told_apart(book_size: int, first: str, second: str) -> None:
    view = View(book_size)
    count = len(first.split())
    assert counts(view.sees(fanned(first)) + view.sees(fanned(f"{first} {second}"))) == [("K", count), ("5", count)]


def test_a_pair_that_pushes_an_earlier_one_along_is_not_a_hand() -> None:
    view = View(2)
    assert counts(view.sees(fanned("Kc Kd")) + view.sees(fanned("Kc Kd 5h 5s", 150))) == [("K", 2), ("5", 2)]


def test_two_books_laid_together_are_both_reported() -> None:
    assert counts(View().sees(fanned(f"{KINGS} 5c 5d 5h 5s"))) == [("K", 4), ("5", 4)]


@pytest.mark.parametrize("x", [240, 800])
def test_a_second_pair_of_the_same_rank_is_reported(x: int) -> None:
    view = View(2)
    first = fanned("Kc Kd")
    assert counts(view.sees(first) + view.sees(first + fanned("Kh Ks", x), 10)) == [("K", 2), ("K", 2)]


def test_a_second_pair_shown_is_reported_but_the_first_shown_again_is_not() -> None:
    view = View(2)
    assert [len(view.is_shown(pair)) for pair in ("Kc Kd", "Kc Kd", "Kh Ks", "Kc Kd")] == [1, 0, 1, 0]


def test_two_pairs_pushed_together_and_apart_are_not_reported_again() -> None:
    view = View(2)
    apart = fanned("Kc Kd") + fanned("Kh Ks", 800)
    assert len(view.sees(apart)) == 2
    assert view.sees(fanned(KINGS)) + view.sees(apart) == []


def test_an_undone_book_is_news_only_after_it_has_been_taken_away() -> None:
    view = View()
    view.sees(fanned(KINGS))
    view.tracker.forget("K")
    assert view.sees(fanned(KINGS), 30) + view.sees([], 2) + view.sees(fanned(KINGS)) == []
    assert counts(view.sees([], 10) + view.sees(fanned(KINGS))) == [("K", 4)]


@pytest.mark.parametrize(
    ("book_size", "cards", "expected"),
    [
        (4, fanned(f"3c {KINGS} 9d"), [("K", 4)]),
        (4, fanned("Kc Kd Kh"), [("K", 3)]),
        (4, fanned("Kc Kd Kh 9d"), []),
        (4, fanned("Kc") + fanned("9d", 800), []),
        (4, [], []),
        (2, fanned("Kc Kd") + fanned("9d", 800), [("K", 2)]),
        (2, fanned("Kc Kd 9d"), []),
        (2, fanned(KINGS), [("K", 2), ("K", 2)]),
    ],
)
def test_a_photo_is_seen_as_if_the_camera_had_settled(
    book_size: int, cards: list[Card], expected: list[tuple[str, int]]
) -> None:
    assert counts(sightings_in_photo(cards, SIZE, book_size)) == expected
