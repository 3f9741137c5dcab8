"""Guides whoever is propping a phone over the table: on its screen always, and aloud until it has a good view."""

from assistant.messages.lines import line
from assistant.seeing.aiming import Aim, Guide, Hint, aim
from assistant.seeing.watcher import Look
from assistant.session.session import Session

MOST_SAID = 5


class Aiming:
    def __init__(self) -> None:
        self._guide, self._left_to_say = Guide(), MOST_SAID
        self._seen: Aim | None = None
        self._to_tell: Aim | None = None
        self._told: Aim | None = None
        self._words = ""

    def take(self, look: Look) -> None:
        """On the camera's thread."""
        self._seen = self._seen if look.cards is None else aim(look.frame.picture, look.cards)
        if self._seen and self._guide.should_tell(self._seen, look.frame.seconds):
            self._to_tell = self._seen

    def follow(self, session: Session) -> str:
        """The words for the screen."""
        if (now_so := self._to_tell) is None or now_so == self._told or any(session.reply):
            return self._words
        self._told, is_empty = now_so, now_so.hint is Hint.NO_CARDS and not session.host.referee
        said = line("aim_empty" if is_empty else f"aim_{now_so.hint}", count=now_so.cards)
        self._words = session.words_for(said)
        # Once the cards are dealt, there are none to spare for trying the view.
        if self._left_to_say and not (session.host.referee and now_so.hint in (Hint.NO_CARDS, Hint.CARDS)):
            self._left_to_say -= 1
            session.murmur(said)
        if now_so.hint is Hint.CARDS:
            self._left_to_say = 0
        return self._words
