"""`--earphones`: keeps one player's hand, saves it, and speaks of it in their earphones and nowhere else."""

import re
from pathlib import Path

from assistant.activities.table_game import Hosting
from assistant.devices.device import Speech
from assistant.devices.local.earphones import Earphones
from assistant.errors import GofishError
from assistant.files import write_whole
from assistant.game.log import Log
from assistant.game.sightings import Glimpse
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, MyHand
from assistant.messages.observations import Context
from assistant.private_hand.hand import PrivateHand, PrivateReply
from assistant.private_hand.holding import ShownCards
from assistant.referee.referee import Referee
from assistant.session.autosave import Autosave
from assistant.storage.home import Settings
from assistant.storage.saved_hand import SavedHand, read_hand
from assistant.warning import warn


def owner_and_device(option: str) -> tuple[str, str]:
    owner, _, device = (part.strip() for part in option.partition("="))
    if not (owner and device) or re.search(r",\s*[^,=]+=", device.partition(":")[0]):
        raise GofishError(
            '--earphones takes one player and part of a device\'s name, like this: --earphones "Grandma=USB"'
        )
    return owner, device


class PrivateChannel:
    def __init__(
        self, option: str, settings: Settings, parser: Parser, autosave: Autosave, earphones: Earphones | None = None
    ) -> None:
        self.owner, device = owner_and_device(option)
        self._parser, self._autosave, self._phrasebook = parser, autosave, Phrasebook(parser.pack)
        self._earphones = earphones or Earphones(device, settings, self.owner)
        self._referee: Referee | None = None
        self._hand: PrivateHand | None = None
        self._saved: bytes | None = None
        # The last whisper holds only for the log that it was about.
        self._last: tuple[Line, ...] = ()
        self._last_log: Log | None = None
        self._was_there, self._is_failing = True, False

    @property
    def has_news(self) -> bool:
        return self._earphones.is_there != self._was_there

    def adjust(self, settings: Settings) -> None:
        self._earphones.adjust(settings)

    def hush(self) -> None:
        self._earphones.hush()

    def close(self) -> None:
        self._earphones.close()

    def follow(self, host: Hosting) -> list[Line]:
        """What the table should be told. It is never about a card."""
        lines = []
        if host.referee is not self._referee:
            self._referee, self._hand = host.referee, None
            lines += self._begin(host, host.referee) if host.referee else []
        elif self._hand and host.referee:
            self._say(self._hand.follow(host.referee.position))
        if self.has_news:
            self._was_there = not self._was_there
            lines.append(line("earphones_back" if self._was_there else "earphones_lost", player=self.owner))
            if self._was_there and self._hand:
                self._say(self._hand.opening())
        self._save()
        return lines

    def shown(self, glimpse: Glimpse) -> None:
        """A live camera's hints are passed on only while a card is awaited."""
        if self._hand and (glimpse.rank or self._hand.wants_a_card or not glimpse.is_live):
            whisper = self._hand.see(glimpse)
            self._save()
            self._say(whisper, is_a_hint=glimpse.rank is None and glimpse.is_live)

    def answers(self, said: Meaning, speaker: str | None) -> bool:
        if (
            self._hand is None
            or not said.is_a(MyHand, Control.READ_MY_HAND_AGAIN)
            or speaker not in (None, self._hand.player)
        ):
            return False
        self.hush()
        # If they are gone, the table is told so again.
        self._was_there |= not self._earphones.is_there
        self._say(self._hand.recital(said.rank) if isinstance(said, MyHand) else self._hand.start_again())
        return True

    def repeat(self, speaker: str | None) -> None:
        """The table hears its own repeat, whatever is said here."""
        if self._hand and speaker in (None, self._hand.player):
            self.hush()
            self._say(PrivateReply(self._last) if self._last else self._hand.reminder())

    def _begin(self, host: Hosting, referee: Referee) -> list[Line]:
        player = self._parser.lexicon(Context(host.table.players, host.rules)).player_called(self.owner)
        if player is None:
            return [line("earphones_not_playing", player=self.owner)]
        self._hand, self._saved = PrivateHand(player, referee.position, self._load(player)), None
        self._say(self._hand.opening())
        return [line("earphones_no_pictures")] if host.rules.pictures else []

    def _say(self, whisper: PrivateReply, *, is_a_hint: bool = False) -> None:
        if self._referee is None:
            return
        if self._referee.position.log is not self._last_log or (whisper.lines and not is_a_hint):
            self._last, self._last_log = whisper.lines, self._referee.position.log
        if any(whisper):
            words = [self._phrasebook.words_for(said, self._referee.state.rules) for said in whisper.lines]
            self._earphones.send(Speech(whisper.sound, words, is_a_hint, audience=self.owner))

    @property
    def _path(self) -> Path | None:
        return self._autosave.path.with_suffix(".hand") if self._autosave.path else None

    def _load(self, player: str) -> ShownCards | None:
        """A hand that can't be read only has to be shown again."""
        if self._referee and self._path and (saved := read_hand(self._path)) and saved.player == player:
            deck, suits = self._referee.state.rules.deck, self._parser.pack.words.suits
            if all(rank in deck and suit in suits for rank, suit in saved.shown.faces.values()):
                return saved.shown
        return ShownCards(self._referee.position.log.length) if self._referee else None

    def _save(self) -> None:
        if not (self._hand and self._referee and (path := self._path)):
            return
        data = SavedHand(player=self._hand.player, shown=self._hand.shown).model_dump_json().encode()
        try:
            if self._referee.state.over:
                path.unlink(missing_ok=True)
                self._saved = None
            elif data != self._saved:
                write_whole(path, data)
                self._saved = data
        except OSError as error:
            if not self._is_failing:
                warn(
                    f"The private hand can't be saved: {error.strerror}. If the game is resumed, show the cards again."
                )
            self._is_failing = True
