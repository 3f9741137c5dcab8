"""Ways of saying each of the dealer's moves. A "|" separates utterances, and "..." is a silence."""

import random

from benchmarks.dealer import RANKS, Move

_NAMES = "two three four five six seven eight nine ten jack queen king ace"
SINGULAR = dict(zip(RANKS, _NAMES.split(), strict=True))
PLURAL = {rank: name + ("es" if name == "six" else "s") for rank, name in SINGULAR.items()}
COUNTS = {1: "one", 2: "two", 3: "three"}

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


def utterances_for(move: Move, preset: str, chance: random.Random) -> list[str]:
    rank = SINGULAR[move.rank]
    text = chance.choice(WORDINGS[move.kind]).format(
        player=move.player,
        other=move.other,
        rank=rank,
        ranks=PLURAL[move.rank],
        a_rank=f"{'an' if rank[0] in 'ae' else 'a'} {rank}",
        count=COUNTS.get(move.count),
        cards=rank if move.count == 1 else PLURAL[move.rank],
        book="pair" if preset == "pairs" else chance.choice(["book", "book", "set"]),
        size="two" if preset == "pairs" else "four",
    )
    return [part[0].upper() + part[1:] for part in text.split("|") if part]
