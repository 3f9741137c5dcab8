"""A fan, places that are never guessed, and the private words that keep her in the game."""

import re

import cv2
import pytest

from assistant.storage import past_games
from simulation.camera.deck import fanned
from tests.support.blind_table import ORDINALS, PrivateTable

HAND = "3c 10h Ks 7d 10s Kh Kd"
IN_ORDER = "From the left: three, ten, king, seven, ten, king and king."
UNCOUNTED = ("Ben, any threes?", "Here you go", "Never mind")


@pytest.fixture
def game(tmp_path):
    game = PrivateTable(tmp_path)
    game.fans(HAND)
    return game


def names_a_place(words):
    return "from the left:" in words.lower() or bool(set(re.findall(r"\w+", words)) & set(ORDINALS))


def test_a_photo_of_a_fan_is_read_whole(tmp_path):
    cv2.imwrite(str(tmp_path / "fan.png"), fanned(HAND))
    assert PrivateTable(tmp_path).says(f"@{tmp_path}/fan.png") == ("", f"You have seven cards. {IN_ORDER}")


@pytest.mark.parametrize(
    ("cards", "hidden", "whispered"),
    [
        ("10h Ks 7d 10s Kh Kd", "left", "I can see six of seven. Spread the left ones."),
        ("10h Ks 7d 10s Kh", None, "I can see five of seven. Spread them all a little more."),
        (f"{HAND} 2s", None, "I can see eight cards, and I had counted seven. If you have eight, tell the table"),
    ],
)
def test_a_fan_with_the_wrong_number_of_cards_is_never_taken_for_the_hand(tmp_path, cards, hidden, whispered):
    game = PrivateTable(tmp_path)
    assert game.fans(cards, hidden=hidden).startswith(whispered)
    assert "ten" not in game.presses_space()


def test_the_known_order_shows_which_cards_to_spread(game):
    assert game.fans("3c 10h Ks 7d 10s Kd") == "I can see six of seven. Spread the right ones."


def test_a_fan_finds_the_drawn_card_wherever_she_has_put_it(game):
    game.says("Ben, any sevens?", "Go fish")
    assert game.fans("3c 10h Ks 7d 7s 10s Kh Kd") == (
        "You drew a seven. That's what you asked for. Show it, and say: I got it. "
        "From the left: three, ten, king, seven, seven, ten, king and king."
    )
    assert game.says("What did I just pick up?") == ("", "You drew a seven.")


def test_after_an_uncounted_handover_she_is_asked_to_show_them_and_no_later_place_is_named(game):
    assert "Show me each of your threes" in game.says(*UNCOUNTED[:2])[1]
    game.says("Never mind", "Maya, any tens?", "Go fish")
    game.holds_up("9h")
    assert not names_a_place(game.presses_space())
    whispered = game.says("...", "Grandma, any nines?")[1]
    assert whispered.startswith("Ben wants your nines, and you have some.")
    assert "Show me each of your threes" in whispered
    game.holds_up("3h 3d")
    assert game.says("Where are my nines?")[1] == "You have one nine: tenth from the left."


def test_a_fan_settles_an_uncounted_handover_and_later_cards_go_to_its_right(game, tmp_path):
    game.says(*UNCOUNTED)
    assert game.fans("10h Ks 7d 10s Kh Kd 3h 3d").startswith("I can see eight, but not all of them.")
    game.fans(f"3h 3d {HAND}")
    game.says("Maya, any tens?", "Go fish")
    game.holds_up("9h")
    whole = "From the left: three, three, three, ten, king, seven, ten, king, king and nine."
    assert game.presses_space() == whole
    game.autosave.close()
    assert PrivateTable(tmp_path, resumed=past_games.to_resume()).presses_space() == whole


@pytest.mark.parametrize(
    "words",
    ["I dropped my cards", "Grandma dropped her cards", "My cards are all mixed up", "I've just sorted my hand"],
)
@pytest.mark.parametrize("looks", ["in a fan", "one at a time"])
def test_dropped_cards_have_no_places_until_it_has_looked_again(game, words, looks):
    assert "Show me them again" in game.says(words)[1]
    assert game.says("It's Ben's turn", "Grandma, any aces?")[1].endswith("Say go fish.")
    for question in ("What do I have?", "Where are my tens?", "What's my third card?", "What's my last card?"):
        assert not names_a_place(whispered := game.says(question)[1])
        assert "Show me them again" in whispered
    (game.fans if looks == "in a fan" else game.holds_up)("Kd Kh 10s 7d Ks 10h 3c")
    assert game.presses_space() == "From the left: king, king, ten, seven, king, ten and three."


@pytest.mark.parametrize(
    "words", ["Ben: I dropped my cards", "Ben dropped his cards", "Ben: My cards are all mixed up"]
)
def test_someone_elses_dropped_cards_change_nothing(game, words):
    assert game.says(words)[1] == ""
    assert game.presses_space() == IN_ORDER


@pytest.mark.parametrize(
    ("talk", "warning", "mended"),
    [
        ("It's Ben's turn|Grandma, any tens?|Go fish", "you do have two tens: second and fifth", "Sorry, I have two"),
        ("It's Ben's turn|Grandma, any sevens?|No", "you do have one seven: fourth", "Sorry, I have one"),
        ("It's Ben's turn|Grandma, any tens?|One", "you still have one ten", "One more"),
        ("Ben, any fives?", "you have no fives", "Never mind"),
    ],
)
def test_a_slip_gets_a_private_word_at_once_and_can_be_taken_back_with_no_penalty(game, talk, warning, mended):
    aloud, whispered = game.says(*talk.split("|"))
    assert f"Wait, {warning}" in whispered
    assert "Wait" not in aloud
    game.says(mended)
    state = game.session.step.state
    assert (state.ask, state.stock.exact, state.hand("Grandma").exact) == (
        None,
        31,
        len(game.presses_space().split(",")) + 1,
    )
    assert not any(report["flags"] for report in game.reports.all)


def test_she_hears_that_she_is_being_asked_even_with_no_name_or_an_unread_hand(game, tmp_path):
    assert (
        game.says("It's Ben's turn", "Got any tens?")[1]
        == "If it's you, you have two tens: second and fifth from the left."
    )
    unread = PrivateTable(tmp_path, "Ben,Grandma,Maya")
    assert unread.says("Grandma, any tens?")[1] == "Ben is asking you for tens. Seven more to show."


def test_her_draw_for_dealer_is_read_to_her_alone(tmp_path):
    game = PrivateTable(tmp_path, None)
    assert "Grandma, what did you draw?" in game.says("Grandma and Ben", "No")[0]
    assert game.holds_up("9h") == "You drew a nine. Tell the table."
    assert "Ben, what did you draw?" in game.says("A nine")[0]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What did I just pick up?", "You drew a nine."),
        ("Which card did I draw?", "You drew a nine."),
        ("What's my third card?", "Third from the left: king."),
        ("What's the card on the right?", "Eighth from the left: nine."),
        ("What's my twelfth card?", "You have eight cards."),
        ("Who asked for kings?", "Ben asked for kings."),
        ("Has anyone asked for fives?", "Nobody has asked for fives yet."),
    ],
)
def test_it_recalls_her_cards_and_what_was_said_in_public(game, question, answer):
    game.says("Ben, any threes?", "Go fish")
    game.holds_up("9h")
    game.says("...", "Maya, any kings?", "Go fish")
    assert game.says(question) == ("", answer)
