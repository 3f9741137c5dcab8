"""Things that families say, from the files in family_wordings/, each with what it means."""

import random
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from assistant.game.rules import Rules
from assistant.language.parser import Parser
from assistant.messages.observations import Listening
from assistant.session.session import Session
from simulation.players.dealer import RANKS
from simulation.players.wordings import PLURAL, SINGULAR
from simulation.rig import dealt_game

FOLDER = Path(__file__).with_name("family_wordings")
_ASK = "{name}, do you have any {ranks}?"
# For each kind: the moves that lead up to it, and then the plainest way to say it.
_SCRIPTS = {
    "ask": [_ASK],
    "go_fish": [_ASK, "Go fish."],
    "give": [_ASK, "Here you go."],
    "give_one": [_ASK, "I have one."],
    "give_two": [_ASK, "I have two."],
    "give_three": [_ASK, "I have three."],
    "lucky": [_ASK, "Go fish.", "I got what I asked for."],
    "miss": [_ASK, "Go fish.", "I didn't get it."],
    "book": [_ASK, "I have two.", "I have a book of {ranks}."],
    "correct_rank": ["{name}, do you have any {other_ranks}?", "No, I said {ranks}."],
    "correct_player": ["{other_name}, do you have any {ranks}?", "No, I asked {name}."],
    "undo": [_ASK, "Undo."],
    "whose_turn": ["Whose turn is it?"],
    "score": ["What's the score?"],
    "cards_left": ["How many cards are left?"],
    "repeat": ["Say that again."],
}
MOVES = ("ask", "go_fish", "give", "give_one", "give_two", "give_three", "lucky", "miss", "book", "undo")
# Where each kind of talk about a move is said.
TALK = {
    "talk_before_an_ask": [],
    "talk_before_an_answer": [_ASK],
    "talk_during_a_draw": [_ASK, "Go fish."],
    "talk_after_a_catch": [_ASK, "I have two."],
}
Outcome = Literal["right", "wrong", "asked", "silent"]


class Wording(NamedTuple):
    kind: str
    template: str

    @property
    def listening(self) -> Listening:
        return "reply" if len(_SCRIPTS.get(self.kind, ())) == 2 else "move"


class Filled(NamedTuple):
    text: str
    players: Sequence[str]
    asked: str
    rank: str
    lead_up: list[str]
    # None for chatter.
    plainly: str | None


def wordings(purpose: str) -> Iterator[Wording]:
    """Those of moves, of questions about the game, and of other talk."""
    return (each for each in every_wording(purpose) if each.kind in (*_SCRIPTS, "chatter"))


def every_wording(purpose: str) -> Iterator[Wording]:
    """`purpose` is how the names of the files begin: "tuning", "check" or "held-out"."""
    for path in sorted(FOLDER.glob(f"{purpose}*.toml")):
        for kind, templates in tomllib.loads(path.read_text(encoding="utf-8")).items():
            yield from (Wording(kind, template) for template in templates)


def without_the_name(ask: Wording) -> Wording | None:
    """As it is said by someone who is looking at the player. None if the name can't be lifted out."""
    template = re.sub(r"^\{name\}[,.!?] |(?<=[.!?] )\{name\}[,.!?] |, \{name\}(?=[,.?!])", "", ask.template)
    return None if "name}" in template else Wording(ask.kind, template)


def of_a_pair(book: Wording) -> Wording | None:
    """As it is said where two cards make a book. None if it doesn't use the word."""
    template, times = re.subn(r"(?i)\b(book|set)\b", "pair", book.template)
    return (
        Wording(book.kind, re.sub(r"\bfourth\b", "second", re.sub(r"\b[Ff]our\b", "two", template))) if times else None
    )


def filled(wording: Wording, players: Sequence[str], chance: random.Random) -> Filled:
    """The first player is the one who asks. Chatter comes before an ask, before its answer, or during a draw."""
    asked, other = chance.sample(players[1:], 2)
    rank, other_rank = chance.sample(RANKS, 2)
    parts = placeholders(players[0], asked, rank, other, other_rank)
    before_talk = TALK[wording.kind] if wording.kind in TALK else chance.choice(list(TALK.values())[:3])
    script = _SCRIPTS.get(wording.kind) or [*before_talk, ""]
    if wording.kind == "ask" and "{name}" not in wording.template:
        script = ["Do you have any {ranks}?"]
    elif wording.kind == "book" and "rank" not in wording.template:
        script = [*script[:-1], "I have a book."]
    text, *lead_up, plainly = (each.format(**parts) for each in (wording.template, *script))
    return Filled(text[0].upper() + text[1:], players, asked, rank, lead_up, plainly or None)


def placeholders(asker: str, asked: str, rank: str, other: str, other_rank: str) -> dict[str, str]:
    parts = {"name": asked, "asker": asker, "other_name": other, "rank": SINGULAR[rank], "ranks": PLURAL[rank]}
    parts["a_rank"] = f"{'an' if rank in '8A' else 'a'} {SINGULAR[rank]}"
    return parts | {"other_rank": SINGULAR[other_rank], "other_ranks": PLURAL[other_rank]}


def outcome(said: Filled, say: Callable[[Session], None], parser: Parser | None = None) -> Outcome:
    """It is right if the game then stands as it would have after the plainest wording."""
    (game, reports), (plain_game, truths) = (dealt_game(Rules(), said.players, parser=parser) for _ in range(2))
    for text in said.lead_up:
        game.typed(text)
        plain_game.typed(text)
    before = reports[-1]
    say(game)
    now = reports[-1] if reports[-1] is not before else before | {"understood": None, "say": []}
    if said.plainly is None:
        return "wrong" if now["understood"] else "asked" if now["say"] else "right"
    plain_game.typed(said.plainly)
    truth, is_a_question = truths[-1], truths[-1]["state"] == before["state"]
    if now["state"] == truth["state"] and now["expects"] == truth["expects"] and "guess" not in now:
        is_answered = now["understood"] and now["understood"]["intent"] == truth["understood"]["intent"]
        if is_answered or not is_a_question:
            return "right"
    # A part left out is asked for, as with "How many?", and that is no wrong move.
    is_partial = now["understood"] and all(
        v in (None, truth["understood"].get(k)) for k, v in now["understood"].items()
    )
    if now["state"] != before["state"] and not is_partial:
        return "wrong"
    return "asked" if now["say"] else "silent"
