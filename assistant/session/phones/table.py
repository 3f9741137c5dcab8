"""Gives each of the table's parts to the newest phone that offers it, and back to the laptop when that fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.devices.browser.phones.camera import PhoneCamera
from assistant.devices.browser.phones.microphones import TableMicrophone
from assistant.devices.browser.phones.phone import Part, Phone
from assistant.devices.browser.phones.rates import WINDOW_SECONDS
from assistant.devices.browser.phones.speaker import PhoneSpeaker
from assistant.devices.events import News
from assistant.hearing.listener import AlreadyCancelled
from assistant.session.equipment import Equipment
from assistant.session.listening import LiveEars
from assistant.session.phones.aiming import Aiming

PARTS: tuple[Part, ...] = ("camera", "microphone", "speaker")
# A reload is over sooner, and isn't worth a word.
TROUBLE_SECONDS = 3.0


@dataclass(eq=False)
class _AtTheTable:
    phone: Phone
    camera: PhoneCamera
    microphone: TableMicrophone | None
    aiming: Aiming
    # Since when it has been asked for each part, and since when each trouble has lasted.
    asked: dict[Part, float] = field(default_factory=dict)
    troubles: dict[News, float] = field(default_factory=dict)
    # What the table has been told, and not yet been told is over.
    told: set[News] = field(default_factory=set)
    is_announced: bool = False

    def does(self, part: Part, now: float) -> bool:
        if part == "microphone":
            return bool(self.microphone and self.microphone.flow.is_flowing(now) and not self.microphone.is_muted)
        return part == "speaker" or self.camera.flow.is_flowing(now)

    def trouble_with(self, part: Part, now: float) -> News | None:
        state, is_due = getattr(self.phone.status, part), now - self.asked.get(part, now) > WINDOW_SECONDS
        if state == "refused" and part != "speaker":
            return News(f"phone_{part}_refused")
        has_stopped = state in ("refused", "stopped") or (is_due and not self.does(part, now))
        return News(f"phone_{part}_stopped") if has_stopped else None


class PhoneTable:
    def __init__(self, equipment: Equipment, ears: LiveEars | None) -> None:
        self._equipment, self._session, self._ears = equipment, equipment.session, ears
        self._phones: dict[Phone, _AtTheTable] = {}
        self._doing: dict[Part, _AtTheTable | None] = dict.fromkeys(PARTS)

    def follow(self, phones: Sequence[Phone], now: float) -> None:
        for phone in phones:
            if phone.has_been_here and phone not in self._phones:
                self._seat(phone)
        for part in PARTS:
            self._share_out(part, now)
        for each in self._phones.values():
            is_muted = bool(each.microphone and each.microphone.is_muted)
            sends = {"sends_sound": "microphone" in each.asked, "sends_pictures": "camera" in each.asked}
            doing = [part for part in PARTS if self._doing[part] is each]
            each.phone.own = sends | {"doing": doing, "is_muted": is_muted, "aim": each.aiming.follow(self._session)}
            self._tell_of_changes(each, now)

    def leave(self, phone: Phone) -> None:
        if gone := self._phones.pop(phone, None):
            for part in (part for part in PARTS if self._doing[part] is gone):
                self._hand_over(part, None)
            if gone.microphone:
                gone.microphone.close()

    def close(self) -> None:
        for each in self._phones.values():
            if each.microphone:
                each.microphone.close()

    def _seat(self, phone: Phone) -> None:
        ears = self._ears
        microphone = (
            TableMicrophone(ears.new_stream(AlreadyCancelled() if ears.may_be_spoken_over else None)) if ears else None
        )
        self._phones[phone] = new = _AtTheTable(phone, PhoneCamera(), microphone, Aiming())
        phone.on_picture, phone.on_sound = new.camera.take, new.microphone.take if new.microphone else None

    def _share_out(self, part: Part, now: float) -> None:
        is_usable = {"camera": True, "microphone": self._ears is not None, "speaker": not self._equipment.is_muted}[
            part
        ]
        chosen = next(
            (each for each in reversed(self._phones.values()) if is_usable and each.phone.offers(part, now)), None
        )
        for each in self._phones.values():
            if each is not chosen:
                each.asked.pop(part, None)
            elif part not in each.asked:
                each.asked[part] = now
                if part != "speaker" and (source := each.camera if part == "camera" else each.microphone):
                    source.flow.start_afresh()
        if (doing := chosen if chosen and chosen.does(part, now) else None) is not self._doing[part]:
            self._hand_over(part, doing)

    def _hand_over(self, part: Part, to: _AtTheTable | None) -> None:
        self._doing[part], equipment = to, self._equipment
        if part == "camera" and to:
            equipment.table_camera().use_a_phone(to.camera, to.aiming.take)
        elif part == "camera":
            equipment.table_camera().use_the_laptop()
        elif part == "microphone" and self._ears:
            self._ears.listen_to(to.microphone.sound if to and to.microphone else equipment.laptops_sound)
        elif part == "speaker" and (voice := equipment.voice()):
            voice.loudspeaker.speak_through(PhoneSpeaker(to.phone) if to else None)
        if self._ears and part != "camera":
            self._ears.start_afresh()

    def _tell_of_changes(self, each: _AtTheTable, now: float) -> None:
        is_awake = each.phone.is_awake(now)
        found = [each.trouble_with(part, now) for part in PARTS] if is_awake else [News.PHONE_LOST]
        each.troubles = {news: each.troubles.get(news, now) for news in found if news}
        is_at_work = each in self._doing.values()
        if is_at_work and not each.is_announced and not (each.asked.keys() - set(each.phone.own["doing"])):
            each.is_announced = True
            self._session.tell(News.PHONE_AT_THE_TABLE)
        for news, since in each.troubles.items():
            if news not in each.told and now - since >= TROUBLE_SECONDS:
                each.told.add(news)
                self._session.tell(news)
        is_all_working = not (each.troubles or each.asked.keys() - set(each.phone.own["doing"]))
        if each.told and is_at_work and (is_all_working or (is_awake and News.PHONE_LOST in each.told)):
            each.told = set() if is_all_working else each.told - {News.PHONE_LOST}
            self._session.tell(News.PHONE_BACK)
