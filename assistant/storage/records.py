"""A saved game in brief, and each player's record over many."""

from collections.abc import Sequence

from assistant.game.rules import Rules
from assistant.language.text import words
from assistant.storage import saves
from assistant.storage.rules_files import presets
from assistant.views.report import Json
from assistant.warning import warn


def summary_of(number: int, game: saves.SavedGame) -> Json:
    for warning in game.warnings:
        warn(warning)
    state = game.log.state
    return {
        "number": number,
        "started": game.file.header.started,
        "rules": _name_of(state.rules),
        "players": list(state.players),
        "books": {player: state.books_of(player) for player in state.players},
        "score": state.score,
        "over": game.has_a_result,
        "winners": state.winners if game.has_a_result else [],
    }


def _name_of(rules: Rules) -> str:
    """A young child's reminders don't make it another game."""
    for name, preset in presets().items():
        if rules == preset.model_copy(update={"irregularities": rules.irregularities}):
            return name
    return "house rules"


def records_over(games: Sequence[Json]) -> list[Json]:
    """Only finished games count. A name is one player however it was capitalised or accented."""
    records: dict[tuple[str, ...], Json] = {}
    for game in (game for game in games if game["over"]):
        for player, books in game["score"].items():
            record = records.setdefault(words(player), {"name": player, "games": 0, "wins": 0, "books": 0})
            record["games"] += 1
            record["wins"] += player in game["winners"]
            record["books"] += books
    return sorted(records.values(), key=lambda record: (-record["wins"], -record["books"], record["name"]))
