"""Everyone who has a private hand, and which of them a thing that was said or shown is for."""

from assistant.activities.table_game import Hosting
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line
from assistant.messages.meanings import Control, MyHand, Report, WhoAsked
from assistant.messages.observations import Utterance
from assistant.session.private_channel import PrivateChannel
from assistant.storage.home import Settings

PRIVATE_QUESTIONS = (MyHand, WhoAsked, Control.READ_MY_HAND_AGAIN, Control.MIXED_UP)
# A voice that is this much less like a player's than like the average isn't theirs.
UNLIKE = 0.1


class Seats:
    def __init__(self) -> None:
        self.channels: list[PrivateChannel] = []

    def of(self, player: str | None) -> PrivateChannel | None:
        """With no player, it is the one that uses the laptop's camera."""
        own = (each for each in self.channels if (each.player == player if player else each.device.earphones))
        return next(own, None)

    def remove(self, channel: PrivateChannel) -> None:
        self.channels.remove(channel)
        channel.device.hush()
        channel.device.close()

    @property
    def has_news(self) -> bool:
        return any(each.has_news for each in self.channels)

    def follow(self, host: Hosting, *, can_read_pictures: bool) -> list[Line]:
        return [said for each in self.channels for said in each.follow(host, can_read_pictures=can_read_pictures)]

    def answer(self, said: Meaning, utterance: Utterance) -> bool:
        """If it isn't known who asked, each hears the answer about their own hand, which gives nothing away."""
        channels = self._whoever_spoke(utterance) if said.is_a(*PRIVATE_QUESTIONS) else []
        # Nobody loses their cards on a guess.
        is_a_guess = said is Control.READ_MY_HAND_AGAIN and len(channels) > 1
        for channel in channels:
            channel.answer(Control.MIXED_UP if is_a_guess else said, is_from_the_seat=False)
        return bool(channels)

    def overhear(self, understood: tuple[Meaning, ...], utterance: Utterance) -> None:
        for said in understood:
            if said is Control.REPEAT:
                for channel in self._whoever_spoke(utterance):
                    channel.repeat()
            elif isinstance(said, Report) and said.slip == "shown_card":
                named = [each for each in self.channels if each.player == said.player]
                for channel in named if said.player else self._whoever_spoke(utterance):
                    channel.answer(Control.MIXED_UP, is_from_the_seat=True)

    def adjust(self, settings: Settings) -> None:
        for each in self.channels:
            each.device.adjust(settings)

    def hush(self) -> None:
        """A key on the laptop is nothing to do with a phone."""
        if channel := self.of(None):
            channel.device.hush()

    def close(self) -> None:
        for each in self.channels:
            each.device.close()

    def _whoever_spoke(self, utterance: Utterance) -> list[PrivateChannel]:
        if utterance.speaker:
            return [each for each in self.channels if each.player == utterance.speaker]
        likeness = dict(utterance.sounds_like)
        alike = [each for each in self.channels if likeness.get(each.player, 1.0) > UNLIKE]
        return alike or self.channels
