import pytest

LEFT, NEAR_LEFT, RIGHT = (0.1, 0.3), (0.2, 0.35), (0.9, 0.3)


def test_a_book_is_announced_without_being_told(three):
    three.says("Ben, any kings?", "Two")
    assert three.sees("K").startswith("A book of kings for Maya.")
    assert three.understood == {"intent": "book", "player": "Maya", "rank": "K"}


def test_a_book_seen_after_a_draw_gives_the_turn_back(three):
    three.says("Ben, any tens?", "Go fish", "...")
    three.sees("K")
    assert (three.books["Maya"], three.turn) == (["K"], "Maya")


def test_a_book_seen_after_the_next_ask_still_goes_to_whoever_was_heard_to_hold_it(three):
    three.says("Ben, any kings?", "Go fish", "Grandpa, any fours?")
    three.sees("K")
    assert (three.books["Maya"], three.ask) == (["K"], {"player": "Grandpa", "rank": "4"})


@pytest.mark.parametrize("rules", ["classic", "pairs"])
@pytest.mark.parametrize("seen_first", [True, False])
def test_a_book_that_is_said_and_seen_scores_once(table, rules, seen_first):
    table.start("Maya", "Ben", rules=rules)
    table.says("Any tens?", "Go fish")
    steps = [lambda: table.sees("K", table.host.rules.book_size, LEFT), lambda: table.says("A set of kings!")]
    for step in steps if seen_first else reversed(steps):
        step()
    assert (table.books["Maya"], table.said, table.expects) == (["K"], "", "ask")


def test_a_second_pair_of_a_rank_is_scored(table):
    table.start("Maya", "Ben", rules="pairs")
    table.says("Any tens?", "Yes")
    table.sees("10", 2, LEFT)
    table.says("Any fours?", "No", "Any fives?", "No")
    table.sees("10", 2, RIGHT)
    assert table.books == {"Maya": ["10"], "Ben": ["10"]}


class TestWhose:
    def test_it_asks_when_it_cannot_tell(self, three):
        assert three.sees("K", at=LEFT) == "Whose kings?"
        assert three.says("Ben") == "A book of kings for Ben."

    def test_it_learns_whose_place_is_whose(self, table):
        table.start("Maya", "Ben", hand_size=13)
        table.sees("K", at=LEFT)
        table.says("Ben")
        table.sees("Q", at=NEAR_LEFT)
        assert table.books["Ben"] == ["K", "Q"]
        assert table.sees("J", at=RIGHT) == "Whose jacks?"

    def test_a_place_that_two_players_share_says_nothing(self, table):
        table.start("Maya", "Ben", hand_size=13)
        for rank, owner in (("K", "Ben has a book of kings"), ("Q", "Maya has a book of queens")):
            table.says(owner)
            table.sees(rank, at=LEFT)
        assert table.sees("J", at=LEFT) == "Whose jacks?"

    def test_a_correction_moves_the_place_too(self, table):
        table.start("Maya", "Ben", hand_size=13)
        table.sees("K", at=LEFT)
        table.says("Ben", "That book is Maya's")
        table.sees("Q", at=NEAR_LEFT)
        assert table.books["Maya"] == ["K", "Q"]

    def test_the_place_decides_between_two_whom_the_game_allows(self, table):
        table.start("Maya", "Ben", hand_size=13)
        table.says("Ben has a book of kings")
        table.sees("K", at=LEFT)
        table.sees("Q", at=NEAR_LEFT)
        assert table.books == {"Maya": [], "Ben": ["K", "Q"]}

    def test_each_of_several_books_is_asked_about(self, three):
        three.sees("K", at=LEFT)
        three.sees("Q", at=RIGHT)
        assert three.says("Ben").endswith("Whose queens?")
        three.says("Maya")
        assert three.books == {"Maya": ["Q"], "Ben": ["K"], "Grandpa": []}


class TestEyeAndEarDisagree:
    @pytest.mark.parametrize(("answer", "rank"), [("Yes", "Q"), ("No", "K")])
    def test_heard_first(self, three, answer, rank):
        three.says("Ben, any tens?", "Go fish", "A book of kings")
        assert three.sees("Q") == "I heard kings. Is it queens instead?"
        three.says(answer)
        assert three.books["Maya"] == [rank]

    @pytest.mark.parametrize(("answer", "rank"), [("Yes", "K"), ("No", "Q")])
    def test_seen_first(self, three, answer, rank):
        three.says("Ben, any tens?", "Go fish")
        three.sees("Q")
        assert three.says("A book of kings") == "I saw queens. Did you say kings?"
        three.says(answer)
        assert three.books["Maya"] == [rank]


class TestFewerThanFour:
    def test_three_of_the_four_get_a_question(self, three):
        three.says("Ben, any kings?", "One")
        assert three.sees("K", 3, LEFT) == "I can see only three kings. Is that a book of kings?"
        assert (three.score["Maya"], three.guess["rank"]) == (0, "K")
        three.says("Yes")
        assert three.books["Maya"] == ["K"]

    def test_so_does_the_top_of_a_pile(self, three):
        three.says("Ben, any tens?", "Go fish")
        assert three.sees("K", 1, LEFT) == "Is that a book of kings?"
        assert "again" not in three.says("No")
        assert three.score["Maya"] == 0

    def test_a_pile_confirms_a_book_that_was_expected(self, three):
        three.says("Ben, any kings?", "Three")
        assert three.sees("K", 1, LEFT).startswith("A book of kings for Maya.")

    def test_a_pile_that_was_said_needs_no_more_words(self, three):
        three.says("Ben has a book of kings")
        assert (three.sees("K", 1, LEFT), three.score["Ben"]) == ("", 1)

    @pytest.mark.parametrize(
        ("answer", "cards"), [([], 3), (["Yes"], 1), (["One"], 1), (["Two"], 2), (["No", "I got it"], 1)]
    )
    def test_cards_shown_on_a_catch_are_never_announced(self, three, answer, cards):
        three.says("Ben, any kings?", *answer)
        before = (three.state, three.expects)
        assert (three.sees("K", cards, LEFT), three.state, three.expects) == ("", *before)

    def test_a_doubt_waits_for_the_referees_open_question(self, followed):
        followed.says("Any tens?")
        assert followed.sees("K", 1, LEFT) == ""
        assert followed.says("Ben", "Go fish", "...", "...") == "Is that a book of kings?"


def test_an_undone_book_is_not_scored_again_for_lying_there(three):
    three.says("Ben, any kings?", "Two")
    three.sees("K", at=LEFT)
    three.says("Undo")
    three.sees("K", at=LEFT)
    assert three.score["Maya"] == 0


def test_a_sighting_that_changes_nothing_is_not_what_undo_takes_back(three):
    three.says("Ben has a book of kings", "Ben, any tens?")
    three.sees("K", at=LEFT)
    three.says("Undo")
    assert (three.ask, three.score["Ben"]) == (None, 1)


def test_how_many_can_still_be_answered_after_the_book_is_seen(followed):
    followed.says("Ben, any kings?", "Yes")
    followed.sees("K")
    assert followed.expects == "count"
    followed.says("Two")
    assert followed.hands == {"Maya": 5, "Ben": 5, "Grandpa": 7}


def test_nothing_is_seen_while_paused_or_sitting_down(table):
    table.sit_down("Maya", "Ben")
    assert table.sees("K") == ""
    table.says("We've already dealt", "Maya", "Pause")
    assert (table.sees("K"), table.expects) == ("", "nothing")


@pytest.mark.parametrize(("call", "owner"), [("Book of twos!", "Ben"), ("Maya has a book of twos", "Maya")])
def test_a_book_turns_out_to_be_theirs_among_whose_it_lies_unless_the_table_said_whose(quiet, call, owner):
    quiet.start("Maya", "Ben", "Grandpa", hand_size=13)
    quiet.says("Any twos?", "Here you go", call)
    quiet.sees("2", at=RIGHT)
    for rank, words, at in (("K", "Maya has a book of kings", LEFT), ("Q", "Maya has a book of queens", NEAR_LEFT)):
        quiet.says(words)
        quiet.sees(rank, at=at)
    for rank, name in (("J", "jacks"), ("9", "nines"), ("8", "eights")):
        quiet.says(f"Ben has a book of {name}")
        quiet.sees(rank, at=RIGHT)
    assert "2" in quiet.books[owner]
