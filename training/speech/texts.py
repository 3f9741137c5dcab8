"""What the training voices say: moves, and plenty that isn't one."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from assistant.files import CONFIG
from assistant.language.gist_labels import LABELS
from assistant.messages.observations import Listening
from assistant.toml_files import read_toml
from simulation.players import family, sitting_down
from simulation.players.dealer import RANKS, SUITS, Move
from simulation.players.wordings import PLURAL, SINGULAR, WORDINGS, utterances_for
from simulation.sound import people
from training.prose import prose
from training.templates import any_sentence

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
NAMES: list[str] = VOCABULARY["names"].split()
PICTURES: list[str] = VOCABULARY["pictures"].split()
MAX_WORDS = 15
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


def _family_ask(chance: random.Random, players: tuple[str, ...]) -> Line:
    wording = chance.choice(_family_wordings()["ask"])
    nameless = family.without_the_name(wording) if chance.random() < 0.6 else None
    return _said(nameless or wording, chance, players)


def _count_of_books(chance: random.Random, players: tuple[str, ...]) -> Line:
    number = chance.choice(("none", "one", *(SINGULAR[str(n)] for n in range(2, 11)), "eleven", "twelve", "thirteen"))
    books = {"none": "no books", "one": "one book"}.get(number, f"{number} books")
    opening = chance.choice(("", "", "I have ", "I've got ", "I got ", f"{players[0]} has "))
    text = f"{opening}{chance.choice((number, books))}."
    return Line(text[0].upper() + text[1:], "books", players)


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
    kinds = _family_wordings()
    # The commoner kinds are said more often, but not in proportion.
    (wordings,) = chance.choices(list(kinds.values()), [len(each) ** 0.7 for each in kinds.values()])
    return _said(chance.choice(wordings), chance, players)


def _said(wording: family.Wording, chance: random.Random, players: tuple[str, ...]) -> Line:
    if wording.kind in ("book", "chatter") and chance.random() < 0.2:
        wording = family.of_a_pair(wording) or wording
    rank, other_rank = chance.sample(RANKS, 2)
    parts = family.placeholders(players[0], players[1], rank, players[2], other_rank)
    text = wording.template.format(**parts, number=SINGULAR[str(chance.randint(2, 9))])
    text = re.sub(r"\s*(\.\.\.|\u2026|\u2014)\s*(?=\w)", ", ", text[0].upper() + text[1:])
    listening = wording.listening
    if wording.kind in LABELS["verdict"]:
        listening = "yes_no"
    elif wording.kind in (*LABELS["setup"], *sitting_down.PLAINLY):
        listening = "setup"
    elif wording.kind == "chatter":
        listening = chance.choice(("move", "reply"))
    return Line(text, listening, players)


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
    source = chance.choice((VOCABULARY["near_misses"].split(), _nearly_ranks(), _nearly_ranks(), _dictionary()))
    said = " ".join(chance.sample(source, chance.choice((1, 1, 1, 2))))
    return Line(f"{said.capitalize()}.", chance.choice([*IN_PLAY, "rank", "rank"]), players)


def _prose(chance: random.Random, players: tuple[str, ...]) -> Line:
    return Line(chance.choice(prose()), chance.choice([*IN_PLAY, "paused", "names"]), players)


_MIX: dict[Callable[[random.Random, tuple[str, ...]], Line], float] = {
    _ask: 12,
    _family_ask: 11,
    _move: 7,
    _lone_rank: 10,
    _short_answer: 8,
    _count_of_books: 2,
    _correction: 1.5,
    _family_talk: 30,
    _from_a_template: 6,
    _with_pictures: 2,
    _list: 1.5,
    _near_miss: 7,
    _prose: 5,
}


@cache
def _family_wordings() -> dict[str, list[family.Wording]]:
    kinds = defaultdict(list)
    for wording in family.every_wording("tuning"):
        if len(wording.template.split()) <= MAX_WORDS:
            kinds[wording.kind].append(wording)
    return kinds


@cache
def _nearly_ranks() -> list[str]:
    """Words that are one sound away from a rank, but for those that a child might say for it."""

    def sounds(word: str) -> tuple[str, ...]:
        return tuple((people.aligner().lookup_word(word) or "").split())

    ranks = [sounds(word) for word in (*SINGULAR.values(), *PLURAL.values())]
    lisped = {word for spellings in VOCABULARY["respellings"].values() for word in spellings}
    words = (word for word in _dictionary() if word not in lisped and sounds(word))
    return [word for word in words if min(Levenshtein.distance(sounds(word), rank) for rank in ranks) == 1]


@cache
def _dictionary() -> list[str]:
    return re.findall(r"^[a-z]{3,7}$", Path("/usr/share/dict/american-english-small").read_text(), re.MULTILINE)
