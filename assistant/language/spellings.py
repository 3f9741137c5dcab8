"""Names that aren't said as they are written."""

import re
import unicodedata
from collections.abc import Mapping

from assistant.language.text import words
from assistant.messages.meanings import Player


class Spellings:
    def __init__(self, say_as: Mapping[str, str]) -> None:
        self._spoken = {words(name): spelling for name, spelling in say_as.items()}
        self._longest = max(map(len, self._spoken), default=0)

    def aloud(self, text: str) -> str:
        """Capitals and accents needn't match, and "Niamh's" is covered by "Niamh"."""
        for size in range(self._longest, 0, -1):
            text, start = unicodedata.normalize("NFC", text), 0
            run = re.compile(r"(?<![\w'\u2019])\w+(?:['\u2019](?!s\b)\w+)*" + r"[ -]\w+" * (size - 1))
            while found := run.search(text, start):
                spelling = self._spoken.get(words(found[0])) if len(words(found[0])) == size else None
                text = text[: found.start()] + (spelling or found[0]) + text[found.end() :]
                start = found.start() + len(spelling or "?")
        return text

    def with_nicknames(self, player: Player) -> Player:
        """The ears do better with a name that is spelt as it sounds."""
        spoken = (self._spoken[words(alias)] for alias in player.aliases if words(alias) in self._spoken)
        return Player(player.name, (*player.nicknames, *spoken))
