"""A beginner plays real cards against grown-ups, with the coach. Only what is said aloud passes between them."""

import random
import re
from collections import Counter
from collections.abc import Callable

from assistant.activities.setup.plan import Choices
from assistant.activities.teaching.coach import CoachedHost
from assistant.activities.teaching.progress import Learners
from assistant.devices.device import Shown
from assistant.language.pack import chosen_pack
from assistant.messages.meanings import Player
from assistant.session.session import Session
from assistant.storage.rules_files import presets
from simulation.players.beginner import SLIPS, Beginner
from simulation.players.dealer import Dealer, Move
from simulation.players.wordings import COUNTS, PLURAL
from simulation.rig import Reports, remembering_parser, whisper

GROWN_UPS = ("Mum", "Grandpa", "Dad")
MOST_TRIES = 12
COACHING = re.compile(r"(teach|cue|nudge|words|hint)_|resting")


class DeadEnd(Exception):
    pass


class CoachedGame:
    def __init__(self, child: Beginner, learners: Learners, preset: str, seed: int) -> None:
        seats = [child.name, *GROWN_UPS[: 1 + seed % 3]]
        random.Random(seed).shuffle(seats)
        self.child, self.dealer, self.tally = child, Dealer(preset, seats, seed), Counter[str]()
        # Each reply as it would be spoken, with a chance for the child to speak after it.
        self.replies: list[str] = []
        choices = Choices(presets(), tuple(map(Player, seats)), seats[0], presets()[preset])
        self._reports = Reports(self._note)
        host = CoachedHost(choices, learners, chosen_pack(), seed=seed)
        self._session = Session(host, remembering_parser(), whisper, [self._reports], seed=seed, has_a_clock=True)

    def play(self) -> None:
        """Raises DeadEnd unless it ends on the true score."""
        self._session.open()
        self._let_it_finish()
        for move in self.dealer.moves():
            self._childs(move) if move.player == self.child.name else self._make(move)
        state = self._reports.all[-1]["state"]
        if not (state["over"] and state["score"] == self.dealer.score):
            raise DeadEnd(f"It ended on {state['score']}, not {self.dealer.score}: {self.replies[-6:]}")

    def _note(self, shown: Shown) -> None:
        step, said = shown.step, shown.said
        self.tally["coaching"] += sum(bool(COACHING.match(each.key)) for each in step.lines)
        self.tally["praise"] += sum(each.key.startswith("praise_") for each in step.lines)
        self.replies += [" ".join(said)] * bool(said)
        self.child.listen(said)

    def _say(self, text: str) -> None:
        self._session.typed(text)
        self._session.replied()
        self._let_it_finish()

    def _let_it_finish(self) -> None:
        while self._session.step.continues:
            self._session.silence()

    def _wait(self, seconds: float) -> None:
        while (patience := self._session.step.patience_seconds) is not None and seconds >= patience:
            seconds -= patience
            self._session.silence()
            self._let_it_finish()

    def _until(self, is_ready: Callable[[], bool], move: Move) -> None:
        """A child who doesn't know what to do waits, and in the end asks."""
        for tries in range(MOST_TRIES):
            if is_ready():
                return
            self._wait(self._session.step.patience_seconds or 0) if tries % 4 < 3 else self._say("What do I do?")
        raise DeadEnd(f"{move} was never explained: {self.replies[-4:]}")

    def _childs(self, move: Move) -> None:
        child = self.child
        if move.kind == "miss":
            self._wait(self._session.step.patience_seconds or 0)
            return
        if move.kind == "lucky" and self.dealer.preset == "ocean":
            return
        if self.dealer.preset == "pairs" and move.kind == "caught_book":
            return
        # In pairs the lucky card makes a pair, and that is what they are told to say.
        skill = {"give": "answer", "go_fish": "answer"}.get(move.kind, move.kind)
        skill = "book" if skill.endswith("book") or (skill, self.dealer.preset) == ("lucky", "pairs") else skill
        if skill not in child.knows and move.kind in ("dealt_book", "drawn_book", "caught_book"):
            # Nothing can tell the referee of a book that its owner doesn't know about, so a grown-up spots it.
            self.tally["spotted by a grown-up"] += 1
            self._say(
                f"{child.name} has a {'pair' if self.dealer.preset == 'pairs' else 'book'} of {PLURAL[move.rank]}."
            )
            return
        self._until(lambda: skill in child.knows, move)
        if skill in ("ask", "answer"):
            self._wait(child.thinking_seconds())
        if "I'll wait" in child.last_reply:
            self._say("Carry on.")
        if aside := child.distraction():
            self._say(aside)
        if child.odds(SLIPS):
            self.tally["slips"] += 1
            self._slip(move)
        else:
            self._make(move)

    def _slip(self, move: Move) -> None:
        """Each is put right only by doing what the referee then says, or by owning up."""
        unheld = [rank for rank in self.dealer.ranks if not self.dealer.held(move.player, rank)]
        if move.kind == "ask" and self.child.odds(0.5):
            self._say(f"Do you have any {PLURAL[move.rank]}?")
            if "Who are you asking?" in self.child.last_reply:
                self._say(f"{move.other}.")
            return
        if move.kind == "ask" and unheld:
            ranks = PLURAL[self.child.chance.choice(unheld)]
            self._say(f"{move.other}, do you have any {ranks}?")
            if self._reports.all[-1]["expects"] != "yes_no":
                self._say(f"{move.player} doesn't even have {ranks}.")
            for _ in range(MOST_TRIES):
                if self._reports.all[-1]["expects"] != "yes_no":
                    break
                self._say("No." if re.search(r"hide|in your hand when|Did I miss", self.child.last_reply) else "Yes.")
            if self._reports.all[-1]["state"]["ask"] or "ask" not in self.child.last_reply.lower():
                raise DeadEnd(f"A slip got no second try: {self.replies[-4:]}")
        elif move.kind == "give":
            self._say("Go fish!")
            self._say(f"Oops, I have {COUNTS[move.count]}.")
            return
        self._make(move)

    def _make(self, move: Move) -> None:
        is_the_child, book = move.player == self.child.name, "pair" if self.dealer.preset == "pairs" else "book"
        ranks = PLURAL[move.rank]
        match move.kind:
            case "ask":
                self._say(f"{move.other}, do you have any {ranks}?")
            case "go_fish":
                self._say("Go fish!")
            case "give":
                self._say("Here you go.")
                if "How many" in self.child.last_reply:
                    self._say(f"{COUNTS[move.count]}.")
            case "lucky" if self.dealer.preset != "ocean":
                self._say(f"I have a pair of {ranks}!" if book == "pair" and is_the_child else "I got it!")
            case "miss":
                self._wait(self._session.step.patience_seconds or 0)
            case "dealt_book":
                self._say(f"{move.player} has a {book} of {ranks}.")
            case "drawn_book" | "caught_book" if not (book == "pair" and move.kind == "caught_book"):
                self._say(f"I have a {book}!" if is_the_child else f"I have a {book} of {ranks}.")
                if "of what?" in self.child.last_reply:
                    self._say(f"{ranks}.")
                if "Whose" in self.child.last_reply:
                    self._say(f"{move.player}'s.")
