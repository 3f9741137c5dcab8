"""Wires up `gofish play` and `gofish resume`."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from assistant.activities.setup.plan import Choices, EarlierGame
from assistant.activities.setup.seating import Table
from assistant.activities.table_game import Host
from assistant.activities.teaching.coach import CoachedHost
from assistant.app import bug_reports, camera_password, past_games, saves
from assistant.app.display import warn
from assistant.app.ears import load_engine
from assistant.app.evening import Evening
from assistant.app.home import remembered_table
from assistant.app.keeper import Keeper
from assistant.app.preferences import Preferences
from assistant.app.private_channel import PrivateChannel, owner_and_device
from assistant.app.progress_file import ProgressFile
from assistant.app.recorder import BEFORE, OFFERED, RESUMED, Opening, Recorder
from assistant.app.rules_files import load_rules, presets
from assistant.app.saved_format import Options
from assistant.app.session import Devices, Extras, choose_display, eyes_for, model_in, outputs, session, settings_for
from assistant.errors import GofishError
from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.language.names import players_from_option
from assistant.language.pack import english
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.referee.referee import Referee

__all__ = ["Devices", "choose_display", "play", "resume"]


def play(
    players: str | None,
    first: str | None,
    rules: str | None,
    options: Options,
    devices: Devices,
    learners: str | None = None,
) -> None:
    if folder := bug_reports.folder_named(devices.input):
        _replay(folder, options, devices)
        return
    parser = Parser(english())
    choices = choices_for(players, first, rules, parser, remembered_table(set(presets())))
    seated = choices.players
    if seated and options.earphones:
        _player_for("--earphones", owner_and_device(options.earphones)[0], seated, parser)
    named = None if learners is None else [name.strip() for name in learners.split(",") if name.strip()]
    learning = named and [_player_for("--learners", name, seated, parser) for name in named]
    if options.camera is None and devices.input == "mic":
        options = options.model_copy(update={"camera": _still_there(settings_for(devices).camera or None)})
    _run(parser, options, Keeper(options), devices, choices, learning=learning)


def choices_for(
    players: str | None, first: str | None, rules: str | None, parser: Parser, remembered: Table | None = None
) -> Choices:
    seated = players_from_option(players) if players is not None else ()
    choices = Choices(
        presets(),
        seated,
        _player_for("--first", first, seated, parser) if first is not None else None,
        load_rules(rules, len(seated) or MIN_PLAYERS) if rules is not None else None,
        remembered or Table(),
        parser.rank_sounding_like,
    )
    if seated:
        Host(choices).rules.check_deal(len(seated))
    return choices


def resume(number: str | None, overrides: Options, devices: Devices) -> None:
    game = past_games.to_resume() if number is None else past_games.numbered(number)
    for warning in game.warnings:
        warn(warning)
    header = game.file.header
    ears = overrides if overrides.engine or overrides.model else header.options
    settings = settings_for(devices)
    is_aloud = settings.own_voice and not devices.mute
    kept = {
        "camera": overrides.camera
        or _still_there(camera_password.completed(header.options.camera, settings, is_aloud=is_aloud)),
        "teach": overrides.teach or header.options.teach,
        "earphones": overrides.earphones or header.options.earphones,
    }
    options, parser = ears.model_copy(update=kept), Parser(english())
    if overrides.earphones:
        _player_for("--earphones", owner_and_device(overrides.earphones)[0], header.table.players, parser)
    if options.teach and header.rules.irregularities == "penalties":
        raise GofishError("That game has penalties, so it can't be taught. Start a new one with: gofish --teach")
    choices = Choices(presets(), rules=header.rules, remembered=header.table)
    _run(parser, options, Keeper(options, game), devices, choices, game)


def _replay(folder: Path, options: Options, devices: Devices) -> None:
    """It was saved when it was played, so it isn't saved again."""
    settings, parser = settings_for(devices), Parser(english())
    host, opening, entries = bug_reports.read(folder, parser)
    with ExitStack() as stack:
        mouth, display = outputs(stack, settings, devices)
        engine = partial(load_engine, options.engine or opening.engine, model_in(options), parser)
        evening = Evening(host, parser, engine, display, None, say_as=opening.say_as, seed=opening.seed)
        evening.has_a_clock = opening.has_a_clock
        evening.preferences = Preferences(settings.model_copy(update={"detail": opening.detail}), is_kept=False)
        bug_reports.replay(evening, mouth, folder, entries)


def _still_there(camera: str | None) -> str | None:
    """A camera that has gone since is no reason not to finish the game."""
    try:
        eyes_for(camera)
    except GofishError as error:
        warn(f"{error} Play goes on by voice.")
        return None
    return camera


def _player_for(option: str, name: str, players: tuple[Player, ...], parser: Parser) -> str:
    if not players:
        raise GofishError(f"{option} needs --players too. For example: --players Maya,Ben {option} Maya")
    if player := parser.lexicon(Context(players, Rules())).player_called(name):
        return player
    raise GofishError(f"{option} names {name!r}, who isn't playing. Use one of {', '.join(p.name for p in players)}.")


def _resuming(keeper: Keeper, referee: Referee) -> str:
    """Without its number, a game that has no move gives way to an earlier one that has."""
    paths = past_games.numbered_paths()
    is_plain = referee.position.log.length or len(paths) == 1 or keeper.path not in paths
    return "gofish resume" if is_plain or not keeper.path else f"gofish resume {paths.index(keeper.path) + 1}"


def _to_offer(keeper: Keeper, recorder: Recorder, names: frozenset[str], *, teach: bool) -> EarlierGame | None:
    game = past_games.left_by(names)
    if game is None or (teach and game.file.header.rules.irregularities == "penalties"):
        return None
    if not keeper.take(game, is_an_offer=True):
        return None
    for warning in game.warnings:
        warn(warning)
    recorder.keep_game(f"{OFFERED}/{game.file.path.name}", game)
    return game.with_its_table


def _run(
    parser: Parser,
    options: Options,
    keeper: Keeper,
    devices: Devices,
    choices: Choices,
    resumed: saves.SavedGame | None = None,
    learning: list[str] | None = None,
) -> None:
    referee, progress = resumed.referee if resumed else None, ProgressFile() if options.teach else None
    recorder = Recorder()
    if resumed:
        recorder.keep_game(RESUMED, resumed)
        if resumed.before and keeper.take(resumed.before):
            recorder.keep_game(BEFORE, resumed.before)
            choices = replace(choices, just_ended=resumed.before.with_its_table)
    else:
        choices = replace(choices, unfinished=cache(partial(_to_offer, keeper, recorder, teach=options.teach)))
    host, seed, settings = Host(choices, referee), 0, settings_for(devices)
    if progress:
        for player in choices.players if learning else ():
            progress.learners.of(player).is_learning = player.name in (learning or ())
        seed = 1 + sum(each.games for each in progress.learners.players)
        host = CoachedHost(choices, progress.learners, parser.pack, referee, seed)
    with ExitStack() as stack:
        private = None
        if options.earphones:
            private = stack.enter_context(closing(PrivateChannel(options.earphones, settings, parser, keeper)))
        extras = Extras(keeper, [progress] if progress else [], seed, private, private is not None, recorder)
        evening, run = stack.enter_context(session(host, parser, options, devices, extras))
        if devices.record:
            opening = Opening.of(choices, options.engine or settings.engine, settings.say_as)
            more = {"seed": seed, "detail": settings.detail, "has_a_clock": evening.has_a_clock}
            opening = opening.model_copy(update=more | {"learners": progress.learners if progress else None})
            recorder.start(devices.record, opening)
        evening.open()
        stack.callback(keeper.close)
        try:
            run()
        except KeyboardInterrupt:
            if host.referee and not host.referee.state.over and not keeper.is_failing:
                warn(f"The game is saved. To carry on, run: {_resuming(keeper, host.referee)}")
            raise
