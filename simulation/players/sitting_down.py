"""Ways of sitting down and of giving house rules, each judged against the plainest way to say the same."""

import random
import re
from collections.abc import Callable, Sequence

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.language.parser import Parser
from assistant.session.session import Session
from assistant.storage.rules_files import presets
from simulation.players import family
from simulation.players.dealer import RANKS
from simulation.players.family import Filled, Outcome, Wording
from simulation.players.wordings import SINGULAR
from simulation.rig import Reports, whisper

PLAINLY = {
    "names": "",
    "names_and_me": "",
    "deals": "{name} deals.",
    "deals_me": "I'll deal.",
    "starts": "{name} starts.",
    "starts_youngest": "Youngest goes first.",
    "just_start": "We've already dealt.",
    "hand_size": "{number} cards each.",
    "redraw": "If you run out you draw {number} cards.",
    "one_ask": "One ask a turn.",
    "first_out": "First out wins.",
    "asked_next": "Whoever says go fish goes next.",
    "lucky_not": "A lucky draw ends your turn.",
    "jokers_in": "We play with jokers.",
    "drop_ranks": "Take out the {ranks}.",
    "pairs": "Let's play pairs.",
    "penalties_off": "No penalties.",
    "other_rule": "",
}


def filled(wording: Wording, players: Sequence[str], chance: random.Random) -> Filled:
    """Names are given at an empty table, and the rest once three have sat down."""
    (kind, template), (rank, other_rank) = wording, chance.sample(RANKS, 2)
    parts = family.placeholders(players[0], players[1], rank, players[2], other_rank) | {
        "number": SINGULAR[str(chance.randint(3, 6))]
    }
    text, lead_up = template.format(**parts), [f"{players[0]}, {players[1]} and {players[2]}", "No"]
    plainly = PLAINLY[kind].format(**parts)
    if kind.startswith("names"):
        named = [parts[each] for each in re.findall(r"\{(asker|name|other_name)\}", template)]
        return Filled(text, list(dict.fromkeys(named)), "", rank, [], kind)
    if kind == "drop_ranks" and "{other_ranks}" in template:
        plainly += " Take out the {other_ranks}.".format(**parts)
    return Filled(text[0].upper() + text[1:], players, players[1], rank, lead_up, plainly or None)


def outcome(said: Filled, say: Callable[[Session], None], parser: Parser) -> Outcome:
    """Short of right, it has "asked" if it changed nothing and asked for the words again."""
    game, plain_game = (Session(Host(Choices(presets())), parser, whisper, [Reports()]) for _ in range(2))
    for text in said.lead_up:
        game.typed(text)
        plain_game.typed(text)
    before = game.host.table, game.host.rules
    say(game)
    keys = [each.key for each in game.step.lines]
    if not said.lead_up:
        is_waiting = said.plainly == "names" or "your_name_too" in keys
        is_right = list(game.host.table.names) == list(said.players) and is_waiting
    elif said.plainly is None:
        is_right = "rules_unknown" in keys
    else:
        plain_game.typed(said.plainly)
        is_right = _standing(game) == _standing(plain_game) and bool(game.step.understood)
    if is_right:
        return "right"
    if (game.host.table, game.host.rules) != before or game.step.understood:
        return "wrong"
    return "asked" if keys else "silent"


def _standing(game: Session) -> object:
    return game.host.rules, game.step.lines[-1:], game.step.state and game.step.state.turn
