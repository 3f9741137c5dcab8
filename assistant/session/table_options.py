"""What the options settle before anyone speaks: the players, who starts, and the rules."""

from dataclasses import replace

from assistant.activities.setup.plan import Choices
from assistant.activities.setup.seating import Table
from assistant.activities.table_game import Host
from assistant.errors import GofishError
from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.language.names import players_from_option
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.storage.rules_files import load_rules, presets


def choices_for(
    players: str | None,
    first: str | None,
    rules: str | None,
    parser: Parser,
    remembered: Table | None = None,
    pictures: tuple[str, ...] = (),
) -> Choices:
    seated = players_from_option(players) if players is not None else ()
    remembered = remembered or Table()
    if pictures:
        others = (each for each in remembered.house_rules if each[0] not in ("pictures", "ranks", "exact_cards"))
        remembered = replace(remembered, house_rules=tuple(others))
    choices = Choices(
        presets(),
        seated,
        player_for("--first", first, seated, parser) if first is not None else None,
        load_rules(rules, len(seated) or MIN_PLAYERS) if rules is not None else None,
        remembered,
        parser.rank_sounding_like,
        pictures=pictures,
    )
    if seated:
        Host(choices).rules.check_deal(len(seated))
    return choices


def player_for(option: str, name: str, players: tuple[Player, ...], parser: Parser) -> str:
    if not players:
        raise GofishError(f"{option} needs --players too. For example: --players Maya,Ben {option} Maya")
    if player := parser.lexicon(Context(players, Rules())).player_called(name):
        return player
    raise GofishError(f"{option} names {name!r}, who isn't playing. Use one of {', '.join(p.name for p in players)}.")
