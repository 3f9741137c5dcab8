"""What the game and a first try add to the ears' own odds. The transcripts are given, so that the odds are known."""

import math
from dataclasses import replace

from assistant.game.rules import Rules
from assistant.hearing.whisper.search import Hypotheses, Transcript
from assistant.hearing.whisper.weighing import weigh
from assistant.messages.meanings import No, Refusing
from assistant.referee.expectations import leanings_to_a_repeat
from simulation.rig import dealt_game

QUEENS_ARE_DOWN = ("Maya has a book of queens",)


def heard(odds, *typed, evidence=()):
    session, _ = dealt_game(Rules(), ("Maya", "Ben", "Grandpa"))
    for text in typed:
        session.typed(text)
    context = session.host.context
    free, *others = (Transcript(text, math.log(p), len(text.split()) + 2) for text, p in odds.items())
    with_evidence = replace(context, leanings=context.leanings + evidence)
    return weigh(Hypotheses(0.0, free, tuple(others)), session.parser, with_evidence)


def verdict(utterance):
    reading = utterance.readings[0]
    return reading.first.player, reading.first.rank, reading.is_sure


def test_a_rank_that_is_gone_gives_way_to_one_that_sounds_like_it():
    odds = {"Ben, any queens?": 0.55, "Ben, any kings?": 0.4}
    assert verdict(heard(odds)) == ("Ben", "Q", False)
    assert verdict(heard(odds, *QUEENS_ARE_DOWN)) == ("Ben", "K", True)


def test_nobody_asks_themselves():
    assert verdict(heard({"Maya, any tens?": 0.5, "Grandpa, any tens?": 0.4})) == ("Grandpa", "10", True)


def test_an_illegal_move_that_is_clearly_said_is_heard_as_it_is():
    assert verdict(heard({"Ben, any queens?": 0.95, "Ben, any kings?": 0.003}, *QUEENS_ARE_DOWN)) == ("Ben", "Q", True)


def test_a_repeat_adds_to_the_first_try():
    first = heard({"Ben, any nines?": 0.5, "Ben, any fives?": 0.4})
    second = {"Ben, any nines?": 0.5, "Ben, any tens?": 0.4}
    assert verdict(first) == verdict(heard(second)) == ("Ben", "9", False)
    assert verdict(heard(second, evidence=leanings_to_a_repeat(first))) == ("Ben", "9", True)


def test_ways_of_saying_one_thing_are_added_up():
    (reading, *_) = heard({"No.": 0.3, "Go fish.": 0.3, "Nope.": 0.3, "Two.": 0.05}, "Ben, any tens?").readings
    assert reading.first.is_a(No, Refusing)
    assert reading.is_sure


def test_chatter_outweighs_a_move_that_it_faintly_resembles():
    assert heard({"Dinner's at six.": 0.9, "Ben, any sixes?": 0.02}).readings == ()
