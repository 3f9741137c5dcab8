"""The ten principles of docs/conversation.md. Waiting for its turn needs a clock, and is in tests/app."""

from dataclasses import replace

import pytest

from assistant.messages.observations import Utterance


class TestTheTablesWordWins:
    def test_about_whose_turn_it_is(self, three):
        assert three.says("It's Ben's turn") == "Ben's turn."
        assert three.turn == "Ben"

    def test_about_the_stock(self, three):
        three.says("The stock is empty")
        assert three.stock == 0

        assert three.says("Ben, any tens?", "Go fish") == "The stock is empty. Ben's turn."

    def test_about_an_empty_hand(self, three):
        three.says("Ben: I'm out of cards")
        assert three.hands["Ben"] == 0

        assert "Ben, your hand is empty. Take a card" in three.says("Grandpa, any tens?", "Go fish", "...")
        assert three.hands["Ben"] == 1

    def test_about_whose_book_it_is(self, three):
        three.says("Ben has a book of kings", "That book is Maya's")
        assert three.books == {"Maya": ["K"], "Ben": [], "Grandpa": []}
        assert three.hands == {"Maya": 3, "Ben": 7, "Grandpa": 7}

    def test_about_a_player_who_was_thought_to_be_out(self, table):
        table.start("Maya", "Ben", "Grandpa")
        table.says("The stock is empty", "Ben is out of cards", "Ben has two cards left")
        assert table.hands["Ben"] == 2


class TestReadingBack:
    def test_asks_books_and_turns_name_the_player(self, three):
        assert three.says("Ben, may I have your tens?") == "Maya asks Ben for tens."
        assert three.says("Go fish", "I didn't get it") == "Ben's turn."
        assert three.says("Ben has a book of kings").startswith("A book of kings for Ben.")

    def test_a_clear_answer_gets_a_sound_and_is_folded_into_the_next_line(self, three):
        assert three.says("Ben, any tens?", "I have two") == "Maya gets two. Go again."
        assert three.step.sound == "heard"

    def test_replies_vary(self, three):
        replies = {three.says(f"Ben, any {ranks}?", "One") for ranks in ("twos", "fives", "kings")}
        assert len(replies) == 3

    @pytest.mark.parametrize(
        "chatter",
        [
            "What's for dinner?",
            "Dinner's at six",
            "Jack, sit down",
            "I love go fish",
            "Pass the crisps, Ben",
            "No",
            "Two",
        ],
    )
    def test_chatter_gets_no_reply(self, three, chatter):
        before = three.state
        assert three.says(chatter) == ""
        assert (three.understood, three.state, three.expects) == (None, before, "ask")


class TestSureUnsureOrSilent:
    def test_a_doubtful_ask_gets_one_short_question(self, three):
        assert three.mumbles("Ben, any tens?") == "Did you ask Ben for tens?"
        assert (three.understood, three.expects, three.ask) == (None, "yes_no", None)
        assert three.guess == {"intent": "ask", "player": "Ben", "rank": "10"}

        assert three.says("Yes") == "Maya asks Ben for tens."

    def test_a_doubtful_answer_is_checked_too(self, three):
        three.says("Ben, any tens?")
        assert three.mumbles("Go fish") == "Was that go fish?"
        three.says("No")
        assert (three.expects, three.stock) == ("reply", 31)

    def test_the_same_doubtful_words_twice_are_believed(self, three):
        three.mumbles("Ben, any tens?")
        assert three.mumbles("Ben, any tens?") == "Maya asks Ben for tens."

    def test_after_two_misses_it_asks_for_one_piece_at_a_time(self, followed):
        followed.hears(Utterance("mumble", garbled=True))
        assert followed.expects == "ask"
        assert followed.hears(Utterance("mumble", garbled=True)) == "Which card?"
        assert followed.says("Tens") == "Who are you asking?"
        assert followed.says("Ben") == "Maya asks Ben for tens."

    def test_two_wrong_guesses_are_two_misses(self, three):
        three.mumbles("Ben, any tens?")
        three.says("No")
        three.mumbles("Ben, any nines?")
        assert three.says("No") == "Which card?"

    def test_a_doubtful_piece_goes_back_to_its_question(self, three):
        three.says("Ben, do you have any")
        assert three.mumbles("Tens") == "Did you say tens?"
        assert three.says("No") == "Which card?"
        three.mumbles("Nines")
        assert three.says("Yes") == "Maya asks Ben for nines."


class TestSkippedSteps:
    def test_cards_handed_over_in_silence(self, three):
        three.says("Ben, any tens?")
        assert three.says("Ben, any nines?") == "Maya asks Ben for nines."
        assert (three.stock, three.hands["Maya"], three.hands["Grandpa"]) == (31, None, 7)

    def test_a_silent_go_fish(self, three):
        three.says("Ben, any tens?")
        assert three.says("Maya, any nines?") == "Ben asks Maya for nines."
        assert (three.stock, three.hands["Maya"]) == (30, 8)

    def test_it_asks_once_when_both_fit(self, followed):
        followed.says("Ben, any tens?")
        assert followed.says("Grandpa, any nines?") == "Did Ben have any tens?"
        assert followed.says("No") == "Ben asks Grandpa for nines."

    def test_a_book_of_the_rank_asked_for_means_it_was_handed_over(self, three):
        three.says("Ben, any tens?", "I have a book of tens")
        assert (three.books["Maya"], three.turn, three.stock) == (["10"], "Maya", 31)

    def test_an_uncounted_handover_is_a_range_that_later_moves_narrow(self, three):
        three.says("Ben, any tens?", "Yes", "Grandpa, any tens?")
        assert three.says("How many cards does Ben have?") == "Ben has four to six cards."

        three.says("I have two")
        assert three.hands == {"Maya": 10, "Ben": 6, "Grandpa": 5}

    @pytest.mark.parametrize(("answer", "stock", "reply"), [("No", 44, "Take a card"), ("Yes", 45, "Ben's turn")])
    def test_it_asks_when_a_draw_depends_on_the_count(self, table, answer, stock, reply):
        table.start("Maya", "Ben", "Grandpa", hand_size=2)
        table.follow_everyone()
        table.says("Ben, any tens?", "Here you go", "Grandpa, any fives?")
        assert table.says("Go fish").endswith("Ben, have you any cards left?")
        assert table.stock is None

        assert reply in table.says(answer)
        assert table.stock == stock

    def test_an_answer_to_an_ask_that_was_never_heard(self, followed):
        assert followed.says("Go fish") == "I missed the ask. Maya, please ask again."
        assert followed.stock == 31

    def test_an_unanswered_ask_gets_one_nudge(self, three):
        assert three.says("Ben, any tens?", "...") == "Ben, have you any tens?"
        assert three.says("...") == ""


class TestItSuspectsItsOwnEars:
    def test_an_ask_for_a_rank_that_is_down(self, three):
        three.says("Ben has a book of nines")
        three.says("Ben, any nines?")
        assert three.said == "The nines are already down. Just checking: did Maya ask Ben for nines?"
        assert three.says("No, fives") == "Maya asks Ben for fives."

    def test_more_cards_than_there_can_be(self, three):
        assert three.says("Ben, any nines?", "I have four") == "That seems too many. Did you say four?"
        assert three.hands["Maya"] == 7

    def test_a_book_that_someone_else_has(self, three):
        three.says("Ben has a book of nines")
        assert three.says("Maya has a book of nines") == "The nines are already down. Is that book Maya's?"
        three.says("Yes")
        assert three.score == {"Maya": 1, "Ben": 0, "Grandpa": 0}

    def test_an_answer_that_names_another_rank(self, three):
        assert three.says("Ben, any nines?", "I don't have any fives").endswith("Did you say fives?")
        assert three.says("Yes").startswith("Maya asked Ben for fives.")


def test_it_gives_nothing_away(table):
    """With the stock gone, Maya's and Ben's last books are known by elimination, but the table hasn't seen them."""
    table.start("Maya", "Ben", ranks=["9", "10", "K"], hand_size=6)
    said = [table.says(text) for text in ("Ben, any tens?", "Two", "A book of tens", "...", "Whose turn?", "Score")]
    assert not [words for words in said if "nine" in words or "king" in words]


class TestItNeverBlocks:
    OPENERS = (
        ["Any tens?"],
        ["Ben, do you have any"],
        ["I have a book of kings"],
        ["Maya, any tens?"],
        ["Stop the game"],
    )

    @pytest.mark.parametrize("opener", OPENERS)
    def test_never_mind_gets_out_of_any_question(self, three, opener):
        three.says(*opener)
        assert three.expects != "ask"
        three.says("Never mind")
        assert three.expects == "ask"

    @pytest.mark.parametrize("opener", OPENERS)
    def test_so_does_the_next_move(self, three, opener):
        assert three.says(*opener, "Grandpa, any fours?").endswith("Maya asks Grandpa for fours.")
        assert three.expects == "reply"

    def test_a_book_that_was_played_past_goes_to_the_likeliest_until_it_is_claimed(self, three):
        three.says("I have a book of kings", "Ben, any fours?", "Go fish", "...")
        assert (three.says("..."), sum(three.score.values())) == ("", 1)
        three.says("Those are Grandpa's kings")
        assert three.books == {"Maya": [], "Ben": [], "Grandpa": ["K"]}


class TestOneMicrophone:
    def test_i_is_whoever_just_received_that_rank(self, three):
        three.says("Ben, any tens?", "Two", "I have a book of tens")
        assert three.books["Maya"] == ["10"]

    def test_i_is_the_one_asked_when_an_answer_is_due(self, three):
        three.says("Grandpa, any tens?", "I'm out of cards")
        assert (three.hands["Grandpa"], three.turn) == (0, "Ben")

    def test_it_asks_if_two_fit(self, three):
        assert three.says("I have a book of kings") == "Whose kings?"
        assert three.understood == {"intent": "book", "player": None, "rank": "K"}
        assert three.says("Grandpa's") == "A book of kings for Grandpa."

    def test_a_typed_name_settles_it(self, three):
        three.says("ben: I have a book of kings")
        assert three.books["Ben"] == ["K"]

    def test_an_ask_that_names_the_supposed_asker_shows_a_lucky_draw(self, three):
        assert three.says("Ben, any tens?", "Go fish", "Ben, any nines?") == "Maya asks Ben for nines."

    def test_a_doubt_about_the_turn_comes_before_any_about_the_words(self, three):
        assert three.mumbles("Maya, any nines?") == "Is it still Maya's turn?"

    def test_an_ask_by_someone_else_is_checked(self, three):
        assert three.says("Grandpa: Ben, any nines?") == "I thought it was Maya's turn. Did Grandpa ask out of turn?"
        assert three.says("No") == "Grandpa asks Ben for nines."

    def test_a_name_called_long_ago_is_no_part_of_an_ask(self, three):
        three.says("Ben!")
        later = replace(three.parser.parse("Any tens?", three.host.context), start_seconds=30, end_seconds=31)
        assert three.hears(later) == "Maya asks for tens."
