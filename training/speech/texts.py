"""What the training voices say: moves, and plenty that isn't one."""

import random
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from assistant.files import CONFIG
from assistant.messages.observations import Listening
from assistant.toml_files import read_toml
from simulation.players import family
from simulation.players.dealer import RANKS, SUITS, Move
from simulation.players.wordings import PLURAL, SINGULAR, WORDINGS, utterances_for
from training.prose import prose
from training.templates import any_sentence

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
NAMES: list[str] = VOCABULARY["names"].split()
PICTURES: list[str] = VOCABULARY["pictures"].split()
IN_PLAY: tuple[Listening, ...] = ("move",) * 4 + ("reply",) * 3 + ("rank", "rank", "yes_no", "count", "player", "setup")
_LISTEN_FOR = read_toml(CONFIG / "en" / "hearing.toml")["listen_for"]
_SHORT: dict[Listening, list[str]] = {
    "reply": ["Go fish"] * 6 + ["No", "No", "Nope", "Yes", "Yes", "One", "Two", "Three", "Yeah", "Nah", "Undo", "Yep"],
    "count": ["One", "Two", "Three", "Just one", "Two of them", "None"],
    "yes_no": ["Yes", "No", "Yes", "No", "Yeah", "Nope", "Yes, that's right", "No, that's wrong", "Okay", "Let it go"],
    "move": ["Undo", "Pause", "Help", "Take that back", "I got it", "No luck", "Go fish", "Referee", "No", "Yes"],
    "suit": [suit.capitalize() for suit in SUITS],
    "setup": ["Ready", "Done", "Yes", "No", "We've already dealt"],
    "paused": ["Carry on", "Let's carry on", "Resume"],
}


class Line(NamedTuple):
    text: str
    listening: Listening
    players: tuple[str, ...]
    pictures: tuple[str, ...] = ()


def table(chance: random.Random) -> tuple[str, ...]:
    names = (chance.choice(VOCABULARY["relatives"] if chance.random() < 0.3 else NAMES) for _ in range(9))
    return tuple(dict.fromkeys(names))[: chance.choice((3, 3, 3, 4, 5))]


def line(chance: random.Random) -> Line:
    makers, weights = zip(*_MIX.items(), strict=True)
    made: Line = chance.choices(makers, weights)[0](chance, table(chance))
    text, listening, players = made.text.replace("!", "."), made.listening, list(made.players)
    if chance.random() < 0.04 and len(said := text.split()) > 3:
        # Recognition starts in any pause, so it has to leave a sentence unfinished.
        text = " ".join(said[: chance.randrange(1, len(said))]).rstrip(",.?")
    elif chance.random() < 0.04:
        text = f"Referee, {text if text.startswith(('I ', 'I' + chr(39), *players)) else text[0].lower() + text[1:]}"
    if chance.random() < 0.07:
        players = list(table(chance))
    if chance.random() < 0.15:
        listening = chance.choice(IN_PLAY)
    if chance.random() < 0.2 and len(players) > 2:
        players.remove(min(players, key=text.count))
    return Line(text, listening, tuple(chance.sample(players, len(players))), made.pictures)


def respelt(text: str, chance: random.Random) -> str:
    spellings = VOCABULARY["respellings"]
    return re.sub(r"[A-Za-z']+", lambda word: chance.choice(spellings.get(word[0].lower(), [word[0]])), text)


def _move(chance: random.Random, players: tuple[str, ...], kind: str = "", pictures: tuple[str, ...] = ()) -> Line:
    kind = kind or chance.choice([*WORDINGS, "give", "go_fish"])
    suit = chance.choice(SUITS) if kind == "ask" and not pictures and chance.random() < 0.06 else ""
    move = Move(kind, players[0], players[1], chance.choice(pictures or RANKS), chance.randint(1, 3), suit)
    texts = [text for text in utterances_for(move, chance.choice(["classic"] * 3 + ["pairs"]), chance) if text != "..."]
    listening: Listening = "reply" if kind in ("give", "go_fish") else "move"
    return Line(chance.choice(texts or ["I missed."]), listening, players, pictures)


def _ask(chance: random.Random, players: tuple[str, ...]) -> Line:
    return _move(chance, players, "ask")


def _with_pictures(chance: random.Random, players: tuple[str, ...]) -> Line:
    pictures = tuple(chance.sample(PICTURES, chance.randint(6, 10)))
    if chance.random() < 0.25:
        return Line(f"{chance.choice(pictures).capitalize()}.", "rank", players, pictures)
    return _move(chance, players, chance.choice(["ask", "ask", "caught_book", "go_fish"]), pictures)


def _lone_rank(chance: random.Random, players: tuple[str, ...]) -> Line:
    rank = chance.choice([*RANKS, *"JQKA"])
    return Line(f"{(PLURAL if chance.random() < 0.25 else SINGULAR)[rank].capitalize()}.", "rank", players)


def _short_answer(chance: random.Random, players: tuple[str, ...]) -> Line:
    listening = chance.choice([*_SHORT, "reply", "reply", "reply", "reply", "yes_no", "yes_no", "player"])
    return Line(f"{chance.choice(_SHORT.get(listening, players))}.", listening, players)


def _correction(chance: random.Random, players: tuple[str, ...]) -> Line:
    said = chance.choice(["No, I said {ranks}.", "I said {ranks}.", "No, {ranks}.", "No, I asked {name}."])
    return Line(said.format(ranks=PLURAL[chance.choice(RANKS)], name=players[1]), "reply", players)


def _family_talk(chance: random.Random, players: tuple[str, ...]) -> Line:
    wording = chance.choice(_family_wordings())
    text = re.sub(r"\s*(\.\.\.|\u2026|\u2014)\s*(?=\w)", ", ", family.filled(wording, players, chance).text)
    return Line(text, wording.listening, players)


def _from_a_template(chance: random.Random, players: tuple[str, ...]) -> Line:
    intent, text = any_sentence(chance, players)
    expected = [listening for listening, intents in _LISTEN_FOR.items() if intent in intents]
    return Line(text, chance.choice(expected or ["move", "setup"]), players)


def _list(chance: random.Random, players: tuple[str, ...]) -> Line:
    is_names = chance.random() < 0.75
    *most, last = players if is_names else chance.sample(PICTURES, chance.randint(3, 6))
    text = f"{chance.choice(['', '', 'It' + chr(39) + 's '])}{', '.join(most)} and {last}."
    return Line(text[0].upper() + text[1:], "names" if is_names else "pictures", ())


def _near_miss(chance: random.Random, players: tuple[str, ...]) -> Line:
    source = VOCABULARY["near_misses"].split() if chance.random() < 0.6 else _dictionary()
    said = " ".join(chance.sample(source, chance.choice((1, 1, 1, 2))))
    return Line(f"{said.capitalize()}.", chance.choice([*IN_PLAY, "rank", "rank"]), players)


def _prose(chance: random.Random, players: tuple[str, ...]) -> Line:
    return Line(chance.choice(prose()), chance.choice([*IN_PLAY, "paused", "names"]), players)


_MIX: dict[Callable[[random.Random, tuple[str, ...]], Line], float] = {
    _ask: 17,
    _move: 9,
    _lone_rank: 14,
    _short_answer: 10,
    _correction: 1.5,
    _family_talk: 13,
    _from_a_template: 9,
    _with_pictures: 2,
    _list: 1.5,
    _near_miss: 6,
    _prose: 17,
}


@cache
def _family_wordings() -> list[family.Wording]:
    return list(family.wordings("tuning-core"))


@cache
def _dictionary() -> list[str]:
    return re.findall(r"^[a-z]{3,7}$", Path("/usr/share/dict/american-english-small").read_text(), re.MULTILINE)
