"""Gives a free seat to the first phone that claims it, and a taken one only if the table agrees."""

from dataclasses import dataclass
from functools import partial

from assistant.devices.browser.phones.camera import PhoneCamera
from assistant.devices.browser.phones.hub import Hub
from assistant.devices.browser.phones.microphones import HeldToTalk
from assistant.devices.browser.phones.phone import Phone
from assistant.devices.browser.phones.seat import PhoneSeat
from assistant.devices.cameras import HandCamera
from assistant.devices.events import Chosen
from assistant.messages.choices import Choice
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import MyHand, Yes
from assistant.session.asides import SideQuestion
from assistant.session.autosave import Autosave
from assistant.session.equipment import Equipment
from assistant.session.listening import LiveEars
from assistant.session.private_channel import PrivateChannel
from assistant.storage.saved_hand import hands_of
from assistant.views.report import Json

# How long the table has to answer, and how long after it has been asked it can't be asked again.
ANSWER_SECONDS, BETWEEN_REQUESTS_SECONDS = 45.0, 15.0


@dataclass
class _Seated:
    seat: PhoneSeat
    channel: PrivateChannel
    camera: HandCamera
    talk: HeldToTalk | None
    is_refusal_told: bool = False


class PhoneSeating:
    def __init__(self, equipment: Equipment, ears: LiveEars | None, autosave: Autosave, hub: Hub) -> None:
        self._session, self._deliver, self._ears = equipment.session, equipment.inbox.put, ears
        self._autosave, self._hub = autosave, hub
        self._seated: dict[Phone, _Seated] = {}
        self._request: tuple[Phone, SideQuestion] | None = None
        self._asked_at = -BETWEEN_REQUESTS_SECONDS
        # In a resumed game these are followed from the start, whether or not their phones are back yet.
        self._with_a_hand = {hand.player for hand in hands_of(autosave.path).values()} if autosave.path else set()

    def has(self, phone: Phone) -> bool:
        return phone in self._seated

    def offers(self) -> list[Json]:
        return [{"name": name, "is_taken": self._is_taken(name)} for name in self._session.step.players]

    def follow(self, now: float) -> None:
        players = self._session.step.players
        for phone in self._hub.phones:
            seat = phone.saved.seat
            is_wanted = phone.has_been_here or seat in self._with_a_hand
            if seat and seat in players and is_wanted and not (self.has(phone) or self._session.seats.of(seat)):
                self._seat(phone, seat, is_new=False)
                self._session.notice()
        for phone, seated in self._seated.items():
            phone.own = {"seat": phone.saved.seat} | seated.seat.view()
            if seated.talk:
                seated.talk.let_go_if_quiet(now)
            if phone.status.camera == "refused" and not seated.is_refusal_told:
                seated.is_refusal_told = True
                self._session.notice(line("seat_camera_refused", player=phone.saved.seat))
        if self._request and now - self._asked_at > ANSWER_SECONDS:
            self._withdraw()

    def claim(self, phone: Phone, seat: str, now: float) -> None:
        if seat not in self._session.step.players:
            self._tell(phone, line("seat_unknown"))
        elif not self._is_taken(seat):
            self._session.notice(*self._give(phone, seat))
        elif self._session.asides.question or now - self._asked_at < BETWEEN_REQUESTS_SECONDS:
            self._tell(phone, line("seat_ask_later"))
        else:
            question = SideQuestion(line("seat_wanted", player=seat), "yes_no", partial(self._settle, phone, seat))
            self._request, self._asked_at = (phone, question), now
            self._tell(phone, line("seat_asking"))
            self._session.notice(*self._session.asides.ask(question))

    def leave(self, phone: Phone) -> None:
        if self._request and self._request[0] is phone:
            self._withdraw()
        if (seat := phone.saved.seat) and self._unseat(phone):
            self._session.notice(line("seat_left", player=seat))

    def close(self) -> None:
        for seated in self._seated.values():
            seated.camera.close()

    def _is_taken(self, seat: str) -> bool:
        return bool(self._session.seats.of(seat)) or any(each.saved.seat == seat for each in self._hub.phones)

    def _withdraw(self) -> None:
        self._session.asides.drop_the_question()
        self._session.notice()

    def _settle(self, phone: Phone, seat: str, answer: Meaning | None) -> list[Line]:
        self._request = None
        if not isinstance(answer, Yes):
            self._tell(phone, line("seat_refused"))
            return [line("seat_stays", player=seat)]
        for other in (each for each in self._hub.phones if each.saved.seat == seat):
            self._unseat(other)
            self._tell(other, line("seat_moved", player=seat))
        if earphones := self._session.seats.of(seat):
            self._session.seats.remove(earphones)
        return self._give(phone, seat)

    def _give(self, phone: Phone, seat: str) -> list[Line]:
        phone.saved.seat = seat
        self._seat(phone, seat, is_new=True)
        return [line("seat_taken", player=seat)]

    def _seat(self, phone: Phone, name: str, *, is_new: bool) -> None:
        session, ears, frames = self._session, self._ears, PhoneCamera()
        seat, camera = (
            PhoneSeat(phone, session.settings, name),
            HandCamera(frames, session.decks.eyes, self._deliver, name),
        )
        channel = PrivateChannel(seat, session.parser, self._autosave, starts_afresh=is_new)
        talk = HeldToTalk(partial(ears.hold, name), partial(ears.let_go, name)) if ears else None
        self._seated[phone] = _Seated(seat, channel, camera, talk)
        session.seats.channels.append(channel)
        camera.start()
        phone.on_picture, phone.on_sound = frames.take, talk.take if talk else None
        hear_the_hand = Chosen("phone", partial(Choice, "", MyHand()), seat=name)
        phone.buttons = {"hand": partial(self._deliver, hear_the_hand), "look": seat.look}

    def _unseat(self, phone: Phone) -> bool:
        phone.saved.seat = None
        phone.release()
        if seated := self._seated.pop(phone, None):
            if seated.talk:
                seated.talk.let_go()
            seated.camera.close()
            self._session.seats.remove(seated.channel)
        return seated is not None

    def _tell(self, phone: Phone, notice: Line) -> None:
        phone.own = {"notice": self._session.words_for(notice)}
