"""Real speech through voice detection, turn-taking and the real recogniser, on the recording's own clock."""

import numpy as np
import pytest

from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.hearing.listener import Listener
from assistant.hearing.voice_detection import Segmenter
from assistant.session.turn_taking import TurnTaker
from simulation.rig import dealt_game
from tests.support.sound import english, silence

pytestmark = pytest.mark.usefixtures("whisper_engine")
ASK = {"intent": "ask", "player": "Ben", "rank": "10"}


def trimmed(text):
    sound = english(text)
    loud = np.flatnonzero(np.abs(sound) > 0.02)
    return 0.3 * sound[loud[0] : loud[-1]]


class Room:
    def __init__(self, *typed, wait_seconds=1.5, needs_its_name=False, needs_a_key=False):
        self.session, self._reports = dealt_game(Rules(), ("Maya", "Ben", "Grandpa"))
        for text in ("Say more", *typed):
            self.session.typed(text)
        self._reports.clear()
        segmenter = Segmenter(early=True, unfinished_seconds=wait_seconds)
        self.listener = Listener(segmenter, needs_a_key=needs_a_key)
        self._turns = TurnTaker(self.session, segmenter, needs_its_name=needs_its_name)
        self._hiss = np.random.default_rng(0)
        self.hears(2.0)

    def hears(self, *parts):
        """Words, and pauses in seconds. Gives all that has been understood so far."""
        for part in parts:
            sound = trimmed(part) if isinstance(part, str) else silence(part) if isinstance(part, float) else part
            sound = sound + self._hiss.normal(0, 1e-4, len(sound)).astype(np.float32)
            for clip in self.listener.feed(sound, is_echo_due=False):
                if event := self._turns.take(clip):
                    self.session.take(event)
        return [report["understood"] for report in self._reports if report["understood"]]

    @property
    def said(self):
        return [sentence for report in self._reports for sentence in report["say"]]


def test_a_whole_move_is_taken_before_its_pause_is_over_and_only_once():
    room = Room()
    assert room.hears("Ben, may I have your tens?", 0.4) == [ASK]
    assert room.hears(2.0) == [ASK]


def test_a_bare_no_waits_for_what_may_follow():
    room = Room("Ben, any tens?")
    assert room.hears("No,", 0.35) == []
    assert room.hears("I said nines.", 1.0) == [ASK | {"rank": "9"}]


def test_a_sentence_that_breaks_off_is_waited_for():
    room = Room()
    assert room.hears("Ben, do you have any", 1.1, "tens, please?", 1.0) == [ASK]
    assert room.said == ["Maya asks Ben for tens."]


@pytest.mark.parametrize(("wait_seconds", "is_asked"), [(1.5, True), (4.0, False)])
def test_a_slow_speaker_can_be_given_longer(wait_seconds, is_asked):
    room = Room(wait_seconds=wait_seconds)
    room.hears("Ben, do you have any", 3.0)
    assert ("Which card?" in room.said) == is_asked


def test_the_end_of_a_sentence_that_was_taken_early_is_not_a_second_move():
    room = Room("Ben, any tens?")
    assert room.hears("Yes, I have two,", 0.4, "tens.", 2.0) == [{"intent": "give", "count": 2}]


def test_an_answer_on_the_heels_of_its_ask_is_heard():
    assert Room().hears("Ben, may I have your tens?", 0.4, "Go fish!", 1.0) == [ASK, {"intent": "go_fish"}]


def test_a_faint_voice_in_a_quiet_room_is_heard():
    assert Room().hears(0.01 * trimmed("Ben, may I have your tens?"), 1.0) == [ASK]


def test_it_can_wait_for_its_name():
    room = Room(needs_its_name=True)
    assert room.hears("Grandpa, do you have any kings?", 2.0) == []
    assert room.hears("Referee, Ben, may I have your tens?", 2.0) == [ASK]
    assert room.hears("No, go fish.", 2.0) == [ASK]
    assert room.hears("Referee?", 2.5, "No, go fish.", 1.0) == [ASK, {"intent": "go_fish"}]


def test_it_can_wait_for_a_key():
    room = Room(needs_a_key=True)
    assert room.hears("Grandpa, do you have any kings?", 1.0) == []
    room.listener.press_key()
    assert room.hears(1.5, "Ben, may I have your tens?", 1.0) == [ASK]
    assert room.hears("No, go fish.", 1.0) == [ASK]


def test_a_second_press_ends_an_utterance_that_noise_has_hidden():
    room, ask = Room(needs_a_key=True), trimmed("Ben, may I have your tens?")
    din = np.random.default_rng(1).normal(0, 0.5 * ask.std(), 10 * RATE + len(ask)).astype(np.float32)
    room.hears(din[: 10 * RATE])
    room.listener.press_key()
    room.hears(ask + din[10 * RATE :])
    room.listener.press_key()
    assert room.hears(din[: RATE // 10]) == [ASK]
