"""The devices of one evening. A phone or a pair of earphones may call for one that wasn't wanted at the start."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from assistant.devices.device import Device
from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.devices.local.playback import Playback
from assistant.devices.terminal.typing import Typing
from assistant.hearing.echo_gate import EchoGate
from assistant.hearing.sound_stream import SoundStream
from assistant.session.clock import Inbox
from assistant.session.listening import LiveEars
from assistant.session.loop import Loop
from assistant.session.session import Session

if TYPE_CHECKING:
    from assistant.devices.browser.board import Board
    from assistant.devices.cameras import HandCamera, TableCamera
    from assistant.seeing.sources import Source

Added = TypeVar("Added", bound=Device)


@dataclass
class Equipment:
    stack: ExitStack
    session: Session
    loop: Loop
    inbox: Inbox
    gate: EchoGate
    board: "Board | None"
    is_muted: bool
    is_plain: bool
    # Nobody is typing, so the end of standard input isn't the end of the game.
    outlasts_typing: bool
    laptops_sound: SoundStream | None = None
    # The laptop's camera is reading cards that are held up to it, and so can't watch the table.
    has_a_hand_camera: bool = False
    _ears: LiveEars | None = None
    _camera: "TableCamera | None" = None

    def add(self, device: Added) -> Added:
        self.stack.callback(device.close)
        self.loop.add(device)
        return device

    def go_live(self, *, owes_every_line: bool = True) -> None:
        """Until now nothing else could happen, so lines were read one at a time."""
        if lines := self.loop.leave_the_script():
            self.add(Typing(lines, self.inbox.put, outlasts_the_game=owes_every_line))

    def voice(self) -> Playback | None:
        """There is one even if the laptop has no speaker."""
        if self.loop.voice is None and not self.is_muted:
            loudspeaker = self.stack.enter_context(closing(Loudspeaker(self.session.settings, is_on_the_laptop=False)))
            self.session.preferences.followers.append(loudspeaker.adjust)
            self.loop.voice = Playback(loudspeaker, self.gate, self.inbox.put)
        return self.loop.voice

    def ears(self) -> LiveEars:
        """Raises if there is no speech model."""
        if self._ears is None:
            from wakepy import keep

            self.session.warm_up()
            self.loop.room = self._ears = self.add(LiveEars(self.session, self.inbox, self.session.settings, self.gate))
            # Nobody touches the laptop during a game.
            self.stack.enter_context(keep.presenting(on_fail="pass"))
        self._ears.voice = self.loop.voice
        return self._ears

    def use(self, setting: str, name: str) -> None:
        """Another microphone or speaker has another echo."""
        self.session.preferences.use(setting, name)
        if self._ears and setting != "camera":
            self._ears.start_afresh()

    def hand_camera(self, source: "Source") -> "HandCamera":
        from assistant.devices.cameras import HandCamera

        self._watch_with(camera := self.add(HandCamera.of_the_laptop(source, self.session.decks.eyes, self.inbox.put)))
        self.has_a_hand_camera = True
        return camera

    @property
    def has_a_table_camera(self) -> bool:
        """Only the laptop's own counts."""
        return self._camera is not None and self._camera.has_the_laptops

    def _watch_with(self, camera: "TableCamera | HandCamera") -> None:
        others = self.session.decks.has_a_camera
        self.session.decks.has_a_camera = lambda: camera.has_a_picture or others()

    def table_camera(self, source: "Source | None" = None) -> "TableCamera":
        if self._camera is None:
            from assistant.devices.cameras import TableCamera

            self._camera = self.add(TableCamera(source, self.session.decks.eyes, self.inbox.put))
            self._watch_with(self._camera)
            if self.board:
                self.board.camera = self._camera
        return self._camera
