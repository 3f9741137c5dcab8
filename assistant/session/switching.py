"""Changes the laptop's microphone, speaker and camera while gofish is running."""

import time
from functools import partial
from typing import TYPE_CHECKING

from assistant.activities.table_game import Hosting
from assistant.devices.device import Device
from assistant.errors import GofishError
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import No, UseDevice, Yes
from assistant.session import chosen_devices
from assistant.session.asides import SideQuestion
from assistant.session.equipment import Equipment
from assistant.storage.home import NO_CAMERA
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.seeing.sources import Source

# A device that is tried by voice may be one that hears or plays nothing, and then nobody could ask to go back.
TRIAL_SECONDS = 20.0


class Switching(Device):
    def __init__(self, equipment: Equipment) -> None:
        self._equipment, self._session = equipment, equipment.session
        self._trial: SideQuestion | None = None
        self._trial_ends, self._is_on_for_a_deck = 0.0, False
        # The last one that was tried, so that asking again goes on to the next.
        self._tried: dict[str, str] = {}
        self._session.asides.switch = self._take

    @property
    def is_the_camera_on(self) -> bool:
        return self._equipment.has_a_table_camera or self._equipment.has_a_hand_camera

    def follow(self, host: Hosting) -> None:
        session = self._session
        if self._trial and session.asides.question is self._trial and time.monotonic() > self._trial_ends:
            session.asides.drop_the_question()
            session.notice(line("device_as_before"))
        if self._is_on_for_a_deck and not session.decks.is_teaching:
            self._watch_through(None)

    def _take(self, wish: UseDevice) -> list[Line] | None:
        """During play it may be meant for someone on a video call, so it can only turn the camera off."""
        if self._session.step.page is None and not (wish.topic == "off" and self.is_the_camera_on):
            return None
        self._session.asides.drop_the_question()
        setting = str(wish.option)
        if wish.topic is None:
            return self._keep(setting, wish.text or "")
        if setting == "camera" and self._equipment.has_a_hand_camera:
            return [line("camera_is_for_cards")]
        if wish.topic == "another":
            return self._try_another(setting)
        self._watch_through(self.usual_camera() if wish.topic == "on" else None)
        return [line("camera_on" if self.is_the_camera_on else "camera_off" if wish.topic == "off" else "camera_none")]

    def turn_on_for_a_deck(self) -> bool:
        """Whether there is a camera. One that was off goes off again when the deck has been learnt."""
        if not self._session.decks.has_a_camera():
            self._watch_through(self.usual_camera())
            self._is_on_for_a_deck = self._equipment.has_a_table_camera
        return self._session.decks.has_a_camera()

    def usual_camera(self) -> "Source | None":
        from assistant.seeing.sources import Webcam, webcams

        return _camera_called(self._session.settings.camera) or next(map(Webcam, webcams()), None)

    def _watch_through(self, source: "Source | None") -> None:
        self._is_on_for_a_deck = False
        if self._equipment.has_a_table_camera:
            self._equipment.table_camera().give_up_the_laptops()
        if source is not None:
            self._equipment.table_camera().take_the_laptops(source)
            self._equipment.go_live()

    def _use(self, setting: str, name: str) -> None:
        self._equipment.use(setting, name)
        if setting == "camera" and not self._equipment.has_a_hand_camera:
            self._watch_through(_camera_called(name))

    def _keep(self, setting: str, name: str) -> list[Line]:
        try:
            chosen_devices.keep(setting, name)
        except GofishError as error:
            return [line("verbatim", text=str(error))]
        self._use(setting, name)
        is_for_later = {
            "microphone": self._equipment.laptops_sound is None,
            "camera": self._equipment.has_a_hand_camera,
        }.get(setting)
        return [line("device_kept_for_later" if is_for_later else "device_kept")]

    def _try_another(self, setting: str) -> list[Line]:
        before, was_on = getattr(self._session.settings, setting), self.is_the_camera_on
        usual = [] if setting == "camera" else [""]
        if not (names := [each for each in (*chosen_devices.names_for(setting), *usual) if each != before]):
            return [line("device_no_other", text=setting)]
        place = names.index(last) + 1 if (last := self._tried.get(setting)) in names else 0
        self._tried[setting] = name = names[place % len(names)]
        self._use(setting, name)
        settle = partial(self._settle, setting, before, was_on)
        self._trial = SideQuestion(
            line("device_keep_it" if name else "device_keep_the_usual", text=name), "yes_no", settle
        )
        self._trial_ends = time.monotonic() + TRIAL_SECONDS
        return self._session.asides.ask(self._trial)

    def _settle(self, setting: str, before: str, was_the_camera_on: bool, answer: Meaning | None) -> list[Line]:
        if isinstance(answer, Yes):
            return self._keep(setting, self._tried[setting])
        self._equipment.use(setting, before)
        if setting == "camera":
            self._watch_through(self.usual_camera() if was_the_camera_on else None)
        return [line("device_as_before")] if isinstance(answer, No) else [line("dropped")] if answer else []


def _camera_called(name: str) -> "Source | None":
    from assistant.seeing.sources import parse_source

    try:
        return None if name.casefold() in ("", NO_CAMERA) else parse_source(name)
    except GofishError as error:
        warn(str(error))
        return None
