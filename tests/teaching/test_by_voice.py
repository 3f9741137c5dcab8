"""A lesson and a practice game through a real sound server, in real time, with the referee speaking quickly."""

import re

import pytest

from assistant.activities.teaching.progress import Learners, Progress
from assistant.messages.characters import FRIEND, in_voices
from simulation.players.wordings import PLURAL
from tests.support.learning import lesson, right_answer
from tests.support.room import wait_for_words, wait_until_said
from tests.support.sound import english


@pytest.fixture(autouse=True)
def quick_voice(home):
    home.mkdir()
    (home / "settings.toml").write_text("words_per_minute = 330\n")


def rehearsed(gofish, arguments, answer):
    """Typed, a long reply comes whole, so this shows how each one ends."""
    typed = gofish.start(*arguments, "--input", "text", "--mute", "--json", env={"GOFISH_HOME": "rehearsal"})
    reply, lines = typed.next_object(), []
    while words := answer(reply):
        lines.append(words)
        reply = typed.tell(words)
    typed.kill()
    return typed.seen, lines


def spoken(gofish, room, arguments, replies, lines):
    """Aloud, a long reply comes in parts, and no pause between them is too long for a busy machine."""
    sounds, since = list(map(english, lines)), len(room.heard())
    referee = gofish.start(*arguments, "--json", env=room.env)
    for reply, sound in zip(replies, [*sounds, None], strict=True):
        wait_for_words(referee, reply["say"][-1])
        last = re.split(r"(?<=[.!?]) ", reply["say"][-1])[-1]
        words, pitch = in_voices(last, FRIEND if last.startswith("Shelly") else None)[-1]
        wait_until_said(words, room, since, pitch=pitch)
        if sound is not None:
            room.wait_for_quiet()
            since = len(room.heard())
            room.play(sound)
    return referee.seen


def test_the_second_half_of_a_lesson(gofish, room, home, tmp_path):
    halfway = Learners(players=[Progress(name="Maya", places={"answering": 4})])
    for folder in (home, tmp_path / "rehearsal"):
        folder.mkdir(exist_ok=True)
        (folder / "progress.json").write_text(halfway.model_dump_json())
    arguments = ("learn", "answering", "--player", "Maya", "--seed", "1")
    rehearsal = lesson("answering", learners=halfway, seed=1)

    def answer(reply):
        if "lesson" in reply:
            rehearsal.says(text := right_answer(rehearsal))
            return text
        return None

    replies, lines = rehearsed(gofish, arguments, answer)
    seen = spoken(gofish, room, arguments, replies, lines)
    assert sum(bool(each["understood"]) for each in seen) >= len(lines) - 1 > 1
    assert gofish.objects("learn", "--list", "--json")[0]["lessons"][3]["finished"] == ["Maya"]


def test_a_short_practice_game(gofish, room, tmp_path):
    (tmp_path / "short.toml").write_text('ranks = ["7", "10", "K"]\nhand_size = 5\n')
    arguments = ("practice", "--player", "Maya", "--rules", "short.toml", "--seed", "7")

    def answer(reply):
        ask, hand = reply["state"]["ask"], reply["hand"]
        if reply["state"]["over"]:
            return None
        if ask:
            return "Yes, here you go." if ask["rank"] in hand else "No, go fish."
        return f"Shelly, do you have any {PLURAL[max(hand, key=hand.count)]}?"

    seen = spoken(gofish, room, arguments, *rehearsed(gofish, arguments, answer))
    assert sum(seen[-1]["state"]["score"].values()) == 3
    assert {"ask", "give"} <= {each["understood"]["intent"] for each in seen if each["understood"]}
