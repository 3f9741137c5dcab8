"""The answers to each question before the deal."""

from collections.abc import Iterator

from assistant.activities.setup.plan import DEFAULT_PRESET
from assistant.language.labels import Labels
from assistant.messages.choices import Choice
from assistant.messages.meanings import (
    BareName,
    BareRank,
    Control,
    Deals,
    Dealt,
    No,
    Player,
    PlayerList,
    Preset,
    Ready,
    Yes,
)
from assistant.messages.observations import Listening
from assistant.messages.steps import Step

PRESET_ICONS = {DEFAULT_PRESET: "book", "ocean": "splash", "pairs": "pair"}


def choices(step: Step, listening: Listening, labels: Labels) -> Iterator[Choice]:
    names = step.players
    if listening == "yes_no":
        yield from (labels.plain(Yes()), labels.plain(No()))
    elif listening == "names":
        seats = tuple(labels.pack.words.names.seats)
        for count in range(2, len(seats) + 1):
            meant, words = PlayerList(tuple(map(Player, seats[:count]))), labels.label("players", players=seats[:count])
            yield Choice(labels.label("so_many_players", count=count), meant, words=words, count=count)
    elif listening == "player":
        yield from labels.players(BareName(), names)
    elif listening == "rank":
        yield labels.group("who_deals", labels.players(Deals(), names, "deals"), icon="give")
        yield labels.group("drew", labels.ranks(BareRank(), step.rules.deck), icon="fan")
    elif listening == "pictures":
        yield labels.plain(Control.NEVER_MIND)
    else:
        yield labels.plain(Ready())
    if names and listening in ("rank", "setup"):
        yield labels.plain(Dealt(), icon="stock")
        yield presets(labels)


def presets(labels: Labels) -> Choice:
    games = [Choice(name.capitalize(), Preset(name), icon=icon) for name, icon in PRESET_ICONS.items()]
    return labels.group("game", games, icon="list")
