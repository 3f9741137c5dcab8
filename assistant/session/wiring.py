"""Builds a session and its loop from the options: the same for a game, a practice game and a lesson."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Hosting
from assistant.devices.events import Deliver, Event, Told
from assistant.devices.files import transcript
from assistant.devices.local.loudspeaker import Loudspeaker, check_device, open_loudspeaker
from assistant.devices.local.microphone import Microphone
from assistant.devices.local.playback import Playback
from assistant.devices.local.watch import DeviceWatch
from assistant.devices.terminal import console, live_view
from assistant.devices.terminal.display import Display, JsonDisplay
from assistant.devices.terminal.keyboard import Keyboard
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.echo_gate import EchoGate
from assistant.language.parser import Parser
from assistant.session.autosave import Autosave
from assistant.session.clock import Inbox
from assistant.session.engines import echo_canceller, load_engine
from assistant.session.equipment import Equipment
from assistant.session.home.next_game import NextGame
from assistant.session.home.places import Places
from assistant.session.loop import Loop
from assistant.session.playing_back import events_in_a_recording
from assistant.session.preferences import Preferences
from assistant.session.seats import Seats
from assistant.session.session import Session
from assistant.session.setting_up import SettingUp
from assistant.storage.home import NO_CAMERA, Listen, Settings
from assistant.storage.progress_file import ProgressFile
from assistant.storage.recorder import Recorder
from assistant.storage.saved_format import Options
from assistant.storage.settings_file import usable_settings
from assistant.warning import SpokenWarnings, warn

if TYPE_CHECKING:
    from assistant.devices.browser.board import Board
    from assistant.seeing.sources import Source

_NOT_BESIDE_A_RECORDING = {
    "camera": "A recording can't be played beside a live camera. Give --camera a video of that game.",
    "phones": "Phones can't join while a recording is played. Leave out --phones or --input.",
}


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
    phones: bool = False
    phones_port: int | None = None
    # From the start of the command, since trouble with a file comes before there is a voice to tell of it.
    warnings: SpokenWarnings = field(default_factory=SpokenWarnings)

    @property
    def has_a_board(self) -> bool:
        return self.board or self.board_lan or self.board_port is not None

    @property
    def has_phones(self) -> bool:
        return self.phones or self.phones_port is not None

    def settings(self) -> Settings:
        settings = usable_settings()
        own_voice = settings.own_voice and not self.no_voice
        return settings.model_copy(update={"listen": self.listen or settings.listen, "own_voice": own_voice})


@dataclass(frozen=True)
class Extras:
    """What only some sessions have."""

    autosave: Autosave | None = None
    progress: ProgressFile | None = None
    # What a game that is begun from the home screen starts from. With none, there is no home screen.
    choices: Choices | None = None
    is_resumed: bool = False
    seed: int = 0
    seats: Seats = field(default_factory=Seats)
    # The camera is for a lesson's cards, which are held up to it.
    reads_held_cards: bool = False
    recorder: Recorder = field(default_factory=Recorder)


def outputs(stack: ExitStack, settings: Settings, chosen: DeviceOptions) -> tuple[Loudspeaker | None, Display]:
    loudspeaker = None if chosen.mute else open_loudspeaker(settings)
    if loudspeaker:
        stack.enter_context(closing(loudspeaker))
    # An address must stay where it can be read.
    is_plain, screen = (
        chosen.plain or settings.plain or chosen.has_a_board or chosen.has_phones,
        Console(highlight=False),
    )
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


def camera_called(name: str | None) -> "Source | None":
    if name is None or name.casefold() == NO_CAMERA:
        return None
    from assistant.seeing.sources import parse_source

    return parse_source(name)


@contextmanager
def wired(
    host: Hosting, parser: Parser, options: Options, chosen: DeviceOptions, extras: Extras
) -> Iterator[tuple[Session, Loop]]:
    """The session has yet to be opened, and the loop to be run."""
    settings, inbox, gate = chosen.settings(), Inbox(), EchoGate()
    is_plain = chosen.plain or settings.plain or bool(os.environ.get("NO_COLOR"))
    with ExitStack() as stack:
        # The voice starts first, so that it gets ready while the model loads.
        loudspeaker, display = outputs(stack, settings, chosen)
        voice = Playback(loudspeaker, gate, inbox.put) if loudspeaker else None
        camera = camera_called(options.camera)
        board = (
            _board(stack, chosen, inbox.put, is_plain=is_plain, is_resumed=extras.is_resumed)
            if chosen.has_a_board
            else None
        )
        session = Session(
            host,
            parser,
            partial(load_engine, options.engine or settings.engine, options.model_folder, parser),
            [board, display] if board else [display],
            extras.autosave,
            say_as=settings.say_as,
            recorder=stack.enter_context(closing(extras.recorder)),
            seed=extras.seed,
            stores=[extras.progress] if extras.progress else [],
            preferences=Preferences(settings, [each.adjust for each in (loudspeaker, extras.seats) if each]),
            seats=extras.seats,
            warnings=chosen.warnings,
            reads_held_cards=extras.reads_held_cards,
            deck=options.deck,
        )
        if options.model or options.engine not in (None, "whisper"):
            session.recogniser.load_engine()
        is_for_a_hand = extras.reads_held_cards or bool(extras.seats.channels)
        is_a_file, is_a_person = chosen.input not in ("mic", "text", "-"), console.has_a_person()
        if is_a_file and transcript.check_input_file(path := given_path(chosen.input)):
            if chosen.has_phones or not isinstance(camera, Path | None):
                raise GofishError(_NOT_BESIDE_A_RECORDING["phones" if chosen.has_phones else "camera"])
            session.recogniser.load_engine()
            session.decks.has_a_camera = lambda: camera is not None and not is_for_a_hand
            events = events_in_a_recording(session, path, None if is_for_a_hand else camera, settings)
            yield session, Loop(session, inbox, script=events, voice=voice)
            return
        if is_a_file:
            lines = transcript.events_in_a_file(given_path(chosen.input))
        elif is_a_person:
            lines = stack.enter_context(Keyboard()).events()
        else:
            keeps_blanks = settings.listen == "key" and chosen.input == "mic"
            lines = transcript.events_from_a_pipe(keep_blank=keeps_blanks)
        loop = Loop(session, inbox, script=lines, voice=voice)
        equipment = Equipment(stack, session, loop, inbox, gate, board, chosen.mute, is_plain, chosen.input == "mic")
        microphone = _microphone(equipment, settings) if chosen.input == "mic" else None
        if extras.autosave and extras.choices:
            loop.add(
                devices := SettingUp(equipment, extras.autosave, chosen.phones_port, wants_phones=chosen.has_phones)
            )
            loop.add(devices.switching)
            session.places = Places(
                session, NextGame(extras.choices, options.deck), extras.autosave, devices, extras.progress
            )
        if camera is not None:
            _add_the_camera(equipment, camera, is_for_a_hand=is_for_a_hand, is_private=not extras.reads_held_cards)
        if camera is not None or microphone or chosen.has_phones or (not is_a_file and (board or is_a_person)):
            is_kept_open = loudspeaker and (microphone or board or is_a_person)
            if loudspeaker and is_kept_open and not microphone:
                loudspeaker.keep_open()
            if board:
                loop.add(board)
            watch = equipment.add(DeviceWatch(microphone, loudspeaker if is_kept_open else None, inbox.put))
            session.preferences.followers.append(watch.adjust)
            has_other_input = microphone or is_a_person or ((board or chosen.has_phones) and chosen.input == "mic")
            equipment.go_live(owes_every_line=not has_other_input)
        yield session, loop


def _add_the_camera(equipment: Equipment, source: "Source", *, is_for_a_hand: bool, is_private: bool) -> None:
    if not is_for_a_hand:
        equipment.table_camera(source)
        return
    camera = equipment.hand_camera(source)
    if equipment.board and not is_private:
        equipment.board.camera = camera


def _microphone(equipment: Equipment, settings: Settings) -> Microphone | None:
    try:
        check_device(settings.microphone, "input")
    except GofishError as error:
        _suggest_typing(error)
        return None
    ears, deliver = equipment.ears(), equipment.inbox.put
    canceller = echo_canceller() if ears.may_be_spoken_over else None
    sound = ears.new_stream(canceller)
    try:
        microphone = Microphone(settings.microphone, sound, lambda news: deliver(Told("microphone", news)))
    except GofishError as error:
        _suggest_typing(error)
        return None
    equipment.stack.callback(microphone.close)
    equipment.laptops_sound = sound
    ears.listen_to(sound)
    if voice := equipment.loop.voice:
        voice.loudspeaker.keep_open(canceller.playing if canceller else None, sound.listener.doubt)
    return microphone


def _board(stack: ExitStack, chosen: DeviceOptions, deliver: Deliver, *, is_plain: bool, is_resumed: bool) -> "Board":
    from assistant.devices.browser.board import Board

    board = stack.enter_context(closing(Board(deliver, outlasts_typing=chosen.input == "mic")))
    board.serve(chosen.board_port, on_the_network=chosen.board_lan, is_plain=is_plain, is_resumed=is_resumed)
    return board


def _suggest_typing(error: GofishError) -> None:
    keys = " Or use the arrow keys, and Enter." if console.has_a_person() else ""
    warn(f"{error} Until then, type what is said, a line at a time.{keys}")
