"""Whether what a save holds could have come from a game. A line that is valid JSON may still be nonsense."""

from dataclasses import fields, is_dataclass

from assistant.activities.setup.seating import Table
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS, RANKS, SUITS
from assistant.game.state import State
from assistant.language.names import is_usable, shared_name

_PLAYERS = {"player", "asker", "target", "giver", "taker", "speaker", "old_player"}
_RANKS, _COUNTS = {"rank", "old_rank"}, {"count", "old_count", "forfeits"}
MOST_CARDS = 1000


def check_table(table: Table, first: str) -> None:
    names_will_do = all(is_usable(alias) for player in table.players for alias in player.aliases)
    seats_will_do = MIN_PLAYERS <= len(table.players) <= MAX_PLAYERS and not shared_name(table.players)
    if not (names_will_do and seats_will_do and first in table.names):
        raise ValueError("No game has such players.")


def check_parts(value: object, dealt: State, name: str = "") -> None:
    """Every player, rank, suit and count within an event or a question must be one of this game's."""
    if is_dataclass(value):
        for field in fields(value):
            check_parts(getattr(value, field.name), dealt, field.name)
    elif isinstance(value, tuple | list):
        for each in value:
            check_parts(each, dealt)
    elif value is not None and not (
        (name not in _PLAYERS or value in dealt.players)
        and (name not in _RANKS or value in dealt.rules.deck or value in RANKS)
        and (name != "suit" or value in SUITS)
        and (name not in _COUNTS or (isinstance(value, int) and 0 <= value <= MOST_CARDS))
    ):
        raise ValueError(f"The game has no such {name}.")
