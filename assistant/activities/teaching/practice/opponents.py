"""How a computer player chooses its ask. It is given its own hand and the public log, and nothing else."""

import random
from collections import Counter

import numpy as np

from assistant.activities.teaching.practice.cards import Hand
from assistant.activities.teaching.practice.memory import KnownHand, Thing, recalled
from assistant.activities.teaching.progress import Level
from assistant.game.events import Ask
from assistant.game.log import Log
from assistant.game.rules import SUITS
from assistant.game.state import State
from assistant.referee.queries.moments import just_refused

LEVELS: tuple[Level, ...] = ("forgetful", "fair", "sharp")
ASKS_THAT_FAIR_REMEMBERS = 4
FITTING_ROUNDS = 8
# How much likelier a card is to be with someone who has asked for another of its rank.
WANTED_ODDS = 3.0
# A catch is worth more the nearer it brings a book. Keeping quiet about a rank was tried, and wins no more games.
PER_CARD_HELD = 0.3


def choose_ask(level: Level, player: str, hand: Hand, log: Log, chance: random.Random) -> Ask:
    state = log.state
    others = state.who_can_be_asked_by(player)
    others = [other for other in others if state.hand(other).high] or others
    choices = [(other, thing) for thing in wanted_things(hand, state) for other in others]
    if level == "sharp":
        worth = _worth(player, hand, log, choices)
    elif level == "fair":
        known = recalled(log, ASKS_THAT_FAIR_REMEMBERS)
        worth = [_plain_to_see(known[other], thing) for other, thing in choices]
    else:
        # It seems to forget what it has heard that others hold. It never nags for one rank, which would be dull.
        # Once the stock is empty, two of them would never finish like that.
        known, refused, forgets = recalled(log), just_refused(log, player), state.stock.high > 0
        worth = [-2.0 * (thing[0] == refused) - (forgets and thing in known[other].shown) for other, thing in choices]
    enough = max(worth) - 1e-9
    other, (rank, suit) = chance.choice([each for each, value in zip(choices, worth, strict=True) if value >= enough])
    return Ask(player, other, rank, suit)


def wanted_things(hand: Hand, state: State) -> list[Thing]:
    ranks = [rank for rank in state.rules.deck if any(card.rank == rank for card in hand)]
    return [thing for rank in ranks for thing in _things_of(rank, state) if thing not in hand]


def _things_of(rank: str, state: State) -> list[Thing]:
    return [(rank, suit) for suit in SUITS] if state.rules.is_asked_for_by_suit(rank) else [(rank, None)]


def _plain_to_see(hand: KnownHand, thing: Thing) -> float:
    return 1.0 if thing in hand.shown else 0.5 * any(thing not in each for each in hand.unseen)


def _worth(player: str, hand: Hand, log: Log, choices: list[tuple[str, Thing]]) -> list[float]:
    odds, held = _odds(player, hand, log.state, recalled(log)), Counter(card.rank for card in hand)
    return [odds[other, thing] * (1 + PER_CARD_HELD * held[thing[0]]) for other, thing in choices]


def _odds(player: str, hand: Hand, state: State, known: dict[str, KnownHand]) -> dict[tuple[str, Thing], float]:
    """That each other player holds each thing. The unseen cards are spread over the places that they could be in."""
    others = {name: each for name, each in known.items() if name != player}
    things = [thing for rank in state.rules.deck for thing in _things_of(rank, state)]
    seen = Counter(thing for each in others.values() for thing in each.shown)
    seen.update((card.rank, card.suit if state.rules.is_asked_for_by_suit(card.rank) else None) for card in hand)
    copies = [min(1, state.in_play(rank)) if suit else state.in_play(rank) for rank, suit in things]
    loose = np.maximum(0, np.array(copies) - [seen[thing] for thing in things])
    places = [(name, ruled_out) for name, each in others.items() for ruled_out in each.unseen]
    rows = [
        [(thing not in ruled_out) * (WANTED_ODDS if thing[0] in others[name].wanted else 1.0) for thing in things]
        for name, ruled_out in places
    ]
    shares, sizes = np.array([*rows, [1.0] * len(things)]), np.array([1] * len(places) + [state.stock.high])
    for _ in range(FITTING_ROUNDS):
        shares *= loose / (shares.sum(axis=0) + 1e-12)
        shares *= (sizes / (shares.sum(axis=1) + 1e-12))[:, None]
    odds: dict[tuple[str, Thing], float] = {}
    for name, each in others.items():
        lacks = np.prod(1 - shares[[at for at, (owner, _) in enumerate(places) if owner == name]], axis=0)
        odds |= {(name, thing): 1.0 if thing in each.shown else 1 - float(lacks[at]) for at, thing in enumerate(things)}
    return odds
