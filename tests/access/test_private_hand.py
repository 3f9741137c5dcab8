import json
import stat
from types import SimpleNamespace

import pytest

from assistant.app import saves
from assistant.app.board_link import BoardLink
from tests.support.blind_table import BlindGame, PrivateTable

HAND = "3c 10h Ks 7d 10s Kh Kd"


@pytest.fixture
def game(tmp_path):
    game = PrivateTable(tmp_path)
    game.shows(HAND)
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
    assert game.opening[1].startswith("Show me your seven cards, one at a time.")
    assert game.earpiece.said[-1] == "You have a three, a seven, two tens and three kings."
    assert game.presses_space() == "From the left: three, ten, king, seven, ten, king and king."
    assert "Show me the card that you draw" in game.says("Ben, any threes?", "Go fish")[1]
    assert game.shows("9h") == "You drew a nine."
    assert game.says("Grandma, any tens?")[1] == "Ben wants your tens: second and fifth from the left."
    assert game.says("I have two", "Grandma, any aces?")[1] == "You have no aces. Say go fish."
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


def test_a_hand_is_resumed_and_only_its_owner_can_read_the_file(game, tmp_path):
    game.says("Ben, any threes?", "Go fish")
    game.shows("9h")
    (kept,) = saves.games_folder().glob("*.hand")
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    game.keeper.close()
    resumed = PrivateTable(tmp_path, resumed=saves.last_unfinished())
    assert resumed.opening[1] == "You have a three, a seven, a nine, two tens and three kings."
    assert resumed.presses_space() == game.presses_space()

    resumed.keeper.close()
    kept.write_text('{"player": "Gran')
    assert "Show me your eight cards" in PrivateTable(tmp_path, resumed=saves.last_unfinished()).opening[1]


def test_nobody_else_can_ask_for_it(game):
    assert game.says("Ben: What do I have?") == ("I can't see your cards.", "")


def test_no_private_card_reaches_a_public_channel(tmp_path, capsys, monkeypatch):
    """Two hands with no card in common, and the same talk. One makes each of her moves a slip, and one doesn't."""

    def channels(hand, drawn):
        monkeypatch.setenv("GOFISH_HOME", str(tmp_path / drawn))
        game, views = PrivateTable(tmp_path, irregularities="penalties"), []
        board = BoardLink(game.evening, None)
        board._server, board._run = SimpleNamespace(show=views.append), "the same"
        game.shows(hand)
        game.says("Ben, any kings?", "Go fish")
        game.shows(drawn)
        game.says("...", "Grandma, any fives?", "Go fish", "...", "What do I have?", "Do I have any tens?", "Undo")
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
