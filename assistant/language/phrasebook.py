"""Turns the referee's replies into words."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from assistant.game.rules import JOKER, Rules
from assistant.language.decks import rank_words
from assistant.language.pack import LanguagePack, Role
from assistant.language.text import words
from assistant.messages.lines import Line, Topic, line

_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?] ))\{(\w+)\}")
_NAMES = {"player", "players", "asker", "target", "first", "nickname", "scores", "other"}


def filled(wording: str, fields: Mapping[str, str]) -> str:
    """A field that opens a sentence gets a capital, unless it is a name."""
    opening = set(_SENTENCE_START.findall(wording)) - _NAMES
    capitals = {f"opening_{name}": fields[name][:1].upper() + fields[name][1:] for name in opening}
    wording = _SENTENCE_START.sub(lambda at: at[0] if at[1] in _NAMES else f"{{opening_{at[1]}}}", wording)
    return wording.format_map({**fields, **capitals})


class Phrasebook:
    def __init__(self, pack: LanguagePack, seed: int = 0) -> None:
        """Each seed but zero shuffles the wordings its own way, so that one game doesn't sound like the last."""
        self._pack, self._seed = pack, seed
        self._grammar = pack.replies.grammar
        self._times_said: Counter[str] = Counter()

    def words_for(self, said: Line, rules: Rules) -> str:
        """A reply with several wordings takes the next one each time."""
        wordings, times = self.all_words_for(said, rules), self._times_said[said.key]
        assert wordings, f"No wording fits {said}."
        self._times_said[said.key] += 1
        if self._seed and len(wordings) > 1:
            random.Random(f"{self._seed} {said.key}").shuffle(wordings)
        return wordings[times % len(wordings)]

    def all_words_for(self, said: Line, rules: Rules, *, is_a_part: bool = False) -> list[str]:
        """A part of another reply gets no capital."""
        reply, count = self._pack.replies.replies[said.key], said.about.get("count")
        fields = self.fields_of(said, rules)

        def can_fill(wording: str) -> bool:
            return set(re.findall(r"\{(\w+)\}", wording)) <= fields.keys()

        special = {0: reply.zero, 1: reply.one}.get(count) if isinstance(count, int) else None
        if said.in_full and reply.in_full and can_fill(reply.in_full):
            special = reply.in_full
        if "card" in fields and reply.exact:
            special = reply.exact
        if "rank" not in fields and reply.no_rank:
            special = reply.no_rank
        usable = [special] if special else filter(can_fill, reply.say)
        return [wording.format_map(fields) if is_a_part else filled(wording, fields) for wording in usable]

    def copy(self) -> "Phrasebook":
        twin = Phrasebook(self._pack, self._seed)
        twin._times_said.update(self._times_said)
        return twin

    def is_news(self, said: Line) -> bool:
        """Whether it is still worth saying once play has overtaken it."""
        return self._pack.replies.replies[said.key].news

    def role_of(self, said: Line) -> Role | None:
        return self._pack.replies.replies[said.key].role

    def in_the_manner(self, said: Line, manner: Literal["brief", "gentle"]) -> Line:
        """Its wording of that kind, if it has one."""
        return replace(said, key=key) if (key := f"{manner}_{said.key}") in self._pack.replies.replies else said

    def in_pieces(self, said: Line) -> list[Line]:
        """With a long list cut into several sentences, for a child."""
        for part, most in self._pack.replies.replies[said.key].most_for_a_child.items():
            if isinstance(listed := said.about.get(part), tuple):
                return [
                    line(said.key, **{**said.about, part: listed[at : at + most]}) for at in range(0, len(listed), most)
                ]
        return [said]

    def _example(self, intent: str, rules: Rules, player: str) -> str:
        wording = next(group.example for group in self._pack.groups if group.intent == intent and group.example)
        return wording.format_map(self.fields_of(line("", player=player, rank=rules.deck[-2 - rules.jokers]), rules))

    def fields_of(self, said: Line, rules: Rules) -> dict[str, str]:
        lists = self._pack.words.lists
        plurals = dict(zip(lists["book"], lists["books"], strict=True))
        fields = {
            "stock": rules.stock_word,
            "book": rules.book_word,
            "books": plurals.get(rules.book_word) or self._grammar.plural.format(word=rules.book_word),
        }
        fields |= {name: self._worded(topic, rules) for name, topic in said.about.items() if topic not in (None, ())}
        if isinstance(intents := said.about.get("intents"), tuple):
            fields["examples"] = " ".join(self._example(str(name), rules, fields.get("player", "")) for name in intents)
        if fields.get("rank") == JOKER:
            fields["book"] = self._grammar.pair
        known = rank_words(self._pack, rules)
        if isinstance(ranks := said.about.get("all_ranks"), tuple) and ranks:
            named = tuple(rank if isinstance(rank, Line) else known[rank].many[0] for rank in ranks)
            fields["all_ranks"] = self._worded(named, rules)
        if isinstance(nth := said.about.get("nth"), int):
            fields["nth"] = self._pack.words.numbers.nth(nth)
        if isinstance(suits := said.about.get("suits"), tuple):
            fields["suits"] = self._worded(tuple(self._pack.words.suits[str(suit)][0] for suit in suits), rules)
        if "last_rank" in fields:
            fields["last_ranks"] = known[fields["last_rank"]].many[0]
        if "rank" in fields:
            spellings = known[fields["rank"]]
            one, many = spellings.one[0], spellings.many[0]
            article = self._grammar.an if words(one)[0][0] in self._grammar.vowels else self._grammar.a
            fields |= {"rank": one, "ranks": many, "a_rank": spellings.a or article.format(word=one)}
            if "suit" in fields:
                fields["card"] = self._grammar.card.format(rank=one, suit=self._pack.words.suits[fields["suit"]][0])
            if "count" in fields:
                word = one if said.about["count"] == 1 else many
                fields["cards"] = self._grammar.counted.format(count=fields["count"], word=word)
        return fields

    def _worded(self, topic: Topic, rules: Rules) -> str:
        if isinstance(topic, int):
            return self._pack.words.numbers.spelt(topic)
        if not isinstance(topic, tuple):
            return str(topic)
        parts = (
            each if isinstance(each, str) else self.all_words_for(each, rules, is_a_part=True)[0] for each in topic
        )
        *most, last = parts
        return self._grammar.list.format(most=self._grammar.comma.join(most), last=last) if most else last
