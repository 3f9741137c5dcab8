"""Learns a deck as a child holds up each card and says what it is. The name may come just before the card, or after."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from assistant.errors import GofishError
from assistant.game.rules import checked_pictures
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, HouseRule, MorePictures, No
from assistant.seeing.decks.deck import Deck
from assistant.seeing.decks.learning import CardShown, Trouble, lookalike
from assistant.seeing.eyes import Eyes
from assistant.session.asides import Asides, SideQuestion
from assistant.storage.decks_file import path_of, write_deck
from assistant.warning import warn

# A camera gives about five a second. A card must be in two running, since the first may be on its way up.
GLANCES_TO_WAIT, GLANCES_TO_STEADY = 20, 2


class Teaching:
    def __init__(self, eyes: Eyes, asides: Asides, deck: Deck | None, on_end: Callable[[Deck | None], None]) -> None:
        """With no `deck` to add to, the first card may turn out to be from one that is known."""
        self._eyes, self._asides, self._on_end = eyes, asides, on_end
        self._deck, self._earlier = deck, list[Deck | None]()
        self._latest: CardShown | Trouble = "no_card"
        self._steady = self._waited = 0
        self._name: str | None = None
        self._named: list[str] = []

    def begin(self) -> list[Line]:
        return self._going_on(line("deck_show_each"))

    def see(self, glance: CardShown | Trouble) -> list[Line]:
        self._latest, self._steady = glance, self._steady + 1 if isinstance(glance, CardShown) else 0
        is_the_first = self._deck is None and self._steady == GLANCES_TO_STEADY and self._eyes.known
        if isinstance(glance, CardShown) and is_the_first and (known := self._eyes.deck_of(glance.called(""))):
            self._asides.question = None
            return self._end(known, line("deck_spotted", text=known.name))
        self._waited += 1
        return self._try()

    def _going_on(self, *lines: Line) -> list[Line]:
        self._asides.question = SideQuestion(None, "pictures", self._hear)
        return list(lines)

    def _hear(self, said: Meaning | None) -> list[Line]:
        if said is None:
            self._on_end(self._deck)
            return []
        if isinstance(said, MorePictures):
            return self._going_on(*self._named_as(said.pictures[0]))
        if said.is_a(Control.UNDO, Control.WRONG, No) and (self._earlier or self._name):
            return self._going_on(self._take_back())
        if isinstance(said, HouseRule) and not self._deck:
            # A whole list at once is a family that would rather not show them.
            self._asides.for_the_host = said
            self._on_end(None)
            return []
        if isinstance(said, HouseRule):
            return self._going_on(line("deck_one_at_a_time"))
        deck = self._deck
        return self._end(deck, *([line("deck_kept", text=deck.name)] if deck and deck.pictures else []))

    def _end(self, deck: Deck | None, *lines: Line) -> list[Line]:
        """If none could be seen, the game can still be played by their names."""
        names = deck.names if deck and len(deck.names) > 1 else tuple(dict.fromkeys(self._named))
        self._asides.for_the_host = HouseRule(option="pictures", setting=names) if len(names) > 1 else Control.REPEAT
        self._on_end(deck if deck and deck.pictures else None)
        return list(lines)

    def _named_as(self, name: str) -> list[Line]:
        known = self._deck.names if self._deck else ()
        # "Whales" is the whale again.
        name = next(
            (each for each in known if each.casefold().removesuffix("s") == name.casefold().removesuffix("s")), name
        )
        try:
            checked_pictures([*dict.fromkeys((*known, name))])
        except ValueError:
            return [line("pictures_not_usable")]
        self._name, self._waited = name, 0
        self._named.append(name)
        return self._try()

    def _try(self) -> list[Line]:
        if (name := self._name) is None:
            return []
        latest, trouble = (
            self._latest,
            line(f"deck_{self._latest if isinstance(self._latest, str) else 'blurred'}", text=name),
        )
        if isinstance(latest, CardShown) and self._steady >= GLANCES_TO_STEADY:
            deck = self._deck or Deck(_free_name(name))
            # It may be the last card, which hasn't been put down yet.
            if (other := lookalike(self._eyes.finder, deck, latest.called(name))) is None:
                self._earlier.append(self._deck)
                self._name = None
                self._keep(deck.plus(latest.called(name)))
                return [line("deck_learnt" if len(self._earlier) > 1 else "deck_learnt_the_first", text=name)]
            trouble = line("deck_too_alike", text=name, picture=other)
        if self._waited < GLANCES_TO_WAIT:
            return []
        self._name = None
        return [trouble]

    def _take_back(self) -> Line:
        if self._name is None and self._deck:
            earlier = self._earlier.pop()
            self._keep(earlier or replace(self._deck, pictures=()))
            self._deck = earlier
        self._name, self._named = None, self._named[:-1]
        return line("deck_taken_back")

    def _keep(self, deck: Deck) -> None:
        self._deck = deck
        try:
            write_deck(deck) if deck.pictures else path_of(deck.name).unlink(missing_ok=True)
        except (GofishError, OSError) as error:
            warn(f"{error} It is known until gofish is closed.")


def _free_name(first_picture: str) -> str:
    names = (first_picture if number == 1 else f"{first_picture} {number}" for number in count(1))
    return next(name for name in names if not path_of(name).exists())
