"""The real process, with a real sound server, in real time."""

import queue
import signal
import time

import numpy as np
import pytest

from assistant.hearing.audio import RATE
from simulation.command import DEALT
from tests.support.room import (
    on_a_steady_machine,
    say,
    seconds_of_sound,
    seconds_to_say,
    start,
    wait_until_said,
    was_said,
)
from tests.support.sound import SHORT_DECK, SHORT_GAME, english


@pytest.mark.usefixtures("reads_back")
def test_a_whole_game_is_heard_and_the_winner_is_spoken(gofish, room, tmp_path, capfd):
    (tmp_path / "short.toml").write_text(SHORT_DECK)
    lines = [english(text) for text in SHORT_GAME]
    referee = start(gofish, room, "--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml")
    for samples in lines:
        since = len(room.heard())
        reply, _ = say(room, referee, samples)
        if "guess" in reply:
            reply, _ = say(room, referee, english("Yes, that's right."))

    assert reply["state"]["winners"] == ["Maya"], referee.seen
    assert "Maya wins with three books!" in reply["say"]
    wait_until_said("Maya wins with three books!", room, since)
    assert not was_said("There is no unfinished game to resume.", room.heard()[since:])
    # Its own voice was in the microphone all along, and it took none of that for a player's.
    checks = sum("guess" in each for each in referee.seen)
    assert len([each for each in referee.seen if each["heard"] is not None]) == len(SHORT_GAME) + checks

    referee.type("no")
    assert referee.process.wait(timeout=60) == 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("room", [600], indirect=True)
@pytest.mark.usefixtures("reads_back")
def test_it_does_not_answer_itself_through_a_speaker_that_lags(gofish, room):
    referee = start(gofish, room, *DEALT)
    for text in ("Ben, any tens?", "Help"):
        since = len(room.heard())
        referee.tell(text)
        room.wait_for_sound(since)
        room.wait_for_quiet(seconds=1.5)
    with pytest.raises(queue.Empty):
        referee.next_object(timeout=1.5)


def prove_the_canceller(room, referee):
    """One whole reply does it, whatever became of the first."""
    since = len(room.heard())
    referee.tell("What's the score?")
    room.wait_for_sound(since)
    room.wait_for_quiet(seconds=1.2)


def test_it_does_not_interrupt_itself_on_a_computer_that_stutters(gofish, room):
    referee = start(gofish, room, *DEALT)
    prove_the_canceller(room, referee)
    since = len(room.heard())
    (answer,) = referee.tell("Help")["say"]
    room.wait_for_sound(since)
    for seconds in (0.3, 1.0, 1.0, 1.0):
        time.sleep(seconds)
        referee.process.send_signal(signal.SIGSTOP)
        time.sleep(0.25)
        referee.process.send_signal(signal.SIGCONT)
    room.wait_for_quiet(seconds=1.5)
    assert seconds_of_sound(room.heard()[since:]) > 0.95 * seconds_to_say(answer)
    assert referee.tell("Whose turn is it?")["heard"] == "Whose turn is it?"


@pytest.mark.usefixtures("reads_back")
def test_it_waits_for_its_turn_and_drops_what_play_has_overtaken(gofish, room):
    talking = english("Hang on and let me have a really good look through every one of these cards of mine first")
    referee = start(gofish, room, *DEALT)
    since = len(room.heard())

    def reply_to(text):
        """The talk gets objects of its own, which may come first."""
        referee.type(text)
        return next(each["say"] for each in iter(referee.next_object, None) if each["heard"] == text)

    with room.playing(talking):
        room.wait_for_sound(since)
        time.sleep(0.8)
        assert reply_to("Ben, any tens?") == ["Maya asks Ben for tens."]
        assert reply_to("Go fish") == ["No tens from Ben. Maya, take a card."]
    room.wait_for_sound(len(room.heard()) + RATE // 4)
    assert room.holds_only(talking, since)


@pytest.mark.alone
def test_a_move_spoken_over_a_reply_stops_it_and_the_recording_replays(gofish, room, tmp_path):
    ask = np.concatenate([english("Hey, listen."), english("Grandpa, may I have your fives?")])
    referee = start(gofish, room, *DEALT, "--record", "report")
    room.wait_for_quiet(seconds=1.2)
    with on_a_steady_machine():
        prove_the_canceller(room, referee)
        since = len(room.heard())
        referee.tell("Help")
        room.wait_for_sound(since)
        time.sleep(1.0)
        room.play(ask)
        while not (reply := referee.next_object(timeout=15))["understood"]:
            pass
        assert reply["understood"] == {"intent": "ask", "player": "Grandpa", "rank": "5"}

    referee.kill()
    assert gofish.objects("--input", "report", "--mute", "--json") == referee.seen


def test_with_push_to_talk_only_what_follows_enter_is_heard(gofish, room):
    referee = gofish.start("--json", "--mute", "--listen", "key", *DEALT, env=room.env)
    referee.next_object()
    assert "Enter" in referee.next_object()["say"][0]
    room.play(english("Grandpa, may I have your fives?"))
    room.wait_for_quiet()
    referee.type("")
    time.sleep(0.3)
    room.play(english("Ben, may I have your tens?"))
    assert referee.next_object()["understood"] == {"intent": "ask", "player": "Ben", "rank": "10"}
