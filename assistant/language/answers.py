"""What a short sentence amounts to, given what is expected, and whether anything more is likely to follow it."""

from assistant.language.intents import Context, Intent, Listening, Utterance
from assistant.language.text import words

AS_ANSWERS: dict[Listening, dict[str, str]] = {
    "move": {"ranks": "ask"},
    "reply": {"no": "go_fish", "yes": "give", "count": "give"},
    "rank": {"rank": "rank", "ranks": "rank"},
    "suit": {"suit": "suit"},
    "player": {"player": "player", "whose": "player"},
    "count": {"count": "count", "give": "count"},
    "yes_no": {"yes": "yes", "okay": "yes", "wrong": "no", "no": "no"},
}
_WHOLE_AS_THEY_ARE = {"go_fish", "lucky", "drew", "miss", "undo", "whose_turn", "score", "cards_left", "carry_on"}


def essence(intents: tuple[Intent, ...], listening: Listening) -> tuple[Intent, ...]:
    """Equal for all ways of making the same moves: "no", "go fish" and "no tens, Maya"."""

    def bare(said: Intent) -> Intent:
        name = AS_ANSWERS.get(listening, {}).get(said.name, said.name)
        if name in ("go_fish", "give", "count", "lucky", "miss"):
            return Intent(name, count=said.count if name in ("give", "count") else None)
        parts = (name, said.player, said.rank, said.count)
        return Intent(*parts, players=said.players, suit=said.suit, text=said.text, topic=said.topic)

    return tuple(map(bare, intents))


def is_whole(utterance: Utterance, context: Context) -> bool:
    """A bare "yes" or "no" isn't, since it so often opens something else."""
    if context.sitting_down or not (utterance.readings and utterance.readings[0].sure):
        return False
    last = utterance.readings[0].intents[-1]
    if last.name == "ask":
        has_a_player = bool(last.player) or len(context.players) == 2
        return bool(last.rank and has_a_player and (last.suit or not context.rules.is_asked_for_by_suit(last.rank)))
    if last.name in ("give", "count"):
        return bool(last.count) and context.listening in ("reply", "count")
    if last.name in ("book", "correct"):
        return bool(last.rank)
    return last.name in _WHOLE_AS_THEY_ARE or AS_ANSWERS.get(context.listening, {}).get(last.name) in ("rank", "player")


def is_broken_off(utterance: Utterance, context: Context, fillers: frozenset[str]) -> bool:
    is_all_fillers = bool(said := words(utterance.text)) and fillers.issuperset(said)
    if not utterance.readings or (is_all_fillers and not utterance.readings[0].sure):
        return is_all_fillers
    last = utterance.readings[0].intents[-1]
    is_a_name = last.name == "player" and context.listening == "move"
    return is_a_name or last.name == "lead_in" or (last.name == "ask" and not last.rank)
