import json

import cv2
import numpy as np
import pytest

from assistant.activities.teaching.pacing import seconds_for
from benchmarks.teaching import ANSWER_SECONDS, course
from simulation.camera.deck import held_up
from simulation.command import TYPED
from simulation.rig import PRESETS
from tests.support.learning import LESSONS, lesson, right_answer

LEARN = ("learn", "--player", "Maya", *TYPED)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", LESSONS)
def test_each_takes_two_or_three_minutes_and_wants_something_at_every_step(name, preset):
    child = lesson(name, preset)
    while child.session.step.lesson:
        place = child.session.step.lesson.step
        assert child.expects != "nothing"
        assert right_answer(child) in [each.words for each in child.session.step.offers]
        child.says(right_answer(child))
        assert child.session.step.lesson is None or child.session.step.lesson.step == place + 1, child.replies[-2:]
    assert child.learners.players[0].lessons == {name: 1}
    assert 110 <= sum(seconds_for(reply) + ANSWER_SECONDS for reply in child.replies) <= 190


@pytest.mark.parametrize("preset", PRESETS)
def test_a_beginner_finishes_all_seven(preset):
    learners, replies = course(preset, seed=0)
    assert learners.players[0].lessons.keys() == LESSONS.keys()
    assert "ready for a real game" in replies[-1]


def test_an_answer_may_be_in_the_childs_own_words_but_must_be_right():
    child = lesson("cards")
    assert child.says("It's a queen!").startswith("Hello, Queen!")
    assert "the king" in child.says("Queen")
    assert child.session.step.lesson.step == 2


def test_please_is_asked_for_once():
    child = lesson("asking")
    while "please" not in right_answer(child):
        child.says(right_answer(child))
    rudely = f"Give me your {right_answer(child).split()[-2].rstrip(',')}"
    assert "magic word" in child.says(rudely)
    assert "gives you two" in child.says(f"{rudely}, please")


def test_silence_ends_in_a_rest_that_loses_nothing():
    child = lesson("cards")
    child.says("Queen")
    assert child.says("...") == "The man with the beard is the king."
    assert child.says("...") == "Say: King."
    assert child.says("...") == "I'll wait. When you're ready, say: carry on."
    assert (child.says("...", "..."), child.expects) == ("", "nothing")
    assert child.says("Hello, I'm back") == "Let's carry on. This card has a K, and a beard. Say: king."


@pytest.mark.parametrize("noise", ["Blah blah", "AAAAAAAAAH!!!", "No", "I don't know"])
def test_nonsense_gets_to_the_end_but_finishes_nothing(noise):
    child = lesson("cards")
    for _ in range(3 * child.session.step.lesson.steps):
        child.says(noise)
    assert "again another day" in child.said
    assert child.learners.players[0].lessons == {}


def test_nonsense_loses_none_of_what_was_done_before():
    child = lesson("cards")
    child.says("Queen", "King", "Queen", "Jack")
    place = child.learners.players[0].places["cards"]
    again = lesson(learners=child.learners)
    while "again another day" not in again.says("Blah blah"):
        assert again.learners.players[0].places == {"cards": place}
    assert (again.learners.players[0].places, again.learners.players[0].lessons) == ({"cards": place}, {})


@pytest.mark.parametrize("wording", ["What do I do?", "Help", "I'm back", "Why is it Shelly's turn?"])
def test_asking_for_help_never_skips_the_step(wording):
    child = lesson("cards")
    for _ in range(5):
        assert "queen" in child.says(wording).lower() or "turn" in child.said
    assert child.says("Queen").startswith("Hello, Queen!")


def test_the_same_question_five_times_is_answered_five_times_and_costs_nothing():
    child = lesson("cards")
    for _ in range(5):
        assert "four cards that match" in child.says("What's a book?")
    assert child.said.endswith("Say: Queen.")
    assert child.says("Queen").startswith("Hello, Queen!")


def test_a_name_is_asked_for_and_checked_and_never_holds_things_up():
    child = lesson(player=None)
    assert child.said == "Hello! What's your name?"
    assert child.says("My name is Mia") == "Is that Mia?"
    assert "Maya!" in child.says("No", "Maya", "Yes")
    assert lesson(player=None, learners=child.learners).said == "Is that Maya?"
    assert "Captain" in lesson(player=None).says("...", "...", "...", "...")


def test_progress_is_kept_for_each_child_even_after_a_kill(gofish):
    running = gofish.start(*LEARN)
    running.next_object()
    for text in ("Queen", "King", "Queen", "Jack"):
        running.tell(text)
    running.kill()
    (again,) = gofish.objects(*LEARN)
    assert again["lesson"] | {"steps": 0} == {
        "name": "cards",
        "title": "naming cards",
        "step": 4,
        "steps": 0,
        "cards": ["J"],
    }
    assert gofish.objects("learn", "--player", "Leo", *TYPED)[0]["lesson"]["step"] == 1
    assert gofish.objects("learn", "--list", "--json")[0]["lessons"][0]["begun"] == ["Maya"]


def test_cards_are_named_from_the_camera(gofish, tmp_path):
    cv2.imwrite(str(tmp_path / "five.png"), held_up("5", "hearts"))
    cv2.imwrite(str(tmp_path / "wall.png"), np.full((480, 640, 3), 120, np.uint8))
    child = lesson("cards", has_a_camera=True)
    while "show it to the camera" not in child.said:
        child.says(right_answer(child))
    assert "close to the camera" in child.says(f"@{tmp_path}/wall.png")
    assert child.says(f"@{tmp_path}/five.png") == "I can see it! What's it called?"
    assert child.says("Five").startswith("Yes, it's a five!")


def test_camera_none_is_no_camera(gofish):
    (plain,), (without,) = (gofish.objects(*LEARN, *more) for more in ((), ("--camera", "none")))
    assert without["lesson"] == plain["lesson"]


class TestTheProgressFile:
    def test_a_damaged_one_is_kept_and_the_lesson_goes_on(self, gofish, home):
        home.mkdir()
        (home / "progress.json").write_text('{"players": [{"na')
        done = gofish.run(*LEARN)
        assert (done.returncode, "starts afresh" in done.stderr) == (0, True)
        assert (home / "progress.damaged").read_text() == '{"players": [{"na'

    def test_a_newer_one_is_left_alone(self, gofish, home):
        home.mkdir()
        (home / "progress.json").write_text('{"version": 99, "players": 3}')
        done = gofish.run(*LEARN, typed="Queen\nKing\nQueen\nJack")
        assert (done.returncode, done.stderr.count("newer gofish")) == (0, 1)
        assert (home / "progress.json").read_text() == '{"version": 99, "players": 3}'

    def test_two_windows_keep_each_others_progress(self, gofish, home):
        windows = [gofish.start("learn", "--player", name, *TYPED) for name in ("Maya", "Leo")]
        for text in (None, "Queen", "King", "Queen"):
            for window in windows:
                window.tell(text) if text else window.next_object()
        players = json.loads((home / "progress.json").read_text())["players"]
        assert {each["name"]: each["places"] for each in players} == {"Maya": {"cards": 1}, "Leo": {"cards": 1}}

    def test_one_that_cannot_be_written_is_mentioned_once(self, gofish, home):
        home.write_text("not a folder")
        objects = gofish.objects(*LEARN, typed="Queen\nKing\nQueen")
        assert sum("can't save" in text for each in objects for text in each["say"]) == 1
        assert objects[-1]["lesson"]["step"] == 4


def test_an_unknown_lesson_is_refused_with_the_list(gofish):
    assert "cards, matching, asking" in gofish.refusal("learn", "juggling", *TYPED)


@pytest.mark.parametrize(
    ("wording", "is_right"), [("A match!", True), ("They're the same", True), ("They're not the same", False)]
)
def test_a_match_can_be_agreed_to_in_a_childs_words(wording, is_right):
    child = lesson("matching")
    assert child.says("Snap", wording).startswith("Yes, a match!") == is_right


def test_a_pause_lasts_until_carry_on():
    child = lesson("matching")
    assert child.says("Snap", "Pause", "Mummy, can I have some juice?", "Yes, in a minute") == ""
    assert child.says("Carry on").endswith("Do they match?")
    assert child.session.step.lesson.step == 2


def test_a_move_that_is_passed_over_still_has_its_outcome_told():
    assert "Shelly says: go fish! So you take" in lesson("fishing").says("Splash", "Skip")


@pytest.mark.parametrize("wording", ["I'm called Maya", "My name is Maya and I'm four", "I'm Maya. I have a dog."])
def test_a_name_is_found_in_a_childs_introduction(wording):
    assert lesson(player=None).says(wording) == "Is that Maya?"
