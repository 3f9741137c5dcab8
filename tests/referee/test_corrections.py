import pytest


@pytest.mark.parametrize(
    "words", ["No, I said nines", "no nines", "Not tens, nines", "I meant nines", "No, Ben, any nines?"]
)
def test_a_rank_is_corrected_and_only_the_result_is_spoken(three, words):
    assert three.says("Ben, any tens?", words) == "Maya asks Ben for nines."
    assert (three.understood, three.stock) == ({"intent": "ask", "player": "Ben", "rank": "9"}, 31)


@pytest.mark.parametrize("words", ["Not Ben, Grandpa", "No, I asked Grandpa", "Grandpa, not Ben", "Not Ben"])
def test_the_player_asked_is_corrected(three, words):
    assert three.says("Ben, any tens?", words) == "Maya asks Grandpa for tens."


def test_second_thoughts_within_one_utterance(three):
    assert three.says("Ben, any sevens, no, eights") == "Maya asks Ben for eights."


def test_a_correction_replaces_the_bare_no_that_began_it(three):
    three.says("Ben, any tens?", "No")
    assert three.says("I said nines") == "Maya, if you drew a card, put it back. Maya asks Ben for nines."
    assert (three.turn, three.stock, three.expects) == ("Maya", 31, "reply")

    three.says("Undo")
    assert three.ask == {"player": "Ben", "rank": "10"}


def test_a_real_answer_stands_when_the_ask_is_corrected_afterwards(three):
    three.says("Ben, any tens?", "I have two", "Not Ben, Grandpa")
    assert three.hands == {"Maya": 9, "Ben": 7, "Grandpa": 5}


def test_a_pair_follows_its_corrected_ask(table):
    table.start("Maya", "Ben", rules="pairs")
    table.says("Any tens?", "Yes", "No, I said nines")
    assert table.books["Maya"] == ["9"]


@pytest.mark.parametrize("words", ["No, three", "I said three", "Not two, three", "No, I have three"])
def test_a_count_is_corrected(three, words):
    three.says("Ben, any tens?", "Two", words)
    assert three.hands["Ben"] == 4


def test_an_answer_is_corrected_with_the_cards_that_must_go_back(three):
    assert "Maya, if you drew a card, put it back." in three.says("Ben, any tens?", "Go fish", "No, I have two")
    assert (three.turn, three.stock, three.hands["Maya"]) == ("Maya", 31, 9)

    assert "Any tens that Ben gave go back." in three.says("No, I said go fish")
    assert (three.turn, three.stock, three.hands["Ben"]) == ("Ben", 30, 7)


def test_a_lucky_draw_is_corrected(three):
    three.says("Ben, any tens?", "Go fish", "I got it", "No, I didn't get it")
    assert three.turn == "Ben"


@pytest.mark.parametrize(
    ("words", "books"), [("No, queens", {"Ben": ["Q"]}), ("Not Ben, Maya", {"Maya": ["K"]}), ("That's not a book", {})]
)
def test_a_book_is_corrected(three, words, books):
    three.says("Ben has a book of kings", words)
    assert {player: ranks for player, ranks in three.books.items() if ranks} == books


def test_a_missed_book_is_added_and_earns_no_ask(three):
    three.says("Ben, any tens?", "Go fish", "We missed Maya's kings")
    assert (three.books["Maya"], three.turn) == (["K"], "Ben")


def test_a_missed_book_puts_right_the_draw_that_followed_it(table):
    table.start("Maya", "Ben", hand_size=1)
    table.says("Any tens?", "Go fish", "I got it", "Any tens?", "Go fish", "I got it", "Any tens?", "One")
    table.says("Any fours?", "We missed Maya's tens")
    assert (table.hands["Maya"], table.stock) == (1, 47)


@pytest.mark.parametrize(
    "lines",
    [
        ["Ben, any tens?"],
        ["Any tens?"],
        ["Ben, do you have any"],
        ["Any tens?", "Ben"],
        ["Ben, any tens?", "Yes"],
        ["Ben, any tens?", "Yes", "Two"],
        ["Ben, any tens?", "Go fish", "I got it, and that's a book of tens!"],
        ["Ben, any tens?", "No, I said nines"],
        ["Any tens?", "Never mind"],
        ["It's Ben's turn"],
    ],
)
def test_undo_takes_back_the_whole_of_the_last_utterance(three, lines):
    three.says(*lines[:-1])
    before = (three.state, three.expects)
    three.says(lines[-1], "What a nice day", "What's the score?", "Undo")
    assert (three.understood, three.state, three.expects) == ({"intent": "undo"}, *before)


def test_undo_says_what_goes_back_and_where_play_stands(three):
    three.says("Ben, any tens?", "Go fish")
    assert three.says("Undo") == "Taken back. Maya, if you drew a card, put it back. Maya asks Ben for tens."


def test_undo_with_nothing_to_undo(three):
    assert three.says("Undo") == "There's nothing to take back. Maya's turn."


def test_a_doubtful_undo_is_checked_first(three):
    three.says("Ben, any tens?")
    assert three.mumbles("Undo") == "Shall I take that back?"
    three.says("Yes")
    assert (three.ask, three.expects) == (None, "ask")


def test_never_mind_drops_the_question_or_else_an_unanswered_ask(followed):
    followed.says("Ben, any tens?", "Yes", "Never mind")
    assert (followed.expects, followed.hands["Ben"]) == ("ask", None)

    followed.says("Ben, any fours?", "Never mind")
    assert (followed.ask, followed.turn) == (None, "Maya")
    followed.says("Ben, any fives?", "I don't know")
    assert followed.ask == {"player": "Ben", "rank": "5"}


def test_no_to_how_many_takes_back_the_yes(three):
    three.says("Ben, any tens?", "Yes", "No, go fish")
    assert (three.turn, three.hands["Maya"]) == ("Ben", 8)


def test_a_count_is_corrected_after_play_has_moved_on(three):
    three.says("Ben, any tens?", "Two", "Grandpa, any nines?", "Go fish", "Ben only gave Maya one ten")
    assert three.hands == {"Maya": 9, "Ben": 6, "Grandpa": 7}


def test_thats_wrong_answers_a_check_and_undoes_nothing(three):
    three.says("Ben, any tens?", "Two")
    three.mumbles("Ben, any nines?")
    three.says("No, that's wrong")
    assert (three.understood, three.hands["Maya"]) == ({"intent": "no"}, 9)


def test_one_word_is_checked_before_it_changes_an_ask(three):
    assert three.says("Ben, any tens?", "Fours") == "Did you say fours?"
    assert three.says("Yes") == "Maya asks Ben for fours."


def test_a_rank_alone_after_no_is_the_next_players_ask(table):
    table.start("Maya", "Ben")
    assert table.says("Any tens?", "No", "Fives?") == "Ben asks Maya for fives."


@pytest.mark.parametrize(("answer", "expects"), [(["No", "That's wrong"], "ask"), (["Yes", "That's right"], "reply")])
def test_an_answer_with_a_pause_in_it_counts_once(three, answer, expects):
    three.mumbles("Ben, any tens?")
    three.says(*answer)
    assert three.expects == expects


def test_between_two_players_an_ask_that_nobody_made_out_of_turn_had_its_name_misheard(table):
    table.start("Ben", "Maya")
    assert table.says("Ben, any fours?") == "Is it still Ben's turn?"
    assert table.says("Yes", "No") == "Ben asks Maya for fours."


def test_a_count_that_is_insisted_on_answers_the_waiting_ask(three):
    three.says("Ben, any tens?", "No, I said one")
    assert three.hands == {"Maya": 8, "Ben": 6, "Grandpa": 7}


def test_a_count_that_is_put_right_with_a_rank_is_asked_for(three):
    assert three.says("Ben, any tens?", "I have one", "Not one, twos") == "How many?"
    three.says("Two")
    assert three.hands["Maya"] == 9


@pytest.mark.parametrize("agreement", ["Yes", "Yes, that's right.", "That's right", "Okay"])
def test_any_agreement_confirms_a_doubtful_undo(three, agreement):
    three.says("Ben, any tens?", "Go fish")
    assert three.mumbles("Undo") == "Shall I take that back?"
    three.says(agreement)
    assert (three.expects, three.stock) == ("reply", 31)


def test_undo_never_goes_back_to_the_question_about_an_undo(three):
    three.says("Ben, any tens?")
    three.mumbles("Undo")
    three.says("Go fish", "Undo")
    assert three.expects == "reply"
