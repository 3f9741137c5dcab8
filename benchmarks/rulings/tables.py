"""Seeded tables: the players, the preset and the house rules."""

import random
from typing import Any

from assistant.game.rules import Rules
from assistant.storage.rules_files import presets
from simulation.players.dealer import RANKS, Dealer
from simulation.rig import NAMES, PRESETS

PICTURES = ["whale", "crab", "seal", "starfish", "octopus", "shark", "turtle", "eel", "sea horse", "puffin"]
# Of each house rule being in force.
CHANCE = 0.2


def honest_dealer(seed: int) -> Dealer:
    chance = random.Random(f"house rules {seed}")
    house, players = random_house_rules(chance), list(NAMES[: 2 + seed // 3 % 4])
    if house.get("six_players"):
        players = [*NAMES, "Priya"]
    house |= _more_house_rules(house, PRESETS[seed % 3], random.Random(f"more house rules {seed}"))
    cards = house.get("cards_in_a_rank", 4) * len(house.get("pictures") or house.get("ranks", RANKS)) + 2 * house.get(
        "jokers", False
    )
    if chance.random() < CHANCE or cards <= 7 * len(players):
        house["hand_size"] = chance.randint(1, min(9, (cards - 1) // len(players)))
    leaves_after = chance.randrange(40) if chance.random() < CHANCE / 2 else None
    return Dealer(PRESETS[seed % 3], players, seed, house, leaves_after)


def random_house_rules(chance: random.Random) -> dict[str, Any]:
    options: dict[str, Any] = {
        "turn_passes_to": "asked",
        "ends_on_empty_hand": True,
        "ends_on_empty_stock": True,
        "redraw_full_hand": True,
        "ranks": sorted(chance.sample(RANKS, chance.randint(3, 10)), key=RANKS.index),
        "pictures": chance.sample(PICTURES, chance.randint(4, len(PICTURES))),
        "jokers": True,
        "exact_cards": True,
    }
    house = {option: setting for option, setting in options.items() if chance.random() < CHANCE}
    for clashing in (("pictures", "ranks"), ("pictures", "exact_cards"), ("ends_on_empty_hand", "redraw_full_hand")):
        if house.keys() >= set(clashing):
            del house[chance.choice(clashing)]
    return house | ({"six_players": True} if chance.random() < CHANCE / 4 else {})


def _more_house_rules(house: dict[str, Any], preset: str, chance: random.Random) -> dict[str, Any]:
    """These depend on the preset, or on the others."""
    # With exact cards too, these players would take one card back and forth for ever.
    options: dict[str, Any] = {} if house.get("exact_cards") else {"catch_asks_again": False}
    if not (house.get("ends_on_empty_hand") or house.get("redraw_full_hand")):
        options |= chance.choice([{"first_out_wins": True}, {"redraw_cards": chance.randint(2, 5)}])
    if preset == "pairs" and not house.get("exact_cards"):
        options["cards_in_a_rank"] = 2
    return {option: setting for option, setting in options.items() if chance.random() < CHANCE}


def rules_of(dealer: Dealer, **more: Any) -> Rules:
    return Rules.model_validate(presets()[dealer.preset].model_dump() | dealer.house | more)
