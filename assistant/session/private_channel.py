"""Keeps one player's hand, saves it, and tells of it on their own device and nowhere else."""

import re
from pathlib import Path

from assistant.activities.table_game import Hosting
from assistant.devices.device import HandShown, HeldCard, Speech
from assistant.devices.private_voice import PrivateVoice
from assistant.errors import GofishError
from assistant.files import write_whole
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.sightings import Glimpse
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, MyHand, WhoAsked
from assistant.messages.observations import Context
from assistant.private_hand.hand import PrivateHand, PrivateReply
from assistant.private_hand.holding import ShownCards
from assistant.referee.queries.catching_up import who_asked
from assistant.referee.referee import Referee
from assistant.session.autosave import Autosave
from assistant.storage.saved_hand import SavedHand, file_for, read_hand
from assistant.warning import warn

# Anything else may tell her to move a card, and must be heard out.
_CAN_BE_ASKED_FOR_AGAIN = {
    *("private_show_all", "private_show_again", "private_to_show", "private_muddled", "private_ready"),
    *("private_in_order", "private_count", "practice_hand", "private_if_asked", "private_asked", "private_none"),
}


def owner_and_device(option: str) -> tuple[str, str]:
    owner, _, device = (part.strip() for part in option.partition("="))
    if not (owner and device) or re.search(r",\s*[^,=]+=", device.partition(":")[0]):
        raise GofishError(
            '--earphones takes one player and part of a device\'s name, like this: --earphones "Grandma=USB"'
        )
    return owner, device


class PrivateChannel:
    def __init__(
        self, device: PrivateVoice, parser: Parser, autosave: Autosave, *, starts_afresh: bool = False
    ) -> None:
        """A device that is new to a seat `starts_afresh`, so that it is never told what another was shown."""
        self.device, self.owner = device, str(device.seat)
        self._parser, self._autosave, self._phrasebook = parser, autosave, Phrasebook(parser.pack)
        self._starts_afresh, self._rules, self._is_drawing_for_dealer = starts_afresh, Rules(), False
        self._referee: Referee | None = None
        self._hand: PrivateHand | None = None
        self._path: Path | None = None
        self._saved: bytes | None = None
        # The last whisper holds only for the log that it was about.
        self._last: tuple[Line, ...] = ()
        self._last_log: Log | None = None
        # A phone is silent until its earphones have been confirmed, and that is no news.
        self._was_there, self._is_failing = device.earphones is not None, False

    @property
    def player(self) -> str:
        """The owner may have been given by a nickname."""
        return self._hand.player if self._hand else self.owner

    @property
    def has_news(self) -> bool:
        return self.device.is_there != self._was_there

    def follow(self, host: Hosting, *, can_read_pictures: bool) -> list[Line]:
        """What the table should be told. It is never about a card."""
        lines, self._rules = [], host.rules
        self._is_drawing_for_dealer = host.referee is None and host.context.listening == "rank"
        if host.referee is not self._referee:
            self._referee, self._hand = host.referee, None
            lines += self._begin(host, host.referee) if host.referee else []
            lines += (
                [line("earphones_no_pictures")] if self._hand and host.rules.pictures and not can_read_pictures else []
            )
        elif self._hand and host.referee:
            self._say(self._hand.follow(host.referee.position))
        if self.has_news:
            self._was_there, called = not self._was_there, "earphones" if self.device.earphones else "seat"
            lines.append(line(f"{called}_back" if self._was_there else f"{called}_lost", player=self.owner))
            if self._was_there:
                self._say(self._hand.opening() if self._hand else PrivateReply((line("private_ready"),)))
        self._keep()
        return lines

    def shown(self, glimpse: Glimpse) -> None:
        """A live camera's hints are passed on only while a card is awaited."""
        is_a_hint = not (glimpse.rank or glimpse.fan)
        if any(
            rank not in self._rules.deck for rank, _ in (*glimpse.fan, *[(glimpse.rank, None)] * bool(glimpse.rank))
        ):
            self._say(PrivateReply((line("private_not_in_the_deck"),), "not_understood"))
        elif self._hand is None:
            self._shown_before_the_deal(glimpse)
        elif not (is_a_hint and glimpse.is_live) or self._hand.wants_a_card:
            whisper = self._hand.see(glimpse)
            self._keep()
            self._say(whisper, is_a_hint=glimpse.is_live and whisper.sound != "heard" and not glimpse.rank)

    def answer(self, said: Meaning, *, is_from_the_seat: bool) -> None:
        self.device.hush()
        # If the earphones are gone, the table is told so again. A phone shows the answer anyway.
        self._was_there |= not (self.device.is_there or is_from_the_seat)
        if not (self._hand and self._referee):
            reply = PrivateReply((line("private_not_yet"),))
        elif isinstance(said, MyHand):
            reply = self._hand.answer(said)
        elif isinstance(said, WhoAsked):
            reply = PrivateReply((who_asked(self._referee.position.log, said.rank),))
        else:
            reply = self._hand.muddle() if said is Control.MIXED_UP else self._hand.start_again()
        self._keep()
        self._say(reply)

    def repeat(self) -> None:
        """The table hears its own repeat, whatever is said here."""
        if self._hand:
            self.device.hush()
            self._say(PrivateReply(self._last) if self._last else self._hand.reminder())

    def did_not_hear(self) -> None:
        self._say(PrivateReply((line("private_not_heard"),), "not_understood"), is_a_hint=True)

    def _shown_before_the_deal(self, glimpse: Glimpse) -> None:
        """She tells the table herself, in case it is a card from her hand."""
        if glimpse.rank and self._is_drawing_for_dealer:
            self._say(PrivateReply((line("private_draw_for_dealer", rank=glimpse.rank),), "heard"))
        elif glimpse.rank or glimpse.fan:
            self._say(PrivateReply((line("private_not_yet"),)))
        elif glimpse.hint != "no_cards" and self._is_drawing_for_dealer:
            self._say(PrivateReply((line(f"held_{glimpse.hint}"),)), is_a_hint=True)

    def _begin(self, host: Hosting, referee: Referee) -> list[Line]:
        player = self._parser.lexicon(Context(host.table.players, host.rules)).player_called(self.owner)
        if player is None:
            return [line("earphones_not_playing", player=self.owner)]
        self._path = file_for(self._autosave.path, player) if self._autosave.path else None
        shown = self._load(player) or ShownCards(referee.position.log.length)
        self._hand, self._saved, self._starts_afresh = PrivateHand(player, referee.position, shown), None, False
        self._say(self._hand.opening())
        return []

    def _say(self, whisper: PrivateReply, *, is_a_hint: bool = False) -> None:
        log = self._referee.position.log if self._referee else None
        if log is not self._last_log or (whisper.lines and not is_a_hint):
            self._last, self._last_log = whisper.lines, log
        if any(whisper):
            words = [self._phrasebook.words_for(said, self._rules) for said in whisper.lines]
            gives_way = is_a_hint or all(said.key in _CAN_BE_ASKED_FOR_AGAIN for said in whisper.lines)
            self.device.send(Speech(whisper.sound, words, is_a_hint, gives_way, audience=self.owner))

    def _load(self, player: str) -> ShownCards | None:
        """A hand that can't be read only has to be shown again."""
        saved = read_hand(self._path) if self._path and not self._starts_afresh else None
        if saved is None or saved.player != player:
            return None
        faces, suits = saved.shown.faces.values(), self._parser.pack.words.suits
        is_sound = 0 <= saved.shown.count <= self._rules.deck_size
        return (
            saved.shown
            if is_sound and all(rank in self._rules.deck and suit in (*suits, None) for rank, suit in faces)
            else None
        )

    def _keep(self) -> None:
        self._show()
        self._save()

    def _show(self) -> None:
        hand = None if self._referee is None or self._referee.state.over else self._hand
        faces = [(slot.rank, slot.suit) for slot in hand.holding.slots] if hand else []
        if not (is_in_order := hand is None or hand.holding.is_sure):
            faces.sort(key=lambda face: (*self._rules.deck, None).index(face[0]))
        names = (line("private_name", rank=rank, suit=suit) if rank else line("private_unread") for rank, suit in faces)
        cards = (
            HeldCard(*face, self._phrasebook.words_for(name, self._rules))
            for face, name in zip(faces, names, strict=True)
        )
        wants_a_look = hand.wants_a_card if hand else self._is_drawing_for_dealer
        self.device.send(HandShown(tuple(cards), is_in_order, wants_a_look, audience=self.owner))

    def _save(self) -> None:
        if not (self._hand and self._referee and (path := self._path)):
            return
        saved = SavedHand(player=self._hand.player, shown=self._hand.shown, earphones=self.device.earphones)
        data = saved.model_dump_json().encode()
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
