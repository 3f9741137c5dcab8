"""Typed games at tables that don't narrate, and where nobody answers a question before the count-up."""

import argparse
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from assistant.session.autosave import Autosave
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from assistant.views.report import Json
from simulation.players.dealer import Dealer, Move
from simulation.players.natural import NaturalTable, Remark
from simulation.rig import NAMES, PRESETS, dealt_game

GAMES = 300
# No seed from here on was used to set anything.
FIRST_HELD_OUT_SEED = 200_001
TURN_LINES = ("starts", "turn", "turn_after_all", "again_named")
SETTINGS = {"unknown": (False, False), "known": (True, False), "camera": (False, True), "known-camera": (True, True)}


@dataclass
class Outcome:
    preset: str
    tally: Counter[str] = field(default_factory=Counter)
    milliseconds: list[float] = field(default_factory=list)
    transcript: list[str] = field(default_factory=list)

    def count(self, what: str, is_so: object) -> None:
        self.tally.update({what: bool(is_so), f"of {what}": 1})


class FollowedGame:
    def __init__(self, seed: int, setting: str, purpose: str, autosave: Autosave | None = None) -> None:
        self._are_speakers_known, has_a_camera = SETTINGS[setting]
        self.dealer = dealer = Dealer(PRESETS[seed % 3], NAMES[: 2 + seed // 3 % 4], seed)
        self.table, self.outcome = (
            NaturalTable(dealer, seed, purpose, has_a_camera=has_a_camera),
            Outcome(dealer.preset),
        )
        self.session, self.reports = dealt_game(presets()[dealer.preset], dealer.players, autosave)
        # The last ask that was heard, and the player whom the referee has named since.
        self._asker, self._named = dealer.players[0], ""

    @property
    def state(self) -> Json:
        return dict(self.reports[-1]["state"])

    def play(self) -> Outcome:
        outcome, dealer = self.outcome, self.dealer
        for remark in self.table.remarks():
            self.hear(remark)
        said = [sentence for report in self.reports for sentence in report["say"]]
        outcome.tally["questions"] = sum(sentence.endswith("?") for sentence in said)
        outcome.tally["referee's words"] = sum(len(sentence.split()) for sentence in said)
        outcome.count("flagged", any(report["flags"] for report in self.reports))
        outcome.count("true unaided", self.state["over"] and self.state["score"] == dealer.score)
        outcome.count("wrong result", self.state["over"] and self.state["score"] != dealer.score)
        for player, books in dealer.books.items():
            ours, true = Counter(self.state["books"][player]), Counter(books)
            outcome.tally["books placed"] += (ours & true).total() + min(ours[None], (true - ours).total())
            outcome.tally["of books placed"] += len(books)
        for text in self.table.count_up():
            self.hear(Remark(text), is_counted=False)
        result = self.state["over"], self.state["score"], self.state["winners"]
        outcome.count("true score", result == (True, dealer.score, dealer.winners))
        return outcome

    def deliver(self, remark: Remark) -> None:
        text = f"{remark.speaker}: {remark.text}" if remark.speaker and self._are_speakers_known else remark.text
        self.session.see([remark.sighting]) if remark.sighting else self.session.typed(text)
        self.answered()

    def answered(self) -> None:
        self.session.replied()
        turns = [each for each in self.session.step.lines if each.key in TURN_LINES]
        self._named = str(turns[-1].about["player"]) if turns else self._named

    def hear(self, remark: Remark, *, is_counted: bool = True) -> None:
        before, named_before, since, started = self.state, self._named, len(self.reports), time.perf_counter()
        self.deliver(remark)
        if remark.move and not remark.sighting:
            self.outcome.milliseconds.append(1000 * (time.perf_counter() - started))
        truth = f"[{remark.move.player} {remark.move.kind} {remark.move.rank}]" if remark.move else ""
        new = self.reports[since:]
        heard = "".join(f" ({each['heard']})" for each in new if each["heard"] not in (None, remark.text))
        reply = " ".join(sentence for each in new for sentence in each["say"])
        self.outcome.transcript.append(f"{truth} {remark.text or remark.sighting}{heard} -> {reply}")
        if is_counted and remark.speaker:
            self.outcome.tally.update({"lines": 1, "players' words": len(remark.text.split())})
        if remark.move and not remark.sighting:
            self._mark(remark.move, before, named_before, (new[-1]["understood"] if new else None) or {})

    def _mark(self, move: Move, before: Json, named_before: str, understood: Json) -> None:
        outcome, state = self.outcome, self.state
        if move.kind == "ask":
            outcome.count("asker", state["turn"] == move.player)
            if move.player != self._asker:
                # A name that comes only with the ask counts if none came before it.
                outcome.count("named", self._named)
                outcome.count("named rightly", (named_before or self._named) == move.player)
            self._asker, self._named = move.player, ""
        elif move.kind.endswith("book"):
            is_for_them = understood.get("intent") == "book" and understood["player"] == move.player
            has_gained = state["score"][move.player] > before["score"][move.player]
            theirs = state["books"][move.player]
            outcome.count("owner", (move.rank in theirs or None in theirs) and (is_for_them or has_gained))


def followed(seed: int, setting: str, purpose: str) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GOFISH_HOME"] = folder
        try:
            return FollowedGame(seed, setting, purpose, autosave := Autosave(Options())).play()
        finally:
            autosave.close()


def figures(outcomes: Iterable[Outcome]) -> dict[str, float]:
    tally = sum((each.tally for each in outcomes), Counter[str]())
    shares = {what: 100 * tally[what] / tally[of] for of in list(tally) if (what := of.removeprefix("of ")) != of}
    questions, words = 100 * tally["questions"] / tally["lines"], tally["referee's words"] / tally["players' words"]
    return shares | {"questions per 100 lines": questions, "words for each of theirs": words}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.following", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--settings", nargs="+", choices=SETTINGS, default=list(SETTINGS))
    parser.add_argument("--check", action="store_true", help="use the seeds and wordings that are for setting things")
    parser.add_argument("--show", type=int, metavar="SEED", help="print one game")
    parser.add_argument("--cores", type=int, default=2)
    options = parser.parse_args()
    purpose, first = ("check", 0) if options.check else ("held-out", FIRST_HELD_OUT_SEED)
    for setting in options.settings:
        if options.show is not None:
            print(*followed(options.show, setting, purpose).transcript, sep="\n")
            continue
        with ProcessPoolExecutor(options.cores) as pool:
            seeds = range(first, first + options.games)
            outcomes = list(pool.map(partial(followed, setting=setting, purpose=purpose), seeds))
        for preset in (*PRESETS, "all"):
            found = figures(each for each in outcomes if preset in (each.preset, "all"))
            print(f"{setting}, {preset}:", ", ".join(f"{what} {figure:.2f}" for what, figure in found.items()))
        centiles = statistics.quantiles([ms for each in outcomes for ms in each.milliseconds], n=100)
        print(
            f"{setting}: a move takes {centiles[49]:.1f} ms, and {centiles[98]:.1f} at the 99th percentile", flush=True
        )
        if wrong := [seed for seed, each in zip(seeds, outcomes, strict=True) if not each.tally["true score"]]:
            print(f"{setting}: the count-up failed for seeds {wrong}")


if __name__ == "__main__":
    main()
