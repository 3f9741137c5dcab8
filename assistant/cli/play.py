"""Wires up `gofish play` and `gofish resume`."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial

from assistant.activities.setup.plan import Choices, EarlierGame
from assistant.activities.table_game import Host
from assistant.activities.teaching.coach import CoachedHost
from assistant.cli import camera_password, replay
from assistant.cli.decks import to_play_with
from assistant.cli.doctor import first_run
from assistant.devices.local.earphones import earphones_called
from assistant.errors import GofishError
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.referee.referee import Referee
from assistant.session.autosave import Autosave
from assistant.session.private_channel import PrivateChannel, owner_and_device
from assistant.session.seats import Seats
from assistant.session.table_options import choices_for, player_for
from assistant.session.wiring import DeviceOptions, Extras, camera_called, wired
from assistant.storage import past_games, saves
from assistant.storage.home import remembered_table
from assistant.storage.phones_file import read_phones
from assistant.storage.progress_file import ProgressFile
from assistant.storage.recorder import BEFORE, OFFERED, RESUMED, Opening, Recorder
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from assistant.storage.saved_hand import hands_of
from assistant.warning import warn


def play(
    players: str | None,
    first: str | None,
    rules: str | None,
    options: Options,
    devices: DeviceOptions,
    learners: str | None = None,
) -> None:
    if folder := replay.folder_named(devices.input):
        replay.play_again(folder, options, devices)
        return
    parser = Parser(chosen_pack())
    deck, pictures = to_play_with(options.deck)
    options = options.model_copy(update={"deck": deck})
    choices = choices_for(players, first, rules, parser, remembered_table(set(presets())), pictures)
    seated = choices.players
    if seated and options.earphones:
        player_for("--earphones", owner_and_device(options.earphones)[0], seated, parser)
    named = None if learners is None else [name.strip() for name in learners.split(",") if name.strip()]
    learning = named and [player_for("--learners", name, seated, parser) for name in named]
    if options.camera is None and devices.input == "mic":
        options = options.model_copy(update={"camera": _still_there(devices.settings().camera or None)})
    _run(parser, options, Autosave(options), devices, choices, learning=learning)


def resume(number: str | None, overrides: Options, devices: DeviceOptions) -> None:
    game = past_games.to_resume() if number is None else past_games.numbered(number)
    for warning in game.warnings:
        warn(warning)
    header = game.file.header
    ears = overrides if overrides.engine or overrides.model else header.options
    settings = devices.settings()
    is_aloud = settings.own_voice and not devices.mute
    # These may have been set up by voice, after the game's options were saved.
    hands = (hand for hand in hands_of(game.file.path).values() if hand.earphones)
    earphones = next((f"{hand.player}={hand.earphones}" for hand in hands), None)
    camera = header.options.camera or (earphones and not header.options.earphones and (settings.camera or "0")) or None
    devices = replace(devices, phones=devices.phones or game.file.path.stem in read_phones().games)
    kept = {
        "camera": overrides.camera or _still_there(camera_password.completed(camera, settings, is_aloud=is_aloud)),
        "deck": header.options.deck,
        "teach": overrides.teach or header.options.teach,
        "earphones": overrides.earphones or earphones or header.options.earphones,
    }
    options, parser = ears.model_copy(update=kept), Parser(chosen_pack())
    if overrides.earphones:
        player_for("--earphones", owner_and_device(overrides.earphones)[0], header.table.players, parser)
    if options.teach and header.rules.irregularities == "penalties":
        raise GofishError("That game has penalties, so it can't be taught. Start a new one with: gofish --teach")
    choices = Choices(presets(), rules=header.rules, remembered=header.table)
    _run(parser, options, Autosave(options, game), devices, choices, game)


def _still_there(camera: str | None) -> str | None:
    """A camera that has gone since is no reason not to finish the game."""
    try:
        camera_called(camera)
    except GofishError as error:
        warn(f"{error} Play goes on by voice.")
        return None
    return camera


def _resuming(autosave: Autosave, referee: Referee) -> str:
    """Without its number, a game that has no move gives way to an earlier one that has."""
    paths = past_games.numbered_paths()
    is_plain = referee.position.log.length or len(paths) == 1 or autosave.path not in paths
    return "gofish resume" if is_plain or not autosave.path else f"gofish resume {paths.index(autosave.path) + 1}"


def _to_offer(autosave: Autosave, recorder: Recorder, names: frozenset[str], *, teach: bool) -> EarlierGame | None:
    game = past_games.left_by(names)
    if game is None or (teach and game.file.header.rules.irregularities == "penalties"):
        return None
    if not autosave.take(game, is_an_offer=True):
        return None
    for warning in game.warnings:
        warn(warning)
    recorder.keep_game(f"{OFFERED}/{game.file.path.name}", game)
    return game.with_its_table


def _run(
    parser: Parser,
    options: Options,
    autosave: Autosave,
    devices: DeviceOptions,
    choices: Choices,
    resumed: saves.SavedGame | None = None,
    learning: list[str] | None = None,
) -> None:
    referee, progress = resumed.referee if resumed else None, ProgressFile() if options.teach else None
    recorder = Recorder()
    if resumed:
        recorder.keep_game(RESUMED, resumed)
        if resumed.before and autosave.take(resumed.before):
            recorder.keep_game(BEFORE, resumed.before)
            choices = replace(choices, just_ended=resumed.before.with_its_table)
    else:
        choices = replace(choices, unfinished=cache(partial(_to_offer, autosave, recorder, teach=options.teach)))
    host, seed, settings = Host(choices, referee), 0, devices.settings()
    if progress:
        for player in choices.players if learning else ():
            progress.learners.of(player).is_learning = player.name in (learning or ())
        seed = 1 + sum(each.games for each in progress.learners.players)
        host = CoachedHost(choices, progress.learners, parser.pack, referee, seed)
    with ExitStack() as stack:
        seats = stack.enter_context(closing(Seats()))
        if options.earphones:
            owner, device = owner_and_device(options.earphones)
            seats.channels.append(PrivateChannel(earphones_called(device, settings, owner), parser, autosave))
        extras = Extras(autosave, progress, choices, resumed is not None, seed, seats, recorder=recorder)
        stack.enter_context(first_run.ready_to_listen(options, devices))
        session, loop = stack.enter_context(wired(host, parser, options, devices, extras))
        if devices.record:
            opening = Opening.of(choices, options.engine or settings.engine, settings.say_as)
            more = {"seed": seed, "detail": settings.detail, "has_a_clock": session.has_a_clock}
            opening = opening.model_copy(
                update=more
                | {
                    "learners": progress.learners if progress else None,
                    "followed": tuple(each.owner for each in seats.channels),
                }
            )
            recorder.start(devices.record, opening)
        session.open()
        stack.callback(autosave.close)
        try:
            loop.run()
        except KeyboardInterrupt as interruption:
            referee = session.table_host.referee
            if referee and not referee.position.has_a_result and not autosave.is_failing:
                warn(farewell := f"The game is saved. To carry on, run: {_resuming(autosave, referee)}")
                # It is said aloud once the devices have been let go.
                interruption.add_note(farewell)
            raise
