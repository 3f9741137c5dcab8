"""Who asks next, and how likely they are to make a given ask."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from assistant.game.events import Ask
from assistant.referee.beliefs.cards import TINY
from assistant.referee.beliefs.clues import Asked
from assistant.referee.beliefs.habits import Habit
from assistant.referee.beliefs.history import ASKERS_COMPARED, History, OpenAsk, Scene, Stage
from assistant.referee.beliefs.spreads import Floats

# That the turn goes to any one player for no reason that the rules give.
OUT_OF_TURN = 5e-5
# That one rank is heard for another, and that a player's name is.
MISHEARD_RANK, MISHEARD_NAME = 0.002, 1e-5
# An ask for a rank that is down, or isn't in the deck.
NO_SUCH_RANK = 1e-3


def turn_reached(history: History, scene: Scene, floor: float) -> Iterator[History]:
    """Each player whose turn it may now be. A plain history goes by the bookkeeping, however unlikely that seems."""
    due = history.log.state.possible_turns if history.is_plain(scene) else ()
    ways = {seat: (odds, owed) for seat, odds, owed in reversed(list(history.next_askers(history.seat)))}
    for seat, player in enumerate(scene.players):
        odds, owed = ways.get(seat, (0.0, history.owed))
        is_in_turn = player in due if due else odds > OUT_OF_TURN
        weight = history.weight * max(odds, 0.01 if player in due else OUT_OF_TURN)
        if seat in history.gone or (weight < floor and player not in due) or (history.lost and not is_in_turn):
            continue
        cards = history.cards
        for step in range((seat - history.seat) % len(scene.players) if odds > OUT_OF_TURN else 0):
            passed = (history.seat + step) % len(scene.players)
            if passed not in (*history.gone, *history.owed):
                cards = cards.with_hand(passed, 0).with_stock(0)
        if not history.askers:
            # Whatever books were dealt haven't been called.
            cards = cards.weighed(history.habits.rate(Habit.SILENT_BOOK) ** cards.spreads.books.sum(axis=1))
        refill = scene.rules.cards_redrawn(len(scene.players))
        yield history._replace(
            cards=cards.refilled(seat, refill),
            stage=Stage.ASKING,
            seat=seat,
            weight=weight,
            owed=owed,
            named=None,
            has_skipped=history.has_skipped or not is_in_turn,
            lost=history.lost + 2 * (not is_in_turn),
        )


def heard_asking(history: History, scene: Scene, clue: Asked) -> Iterator[History]:
    asker = scene.players[history.seat]
    if not (odds := float(scene.odds_for(clue)[history.seat])):
        return
    if clue.target == asker:
        odds, history = odds * MISHEARD_NAME, history._replace(has_skipped=True)
    others = [each for seat, each in enumerate(scene.players) if seat != history.seat and seat not in history.gone]
    others = history.log.state.who_can_be_asked_by(asker) if history.is_plain(scene) and not clue.target else others
    target = others[0] if len(others) == 1 else clue.target if clue.target != asker else None
    event = Ask(asker, target, clue.rank, clue.suit)
    heard = history.not_showing(Habit.UNHEARD_ASK).times(odds * clue.odds)
    yield asking(heard, scene, event, can_change=not clue.is_confirmed).told(scene, event)


def unheard_ask(history: History, scene: Scene) -> History:
    event = Ask(scene.players[history.seat], None, None)
    missed = history.showing(Habit.UNHEARD_ASK, scene.ease_of_losing)._replace(lost=history.lost + 1)
    return asking(missed, scene, event, can_change=False).supposing(event)


def misheard(history: History, scene: Scene, rank: str) -> History | None:
    """As the latest ask was made, if it was really for this rank."""
    ask = history.ask
    if ask is None or ask.before is None or ask.rank is None or ask.event.rank == rank or history.lost:
        return None
    entry = history.log.latest(lambda event: event is ask.event)
    if entry is None or history.called_books != ask.before.called_books:
        return None
    event = Ask(ask.event.asker, ask.event.target, rank, ask.event.suit)
    again = asking(ask.before.times(MISHEARD_RANK), scene, event, can_change=False)
    return again._replace(log=ask.before.log.then(event, clue=entry.clue), has_skipped=True)


def asking(history: History, scene: Scene, event: Ask, *, can_change: bool) -> History:
    """The ask is weighed, and is left for the caller to log."""
    seat, rank = history.seat, scene.rank_index(event.rank)
    targets = np.array([1.001 - history.odds_of_being_out(each) for each in range(len(scene.players))])
    targets[seat] = 0.0
    targets /= targets.sum()
    named = np.array([event.target in (player, None) for player in scene.players], float)
    before = history._replace(ask=None, before_refusal=None, gain=None) if can_change else None
    history = history._replace(
        stage=Stage.ANSWERING,
        ask=OpenAsk(event, None, targets * named / float(targets @ named), before),
        passes_to=seat,
        before_refusal=None,
        askers=(*history.askers[1 - ASKERS_COMPARED :], seat),
    )
    if rank is None or not history.cards.in_play[rank]:
        odds = float(targets @ named) * (NO_SUCH_RANK if event.rank else 1.0)
        return history._replace(weight=history.weight * odds, slip=float(event.rank is not None))
    return _choosing(history, scene, rank, targets * named)


def _choosing(history: History, scene: Scene, rank: int, targets: Floats) -> History:
    """A player goes after a rank that they hold and someone else is collecting, or else after any card of theirs."""
    assert history.ask is not None
    seat, spreads, sharpness = history.seat, history.cards.spreads, history.habits.rate(Habit.SHARPNESS)
    holds, collector = spreads.holds[:, seat], history.collectors[rank]
    cards, slip = history.cards.allowing(rank, holds, scene.slip)
    leads = [each for each, by in enumerate(history.collectors) if by not in (None, seat) and each != rank]
    held = history.cards.holding[leads, seat]
    has_no_other = float(np.prod(1 - held))

    is_a_lead = collector is not None and collector != seat
    at_random = (1 - sharpness * (1 if is_a_lead else 1 - has_no_other)) * float(targets.sum())
    by_chance = at_random * spreads.in_hand[:, seat] / np.maximum(spreads.in_hand[:, seat], max(1.0, cards.hand(seat)))
    is_followed = collector is not None and targets[collector] > 0
    by_memory = holds * (sharpness / (1 + float(held.sum())) if is_followed else 0.0)
    chance, memory = float(cards.odds[rank] @ by_chance), float(cards.odds[rank] @ by_memory)
    remembered = memory / (chance + memory + TINY)

    likelihood = np.ones_like(cards.odds)
    likelihood[rank] = by_chance + by_memory
    if leads and not is_a_lead:
        # Whoever passes a lead by probably can't follow it.
        no_third = (has_no_other / (1 - held + TINY)).clip(0, 1)
        likelihood[leads] -= np.outer(1 - (1 - sharpness) / (1 - sharpness + sharpness * no_third), holds)
    targets = history.ask.targets * (1 - remembered)
    targets[collector or 0] += remembered
    passed_by = (1 - has_no_other) * (1 - sharpness) / (1 - sharpness * (1 - has_no_other))
    return history._replace(
        cards=cards.weighed(likelihood),
        weight=history.weight * (chance + memory + TINY),
        ask=history.ask._replace(rank=rank, targets=targets),
        collectors=(*history.collectors[:rank], seat, *history.collectors[rank + 1 :]),
        habits=history.habits.after(Habit.SHARPNESS, remembered, 1.0 if is_a_lead else passed_by),
        slip=slip,
    )


def with_ask_completed(history: History, *, target: str | None = None, rank: str | None = None) -> History:
    """Something said since has shown a part of the ask that was left out."""
    assert history.ask is not None
    old, entry = history.ask.event, history.log.latest(lambda event: isinstance(event, Ask))
    event = replace(old, target=target or old.target, rank=rank or old.rank)
    log = history.log.replacing(entry, event) if entry else history.log
    return history._replace(log=log, ask=history.ask._replace(event=event))


def asked_again(history: History, scene: Scene, clue: Asked) -> Iterator[History]:
    """With no answer yet, the asker says it once more, or thinks better of it."""
    ask, odds = history.ask, float(scene.odds_for(clue)[history.seat])
    entry = history.log.latest(lambda event: isinstance(event, Ask))
    if not (ask and odds and entry) or entry.is_unheard or clue.target == ask.event.asker:
        return
    old = ask.event
    if (old.rank, old.suit) == (clue.rank, clue.suit) and (clue.target in (None, old.target) or not old.target):
        repeated = history.showing(Habit.REPEATED_ASK).times(odds)
        if old.target or not clue.target:
            yield repeated
        else:
            named = np.array([player == clue.target for player in scene.players], float)
            yield with_ask_completed(repeated._replace(ask=ask._replace(targets=named)), target=clue.target).times(
                ask.targets @ named
            )
    elif ask.before and len(history.books) == len(ask.before.books):
        changed = ask.before._replace(weight=history.weight, habits=history.habits, has_skipped=True)
        yield from heard_asking(changed.showing(Habit.CHANGED_ASK), scene, clue)
