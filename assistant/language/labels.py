"""Makes buttons: their words come from board.toml, and most take their picture from what they mean."""

from collections.abc import Sequence
from typing import Any

from assistant.game.rules import Rules
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, Topic, line

_INTENTS_BY_ICON = {
    "tick": ("yes", "ready", "dealt"),
    "cross": ("no",),
    "rod": ("go_fish",),
    "give": ("give",),
    "lucky": ("lucky",),
    "boot": ("miss",),
    "heart": ("thanks", "let_it_go"),
    "undo": ("undo",),
    "redo": ("redo",),
    "next": ("skip", "faster"),
    "play": ("carry_on",),
    "pause": ("pause",),
    "stop": ("stop",),
    "back": ("never_mind",),
    "ear": ("repeat",),
    "bulb": ("hint", "help"),
    "question": ("why", "whose_turn"),
    "fan": ("my_hand", "rescan", "in_play", "hand_size"),
    "star": ("score", "count_up", "keep_score"),
    "list": ("catch_up", "last_moves", "rules"),
    "stock": ("cards_left", "new_game"),
    "trophy": ("game_over", "last_round"),
    "snail": ("slower", "easier"),
    "shark": ("harder",),
    "loud": ("louder", "voice_on"),
    "quiet": ("quieter",),
    "mute": ("voice_off",),
    "less": ("say_less",),
    "bubbles": ("say_more",),
}
ICONS = {intent: icon for icon, intents in _INTENTS_BY_ICON.items() for intent in intents}


class Labels:
    def __init__(self, pack: LanguagePack, rules: Rules) -> None:
        self.pack, self.rules, self._phrasebook = pack, rules, Phrasebook(pack)

    def words(self, key: str, **about: Topic) -> str:
        return self.said(line(key, **about))

    def said(self, *lines: Line) -> str:
        """Always in the first of their wordings, so that a button doesn't change by itself."""
        return " ".join(self._phrasebook.all_words_for(each, self.rules)[0] for each in lines)

    def label(self, key: str, **about: Topic) -> str:
        return self.words(f"button_{key}", **about)

    def title(self, page: str, **about: Topic) -> str:
        return self.words(f"page_{page}", **about)

    def choice(self, key: str, meant: Meaning, **looks: Any) -> Choice:
        looks.setdefault("icon", ICONS.get(meant.intent))
        return Choice(self.label(key, count=meant.count), meant, **looks)

    def plain(self, meant: Meaning, **looks: Any) -> Choice:
        return self.choice(meant.intent, meant, **looks)

    def group(self, key: str, choices: Sequence[Choice], **looks: Any) -> Choice:
        return Choice(self.label(key), choices=tuple(choices), **looks)

    def ranks(self, meant: Meaning, ranks: Sequence[str], key: str = "rank") -> tuple[Choice, ...]:
        def one(rank: str) -> Choice:
            label, words = self.label("rank", rank=rank), self.label(key, player=meant.player, rank=rank)
            return Choice(label, meant.with_parts(rank=rank), words=words, cards=(Face(rank),), is_wordless=True)

        return tuple(map(one, ranks))

    def players(self, meant: Meaning, names: Sequence[str], key: str = "name") -> tuple[Choice, ...]:
        return tuple(
            Choice(name, meant.with_parts(player=name), words=self.label(key, player=name), players=(name,))
            for name in names
        )

    def counts(self, meant: Meaning, counts: Sequence[int]) -> tuple[Choice, ...]:
        return tuple(
            Choice(self.label("count", count=n), meant.with_parts(count=n), count=n, is_wordless=True) for n in counts
        )
