"""Listening over the referee's own voice, with the real canceller and a made-up path from speaker to microphone."""

from unittest.mock import Mock

import numpy as np
import pytest
from scipy.signal import fftconvolve

from assistant.devices.local.playback import Playback
from assistant.hearing.audio import RATE, Clip, likeness
from assistant.hearing.echo_canceller import EchoCanceller
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener
from assistant.hearing.voice_detection import Segmenter
from assistant.messages.observations import Reading, Utterance
from assistant.session.own_voice import is_own_voice
from assistant.speaking.sounds import Audio
from simulation.sound.server import wait_until
from tests.support.sound import english, korean, silence

BLOCK = RATE // 50
REPLY = "You can say, Ben, do you have any kings? Or, I have a book of kings. Or, whose turn is it?"


class Room:
    """It is also the referee's voice, and notes when it is told to stop."""

    may_be_spoken_over = True

    def __init__(self, delay_seconds, hiss=3e-4, walls=(1.0,)):
        self._hiss, self._walls = hiss, np.array(walls, np.float32)
        self.listener, self.clips, self.interrupted_at = Listener(Segmenter(), EchoCanceller(), self), [], []
        self.delay, self._seconds = silence(delay_seconds), 0.0

    def stop(self):
        self.interrupted_at.append(self._seconds)

    def reply(self, player=None, at_seconds=0.0):
        played = np.concatenate([silence(1), 0.4 * english(REPLY), self.delay, silence(1.5)])
        played = played[: len(played) // BLOCK * BLOCK]
        heard = 0.3 * fftconvolve(np.concatenate([self.delay, played]), self._walls)[: len(played)]
        heard += np.random.default_rng(0).normal(0, self._hiss, len(heard)).astype(np.float32)
        if player is not None:
            heard[round(at_seconds * RATE) :][: len(player)] += player
        for start in range(0, len(played), BLOCK):
            self._seconds = start / RATE
            self.listener.canceller.playing(played[start : start + BLOCK], RATE)
            is_echo_due = RATE <= start < len(played) - RATE
            self.clips += self.listener.feed(heard[start : start + BLOCK], is_echo_due=is_echo_due)

    def rest(self, seconds):
        for _ in range(seconds * RATE // BLOCK):
            self.listener.canceller.playing(silence(BLOCK / RATE), RATE)
            self.clips += self.listener.feed(silence(BLOCK / RATE), is_echo_due=False)


def ringing(seed):
    """A laptop's speaker is near its microphone, so the walls give back 15 dB less than comes straight."""
    walls = np.random.default_rng(seed).normal(size=RATE // 2) * np.logspace(0, -3, RATE // 2)
    return [1.0, *(0.18 * walls / np.linalg.norm(walls))]


@pytest.fixture
def player():
    return 0.5 * korean("엄마 여섯 있어요")[RATE // 4 :]


def test_once_cancelling_has_proved_itself_a_player_can_speak_over_it(player):
    room = Room(delay_seconds=0.08)
    room.reply()
    room.reply()
    assert room.clips == room.interrupted_at == []

    room.rest(seconds=5)
    room.reply(player, at_seconds=2.5)
    assert 2.5 < room.interrupted_at[0] < 2.8
    assert room.clips


@pytest.mark.parametrize("into_the_reply", [0.8, 1.5, 3.0])
def test_the_first_reply_can_be_spoken_over(player, into_the_reply):
    room = Room(delay_seconds=0.08)
    room.reply(player, at_seconds=1 + into_the_reply)
    assert 0 < room.interrupted_at[0] - 1 - into_the_reply < 0.4
    assert room.clips


@pytest.mark.parametrize("hiss", [0, 3e-5])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_silent_room_the_trace_that_cancelling_leaves_is_not_a_player(player, hiss, seed):
    room = Room(delay_seconds=0.1, hiss=hiss, walls=ringing(seed))
    room.reply()
    room.reply()
    assert room.clips == room.interrupted_at == []

    room.reply(0.5 * player, at_seconds=2.5)
    assert 2.5 < room.interrupted_at[0] < 2.9


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_late_echo_from_a_far_wall_is_not_a_player_but_a_faint_prompt_answer_is(player, is_answered):
    listener, said = Listener(Segmenter()), english(REPLY)[: 3 * RATE]
    heard = fftconvolve(np.concatenate([silence(2), said, silence(4)]), [1, *silence(0.5), 0.008]).astype(np.float32)
    heard += np.random.default_rng(0).normal(0, 3e-5, len(heard)).astype(np.float32)
    heard[round(5.5 * RATE) :][: len(player)] += 0.05 * player * is_answered
    clips = [
        clip
        for start in range(0, len(heard), BLOCK)
        for clip in listener.feed(heard[start : start + BLOCK], is_echo_due=2 <= start / RATE < 5.2)
    ]
    assert len(clips) == is_answered
    assert all(likeness(player[: RATE // 4], clip.samples) > 0.6 for clip in clips)


@pytest.mark.parametrize(
    ("replies", "seconds_after", "is_believed"), [(0, 0.0, False), (0, 60.0, True), (2, 0.0, True)]
)
def test_a_word_that_ends_with_the_reply_is_believed_once_cancelling_has_settled(
    player, replies, seconds_after, is_believed
):
    room, voice = Room(delay_seconds=0.08), Playback(Mock(), EchoGate(), Mock())
    for _ in range(replies):
        room.reply()
    voice.start(Audio(english("Maya starts."), RATE), "Maya starts.")
    wait_until(lambda: not voice.is_playing, "The reply never ended.")
    clip = Clip(player, end_seconds=voice.ended + seconds_after)
    assert is_own_voice(voice, room.listener, clip, Utterance("Stop.", (Reading(()),))) != is_believed


def test_where_cancelling_fails_it_does_not_listen_while_it_speaks(player):
    room = Room(delay_seconds=1.2)
    room.reply()
    room.reply(player, at_seconds=2.5)
    assert room.clips == room.interrupted_at == []


def test_its_own_voice_is_told_from_a_player_by_its_sound(player):
    reply = english(REPLY)
    assert likeness(0.1 * reply[RATE : 2 * RATE], reply) > 0.9
    assert likeness(player, reply) < 0.3
    assert likeness(silence(1), reply) == likeness(player, silence(1)) == 0


@pytest.mark.parametrize("moved_to", [0.02, 0.15, 0.3])
def test_an_echo_that_has_moved_is_not_taken_for_a_player(player, moved_to):
    room = Room(delay_seconds=0.08)
    room.reply()
    room.delay = silence(moved_to)
    room.listener.doubt()
    room.reply()
    room.reply()
    assert room.clips == room.interrupted_at == []

    room.reply(player, at_seconds=2.5)
    assert 2.5 < room.interrupted_at[0] < 2.8


def test_a_gap_before_the_first_reply_costs_nothing(player):
    room = Room(delay_seconds=0.08)
    room.listener.doubt()
    room.reply(player, at_seconds=2.5)
    assert room.clips
