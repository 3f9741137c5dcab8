"""Steps as the JSON of docs/json.md. Other programs rely on it: add to it, never change it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from assistant.language.intents import Intent
from assistant.referee.step import Step

Json = dict[str, Any]

# These parts are always there, null if they aren't known. Any other intent has just the parts that were said.
_PARTS = {
    "ask": ("player", "rank"),
    "give": ("count",),
    "book": ("player", "rank"),
    "book_is": ("player", "rank"),
    "turn_is": ("player",),
    "hand_is": ("player", "count"),
    "stock_is": ("count",),
    "go_fish": (),
    "lucky": (),
    "miss": (),
    "leave": ("player",),
    "report": ("slip", "player", "rank"),
    "house_rule": ("option",),
    "explain": ("topic", "player", "rank"),
}


def meaning(intents: Sequence[Intent]) -> Json | None:
    if not intents:
        return None
    first, *rest = intents
    said = [part for part in ("player", "rank", "count", "text") if getattr(first, part) is not None]
    shaped: Json = {"intent": first.name} | {part: getattr(first, part) for part in _PARTS.get(first.name, said)}
    if first.suit and first.name in ("ask", "suit"):
        shaped["suit"] = first.suit
    if first.players:
        shaped["players"] = [player.name for player in first.players]
    return shaped | ({"then": meaning(rest)} if rest else {})


def step_report(heard: str | None, step: Step, said: Sequence[str]) -> Json:
    report: Json = {"heard": heard, "understood": meaning(step.understood), "say": list(said), "expects": step.expects}
    guess = {"guess": meaning(step.guess)} if step.guess else {}
    report |= guess | {"flags": [asdict(flag) for flag in step.flags], "state": state_report(step)}
    if step.lesson:
        return report | {"lesson": asdict(step.lesson) | {"cards": list(step.cards or ())}}
    return report if step.cards is None else report | {"hand": list(step.cards)}


def state_report(step: Step) -> Json:
    state, players = step.state, step.players
    ask = state.ask if state else None
    return {
        "turn": state.turn if state else None,
        "ask": {"player": ask.target, "rank": ask.rank} | ({"suit": ask.suit} if ask.suit else {}) if ask else None,
        "stock": state.stock.exact if state else None,
        "hands": {player: state.hand(player).exact if state else None for player in players},
        "books": {player: state.books_of(player) if state else [] for player in players},
        "score": state.score if state else dict.fromkeys(players, 0),
        "over": bool(state and state.over),
        "winners": state.winners if state else [],
    }
