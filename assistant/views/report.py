"""Steps as the JSON of docs/json.md. Other programs rely on it: add to it, never change it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking, GoTo
from assistant.messages.steps import Step

Json = dict[str, Any]


def meaning(meanings: Sequence[Meaning]) -> Json | None:
    if not meanings:
        return None
    first, *rest = meanings
    parts = first.parts
    said = [part for part in ("player", "rank", "count", "text") if part in parts]
    shaped: Json = {"intent": first.intent} | {
        part: parts.get(part) for part in (said if first.reported is None else first.reported)
    }
    if isinstance(first, GoTo):
        shaped["topic"] = first.topic
    if first.suit and isinstance(first, Asking):
        shaped["suit"] = first.suit
    if "players" in parts:
        shaped["players"] = [player.name for player in parts["players"]]
    return shaped | ({"then": meaning(rest)} if rest else {})


def step_report(heard: str | None, step: Step, said: Sequence[str]) -> Json:
    report: Json = {"heard": heard, "understood": meaning(step.understood), "say": list(said), "expects": step.expects}
    guess = {"guess": meaning(step.guess)} if step.guess else {}
    report |= guess | {"flags": [asdict(flag) for flag in step.flags], "state": state_report(step)}
    ranks = [card.rank for card in step.cards or ()]
    if step.lesson:
        return report | {"lesson": asdict(step.lesson) | {"cards": ranks}}
    return report if step.cards is None else report | {"hand": ranks}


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
        "over": bool(step.winners),
        "winners": step.winners,
    }
