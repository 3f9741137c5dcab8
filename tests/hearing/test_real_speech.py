"""A seeded sample of each counted check on real recordings. benchmarks/ has the full counts."""

from collections import Counter

import numpy as np
import pytest

from assistant.hearing.audio import RATE
from assistant.hearing.sound_files import read_recording
from assistant.hearing.voice_detection import Segmenter
from assistant.storage.rules_files import presets
from benchmarks import words
from benchmarks.spoken_games import SpokenGame
from benchmarks.table import clips
from benchmarks.table.recognisers import OURS
from simulation.players.dealer import Dealer
from simulation.sound import voices
from simulation.sound.living_room import LivingRoom
from simulation.sound.rooms import Room, Setting
from tests.support.sound import english

pytestmark = pytest.mark.usefixtures("speech", "whisper_engine")


@pytest.mark.parametrize(("group", "at_least"), [("adults' ranks", 28), ("children's ranks", 26)])
def test_rank_words(group, at_least):
    outcomes = words.outcomes(group, sample=30)
    assert outcomes["right"] >= at_least
    assert outcomes["wrong"] <= 1


@pytest.mark.parametrize("group", ["chatter, rank expected", "chatter, any move", "noise, rank expected"])
def test_chatter_and_noise_are_not_acted_on(group):
    outcomes = words.outcomes(group, sample=14)
    assert (outcomes["wrong"], outcomes.total()) == (0, 14)


def test_a_short_game_in_a_noisy_living_room_ends_on_the_true_score():
    ranks = ("5", "8", "10", "Q")
    rules = presets()["classic"].model_copy(update={"ranks": ranks})
    assert SpokenGame(Dealer("classic", ["Maya", "Ben"], 1, {"ranks": ranks}), rules, seed=0, steady_voices=True).play()


def test_utterances_end_although_the_babble_goes_on():
    room, ask = LivingRoom(0), english("Ben, may I have your tens?")
    sound = np.concatenate([room.pause(4), room.carrying(ask), room.pause(3), room.carrying(ask), room.pause(3)])
    heard = list(Segmenter().feed(sound))
    assert len(heard) == 2
    assert heard[0].start_seconds == pytest.approx(4, abs=0.3)
    assert all(len(clip.samples) < len(ask) + RATE for clip in heard)


def test_unbroken_talk_neither_makes_moves_nor_joins_them(gofish, speech):
    recording = speech.parent / "faults" / "background-talk.flac"
    heard = gofish.objects("--players", "Maya,Ben", "--first", "Maya", "--mute", "--json", "--input", recording)
    moves = [each["understood"] for each in heard if each["understood"]]
    assert [(each["intent"], each.get("rank") or each.get("count")) for each in moves] == [
        ("ask", "Q"),
        ("give", 2),
        ("ask", "3"),
        ("go_fish", None),
    ]


def test_a_faint_player_is_heard_after_a_loud_one():
    room, ask = LivingRoom(0), english("Ben, may I have your tens?")
    turns = [part for gain in (3, 0.8, 0.8, 3, 0.8) for part in (gain * room.echoed(ask), np.zeros(RATE, np.float32))]
    assert len(list(Segmenter().feed(np.concatenate([room.pause(3), room.with_noise(np.concatenate(turns))])))) == 5


def test_shuffling_is_not_speech(speech):
    shuffling = read_recording(speech / "noise" / "kenney_cardShuffle.flac")
    assert list(Segmenter().feed(np.pad(shuffling, RATE))) == []


def test_it_does_not_grow_deaf_in_steady_noise():
    room, answer = Room(Setting(("seminar_room",), ("gsc_running_tap",)), 0), english("Go fish.")
    sound = np.concatenate(
        [room.pause(30), *(part for _ in range(6) for part in (room.carrying(answer), room.pause(2)))]
    )
    assert len(list(Segmenter().feed(sound))) == 6


def test_synthetic_asks_in_a_room_from_voices_that_nothing_was_tuned_on():
    # The other voices of the cast are Piper's, which are never the same twice.
    cast = clips.HELD_OUT._replace(voices=tuple(each for each in voices.HELD_OUT if each.synthesiser == "espeak"))
    cases = [*clips.asks(cast._replace(clips=12), 15), *clips.short_answers(cast._replace(clips=8))]
    outcomes = Counter(clips.outcome(case, OURS) for case in [*cases, *clips.picture_cards(cast._replace(clips=8))])
    assert outcomes["right"] >= 25
    assert outcomes["wrong"] <= 1
