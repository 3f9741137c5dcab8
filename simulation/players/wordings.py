"""Ways of saying each of the dealer's moves. A "|" separates utterances, and "..." is a silence."""

import random
from collections.abc import Container

from simulation.players.dealer import RANKS, Move

_NAMES = "two three four five six seven eight nine ten jack queen king ace"
SINGULAR = dict(zip(RANKS, _NAMES.split(), strict=True))
PLURAL = {rank: name + ("es" if name == "six" else "s") for rank, name in SINGULAR.items()}
COUNTS = {1: "one", 2: "two", 3: "three", 4: "four"}

_BOOKS = [
    "I have a {book} of {ranks}.",
    "That's a {book} of {ranks}!",
    "I've got a {book} of {ranks}.",
    "A {book} of {ranks} for me.",
    "{player} has a {book} of {ranks}.",
    "That makes a {book} of {ranks}.",
    "Look, I made a {book} of {ranks}!",
    "I'm putting down my {ranks}.",
    "Yay, a {book} of {ranks}!",
    "I got {size} {ranks}!",
]
WORDINGS = {
    "ask": [
        "{other}, may I have your {ranks}?",
        "{other}, may I please have your {ranks}?",
        "{other}, do you have any {ranks}?",
        "Do you have any {ranks}, {other}?",
        "{other}, have you got any {ranks}?",
        "{other}, got any {ranks}?",
        "{other}, give me all your {ranks}.",
        "Any {ranks}, {other}?",
        "{other}, can I have {a_rank}, please?",
        "{other}, do you have {a_rank}?",
        "{other}, I'd like your {ranks}, please.",
        "{other}, you haven't got any {ranks}, have you?",
    ],
    "give": [
        "Yes, I have {count}.",
        "Yes, {count}.",
        "I've got {count}.",
        "Here you go, {count} {cards}.",
        "I have {count} {cards}.",
        "Yes, here you are, {count} of them.",
        "You can have {count}.",
        "Oh no, I have {count}.",
        "{count}.",
        "Yes.|{count}.",
        "Here you go.|Just {count}.",
    ],
    "go_fish": [
        "Go fish!",
        "Go fish.",
        "No, go fish.",
        "No.",
        "Nope.",
        "Sorry, go fish!",
        "I don't have any.",
        "No {ranks}. Go fish.",
        "Go fish, {other}!",
        "I haven't got any {ranks}.",
        "Sorry, no.",
    ],
    "lucky": [
        "I got it!",
        "I got what I asked for!",
        "I drew {a_rank}!",
        "Lucky me!",
        "I got my wish!",
        "Oh, I found it!",
        "I got the {rank}!",
        "It's {a_rank}!",
        "I picked the one I wanted.",
        "...|Wait, I got it!",
    ],
    "miss": [
        "...",
        "",
        "I didn't get it.",
        "No luck.",
        "I missed.",
        "Not this time.",
        "It's not {a_rank}.",
        "Your turn.",
        "Wrong card.",
        "I got something else.",
    ],
    "caught_book": _BOOKS,
    "drawn_book": _BOOKS,
    # Before the first ask nothing points to anyone, so the owner is named or asked for.
    "dealt_book": [
        "{player} has a {book} of {ranks}.",
        "{player} has got a {book} of {ranks}.",
        "A {book} of {ranks} for {player}.",
        "{player} made a {book} of {ranks}.",
        "{player} has {size} {ranks}.",
        "{player} puts down a {book} of {ranks}.",
        "{player}'s got a {book} of {ranks}.",
        "That's a {book} of {ranks} for {player}.",
        "{player} lays down a {book} of {ranks}.",
        "{player} was dealt a {book} of {ranks}.",
    ],
}
_LEAVING = ["{player} is leaving the game.", "{player} has to go.", "{player} is going to bed.", "{player} quits."]
_EXACT_CARDS = {
    "ask": [
        "{other}, do you have the {rank} of {suit}?",
        "{other}, may I have the {rank} of {suit}?",
        "Have you got the {rank} of {suit}, {other}?",
        "{other}, the {rank} of {suit}, please.",
        "{other}, do you have {a_rank}?|{suit}.",
    ],
    "give": ["Yes.", "Here you go.", "Yes, here it is.", "Here's the {rank} of {suit}.", "I do."],
    "go_fish": ["Go fish!", "No.", "I don't have it.", "I don't have the {rank} of {suit}.", "Sorry, go fish."],
    "lucky": ["I got it!", "I got what I asked for!", "I drew the {rank} of {suit}!"],
    "miss": ["...", "", "I missed.", "Wrong card."],
}


def utterances_for(move: Move, preset: str, chance: random.Random, house_rules: Container[str] = ()) -> list[str]:
    rank = SINGULAR.get(move.rank, move.rank)
    ranks = PLURAL.get(move.rank) or rank + {"starfish": "", "octopus": "es"}.get(rank, "s")
    # Where the next player may have just drawn a whole hand, "I" could be either of them.
    is_in_doubt = move.kind == "drawn_book" or (move.kind == "caught_book" and "catch_asks_again" in house_rules)
    kind = (
        "dealt_book"
        if is_in_doubt and ("redraw_full_hand" in house_rules or "redraw_cards" in house_rules)
        else move.kind
    )
    is_a_pair = preset == "pairs" or rank == "joker"
    text = chance.choice(_LEAVING if kind == "leave" else (_EXACT_CARDS if move.suit else WORDINGS)[kind]).format(
        player=move.player,
        other=move.other,
        rank=rank,
        ranks=ranks,
        suit=move.suit,
        a_rank=f"{'an' if rank[:1] in 'aeo' else 'a'} {rank}",
        count=COUNTS.get(move.count),
        cards=rank if move.count == 1 else ranks,
        book="pair" if is_a_pair else chance.choice(["book", "book", "set"]),
        size="two" if is_a_pair else "four",
    )
    return [part[0].upper() + part[1:] for part in text.split("|") if part]
