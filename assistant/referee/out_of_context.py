"""What an utterance means on its own, with no game to try it on."""

from dataclasses import replace

from assistant.language.answers import AS_ANSWERS
from assistant.language.intents import Intent, Listening, Reading, Utterance

# These mean something only as answers, or while sitting down.
_NOT_MOVES = {
    *("yes", "no", "okay", "count", "rank", "ranks", "player", "whose", "lead_in", "thanks", "correction"),
    *("dealt", "ready", "deals", "preset", "young_child", "nickname", "rename", "play_again", "drew", "one_more"),
    *("suit", "why", "let_it_go", "had", "lacked", "house_rule"),
    *("halt", "goodbye", "skip", "learner", "grown_up", "harder", "easier", "opponents", "rescan"),
}


def meaning_alone(utterance: Utterance, listening: Listening) -> Reading | None:
    answers = {"wrong": "undo"} | AS_ANSWERS.get(listening, {})
    for reading in utterance.readings:
        first, *rest = reading.intents
        name = answers.get(first.name)
        if name and not (name == "count" and first.count is None):
            return replace(reading, intents=(_as_answer(first, name), *rest))
        if first.name not in _NOT_MOVES:
            return reading
    return None


def _as_answer(said: Intent, name: str) -> Intent:
    return Intent(name, count=said.count) if name == "count" else replace(said, name=name)
