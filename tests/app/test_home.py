"""Going from one thing to another by voice, with no terminal."""

import json

import cv2
import pytest

from assistant.game.rules import Rules
from assistant.hearing.recordings import hear_recording
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import GoTo, Player
from assistant.messages.observations import Context
from benchmarks import going_elsewhere
from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from simulation.command import DEALT, TYPED
from simulation.sound.voices import USUAL, spoken
from tests.support.room import wait_for_words


def replies(gofish, lines, *command):
    _, *objects = gofish.objects(*command, *TYPED, typed="\n".join(lines))
    assert len(objects) == len(lines)
    return [each | {"said": " ".join(each["say"])} for each in objects]


def test_a_game_waits_through_practice_and_a_lesson_and_only_it_is_saved(gofish, home):
    lines = ("Ben, any kings?", "Two", "Let's practise", "Maya", "Yes", "The fishing lesson", "Yes", "Splash")
    lines += ("Back to the game", "Home", "Grandpa, any fives?", "History", "Go fish")
    _, left, _, _, practice, _, _, lesson, back, at_home, played_on, chatter, last = replies(gofish, lines, *DEALT)
    assert (list(practice["state"]["hands"]), len(practice["hand"])) == (["Maya", "Shelly"], 7)
    assert (lesson["lesson"]["name"], lesson["lesson"]["step"]) == ("fishing", 2)
    assert back["state"] == left["state"]
    assert (at_home["understood"], at_home["expects"]) == ({"intent": "go_to", "topic": "home"}, "setup")
    assert played_on["state"]["ask"] == {"player": "Grandpa", "rank": "5"}
    assert (chatter["understood"], last["state"]["turn"]) == (None, "Ben")
    assert len(list((home / "games").glob("*.jsonl"))) == 1
    assert gofish.objects("resume", *TYPED)[0]["state"] == last["state"]
    assert json.loads((home / "progress.json").read_text())["players"][0]["places"] == {"fishing": 1}


def test_from_a_lesson_to_a_real_game_with_house_rules_and_back_to_an_earlier_one(gofish):
    earlier = replies(gofish, ("Ben has a book of twos", "Ben, any kings?"), *DEALT)[-1]
    lines = ("Home", "Change the rules", "Let's play pairs", "We deal four cards each", "Let's play a real game", "No")
    lines += ("Leo and Mum", "Leo starts", "Mum, any fives?", "Show me our unfinished games", "Finish game nine")
    lines += (
        "Finish game one",
        "Go fish",
        "Show me the history",
        "Show me game two",
        "Open game two",
        "Home",
        "Goodbye",
    )
    *_, new, _, listed, missing, resumed, moved, history, past, second, _, end = replies(
        gofish, lines, "learn", "--player", "Leo"
    )
    assert new["state"]["hands"] == {"Leo": 4, "Mum": 4}
    assert "Game two, unfinished: Leo zero and Mum zero. Game one, unfinished: Maya zero, Ben one" in listed["said"]
    assert "no game '9'" in missing["said"]
    assert (resumed["state"], moved["state"]["turn"]) == (earlier["state"], "Ben")
    assert "Game two" in history["said"] and "isn't finished" in past["said"]
    assert (second["state"]["ask"], end["expects"]) == ({"player": "Mum", "rank": "5"}, "nothing")
    assert [each["rules"] for each in gofish.objects("history", "--json")[0]["games"]] == ["classic", "house rules"]


def test_a_game_that_another_copy_has_open_is_refused_and_nothing_is_lost(gofish):
    other = gofish.start(*DEALT, *TYPED)
    other.next_object()
    other.tell("Ben, any kings?")
    refused, queen = replies(gofish, ("Finish game one", "Queen"), "learn", "--player", "Leo")
    assert ("open in another gofish" in refused["said"], queen["lesson"]["step"]) == (True, 2)


@pytest.mark.parametrize(
    "chatter",
    [
        "I want to go home",
        "When do we go home?",
        "I have football practice tomorrow",
        "We did history at school",
        "My piano lesson is at five",
        "Stop, that's my phone",
        "Stop the game, I don't want to play",
    ],
)
def test_talk_about_such_things_goes_nowhere(chatter):
    heard = Parser(chosen_pack()).parse(chatter, Context((Player("Maya"), Player("Ben")), Rules()))
    assert not isinstance(heard.meant, GoTo)


@pytest.mark.parametrize(
    ("row", "least"),
    [
        ("wishes on the home screen", 0.9),
        ("wishes during a game", 0.85),
        ("talk on the home screen", 0.8),
        ("talk during a game", 1),
    ],
)
def test_wishes_in_a_familys_own_words_are_followed_and_talk_is_not(gofish, row, least):
    found = [outcome for _, outcome, _ in going_elsewhere.outcomes(gofish.start(*DEALT, *TYPED), row, "check")]
    assert found.count("right") >= least * len(found) > 40


def test_the_rules_page_takes_a_familys_own_words(gofish):
    lines = ("Home", "Change the rules", "We play pairs", "We're leaving the jokers in", "Let's play")
    *_, jokers, _, _, rules = replies(
        gofish, (*lines, "Leo and Mum", "What are our rules?"), "learn", "--player", "Leo"
    )
    assert jokers["understood"]["intent"] == "house_rule"
    assert "joker" in rules["said"] and "pair" in rules["said"]


def test_a_deck_is_chosen_by_its_name(gofish, tmp_path):
    for name in ("fish", "star"):
        cv2.imwrite(str(tmp_path / f"{name}.png"), held_up(name))
    assert gofish.run("deck", "learn", "sea", "fish=fish.png", "star=star.png").returncode == 0
    lines = ("Home", "Can we use the sea deck?", "Use ordinary cards", "Sea")
    _, *chosen = (each["said"] for each in replies(gofish, lines, *DEALT))
    assert chosen == ["We'll use the sea deck.", "We'll use ordinary cards.", "We'll use the sea deck."]


def test_a_games_number_is_enough_on_its_page_and_a_request_that_fails_gets_the_choices(gofish):
    left = replies(gofish, ["Ben, any kings?"], *DEALT)[0]
    lines = ("Home", "Can we have pudding?", "Who won last time?", "Game one", "Unfinished", "Game one")
    _, unknown, _, told, _, opened = replies(gofish, lines, "learn", "--player", "Leo")
    assert (unknown["understood"], unknown["said"].startswith("You can say: lessons")) == (None, True)
    assert ("isn't finished" in told["said"], opened["state"]) == (True, left["state"])


@pytest.mark.parametrize(
    ("words", "listening", "topic"),
    [("Go to the home screen", "move", "home"), ("Decks", "home", "decks"), ("Finish game two", "home", "saved")],
)
def test_it_is_heard_in_a_synthetic_voice(whisper_engine, words, listening, topic):
    context = Context((Player("Maya"), Player("Ben")), Rules(), listening)
    heard = hear_recording(whisper_engine, spoken(words, USUAL, steady=True), context)
    assert heard.meant.parts.get("topic") == topic


def test_a_practice_game_that_was_left_for_the_home_screen_is_offered_and_goes_on(gofish):
    left, home, back = replies(
        gofish, ("Any fives?", "Home", "Carry on"), "practice", "--player", "Maya", "--seed", "3"
    )
    assert "say: carry on" in home["said"]
    assert (back["state"], back["hand"]) == (left["state"], left["hand"])


def test_a_new_deck_is_shown_to_the_camera_or_else_named(gofish):
    *_, named = replies(
        gofish, ("Learn a new deck", "Whale, crab and seal", "What are our rules?"), "practice", "--player", "Leo"
    )
    assert "whales, crabs and seals" in named["said"]
    with Phone([cv2.resize(held_up("star"), (320, 240))], rate=5) as camera:
        game = gofish.start(*DEALT, *TYPED, "--camera", camera.url)
        game.next_object()
        assert game.tell("Learn a new deck")["say"] == ["Hold up one card of each picture, and tell me what it is."]
        game.type("Star")
        wait_for_words(game, "Star!")
    assert gofish.objects("deck", "list", "--json")[0]["decks"][0]["pictures"] == ["star"]


def test_a_recording_replays_its_game_whatever_was_done_elsewhere(gofish):
    lines = ("Ben, any kings?", "Two", "Let's have a lesson", "Maya", "Yes", "No", "Back to the game", "Home")
    played = replies(gofish, (*lines, "Grandpa, any fives?", "One"), *DEALT, "--record", "report")[-1]
    assert gofish.objects("--input", "report", "--mute", "--json")[-1]["state"] == played["state"]
    assert played["state"]["hands"] == {"Maya": 10, "Ben": 5, "Grandpa": 6}
