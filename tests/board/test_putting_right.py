"""The board's buttons for a real game, without a browser."""

import json

import pytest

from assistant.devices.browser.bodies import Press
from assistant.devices.browser.pages import art
from assistant.devices.browser.public_view import PublicView
from assistant.game.rules import Rules
from assistant.language.labels import ICONS
from assistant.messages.characters import FOR_PEOPLE, PITCHES
from simulation.rig import Reports, dealt_game
from tests.support.learning import coached, practice

TWO_TURNS = ("Ben, any kings?", "Two", "Grandpa, any fives?", "Go fish", "I missed")
TWO_TURNS += ("Maya, any nines?", "Three", "I have a book of nines", "Grandpa, any twos?", "Go fish", "I missed")


class Viewer:
    def __init__(self, session=None, **rules):
        self.session = session or dealt_game(Rules(**rules), ("Maya", "Ben", "Grandpa"), has_a_clock=True)[0]
        self.public, self.reports = PublicView("board", self.session.take, has_a_pond=True), Reports(self._show)
        self.session.add_a_screen(self.reports)
        self.session.notice()

    def _show(self, shown):
        self.view = json.loads(self.public.of(shown))

    def says(self, *lines):
        for text in lines:
            self.session.typed(text)
        return " ".join(self.reports.all[-1]["say"])

    def opened(self, button):
        return self.public.take(Press(button=button["id"]))

    def taps(self, button, *labels):
        for label in labels:
            button = next(each for each in self.opened(button) if label in each["label"])
        assert self.opened(button) is True
        return self.state

    def choice(self, label):
        return next(each for each in self.view["choices"] if each["label"] == label)

    def seat(self, name):
        return next(each["play"] for each in self.view["seats"] if each["name"] == name)

    @property
    def labels(self):
        return [each["label"] for each in self.view["choices"]]

    @property
    def state(self):
        return self.reports.all[-1]["state"]


@pytest.fixture
def board():
    (viewer := Viewer()).says(*TWO_TURNS)
    return viewer


def as_if(old, new):
    (viewer := Viewer()).says(*(new if each == old else each for each in TWO_TURNS))
    return viewer.session.host.referee.position.log.events_after(0), viewer.state


@pytest.mark.parametrize(
    ("labels", "old", "new"),
    [
        (("1. Maya asks Ben", "another card", "Queen"), "Ben, any kings?", "Ben, any queens?"),
        (("1. Maya asks Ben", "else was asked", "Grandpa"), "Ben, any kings?", "Grandpa, any kings?"),
        (("2. Ben hands over", "One was"), "Two", "One"),
    ],
)
def test_a_move_long_ago_is_changed_and_all_since_is_kept(board, labels, old, new):
    state = board.taps(board.view["moves_button"], *labels)
    assert (board.session.host.referee.position.log.events_after(0), state) == as_if(old, new)


def test_an_answer_can_be_turned_round():
    (board := Viewer()).says("Ben, any kings?", "Go fish", "I missed")
    state = board.taps(board.view["moves_button"], "Go fish", "Two were")
    assert (state["turn"], state["hands"], state["stock"]) == ("Maya", {"Maya": 9, "Ben": 5, "Grandpa": 7}, 31)
    state = board.taps(board.view["moves_button"], "hands over", "It was go fish")
    assert (state["turn"], state["hands"], state["stock"]) == ("Ben", {"Maya": 8, "Ben": 7, "Grandpa": 7}, 30)


def test_an_ask_that_never_happened_takes_its_answer_with_it(board):
    before = board.state
    state = board.taps(board.view["moves_button"], "1. Maya asks Ben", "didn't happen")
    assert (state["hands"]["Maya"], state["turn"]) == (before["hands"]["Maya"] - 2, before["turn"])


@pytest.mark.parametrize(
    ("labels", "books"),
    [
        (("someone else's", "Grandpa"), {"Grandpa": ["9"]}),
        (("another card", "Six"), {"Ben": ["6"]}),
        (("didn't happen",), {}),
    ],
)
def test_a_book_is_put_right_by_tapping_it(labels, books):
    (board := Viewer()).says("Ben has a book of nines", "Grandpa, any fives?", "Go fish", "Maya, any twos?", "Go fish")
    state = board.taps(board.seat("Ben")["books"][0]["button"], *labels)
    assert {name: ranks for name, ranks in state["books"].items() if ranks} == books


def test_a_score_is_put_right_by_tapping_it(board):
    assert board.taps(board.seat("Maya")["score_button"], "Two")["score"] == {"Maya": 2, "Ben": 1, "Grandpa": 0}


@pytest.mark.parametrize("player", ["Ben", "Grandpa"])
def test_another_turn_drops_the_waiting_ask_and_invents_no_draw(player):
    dealt = (board := Viewer()).state
    board.says("Ben, any kings?")
    assert board.taps(board.view["turn_button"], player) == dealt | {"turn": player}


@pytest.mark.parametrize("lines", [("I missed",), ("It's Ben's turn",), ("Ben had a king", "Yes")])
def test_a_lucky_draw_is_named_and_is_not_offered_once_the_draw_is_settled(lines):
    (board := Viewer()).says("Ben, any kings?", "Go fish")
    assert {"Maya got it", "Maya missed"} <= set(board.labels)
    board.says(*lines)
    assert not [each for each in board.labels if "got it" in each]


def test_a_card_kept_back_two_asks_ago_is_the_one_ruled_on_and_stays_marked():
    (board := Viewer()).says("Ben, any kings?", "One", "Ben, any fives?", "One", "Ben, any twos?", "Go fish")
    board.taps(board.choice("More"), "Put something right", "kept a card back", "Ben", "King")
    assert "can't score kings" in board.says("Yes")
    board.says("Maya, any nines?", "Go fish")
    assert [each["words"] for each in board.seat("Ben")["rulings"]] == ["Kept kings back"]
    assert "Ben kept kings back" in board.says("Catch me up")


def test_what_is_undone_can_be_redone_until_another_move_is_made(board):
    latest = board.state
    assert "Redo" not in board.labels
    board.says(*["Undo"] * 4)
    assert board.state != latest
    board.taps(board.choice("Redo"))
    board.says("Redo", "Whose turn is it?", "Redo that", "Redo")
    assert (board.state, "Redo" in board.labels) == (latest, False)
    board.says("Undo", "Undo", "Two")
    assert board.says("Redo") == "There's nothing to put back."


def test_a_button_is_stale_once_anything_has_changed_but_not_after_chatter_or_a_question(board):
    undo, again = board.choice("Undo"), board.choice("Say that again")
    board.says("Pass the biscuits", "What's the score?")
    after = board.taps(undo)
    assert (board.opened(undo), board.state) == (False, after)
    board.says("Redo")
    assert (board.opened(undo), board.opened(again)) == (False, True)


def test_no_winner_is_shown_before_the_last_books():
    board = Viewer(ends_on_empty_stock=True)
    board.says("Maya has a book of twos", "The stock has one card", "Ben, any kings?", "Go fish")
    assert (board.view["headline"], board.view["is_won"]) == ("Any last books?", False)
    assert board.seat("Maya")["badge"] is None
    board.says("No")
    assert (board.view["headline"], board.view["is_won"]) == ("Maya wins!", True)


def test_a_guess_looks_like_one():
    board = Viewer()
    assert not board.view["is_unsure"]
    board.says("Any kings?", "Any fives?", "Any twos?", "Book!")
    assert board.view["is_unsure"] and board.view["headline"].endswith("I think")
    assert [each["play"]["is_unsure"] for each in board.view["seats"]].count(True) == 1


def test_the_count_up_shows_who_has_counted_and_offers_the_numbers_in_order(board):
    board.says("Let's count up", "Two")
    assert (board.view["screen"], [each["play"]["score"] for each in board.view["seats"]]) == (
        "counting",
        ["2", "?", "?"],
    )
    assert [each["count"] for each in board.view["choices"] if each["place"] == "main"] == list(range(14))


def test_the_coach_has_a_hint_that_lights_a_button_and_never_suggests_what_was_just_refused():
    board = Viewer(coached("Maya,Dad").session)
    board.says("Dad, any kings?", "Go fish", "I missed", "Maya, any fives?", "Go fish", "I missed")
    assert "kings" not in board.says("What do I do?")
    board.taps(board.choice("Hint"))
    assert [each["label"] for each in board.opened(board.choice("Ask Dad")) if each.get("is_lit")] == ["Five"]
    assert board.choice("Ask Dad")["is_lit"]


def test_every_icon_and_character_is_drawn():
    assert all(f'id="art-{name}"' in art() for name in (*ICONS.values(), *FOR_PEOPLE, *PITCHES))


def test_a_practice_games_cards_keep_their_own_suits_as_they_move():
    talk = practice(seed=3, rules=Rules(book_size=2, hand_size=5))
    board, laid, given = Viewer(talk.session), {}, 0

    def named(cards):
        return {(each["rank"], each["suit"]) for each in cards}

    while not talk.over:
        held = named(board.view["cards"])
        if talk.session.step.continues:
            talk.session.silence()
        else:
            board.says(talk.says("What do I do?").rpartition("Say: ")[2])
        laid |= {each["number"]: named(each["cards"]) for each in board.view["moves"] if each["kind"] == "book"}
        if (move := board.view["moves"][-1])["kind"] == "give" and move["from"] == "Maya":
            given += 1
            assert named(move["cards"]) <= held
    shelves = named(book["card"] for seat in board.view["seats"] for book in seat["play"]["books"])
    assert (len(set().union(*laid.values())), len(shelves)) == (52, 26)
    assert given > 2
