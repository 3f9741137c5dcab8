"""A child who has never played. They know only the words that the referee has said, and hesitate and slip at random.

It is told sentences, never intents or state. What it can do is unlocked by the words that teach it.
"""

import random
import re
from collections.abc import Sequence

from simulation.players.wordings import SINGULAR

# Each is the odds at every step. None changes with practice, so any fading is the coach's own doing.
HESITATES, BABBLES, ASKS_FOR_HELP, SLIPS, WANDERS_OFF = 0.12, 0.02, 0.005, 0.02, 0.001
MEAN_HESITATION_SECONDS, LONG_AWAY_SECONDS = 7.0, 120.0
NONSENSE = ("Blah blah bloop!", "AAAAH!", "I like dinosaurs.", "Mummy, look at my sock.", "Poo poo banana.")
_TEACHES = {
    "ask": r"ask \w+ for more like it|do you have any|ask for a card like",
    "answer": r"hand over all|give them all|or say go fish",
    "lucky": r"say:? I got it",
    "book": r"say:? I have a (book|pair)|Say: \w+ has a pair",
    "carry_on": r"say:? carry on",
}


class Beginner:
    def __init__(self, name: str, chance: random.Random) -> None:
        self.name, self.chance = name, chance
        self.knows: set[str] = set()
        self.last_reply = ""

    def listen(self, sentences: Sequence[str]) -> None:
        if sentences:
            self.last_reply = " ".join(sentences)
            self.knows |= {what for what, words in _TEACHES.items() if re.search(words, self.last_reply, re.IGNORECASE)}

    def odds(self, share: float) -> bool:
        return self.chance.random() < share

    def thinking_seconds(self) -> float:
        if self.odds(WANDERS_OFF):
            return LONG_AWAY_SECONDS
        return 2 + self.odds(HESITATES) * self.chance.expovariate(1 / MEAN_HESITATION_SECONDS)

    def distraction(self) -> str | None:
        if self.odds(BABBLES):
            return self.chance.choice(NONSENSE)
        return "What do I do?" if self.odds(ASKS_FOR_HELP) else None

    def in_a_lesson(self) -> str:
        """They repeat what they are told to say. Otherwise they can only guess, or say nothing."""
        if "I'll wait" in self.last_reply:
            return "Carry on."
        if self.odds(HESITATES):
            return "..."
        if self.odds(2 * BABBLES):
            return self.chance.choice(("What's a book?", "What do I do?", *NONSENSE))
        if told := re.search(r"(?:[Ss]ay|we say): (.+)$", self.last_reply):
            return self.chance.choice(list(SINGULAR.values())) if self.odds(5 * SLIPS) else told[1]
        if "Shall we" in self.last_reply or "Say yes" in self.last_reply:
            return "Yes."
        named = re.findall(rf"\b({'|'.join(SINGULAR.values())})", self.last_reply)
        return self.chance.choice(["...", "...", "Yes.", "No.", *named[-1:]])
