"""Whether what a child said will do for a task. The model answer is parsed as theirs is, so any wording counts."""

from collections.abc import Iterable, Set
from typing import Literal

from assistant.language.answers import AS_ANSWERS
from assistant.language.intents import Intent, Listening, Utterance
from assistant.language.text import words
from assistant.teaching.lessons.script import Task

Mark = Literal["right", "not_polite", "wrong"]
_SAME_THING = {"drew": "lucky", "whose": "player", "turn_is": "player"}


def mark(
    task: Task,
    models: Iterable[Intent],
    utterance: Utterance,
    polite_words: Iterable[str],
    negations: Set[str] = frozenset(),
) -> Mark:
    if task.takes == "any_words" or any(_is_said(each, utterance.text, negations) for each in task.also):
        return "right"
    heard = [reading.intents[0] for reading in utterance.readings]
    if not any(_agrees(model, said, task) for model in models for said in heard):
        return "wrong"
    text = f" {' '.join(words(utterance.text))} "
    return "right" if task.takes != "politely" or any(f" {each} " in text for each in polite_words) else "not_polite"


def _is_said(phrase: str, text: str, negations: Set[str]) -> bool:
    """ "They're the same" has "same" in it, but "not the same" doesn't count."""
    wanted, said = words(phrase), words(text)
    return f" {' '.join(wanted)} " in f" {' '.join(said)} " and negations.isdisjoint(wanted) == negations.isdisjoint(
        said
    )


def meant(said: Intent, listening: Listening) -> str:
    name = AS_ANSWERS.get(listening, {}).get(said.name, said.name)
    return "ask" if (name, listening) == ("rank", "move") else _SAME_THING.get(name, name)


def _agrees(model: Intent, said: Intent, task: Task) -> bool:
    name = meant(model, task.listen)
    if name == "rank":
        # "It's a queen" and "I have queens" name it too.
        return said.rank == model.rank and said.name != "explain"
    if name != meant(said, task.listen):
        return False
    needed = {"ask": ["rank"], "count": ["count"], "player": ["player"]}.get(name, [])
    parts = {part: (getattr(model, part), getattr(said, part)) for part in ("player", "rank", "count")}
    return all(
        wanted is None or given == wanted or (given is None and part not in needed and task.takes != "whole")
        for part, (wanted, given) in parts.items()
    )
