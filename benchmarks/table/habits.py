"""What real players do that a script doesn't: chat, hesitate, talk over each other, and use their own words."""

import random
from collections.abc import Sequence

import numpy as np

from assistant.hearing.audio import RATE, Samples
from benchmarks.table.clips import Cast
from simulation.players import family
from simulation.players.dealer import RANKS, Move
from simulation.players.wordings import COUNTS, PLURAL
from simulation.sound import voices
from simulation.sound.rooms import Room

# Each is a share of the moves that it can apply to.
OWN_WORDS, CHATTER, HESITATION, TALKED_OVER, QUICK_ANSWER, SKIPPED = 0.1, 0.08, 0.1, 0.04, 0.08, 0.1
TALKED_OVER_DB = 10
_PLAINLY = {
    "ask": "{other}, do you have any {ranks}?",
    "go_fish": "Go fish.",
    "give": "I have {count}.",
    "lucky": "I got what I asked for.",
    "caught_book": "I have a book of {ranks}.",
}


class Habits:
    def __init__(self, cast: Cast, players: Sequence[str], seed: int, *, steady: bool) -> None:
        self._players, self._chance, self._steady = players, random.Random(seed), steady
        self._voices = {name: cast.voices[(seed + seat) % len(cast.voices)] for seat, name in enumerate(players)}
        self._wordings: dict[str, list[str]] = {}
        for kind, template in family.wordings(cast.use):
            if "{other_" not in template:
                self._wordings.setdefault(kind, []).append(template)

    def spoken(self, player: str, text: str, attempt: int = 0) -> Samples:
        return voices.spoken(text, self._voices[player], attempt, steady=self._steady)

    def worded(self, move: Move, text: str, preset: str) -> tuple[str, str]:
        """What is said, and the plain words that it stands for."""
        is_a_pair = preset == "pairs" and move.kind == "caught_book"
        if move.kind not in _PLAINLY or is_a_pair or not self._odds(OWN_WORDS):
            return text, text
        kind = {"give": f"give_{COUNTS.get(move.count)}", "caught_book": "book"}.get(move.kind, move.kind)
        is_an_answer = move.kind in ("give", "go_fish")
        asker, asked = (move.other, move.player) if is_an_answer else (move.player, move.other or self._players[0])
        plainly = _PLAINLY[move.kind].format(other=move.other, ranks=PLURAL[move.rank], count=COUNTS.get(move.count))
        return self._family_wording(kind, asker, asked, move.rank), plainly

    def first_try(self, move: Move, text: str, room: Room) -> Samples:
        """With the room's echoes, and none of its noise."""
        said = text.split()
        if move.kind == "ask" and len(said) > 3 and self._odds(HESITATION):
            cut = self._chance.choice((1, len(said) - 1))
            first, second = " ".join(said[:cut]).rstrip(",") + self._chance.choice((",", ", um,")), " ".join(said[cut:])
            pause = np.zeros(round(self._chance.uniform(0.4, 1.1) * RATE), np.float32)
            return room.echoed(
                np.concatenate([self.spoken(move.player, first), pause, self.spoken(move.player, second)])
            )
        sound = room.echoed(self.spoken(move.player, text))
        if self._odds(TALKED_OVER):
            other = room.echoed(self._idle_talk(but=move.player)) * np.float32(10 ** (-TALKED_OVER_DB / 20))
            # The other voice is just finishing as the move begins.
            start = max(0, len(other) - round(0.7 * RATE))
            length = max(len(other), start + len(sound))
            return np.pad(other, (0, length - len(other))) + np.pad(sound, (start, length - start - len(sound)))
        return sound

    def chatter(self, room: Room) -> Samples | None:
        return room.echoed(self._idle_talk()) if self._odds(CHATTER) else None

    def gap_before_a_quick_answer(self) -> float | None:
        """In seconds, from when the ask's echo has died away."""
        return self._chance.uniform(0.01, 0.2) if self._odds(QUICK_ANSWER) else None

    def skips(self) -> bool:
        return self._odds(SKIPPED)

    def _idle_talk(self, but: str = "") -> Samples:
        speaker = self._chance.choice([name for name in self._players if name != but])
        about = self._chance.choice([name for name in self._players if name != speaker])
        return self.spoken(speaker, self._family_wording("chatter", about, about, self._chance.choice(RANKS)))

    def _family_wording(self, kind: str, asker: str, asked: str, rank: str) -> str:
        text = self._chance.choice(self._wordings[kind]).format(**family.placeholders(asker, asked, rank, asked, rank))
        return text[0].upper() + text[1:]

    def _odds(self, share: float) -> bool:
        return self._chance.random() < share
