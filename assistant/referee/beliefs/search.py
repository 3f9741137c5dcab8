"""Finds the ways that histories can explain one clue, filling in whatever must have gone unheard before it."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from assistant.game.events import End, FirstTo, Give, GoFish, HandIs, ScoreIs, StockIs, TurnIs
from assistant.referee.beliefs import answering, asking, laying
from assistant.referee.beliefs.cards import TINY, odds_below
from assistant.referee.beliefs.clues import (
    Answered,
    Asked,
    Clue,
    Fished,
    HandTold,
    Laid,
    NotLaid,
    Paused,
    Stated,
    TurnTold,
)
from assistant.referee.beliefs.habits import Habit
from assistant.referee.beliefs.history import History, Scene, Stage

# The search leaves out whatever is this much less likely than its best, and stops after this many steps.
FAINTEST, MOST_STEPS = 3e-4, 110
# No clue is explained by more lost utterances than this.
MOST_LOST = 3
# How likely each kind of clue usually is, when it is in its place. A doubtful one is weighed against this.
_USUAL = {Asked: 0.05, Answered: 0.4, Fished: 0.1, Laid: 0.03}
# The ears act on what has these odds. Of the doubt that is left then, only this share is that it was no move at all.
SURE, CHATTER_IF_SURE = 0.5, 0.02
# That the ears were sure of a move which was never made.
NEVER_SAID = 3e-4
# Of stray words that could pass for an answer, the share that are any one number.
A_NUMBER = 0.1
# That a count of cards is of a hand which has had no part in the last ask, and that it is far from what was reckoned.
ANOTHER_HAND, UNRECKONED = 0.05, 1e-3
# These leave the turn and the hands as they were.
ASIDES = (StockIs, ScoreIs, FirstTo, End)


def explanations(histories: Sequence[History], scene: Scene, clue: Clue) -> list[History]:
    """Best first, so that however many ways there are, the work is bounded."""
    starts = [each._replace(lost=0, slip=0.0, has_ignored=False, was_plain=each.is_plain(scene)) for each in histories]
    if isinstance(clue, Paused | Stated | HandTold | NotLaid):
        return [found for each in starts for found in _aside(each, scene, clue)]
    found = [each for start in starts for each in _out_of_place(start, scene, clue)]
    order, best = count(), max((each.weight for each in found), default=0.0)
    waiting = [(-each.weight, next(order), each) for each in starts]
    heapq.heapify(waiting)
    for step in count():
        if not waiting:
            break
        history, floor = heapq.heappop(waiting)[2], best * FAINTEST
        is_out_of_time = step >= MOST_STEPS * (1 if any(not each.has_ignored for each in found) else 3)
        if (history.weight < floor or is_out_of_time) and not history.is_plain(scene):
            continue
        for each in _in_place(history, scene, clue):
            found.append(each)
            best = max(best, each.weight)
        for each in _unheard(history, scene, clue, best * FAINTEST / _likeliest(clue)):
            if each.lost <= MOST_LOST:
                heapq.heappush(waiting, (-each.weight, next(order), each))
    return found or [each._replace(has_ignored=True) for each in starts]


def _likeliest(clue: Clue) -> float:
    return 0.3 if isinstance(clue, Asked) and clue.rank else 1.0


def _unheard(history: History, scene: Scene, clue: Clue, floor: float) -> Iterator[History]:
    """Each thing that may happen next with nothing heard."""
    match history.stage:
        case Stage.PASSING:
            yield from asking.turn_reached(history, scene, floor)
        case Stage.ASKING if history.weight * history.habits.rate(Habit.UNHEARD_ASK) * scene.ease_of_losing >= floor:
            yield asking.unheard_ask(history, scene)
        case Stage.ANSWERING if not (isinstance(clue, TurnTold) and clue.overrules):
            yield from answering.unheard_answers(history, scene, floor)
        case Stage.DRAWING:
            yield from answering.unheard_draws(history, scene, floor, may_call_a_book=isinstance(clue, Laid))
        case Stage.SORTING:
            yield laying.sorted_in_silence(history, scene)


def _in_place(history: History, scene: Scene, clue: Clue) -> Iterator[History]:
    match clue, history.stage:
        case Asked(), Stage.ASKING:
            yield from asking.heard_asking(history, scene, clue)
        case Answered(), Stage.ANSWERING:
            yield from answering.heard_answering(history, scene, clue)
        case Fished(), Stage.DRAWING:
            yield from answering.heard_fishing(history, scene, clue)
        case Laid(), Stage.SORTING:
            assert history.gain is not None
            unweighed = history.times(1 / (history.gain.odds + TINY))
            yield from laying.called_at_once(unweighed, scene, clue, history.gain, history.passes_to)
        case Laid(), Stage.DRAWING:
            yield from _drawn_book(history, scene, clue)
        case TurnTold(), Stage.ANSWERING if scene.players[history.seat] == clue.player:
            yield history
        case TurnTold(player=str(player)), Stage.ASKING if scene.players[history.seat] == player:
            named = history._replace(stage=Stage.PASSING, named=history.seat)
            yield named if history.log.state.possible_turns == (player,) else named.told(scene, TurnIs(player))


def _drawn_book(history: History, scene: Scene, clue: Laid) -> Iterator[History]:
    rules, (gain, luck) = scene.rules, answering.the_draw(history, scene)
    is_lucky = history.ask is not None and history.ask.event.rank == clue.rank and rules.lucky_draw_asks_again
    passes_to = history.seat if rules.drawn_book_asks_again or is_lucky else history.passes_to
    unsaid = history.habits.rate(Habit.SILENT_LUCK)
    yield from laying.called_at_once(history, scene, clue, gain.where(1 - luck * (1 - unsaid)), passes_to)


def _out_of_place(history: History, scene: Scene, clue: Clue) -> Iterator[History]:
    """The explanations in which the game doesn't move on from where it stood."""
    match clue, history.stage:
        case Asked(), Stage.ANSWERING:
            yield from asking.asked_again(history, scene, clue)
        case Answered(), Stage.DRAWING:
            yield from answering.changed_answer(history, scene, clue)
        case Laid(), Stage.SORTING:
            yield from laying.called_late(
                laying.sorted_in_silence(history, scene, instead_of_another=True), scene, clue
            )
            if clue.rank and (put_right := asking.misheard(history, scene, clue.rank)):
                yield from _book_of_a_misheard_ask(history, put_right, scene, clue)
        case Laid(), _:
            yield from laying.called_late(history, scene, clue)
        case TurnTold(player=str(player)), _:
            yield _overruled(history, scene, clue, player)
    if isinstance(clue, Asked | Answered | Fished | Laid) and not (clue.player and clue.odds >= SURE):
        yield _ignoring(history, clue)


def _book_of_a_misheard_ask(history: History, put_right: History, scene: Scene, clue: Laid) -> Iterator[History]:
    given = next(
        (each for each in history.log.entries_after(put_right.log.length) if isinstance(each.event, Give)), None
    )
    if given and isinstance(given.event, Give):
        caught = answering.catching(put_right, scene, given.event.count)
        caught = laying.with_its_pair(caught._replace(log=caught.log.followed_by([given])), scene)
        yield from _in_place(caught, scene, clue) if caught.stage is Stage.SORTING else ()


def _ignoring(history: History, clue: Asked | Answered | Fished | Laid) -> History:
    ignored, usual, is_sure = history._replace(has_ignored=True), _USUAL[type(clue)], clue.odds >= SURE
    if isinstance(clue, Answered):
        ignored, usual = ignored.times(A_NUMBER if clue.count else 1.0), usual * (A_NUMBER if clue.count else 1.0)
        last = history.log.latest(lambda event: isinstance(event, Give | GoFish)) if history.ask else None
        is_due = history.stage is Stage.ANSWERING
        echoes = (
            (Give(None), Give(clue.count or getattr(last and last.event, "count", None)))
            if clue.has_any
            else (GoFish(),)
        )
        if not is_due and last and last.event in echoes and is_sure:
            echo = history._replace(has_ignored=True).showing(Habit.ECHO)
            return echo.times(
                1 + clue.is_bare * history.habits.rate(Habit.STRAY_WORD) / history.habits.rate(Habit.ECHO)
            )
        if clue.is_bare and is_sure:
            return ignored.showing(Habit.STRAY_WORD)._replace(has_skipped=history.has_skipped or is_due)
    if isinstance(clue, Fished) and history.stage not in (Stage.DRAWING, Stage.ANSWERING):
        # "I got it" and "Your turn" are said of many things.
        return ignored.showing(Habit.STRAY_WORD)
    odds = usual * max(
        (1 - clue.odds) * (CHATTER_IF_SURE if is_sure else 1),
        NEVER_SAID * (1e-6 if isinstance(clue, Asked | Laid) else 1),
    )
    return ignored._replace(weight=history.weight * odds, has_skipped=history.has_skipped or is_sure)


def _overruled(history: History, scene: Scene, clue: TurnTold, player: str) -> History:
    """The table's word wins, even where nothing explains it."""
    is_answer_lost = history.stage is Stage.ANSWERING and not clue.overrules
    if history.stage is Stage.SORTING:
        history = laying.sorted_in_silence(history, scene)
    elif history.stage is Stage.DRAWING:
        history = history._replace(cards=answering.the_draw(history, scene)[0].made())
    seat = scene.players.index(player)
    history = history._replace(
        stage=Stage.PASSING, seat=seat, named=seat, has_skipped=history.has_skipped or is_answer_lost
    )
    return history.told(scene, TurnIs(player)).times(asking.OUT_OF_TURN)


def _aside(history: History, scene: Scene, clue: Paused | Stated | HandTold | NotLaid) -> Iterator[History]:
    if history.stage is Stage.SORTING and not (isinstance(clue, Stated) and isinstance(clue.event, FirstTo | StockIs)):
        is_counted = isinstance(clue, HandTold | NotLaid)
        history = laying.sorted_in_silence(history, scene) if is_counted or not history.is_plain(scene) else history
    match clue:
        case HandTold():
            yield from _hand_counted(history, scene, clue)
        case NotLaid():
            yield laying.denied(history, scene, clue)
        case Stated(StockIs(int(left)) as event):
            is_drawn = history.stage is Stage.DRAWING and history.cards.stock > 0.5
            odds = _odds_of(left + is_drawn, history.cards.stock, history.cards.variances[-1] + 0.25)
            yield history._replace(cards=history.cards.with_stock(left + is_drawn)).told(scene, event).times(odds)
        case Stated(ScoreIs(player, books) as event):
            seat, theirs = scene.players.index(player), [book for book in history.books if book.player == player]
            called = len(theirs) - sum(book.player == player for book in history.uncalled)
            expected = called + float(history.cards.uncalled_books[:, seat].sum())
            odds = _odds_of(books, expected, history.cards.variances[len(scene.players) + seat] + 0.05)
            yield history.told(scene, event).times(odds)
        case Stated(event):
            yield history.told(scene, event)
        case _:
            yield history


def _hand_counted(history: History, scene: Scene, clue: HandTold) -> Iterator[History]:
    cards, involved = history.cards, np.full(len(scene.players), ANOTHER_HAND)
    involved += history.turn_odds() * (0.05 if history.stage is Stage.ANSWERING else 0.6)
    if history.ask:
        involved += history.ask.targets * (0.1 if history.stage is Stage.DRAWING else 1.0)
        involved[scene.players.index(history.ask.event.asker)] += 0.05 if history.stage is Stage.ANSWERING else 0.6
    for seat, odds in enumerate(scene.odds_for(clue) * involved):
        if not odds or seat in history.gone:
            continue
        event, is_drawing = (
            HandIs(scene.players[seat], clue.count),
            history.stage is Stage.DRAWING and seat == history.seat,
        )
        if clue.count is None:
            # It is only worth saying of a hand that might have been empty.
            counted, odds = cards, odds * (cards.odds_of_an_empty_hand(seat) + ANOTHER_HAND)
        else:
            left = max(0, clue.count - (is_drawing and cards.stock > 0.5))
            fits = (
                _odds_of(left, cards.hand(seat), cards.hand_variance(seat))
                if left
                else cards.odds_of_an_empty_hand(seat)
            )
            counted, odds = cards.with_hand(seat, left), odds * (fits + UNRECKONED)
        yield history._replace(cards=counted).told(scene, event).times(odds)


def _odds_of(count: int, mean: float, variance: float) -> float:
    return odds_below(count + 0.5, mean, variance) - odds_below(count - 0.5, mean, variance) + UNRECKONED
