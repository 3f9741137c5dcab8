"""Pausing and stopping, which work the same way while sitting down and in a game."""

from typing import NamedTuple

from assistant.game.rules import Rules
from assistant.language.intents import Expects, Intent, Reading
from assistant.language.phrasebook import Line, line
from assistant.referee import guidance
from assistant.referee.draft import DoesNotFit
from assistant.referee.position import Mode, Position

EXPECTS: dict[Mode, Expects] = {
    "paused": "nothing",
    "confirming_stop": "yes_no",
    "stopped": "nothing",
    "finished": "nothing",
}
# What is said on entering each mode.
REPLIES: dict[Mode, str] = {"paused": "paused", "confirming_stop": "confirm_stop", "playing": "carrying_on"}


class Change(NamedTuple):
    mode: Mode
    understood: Intent


def answer_while_paused(said: Intent, rules: Rules, position: Position | None = None) -> list[Line]:
    """Whoever is lost must be told how to go on. Apart from questions about the rules, other talk is left alone."""
    if guidance.is_about_the_rules(said):
        return guidance.explain(said, rules, position)
    return [line("paused")] if said.name in ("help", "catch_up") else []


def interruption(mode: Mode, reading: Reading) -> Change | None:
    """None for ordinary talk, which also gets out of "Stop the game?". Raises DoesNotFit for what is ignored."""
    said = reading.intents[0]
    match mode, said.name:
        case "confirming_stop", "yes" | "okay" | "stop" if reading.sure:
            return Change("stopped", Intent("yes"))
        case ("paused", "carry_on" | "play_again") | (
            "confirming_stop",
            "carry_on" | "no" | "never_mind" | "undo" | "wrong",
        ):
            return Change("playing", said)
        case "playing" | "confirming_stop", "pause" if reading.sure:
            return Change("paused", said)
        # It is confirmed anyway, so even a doubtful one may as well be.
        case "playing", "stop":
            return Change("confirming_stop", said)
        case ("paused" | "stopped" | "finished", _) | ("confirming_stop", "yes"):
            raise DoesNotFit
    return None
