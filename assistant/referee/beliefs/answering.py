"""What comes of an ask: a handover, or a refusal and the draw."""

from collections.abc import Iterator

import numpy as np

from assistant.game.events import Give, GoFish, Lucky
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.referee.beliefs import asking, laying
from assistant.referee.beliefs.cards import TINY, Gain
from assistant.referee.beliefs.clues import Answered, Fished
from assistant.referee.beliefs.habits import Habit
from assistant.referee.beliefs.history import History, Scene, Stage
from assistant.referee.beliefs.spreads import Floats

# That an answer, or the luck of a draw, is told by somebody else.
FOR_ANOTHER = 0.01
# That a count is wrong, and that an answer names a rank other than the one asked for.
MISCOUNTED, OTHER_RANK = 1e-4, 0.002
# That a player lets the turn pass, not having seen that the draw earned another ask.
UNNOTICED = 0.01
# That a card is drawn, or none is, when the other had seemed certain.
LEAST_ODDS_OF_A_CARD = 0.002


def heard_answering(history: History, scene: Scene, clue: Answered) -> Iterator[History]:
    assert history.ask is not None
    if clue.rank and (put_right := asking.misheard(history, scene, clue.rank)):
        yield from heard_answering(put_right, scene, clue)
    ask, odds = history.ask, scene.odds_for(clue, for_another=FOR_ANOTHER).clip(FOR_ANOTHER)
    if ask.rank is None and ask.event.rank is None and scene.rank_index(clue.rank) is not None:
        history = asking.with_ask_completed(
            history._replace(ask=ask._replace(rank=scene.rank_index(clue.rank))), rank=clue.rank
        )
    elif clue.rank not in (None, ask.event.rank):
        history = history.times(OTHER_RANK)
    if ask.event.target is None and (clue.player or clue.voice) and (odds == 1).sum() == 1 and odds[history.seat] < 1:
        history = asking.with_ask_completed(history, target=scene.players[int(odds.argmax())])
    assert history.ask is not None
    habits = history.habits.after(Habit.ECHO, 0).after(Habit.STRAY_WORD, 0).after(Habit.CHANGED_ASK, 0)
    history = history._replace(ask=history.ask._replace(targets=ask.targets * odds), habits=habits).times(clue.odds)
    if clue.has_any:
        caught = catching(history.not_showing(Habit.SILENT_HANDOVER), scene, clue.count)
        yield laying.with_its_pair(caught.told(scene, Give(clue.count)), scene)
    else:
        yield from (each.told(scene, GoFish()) for each in refused(history.not_showing(Habit.UNHEARD_REFUSAL), scene))


def unheard_answers(history: History, scene: Scene, floor: float) -> Iterator[History]:
    if (silent := history.showing(Habit.SILENT_HANDOVER, scene.ease_of_missing)).weight >= floor:
        yield laying.with_its_pair(catching(silent, scene, None).supposing(Give(None)), scene)
    missed = history.showing(Habit.UNHEARD_REFUSAL, scene.ease_of_losing)._replace(lost=history.lost + 1)
    if missed.weight >= floor:
        yield from (each.supposing(GoFish()) for each in refused(missed, scene))


def changed_answer(history: History, scene: Scene, clue: Answered) -> Iterator[History]:
    """A child says no, and is then made to hand the cards over."""
    if clue.has_any and history.before_refusal and len(history.books) == len(history.before_refusal.books):
        waiting = history.before_refusal._replace(habits=history.habits, has_skipped=True)
        yield from heard_answering(waiting.showing(Habit.CHANGED_ANSWER), scene, clue)


def catching(history: History, scene: Scene, count: int | None) -> History:
    assert history.ask is not None
    ask, seat, cards, slip = history.ask, history.seat, history.cards, 0.0
    spreads, is_exact = cards.spreads, scene.rules.is_asked_for_by_suit(ask.event.rank)
    flow = spreads.catch(seat, only_one=is_exact)
    ways = ask.targets[flow.giver] * (_odds_of_the_card(history, is_exact)[flow.source, flow.giver])
    if count:
        ways = ways * np.where(flow.cards == count, 1.0, MISCOUNTED)
    if ask.rank is None:
        # Any card in the hand may have been the one asked for.
        ways = ways * spreads.in_hand[flow.source, seat] / max(1.0, cards.hand(seat))
        gain = Gain(cards, flow, slice(None), cards.odds[:, flow.source] * ways)
    else:
        ways = ways * (spreads.holds[flow.source, seat] + scene.slip)
        cards, slip = cards.allowing(
            ask.rank, np.bincount(flow.source, ways, len(spreads.counts)).astype(float), scene.slip
        )
        gain = Gain(cards, flow, slice(ask.rank, ask.rank + 1), cards.odds[ask.rank, flow.source][None] * ways)
    weight = history.weight * (gain.odds + 1e-6)
    passes_to = seat if scene.rules.catch_asks_again else (seat + 1) % len(scene.players)
    return history._replace(stage=Stage.SORTING, gain=gain, passes_to=passes_to, weight=weight, slip=slip)


def refused(history: History, scene: Scene) -> Iterator[History]:
    assert history.ask is not None
    ask, seats = history.ask, len(scene.players)
    lacks = 1 - _odds_of_the_card(history, scene.rules.is_asked_for_by_suit(ask.event.rank))
    ways = [((history.seat + 1) % seats, ask.targets)]
    if scene.rules.turn_passes_to == "asked":
        ways = [(seat, ask.targets * np.eye(seats)[seat]) for seat in range(seats) if ask.targets[seat]]
    for passes_to, targets in ways:
        cards, slip, likelihood = history.cards, 0.0, lacks @ targets
        if ask.rank is None:
            asked_for = cards.odds * cards.spreads.in_hand[:, history.seat] + TINY
            odds = float((asked_for @ likelihood).sum() / asked_for.sum())
        else:
            cards, slip = cards.allowing(ask.rank, likelihood, scene.slip)
            odds, cards = float(cards.odds[ask.rank] @ likelihood), cards.weighed_in(ask.rank, likelihood)
        yield history._replace(
            cards=cards,
            stage=Stage.DRAWING,
            weight=history.weight * (odds + 1e-6),
            passes_to=passes_to,
            before_refusal=history,
            habits=history.habits.after(Habit.CHANGED_ANSWER, 0),
            slip=slip,
        )


def _odds_of_the_card(history: History, is_exact: bool) -> Floats:
    """For each spread, that each seat has what was asked for."""
    spreads = history.cards.spreads
    if not is_exact:
        return spreads.holds
    odds: Floats = spreads.in_hand / np.maximum(1, CARDS_IN_A_RANK - spreads.counts[:, [history.seat]])
    return odds.clip(0, 1)


def the_draw(history: History, scene: Scene) -> tuple[Gain, Floats]:
    """The card, and for each way that it may go, the odds that it is the one that was asked for."""
    assert history.ask is not None
    cards, ask = history.cards, history.ask
    gain = cards.draw(history.seat, max(1 - cards.odds_of_an_empty_stock, LEAST_ODDS_OF_A_CARD))
    held = cards.spreads.in_hand[gain.flow.source, history.seat]
    luck = np.zeros_like(gain.weights)
    luck[slice(None) if ask.rank is None else ask.rank] = (
        (held / max(1.0, cards.hand(history.seat))).clip(0, 1) if ask.rank is None else 1.0
    )
    return gain, luck / np.maximum(1, CARDS_IN_A_RANK - held) if scene.rules.is_asked_for_by_suit(
        ask.event.rank
    ) else luck


def heard_fishing(history: History, scene: Scene, clue: Fished) -> Iterator[History]:
    gain, luck = the_draw(history, scene)
    history = history.times(clue.odds * max(FOR_ANOTHER, float(scene.odds_for(clue)[history.seat])))
    if clue.is_lucky:
        lucky = _lucky(history.not_showing(Habit.SILENT_LUCK), scene, gain.where(luck))
        yield laying.with_its_pair(lucky.told(scene, Lucky()), scene)
    else:
        yield _passing(history.not_showing(Habit.SILENT_MISS), gain.where((1 - luck) * ~gain.flow.makes_a_book, 1.0))


def unheard_draws(history: History, scene: Scene, floor: float, *, may_call_a_book: bool) -> Iterator[History]:
    """Nobody says how the draw went. Whatever leaves the turn and the score alone is one history."""
    rules, habits, (gain, luck) = scene.rules, history.habits, the_draw(history, scene)
    makes_a_book, ease = gain.flow.makes_a_book, scene.ease_of_missing
    silent_book, silent_miss = habits.rate(Habit.SILENT_BOOK), habits.rate(Habit.SILENT_MISS)
    passes = (1 - luck) * np.where(makes_a_book, UNNOTICED if rules.drawn_book_asks_again else silent_book, silent_miss)
    if rules.lucky_draw_asks_again:
        lucky, passes = history.showing(Habit.SILENT_LUCK, ease), passes + luck * UNNOTICED
        # A lucky book that is called needs no other word.
        if lucky.weight * (lucky_gain := gain.where(luck)).odds >= floor and not may_call_a_book:
            yield laying.with_its_pair(_lucky(lucky, scene, lucky_gain).supposing(Lucky()), scene)
    else:
        passes = passes + luck * np.where(makes_a_book, silent_book, silent_miss)
    if rules.drawn_book_asks_again:
        drawn, silent = gain.where((1 - luck) * makes_a_book), history.showing(Habit.SILENT_BOOK, ease)
        if silent.weight * drawn.odds >= floor and drawn.odds > TINY:
            yield laying.supposed_book(
                _passing(silent, drawn)._replace(seat=history.seat, passes_to=history.seat), scene, drawn
            )
    yield _passing(history._replace(habits=habits.after(Habit.SILENT_MISS, 1)), gain.where(passes, silent_miss))


def _lucky(history: History, scene: Scene, gain: Gain) -> History:
    passes_to = history.seat if scene.rules.lucky_draw_asks_again else history.passes_to
    weight = history.weight * (gain.odds + 1e-5)
    return history._replace(stage=Stage.SORTING, gain=gain, passes_to=passes_to, weight=weight, before_refusal=None)


def _passing(history: History, gain: Gain) -> History:
    weight = history.weight * (gain.odds + 1e-5)
    return history._replace(cards=gain.made(), stage=Stage.PASSING, seat=history.passes_to, weight=weight)
