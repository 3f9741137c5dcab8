"""The pages about saved games: those that are unfinished, the history, and one game told again."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice

from assistant.errors import GofishError
from assistant.language.labels import Labels
from assistant.messages.choices import Choice
from assistant.messages.lines import Line, line
from assistant.messages.meanings import GoTo
from assistant.messages.steps import Page
from assistant.referee.replies import retelling
from assistant.session.home.pages import Contents
from assistant.storage import past_games, saves
from assistant.storage.records import records_over, summary_of
from assistant.views.report import Json

# Each game has to be read, and nobody should wait for years of them.
MOST_READ, MOST_SHOWN, MOST_SAID = 50, 12, 3


def unfinished(labels: Labels) -> Contents:
    games = list(islice((each for each in _latest() if not each["over"]), MOST_SHOWN))
    offers = [_button(each, GoTo(each["number"], "saved"), labels) for each in games]
    lines = (
        [*map(_in_brief, games[:MOST_SAID]), line("unfinished_how", count=games[0]["number"])]
        if games
        else [line("unfinished_none")]
    )
    return Contents(Page("unfinished", labels.title("unfinished")), offers or [_new_game(labels)], lines)


def history(labels: Labels) -> Contents:
    games = list(_latest())
    offers = [_button(each, GoTo(each["number"], "past"), labels) for each in games[:MOST_SHOWN]]
    records = [line("history_record", player=each["name"], count=each["wins"]) for each in records_over(games)]
    lines = (
        [*map(_in_brief, games[:MOST_SAID]), line("history_how", count=games[0]["number"])]
        if games
        else [line("history_none")]
    )
    notes = tuple(labels.said(each) for each in records)
    return Contents(
        Page("history", labels.title("history"), notes), offers or [_new_game(labels)], [*records[:MOST_SAID], *lines]
    )


def past_game(labels: Labels, number: int) -> Contents:
    """Raises GofishError if there is no such game."""
    paths = past_games.numbered_paths()
    game = saves.read_game(paths[past_games.number_of(str(number), paths) - 1], will_go_on=False)
    its_own = Labels(labels.pack, game.log.state.rules)
    result = its_own.said(*retelling.closing(game.log.state, has_a_result=game.has_a_result))
    moves = (its_own.said(*retelling.retold(each)) for each in game.log.entries_after(0))
    offers = [
        labels.choice("open_result" if game.has_a_result else "finish", GoTo(number, "saved"), icon="play"),
        labels.choice("history", GoTo(topic="history"), icon="back"),
    ]
    page = Page("past", labels.title("past", text=str(number)), (result, *moves))
    return Contents(page, offers, [line("verbatim", text=result), line("past_how", count=number)])


def _latest() -> Iterator[Json]:
    for number, path in list(enumerate(past_games.numbered_paths(), start=1))[::-1][:MOST_READ]:
        with suppress(GofishError):
            if (game := saves.read_game(path, will_go_on=False)).log.length:
                yield summary_of(number, game)


def _in_brief(game: Json) -> Line:
    scores = tuple(line("game_score", player=name, count=count) for name, count in game["score"].items())
    return line("game_in_brief" if game["over"] else "game_so_far", count=game["number"], scores=scores)


def _button(game: Json, meant: GoTo, labels: Labels) -> Choice:
    try:
        day = f"{datetime.fromisoformat(game['started']):%d %b %Y}".lstrip("0")
    except ValueError:
        day = ""
    scores = ", ".join(f"{name} {count}" for name, count in game["score"].items())
    label = labels.label("past_game", number=str(game["number"]), day=day, scores=scores)
    return Choice(
        label, meant, players=tuple(game["winners"] or game["players"]), icon="crown" if game["over"] else None
    )


def _new_game(labels: Labels) -> Choice:
    return labels.choice("real_game", GoTo(topic="game"), icon="people")
