import pytest

NAMES = ("Maya", "Ben", "Grandpa", "Sarah", "Oliver")
MAYA_WINS = ("Any tens?", "Two", "A book of tens", "Any kings?", "Two", "A book of kings")


@pytest.mark.parametrize(
    ("rules", "players", "each"),
    [("classic", 2, 7), ("classic", 3, 7), ("classic", 4, 5), ("ocean", 4, 5), ("pairs", 2, 5)],
)
def test_the_deal(table, rules, players, each):
    table.start(*NAMES[:players], rules=rules)
    assert (set(table.hands.values()), table.stock) == ({each}, 52 - each * players)


@pytest.mark.parametrize(("rules", "word"), [("classic", "stock"), ("ocean", "ocean"), ("pairs", "pond")])
def test_each_preset_has_its_own_words(table, rules, word):
    table.start("Maya", "Ben", rules=rules)
    assert table.says("How many cards are in the pool?").endswith(f"left in the {word}.")


def test_in_ocean_a_lucky_draw_ends_the_turn(table):
    table.start("Maya", "Ben", rules="ocean")
    assert table.says("Any tens?", "Go fish", "I got it!") == "Lucky! You keep it. Ben's turn."


def test_an_empty_hand_draws_in_the_middle_of_a_turn(table):
    table.start("Maya", "Ben", hand_size=2)
    assert table.says("Any tens?", "Two", "A book of tens").endswith("Maya, your hand is empty. Take a card, then ask.")
    assert (table.turn, table.hands, table.stock) == ("Maya", {"Maya": 1, "Ben": 0}, 47)


def test_a_player_with_no_cards_may_be_asked_while_there_is_a_stock(table):
    table.start("Maya", "Ben", "Grandpa", hand_size=2)
    assert table.says("Ben, any tens?", "Two", "Ben, any fours?") == "Maya asks Ben for fours."


class TestAPlayerWhoIsOut:
    @pytest.fixture(autouse=True)
    def ben_is_out(self, table):
        table.start("Maya", "Ben", "Grandpa", ranks=["9", "10", "K"], hand_size=4)
        assert "Ben is out." in table.says("Ben, any tens?", "Two", "Ben, any kings?", "Two")

    def test_is_skipped(self, table):
        assert table.says("Grandpa, any tens?", "Go fish") == "The stock is empty. Grandpa's turn."

    def test_is_not_the_one_asked(self, table):
        assert table.says("Any nines?") == "Maya asks Grandpa for nines."

    def test_cannot_be_asked(self, table):
        assert table.says("Ben, any nines?").startswith("I thought Ben was out.")
        assert table.ask is None


class TestTheEnd:
    @pytest.fixture(autouse=True)
    def short_deck(self, table):
        table.start("Maya", "Ben", ranks=["10", "K"], hand_size=4)

    def test_the_result_and_then_play_again(self, table):
        assert table.says(*MAYA_WINS).endswith("Maya wins with two books! Ben has none. Play again?")
        assert (table.over, table.winners, table.turn, table.expects) == (True, ["Maya"], None, "yes_no")

    def test_a_tie_is_shared(self, table):
        assert "It's a tie! Maya and Ben win with one book each." in table.says(
            "Maya has four tens", "Ben has four kings"
        )
        assert table.winners == ["Maya", "Ben"]

    def test_playing_again_draws_for_a_new_dealer(self, table):
        assert table.says(*MAYA_WINS, "Yes").endswith("Maya, what did you draw?")
        table.says("A two", "A nine", "Ready")
        assert (table.turn, table.over, table.score) == ("Ben", False, {"Maya": 0, "Ben": 0})

    def test_or_not(self, table):
        assert table.says(*MAYA_WINS, "No") == "Thanks for playing!"
        assert (table.expects, table.winners, table.host.is_done) == ("nothing", ["Maya"], True)

    def test_the_last_book_can_still_be_undone_or_corrected(self, table):
        table.says(*MAYA_WINS, "Undo")
        assert not table.over
        table.says("A book of kings", "That book is Ben's")
        assert table.winners == ["Maya", "Ben"]


class TestPairs:
    @pytest.fixture(autouse=True)
    def pairs(self, table):
        assert table.start("Maya", "Ben", rules="pairs").startswith("Lay down any pairs")

    def test_the_opening_round(self, table):
        table.says("I have a pair of twos and a pair of nines", "Ben", "Maya has two kings")
        assert (table.books, table.hands, table.turn) == (
            {"Maya": ["K"], "Ben": ["2", "9"]},
            {"Maya": 3, "Ben": 1},
            "Maya",
        )

    @pytest.mark.parametrize("catch", [["Yes"], ["Go fish", "I got it!"]])
    @pytest.mark.parametrize("cheer", ["I got a pair!", "A pair of tens!"])
    def test_a_catch_is_scored_at_once_and_only_once(self, table, catch, cheer):
        table.says("Any tens?", *catch)
        assert table.books["Maya"] == ["10"]
        table.says(cheer)
        assert (table.books["Maya"], table.turn, table.expects) == (["10"], "Maya", "ask")

    def test_a_rank_can_score_twice(self, table):
        table.says("Ben has a pair of tens", "Any tens?", "Here you go")
        assert table.books == {"Maya": ["10"], "Ben": ["10"]}

    def test_a_pair_from_the_pond_must_be_named(self, table):
        table.follow_everyone()
        assert table.says("Any tens?", "Go fish", "I got a pair!") == "A pair of what?"
        table.says("Fours")
        assert (table.books["Maya"], table.turn) == (["4"], "Maya")

    @pytest.mark.parametrize(
        ("words", "ranks"), [("two pairs of kings", ["K", "K"]), ("two pairs: kings and fours", ["K", "4"])]
    )
    def test_two_pairs_at_once(self, table, words, ranks):
        table.says(f"Ben has {words}")
        assert table.books["Ben"] == ranks

    @pytest.mark.parametrize("answer", [["Three", "Yes"], ["Here you go", "Three", "Yes"]])
    def test_a_dealt_pair_that_was_not_laid_is_handed_over_with_the_rest(self, table, answer):
        table.follow_everyone()
        table.says("Any tens?", *answer, "I have a pair of tens")
        assert (table.books["Maya"], table.hands, table.flags) == (["10", "10"], {"Maya": 4, "Ben": 2}, [])
