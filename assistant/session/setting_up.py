"""Sets up phones, and a private hand for someone who can't see the cards, when they are asked for aloud."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.activities.table_game import Host, Hosting
from assistant.devices.device import Device, Speech
from assistant.devices.local.earphones import earphones_called, spare_outputs
from assistant.devices.private_voice import PrivateVoice
from assistant.errors import GofishError
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import CannotSee, Yes
from assistant.session.asides import SideQuestion
from assistant.session.autosave import Autosave
from assistant.session.equipment import Equipment
from assistant.session.private_channel import PrivateChannel
from assistant.session.switching import Switching
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.session.phones.hosting import Phones

MOST_OUTPUTS_TRIED = 3


class SettingUp(Device):
    def __init__(self, equipment: Equipment, autosave: Autosave, port: int | None, *, wants_phones: bool) -> None:
        self._equipment, self._session, self._autosave, self._port = equipment, equipment.session, autosave, port
        self._wants_phones, self._awaits_the_names = wants_phones, False
        self.phones: Phones | None = None
        self.switching = Switching(equipment)
        self._session.asides.set_up = self._set_up

    def start(self) -> None:
        if self._wants_phones:
            lines = self.invitation()
            self._session.asides.to_repeat = lines
            # A phone that has joined before needs no address, and the whole of it is long to listen to.
            self._session.notice(*([line("phones_again")] if self.phones and self.phones.has_been_used else lines))

    def follow(self, host: Hosting) -> None:
        if self._awaits_the_names and self._session.step.players:
            self._awaits_the_names = False
            self._session.notice(*self._help(None))

    def _set_up(self, wish: Meaning) -> list[Line]:
        if not isinstance(wish, CannotSee):
            return self.invitation()
        if not isinstance(self._session.host, Host):
            return [line("no_devices_here")]
        self._awaits_the_names = not self._session.step.players
        return [line("help_after_the_names")] if self._awaits_the_names else self._help(wish.player)

    def invitation(self) -> list[Line]:
        from assistant.session.phones.hosting import Phones

        try:
            self.phones = self.phones or self._equipment.add(Phones(self._equipment, self._autosave, self._port))
        except GofishError as error:
            warn(str(error))
            return []
        self._equipment.go_live()
        return self.phones.invitation()

    def _help(self, player: str | None) -> list[Line]:
        if player is None:
            return self._session.asides.ask(SideQuestion(line("who_cannot_see"), "player", self._named))
        if self._session.seats.of(player):
            return [line("has_a_private_hand", player=player)]
        # The laptop's camera can look at only one hand.
        outputs = [] if self._session.seats.of(None) else spare_outputs(self._session.settings)
        return self._try(player, outputs[:MOST_OUTPUTS_TRIED] if outputs and self._has_a_camera else [])

    def _named(self, answer: Meaning | None) -> list[Line]:
        return self._help(answer.player) if answer and answer.player else [line("dropped")]

    def _try(self, player: str, outputs: list[str]) -> list[Line]:
        if not outputs:
            return [line("help_by_phone", player=player), *self.invitation()]
        earphones = earphones_called(outputs[0], self._session.settings, player)
        earphones.send(Speech("heard", [self._session.words_for(line("private_can_you_hear"))], audience=player))
        settle = partial(self._heard_or_not, earphones, outputs[1:])
        return self._session.asides.ask(SideQuestion(line("can_you_hear", player=player), "yes_no", settle))

    def _heard_or_not(self, earphones: PrivateVoice, others: list[str], answer: Meaning | None) -> list[Line]:
        player = str(earphones.seat)
        if not isinstance(answer, Yes):
            earphones.hush()
            earphones.close()
            return self._try(player, others) if answer else []
        self._session.seats.channels.append(PrivateChannel(earphones, self._session.parser, self._autosave))
        if (
            source := self._equipment.table_camera().give_up_the_laptops() or self.switching.usual_camera()
        ) is not None:
            self._equipment.hand_camera(source)
        self._equipment.go_live()
        return [line("help_by_earphones", player=player)]

    @property
    def _has_a_camera(self) -> bool:
        return self._equipment.has_a_table_camera or self.switching.usual_camera() is not None
