"""Wires up `gofish play` and `gofish resume`."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from assistant.app import bug_reports, live_view, replay_loops, saves
from assistant.app.display import Display, JsonDisplay, warn
from assistant.app.ears import listener_for, load_engine
from assistant.app.evening import Evening
from assistant.app.home import Listen, Settings, load_settings, remembered_table
from assistant.app.keeper import Keeper
from assistant.app.live_loop import LiveLoop
from assistant.app.mouth import Mouth, open_mouth
from assistant.app.recorder import Opening
from assistant.app.rules_files import load_rules, presets
from assistant.app.saved_format import Options
from assistant.errors import GofishError
from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.language.intents import Context, Player
from assistant.language.names import players_from_option
from assistant.language.pack import english
from assistant.language.parser import Parser
from assistant.referee.host import Host
from assistant.referee.setup.plan import Choices
from assistant.sound_devices import find_device

if TYPE_CHECKING:
    from assistant.app.eyes import Eyes

Loop = Callable[[Evening, Mouth | None], None]


@dataclass(frozen=True)
class Devices:
    input: str
    mute: bool
    json: bool
    listen: Listen | None = None
    record: Path | None = None


def play(players: str | None, first: str | None, rules: str | None, options: Options, devices: Devices) -> None:
    if folder := bug_reports.folder_named(devices.input):
        _replay(folder, options, devices)
        return
    parser = Parser(english())
    seated = players_from_option(players) if players is not None else ()
    choices = Choices(
        presets(),
        seated,
        _first_player(first, seated, parser) if first is not None else None,
        load_rules(rules, len(seated) or MIN_PLAYERS) if rules is not None else None,
        remembered_table(set(presets())),
        parser.rank_sounding_like,
    )
    host = Host(choices)
    if seated:
        host.rules.check_deal(len(seated))
    _run(host, parser, options, Keeper(options), devices, choices)


def resume(overrides: Options, devices: Devices) -> None:
    game = saves.last_unfinished()
    for warning in game.warnings:
        warn(warning)
    header = game.file.header
    ears = overrides if overrides.engine or overrides.model else header.options
    options = ears.model_copy(update={"camera": overrides.camera or _still_there(header.options.camera)})
    choices = Choices(presets(), rules=header.rules, remembered=header.table)
    keeper = Keeper(options, (game.referee, game.file))
    _run(Host(choices, game.referee), Parser(english()), options, keeper, devices, choices, resumed=game.file.path)


def _replay(folder: Path, options: Options, devices: Devices) -> None:
    """It was saved when it was played, so it isn't saved again."""
    settings, parser = load_settings(), Parser(english())
    host, opening, entries = bug_reports.read(folder, parser)
    with ExitStack() as stack:
        mouth, display = _outputs(stack, settings, devices)
        engine = partial(load_engine, options.engine or opening.engine, _model(options), parser)
        evening = Evening(host, parser, engine, display, None, say_as=opening.say_as)
        bug_reports.replay(evening, mouth, folder, entries)


def _still_there(camera: str | None) -> str | None:
    """A camera that has gone since is no reason not to finish the game."""
    try:
        _eyes_for(camera)
    except GofishError as error:
        warn(f"{error} Play goes on by voice.")
        return None
    return camera


def choose_display(*, json: bool) -> Display:
    console = Console(highlight=False)
    return JsonDisplay() if json else live_view.LiveView(console) if live_view.fits(console) else Display()


def _first_player(name: str, players: tuple[Player, ...], parser: Parser) -> str:
    if not players:
        raise GofishError("--first needs --players too. For example: --players Maya,Ben --first Maya")
    if first := parser.lexicon(Context(players, Rules())).player_called(name):
        return first
    raise GofishError(f"--first names {name!r}, who isn't playing. Use one of {', '.join(p.name for p in players)}.")


def _model(options: Options) -> Path | None:
    return Path(options.model) if options.model else None


def _outputs(stack: ExitStack, settings: Settings, devices: Devices) -> tuple[Mouth | None, Display]:
    mouth = None if devices.mute else open_mouth(settings)
    if mouth:
        stack.enter_context(closing(mouth))
    return mouth, stack.enter_context(closing(choose_display(json=devices.json)))


def _run(
    host: Host,
    parser: Parser,
    options: Options,
    keeper: Keeper,
    devices: Devices,
    choices: Choices,
    resumed: Path | None = None,
) -> None:
    settings = load_settings()
    settings = settings.model_copy(update={"listen": devices.listen or settings.listen})
    engine_name = options.engine or settings.engine
    with ExitStack() as stack:
        # The voice starts first, so that it gets ready while the model loads.
        mouth, display = _outputs(stack, settings, devices)
        engine = partial(load_engine, engine_name, _model(options), parser)
        evening = Evening(host, parser, engine, display, keeper, say_as=settings.say_as)
        stack.callback(evening.recorder.close)
        if options.model or options.engine == "vosk":
            evening.load_engine()
        loop = _loop_for(devices.input, evening, settings, options.camera, is_heard=mouth is not None)
        if devices.record:
            evening.recorder.start(devices.record, Opening.of(choices, engine_name, settings.say_as), resumed)
        evening.open()
        stack.callback(keeper.close)
        try:
            loop(evening, mouth)
        except KeyboardInterrupt:
            if host.referee and not host.referee.state.over and not keeper.is_failing:
                warn("The game is saved. To carry on, run: gofish resume")
            raise


def _loop_for(source: str, evening: Evening, settings: Settings, camera: str | None, *, is_heard: bool) -> Loop:
    eyes = _eyes_for(camera)
    lines, folder = replay_loops.keyboard_lines(), Path()
    unwatched: Loop = replay_loops.play_typed
    if source == "mic":
        try:
            find_device(settings.microphone, "input")
        except GofishError as error:
            _suggest_typing(error)
        else:
            evening.warm_up()
            try:
                keys = replay_loops.keyboard_lines(keep_blank=settings.listen == "key")
                listener = listener_for(settings, is_heard=is_heard)
                live = LiveLoop(settings.microphone, keys, listener=listener, listen=settings.listen)
                return partial(live.run, eyes=eyes)
            except GofishError as error:
                _suggest_typing(error)
    elif source not in ("text", "-"):
        path = Path(source).expanduser()
        if replay_loops.check_input_file(path):
            if eyes and not eyes.video:
                raise GofishError(
                    "A recording can't be played beside a live camera. Give --camera a video of that game."
                )
            evening.load_engine()
            return partial(
                replay_loops.play_recording,
                path=path,
                video=eyes.video if eyes else None,
                wait_seconds=settings.wait_seconds,
                needs_its_name=settings.listen == "name",
            )
        lines, folder = replay_loops.transcript_lines(path), path.parent
        unwatched = partial(replay_loops.play_transcript, path=path)
    return partial(LiveLoop(None, lines, folder).run, eyes=eyes) if eyes else unwatched


def _eyes_for(camera: str | None) -> "Eyes | None":
    if camera is None:
        return None
    from assistant.app.eyes import Eyes

    return Eyes(camera)


def _suggest_typing(error: GofishError) -> None:
    warn(f"{error} Until then, type what is said, a line at a time.")
