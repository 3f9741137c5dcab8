"""The real referee, wired up for a simulated table to drive."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.devices.device import Device, Output, Shown
from assistant.game.rules import Rules
from assistant.hearing.engine import Engine
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance
from assistant.session import engines
from assistant.session.autosave import Autosave
from assistant.session.session import Session
from assistant.storage.rules_files import presets
from assistant.views.report import Json, step_report

NAMES = ("Maya", "Ben", "Grandpa", "Sarah", "Oliver")
PRESETS = ("classic", "ocean", "pairs")
SPEECH = Path(__file__).resolve().parents[2] / "shared" / "data" / "speech"


@cache
def whisper() -> Engine:
    return engines.load_engine("whisper", None, Parser(chosen_pack()))


class Reports(Device):
    """Keeps the JSON objects in place of printing them."""

    def __init__(self, onlooker: Callable[[Shown], None] = lambda shown: None) -> None:
        self.all: list[Json] = []
        self._onlooker = onlooker

    def put_out(self, output: Output) -> None:
        if isinstance(output, Shown):
            self.all.append(step_report(output.heard, output.step, output.said))
            self._onlooker(output)


class RememberingParser(Parser):
    """Thousands of games say the same few things, and most rules make no difference to what they mean."""

    def __init__(self) -> None:
        super().__init__(chosen_pack())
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
    autosave: Autosave | None = None,
    parser: Parser | None = None,
    engine: Callable[[], Engine] = whisper,
    **options: Any,
) -> tuple[Session, list[Json]]:
    host, reports = Host(Choices(presets(), tuple(map(Player, players)), players[0], rules)), Reports()
    session = Session(host, parser or Parser(chosen_pack()), engine, [reports], autosave, **options)
    session.open()
    return session, reports.all
