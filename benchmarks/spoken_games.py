"""Whole games spoken in a noisy room, by players who repeat and correct themselves when they are misheard.

The sound goes through voice detection, turn-taking, the recogniser and the referee. The players know that they were
misheard by comparing the referee with a second one that is told the same moves in writing.
"""

import random
from collections import Counter
from typing import NamedTuple

from assistant.game.events import Ask
from assistant.game.rules import Rules
from assistant.hearing.audio import Samples
from assistant.hearing.voice_detection import Segmenter
from assistant.messages.meanings import Laying
from assistant.referee.questions.cases import DidItHappen
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.questions.turns import IsItTheirTurn, WhoIsAsking
from assistant.session.session import Session
from assistant.session.turn_taking import TurnTaker
from assistant.views.report import Json
from benchmarks.table.clips import Cast
from benchmarks.table.habits import Habits
from benchmarks.table.recognisers import OURS, Recogniser
from simulation.players.dealer import Dealer, Move
from simulation.players.wordings import COUNTS, PLURAL, utterances_for
from simulation.rig import dealt_game
from simulation.sound import living_room
from simulation.sound.rooms import Room
from simulation.sound.voices import USUAL

ONE_VOICE = Cast((USUAL,), living_room.SETTING, "tuning")
MAX_REPAIRS_IN_A_ROW = 12
# After this many, a name that isn't getting through is put in a sentence.
LONE_WORD_TRIES = 3
# And after this many they stop answering its guesses, and say the move again.
ANSWERING_TRIES = 6
SECONDS_BETWEEN_UTTERANCES = 1.0
SILENCE_SECONDS = 4.0
# What people fall back on when their own words aren't getting through.
_PLAINLY = {
    "ask": "{other}, do you have any {ranks}?",
    "go_fish": "No, go fish.",
    "give": "Yes, I have {count}.",
    "lucky": "I got what I asked for!",
    "miss": "No luck, I missed.",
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
    def __init__(
        self,
        dealer: Dealer,
        rules: Rules,
        seed: int,
        *,
        steady_voices: bool = False,
        cast: Cast = ONE_VOICE,
        recogniser: Recogniser = OURS,
    ) -> None:
        self.dealer, self.tally = dealer, Counter[str]()
        self._chance, self._room, self._segmenter = random.Random(seed), Room(cast.setting, seed), Segmenter(early=True)
        self._habits = Habits(cast, dealer.players, seed, steady=steady_voices)
        self._referee, self.reports = dealt_game(rules, dealer.players, engine=recogniser.engine)
        self._turns = TurnTaker(self._referee, self._segmenter)
        self._written, self._truths = dealt_game(rules, dealer.players)
        self._said: list[Said] = []

    def play(self) -> bool:
        """Whether it ended on the true score."""
        self._wait(SILENCE_SECONDS)
        unsaid: Move | None = None
        for move in self.dealer.moves():
            texts = utterances_for(move, self.dealer.preset, self._chance)
            if unsaid and move.kind == "miss":
                # A shake of the head did for "go fish".
                texts = ["I didn't get it."]
                self.tally["skipped"] += 1
            elif unsaid:
                self._make(unsaid, "Go fish.")
            unsaid = move if move.kind == "go_fish" and self.dealer.stock and self._habits.skips() else None
            for text in () if unsaid else texts:
                self._make(move, text, may_vary=len(texts) == 1)
        return bool(self.reports[-1]["state"]["over"] and self.reports[-1]["state"]["score"] == self.dealer.score)

    def _make(self, move: Move, text: str, *, may_vary: bool = False) -> None:
        before, asks_before = self._truths[-1], _asks_heard(self._written)
        said, plainly = self._habits.worded(move, text, self.dealer.preset) if may_vary else (text, text)
        self._written.typed(plainly)
        if text == "...":
            self._wait(SILENCE_SECONDS)
            self._referee.silence()
            return
        self._said.append(Said(move, plainly, before, self._truths[-1], asks_before))
        self.tally["moves"] += 1
        self._hear(self._room.with_noise(self._habits.first_try(move, said, self._room)))
        if move.kind == "ask" and (gap := self._habits.gap_before_a_quick_answer()):
            # Nobody has waited to hear the ask read back.
            self._wait(gap)
            return
        self._finish_speaking()
        if (chatter := self._habits.chatter(self._room)) is not None:
            self._hear(self._room.with_noise(chatter))
            self._finish_speaking()
            self.tally["chatter"] += 1
        for attempt in range(1, MAX_REPAIRS_IN_A_ROW + 1):
            if _agree(self.reports[-1], self._truths[-1]):
                return
            # If the referee has taken back too much, they go over those moves again.
            now = self.reports[-1]["state"], _asks_heard(self._referee)
            stood_at = (said for said in reversed(self._said) if (said.before["state"], said.asks_before) == now)
            again = next(stood_at, self._said[-1])
            kind, repair = self._repair(again, attempt)
            self.tally.update(("repairs", kind))
            self._hear(self._room.carrying(self._habits.spoken(again.move.player, repair, attempt)))
            self._finish_speaking()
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
        if is_unmoved and (self._is_beside_the_point(move) or (attempt > ANSWERING_TRIES and "guess" in now)):
            return "repeats", self._plainly(move)
        is_about_the_count = move.kind == "give" and now.get("guess", {}).get("count")
        if "guess" in now and (
            is_unmoved or is_about_the_count or now["state"] == truth["state"] or now["guess"]["intent"] == "undo"
        ):
            is_right = not is_unmoved if now["guess"]["intent"] == "undo" else _is_true(now["guess"], move)
            return "answers", "Yes, that's right." if is_right else "No, that's wrong."
        if now["expects"] == "rank" and (is_unmoved or move.kind == "drawn_book"):
            return "answers", f"{PLURAL[move.rank].capitalize()}."
        if now["expects"] == "player" and is_unmoved and move.kind == "ask" and attempt > LONE_WORD_TRIES:
            return "repeats", self._plainly(move)
        if now["expects"] == "player" and is_unmoved:
            return "answers", f"{move.other if move.kind == 'ask' else move.player}."
        if now["expects"] == "count" and move.kind == "give":
            return "answers", f"I have {COUNTS[move.count]}."
        if ask and true_ask and move.kind == "ask" and ask["player"] == move.other and attempt < 3:
            return "corrections", f"No, I said {PLURAL[move.rank]}."
        if not is_unmoved or now["expects"] not in (before["expects"], "ask", "reply"):
            return "corrections", "Undo." if attempt % 2 else "Take that back."
        return "repeats", text if attempt % 2 or truth["expects"] == "count" else self._plainly(move)

    def _plainly(self, move: Move) -> str:
        return _PLAINLY.get(move.kind, "{player} has a {book} of {ranks}.").format(
            player=move.player,
            other=move.other,
            ranks=PLURAL[move.rank],
            count=COUNTS.get(move.count),
            book=self._referee.step.rules.book_word,
        )

    def _is_beside_the_point(self, move: Move) -> bool:
        """Nobody who has just laid jacks answers "Whose fours?", and a groundless suspicion is played past."""
        referee = self._referee.host.referee
        question = referee.position.talk.question if referee else None
        if question and type(question) is DidItHappen:
            return True
        about = question.about if question and type(question) is WhichPlayer else None
        return about is not None and isinstance(about, Laying) and about.rank not in (None, move.rank)

    def _whose_turn(self, move: Move) -> str | None:
        """The answer if the referee's question is about the asker. Its JSON can't tell that from the one asked."""
        referee = self._referee.host.referee
        question = referee.position.talk.question if referee else None
        if question is None or move.kind != "ask":
            return None
        if type(question) is WhoIsAsking:
            return f"It's {move.player}'s turn."
        if type(question) is DidItHappen:
            return "No, that's wrong."
        earlier = question.earlier if isinstance(question, DidYouSay) else None
        named = question.about.player if question.about and earlier else question.player
        if type(question) is IsItTheirTurn or (earlier and type(earlier) is WhoIsAsking):
            return "Yes, that's right." if named == move.player else "No, that's wrong."
        return None

    def _finish_speaking(self) -> None:
        self._wait(SECONDS_BETWEEN_UTTERANCES)
        if self._segmenter.is_speaking:
            self._wait(SECONDS_BETWEEN_UTTERANCES)

    def _wait(self, seconds: float) -> None:
        self._hear(self._room.pause(seconds))

    def _hear(self, sound: Samples) -> None:
        for clip in self._segmenter.feed(sound):
            if event := self._turns.take(clip):
                self._referee.take(event)
            self._referee.replied()


def _asks_heard(session: Session) -> int:
    events = session.host.referee.position.log.events_after(0) if session.host.referee else []
    return sum(isinstance(event, Ask) for event in events)


def _agree(report: Json, truth: Json) -> bool:
    """An offer to score a book may be open on one side only, since playing on closes it."""
    is_waiting = "guess" in report or report["expects"] in ("rank", "player", "count", "nothing")
    # What becomes of "Play again?" is no part of the game.
    is_waiting &= not truth["state"]["over"]
    return bool(report["state"] == truth["state"] and (not is_waiting or report["expects"] == truth["expects"]))


def _is_true(guess: Json, move: Move) -> bool:
    kind = "book" if move.kind.endswith("book") else move.kind
    truth = {"player": move.other if kind == "ask" else move.player, "rank": move.rank, "count": move.count}
    parts_agree = all(guess.get(part) in (None, value) for part, value in truth.items())
    # A miss may be the first that is heard of a "go fish" that was only a shake of the head.
    return parts_agree and guess["intent"] in (kind, "rank", "player", "count", *["go_fish"] * (kind == "miss"))
