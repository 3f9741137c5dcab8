"""The creatures that stand for the players. Their names are saved, and the board has a picture of each."""

import re
import zlib
from collections.abc import Iterable, Mapping

FOR_PEOPLE = ("duck", "frog", "penguin", "seal", "starfish", "jellyfish", "snail", "shark")
# Each computer player's, in the order of their names, and how much higher than the referee's its voice is.
PITCHES = {"turtle": 0.88, "octopus": 1.14, "pufferfish": 1.45, "crab": 1.29, "whale": 0.77}
FRIEND = "turtle"


def cast(names: Iterable[str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Whoever has none gets the same one each time, unless somebody else has it."""
    characters, own = dict(chosen), {name.casefold(): character for name, character in chosen.items()}
    for name in sorted(set(names) - characters.keys()):
        first = zlib.crc32(name.casefold().encode()) % len(FOR_PEOPLE)
        in_order = (*FOR_PEOPLE[first:], *FOR_PEOPLE[:first])
        characters[name] = own.get(name.casefold()) or min(in_order, key=list(characters.values()).count)
    return characters


def in_voices(text: str, character: str | None) -> list[tuple[str, float]]:
    """Its parts, each with a pitch. The character says what follows a colon, to the end of that sentence."""
    if character is None:
        return [(text, 1.0)]
    parts = re.split(r"(?<=: )([^.!?]*[.!?]*)", text, maxsplit=1)
    return [(part.strip(), PITCHES[character] if at == 1 else 1.0) for at, part in enumerate(parts) if part.strip()]
