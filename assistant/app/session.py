"""Wires a host up to the devices, and runs it: the same for a game, a practice game and a lesson."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from assistant.activities.table_game import Hosting
from assistant.app import live_view, replay_loops, terminal
from assistant.app.display import Display, JsonDisplay, unspoken_warnings, warn
from assistant.app.ears import listener_for, load_engine
from assistant.app.evening import Evening, Store
from assistant.app.home import NO_CAMERA, Listen, Settings
from assistant.app.keeper import Keeper
from assistant.app.keyboard import Keyboard
from assistant.app.live_loop import LiveLoop
from assistant.app.mouth import Mouth, check_device, open_mouth
from assistant.app.other_copies import MICROPHONE, Claim
from assistant.app.preferences import Preferences
from assistant.app.private_channel import PrivateChannel
from assistant.app.recorder import Recorder
from assistant.app.saved_format import Options
from assistant.app.settings_file import usable_settings
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.language.parser import Parser

if TYPE_CHECKING:
    from assistant.app.board_link import BoardLink
    from assistant.app.eyes import Eyes

Loop = Callable[[Evening, Mouth | None], None]


@dataclass(frozen=True)
class Devices:
    input: str
    mute: bool
    json: bool
    listen: Listen | None = None
    record: Path | None = None
    plain: bool = False
    no_voice: bool = False
    board: bool = False
    board_lan: bool = False
    board_port: int | None = None

    @property
    def has_a_board(self) -> bool:
        return self.board or self.board_lan or self.board_port is not None


@dataclass(frozen=True)
class Extras:
    """What only some sessions have."""

    keeper: Keeper | None = None
    stores: Sequence[Store] = ()
    seed: int = 0
    private: PrivateChannel | None = None
    # The camera is for single cards that are held up to it, and not for books.
    reads_held_cards: bool = False
    recorder: Recorder | None = None


def choose_display(*, json: bool, plain: bool = False) -> Display:
    console = Console(highlight=False)
    if json:
        return JsonDisplay()
    return live_view.LiveView(console) if not plain and live_view.fits(console) else Display()


def settings_for(devices: Devices) -> Settings:
    settings = usable_settings()
    own_voice = settings.own_voice and not devices.no_voice
    return settings.model_copy(update={"listen": devices.listen or settings.listen, "own_voice": own_voice})


def outputs(stack: ExitStack, settings: Settings, devices: Devices) -> tuple[Mouth | None, Display]:
    mouth = None if devices.mute else open_mouth(settings)
    if mouth:
        stack.enter_context(closing(mouth))
    # The board's address must stay where it can be read.
    is_plain = devices.plain or settings.plain or devices.has_a_board
    return mouth, stack.enter_context(closing(choose_display(json=devices.json, plain=is_plain)))


def model_in(options: Options) -> Path | None:
    return Path(options.model) if options.model else None


@contextmanager
def session(
    host: Hosting, parser: Parser, options: Options, devices: Devices, extras: Extras
) -> Iterator[tuple[Evening, Callable[[], None]]]:
    """The evening, not yet opened, and what runs it to its end."""
    settings = settings_for(devices)
    with ExitStack() as stack:
        if devices.input == "mic":
            _make_ready_to_listen(stack, settings, options, devices)
        # The voice starts first, so that it gets ready while the model loads.
        mouth, display = outputs(stack, settings, devices)
        engine = partial(load_engine, options.engine or settings.engine, model_in(options), parser)
        evening = Evening(
            host,
            parser,
            engine,
            display,
            extras.keeper,
            say_as=settings.say_as,
            seed=extras.seed,
            recorder=extras.recorder,
        )
        evening.stores, evening.private = extras.stores, extras.private
        evening.reads_held_cards, evening.warnings = extras.reads_held_cards, unspoken_warnings

        def adjust(changed: Settings) -> None:
            for voice in (mouth, extras.private):
                if voice:
                    voice.adjust(changed)

        evening.preferences = Preferences(settings, adjust)
        stack.callback(evening.recorder.close)
        if options.model or options.engine == "vosk":
            evening.load_engine()
        eyes = eyes_for(options.camera, reads_held_cards=extras.reads_held_cards)
        board = _board(stack, evening, settings, devices, eyes)
        loop = _loop_for(stack, devices, evening, settings, eyes, board, is_heard=mouth is not None)
        yield evening, partial(loop, evening, mouth)


def _make_ready_to_listen(stack: ExitStack, settings: Settings, options: Options, devices: Devices) -> None:
    from assistant.app.doctor import first_run

    if not stack.enter_context(closing(Claim(MICROPHONE))).is_granted:
        raise GofishError("Another gofish is listening already. Carry on there, or close it and try again.")
    is_aloud = settings.own_voice and not devices.mute
    settings = settings.model_copy(update={"engine": options.engine or settings.engine})
    if not (options.model or devices.json):
        first_run.offer_the_model(settings.engine, is_aloud=is_aloud)
    if not devices.json:
        first_run.check(settings, is_aloud=is_aloud, has_its_own_model=bool(options.model))


def _stay_awake(stack: ExitStack) -> None:
    """Nobody touches the laptop during a game."""
    from wakepy import keep

    stack.enter_context(keep.presenting(on_fail="pass"))


def eyes_for(camera: str | None, *, reads_held_cards: bool = False) -> "Eyes | None":
    if camera is None or camera.casefold() == NO_CAMERA:
        return None
    from assistant.app.eyes import Eyes

    return Eyes(camera, reads_held_cards=reads_held_cards)


def _board(
    stack: ExitStack, evening: Evening, settings: Settings, devices: Devices, eyes: "Eyes | None"
) -> "BoardLink | None":
    if not devices.has_a_board:
        return None
    from assistant.app.board_link import BoardLink

    # The camera that a private hand is shown to must never be seen.
    camera = eyes.newest_jpeg if eyes and evening.private is None else None
    link = stack.enter_context(closing(BoardLink(evening, camera)))
    is_plain = devices.plain or settings.plain or bool(os.environ.get("NO_COLOR"))
    link.serve(devices.board_port, on_the_network=devices.board_lan, is_plain=is_plain)
    return link


def _loop_for(
    stack: ExitStack,
    devices: Devices,
    evening: Evening,
    settings: Settings,
    eyes: "Eyes | None",
    board: "BoardLink | None",
    *,
    is_heard: bool,
) -> Loop:
    source = devices.input
    if source not in ("mic", "text", "-"):
        return _loop_for_a_file(given_path(source), evening, settings, eyes, board)
    keyboard = stack.enter_context(Keyboard()) if terminal.has_a_person() else None
    run = partial(LiveLoop.run, eyes=eyes, board=board, keyboard=keyboard)
    if source == "mic":
        try:
            check_device(settings.microphone, "input")
        except GofishError as error:
            _suggest_typing(error)
        else:
            evening.warm_up()
            try:
                keys = replay_loops.keyboard_lines(keep_blank=settings.listen == "key")
                listener = listener_for(settings, is_heard=is_heard)
                live = LiveLoop(settings.microphone, keys, listener=listener, listen=settings.listen)
            except GofishError as error:
                _suggest_typing(error)
            else:
                evening.has_a_clock = True
                _stay_awake(stack)
                return partial(run, live)
    if not (eyes or board or keyboard):
        return replay_loops.play_typed
    outlasts_typing = board is not None and source == "mic"
    return partial(run, LiveLoop(None, replay_loops.keyboard_lines(), outlasts_typing=outlasts_typing))


def _loop_for_a_file(
    path: Path, evening: Evening, settings: Settings, eyes: "Eyes | None", board: "BoardLink | None"
) -> Loop:
    if not replay_loops.check_input_file(path):
        if eyes:
            return partial(LiveLoop(None, replay_loops.transcript_lines(path), path.parent).run, eyes=eyes, board=board)
        return partial(replay_loops.play_transcript, path=path)
    if eyes and not eyes.video:
        raise GofishError("A recording can't be played beside a live camera. Give --camera a video of that game.")
    evening.load_engine()
    return partial(
        replay_loops.play_recording,
        path=path,
        video=eyes.video if eyes and not evening.reads_held_cards else None,
        wait_seconds=settings.wait_seconds,
        needs_its_name=settings.listen == "name",
    )


def _suggest_typing(error: GofishError) -> None:
    keys = " Or use the arrow keys, and Enter." if terminal.has_a_person() else ""
    warn(f"{error} Until then, type what is said, a line at a time.{keys}")
