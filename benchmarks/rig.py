"""The real referee, wired up for a benchmark to drive."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.app import ears
from assistant.app.display import Display
from assistant.app.evening import Evening
from assistant.app.keeper import Keeper
from assistant.app.report import Json, step_report
from assistant.app.rules_files import presets
from assistant.game.rules import Rules
from assistant.hearing.engine import Engine
from assistant.language.pack import english
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from assistant.messages.steps import Step

NAMES = ("Maya", "Ben", "Grandpa", "Sarah", "Oliver")
PRESETS = ("classic", "ocean", "pairs")
SPEECH = Path(__file__).resolve().parents[2] / "shared" / "data" / "speech"


@cache
def whisper() -> Engine:
    return ears.load_engine("whisper", None, Parser(english()))


class Reports(Display):
    """Keeps the JSON objects in place of printing them."""

    def __init__(self) -> None:
        self.all: list[Json] = []

    def show(self, heard: str | None, step: Step, said: Sequence[str], error: str | None = None) -> None:
        self.all.append(step_report(heard, step, said))


class RememberingParser(Parser):
    """Thousands of games say the same few things, and most rules make no difference to what they mean."""

    def __init__(self) -> None:
        super().__init__(english())
        self._parse = lru_cache(maxsize=200_000)(super().parse)

    def parse(self, text: str, context: Context, *, typed: bool = False) -> Utterance:
        rules = context.rules
        wording = _rules_with(rules.stock_word, rules.book_word, rules.pictures, rules.jokers)
        return self._parse(text, replace(context, rules=wording, leanings=()), typed=typed)


@cache
def _rules_with(stock_word: str, book_word: str, pictures: tuple[str, ...], jokers: bool) -> Rules:
    return Rules(stock_word=stock_word, book_word=book_word, pictures=pictures, jokers=jokers)


@cache
def remembering_parser() -> Parser:
    return RememberingParser()


def dealt_game(
    rules: Rules,
    players: Sequence[str],
    keeper: Keeper | None = None,
    parser: Parser | None = None,
    engine: Callable[[], Engine] = whisper,
) -> tuple[Evening, list[Json]]:
    host, reports = Host(Choices(presets(), tuple(map(Player, players)), players[0], rules)), Reports()
    evening = Evening(host, parser or Parser(english()), engine, reports, keeper)
    evening.open()
    return evening, reports.all
