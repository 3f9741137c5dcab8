"""The tuning wordings, filled in and varied."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.game.rules import Rules
from assistant.language.cues import Token, tokens_of
from assistant.language.gist import CHATTER, is_possible
from assistant.language.lexicon import Value, lexicon_for
from assistant.language.pack import chosen_pack
from assistant.language.text import words
from assistant.messages.meanings import Player
from simulation.players import family
from training.prose import prose
from training.templates import any_sentence

PLAYERS = ("Maya", "Ben", "Priya")
FILLINGS, ASIDE_SHARE, TEMPLATE_SENTENCES = 3, 0.25, 3000
_COUNTS = {"give_one": 1, "give_two": 2, "give_three": 3}
_AS_THEY_ARE = {"go_fish", "lucky", "miss", "undo", "whose_turn", "score", "repeat", "cards_left"}
# The templates deal with these, and the model must leave their like alone.
_OTHER_TALK = {"report", "had", "lacked", "house_rule", "leave", "hand_is", "stock_is", "turn_is", "book_is", "no_book"}
_OTHER_TALK |= {"join", "helping", "all_out", "count_up", "last_round", "first_to", "time_limit", "new_game"}
_OTHER_TALK |= {"short_hand", "why", "help", "stop", "pause", "rules", "hand_size", "let_it_go", "thanks", "deals"}
_GAME_WORDS = re.compile(r"[{]|\b(no|yes|not|one|two|three|four|here|got)\b|n't", re.IGNORECASE)


class Example(NamedTuple):
    source: str
    text: str
    tokens: list[Token]
    meaning: str
    parts: dict[str, Value]

    def could_mean(self, meaning: str, *, answer_is_due: bool) -> bool:
        return is_possible(meaning, self.tokens, answer_is_due=answer_is_due)

    @property
    def is_possible(self) -> bool:
        return any(self.could_mean(self.meaning, answer_is_due=due) for due in (True, False))


def examples(wordings: Sequence[family.Wording]) -> Iterator[Example]:
    chance, pack = random.Random(0), chosen_pack()
    lexicon = lexicon_for(pack, tuple(map(Player, PLAYERS)), Rules())

    def example(source: str, text: str, meaning: str, parts: dict[str, Value]) -> Example:
        return Example(source, text, tokens_of(text, lexicon, pack.words), meaning, parts)

    chatter = (each.template for each in wordings if each.kind == CHATTER)
    asides = [text for text in chatter if len(text.split()) <= 6 and not _GAME_WORDS.search(text)]
    for source, wording in _with_variants(wordings):
        for text, said in _versions(wording, asides, chance):
            count = _COUNTS.get(wording.kind, 0)
            made = example(source, text, wording.kind, {"rank": said.rank, "player": said.asked, "count": count})
            has_its_count = any(token.values.get("count") == count for token in made.tokens)
            yield made._replace(meaning="give_count" if has_its_count else "give") if count else made
    for _ in range(TEMPLATE_SENTENCES):
        intent, text = any_sentence(chance, PLAYERS)
        if intent in _OTHER_TALK | _AS_THEY_ARE:
            yield example(text, text, CHATTER if intent in _OTHER_TALK else intent, {})
    game_words = {word for each in wordings if each.kind != CHATTER for word in words(each.template)}
    # Prose in words that moves also use is what could be mistaken for one.
    plain = [text for text in prose(every_topic=True) if len(set(words(text)) - game_words) <= 1]
    yield from (example(text, text, CHATTER, {}) for text in plain)


def _with_variants(wordings: Sequence[family.Wording]) -> Iterator[tuple[str, family.Wording]]:
    """Each with the template that it comes from. Most asks have no name, and young children's books are pairs."""
    for wording in wordings:
        variant = family.without_the_name(wording) if wording.kind == "ask" else None
        variant = family.of_a_pair(wording) if wording.kind == "book" else variant
        yield from ((wording.template, each) for each in dict.fromkeys((wording, variant)) if each)


def _versions(wording: family.Wording, asides: list[str], chance: random.Random) -> list[tuple[str, family.Filled]]:
    bare, padded, *tries = (family.filled(wording, PLAYERS, chance) for _ in range(10))
    aside = [chance.choice(asides)] * (chance.random() < ASIDE_SHARE)
    # These ranks are also counts, so they need more practice than the rest.
    low = next((each for each in tries if each.rank in ("2", "3", "4")), tries[0])
    # Typists and Vosk leave out the punctuation.
    versions = [(re.sub(r"[,.!?]", "", bare.text), bare), (low.text, low)]
    if wording.kind == CHATTER and "{" not in wording.template:
        return versions
    return [*versions, (" ".join(chance.sample([padded.text, *aside], 1 + len(aside))), padded)]
