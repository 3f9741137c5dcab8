"""When the referee speaks and when it holds back, with a clock, a room and a voice that the test controls."""

from unittest.mock import Mock

import numpy as np
import pytest

from assistant.devices.device import Device, Speech
from assistant.devices.events import Heard, KeyPressed, SpokenOver, Typed
from assistant.devices.local.playback import Playback
from assistant.game.rules import Rules
from assistant.hearing.audio import Clip
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.voice_detection import PAUSE_SECONDS
from assistant.messages.choices import Choice
from assistant.messages.meanings import Asking
from assistant.referee.referee import DRAW_SECONDS, NUDGE_SECONDS
from assistant.session.clock import Inbox
from assistant.session.loop import BREATH_SECONDS, LONGEST_WAIT_SECONDS, TICK_SECONDS, Loop
from assistant.speaking.sounds import chime
from simulation.rig import dealt_game

REPLY_SECONDS = 2.0
ASKED = "Maya asks Ben for tens."


class Scene:
    """It is the loop's clock, room and voice. `spoken` has each reply, and when it began."""

    is_anyone_speaking = is_recognising = False
    level_db = ended = 0.0

    def __init__(self, *typed, reads_back=True):
        self.seconds, self.spoken, self.inbox = 100.0, [], Inbox()
        self.session, self.reports = dealt_game(Rules(), ("Maya", "Ben", "Grandpa"), has_a_clock=True)
        for text in ("Say more",) * reads_back + typed:
            self.session.typed(text)
        self.session.replied()
        self.loop = Loop(self.session, self.inbox, voice=self, room=self, clock=self)

    def now(self):
        return self.seconds

    def next_event(self, inbox, seconds):
        if not inbox.empty():
            return inbox.get()
        self.seconds += seconds
        return None

    @property
    def is_playing(self):
        return self.seconds < self.ended

    def render(self, sound, sentences, voices):
        return sentences

    def start(self, audio, text):
        self.spoken.append((self.seconds, text))
        self.ended = self.seconds + REPLY_SECONDS

    def stop(self, *, is_for_good=False):
        self.ended = min(self.ended, self.seconds)

    def prepare(self, replies):
        self.prepared = [" ".join(each) for each in replies]

    def passes(self, seconds):
        """All that has been said aloud so far."""
        until = self.seconds + seconds
        while self.seconds < until:
            self.loop.tick()
        return [text for _, text in self.spoken]

    def hears(self, text, lasting=1.0):
        utterance, ended = self.session.parser.parse(text, self.session.host.context), self.seconds - PAUSE_SECONDS
        self.inbox.put(Heard("microphone", Clip(np.zeros(1, np.float32), ended - lasting, ended), utterance))


def test_a_move_is_answered_at_once():
    (scene := Scene()).hears("Ben, any tens?")
    assert scene.passes(2 * TICK_SECONDS) == [ASKED]


@pytest.mark.parametrize("busy", ["is_anyone_speaking", "is_recognising"])
def test_it_waits_for_whoever_is_speaking_to_be_heard_out(busy):
    (scene := Scene()).hears("Ben, any tens?")
    setattr(scene, busy, True)
    assert scene.passes(3) == []
    setattr(scene, busy, False)
    assert scene.passes(0.1) == [ASKED]


def test_in_a_room_that_is_never_quiet_it_gets_a_word_in():
    (scene := Scene()).hears("Ben, any tens?")
    scene.is_anyone_speaking = True
    assert scene.passes(LONGEST_WAIT_SECONDS - 0.5) == []
    assert scene.passes(1) == [ASKED]


def test_half_an_ask_is_given_a_breath_before_it_is_asked_about():
    (scene := Scene()).hears("Ben, do you have any")
    assert scene.passes(BREATH_SECONDS - 0.2) == []
    assert len(scene.passes(0.4)) == 1
    assert scene.reports[-1]["expects"] == "rank"


def test_by_default_it_says_only_who_is_next_once_there_has_been_time_to_draw():
    (scene := Scene(reads_back=False)).hears("Any tens?")
    assert not any(scene.passes(2))
    scene.hears("Go fish")
    assert not any(scene.passes(DRAW_SECONDS - 0.3))
    assert scene.passes(REPLY_SECONDS + 1)[-1] == "Ben's turn."


def test_a_key_that_gets_no_words_gets_a_sound():
    session = Scene(reads_back=False).session
    session.chosen(Choice("Ten", Asking("Ben", "10")))
    assert session.reply == ("heard", [])


def test_an_ask_that_is_finished_in_that_breath_is_never_asked_about():
    (scene := Scene()).hears("Ben, do you have any")
    scene.passes(BREATH_SECONDS / 2)
    scene.hears("tens", lasting=0.2)
    assert scene.passes(3) == [ASKED]


def test_it_never_speaks_over_itself():
    (scene := Scene()).hears("Ben, any tens?")
    scene.passes(0.5)
    scene.inbox.put(Typed("keyboard", "What's the score?"))
    scene.passes(5)
    (first, _), (second, _) = scene.spoken
    assert second - first >= REPLY_SECONDS


def test_the_next_player_is_named_once_there_has_been_time_to_draw():
    (scene := Scene("Ben, any tens?")).hears("Go fish")
    assert len(scene.passes(REPLY_SECONDS + DRAW_SECONDS - 0.3)) == 1
    assert "Ben" in scene.passes(0.6)[1]


def test_talk_puts_off_a_nudge_and_silence_brings_one():
    scene = Scene("Ben, any tens?")
    scene.is_anyone_speaking = True
    assert scene.passes(5 * NUDGE_SECONDS) == []
    scene.is_anyone_speaking = False
    assert scene.passes(NUDGE_SECONDS - 0.5) == []
    assert "Ben" in scene.passes(1)[0]


@pytest.mark.parametrize(("text", "is_said_again"), [("Ben's turn.", False), ("Shelly says: any tens?", True)])
def test_a_question_that_loses_only_its_last_word_is_asked_again(text, is_said_again):
    events, loudspeaker = [], Mock(stop=lambda: 0.9)
    (playback := Playback(loudspeaker, EchoGate(), events.append)).start(chime("book"), text)
    playback.stop()
    assert events == [SpokenOver("loudspeaker")] * is_said_again


def test_a_reply_that_was_spoken_over_is_said_again():
    (scene := Scene()).hears("Ben, any tens?")
    scene.passes(0.3)
    scene.stop()
    scene.inbox.put(SpokenOver("loudspeaker"))
    assert scene.passes(1) == [ASKED, ASKED]


def test_escape_only_hushes_a_voice_that_is_speaking():
    (scene := Scene()).hears("Ben, any tens?")
    scene.passes(0.3)
    scene.inbox.put(KeyPressed("keyboard", "escape"))
    assert (scene.passes(0.2), scene.is_playing) == ([ASKED], False)
    assert scene.reports[-1]["expects"] == "reply"


def test_the_likeliest_replies_are_got_ready_in_the_quiet():
    (scene := Scene()).passes(3)
    assert ASKED in scene.prepared


def test_an_output_reaches_only_its_audience():
    class Earpiece(Device):
        def __init__(self, seat):
            self.seat, self.got = seat, []

        def put_out(self, output):
            self.got += output.sentences

    devices = [Earpiece(seat) for seat in (None, "Maya", "Ben")]
    for device in devices:
        device.send(Speech(None, ["Two tens."], audience="Maya"))
        device.send(Speech(None, ["Go fish."]))
    assert [device.got for device in devices] == [["Go fish."], ["Two tens."], []]
