"""Whether what a save holds could have come from a game. A line that is valid JSON may still be nonsense."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass

from assistant.activities.setup.seating import Table
from assistant.game.events import Event, Join
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS, RANKS, SUITS, Rules
from assistant.game.state import State
from assistant.language.names import is_usable, shared_name
from assistant.referee.beliefs.account import Account
from assistant.referee.beliefs.clues import Clue, Laid, Spoken, Stated
from assistant.referee.position import Talk
from assistant.referee.questions.count_up import HowManyBooks

_PLAYERS = {"player", "asker", "target", "giver", "taker", "speaker", "old_player", "after", "turn"}
_RANKS, _COUNTS = {"rank", "old_rank"}, {"count", "old_count", "forfeits"}
MOST_CARDS = 1000


def check_table(table: Table, first: str) -> None:
    names_will_do = all(is_usable(alias) for player in table.players for alias in player.aliases)
    seats_will_do = MIN_PLAYERS <= len(table.players) <= MAX_PLAYERS and not shared_name(table.players)
    if not (names_will_do and seats_will_do and first in table.names):
        raise ValueError("No game has such players.")


def players_with(players: Sequence[str], events: Iterable[object]) -> tuple[str, ...]:
    """And anyone whom these events deal in."""
    joined = [event.player for event in events if isinstance(event, Join) and event.player not in players]
    if not all(map(is_usable, joined)) or len({*players, *joined}) > MAX_PLAYERS:
        raise ValueError("No game has such players.")
    return (*players, *joined)


def check_position(clues: Sequence[Clue], talk: Talk, account: Account, dealt: State) -> None:
    """`clues` are the last of the account, and are all that is new in it."""
    try:
        _check_position(clues, talk, dealt, dealt.players)
    except ValueError:
        # Only a name that wasn't at the deal is worth going through the whole account for.
        earlier = account.first(account.length - len(clues)).clues_after(0)
        _check_position(clues, talk, dealt, players_with(dealt.players, map(_event_in, earlier)))
    if talk.question and (talk.question.clue or 0) > account.length:
        raise ValueError("The question is about a clue that is missing.")


def _check_position(clues: Sequence[Clue], talk: Talk, dealt: State, players: Sequence[str]) -> None:
    for clue in clues:
        check_parts(clue, dealt.rules, players := players_with(players, [_event_in(clue)]))
        odds = [clue.odds, *(each for _, each in clue.voice)] if isinstance(clue, Spoken) else []
        odds += [each / len(clue.sounds_like) for _, each in clue.sounds_like] if isinstance(clue, Spoken) else []
        place = clue.place if isinstance(clue, Laid) and clue.place else ()
        if not (all(0 < each <= 1 for each in odds) and all(map(math.isfinite, place))):
            raise ValueError("No clue has such odds, or lies in such a place.")
    check_parts(talk, dealt.rules, players)
    books = [*(talk.told.books if talk.told else ()), *talk.wondered]
    refused = talk.question.refused if isinstance(talk.question, HowManyBooks) else ()
    for player, *_ in (*books, *talk.counts, *refused, *(each[::-1] for each in talk.helpers)):
        check_parts(player, dealt.rules, players, "player")
    for _, rank in books:
        check_parts(rank, dealt.rules, players, "rank")
    if not all(is_usable(helper) for helper, _ in talk.helpers):
        raise ValueError("Nobody has such a name.")


def _event_in(clue: Clue) -> Event | None:
    return clue.event if isinstance(clue, Stated) else None


def check_parts(value: object, rules: Rules, players: Sequence[str], name: str = "") -> None:
    """Every player, rank, suit and count within a clue or a question must be one of this game's."""
    if is_dataclass(value):
        for field in fields(value):
            check_parts(getattr(value, field.name), rules, players, field.name)
    elif isinstance(value, tuple | list):
        for each in value:
            check_parts(each, rules, players)
    elif value is not None and not (
        (name not in _PLAYERS or value in players)
        and (name not in _RANKS or value in rules.deck or value in RANKS)
        and (name != "suit" or value in SUITS)
        and (name not in _COUNTS or (isinstance(value, int) and 0 <= value <= MOST_CARDS))
    ):
        raise ValueError(f"The game has no such {name}.")
