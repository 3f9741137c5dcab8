"""A move is told from talk about a move, and only a clear yes does what is hard to take back."""

from collections import Counter

import pytest

from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from benchmarks import meaning

ASKED, CAUGHT, FISHING = ["Ben, any tens?"], ["Ben, any kings?", "Yes, two"], ["Ben, any tens?", "Go fish"]
ACCUSED = [*FISHING, "Ben had a ten!"]


@pytest.mark.parametrize(
    ("before", "talk"),
    [
        (CAUGHT, "I almost have a book of kings"),
        (CAUGHT, "I need one more for a book of kings"),
        (CAUGHT, "I wish I had a book"),
        (CAUGHT, "If I get another king that's a book"),
        (CAUGHT, "Last game I had a book of kings"),
        (CAUGHT, "Don't undo that"),
        (FISHING, "I hope I get a ten"),
        (FISHING, "Did you get it?"),
        ([], "Don't ask Ben for tens"),
        ([], "Ben, do you have any tens, oh never mind"),
        ([], "Next time I'll ask Ben for tens"),
        ([], "Ben isn't leaving"),
        ([], "Don't stop the game"),
        (ASKED, "If you don't have any, say go fish"),
        (ASKED, "Please don't say go fish"),
        (ASKED, "Do I say go fish?"),
    ],
)
def test_talk_about_a_move_changes_nothing(quiet, before, talk):
    quiet.says(*before)
    state, expects = quiet.state, quiet.expects
    quiet.says(talk)
    assert (quiet.state, quiet.expects, quiet.flags) == (state, expects, [])


@pytest.mark.parametrize(
    ("before", "words", "meant"),
    [
        ([], "You haven't got a six, have you?", {"intent": "ask", "player": None, "rank": "6"}),
        ([], "I've got a queen. Do you have one too?", {"intent": "ask", "player": None, "rank": "Q"}),
        (ASKED, "I don't have a ten, I have two sixes", {"intent": "go_fish"}),
        (ASKED, "Ben's got two tens", {"intent": "give", "count": 2}),
        (ASKED, "Sadly not, Maya", {"intent": "go_fish"}),
        (FISHING, "Rats, no ten", {"intent": "miss"}),
        (CAUGHT, "Another book for me, kings this time", {"intent": "book", "player": "Maya", "rank": "K"}),
        (CAUGHT, "No way, that's a book!", {"intent": "book", "player": "Maya", "rank": "K"}),
        (CAUGHT, "Boom, another book for me", {"intent": "book", "player": "Maya", "rank": "K"}),
    ],
)
def test_a_move_is_one_whatever_else_it_says(quiet, before, words, meant):
    quiet.says(*before, words)
    assert quiet.understood == meant


@pytest.mark.parametrize("lines", [["Ben, I'm four!", "Yes you are"], [*ASKED, "Can I have some juice", "Yes okay"]])
def test_chatter_scores_no_pair(table, lines):
    table.start("Maya", "Ben", "Grandpa", rules="pairs")
    table.says(*lines)
    assert table.score["Maya"] == 0


def test_in_pairs_a_pair_is_not_two_cards(table):
    table.start("Maya", "Ben", "Grandpa", rules="pairs")
    table.says(*ASKED, "I do! Well done, that's a pair")
    assert (table.books["Maya"], table.hands["Ben"], table.expects) == (["10"], 4, "ask")


def test_a_second_dealt_pair_counts(table):
    table.start("Maya", "Ben", rules="pairs")
    table.says("Maya: I have a pair", "Maya: I have a pair")
    assert table.score["Maya"] == 2


class TestAClearYes:
    @pytest.mark.parametrize("words", ["Absolutely not", "I did not!", "Of course not", "Yeah, no"])
    def test_a_refusal_drops_the_charge(self, quiet, words):
        quiet.says(*ACCUSED, words)
        assert (quiet.understood["intent"], quiet.step.state.barred) == ("no", frozenset())

    @pytest.mark.parametrize(
        "words", ["Maybe", "Yes?", "I might have", "Okay, hang on", "Yes, but not yet", "Yeah, right"]
    )
    @pytest.mark.parametrize("before", [ACCUSED, ["Stop the game"], ["New game"], ["Game over"]])
    def test_a_hedge_does_nothing(self, quiet, before, words):
        quiet.says(*before, words)
        assert not (quiet.step.state.barred or quiet.over or quiet.host.is_done)

    def test_do_not_stop_carries_on(self, quiet):
        quiet.says("Stop the game", "Don't stop the game")
        assert (quiet.expects, quiet.host.is_done) == ("ask", False)

    def test_a_yes_in_other_words_is_asked_for_plainly(self, quiet):
        assert (
            quiet.says("Stop the game", "I suppose we had better, yes") == "Please say just yes or no. Stop the game?"
        )
        quiet.says("Yes")
        assert quiet.host.is_done


@pytest.mark.parametrize(
    ("name", "words", "asked"),
    [
        ("May", "Ben, may I have your tens?", "Ben"),
        ("May", "May I have your tens?", None),
        ("May", "May, may I have your tens?", "May"),
        ("May", "may i possibly pinch all your lovely tens off you ben", "Ben"),
        ("Will", "Will you give me your tens?", None),
        ("Will", "Ben, will you kindly slip me some tens?", "Ben"),
        ("Will", "Will, any tens?", "Will"),
        ("Hope", "I really hope you've got some tens for me, Ben", "Ben"),
        ("Pat", "Got any tens in there, Pat?", "Pat"),
        ("Drew", "I just drew one, so Ben, got any tens?", "Ben"),
    ],
)
def test_a_name_that_is_a_word(table, name, words, asked):
    table.start("Maya", "Ben", name)
    table.says(words)
    assert table.ask == {"player": asked, "rank": "10"}


@pytest.mark.parametrize(
    ("words", "rank"),
    [("any A's?", "A"), ("have you got a one?", "A"), ("do you have an ate?", "8"), ("can I have the lady one?", "Q")],
)
def test_what_children_call_a_card(quiet, words, rank):
    quiet.says(f"Ben, {words}")
    assert quiet.ask == {"player": "Ben", "rank": rank}


@pytest.mark.parametrize(
    ("before", "words", "reply"),
    [
        ([], "Wait a minute", "Take your time."),
        ([], "Eh?", "Maya starts."),
        (["Pause"], "What's the score?", "No books yet."),
        ([], "Referee, tell us a joke", "Sorry, I can't do that. Say help to hear what I can do."),
    ],
)
def test_what_is_put_to_the_referee_is_answered(quiet, before, words, reply):
    assert quiet.says(*before, words) == reply


@pytest.mark.parametrize(
    ("row", "least_right", "most_wrong"), [("talk", 72, 3), ("refusals", 80, 0), ("moves", 74, 2), ("sitting", 72, 6)]
)
def test_a_sample_of_each_set(row, least_right, most_wrong):
    tally = Counter(
        outcome for *_, outcome in meaning.outcomes(meaning.ROWS[row], "check", Parser(chosen_pack()), sample=80)
    )
    assert tally["right"] >= least_right and tally["wrong"] <= most_wrong
