"""Whole games spoken in a noisy living room, by players who repeat and correct themselves when they are misheard.

The sound goes through voice detection, the recogniser and the referee. The players know that they were misheard by
comparing the referee with a second one that is told the same words in writing.
"""

import random
import sys
from collections import Counter
from typing import NamedTuple

from assistant.app.evening import Evening
from assistant.app.report import Json
from assistant.app.rules_files import presets
from assistant.game.events import Ask
from assistant.game.rules import Rules
from assistant.hearing.audio import Samples
from assistant.hearing.voice_detection import Segmenter
from benchmarks.dealer import Dealer, Move
from benchmarks.living_room import LivingRoom, spoken
from benchmarks.rig import NAMES, PRESETS, dealt_game
from benchmarks.wordings import COUNTS, PLURAL, utterances_for

GAMES = 8
MAX_REPAIRS_IN_A_ROW = 12
SECONDS_BETWEEN_UTTERANCES = 1.2
SILENCE_SECONDS = 4.0
# What people fall back on when their own words aren't getting through.
_PLAINLY = {
    "ask": "{other}, do you have any {ranks}?",
    "go_fish": "No, go fish.",
    "give": "Yes, I have {count}.",
    "lucky": "I got what I asked for!",
}


class GaveUp(Exception):
    pass


class Said(NamedTuple):
    move: Move
    text: str
    # How the game should stand before it and after it.
    before: Json
    after: Json
    # Two uncounted handovers in one turn leave states that look alike, so the asks so far tell them apart.
    asks_before: int


class SpokenGame:
    def __init__(self, dealer: Dealer, rules: Rules, seed: int, *, steady_voices: bool = False) -> None:
        self.dealer, self.tally = dealer, Counter[str]()
        self._chance, self._room, self._segmenter = random.Random(seed), LivingRoom(seed), Segmenter()
        self._referee, self.reports = dealt_game(rules, dealer.players)
        self._written, self._truths = dealt_game(rules, dealer.players)
        self._said: list[Said] = []
        self._seed, self._steady_voices = seed, steady_voices

    def play(self) -> bool:
        """Whether it ended on the true score."""
        self._listen(pause_seconds=SILENCE_SECONDS)
        for move in self.dealer.moves():
            for text in utterances_for(move, self.dealer.preset, self._chance):
                self._make(move, text)
        return bool(self.reports[-1]["state"]["over"] and self.reports[-1]["state"]["score"] == self.dealer.score)

    def _make(self, move: Move, text: str) -> None:
        before, asks_before = self._truths[-1], _asks_heard(self._written)
        self._written.typed(text)
        if text == "...":
            self._listen(pause_seconds=SILENCE_SECONDS)
            self._referee.silence()
            return
        self._said.append(Said(move, text, before, self._truths[-1], asks_before))
        self.tally["moves"] += 1
        self._say(move, text, attempt=0)
        for attempt in range(1, MAX_REPAIRS_IN_A_ROW + 1):
            if _agree(self.reports[-1], self._truths[-1]):
                return
            # If the referee has taken back too much, they go over those moves again.
            now = self.reports[-1]["state"], _asks_heard(self._referee)
            stood_at = (said for said in reversed(self._said) if (said.before["state"], said.asks_before) == now)
            said = next(stood_at, self._said[-1])
            kind, repair = self._repair(said, attempt)
            self.tally.update(("repairs", kind))
            self._say(said.move, repair, attempt)
        if not _agree(self.reports[-1], self._truths[-1]):
            talk = [(each["heard"], each["say"]) for each in self.reports[-2 * MAX_REPAIRS_IN_A_ROW :]]
            raise GaveUp(f"{text!r} never got through: {talk}")

    def _repair(self, said: Said, attempt: int) -> tuple[str, str]:
        now, (move, text, before, truth, _) = self.reports[-1], said
        ask, true_ask = now["state"]["ask"], truth["state"]["ask"]
        is_unmoved = now["state"] == before["state"]
        if now["expects"] == "nothing" and not now["state"]["over"]:
            return "corrections", "Carry on."
        if is_unmoved and (answer := self._whose_turn(move)):
            return "answers", answer
        if "guess" in now and (is_unmoved or now["state"] == truth["state"] or now["guess"]["intent"] == "undo"):
            is_right = not is_unmoved if now["guess"]["intent"] == "undo" else _is_true(now["guess"], move)
            return "answers", "Yes, that's right." if is_right else "No, that's wrong."
        if now["expects"] == "rank" and (is_unmoved or move.kind == "drawn_book"):
            return "answers", f"{PLURAL[move.rank].capitalize()}."
        if now["expects"] == "player" and is_unmoved:
            return "answers", f"{move.other if move.kind == 'ask' else move.player}."
        if now["expects"] == "count" and move.kind == "give":
            return "answers", f"I have {COUNTS[move.count]}."
        if ask and true_ask and move.kind == "ask" and ask["player"] == move.other and attempt < 3:
            return "corrections", f"No, I said {PLURAL[move.rank]}."
        if not is_unmoved or now["expects"] not in (before["expects"], "ask", "reply"):
            return "corrections", "Undo." if attempt % 2 else "Take that back."
        plainly = _PLAINLY.get(move.kind, "{player} has a {book} of {ranks}.").format(
            player=move.player,
            other=move.other,
            ranks=PLURAL[move.rank],
            count=COUNTS.get(move.count),
            book=self._referee.step.rules.book_word,
        )
        return "repeats", text if attempt % 2 or truth["expects"] == "count" else plainly

    def _whose_turn(self, move: Move) -> str | None:
        """The answer if the referee's question is about the asker. Its JSON can't tell that from the one asked."""
        referee = self._referee.host.referee
        question = referee.position.talk.question if referee else None
        if question is None or move.kind != "ask":
            return None
        if question.kind == "asker":
            return f"It's {move.player}'s turn."
        named = question.about.player if question.about and question.earlier else question.player
        if question.kind == "turn" or (question.earlier and question.earlier.kind == "asker"):
            return "Yes, that's right." if named == move.player else "No, that's wrong."
        return None

    def _say(self, move: Move, text: str, attempt: int) -> None:
        voice = self.dealer.players.index(move.player) + self._seed
        self._listen(spoken(text, voice, attempt, steady=self._steady_voices))

    def _listen(self, *speech: Samples, pause_seconds: float = SECONDS_BETWEEN_UTTERANCES) -> None:
        for sound in (*map(self._room.carrying, speech), self._room.pause(pause_seconds)):
            for clip in self._segmenter.feed(sound):
                self._referee.spoken(clip)
                self._referee.replied()


def _asks_heard(evening: Evening) -> int:
    events = evening.host.referee.position.log.events_after(0) if evening.host.referee else []
    return sum(isinstance(event, Ask) for event in events)


def _agree(report: Json, truth: Json) -> bool:
    """An offer to score a book may be open on one side only, since playing on closes it."""
    is_waiting = "guess" in report or report["expects"] in ("rank", "player", "count", "nothing")
    return bool(report["state"] == truth["state"] and (not is_waiting or report["expects"] == truth["expects"]))


def _is_true(guess: Json, move: Move) -> bool:
    kind = "book" if move.kind.endswith("book") else move.kind
    truth = {"player": move.other if kind == "ask" else move.player, "rank": move.rank, "count": move.count}
    parts_agree = all(guess.get(part) in (None, value) for part, value in truth.items())
    return parts_agree and guess["intent"] in (kind, "rank", "player", "count")


def main() -> None:
    total, right = Counter[str](), 0
    for seed in range(GAMES):
        dealer = Dealer(PRESETS[seed % 3], NAMES[: 2 + seed % 4], seed)
        game = SpokenGame(dealer, presets()[dealer.preset], seed)
        try:
            ended_right = game.play()
        except GaveUp as failure:
            print(failure)
            ended_right = False
        right, total = right + ended_right, total + game.tally
        outcome = "true score" if ended_right else "WRONG"
        print(f"{dealer.preset}, {len(dealer.players)} players: {outcome}", dict(game.tally), flush=True)
    print(f"{right} of {GAMES} games ended on the true score, in {total['moves']} moves. For each 100 moves:")
    for kind in ("repairs", "repeats", "answers", "corrections"):
        print(f"  {kind}: {100 * total[kind] / total['moves']:.1f}")
    sys.exit(right < GAMES)


if __name__ == "__main__":
    main()
