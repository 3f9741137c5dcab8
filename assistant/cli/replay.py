"""Plays a --record folder again."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from assistant.activities.setup.plan import Choices, EarlierGame
from assistant.activities.table_game import Host
from assistant.activities.teaching.coach import CoachedHost
from assistant.errors import GofishError
from assistant.files import expanded, read_own_text
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.session.engines import load_engine
from assistant.session.preferences import Preferences
from assistant.session.session import Session
from assistant.session.wiring import DeviceOptions, outputs, run_script
from assistant.storage import past_games, saves
from assistant.storage.recorder import BEFORE, LOG, OFFERED, RESUMED, VERSION, Entry, Opening
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from assistant.warning import warn

MAX_LOG_BYTES = 32 * 1024 * 1024


def folder_named(source: str) -> Path | None:
    """If --input names a recorded game, by its folder or its log."""
    path = expanded(source)
    folder = path.parent if path.name == LOG else path
    return folder if source not in ("mic", "text", "-") and os.path.isfile(folder / LOG) else None  # noqa: PTH113


def read(folder: Path, parser: Parser) -> tuple[Host, Opening, list[Entry]]:
    path = folder / LOG
    first, *rest = [text for text in read_own_text(path, MAX_LOG_BYTES).split("\n") if text.strip()] or [""]
    try:
        opening = Opening.model_validate_json(first)
    except ValueError as error:
        raise GofishError(f"{path} is damaged at its first line, or wasn't made by --record. Copy it again.") from error
    if opening.version > VERSION:
        raise GofishError(f"{folder} was recorded by a newer gofish. Upgrade gofish to replay it.")
    entries = []
    for number, text in enumerate(rest, start=2):
        try:
            entries.append(Entry.model_validate_json(text))
        except ValueError:
            warn(f"{path} is damaged at line {number}, so it is replayed only that far.")
            break

    def unfinished(names: frozenset[str]) -> EarlierGame | None:
        game = past_games.left_by(names, folder / OFFERED)
        return game.with_its_table if game else None

    resumed, before = (_game_in(folder / name) for name in (RESUMED, BEFORE))
    settled = (opening.players, opening.first, opening.rules, opening.remembered, parser.rank_sounding_like)
    choices = Choices(presets(), *settled, unfinished=unfinished, just_ended=before, pictures=opening.pictures)
    referee = resumed.referee if resumed else None
    if opening.learners:
        return CoachedHost(choices, opening.learners, parser.pack, referee, opening.seed), opening, entries
    return Host(choices, referee), opening, entries


def _game_in(path: Path) -> EarlierGame | None:
    return saves.read_game(path, will_go_on=False).with_its_table if path.exists() else None


def play_again(folder: Path, options: Options, devices: DeviceOptions) -> None:
    """It was saved when it was played, so it isn't saved again."""
    from assistant.devices.files.replay import replayed

    settings, parser = devices.settings(), Parser(chosen_pack())
    host, opening, entries = read(folder, parser)
    with ExitStack() as stack:
        loudspeaker, display = outputs(stack, settings, devices)
        session = Session(
            host,
            parser,
            partial(load_engine, options.engine or opening.engine, options.model_folder, parser),
            [display],
            say_as=opening.say_as,
            seed=opening.seed,
            preferences=Preferences(settings.model_copy(update={"detail": opening.detail}), is_kept=False),
            has_a_clock=opening.has_a_clock,
            # The players of version 1 were asked for every name and count, so their answers need those questions.
            followed=None if opening.version == 1 else opening.followed,
        )
        if any(entry.kind == "spoken" for entry in entries):
            session.recogniser.load_engine()
        run_script(session, replayed(folder, entries, session.recogniser.recognise), loudspeaker, is_timed=True)
