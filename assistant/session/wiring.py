"""Builds a session and its loop from the options: the same for a game, a practice game and a lesson."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from assistant.activities.table_game import Hosting
from assistant.devices.device import Device
from assistant.devices.events import Deliver, Event
from assistant.devices.files import transcript
from assistant.devices.local.loudspeaker import Loudspeaker, check_device, open_loudspeaker
from assistant.devices.local.playback import Playback
from assistant.devices.local.watch import DeviceWatch
from assistant.devices.terminal import console, live_view
from assistant.devices.terminal.display import Display, JsonDisplay
from assistant.devices.terminal.keyboard import Keyboard
from assistant.devices.terminal.typing import Typing
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.listener import Listener
from assistant.hearing.voice_detection import Segmenter
from assistant.language.parser import Parser
from assistant.session.autosave import Autosave
from assistant.session.clock import Inbox
from assistant.session.engines import echo_canceller, load_engine
from assistant.session.listening import LiveEars, events_in_a_recording
from assistant.session.loop import Loop
from assistant.session.preferences import Preferences
from assistant.session.private_channel import PrivateChannel
from assistant.session.session import Session, Store
from assistant.storage.home import NO_CAMERA, Listen, Settings
from assistant.storage.recorder import Recorder
from assistant.storage.saved_format import Options
from assistant.storage.settings_file import usable_settings
from assistant.warning import SpokenWarnings, warn

if TYPE_CHECKING:
    from assistant.devices.local.camera import TableCamera


@dataclass(frozen=True)
class DeviceOptions:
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
    # From the start of the command, since trouble with a file comes before there is a voice to tell of it.
    warnings: SpokenWarnings = field(default_factory=SpokenWarnings)

    @property
    def has_a_board(self) -> bool:
        return self.board or self.board_lan or self.board_port is not None

    def settings(self) -> Settings:
        settings = usable_settings()
        own_voice = settings.own_voice and not self.no_voice
        return settings.model_copy(update={"listen": self.listen or settings.listen, "own_voice": own_voice})


@dataclass(frozen=True)
class Extras:
    """What only some sessions have."""

    autosave: Autosave | None = None
    stores: Sequence[Store] = ()
    seed: int = 0
    private: PrivateChannel | None = None
    # The camera is for single cards that are held up to it, and not for books.
    reads_held_cards: bool = False
    recorder: Recorder = field(default_factory=Recorder)


def outputs(stack: ExitStack, settings: Settings, chosen: DeviceOptions) -> tuple[Loudspeaker | None, Display]:
    loudspeaker = None if chosen.mute else open_loudspeaker(settings)
    if loudspeaker:
        stack.enter_context(closing(loudspeaker))
    # The board's address must stay where it can be read.
    is_plain, screen = chosen.plain or settings.plain or chosen.has_a_board, Console(highlight=False)
    display = (
        JsonDisplay()
        if chosen.json
        else Display()
        if is_plain or not live_view.fits(screen)
        else live_view.LiveView(screen)
    )
    return loudspeaker, stack.enter_context(closing(display))


def run_script(
    session: Session, script: Iterator[Event], loudspeaker: Loudspeaker | None, *, is_timed: bool = False
) -> None:
    inbox = Inbox()
    voice = Playback(loudspeaker, EchoGate(), inbox.put) if loudspeaker else None
    session.open()
    Loop(session, inbox, script=script, voice=voice, script_times_the_replies=is_timed).run()


def camera_for(name: str | None, deliver: Deliver, *, reads_held_cards: bool = False) -> "TableCamera | None":
    if name is None or name.casefold() == NO_CAMERA:
        return None
    from assistant.devices.local.camera import TableCamera

    return TableCamera(name, deliver, reads_held_cards=reads_held_cards)


@contextmanager
def wired(
    host: Hosting, parser: Parser, options: Options, chosen: DeviceOptions, extras: Extras
) -> Iterator[tuple[Session, Loop]]:
    """The session has yet to be opened, and the loop to be run."""
    settings, inbox, gate = chosen.settings(), Inbox(), EchoGate()
    with ExitStack() as stack:
        # The voice starts first, so that it gets ready while the model loads.
        loudspeaker, display = outputs(stack, settings, chosen)
        voice = Playback(loudspeaker, gate, inbox.put) if loudspeaker else None
        camera = camera_for(options.camera, inbox.put, reads_held_cards=extras.reads_held_cards)
        # The camera that a private hand is shown to must never be seen.
        board = _board(
            stack, chosen, settings, inbox.put, camera.newest_jpeg if camera and not extras.private else None
        )
        session = Session(
            host,
            parser,
            partial(load_engine, options.engine or settings.engine, options.model_folder, parser),
            [*board, display],
            extras.autosave,
            say_as=settings.say_as,
            recorder=stack.enter_context(closing(extras.recorder)),
            seed=extras.seed,
            stores=extras.stores,
            preferences=Preferences(settings, [each.adjust for each in (loudspeaker, extras.private) if each]),
            private=extras.private,
            warnings=chosen.warnings,
            reads_held_cards=extras.reads_held_cards,
            has_a_clock=chosen.input == "mic" and _has_a_microphone(settings),
        )
        if options.model or options.engine not in (None, "whisper"):
            session.load_engine()
        is_a_file, is_a_person = chosen.input not in ("mic", "text", "-"), console.has_a_person()
        if is_a_file and transcript.check_input_file(path := given_path(chosen.input)):
            if camera and not camera.video:
                raise GofishError(
                    "A recording can't be played beside a live camera. Give --camera a video of that game."
                )
            session.load_engine()
            video = camera.video if camera and not extras.reads_held_cards else None
            yield (
                session,
                Loop(session, inbox, script=events_in_a_recording(session, path, video, settings), voice=voice),
            )
            return
        ears = _ears(stack, session, inbox, settings, gate, voice) if session.has_a_clock else None
        if is_a_file:
            lines = transcript.events_in_a_file(given_path(chosen.input))
        elif is_a_person:
            lines = stack.enter_context(Keyboard()).events()
        else:
            lines = transcript.events_from_a_pipe(keep_blank=settings.listen == "key" and ears is not None)
        if not (camera or ears or (not is_a_file and (board or is_a_person))):
            yield session, Loop(session, inbox, script=lines, voice=voice)
            return
        is_kept_open = loudspeaker and (ears or board or is_a_person)
        if loudspeaker and is_kept_open and not ears:
            loudspeaker.keep_open()
        watch = DeviceWatch(ears.microphone if ears else None, loudspeaker if is_kept_open else None, inbox.put)
        typing = Typing(
            lines, inbox.put, outlasts_the_game=not (ears or is_a_person or (board and chosen.input == "mic"))
        )
        devices: list[Device] = [each for each in (ears, camera, watch, typing) if each]
        for device in devices:
            stack.callback(device.close)
        yield session, Loop(session, inbox, devices=[*board, *devices], voice=voice, room=ears)


def _has_a_microphone(settings: Settings) -> bool:
    try:
        check_device(settings.microphone, "input")
    except GofishError as error:
        _suggest_typing(error)
        return False
    return True


def _ears(
    stack: ExitStack, session: Session, inbox: Inbox, settings: Settings, gate: EchoGate, voice: Playback | None
) -> LiveEars | None:
    from wakepy import keep

    session.warm_up()
    # In a very loud room, it would never get to finish.
    canceller = echo_canceller() if voice and settings.talk_over and settings.listen == "always" else None
    segmenter = Segmenter(early=True, unfinished_seconds=settings.wait_seconds)
    listener = Listener(segmenter, canceller, voice, session.recorder.keep_sound, needs_a_key=settings.listen == "key")
    try:
        ears = LiveEars(session, inbox, settings, listener, gate, voice)
    except GofishError as error:
        _suggest_typing(error)
        session.lose_the_clock()
        return None
    if voice:
        voice.loudspeaker.keep_open(canceller.playing if canceller else None)
    # Nobody touches the laptop during a game.
    stack.enter_context(keep.presenting(on_fail="pass"))
    return ears


def _board(
    stack: ExitStack,
    chosen: DeviceOptions,
    settings: Settings,
    deliver: Deliver,
    picture: Callable[[], bytes | None] | None,
) -> list[Device]:
    if not chosen.has_a_board:
        return []
    from assistant.devices.browser.board import Board

    board = stack.enter_context(closing(Board(deliver, picture, outlasts_typing=chosen.input == "mic")))
    is_plain = chosen.plain or settings.plain or bool(os.environ.get("NO_COLOR"))
    board.serve(chosen.board_port, on_the_network=chosen.board_lan, is_plain=is_plain)
    return [board]


def _suggest_typing(error: GofishError) -> None:
    keys = " Or use the arrow keys, and Enter." if console.has_a_person() else ""
    warn(f"{error} Until then, type what is said, a line at a time.{keys}")
