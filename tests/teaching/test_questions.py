import pytest

from simulation.rig import PRESETS
from tests.support.learning import coached, lesson, practice

# Each question in three wordings, and what its answer has in classic, ocean and pairs.
QUESTIONS = {
    ("What do I do?", "Um, what I do now?", "I don't know what to do."): ["Ben, pick one of your cards"] * 3,
    ("What's a book?", "How many cards makes a set?", "What does pair mean?"): [
        "A book is four cards",
        "A book is four cards",
        "A pair is two cards",
    ],
    ("How do I win?", "How you win this game?", "How do I be the winner?"): ["most books", "most books", "most pairs"],
    ("What does go fish mean?", "What's go fish mean?", "He said go fish. What's that?"): [
        "card from the stock",
        "card from the ocean",
        "card from the pond",
    ],
    ("What if I run out of cards?", "What happens when my cards is all gone?", "What if I got no cards left?"): [
        "one card from the stock",
        "one card from the ocean",
        "one card from the pond",
    ],
    ("Can I ask for anything?", "Can I ask for one I don't got?", "Do I gotta have it to ask for it?"): [
        "like one in your hand"
    ]
    * 3,
    ("Why is it Ben's turn?", "How come Ben gets to go?", "Why it's Ben's go?"): ["moves left, to Ben"] * 3,
    ("What's the one with the Q?", "What's the lady card called?", "I got a Q. What's that?"): ["is the queen"] * 3,
}
WORDINGS = [wording for wordings in QUESTIONS for wording in wordings]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("wordings", QUESTIONS)
def test_each_is_answered_for_the_rules_in_force(table, preset, wordings):
    table.start("Maya", "Ben", "Grandpa", rules=preset)
    table.says("Grandpa, any tens?", "Go fish", "...")
    for wording in wordings:
        assert QUESTIONS[wordings][PRESETS.index(preset)] in table.says(wording)


@pytest.mark.parametrize(
    "so_far",
    [(), ("Ben, any tens?",), ("Ben, any tens?", "Go fish"), ("Ben, any tens?", "Yes"), ("Any tens?",), ("Pause",)],
)
def test_a_question_is_answered_at_any_time_and_never_changes_the_game(three, so_far):
    three.says(*so_far)
    before = list(three.host.referee.position.timeline), three.expects
    for wording in WORDINGS:
        assert three.says(wording), wording
        assert (three.host.referee.position.timeline, three.expects) == before


@pytest.mark.parametrize("so_far", [("Ben, any sevens?",), ("Ben, any sevens?", "Go fish")])
@pytest.mark.parametrize(
    ("wordings", "answer"),
    [
        (("What if I don't have any?", "Do I say go fish?", "Um, should I say go fish, Maya?"), "answer is go fish"),
        (("Do I have to give all three?", "Mum, do I give both my sevens?", "What if I have two sevens?"), "hand over"),
        (("Is three kings a book?", "What's a book of kings?", "Is this a book"), "A book is four cards"),
        (("What if I got it?",), "show it and ask again"),
        (("Is it go fish?", "Do I say here you go?"), "ay: "),
        (("What if I'm out of cards?",), "take one card"),
        (("What's the one with the 10?",), "a one and a zero"),
        (("Ben, how many cards have you got?", "How many cards do you have, Ben?"), "Ben has seven cards."),
        (("Have I got any sevens?", "How many sevens have I got?"), "I can't see your cards."),
    ],
)
def test_a_question_with_the_words_of_a_move_in_it_is_no_move(three, so_far, wordings, answer):
    three.says(*so_far)
    before = list(three.host.referee.position.timeline)
    for wording in wordings:
        assert answer in three.says(wording), wording
        assert three.host.referee.position.timeline == before


@pytest.mark.parametrize("wording", ["Why don't you go fish?", "Do I? No, go fish.", "Have I got any sevens? Go fish."])
def test_an_answer_may_still_open_with_a_question(three, wording):
    three.says("Ben, any sevens?", wording)
    assert three.turn == "Ben"


def test_whoever_is_lost_while_it_is_paused_is_told_how_to_go_on(table):
    table.sit_down("Maya", "Ben")
    for lines in (("Pause",), ("Carry on", "We've already dealt", "Maya", "Pause")):
        table.says(*lines)
        for wording in ("What do I do?", "Help", "Catch me up"):
            assert "Say carry on" in table.says(wording)
        assert "four cards" in table.says("What's a book?")


def test_a_child_who_cannot_name_the_card_drawn_for_dealer_is_given_a_way_on(table):
    table.sit_down("Maya", "Ben")
    assert table.says("No").endswith("Maya, what did you draw?")
    for wording in ("What do I do?", "I don't know"):
        assert table.says(wording).endswith("Ben deals.")
    assert "Ben deals" in table.says("Ben deals")


@pytest.mark.parametrize("start", [coached, practice, lambda: lesson("asking"), lambda: coached(dealt=False)])
def test_they_are_answered_in_every_mode(start):
    for wordings, answers in QUESTIONS.items():
        talk = start()
        before = talk.state
        is_about_the_position = wordings[0].startswith(("What do I", "Why"))
        assert talk.says(wordings[0].replace("Ben's", "my"))
        assert is_about_the_position or answers[0] in talk.said
        assert talk.state == before


@pytest.mark.parametrize(
    ("options", "moves", "question", "answer"),
    [
        ({}, (), "Why is it Maya's turn?", "Maya goes first in this game."),
        ({}, ("Ben, any tens?", "Two"), "Why does Maya go again?", "Maya got cards by asking"),
        ({}, ("Ben, any tens?", "No", "I got it"), "Why is it Maya's turn?", "drew the right card"),
        ({}, ("Ben, any tens?", "No", "I have a book of twos"), "Why is it Maya's turn?", "made a book"),
        ({}, ("Ben, any tens?", "Two"), "Why is it Ben's turn?", "It's Maya's turn. Maya got cards"),
        ({}, ("Ben, any tens?",), "Why is it Ben's turn?", "Maya has asked Ben, so Ben answers."),
        ({}, ("It's Grandpa's turn",), "Why is it Grandpa's turn?", "You told me"),
        ({"turn_passes_to": "asked"}, ("Grandpa, any tens?", "No"), "Why is it Grandpa's turn?", "whoever says that"),
        ({}, ("Ben, any tens?",), "What do I do?", "Ben, any tens? Give them all"),
        ({}, ("Ben, any tens?", "No"), "What do I do?", "If it's a ten, say: I got it."),
        ({}, (), "Ben: What do I do?", "Ben, you can just watch for now. It's Maya's turn to ask."),
        ({}, ("Pause",), "What do I do?", "Say carry on"),
        ({}, ("Ben has a book of twos",), "How do I win?", "Ben is ahead, with one."),
        ({"ends_on_empty_hand": True}, (), "What if I run out of cards?", "The game ends"),
        ({"redraw_full_hand": True}, (), "What if I run out of cards?", "a whole new hand"),
        ({}, ("The stock is empty",), "What if I run out of cards?", "you'd be out"),
        ({}, ("The stock is empty",), "What does go fish mean?", "the turn just ends"),
        ({"exact_cards": True}, (), "Can I ask for anything?", "Name its suit too."),
        ({}, (), "What's the one with the K?", "is the king"),
        ({}, (), "What's the card with the J on it called?", "is the jack"),
        ({}, (), "What's the one with the A?", "is the ace"),
    ],
)
def test_the_answer_fits_the_position(table, options, moves, question, answer):
    table.start("Maya", "Ben", "Grandpa", **options)
    assert answer in table.says(*moves, question)


@pytest.mark.parametrize(
    "talk",
    [
        "What book are we reading tonight?",
        "Did your team win?",
        "What if we run out of milk?",
        "Why is it always my turn to wash up?",
    ],
)
def test_talk_that_only_sounds_like_one_gets_no_reply(three, talk):
    assert three.says(talk) == ""


def test_a_pair_is_two_cards_whatever_the_game(three):
    assert three.says("What's a pair?") == "A pair is two cards that match."
