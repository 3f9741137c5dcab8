import json
import re
import stat

import pytest

from assistant.devices.browser.board import Board
from assistant.storage import past_games, saves
from simulation.rig import Reports
from tests.support.blind_table import BlindGame, PrivateTable

HAND = "3c 10h Ks 7d 10s Kh Kd"


@pytest.fixture
def game(tmp_path):
    game = PrivateTable(tmp_path)
    game.holds_up(HAND)
    return game


@pytest.mark.parametrize(
    ("preset", "players", "seed", "shows_what_she_is_given"),
    [
        ("classic", ("Grandma", "Ben"), 0, True),
        ("ocean", ("Ben", "Grandma", "Maya"), 1, False),
        ("pairs", ("Maya", "Ben", "Grandma"), 2, False),
    ],
)
def test_a_whole_game_by_ear_and_camera_alone(tmp_path, preset, players, seed, shows_what_she_is_given):
    game = BlindGame(tmp_path, preset, players, seed, shows_what_she_is_given=shows_what_she_is_given)
    assert game.play().endswith("Play again?")
    assert game.referee.reports.all[-1]["state"]["score"] == game.score
    assert min(game.tally[deed] for deed in ("shown", "asks", "handovers", "books")) > 0
    assert not list(saves.games_folder().glob("*.hand"))


def test_it_says_what_she_holds_and_where_and_what_she_drew(game):
    assert game.opening[1].startswith("Show me your seven cards")
    assert game.earpiece.said[-1] == "You have a three, a seven, two tens and three kings."
    assert game.presses_space() == "From the left: three, ten, king, seven, ten, king and king."
    assert "Show me the card that you draw" in game.says("Ben, any threes?", "Go fish")[1]
    assert game.shows("9h") == "You drew a nine."
    assert game.says("Grandma, any tens?")[1] == "Ben wants your tens: second and fifth from the left."
    assert (
        game.says("I have two", "Grandma, any aces?")[1] == "Ben is asking you for aces. You have no aces. Say go fish."
    )
    game.says("Go fish", "...", "Ben, any twos?", "Go fish", "...")
    assert "You have four kings: second, fourth, fifth and seventh" in game.says("Maya, any kings?", "Just one")[1]


def test_the_same_card_twice_or_a_strange_one_changes_nothing(tmp_path):
    game = PrivateTable(tmp_path)
    assert game.shows("3c 10h 3c") == "The three of clubs again: first from the left. Five more to show."
    game.shows(HAND)
    before = game.presses_space()
    assert "wasn't expecting a new card" in game.shows("Ah")
    assert game.presses_space() == before


def test_undo_puts_the_cards_back_in_their_places(game):
    before = game.presses_space()
    game.says("It's Ben's turn", "Grandma, any sevens?", "Just one")
    assert "The seven goes back in, fourth from the left." in game.says("Undo")[1]
    assert game.presses_space() == before


def test_a_card_that_she_has_handed_over_is_not_the_one_she_drew(game):
    game.says("Ben, any threes?", "Go fish", "...", "Grandma, any sevens?", "One")
    assert game.holds_up("7d") == "That's the seven of diamonds, which has left your hand. One more to show."
    game.holds_up("9h")
    assert game.presses_space() == "From the left: three, ten, king, ten, king, king and nine."


@pytest.mark.parametrize(
    ("talk", "whispered"),
    [
        ("It's Grandma's turn|Ben, any sevens?|One", "The seven of diamonds."),
        ("Ben is leaving|It's Grandma's turn|Maya, any threes?|Go fish", "You drew a seven."),
    ],
)
def test_a_card_can_come_back_from_a_player_or_by_way_of_the_stock(game, talk, whispered):
    game.says("It's Ben's turn", "Grandma, any sevens?", "One", *talk.split("|"))
    assert game.holds_up("7d") == whispered


@pytest.mark.parametrize(
    ("talk", "whispered"),
    [
        (
            "Grandma, any tens?|Two|No, I said kings",
            "Give Ben your kings: second and fourth from the left. The ten goes back in, second from the left. "
            "The ten goes back in, fourth from the left. You still have one king: fifth from the left.",
        ),
        (
            "Grandma, any threes?|One|No, I said sevens",
            "Give Ben your seven: third from the left. The three goes back in, first from the left.",
        ),
        ("Maya, any tens?|Two|Not Maya, Grandma", "Give Ben your tens: second and fifth from the left."),
        ("Grandma, any tens?|One|No, I said two", "If you kept a ten back, hand it over: fourth from the left."),
        (
            "Grandma, any tens?|Go fish|...|Grandma had a ten!|Yes",
            "Give Ben your ten: second from the left. You still have one ten: fourth from the left.",
        ),
    ],
)
def test_she_is_told_which_cards_a_correction_or_a_ruling_takes(game, talk, whispered):
    assert game.says("It's Ben's turn", *talk.split("|"))[1] == whispered


@pytest.mark.parametrize("change", ["No, I said fours", "Undo"])
@pytest.mark.parametrize("talk", ["It's Ben's turn|Maya, any twos?", "Ben, any threes?"])
def test_a_hand_shown_again_outlasts_a_change_to_a_move_that_did_not_touch_it(game, talk, change):
    game.says(*talk.split("|"), "Start my hand again")
    game.holds_up(HAND)
    game.says(change)
    assert game.presses_space() == "From the left: three, ten, king, seven, ten, king and king."


def test_a_hand_shown_again_is_lost_only_when_its_draw_is_taken_back(game):
    game.says("Ben, any threes?", "Go fish", "Start my hand again")
    game.holds_up(f"{HAND} 9h")
    game.says("No, I said tens")
    assert game.presses_space().endswith("king and nine.")
    assert game.says("Undo", "Undo")[1].startswith("Show me your seven cards")


@pytest.mark.parametrize("count", ["...", "Grandma has ten cards"])
def test_the_cards_of_an_uncounted_handover_stay_together(game, count):
    game.says("Ben, any threes?", "Here you go", "Never mind", "Maya, any tens?", "Go fish", count)
    assert game.holds_up("9h 3h 3d") == "The three of diamonds was handed to you too: ninth from the left."
    assert game.presses_space().endswith("king, three, three and nine.")


def test_the_tables_word_empties_the_hand_until_it_is_taken_back(game):
    before = game.presses_space()
    assert game.says("Grandma is out of cards")[1].startswith("You have no cards. Show me the card that you draw")
    game.holds_up("9h")
    assert game.presses_space() == "From the left: nine."
    assert game.says("Undo")[1] == before


def test_a_lower_count_has_her_show_the_hand_again(game):
    game.says("It's Ben's turn", "Maya, any twos?", "Go fish")
    assert game.says("Grandma has three cards")[1].startswith("Show me your three cards again")
    game.holds_up("3c 7d Kd")
    assert game.presses_space() == "From the left: three, seven and king."


def test_say_that_again_repeats_a_whisper_only_while_it_holds(game):
    asked = game.says("It's Ben's turn", "Grandma, any tens?")
    assert game.says("Say that again") == game.says("*") == asked
    assert game.says("Ben: Say that again") == (asked[0], "")
    assert game.says("Two", "Say that again")[1] == ""
    game.says("It's Grandma's turn", "Ben, any threes?", "Go fish", "...", "Maya, any twos?")
    assert game.says("*")[1] == "One more to show."


def test_a_hand_is_resumed_and_only_its_owner_can_read_the_file(game, tmp_path):
    game.says("Ben, any threes?", "Go fish")
    game.shows("9h")
    (kept,) = saves.games_folder().glob("*.hand")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    game.autosave.close()
    resumed = PrivateTable(tmp_path, resumed=past_games.to_resume())
    assert resumed.opening[1] == "You have a three, a seven, a nine, two tens and three kings."
    assert resumed.presses_space() == game.presses_space()

    resumed.autosave.close()
    kept.write_text('{"player": "Gran')
    assert "Show me your eight cards" in PrivateTable(tmp_path, resumed=past_games.to_resume()).opening[1]


def test_a_question_about_her_hand_is_answered_in_private_and_an_answer_after_it_still_counts(game):
    game.says("It's Ben's turn", "Grandma, any tens?")
    assert game.says("Have I got any tens?") == ("", "You have two tens: second and fifth from the left.")
    assert "Ben, take a card" in game.says("I have two", "Grandma, any aces?", "What do I have? Go fish.")[0]


def test_nobody_else_can_ask_for_it(game):
    assert game.says("Ben: What do I have?") == ("I can't see your cards.", "")


def test_no_private_card_reaches_a_public_channel(tmp_path, capsys, monkeypatch):
    """Two hands with no card in common, and the same talk. One makes each of her moves a slip, and one doesn't."""

    def channels(hand, drawn):
        monkeypatch.setenv("GOFISH_HOME", str(tmp_path / drawn))
        board, views = Board(None, outlasts_typing=False), []
        # Each run has an id of its own, from which the buttons get theirs.
        viewer = Reports(lambda shown: views.append(re.sub(r'"(run|id|moment)": "[\w-]+"', "", board.feed.view)))
        game = PrivateTable(tmp_path, irregularities="penalties", screens=[board, viewer])
        game.shows(hand)
        game.says("Ben, any kings?", "Go fish")
        game.shows(drawn)
        game.says("...", "Grandma, any fives?", "Say that again", "Go fish", "*", "...")
        game.says("What do I have?", "Do I have any tens?", "Undo")
        game.presses_space()
        game.says("Go fish", "Grandma had a five!", "Why?", "No", "Catch me up", "What's still in play?", "Help")
        (saved,) = saves.games_folder().glob("*.jsonl")
        moves = saved.read_text().splitlines()[1:]
        return game.earpiece.said, (game.aloud, json.dumps(game.reports.all), views, moves, capsys.readouterr())

    (private, public), (other_private, other_public) = channels(HAND, "Kc"), channels("5c 5d 5h 2s 4h 8c Ad", "5s")
    assert public == other_public
    assert all(public[:4])
    assert "four kings" in " ".join(private)
    assert "four fives" in " ".join(other_private)


def test_asking_for_the_hand_with_no_earphones_is_told_why_there_is_no_answer(game):
    game.earpiece.is_there = False
    for _ in range(2):
        assert "can't reach Grandma's earphones" in game.says("What do I have?")[0]
