"""`gofish history`: past games, each player's record, and one game told again."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

from assistant.errors import GofishError
from assistant.language.pack import chosen_pack
from assistant.language.phrasebook import Phrasebook
from assistant.language.text import printable
from assistant.messages.lines import Line
from assistant.referee.queries import rulebook
from assistant.referee.replies import retelling
from assistant.storage import saves
from assistant.storage.past_games import NO_GAMES, number_of, numbered_paths
from assistant.storage.records import records_over, summary_of
from assistant.views.report import Json
from assistant.warning import warn


def list_games(*, as_json: bool) -> None:
    games = []
    for number, path in enumerate(numbered_paths(), start=1):
        try:
            game = saves.read_game(path, will_go_on=False)
        except GofishError as error:
            warn(str(error))
            continue
        if game.log.length:
            games.append(summary_of(number, game))
    players = records_over(games)
    if as_json:
        print(json.dumps({"games": games, "players": players}))
    elif not games:
        print(NO_GAMES)
    else:
        hints = [f"To replay a game: gofish history {games[-1]['number']}"]
        hints += [f"To finish a game: gofish resume {game['number']}" for game in games if not game["over"]][-1:]
        _print(map(_game_line, games), map(_record_line, players), hints)


def replay_game(which: str, *, as_json: bool) -> None:
    paths = numbered_paths()
    number = _last_game(paths) if paths and which.strip().lower() == "last" else number_of(which, paths)
    game = saves.read_game(paths[number - 1], will_go_on=False)
    log, phrasebook = game.log, Phrasebook(chosen_pack())

    def said(lines: Iterable[Line]) -> str:
        return " ".join(phrasebook.words_for(each, log.state.rules) for each in lines)

    entries = log.entries_after(0)
    moves = [
        {"event": asdict(each.event), "heard": not each.is_unheard, "say": said(retelling.retold(each))}
        for each in entries
        if each.event
    ]
    summary = summary_of(number, game)
    if as_json:
        print(json.dumps(summary | {"moves": moves}))
        return
    _print(
        [_game_line(summary), said(rulebook.all_rules(log.state.rules, len(log.state.players)))],
        [said(retelling.opening(log.first(0).state)), *(f"{n}. {move['say']}" for n, move in enumerate(moves, 1))],
        [said(retelling.closing(log.state, has_a_result=game.has_a_result))],
    )


def _last_game(paths: Sequence[Path]) -> int:
    """A stray file may come after it."""
    for number in range(len(paths), 1, -1):
        try:
            saves.read_game(paths[number - 1], will_go_on=False)
            return number
        except saves.DamagedSave as damage:
            warn(str(damage))
    return 1


def _game_line(game: Json) -> str:
    try:
        when = f"{datetime.fromisoformat(game['started']):%Y-%m-%d %H:%M}"
    except ValueError:
        when = game["started"]
    outcome = f"{' and '.join(game['winners'])} won" if game["over"] else "unfinished"
    scores = ", ".join(f"{player} {score}" for player, score in game["score"].items())
    return f"Game {game['number']}, {when}, {game['rules']}: {outcome}. {scores}."


def _record_line(record: Json) -> str:
    def counted(name: str) -> str:
        return f"{record[name]} {name.removesuffix('s') if record[name] == 1 else name}"

    return f"{record['name']}: {counted('wins')} and {counted('books')} in {counted('games')}."


def _print(*paragraphs: Iterable[str]) -> None:
    print("\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in paragraphs))))
