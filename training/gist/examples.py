"""The tuning wordings and the templates' sentences, filled in, varied and labelled."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from assistant.game.rules import Rules
from assistant.language.gist_labels import LABELS, Choice
from assistant.language.lexicon import Lexicon, Value
from assistant.language.pack import chosen_pack
from assistant.language.templates import Templates
from assistant.language.text import words
from assistant.language.tokens import Token, tokens_of
from assistant.messages.kinds import Meaning, Trait
from assistant.messages.meanings import Asking, BareCount, Control, Correction, Drew, Ending, No, Okay, Player, Yes
from assistant.messages.observations import Context
from simulation.players import family
from simulation.players.dealer import RANKS
from simulation.players.wordings import SINGULAR
from training.gist import frames
from training.prose import prose
from training.templates import any_sentence

PLAYERS = ("Maya", "Ben", "Priya")
# Of the versions of a wording, the shares that have other talk beside them, and a player whose name is a word.
ASIDE_SHARE, WORD_NAME_SHARE = 0.2, 0.15
STORY_SHARE = 0.4
TEMPLATE_SENTENCES, FRAMED_MOVES, LISTS_OF_NAMES = 9000, 12000, 300
# There are few wordings of these kinds, so each is used this many times more.
RARE_KINDS_TIMES = 3
_COUNTS = {"give_one": 1, "give_two": 2, "give_three": 3}
_MOVE_LABELS = {**dict.fromkeys(_COUNTS, "give"), "book_for": "book", "request": "chatter"}
_GAME_WORDS = re.compile(r"[{]|\b(no|yes|not|one|two|three|four|here|got|book|pair|set|say)\b|n't", re.IGNORECASE)
_STATEMENT = re.compile(r"(I|I've|I'm|It's|That's|The|We|We're|There|Maya|Ben|Priya)\b[^,?]*$")
_COMMANDS = (Control.UNDO, Control.PAUSE, Control.STOP, Ending.COUNT_UP, Ending.NEW_GAME, Ending.GAME_OVER)


class Example(NamedTuple):
    tokens: list[Token]
    # A choice or a part that is left out isn't taught. A part that is None is taught to be absent.
    labels: Mapping[Choice, str] = {}
    parts: Mapping[str, Value | None] = {}


def examples(wordings: Sequence[family.Wording]) -> Iterator[Example]:
    chance = random.Random(0)
    chatter = (each.template for each in wordings if each.kind == "chatter")
    asides = [text for text in chatter if len(text.split()) <= 6 and not _GAME_WORDS.search(text)]
    for wording in _with_variants(wordings):
        is_rare = _MOVE_LABELS.get(wording.kind, wording.kind) not in LABELS["move"]
        for _ in range(RARE_KINDS_TIMES if is_rare else 1):
            yield from _versions(wording, asides, chance)
    short = [each for each in wordings if each.kind in family.MOVES and len(each.template.split()) <= 7]
    for wording in chance.choices(short, k=FRAMED_MOVES):
        text, parts = _filled(wording, PLAYERS, chance)
        yield from _framed(text, _example(text, PLAYERS, _labels(wording.kind), parts), chance)
    for _ in range(TEMPLATE_SENTENCES):
        yield from _from_a_template(asides, chance)
    yield from _other_talk(wordings, chance)


@cache
def _lexicon(players: tuple[str, ...], book_word: str = "book") -> Lexicon:
    return Lexicon(chosen_pack(), tuple(map(Player, players)), Rules(book_word=book_word))


def _example(
    text: str, players: tuple[str, ...], labels: Mapping[Choice, str], parts: Mapping[str, Value | None] | None = None
) -> Example:
    is_pairs = labels.get("move") in ("book", "chatter") and len(text) % 2
    tokens = tokens_of(text, _lexicon(players, "pair" if is_pairs else "book"), chosen_pack())
    said = {
        part: value if any(each.values.get(part) == value for each in tokens) else None
        for part, value in (parts or {}).items()
    }
    is_possible = all(said.get(part) for choice, name in labels.items() for part in LABELS[choice][name].needs)
    return Example(tokens, labels, said) if is_possible else Example(tokens)


def _labels(kind: str) -> dict[Choice, str]:
    name = _MOVE_LABELS.get(kind, kind)
    if name in LABELS["verdict"]:
        return {"verdict": name, "setup": "setup_chatter"} if name == "hedge" else {"verdict": name}
    if name in LABELS["setup"]:
        return {"setup": name} if name in ("pairs", "fours") else {"setup": name, "move": "chatter"}
    is_no_answer = name in ("ask", "book", "whose_turn", "score", "cards_left", "repeat") or kind == "request"
    labels: dict[Choice, str] = {"move": name, "setup": "setup_chatter"}
    return labels | {"verdict": "hedge"} if is_no_answer else labels


def _with_variants(wordings: Sequence[family.Wording]) -> Iterator[family.Wording]:
    """Most asks have no name, many books have no rank, and young children's books are pairs."""
    for wording in wordings:
        variants: list[family.Wording | None] = [wording]
        if wording.kind == "ask":
            variants.append(family.without_the_name(wording))
        elif wording.kind in ("book", "book_for") or (wording.kind == "chatter" and " book" in wording.template):
            variants.append(wording._replace(template=wording.template.replace(" of {ranks}", "")))
            variants += [family.of_a_pair(each) for each in variants if each]
        yield from filter(None, dict.fromkeys(variants))


def _filled(
    wording: family.Wording, players: Sequence[str], chance: random.Random, ranks: Sequence[str] = RANKS
) -> tuple[str, dict[str, Value | None]]:
    (rank, other_rank), number, (asker, named, other) = chance.sample(ranks, 2), chance.randint(2, 10), players
    words_for = family.placeholders(asker, named, rank, other, other_rank) | {"number": SINGULAR[str(number)]}
    kind, template = wording
    label = next(labels[name] for labels in LABELS.values() if (name := _MOVE_LABELS.get(kind, kind)) in labels)
    parts: dict[str, Value | None] = {
        "rank": other_rank if kind == "miss" else rank,
        "player": named if "{name}" in template and kind != "book" else None,
        "count": _COUNTS.get(kind),
        "number": number,
    }
    if not re.search(r"\{other_rank" if kind == "miss" else r"\{(a_)?rank", template):
        parts["rank"] = None
    text = template.format(**words_for)
    return text[0].upper() + text[1:], {part: parts[part] for part in (*label.needs, *label.may_have)}


def _table_for(template: str, chance: random.Random) -> tuple[str, ...]:
    """If the wording has a word that is a name too, that player is often at the table."""
    names = sorted(chosen_pack().words.names.also_words)
    in_it, players = [word for word in words(template) if word in names], list(PLAYERS)
    if (in_it and chance.random() < 0.7) or chance.random() < WORD_NAME_SHARE:
        is_asked = "{name}" in template and chance.random() < (0.3 if in_it else 0.8)
        players[1 if is_asked else 2] = chance.choice(in_it or names[:: chance.choice((1, 1, 3))]).capitalize()
    return tuple(players)


def _versions(wording: family.Wording, asides: Sequence[str], chance: random.Random) -> Iterator[Example]:
    labels, is_plain_chatter = _labels(wording.kind), wording.kind == "chatter" and "{" not in wording.template
    if is_plain_chatter and not _GAME_WORDS.search(wording.template):
        labels["verdict"] = "hedge"
    for version in ("bare", "low", "padded")[: 3 - is_plain_chatter]:
        players = _table_for(wording.template, chance)
        # The low ranks are also counts, so they need more practice than the rest.
        text, parts = _filled(wording, players, chance, RANKS[:4] if version == "low" else RANKS)
        if version == "bare":
            # Typists and Vosk leave out the punctuation.
            text = re.sub(r"[,.!?]", "", text)
        elif version == "padded" and "move" in labels and chance.random() < 2 * ASIDE_SHARE:
            text = " ".join(chance.sample([text, chance.choice(asides)], 2))
        yield _example(text, players, labels, parts)


def _framed(text: str, plain: Example, chance: random.Random, *, is_a_command: bool = False) -> Iterator[Example]:
    """Two sentences that differ in little but whether the move is made."""
    is_stated = bool(_STATEMENT.match(text)) and plain.labels.get("move") in ("book", "lucky", "other")
    fitting = frames.NO_LONGER_A_COMMAND if is_a_command else frames.NO_LONGER_STATED if is_stated else ""
    against = fitting if fitting and chance.random() < 0.7 else frames.NO_LONGER_A_MOVE
    still = frames.STILL_STATED if is_stated and chance.random() < 0.5 else frames.STILL_A_MOVE
    for listed, labels in ((against, {"move": "chatter", "setup": "setup_chatter"}), (still, plain.labels)):
        is_a_story = listed is frames.NO_LONGER_A_MOVE and chance.random() < STORY_SHARE
        frame = _story(chance) if is_a_story else chance.choice(frames.listed(listed))
        framed = frame.format(text if frame.endswith("{}") else text.rstrip(".!"))
        framed = re.sub(r"[,.!?]", "", framed) if chance.random() < 0.25 else framed
        if listed is against or chance.random() < 0.6:
            yield _example(framed, PLAYERS, labels, plain.parts if listed is still else None)  # type: ignore[arg-type]


def _story(chance: random.Random) -> str:
    teller, told, before, after = (
        chance.choice(frames.listed(each))
        for each in (frames.TELLERS, frames.TOLD, frames.BEFORE_A_QUOTE, frames.AFTERWARDS)
    )
    opening = chance.choice((f"{teller} {told}, ", f"{teller} {told} ", f"{before}, ", f"{before} ", ""))
    return f"{opening}{{}}" + (f"{chance.choice((',', ''))} {after}" if not opening or chance.random() < 0.5 else "")


def _from_a_template(asides: Sequence[str], chance: random.Random) -> Iterator[Example]:
    _, text = any_sentence(chance, PLAYERS)
    context = Context(tuple(map(Player, PLAYERS)), Rules())
    meanings = [each.first for each in Templates(chosen_pack()).match(text, context).readings]
    if not meanings or len(names := {_label_of(each) for each in meanings}) > 1 or not (name := names.pop()):
        return
    said, label = meanings[0], LABELS["move"].get(name)
    parts = {part: getattr(said, part) for part in (*label.needs, *label.may_have)} if label else {}
    yield (plain := _example(text, PLAYERS, {"move" if label else "verdict": name}, parts))
    if label and not said.has(Trait.QUERY):
        is_a_command = said.is_a(*_COMMANDS) and not re.match(r"(Let's|Can|Could|Shall|We|I|The|That|It|Time)\b", text)
        for _ in range(4 if is_a_command else 1):
            yield from _framed(text, plain, chance, is_a_command=is_a_command)
    if name == "other":
        yield _example(f"{chance.choice(asides)} {text}", PLAYERS, plain.labels)


def _label_of(said: Meaning) -> str | None:
    """None for what depends on where it is said."""
    if said.is_a(Yes, Okay, No):
        return "refuse" if isinstance(said, No) else "agree"
    is_unclear = said.has(Trait.VALUE | Trait.ALONE) or said.is_a(BareCount, Correction, Drew, Control.WRONG)
    if (
        is_unclear
        or said.intent in ("correction", "chatter", "thanks", "again")
        or (isinstance(said, Asking) and said.pronoun)
    ):
        return None
    return said.intent if said.intent in LABELS["move"] else "other"


def _other_talk(wordings: Sequence[family.Wording], chance: random.Random) -> Iterator[Example]:
    labels: dict[Choice, str] = {"move": "chatter", "verdict": "hedge", "setup": "setup_chatter"}
    game_words = {word for each in wordings if each.kind in family.MOVES for word in words(each.template)}
    # Prose in words that moves also use is what could be mistaken for one.
    plain = [text for text in prose(every_topic=True) if len(set(words(text)) - game_words) <= 1]
    yield from (_example(text, PLAYERS, labels) for text in plain if not re.match(r"(Yes|No)\b", text))
    names = [*PLAYERS, "me", "Mum", "Dad", "Grandma", "Lily", "Oscar", "Zoe", "Uncle Sam", "Noah who's four", "Ava"]
    for _ in range(LISTS_OF_NAMES):
        *most, last = chance.sample(names, chance.randint(2, 5))
        frame = chance.choice(("{}", "{}", "It's {}", "{} are playing", "We've got {} today", "There's {}"))
        yield _example(frame.format(f"{', '.join(most)} and {last}"), PLAYERS, {"setup": "setup_chatter"})
