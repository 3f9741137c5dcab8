"""The rows of single utterances: what is said, by whom, in what noise, and what it means."""

import csv
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from assistant.app.report import Json
from assistant.hearing.audio import Samples, read_recording
from assistant.language.intents import Listening
from benchmarks.dealer import RANKS, Move
from benchmarks.rig import SPEECH
from benchmarks.table import rooms, voices
from benchmarks.table.rooms import Room, Setting
from benchmarks.table.voices import Voice, spoken
from benchmarks.wordings import PLURAL, SINGULAR, utterances_for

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
_RANK_OF = {word: rank for rank, word in SINGULAR.items()}


class Cast(NamedTuple):
    voices: tuple[Voice, ...]
    setting: Setting


HELD_OUT, TUNING = Cast(voices.HELD_OUT, rooms.HELD_OUT), Cast(voices.TUNING, rooms.TUNING)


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


def numbered(cast: Cast, count: int = CLIPS) -> Iterator[tuple[int, int, Voice]]:
    """Each clip's number, how many its voice has spoken before it, and its voice."""
    for number in range(count):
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


def real_ranks(*, children: bool) -> Iterator[Case]:
    for row in _manifest():
        if row["text"] in _RANK_OF and (row["age_group"] == "child") == children:
            yield _real(row, "rank", {"intent": "rank", "rank": _RANK_OF[row["text"]]})


def real_yes_and_no() -> Iterator[Case]:
    return (_real(row, "yes_no", {"intent": row["text"]}) for row in _manifest() if row["text"] in ("yes", "no"))


def real_chatter_and_noise() -> Iterator[Case]:
    """Each is heard three times, with something different expected."""
    for row in _manifest():
        if row["kind"] in ("chatter", "noise"):
            yield from (_real(row, listening, None) for listening in ("move", "reply", "rank"))


def _real(row: dict[str, str], listening: Listening, truth: Json | None) -> Case:
    return Case(partial(read_recording, SPEECH / row["file"]), row["text"], listening, truth, row["speaker"])


def _manifest() -> list[dict[str, str]]:
    with (SPEECH / "manifest.csv").open(encoding="utf-8") as manifest:
        return list(csv.DictReader(manifest))
