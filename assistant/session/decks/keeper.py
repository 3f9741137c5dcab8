"""Keeps the cameras reading whichever deck is in play, and takes what else they notice to whoever wants it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol

from assistant.activities.table_game import Host, Hosting
from assistant.game.sightings import UNSETTLED, Sighting
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import HouseRule, LetterIs, No, Yes
from assistant.seeing.decks.deck import Deck
from assistant.session.asides import Asides, SideQuestion
from assistant.session.decks.tally import Tally

if TYPE_CHECKING:
    from assistant.seeing.eyes import Eyes, Glance
    from assistant.session.decks.teaching import Teaching

GLANCES_TO_AGREE = 3


class Table(Protocol):
    host: Hosting
    asides: Asides

    def notice(self, *lines: Line) -> None: ...
    def tell_the_host(self, meant: Meaning, lines: Sequence[Line] = (), heard: str | None = None) -> None: ...


class Decks:
    def __init__(self, table: Table, preferred: str | None = None) -> None:
        self._table, self.preferred, self._tally = table, preferred, Tally()
        self.has_a_camera: Callable[[], bool] = lambda: False
        self._eyes: Eyes | None = None
        self._teaching: Teaching | None = None
        self._spotted: list[Deck | None] = []
        self._has_spotted = self._has_asked_about_v = False
        self._unsettled: list[Sighting] = []

    @property
    def eyes(self) -> "Eyes":
        """Made at first use, since OpenCV is slow to import."""
        if self._eyes is None:
            from assistant.seeing.eyes import Eyes

            self._eyes = Eyes()
            self._aim_the_eyes()
        return self._eyes

    @cached_property
    def known(self) -> list[Deck]:
        from assistant.storage.decks_file import all_decks

        return all_decks()

    @property
    def in_play(self) -> Deck | None:
        rules = self._table.host.rules
        fitting = [deck for deck in self.known if deck.is_for(rules)] if rules.pictures else []
        return min(fitting, key=lambda deck: deck.name != self.preferred, default=None)

    @property
    def is_teaching(self) -> bool:
        return self._teaching is not None

    def follow(self) -> list[Line]:
        """What the table should be told."""
        has_begun = self._tally.follow(self._table.host)
        self._aim_the_eyes()
        return [line("show_your_books")] if has_begun and self.has_a_camera() and self._can_read else []

    def reply_to(self, said: Meaning) -> list[Line] | None:
        if isinstance(said, LetterIs) and said.rank in ("J", "Q"):
            return self._settle_v(said.rank)
        is_unnamed = isinstance(said, HouseRule) and said.option == "pictures" and not said.setting
        return self.teach() if is_unnamed and self._may_change_the_deck and self.has_a_camera() else None

    def teach(self, deck: Deck | None = None) -> list[Line]:
        from assistant.session.decks.teaching import Teaching

        self.eyes.known = self.known
        self._teaching = Teaching(self.eyes, self._table.asides, deck, self._taught)
        return self._teaching.begin()

    def take(self, glance: "Glance", *, is_a_photo: bool = False) -> None:
        from assistant.seeing.eyes import DeckSeen, GroupsSeen

        if isinstance(glance, GroupsSeen):
            for counted in self._tally.take(glance.groups, self._table.host, is_a_photo=is_a_photo):
                self._table.tell_the_host(counted, [line("i_count", player=counted.player, count=counted.count)])
        elif isinstance(glance, DeckSeen):
            self._spot(glance.deck, GLANCES_TO_AGREE if is_a_photo else 1)
        elif self._teaching and (lines := self._teaching.see(glance)):
            asides = self._table.asides
            meant, asides.for_the_host = asides.for_the_host, None
            self._table.tell_the_host(meant, lines) if meant else self._table.notice(*lines)

    def without_the_unsettled(self, sightings: Sequence[Sighting]) -> list[Sighting]:
        """A V is asked about once, and is seen again when it has been settled."""
        if self._table.host.rules.pictures:
            return list(sightings)
        self._unsettled += [each for each in sightings if each.rank == UNSETTLED]
        if self._unsettled and not self._has_asked_about_v:
            self._has_asked_about_v = True
            self._table.asides.to_ask = SideQuestion(line("is_v_the_jack"), "yes_no", self._told_of_v)
        return [each for each in sightings if each.rank != UNSETTLED]

    def settled(self) -> list[Sighting]:
        if not (self._unsettled and (rank := self.eyes.indices.lettering.v_is)):
            return []
        sightings, self._unsettled = self._unsettled, []
        return [replace(each, rank=rank) for each in sightings]

    @property
    def _can_read(self) -> bool:
        return not self._table.host.rules.pictures or self.in_play is not None

    @property
    def _may_change_the_deck(self) -> bool:
        host = self._table.host
        return isinstance(host, Host) and not (host.referee and host.referee.position.log.length)

    def _aim_the_eyes(self) -> None:
        if (eyes := self._eyes) is None:
            return
        wants: Literal["a_card", "a_deck", "the_books"] | None = "the_books" if self._tally.is_counting else None
        if self._teaching:
            wants = "a_card"
        elif self._may_change_the_deck and not (self.preferred or self._has_spotted) and self.known:
            eyes.known, wants = self.known, "a_deck"
        eyes.deck, eyes.wants = self.in_play, wants

    def _spot(self, deck: Deck | None, times: int) -> None:
        self._spotted = [*self._spotted, *[deck] * times][-GLANCES_TO_AGREE:]
        is_agreed = self._spotted.count(deck) == GLANCES_TO_AGREE and self._may_change_the_deck
        if deck and is_agreed and not self._has_spotted and len(deck.names) > 1:
            self._has_spotted, was_in_play, self.preferred = True, self.in_play, deck.name
            if deck is not was_in_play:
                self._table.tell_the_host(
                    HouseRule(option="pictures", setting=deck.names), [line("deck_spotted", text=deck.name)]
                )
            self._aim_the_eyes()

    def _taught(self, deck: Deck | None) -> None:
        self._teaching = None
        if deck:
            self.known[:] = [deck, *(each for each in self.known if each.name != deck.name)]
            self.preferred = deck.name

    def _told_of_v(self, answer: Meaning | None) -> list[Line]:
        return self._settle_v("J" if isinstance(answer, Yes) else "Q") if isinstance(answer, Yes | No) else []

    def _settle_v(self, rank: str) -> list[Line]:
        self.eyes.indices.lettering.v_is = rank
        return [line("v_is", rank=rank)]
