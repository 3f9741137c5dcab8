"""Whether what a child said will do for a task. The model answer is parsed as theirs is, so any wording counts."""

from collections.abc import Iterable, Sequence, Set
from typing import Literal

from assistant.activities.teaching.lessons.script import Task
from assistant.language.answers import as_an_answer
from assistant.language.text import words
from assistant.messages.kinds import Kind, Meaning
from assistant.messages.meanings import Asking, BareCount, BareName, BareRank, Drew, Explain, GotIt, TurnOf, Whose
from assistant.messages.observations import Listening, Utterance

Mark = Literal["right", "not_polite", "wrong"]
_SAME_THING: dict[Kind, Kind] = {Drew: GotIt, Whose: BareName, TurnOf: BareName}
_NEEDED: dict[Kind, str] = {Asking: "rank", BareCount: "count", BareName: "player"}


def mark(
    task: Task,
    models: Sequence[Meaning],
    utterance: Utterance,
    child: str,
    polite_words: Iterable[str],
    negations: Set[str],
) -> Mark:
    if task.takes == "any_words" or any(_is_said(each, utterance.text, negations) for each in task.also):
        return "right"
    heard = [_with_its_player(reading.first, child) for reading in utterance.readings]
    if task.listen in ("rank", "count", "player") and not negations.isdisjoint(words(utterance.text)):
        # "Not a queen" names the queen.
        return "wrong"
    if heard and heard[0].player and any(each.player for each in models):
        # A later reading may have dropped the very name that makes it wrong.
        heard = [each for each in heard if each.player]
    if not any(_agrees(_with_its_player(model, child), said, task) for model in models for said in heard):
        return "wrong"
    text = f" {' '.join(words(utterance.text))} "
    return "right" if task.takes != "politely" or any(f" {each} " in text for each in polite_words) else "not_polite"


def _with_its_player(said: Meaning, child: str) -> Meaning:
    """ "Me" and "my turn" name the child, and nobody else."""
    return said.with_parts(player=child) if said.is_a(Whose, TurnOf) and not said.player else said


def _is_said(phrase: str, text: str, negations: Set[str]) -> bool:
    """ "They're the same" has "same" in it, but "not the same" doesn't count."""
    wanted, said = words(phrase), words(text)
    return f" {' '.join(wanted)} " in f" {' '.join(said)} " and negations.isdisjoint(wanted) == negations.isdisjoint(
        said
    )


def meant(said: Meaning, listening: Listening) -> Kind:
    kind = as_an_answer(said, listening).kind
    return Asking if (kind, listening) == (BareRank, "move") else _SAME_THING.get(kind, kind)


def _agrees(model: Meaning, said: Meaning, task: Task) -> bool:
    kind = meant(model, task.listen)
    if kind is BareRank:
        # "It's a queen" and "I have queens" name it too.
        return said.rank == model.rank and not isinstance(said, Explain)
    if kind != meant(said, task.listen):
        return False
    needed = _NEEDED.get(kind)
    parts = {part: (getattr(model, part), getattr(said, part)) for part in ("player", "rank", "count")}
    return all(
        wanted is None or given == wanted or (given is None and part != needed and task.takes != "whole")
        for part, (wanted, given) in parts.items()
    )
