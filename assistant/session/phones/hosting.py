"""Invites phones, grants what each asks to be, and keeps its page up to date."""

import time

from assistant.activities.table_game import Hosting
from assistant.devices.browser.board import print_qr_code
from assistant.devices.browser.phones.hub import Hub
from assistant.devices.browser.phones.phone import Phone
from assistant.devices.device import Device
from assistant.devices.events import News
from assistant.errors import GofishError
from assistant.messages.lines import Line, line
from assistant.session.autosave import Autosave
from assistant.session.equipment import Equipment
from assistant.session.phones.seating import PhoneSeating
from assistant.session.phones.table import PhoneTable
from assistant.warning import warn


class Phones(Device):
    def __init__(self, equipment: Equipment, autosave: Autosave, port: int | None) -> None:
        self._equipment, self._session, self._autosave = equipment, equipment.session, autosave
        self._hub, self._was_locked = Hub(equipment.inbox.put, port), False
        equipment.voice()
        try:
            ears = equipment.ears()
        except GofishError as error:
            warn(f"{error} Until then, a phone can't be spoken to.")
            ears = None
        self._table, self._seating = PhoneTable(equipment, ears), PhoneSeating(equipment, ears, autosave, self._hub)
        self._session.add_a_screen(self._hub)

    @property
    def has_been_used(self) -> bool:
        return bool(self._hub.phones)

    @property
    def address_and_code(self) -> tuple[str, str]:
        plain = self._hub.plain
        return f"{next(iter(plain.network_addresses), 'localhost')}:{plain.port}", self._hub.door.code

    def invitation(self) -> list[Line]:
        """It is printed, and these lines say it."""
        door, plain, secure = self._hub.door, self._hub.plain, self._hub.secure
        if door.is_locked:
            door.renew()
        here = f"On this computer, open http://localhost:{plain.port}/#{door.code}"
        if not (addresses := plain.network_addresses):
            warn(here, aloud=False)
            return [line("phones_no_network")]
        if not self._equipment.is_plain:
            print_qr_code(f"http://{addresses[0]}:{plain.port}/#{door.code}")
        places = (f"{each}:{plain.port} (or https://{each}:{secure.port}/)" for each in addresses)
        warn(f"On a phone on this network, open {' or '.join(places)}. The code is {door.code}.\n{here}", aloud=False)
        first, second, third, fourth = map(" ".join, addresses[0].split("."))
        address = {"a": first, "b": second, "c": third, "d": fourth, "port": " ".join(str(plain.port))}
        code = f"{' '.join(door.code[:3])}, {' '.join(door.code[3:])}"
        return [line("phones_address", **address), line("phones_code", code=code), line("phones_warning")]

    def keeps_it_going(self, *, is_done: bool) -> bool:
        return self._equipment.outlasts_typing and not is_done

    def follow(self, host: Hosting) -> None:
        now, phones = time.monotonic(), self._hub.phones
        for phone in phones:
            self._grant(phone, now)
        self._table.follow([each for each in phones if each.saved.is_table], now)
        self._seating.follow(now)
        if self._hub.door.is_locked != self._was_locked:
            self._was_locked = not self._was_locked
            if self._was_locked:
                self._session.tell(News.PHONES_LOCKED_OUT)
        self._hub.save(self._autosave.path.stem if self._autosave.path else None)
        seats = self._seating.offers()
        for phone in phones:
            part = "table" if phone.saved.is_table else "seat" if self._seating.has(phone) else "none"
            self._hub.show(phone, {"part": part, "seats": seats if part == "none" else [], **phone.own})

    def close(self) -> None:
        self._table.close()
        self._seating.close()
        self._hub.close()

    def _grant(self, phone: Phone, now: float) -> None:
        wish, phone.wish = phone.wish, None
        if wish is None or (wish.part == "table" and phone.saved.is_table):
            return
        if wish.part == "seat" and wish.seat == phone.saved.seat and self._seating.has(phone):
            return
        self._seating.leave(phone)
        self._table.leave(phone)
        phone.release()
        phone.saved.is_table = wish.part == "table"
        if wish.part == "seat":
            self._seating.claim(phone, wish.seat, now)
