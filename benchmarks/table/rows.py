"""Each measure of the table: its target, and how to get one recogniser's cell."""

import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from timeit import timeit
from typing import NamedTuple

from assistant.game.rules import Rules
from assistant.hearing.recordings import hear_recording
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.storage.rules_files import presets
from benchmarks import honesty, words
from benchmarks.spoken_games import GaveUp, SpokenGame
from benchmarks.table import clips, live, plain_whisper
from benchmarks.table.clips import Case, Cast
from benchmarks.table.recognisers import OURS, Recogniser
from simulation.players.dealer import Dealer
from simulation.rig import PRESETS

TIMED_CLIPS, QUIET_MINUTES = 30, 2


class Row(NamedTuple):
    title: str
    target: str
    measure: Callable[[Recogniser, Cast], str]
    has_baselines: bool = True


def _shares(tally: Counter[str]) -> str:
    right, wrong, count = tally["right"], tally["wrong"], tally.total()
    return f"{right / count:.1%} right, {wrong / count:.1%} wrong ({right} and {wrong} of {count})"


def _of(cases: Callable[[Cast], Iterable[Case]]) -> Callable[[Recogniser, Cast], str]:
    return lambda recogniser, cast: _shares(Counter(clips.outcome(case, recogniser) for case in cases(cast)))


def _worst_voice(recogniser: Recogniser, cast: Cast) -> str:
    tallies: dict[str, Counter[str]] = {}
    for case in clips.short_answers(cast):
        tallies.setdefault(case.speaker, Counter())[clips.outcome(case, recogniser)] += 1
    worst = min(tallies, key=lambda voice: tallies[voice]["right"])
    return f"{worst}: {_shares(tallies[worst])}; all: {_shares(sum(tallies.values(), Counter()))}"


def _acted_on(recogniser: Recogniser, cast: Cast) -> str:
    tally = Counter(clips.outcome(case, recogniser) for case in words.cases(*words.CHATTER_AND_NOISE, use=cast.use))
    return f"{tally['wrong'] / tally.total():.1%} ({tally['wrong']} of {tally.total()})"


def _honesty(*, of_children: bool) -> Callable[[Recogniser, Cast], str]:
    def measure(recogniser: Recogniser, cast: Cast) -> str:
        claims = (clips.claim(clips.heard(case, recogniser), case) for case in words.mixed(cast.use, of_children))
        return honesty.described([each for each in claims if each])

    return measure


def _games(recogniser: Recogniser, cast: Cast) -> str:
    total, right, count = Counter[str](), 0, cast.games
    for seed in range(count):
        table = clips.TABLES[seed % len(clips.TABLES)]
        dealer = Dealer(PRESETS[seed % 3], table[: 2 + seed % 4], seed)
        game = SpokenGame(dealer, presets()[dealer.preset], seed, cast=cast, recogniser=recogniser)
        try:
            right += game.play()
        except GaveUp as failure:
            print(f"{recogniser.title}, game {seed}: {failure}", file=sys.stderr)
        print(f"{recogniser.title}, game {seed}: {dict(game.tally)}", file=sys.stderr, flush=True)
        total += game.tally
    repairs = 100 * total["repairs"] / total["moves"]
    return f"{right} of {count} on the true score; {repairs:.1f} repairs per 100, in {total['moves']} moves"


def _recognition_time(_: Recogniser, cast: Cast) -> str:
    """The two take turns, so that whatever else the machine does slows them alike."""
    engine, ours, plain = OURS.engine(), list[float](), list[float]()
    plain_whisper.network()
    for case in list(clips.asks(cast, 15))[:TIMED_CLIPS]:
        sound, context = case.sound(), Context(tuple(map(Player, case.players)), Rules())
        ours.append(timeit(partial(hear_recording, engine, sound, context), number=1))
        plain.append(timeit(partial(plain_whisper.transcribe, sound), number=1))
    our_ms, plain_ms = (1000 * statistics.median(each) for each in (ours, plain))
    return f"median {our_ms:.0f} ms, which is {our_ms / plain_ms:.2f} of {plain_ms:.0f} ms"


def _reply_delay(*_: object) -> str:
    delays = live.reply_delays_ms()
    print("Delays:", *sorted(map(round, delays)), file=sys.stderr)
    top = statistics.quantiles(delays, n=20, method="inclusive")[-1]
    return f"median {statistics.median(delays):.0f} ms, 95th percentile {top:.0f} ms, in {len(delays)} replies"


def _spoken_over(*_: object) -> str:
    delays, heard = zip(*live.interruptions(), strict=True)
    both = sum(delay <= 300 and is_heard for delay, is_heard in zip(delays, heard, strict=True))
    quick = f"{both} of {len(delays)} within 300 ms and heard"
    return f"median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms; {quick}; {sum(heard)} heard"


def _own_voice(*_: object) -> str:
    replies, moves = live.own_voice_heard()
    return f"{moves} moves in {replies} replies"


def _hour(*_: object) -> str:
    megabytes, share = live.long_listen()
    sizes = ", ".join(f"{megabytes[minute - 1]:.0f} MB after {minute} minutes" for minute in (10, 30, 60))
    return f"{sizes}; at most {max(megabytes):.0f} MB; {share:.1%} of a core"


def _quiet(*_: object) -> str:
    return f"{live.long_listen(QUIET_MINUTES)[1]:.1%} of a core"


def _real(group: str) -> Callable[[Recogniser, Cast], str]:
    return _of(lambda cast: words.cases(group, use=cast.use))


def _asks(decibels: float | None) -> Callable[[Recogniser, Cast], str]:
    return _of(lambda cast: clips.asks(cast, decibels))


ROWS = {
    "adults": Row("real rank words, adults", "98% right, at most 1% wrong", _real("adults' ranks")),
    "children": Row("real rank words, children", "95% right, at most 2% wrong", _real("children's ranks")),
    "yes-no": Row('real "yes" and "no"', "", _real("yes and no")),
    "chatter": Row("real chatter and noise acted on", "at most 0.5%", _acted_on),
    "odds-adults": Row("the odds given, adults", "as often right", _honesty(of_children=False), False),
    "odds-children": Row("the odds given, children", "as often right", _honesty(of_children=True), False),
    "pictures": Row(
        "synthetic lone jack, queen, king and ace", "95% right, at most 1% wrong", _of(clips.picture_cards)
    ),
    "clean": Row("synthetic asks, clean", "99% right, at most 1% wrong", _asks(None)),
    "15dB": Row("synthetic asks, 15 dB", "98% right, at most 1% wrong", _asks(15)),
    "10dB": Row("synthetic asks, 10 dB", "96% right, at most 1% wrong", _asks(10)),
    "5dB": Row("synthetic asks, 5 dB", "90% right, at most 1% wrong", _asks(5)),
    "nameless": Row("synthetic asks with no name, 15 dB", "", _of(clips.nameless_asks)),
    "counts": Row("synthetic counts of books, 15 dB", "", _of(clips.counts_of_books)),
    "answers": Row("synthetic short answers, the worst voice", "97% right", _worst_voice),
    "games": Row("whole games", "all on the true score, at most 5 repairs per 100 moves", _games),
    "time": Row(
        "recognising an ask, with its speaker", "at most 0.18 of plain whisper-base's time", _recognition_time, False
    ),
    "delay": Row("end of speech to first sound", "median 350 ms, 95th percentile 700 ms", _reply_delay, False),
    "over": Row("spoken over", "18 of 20 stop within 300 ms, and are heard", _spoken_over, False),
    "echo": Row("its own voice looped back for a whole game", "no move", _own_voice, False),
    "quiet": Row("a quiet room, for two minutes", "under 10% of a core", _quiet, False),
    "hour": Row("an hour of listening", "flat and under 700 MB; under 10% of a core", _hour, False),
}
# These take an hour or more between them, so they are run only by name.
LONG = ("games", "echo", "hour")
