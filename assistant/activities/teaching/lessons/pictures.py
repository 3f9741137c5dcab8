"""What a task shows, and the picture and the place of each answer to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from assistant.activities.teaching.lessons.script import Task
from assistant.game.rules import Rules
from assistant.language.labels import ICONS
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    Giving,
    Laying,
    No,
    Refusing,
    TurnOf,
    Yes,
)
from assistant.messages.steps import Scene

# Two that match look alike, until a task asks for one of each colour.
_SUITS = ("hearts", "diamonds", "clubs", "spades")
_OTHER_SUITS = ("spades", "clubs", "diamonds", "hearts")
_COLOURS = {"red": "hearts", "black": "spades"}


def faces(shown: Sequence[str], ranks: Mapping[str, str]) -> tuple[Face, ...]:
    """`ranks` has the scene's two."""
    cards, times = [], Counter[str]()
    for each in shown:
        *marks, name = each.split()
        usual = (_OTHER_SUITS if name == "other" else _SUITS)[times[name]]
        suit = next((_COLOURS[mark] for mark in marks if mark in _COLOURS), usual)
        cards.append(Face(ranks.get(name, name), suit, is_new="new" in marks))
        times[name] += 1
    return tuple(cards)


def scene_of(task: Task, ranks: Mapping[str, str], child: str, friend: str) -> Scene:
    wanted = task.they_ask or task.you_ask
    return Scene(
        tuple(task.things),
        friend if task.they_ask else child if task.you_ask else None,
        Face(ranks[wanted]) if wanted and wanted in ranks else None,
        None if wanted in ranks else wanted,
        tuple(zip((child, friend), task.scores or (), strict=False)),
    )


def pictured(words: str, said: Meaning | None, task: Task, shown: Sequence[Face], rules: Rules) -> Choice:
    plain = Choice(words.rstrip("."), words=words)
    like = next((each._replace(is_new=False) for each in shown if said and each.rank == said.rank), None)
    card = like or Face(said.rank or "" if said else "")
    if said is None or task.takes == "any_words":
        return replace(plain, icon=task.picture)
    if task.listen == "rank":
        return replace(plain, cards=(card,), is_wordless=True)
    match said:
        case Asking(player=str(player)):
            return replace(plain, players=(player,), cards=(card,))
        case Laying():
            return replace(plain, icon="star", cards=tuple(Face(card.rank, suit) for suit in _SUITS[: rules.book_size]))
        case BareName(player=str(player)):
            return replace(plain, players=(player,))
        case TurnOf(player=str(player)):
            return replace(plain, icon="next", players=(player,))
        case BareCount(count=count):
            return replace(plain, count=count, is_wordless=True)
    return replace(plain, icon=ICONS[said.intent], count=said.count)


def place_of(said: Meaning | None, rules: Rules, child: str) -> tuple[int, int]:
    """Yes and handing over always come first, no and going fishing last, and cards and counts in their order."""
    if said is None or said.is_a(Yes, Giving):
        return 0, 0
    if said.is_a(No, Refusing):
        return 3, 0
    if said.rank and said.is_a(Asking, BareRank, BareRanks):
        return 1, rules.deck.index(said.rank)
    return 2, said.count or int(said.player != child)
