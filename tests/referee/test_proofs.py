"""Slips that are proved from the table's talk, and the words in which they are put."""

import pytest

from assistant.game.deduction.findings import EVIDENCE_KEPT
from benchmarks.rulings import games

BEN_ASKS_FOR_WHAT_HE_DENIED = ("Ben, any tens?", "Go fish", "Maya, any tens?")
# Maya and Ben have both asked for tens, and Grandpa has three.
FIVE_TENS = (
    "Ben, any tens?|Go fish|Maya, any twos?|Go fish|Maya, any fours?|Go fish|Ben, any sixes?|Go fish|"
    "Grandpa, any tens?|Three"
)


def flagged(table):
    return [tuple(flag.values()) for flag in table.flags]


class TestFairWords:
    def test_it_checks_its_hearing_and_then_asks(self, three):
        assert three.says(*BEN_ASKS_FOR_WHAT_HE_DENIED) == "Just checking: did Ben ask Maya for tens?"
        assert (flagged(three), three.ask) == ([("withheld", "Ben", "10")], {"player": "Maya", "rank": "10"})
        assert three.guess == {"intent": "ask", "player": "Maya", "rank": "10"}

        assert three.says("Yes") == "Ben, did you keep a ten back when Maya asked?"
        assert three.flags == []
        assert three.says("No") == "Ben, did you ask for tens without having one?"
        assert three.says("No") == "Then I must have misheard something. Sorry! Ben asks Maya for tens."

    @pytest.mark.parametrize("repair", [["No, I said nines"], ["No", "Maya, any nines?"], ["Undo", "Maya, any nines?"]])
    def test_a_mishearing_costs_nobody_anything(self, three, repair):
        assert three.says(*BEN_ASKS_FOR_WHAT_HE_DENIED, *repair).endswith("Ben asks Maya for nines.")
        assert three.expects == "reply"

    def test_a_hearing_that_was_checked_already_is_not_checked_again(self, three):
        three.says("Ben, any tens?", "Go fish")
        three.mumbles("Maya, any tens?")
        assert three.flags == []
        assert three.says("Yes").endswith("did you keep a ten back when Maya asked?")

    def test_a_quick_answer_brings_the_question_back_and_the_next_ask_drops_it(self, three):
        assert three.says(*BEN_ASKS_FOR_WHAT_HE_DENIED, "Two").endswith("did Ben ask Maya for tens?")
        assert three.flags == []
        assert three.says("Grandpa, any twos?") == "Ben asks Grandpa for twos."

    def test_a_no_that_talks_over_the_question_answers_the_ask(self, three):
        three.says("Ben has a book of nines", "Ben, any nines?")
        three.interrupts("No")
        assert (three.stock, three.expects) == (30, "yes_no")

    def test_it_keeps_what_it_has_worked_out_to_itself(self, table):
        """Both hands are known from the first answer on, and the table hasn't heard of the kings."""
        table.start("Maya", "Ben", ranks=["9", "10", "K"], hand_size=6)
        talk = ("Any tens?", "Two", "A book of tens", "Any nines?", "One", "Why?", "Help", "...", "Any tens?", "Why?")
        assert not [said for said in map(table.says, talk) if "kings" in said]


@pytest.mark.parametrize(
    ("options", "talk", "flag", "proof"),
    [
        (
            {},
            "Grandpa, any tens?|Go fish|Grandpa, any tens?|One",
            ("withheld", "Grandpa", "10"),
            "Maya asked Grandpa for tens, and Grandpa said go fish. Grandpa hasn't drawn since, and now has one.",
        ),
        (
            {},
            "Ben, any tens?|One|Ben, any tens?|Two",
            ("withheld", "Ben", "10"),
            "Ben gave Maya some tens, and that should have been all of them. Ben hasn't drawn since, and now has tens.",
        ),
        (
            {},
            "Ben, any tens?|Go fish|Maya, any twos?|Go fish|Ben, any tens?|Two",
            ("withheld", "Ben", "10"),
            "Maya asked Ben for tens, and Ben said go fish. Ben hasn't picked up enough cards since",
        ),
        (
            {},
            "Grandpa, any tens?|One|Ben, any twos?|Go fish|Maya, any tens?|Go fish",
            ("withheld", "Maya", "10"),
            "Maya got a ten from Grandpa. Maya hasn't given that away, but now says go fish.",
        ),
        (
            {},
            "Grandpa, any tens?|Go fish|I got it|Ben, any twos?|Go fish|Maya, any tens?|Go fish",
            ("withheld", "Maya", "10"),
            "Maya drew a ten and showed it. Maya hasn't given that away",
        ),
        (
            {},
            "Grandpa, any tens?|Two|Ben, any twos?|Go fish|Maya, any tens?|One",
            ("withheld", "Maya", "10"),
            "Maya got tens from Grandpa. So Maya should have more tens to give than that.",
        ),
        (
            {},
            "Ben has a book of tens|Ben, any tens?",
            ("dishonest_ask", "Maya", "10"),
            "All the tens are down, so nobody has one to ask with.",
        ),
        (
            {},
            "Ben, any tens?|Two|Grandpa, any tens?|Two",
            ("dishonest_ask", "Maya", "10"),
            "there are more tens than the deck has.",
        ),
        (
            {"hand_size": 2},
            "Ben, any tens?|One|Ben, any twos?|One|Grandpa, any fives?",
            ("dishonest_ask", "Maya", None),
            "Maya hasn't had enough cards to hold all those fives, twos and tens.",
        ),
        (
            {},
            FIVE_TENS,
            ("contradiction", None, "10"),
            "there are more tens than the deck has.",
        ),
    ],
)
def test_why(table, options, talk, flag, proof):
    table.start("Maya", "Ben", "Grandpa", **options)
    *honest, last = talk.split("|")
    for text in honest:
        table.says(text)
        assert table.flags == []
    table.says(last)
    assert flagged(table) == [flag]
    before = (table.state, table.expects)
    assert proof in table.says("Why?")
    assert (table.state, table.expects) == before


def test_a_card_with_nowhere_to_be(table):
    table.start("Maya", "Ben", ranks=["9", "10", "J", "Q"], hand_size=8)
    table.says("Any tens?", "Go fish", "Any nines?")
    assert flagged(table) == [("contradiction", None, "10")]
    assert table.says("Why?").startswith("The missing tens can't all be in the stock.")


def test_when_nobody_can_be_named_the_table_is_only_told(three):
    three.says(*FIVE_TENS.split("|"))
    assert three.says("Yes").startswith("Something about the tens doesn't add up. I may have misheard.")


def test_why_a_turn_is_missed(three):
    three.says("Ben, any tens?", "Go fish", "Maya, any twos?", "Ben had a ten", "Yes", "Go fish")
    three.says("Maya, any fours?", "One", "Maya, any fives?", "One", "Maya, any sixes?", "Go fish")
    assert three.says("Ben, any tens?", "Go fish", "Why?").startswith("Ruling: Ben kept tens back.")


class TestWhatProvesNothing:
    def test_a_draw_may_be_the_card_that_was_denied(self, three):
        three.says("Ben, any tens?", "Go fish", "Maya, any twos?", "Go fish", "Ben, any tens?", "One")
        assert three.flags == []

    def test_saying_nothing_after_a_draw(self, three):
        three.start("Maya", "Ben", "Grandpa", hand_size=1)
        three.says("Ben, any tens?", "Go fish", "...", "Grandpa, any twos?", "Go fish", "Maya, any tens?", "Two")
        assert three.flags == []

    def test_a_handover_that_nobody_counted(self, three):
        three.says("Grandpa, any tens?", "Here you go", "Ben, any twos?", "Go fish", "Maya, any tens?", "Three")
        assert three.flags == []

    def test_but_it_was_still_all_of_them(self, three):
        three.says(
            "Grandpa, any tens?", "Here you go", "Ben, any twos?", "Go fish", "Grandpa, any tens?", "Here you go"
        )
        assert flagged(three) == [("withheld", "Grandpa", "10")]
        three.says("One")
        assert three.flags == []

    def test_a_correction(self, three):
        three.says("Ben, any tens?", "Go fish", "Maya, any nines?", "No, I said tens")
        assert (three.flags, three.expects) == ([], "reply")

    @pytest.mark.parametrize(
        "word", ["Ben has nine cards", "There are twenty cards in the stock", "It's Grandpa's turn"]
    )
    def test_anything_from_before_the_table_overruled_the_referee(self, three, word):
        three.says("Ben, any tens?", "Go fish", word, "It's Ben's turn", "Maya, any tens?")
        assert (three.flags, three.expects) == ([], "reply")

    def test_a_count_that_nobody_said(self, table):
        """With no stock and the other ranks down, Ben must have three fours."""
        table.start("Maya", "Ben", rules="pairs", ranks=["2", "3", "4"], hand_size=6)
        table.follow_everyone()
        table.says(
            "Maya has a pair of twos and a pair of threes", "Ben has a pair of twos", "Any fours?", "Here you go"
        )
        assert (table.flags, table.expects) == ([], "count")

    def test_a_count_that_was_only_assumed(self, three):
        three.says("Ben, any tens?", "Two", "Grandpa, any tens?", "Yes", "Two")
        assert (flagged(three), three.hands["Grandpa"]) == ([("dishonest_ask", "Maya", "10")], 5)


def test_a_second_slip_is_found_after_the_first(three):
    three.says("Grandpa, any tens?", "Go fish", "Grandpa, any fives?", "Go fish", "Maya, any tens?", "Let it go", "One")
    three.says("Maya, any fives?")
    assert flagged(three) == [("withheld", "Grandpa", "5")]


@pytest.mark.parametrize("seed", range(18))
def test_honest_games_with_random_house_rules_raise_no_flag(seed):
    assert games.honest_game(seed).tally["referee's words"]


@pytest.mark.parametrize("seed", range(9))
def test_a_planted_slip_is_flagged_when_an_integer_program_first_proves_it(seed):
    assert games.game_with_a_slip(seed).tally


def test_deduction_agrees_with_brute_force_on_tiny_decks():
    assert sum(games.tiny_game(seed).tally["ranks: impossible"] for seed in range(60)) > 20


def test_a_book_is_not_dated_back_to_a_count_that_rested_on_a_slip(three):
    """Maya had no ten when she first asked, so the three that she got were no book yet."""
    three.says("Ben, any tens?", "Three", "Grandpa, any tens?", "One", "Let it go", "I have a book of tens")
    assert (three.flags, three.score["Maya"], three.hands) == ([], 1, {"Maya": 7, "Ben": 4, "Grandpa": 6})


def test_a_book_that_the_camera_sees_can_prove_a_slip(three):
    three.says("Ben, any tens?", "Go fish", "Maya, any twos?", "Go fish", "Maya, any fours?", "Go fish")
    three.says("Ben, any sixes?", "Go fish", "Maya, any tens?", "One")
    three.sees("10")
    assert flagged(three) == [("withheld", "Ben", "10")]


def test_a_slip_is_still_proved_after_undoing_past_the_evidence_that_is_kept(three):
    three.says("Ben, any tens?", "Go fish")
    for _ in range(EVIDENCE_KEPT):
        three.says("It's Grandpa's turn", "It's Ben's turn")
    three.says(*["Undo"] * 2 * EVIDENCE_KEPT, "Maya, any fives?", "Just one", "Maya, any tens?")
    assert three.flags == [{"kind": "withheld", "player": "Ben", "rank": "10"}]
