"""The rows of single synthetic utterances: what is said, by whom, in what noise, and what it means."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from assistant.game.rules import Rules
from assistant.hearing.audio import Samples
from assistant.language.answers import reading_on_its_own
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Listening, Utterance
from assistant.views.report import Json, meaning
from benchmarks.table.recognisers import Recogniser
from simulation.players.dealer import RANKS, Move
from simulation.players.family import Outcome
from simulation.players.wordings import PLURAL, SINGULAR, utterances_for
from simulation.sound import people, rooms, voices
from simulation.sound.rooms import Room, Setting
from simulation.sound.voices import Voice, spoken

CLIPS = 300
MARGIN_SECONDS = 0.5
# Everyday names, unusual ones, and ones that sound like ranks: Ben and ten, Jack and jacks, Kate and eight.
TABLES = (
    ("Maya", "Ben", "Grandpa"),
    ("Priya", "Jack", "Mummy", "Oliver"),
    ("Nana", "Kate", "Tariq"),
    ("Daddy", "Zephyr", "Anouk", "Kwame", "Grace"),
    ("Sarah", "Kevin", "Ximena"),
)
_SHORT_ANSWERS: tuple[tuple[str, Json], ...] = (
    ("Go fish.", {"intent": "go_fish"}),
    ("No.", {"intent": "go_fish"}),
    ("Two.", {"intent": "give", "count": 2}),
    ("Go fish!", {"intent": "go_fish"}),
    ("Yes.", {"intent": "give", "count": None}),
    ("One.", {"intent": "give", "count": 1}),
    ("Nope.", {"intent": "go_fish"}),
    ("Go fish.", {"intent": "go_fish"}),
    ("Three.", {"intent": "give", "count": 3}),
    ("No!", {"intent": "go_fish"}),
)
_NAMELESS = ("Do you have any {}?", "May I have your {}?", "Got any {}?", "Any {}?", "Have you got any {}?")
_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]


class Cast(NamedTuple):
    voices: tuple[Voice, ...]
    setting: Setting
    # Which of the real speakers.
    use: people.Use
    clips: int = CLIPS
    games: int = 20


HELD_OUT, TUNING = Cast(voices.HELD_OUT, rooms.HELD_OUT, "held-out"), Cast(voices.TUNING, rooms.TUNING, "tuning")


class Case(NamedTuple):
    sound: Callable[[], Samples]
    text: str
    listening: Listening
    # None if nothing should come of it.
    truth: Json | None
    speaker: str
    players: tuple[str, ...] = TABLES[0]


def in_a_room(text: str, voice: Voice, take: int, setting: Setting, seed: int, decibels: float | None) -> Samples:
    if decibels is None:
        return spoken(text, voice, take)
    room = Room(setting, seed, decibels)
    speech = spoken(text, voice, take)
    return np.concatenate([room.pause(MARGIN_SECONDS), room.carrying(speech), room.pause(MARGIN_SECONDS)])


def numbered(cast: Cast, count: int | None = None) -> Iterator[tuple[int, int, Voice]]:
    """Each clip's number, how many its voice has spoken before it, and its voice."""
    for number in range(count or cast.clips):
        turn, seat = divmod(number, len(cast.voices))
        yield number, turn, cast.voices[seat]


def asks(cast: Cast, decibels: float | None) -> Iterator[Case]:
    chance = random.Random(0)
    for number, turn, voice in numbered(cast):
        players = chance.choice(TABLES)
        move = Move("ask", players[0], chance.choice(players[1:]), chance.choice(RANKS))
        (text,) = utterances_for(move, "classic", chance)
        sound = partial(in_a_room, text, voice, 0, cast.setting, number + turn, decibels)
        yield Case(
            sound, text, "move", {"intent": "ask", "player": move.other, "rank": move.rank}, voice.title, players
        )


def nameless_asks(cast: Cast) -> Iterator[Case]:
    chance = random.Random(0)
    for number, turn, voice in numbered(cast):
        players, rank = chance.choice(TABLES), chance.choice(RANKS)
        text = chance.choice(_NAMELESS).format(PLURAL[rank])
        sound = partial(in_a_room, text, voice, 0, cast.setting, number + turn, 15)
        yield Case(sound, text, "move", {"intent": "ask", "player": None, "rank": rank}, voice.title, players)


def counts_of_books(cast: Cast) -> Iterator[Case]:
    chance = random.Random(0)
    for number, turn, voice in numbered(cast):
        count = chance.randrange(2, len(_NUMBERS) + 2)
        text = chance.choice(("{}.", "I have {}.", "I've got {} books.")).format(_NUMBERS[count - 2]).capitalize()
        sound = partial(in_a_room, text, voice, 0, cast.setting, number + turn, 15)
        yield Case(sound, text, "books", {"intent": "score_is", "player": None, "count": count}, voice.title)


def picture_cards(cast: Cast) -> Iterator[Case]:
    for number, turn, voice in numbered(cast):
        rank = "JQKA"[turn % 4]
        text = f"{(PLURAL if turn // 4 % 3 == 2 else SINGULAR)[rank].capitalize()}."
        sound = partial(in_a_room, text, voice, turn, cast.setting, number + turn // 4, 15)
        yield Case(sound, text, "rank", {"intent": "rank", "rank": rank}, voice.title)


def short_answers(cast: Cast) -> Iterator[Case]:
    for number, turn, voice in numbered(cast):
        text, truth = _SHORT_ANSWERS[turn % len(_SHORT_ANSWERS)]
        sound = partial(in_a_room, text, voice, turn, cast.setting, number + turn // 2, 15)
        yield Case(sound, text, "reply", truth, voice.title)


def heard(case: Case, recogniser: Recogniser) -> Utterance:
    return recogniser.hear(case.sound(), Context(tuple(map(Player, case.players)), Rules(), case.listening))


def outcome(case: Case, recogniser: Recogniser) -> Outcome:
    """To act on chatter or noise at all is wrong. An ask that lacks a part gets a question, and so isn't."""
    return judged(heard(case, recogniser), case)


def claim(utterance: Utterance, case: Case) -> tuple[float, bool] | None:
    """The odds that it gives its best reading, and whether that is right."""
    if reading := reading_on_its_own(utterance, case.listening):
        return math.exp(reading.log_probability), meaning(reading.meanings) == case.truth
    return None


def judged(utterance: Utterance, case: Case) -> Outcome:
    reading = reading_on_its_own(utterance, case.listening)
    if reading is None or not reading.is_sure:
        return "asked" if reading else "silent"
    understood, truth = meaning(reading.meanings) or {}, case.truth or {}
    if understood == truth:
        return "right"
    return "asked" if all(value in (None, truth.get(part)) for part, value in understood.items()) else "wrong"
