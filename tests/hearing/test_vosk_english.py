"""All that can be checked of Vosk in English without an English model: its grammar going in, its results coming out."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

import pytest

from assistant.game.rules import Rules
from assistant.hearing.vosk_engine import utterance_from_result
from assistant.hearing.vosk_grammar import grammar_phrases, missing_words
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.language.text import phrases, split_words
from assistant.messages.meanings import Asking, Player
from assistant.messages.observations import Context
from simulation.players.dealer import RANKS, Move
from simulation.players.wordings import PLURAL, SINGULAR, WORDINGS, utterances_for

PARSER = Parser(chosen_pack())
CONTEXT = Context((Player("Maya"), Player("Ben"), Player("Zoë", ("Mum",))), Rules())


@cache
def grammar(knows=str.isascii):
    return grammar_phrases(chosen_pack(), PARSER.lexicon(CONTEXT), knows)


def result(text, doubtful=None, confidence=1.0):
    return {"text": text, "result": [{"word": w, "conf": confidence if w == doubtful else 1.0} for w in text.split()]}


def test_the_grammar_holds_every_rank_name_and_move():
    held = {word for phrase in grammar() for word in phrase.split()}
    assert {*SINGULAR.values(), *PLURAL.values(), "maya", "ben", "zoe", "mum", "[unk]"} <= held
    chance = random.Random(0)
    for kind in list(WORDINGS) * 100:
        for text in utterances_for(Move(kind, "Maya", "Ben", chance.choice(RANKS), 2), "classic", chance):
            assert set(split_words(text.lower())) <= held, text


@pytest.mark.parametrize("rank", RANKS)
def test_any_rank_can_follow_the_words_that_ask_for_it(rank):
    pairs = {pair for phrase in grammar() for pair in pairwise(phrase.split())}
    for text in (f"may i have your {PLURAL[rank]}", f"have you got a {SINGULAR[rank]}", f"a set of {PLURAL[rank]}"):
        assert set(pairwise(*phrases(text))) <= pairs


def test_other_talk_and_short_answers_are_not_drowned_by_the_asks():
    listed, openings = Counter(grammar()), Counter(phrase.split()[0] for phrase in grammar())
    assert openings["[unk]"] > 0.2 * len(grammar())
    assert min(openings[word] for word in ("yes", "no", "go", "two")) > openings["ben"] / 3
    assert listed["go fish"] > 100 * listed["ben do you have any tens"] > 0


def test_with_no_word_for_other_talk_the_decoys_take_its_share():
    listed = Counter(grammar(lambda word: word != "[unk]"))
    assert sum(listed[word] for word in chosen_pack().words.decoys) > 0.2 * listed.total()


def test_the_words_that_the_model_lacks_are_reported():
    assert missing_words(chosen_pack(), lambda word: word not in ("misdeal", "zebra")) == ["misdeal"]


def test_it_holds_no_word_that_the_model_lacks():
    held = {word for phrase in grammar(lambda word: word not in ("[unk]", "maya")) for word in phrase.split()}
    assert not held & {"[unk]", "maya", "10", "10s"}


@pytest.mark.parametrize("text", ["ben may i have your tens", "[unk] ben may i have your tens please"])
def test_a_result_comes_out_as_the_right_ask(text):
    reading = utterance_from_result(result(text), PARSER, CONTEXT).readings[0]
    assert (reading.meanings, reading.is_sure) == ((Asking("Ben", "10"),), True)


def test_the_least_certain_word_decides():
    def readings(confidence):
        return utterance_from_result(result("may i have your tens", "tens", confidence), PARSER, CONTEXT).readings

    assert (readings(0.9)[0].meanings, readings(0.9)[0].is_sure) == ((Asking(rank="10"),), True)
    assert readings(0.6)[0].is_sure is False
    assert readings(0.2) == ()
