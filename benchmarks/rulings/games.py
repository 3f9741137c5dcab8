"""Tells the referee a game as text, and checks what it flags."""

import random
import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

from assistant.game.deduction.findings import finding_at
from assistant.game.log import Log
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import WhichPlayer
from assistant.referee.questions.turns import IsItTheirTurn
from assistant.session.session import Session
from assistant.views.report import Json
from benchmarks.rulings.judges import by_brute_force, by_integer_program
from benchmarks.rulings.tables import honest_dealer, random_house_rules, rules_of
from benchmarks.typed_games import Disagreement, play_out
from simulation.players.dealer import RANKS, Dealer, Move
from simulation.players.slips import KINDS, RATES, SlippingDealer
from simulation.players.wordings import utterances_for
from simulation.rig import NAMES, PRESETS, dealt_game, remembering_parser

Judge = Callable[[Dealer, Sequence[Move], Collection[str]], bool]
# Every deal of these can be tried.
TINY_DECKS: tuple[Json, ...] = (
    {"ranks": RANKS[:3]},
    {"ranks": RANKS[:3]},
    {"ranks": RANKS[:2], "jokers": True},
    {"ranks": RANKS[:2], "exact_cards": True},
)


@dataclass
class Outcome:
    tally: Counter[str] = field(default_factory=Counter)
    milliseconds: list[float] = field(default_factory=list)


def honest_game(seed: int) -> Outcome:
    dealer = honest_dealer(seed)
    tally, log = play_out(dealer, rules_of(dealer), seed)
    return Outcome(tally, _timed(log) if seed % 10 == 0 else [])


def game_with_a_slip(seed: int) -> Outcome:
    """The kinds take turns. A late book is flagged only where there are penalties, so every preset has them here."""
    kind, preset, players = KINDS[seed % 3], PRESETS[seed // 3 % 3], NAMES[: 2 + seed // 9 % 4]

    def dealer_for(attempt: int) -> SlippingDealer:
        return SlippingDealer(preset, players, seed * 100 + attempt, {}, {kind: RATES[kind]})

    attempt = next(n for n in count() if list((trial := dealer_for(n)).moves()) and trial.slips)
    dealer = dealer_for(attempt)
    flags, log = _flags(dealer, seed, to_the_end=True)
    [slip], outcome = dealer.slips, Outcome(Counter({kind: 1}), _timed(log))
    if len(flags) > 1 or any(flag["player"] not in (None, slip.player) for _, flag in flags):
        raise Disagreement(f"Game {seed}: {slip} got {flags}")
    _check_against(by_integer_program, dealer, flags, seed)
    for _, flag in flags:
        outcome.tally.update([f"{kind} proved"] + [f"{kind} named"] * (flag["player"] is not None))
    return outcome


def tiny_game(seed: int) -> Outcome:
    """Anyone may slip in any way, any number of times."""
    chance = random.Random(f"tiny {seed}")
    house = {
        option: on
        for option, on in random_house_rules(chance).items()
        if option in ("turn_passes_to", "redraw_full_hand")
    }
    house |= chance.choice(TINY_DECKS)
    players = NAMES[: chance.randint(2, 3)]
    house["hand_size"] = chance.randint(1, 4 * len(house["ranks"]) // len(players))
    preset = chance.choice(PRESETS[:2] if house.get("exact_cards") else PRESETS)
    dealer = SlippingDealer(preset, players, seed, house, dict.fromkeys(KINDS, 0.2), most_slips=chance.randint(1, 4))
    flags, _ = _flags(dealer, seed, to_the_end=False)
    deck = "exact cards" if house.get("exact_cards") else "ranks"
    _check_against(by_brute_force, dealer, flags, seed)
    return Outcome(Counter({f"{deck}: games": 1, f"{deck}: impossible": len(flags)}))


def _flags(dealer: Dealer, seed: int, *, to_the_end: bool) -> tuple[list[tuple[int, Json]], Log]:
    """Each flag, with the length of the dealer's record when it was raised. The table lets every one go."""
    session, reports = dealt_game(
        rules_of(dealer, irregularities="penalties"), dealer.players, parser=remembering_parser()
    )
    chance, flags = random.Random(seed), []
    for move in dealer.moves():
        seen = len(reports)
        for text in utterances_for(move, dealer.preset, chance, dealer.house):
            session.typed(f"{move.player}: {text}" if move.kind == "ask" else text)
        _answer_checks(session, move)
        if new := [flag for report in reports[seen:] for flag in report["flags"]]:
            flags += [(len(dealer.record), flag) for flag in new]
            if not to_the_end:
                break
            session.typed("Why?")
            if not reports[-1]["say"]:
                raise Disagreement(f"Game {seed}: {new} has no reason")
            session.typed("Let it go.")
    if to_the_end and reports[-1]["state"]["score"] != dealer.score:
        raise Disagreement(f"Game {seed}: the referee has {reports[-1]['state']}, and the dealer {dealer.score}")
    assert session.host.referee is not None
    return flags, session.host.referee.position.log


def _answer_checks(session: Session, move: Move) -> None:
    """After a slip the referee's books are off, so it may doubt a true move or turn, or not know whose a book is."""
    while session.host.referee and (question := session.host.referee.position.talk.question):
        if isinstance(question, DidYouSay | IsItTheirTurn):
            is_said_twice = "is_another" in question.about.parts and move.kind != "dealt_book"
            session.typed("No." if is_said_twice else "Yes.")
        elif type(question) is WhichPlayer and move.kind.endswith("book"):
            session.typed(move.player)
        else:
            return


def _check_against(judge: Judge, dealer: Dealer, flags: list[tuple[int, Json]], seed: int) -> None:
    """What is impossible stays so, so it is enough to look at the flagged move and the one before it."""
    if not flags:
        if not judge(dealer, dealer.record, ()):
            raise Disagreement(f"Game {seed}: a slip could be proved, and wasn't flagged")
        return
    length, flag = flags[0]
    record = dealer.record[:length]
    if judge(dealer, record, ()):
        raise Disagreement(f"Game {seed}: {flag} at {record[-1]} isn't proved")
    if not judge(dealer, record[:-1], ()):
        raise Disagreement(f"Game {seed}: {flag} at {record[-1]} could have been proved sooner")
    suspects = [player for player in dealer.players if judge(dealer, record, [player])]
    if flag["player"] != (suspects[0] if len(suspects) == 1 else None):
        raise Disagreement(f"Game {seed}: {flag} at {record[-1]}, but the suspects are {suspects}")


def _timed(log: Log) -> list[float]:
    """Deduction alone, for each move of a fresh copy of the log."""
    milliseconds = []
    for entry in Log(log.first(0).state).then(*log.events_after(0)).entries_after(0):
        start = time.process_time()
        finding_at(entry)
        milliseconds.append((time.process_time() - start) * 1000)
    return milliseconds
