import pytest


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Whose turn is it?", "Ben's turn."),
        ("What's the score?", "Grandpa has one book, Maya has none and Ben has none."),
        ("How many cards are left?", "Thirty cards are left in the stock."),
        ("How many cards does Maya have?", "Maya has eight cards."),
        ("Say that again", "Maya, take a card."),
    ],
)
def test_questions_are_answered_and_change_nothing(three, question, answer):
    three.says("Grandpa has a book of kings", "Ben, any tens?", "Go fish")
    before = (three.state, three.expects)
    assert three.says(question) == answer
    assert (three.state, three.expects) == before


def test_a_question_leaves_the_referees_own_open(three):
    assert three.says("Any tens?", "What's the score?", "Ben") == "Maya asks Ben for tens."


@pytest.mark.parametrize("before", [[], ["Ben, any tens?"], ["Ben, any tens?", "Go fish"]])
def test_all_that_help_offers_is_understood(three, before):
    three.says(*before)
    offered = three.says("Help").removeprefix("You can say: ")
    examples = offered.replace("? ", "?|").replace(". ", ".|").replace("! ", "!|").split("|")
    assert len(examples) > 5
    for example in examples:
        assert three.parser.parse(example, three.host.context).readings, example


def test_while_paused_it_ignores_everything_but_carry_on(three):
    three.says("Ben, any tens?", "Pause")
    before = three.state
    for words in ("Go fish", "Undo", "Stop the game", "..."):
        assert three.says(words) == ""
        assert (three.understood, three.state, three.expects) == (None, before, "nothing")

    assert three.says("Carry on") == "Let's carry on. Maya asks Ben for tens."
    assert three.expects == "reply"


def test_stopping_is_confirmed_first(three):
    assert three.says("Ben, any tens?", "Stop the game") == "Stop the game?"
    three.says("No")
    assert (three.expects, three.host.is_done) == ("reply", False)

    three.says("Stop the game", "Yes")
    assert (three.expects, three.host.is_done) == ("nothing", True)


def test_no_gets_out_of_who_is_leaving(three):
    three.says("Ben, any tens?", "Go fish", "I don't want to play any more", "No")
    assert (three.expects, len(three.host.referee.state.seated)) == ("ask", 3)


def test_sitting_down_repeats_a_question_once_after_a_silence(table):
    table.sit_down()
    assert table.says("...").startswith("Who's playing?")
    assert (table.says("..."), table.step.patience_seconds) == ("", None)
