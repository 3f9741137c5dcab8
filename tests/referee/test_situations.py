"""The table of situations in docs/conversation.md, a test or two for each row."""

import pytest


def test_an_ask_with_no_name(followed):
    assert followed.says("Do you have any tens?") == "Who are you asking?"
    assert (followed.understood, followed.expects) == ({"intent": "ask", "player": None, "rank": "10"}, "player")

    assert followed.says("Grandpa") == "Maya asks Grandpa for tens."
    assert followed.understood == {"intent": "player", "player": "Grandpa"}


def test_two_players_need_no_name(table):
    table.start("Maya", "Ben")
    table.says("Do you have any tens?")
    assert table.understood == {"intent": "ask", "player": "Ben", "rank": "10"}


@pytest.mark.parametrize(
    "pieces",
    [
        ["Mummy... um... any... tens?"],
        ["Mummy", "um", "any", "tens?"],
        ["Mummy", "...", "any tens?"],
        ["Mummy, do you have any", "...", "ten"],
        ["Do you have any", "Mummy", "tens"],
        ["Mummy", "can I have", "your", "tens"],
    ],
)
def test_fragments_are_joined_across_pauses(table, pieces):
    table.start("Maya", "Ben", "Mummy")
    assert table.says(*pieces) == "Maya asks Mummy for tens."


@pytest.mark.parametrize("answer", ["no", "nope", "I don't have any", "no tens", "go fish"])
def test_no_after_an_ask_is_go_fish(three, answer):
    three.says("Ben, any tens?", answer)
    assert (three.understood, three.stock, three.turn) == ({"intent": "go_fish"}, 30, "Ben")


@pytest.mark.parametrize("answer", ["yes", "here you go"])
def test_yes_after_an_ask_is_a_handover(followed, answer):
    assert followed.says("Ben, any tens?", answer) == "How many?"
    assert (followed.understood, followed.expects) == ({"intent": "give", "count": None}, "count")

    followed.says("Two")
    assert (followed.understood, followed.hands["Maya"]) == ({"intent": "count", "count": 2}, 9)


def test_it_does_not_ask_how_many_when_only_one_count_fits(three):
    three.says("Ben, any tens?", "Two", "Grandpa, any tens?", "Yes")
    assert (three.understood, three.hands["Grandpa"]) == ({"intent": "give", "count": 1}, 6)


@pytest.mark.parametrize(("answer", "count"), [("two", 2), ("just one", 1), ("3", 3)])
def test_a_number_after_an_ask_is_a_handover(three, answer, count):
    three.says("Ben, any tens?", answer)
    assert (three.understood, three.hands["Ben"]) == ({"intent": "give", "count": count}, 7 - count)


def test_two_moves_from_one_utterance(three):
    three.says("Ben, any tens?", "Go fish", "I got it, and that's a book of tens!")
    assert three.understood == {"intent": "lucky", "then": {"intent": "book", "player": "Maya", "rank": "10"}}
    assert (three.turn, three.hands["Maya"]) == ("Maya", 4)


@pytest.mark.parametrize("afterwards", ["...", "I missed", "I got a five"])
def test_after_go_fish_the_state_moves_on_before_the_voice(three, afterwards):
    assert three.says("Ben, any tens?", "Go fish") == "Maya, take a card."
    assert (three.turn, three.stock) == ("Ben", 30)
    assert three.says(afterwards) == "Ben's turn."


def test_a_late_lucky_draw_takes_the_turn_back(three):
    three.says("Ben, do you have any tens?", "Go fish!", "...")
    assert three.turn == "Ben"

    three.says("Oh, I got it!")
    assert three.turn == "Maya"


def test_it_takes_back_the_next_players_draw_too(table):
    table.start("Maya", "Ben", "Grandpa", hand_size=2)
    table.says("Ben, any tens?", "Two", "Grandpa, any fives?", "Go fish", "...")
    assert (table.hands["Ben"], table.stock) == (1, 44)

    assert "Ben, if you drew a card, put it back." in table.says("I got it!")
    assert (table.turn, table.hands["Ben"], table.stock) == ("Maya", 0, 45)


class TestAnsweringWhileAnAskIsChecked:
    def test_no_that_began_before_the_question_ended_is_the_asked_players(self, three):
        three.mumbles("Ben, any tens?")
        three.interrupts("No")
        assert (three.expects, three.stock) == ("yes_no", 31)

        three.says("Yes")
        assert (three.turn, three.stock) == ("Ben", 30)

    def test_no_after_the_question_answers_the_question(self, three):
        three.mumbles("Ben, any tens?")
        three.says("No")
        assert (three.expects, three.turn, three.stock) == ("ask", "Maya", 31)

    def test_go_fish_is_held_at_any_time(self, three):
        three.mumbles("Ben, any tens?")
        three.says("Go fish")
        assert (three.expects, three.stock) == ("yes_no", 31)
        assert three.says("Yes") == "Maya asks Ben for tens. Maya, take a card."

    def test_so_is_a_count(self, three):
        three.mumbles("Ben, any tens?")
        three.says("Two", "No, nines")
        assert three.hands == {"Maya": 9, "Ben": 5, "Grandpa": 7}

    def test_a_held_answer_counts_even_if_they_play_on(self, three):
        assert three.says("Any tens?", "Go fish", "Maya, any fours?") == "Ben asks Maya for fours."
        assert three.hands["Maya"] == 8

    def test_whoever_answers_was_the_one_asked(self, three):
        three.says("Any tens?", "Grandpa: I have two")
        assert three.hands == {"Maya": 9, "Ben": 7, "Grandpa": 5}


@pytest.mark.parametrize(("rules", "turn"), [("classic", "Maya"), ("ocean", "Ben")])
def test_a_book_right_after_a_draw_was_completed_by_it(table, rules, turn):
    table.start("Maya", "Ben", "Grandpa", rules=rules)
    table.says("Ben, any tens?", "Go fish", "I have a book of kings")
    assert (table.books["Maya"], table.turn) == (["K"], turn)


def test_that_book_after_the_next_ask_is_scored_and_the_turn_stays(three):
    three.says("Ben, any tens?", "Go fish", "Grandpa, any fours?", "Maya has a book of kings")
    assert (three.score["Maya"], three.turn, three.ask) == (1, "Ben", {"player": "Grandpa", "rank": "4"})


class TestAllFourHeard:
    @pytest.fixture(autouse=True)
    def maya_catches_three(self, followed):
        assert followed.says("Ben, any tens?", "Three").endswith("Maya, lay your tens down. Done?")
        assert followed.score["Maya"] == 0

    @pytest.mark.parametrize(
        "words", [["Yes"], ["A book of tens!"], ["Yes", "I have a book of tens"], ["I've got a book"]]
    )
    def test_it_is_scored_once_when_said_or_confirmed(self, followed, words):
        followed.says(*words)
        assert (followed.books["Maya"], followed.hands["Maya"], followed.expects) == (["10"], 6, "ask")

    def test_it_is_not_scored_unasked_but_is_offered_again(self, followed):
        followed.says("Ben, any fours?", "No", "Maya, any twos?", "Go fish", "Maya, any fives?", "No")
        assert followed.score["Maya"] == 0
        assert followed.says("...").endswith("Maya, lay your tens down. Done?")


def test_a_book_known_by_elimination_is_prompted_when_one_player_holds_all(table):
    table.start("Maya", "Ben", ranks=["9", "10", "K"], hand_size=6)
    table.follow_everyone()
    table.says("Ben, any tens?", "Two", "Ben, any nines?", "Two", "Ben, any kings?")
    assert "?" not in table.said

    assert table.says("Two") == "Two! Ben is out. Maya, all the last cards are yours. Lay them down?"
    table.says("Yes")
    assert table.winners == ["Maya"]


@pytest.mark.parametrize(
    ("words", "player", "rank"),
    [
        ("Jack, do you have any jacks?", "Jack", "J"),
        ("Do you have a jack, Jack?", "Jack", "J"),
        ("Ben, do you have a jack?", "Ben", "J"),
        ("Jack, any tens?", "Jack", "10"),
        ("Ben, have you got a ten?", "Ben", "10"),
        ("Kate, may I have an eight?", "Kate", "8"),
        ("Any eights, Kate?", "Kate", "8"),
    ],
)
def test_names_that_sound_like_ranks(table, words, player, rank):
    table.start("Maya", "Jack", "Ben", "Kate")
    table.says(words)
    assert table.ask == {"player": player, "rank": rank}


@pytest.mark.parametrize("name", ["Sarah", "Mum", "mummy"])
def test_aliases_are_one_player(table, name):
    table.start("Ben", "Sarah/Mum/Mummy", "Maya")
    assert table.says(f"{name}, any tens?") == "Ben asks Sarah for tens."


@pytest.mark.parametrize(
    ("name", "called"), [("Zoë", "ZOE"), ("Anne-Marie", "anne marie"), ("Uncle José", "José"), ("小明", "小明")]
)
def test_names_may_have_accents_spaces_hyphens_and_any_case(table, name, called):
    table.start("Ben", name, "Maya")
    assert table.says(f"{called}, any tens?") == f"Ben asks {name} for tens."


def test_a_name_is_only_ever_text(table):
    table.start("{rank}", "Ben")
    assert table.says("Ben, any tens?") == "{rank} asks Ben for tens."


def test_a_lucky_draw_told_after_the_next_ask_is_too_late(three):
    three.says("Ben, any tens?", "Go fish", "Grandpa, any nines?")
    assert three.says("Maya got it") == "Ben has asked already, so the turn stays."


def test_a_book_after_a_draw_was_completed_by_it_even_if_a_count_is_unknown(three):
    three.says("Ben, any tens?", "Yes", "Grandpa, any nines?", "Go fish", "Maya has a book of tens")
    assert three.turn == "Maya"


def test_a_garbled_ask_keeps_its_name(three):
    assert three.says("Ben, do you have any blorps?", "Ben, do you have any blorps?") == "Which card?"
    assert three.says("Tens") == "Maya asks Ben for tens."
