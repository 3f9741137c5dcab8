"""Talking to the real process through a real sound server."""

from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.hearing.voice_detection import utterances_in
from assistant.language.intents import Context, Player
from benchmarks.rig import whisper


def start(gofish, room, *arguments):
    since = len(room.heard())
    referee = gofish.start(*arguments, "--json", env=room.env)
    referee.next_object()
    room.wait_for_sound(since)
    room.wait_for_quiet()
    return referee


def say(room, referee, samples):
    """Speaks, and waits for the referee to finish replying. Returns the reply and its sound."""
    room.play(samples)
    since = len(room.heard()) + RATE // 4
    while (reply := referee.next_object())["heard"] is None:
        pass
    if reply["say"]:
        room.wait_for_sound(since)
    room.wait_for_quiet()
    return reply, room.heard()[since:]


def wait_for_words(referee, words):
    while words not in " ".join((reply := referee.next_object())["say"]):
        pass
    return reply


def words_in(sound):
    """What a listener would make of it, in small letters."""
    context = Context(tuple(map(Player, ("Maya", "Ben", "Grandma"))), Rules())
    return " ".join(whisper().hypotheses(clip.samples, context).free.text for clip in utterances_in([sound])).lower()
