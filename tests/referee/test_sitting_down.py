import pytest

from assistant.activities.setup.seating import Table
from assistant.messages.meanings import Player

LAST_TIME = Table((Player("Maya"), Player("Sarah", ("Mum",))), young_child=True, preset="pairs")


@pytest.fixture
def drawing(table):
    table.sit_down()
    assert table.says("Maya, Sarah and Grandpa", "No").endswith("The lowest deals. Maya, what did you draw?")
    return table


def test_it_asks_who_is_playing(table):
    assert "Who's playing?" in table.sit_down()
    assert (table.expects, table.turn, table.stock) == ("setup", None, None)


@pytest.mark.parametrize(
    "names",
    [
        ["Maya, Sarah and Grandpa Joe"],
        ["it's maya, sarah, and grandpa joe"],
        ["Maya", "Sarah and Grandpa Joe"],
        ["Maya and Sarah", "and Grandpa Joe"],
        ["Mia and Sarah", "No, Maya, Sarah and Grandpa Joe"],
        ["Mia, Sarah and Grandpa Joe", "Not Mia, Maya"],
    ],
)
def test_names_are_read_back(table, names):
    table.sit_down()
    assert table.says(*names) == "Maya, Sarah and Grandpa Joe are playing. Is a young child playing?"


@pytest.mark.parametrize(
    ("names", "advice"), [("Al, Bo, Cy, Di, Ed, Flo and Gus", "two to six"), ("Maya and maya", "twice")]
)
def test_a_table_that_will_not_do_is_asked_for_again(table, names, advice):
    table.sit_down()
    assert advice in table.says(names)
    assert table.says("Maya and Sarah").startswith("Maya and Sarah are playing.")


def test_chatter_is_not_a_name(table):
    table.sit_down()
    assert table.says("Can you pass me the cards?") == ""


def test_a_name_like_a_rank_is_offered_a_nickname(table):
    table.sit_down()
    assert "Jack sounds a bit like a jack." in table.says("Maya, Sarah and Jack")
    table.says("Call Jack Jackson", "We've already dealt", "Maya")
    assert table.says("Jackson, any jacks?") == "Maya asks Jack for jacks."


def test_the_same_players_by_option_are_not_asked_again(table):
    opening = table.sit_down("Maya", "Sarah", remembered=LAST_TIME)
    assert "We'll play pairs." in opening
    assert opening.endswith("Maya, what did you draw?")


def test_last_times_table_is_offered_with_all_its_answers(table):
    assert table.sit_down(remembered=LAST_TIME).endswith("Is it Maya and Sarah again?")
    assert table.says("Yes").startswith("We'll play pairs. Everyone draw one card.")


@pytest.mark.parametrize("words", [["No", "Grandpa and Oliver"], ["Grandpa and Oliver"]])
def test_a_new_table_starts_afresh(table, words):
    table.sit_down(remembered=LAST_TIME)
    assert table.says(*words).endswith("Is a young child playing?")
    assert table.host.rules.book_size == 4


@pytest.mark.parametrize(("answer", "book_size"), [("Yes", 2), ("No", 4)])
def test_a_young_child_is_offered_pairs_and_gets_reminders_either_way(table, answer, book_size):
    table.sit_down("Maya", "Sarah")
    assert "pairs" in table.says("Yes")
    table.says(answer)
    assert (table.host.rules.book_size, table.host.rules.irregularities) == (book_size, "reminders")


def test_the_lowest_card_deals_and_the_player_on_their_left_starts(drawing):
    reply = drawing.says("An ace", "I got a three", "Four")
    assert "Sarah, deal seven cards each, starting with Grandpa." in reply
    assert drawing.says("Ready") == "Grandpa starts."
    assert (drawing.turn, drawing.expects, drawing.stock) == ("Grandpa", "ask", 31)


def test_those_who_tie_for_lowest_draw_again(drawing):
    assert drawing.says("Five", "King", "Five").endswith("Maya and Grandpa tie. Draw again. Maya, what did you draw?")
    assert "Grandpa deals." in drawing.says("Ace", "Queen")


@pytest.mark.parametrize("words", ["Sarah deals", "Grandpa drew a nine, Sarah has a two and Maya got a jack"])
def test_the_draw_can_be_told_all_at_once(drawing, words):
    assert "Sarah deals." in drawing.says(words)


@pytest.mark.parametrize("correction", [["Undo", "Nine"], ["No, a nine"]])
def test_a_misheard_draw_is_put_right(drawing, correction):
    drawing.says("Five", *correction)
    assert "Sarah deals." in drawing.says("Six", "Seven")


@pytest.mark.parametrize("afterwards", ["Done", "..."])
def test_in_ocean_the_player_on_the_dealers_right_cuts(table, afterwards):
    table.sit_down("Maya", "Sarah", "Grandpa", rules="ocean")
    assert table.says("Maya deals").endswith("Grandpa, cut the cards.")
    assert table.says(afterwards).startswith("Maya, deal seven cards each")


@pytest.mark.parametrize(
    "words", [["Maya and Sarah", "We've already dealt"], ["We've already dealt", "Maya and Sarah"]]
)
def test_already_dealt_skips_ahead(table, words):
    table.sit_down()
    assert table.says(*words).endswith("Who goes first?")
    assert table.says("Sarah") == "Sarah starts."


def test_an_ask_after_the_deal_starts_the_game(drawing):
    assert drawing.says("Grandpa deals", "Sarah, any tens?") == "Maya asks Sarah for tens."


def test_sitting_down_can_be_paused_and_stopped(drawing):
    drawing.says("Pause", "Five")
    assert (drawing.understood, drawing.expects) == (None, "nothing")
    assert drawing.says("Carry on").endswith("Maya, what did you draw?")
    drawing.says("Stop the game", "Yes")
    assert drawing.host.is_done


@pytest.mark.parametrize("words", ["okay everybody ready", "Ben starts", "Undo", "Help", "Wow!"])
def test_commands_are_not_names(table, words):
    table.sit_down()
    table.says(words)
    assert table.host.table.players == ()


def test_the_speaker_must_be_named_too(table):
    table.sit_down()
    assert table.says("Mum, Dad and me") == "And what's your own name?"


def test_names_and_already_dealt_in_one_breath(table):
    table.sit_down()
    assert (
        table.says("Grandpa Joe and Maya, we've already dealt") == "Grandpa Joe and Maya are playing. Who goes first?"
    )


def test_players_come_and_go(table):
    table.sit_down("Maya", "Sarah", "Grandpa")
    table.says("Grandpa isn't playing", "Oliver is playing too")
    assert table.host.table.names == ("Maya", "Sarah", "Oliver")


@pytest.mark.parametrize(
    ("words", "is_playing"), [("Yes, she's four", True), ("Maya is four", True), ("No, we're all grown ups", False)]
)
def test_the_young_child_in_other_words(table, words, is_playing):
    table.sit_down("Maya", "Sarah")
    table.says(words)
    assert table.host.table.young_child is is_playing


def test_a_name_and_a_card_in_the_draw_is_not_an_ask(drawing):
    assert "Sarah deals." in drawing.says("Maya five", "Sarah two, Grandpa king")


def test_the_start_can_be_undone(drawing):
    assert drawing.says("We've already dealt", "Sarah", "Undo").endswith("Who goes first?")
    assert drawing.says("Never mind") == "Maya starts."


def test_names_that_were_not_made_out_are_asked_for_again(table):
    table.sit_down()
    assert table.says("meyer ben and grant are").startswith("I didn't catch the names.")
    assert table.says("5") == ""
