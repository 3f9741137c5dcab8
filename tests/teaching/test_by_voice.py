"""A lesson and a practice game through a real sound server, in real time, with the referee speaking quickly."""

import pytest

from benchmarks.table.live import reports_so_far
from simulation.players.wordings import PLURAL
from tests.support.learning import lesson, right_answer
from tests.support.room import say, start, wait_until_said
from tests.support.sound import english

MOST_UTTERANCES = 30


@pytest.fixture(autouse=True)
def quick_voice(home):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 330\n")


def latest(room, referee):
    """A long reply comes in parts, a second apart."""
    while True:
        room.wait_for_quiet(1.6)
        if not reports_so_far(referee):
            return referee.seen[-1]


def test_a_lesson(gofish, room):
    rehearsal, answers = lesson("answering", seed=1), []
    while rehearsal.session.step.lesson:
        answers.append(english(text := right_answer(rehearsal)))
        rehearsal.says(text)
    referee = start(gofish, room, "learn", "answering", "--player", "Maya", "--seed", "1")
    reply = referee.seen[-1]
    while "lesson" in reply:
        assert len(referee.seen) < MOST_UTTERANCES, referee.seen
        reply, _ = say(room, referee, answers[reply["lesson"]["step"] - 1])
    assert sum(bool(each["understood"]) for each in referee.seen) >= len(answers) - 1
    assert gofish.objects("learn", "--list", "--json")[0]["lessons"][3]["finished"] == ["Maya"]


def test_a_short_practice_game(gofish, room, tmp_path):
    (tmp_path / "short.toml").write_text('ranks = ["7", "10", "K"]\nhand_size = 5\n')
    asks = {rank: english(f"Shelly, do you have any {PLURAL[rank]}?") for rank in ("7", "10", "K")}
    answers = {True: english("Yes, here you go."), False: english("No, go fish.")}
    referee = start(gofish, room, "practice", "--player", "Maya", "--rules", "short.toml", "--seed", "7")
    while not (now := latest(room, referee))["state"]["over"]:
        assert len(referee.seen) < MOST_UTTERANCES, referee.seen
        ask, hand = now["state"]["ask"], now["hand"]
        words = answers[ask["rank"] in hand] if ask else asks[max(hand, key=hand.count)]
        say(room, referee, english("Yes, that's right.") if now["expects"] == "yes_no" else words)
    assert sum(now["state"]["score"].values()) == 3
    assert {"ask", "give"} <= {each["understood"]["intent"] for each in referee.seen if each["understood"]}
    wait_until_said("Play again?", room)
