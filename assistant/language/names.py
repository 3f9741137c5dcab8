"""Players' names: from the command line, from an answer to "Who's playing?", and whether they will do."""

import re
import string
import unicodedata
from collections.abc import Sequence

from assistant.errors import GofishError
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS
from assistant.language.pack import NameWords
from assistant.language.text import printable, words
from assistant.messages.meanings import Player

MAX_NAME_LENGTH = 40
MAX_SPOKEN_NAME_WORDS = 3


def players_from_option(text: str) -> tuple[Player, ...]:
    """Reads `Sarah/Mum/Mummy,Ben`."""
    players = tuple(player for entry in text.split(",") if (player := _player(entry.split("/"))))
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise GofishError(
            f"Go Fish needs {MIN_PLAYERS} to {MAX_PLAYERS - 1} players, or {MAX_PLAYERS} by a house rule, and "
            f"--players names {len(players)}. Put commas between the names: --players Maya,Ben,Grandpa"
        )
    for alias in (alias for player in players for alias in player.aliases):
        if not is_usable(alias):
            advice = f"Use up to {MAX_NAME_LENGTH} characters that can be said aloud."
            raise GofishError(f"{alias[:MAX_NAME_LENGTH]!r} can't be a name. {advice}")
    if twice := shared_name(players):
        raise GofishError(
            f"Two players have the same name, {twice}. Give one of them a nickname, such as Little {twice}."
        )
    return players


def player_from_option(text: str) -> Player:
    """Reads `Maya`, or `Maya/May`."""
    player = None if "," in text else _player(text.split("/"))
    if player is None or not all(map(is_usable, player.aliases)):
        raise GofishError(f"Give one name of up to {MAX_NAME_LENGTH} characters, like this: --player Maya")
    return player


def is_usable(name: str) -> bool:
    return bool(words(name)) and len(name) <= MAX_NAME_LENGTH and printable(name) == name


def as_it_sounds(name: str, name_words: NameWords) -> list[str]:
    """Other spellings, if it has a silent or misleading first letter."""
    rests = {opening: name[len(opening) :] for opening in name_words.openings_said_as if name.startswith(opening)}
    return [sound + rest for opening, rest in rests.items() if rest for sound in name_words.openings_said_as[opening]]


def shared_name(players: Sequence[Player]) -> str | None:
    owners: dict[tuple[str, ...], int] = {}
    for seat, player in enumerate(players):
        for alias in player.aliases:
            if owners.setdefault(words(alias), seat) != seat:
                return alias
    return None


def players_from_speech(text: str, name_words: NameWords) -> tuple[Player, ...]:
    """Reads "It's Maya, Ben and Grandpa". Anything that isn't a list of names gives none."""
    text = re.sub(r"\s*/\s*", "/", text.replace("\u2019", "'"))
    text = re.sub(rf",?\s+(?:{_any_of(name_words.nickname_marks)})\s+", "/", text, flags=re.IGNORECASE)
    text = re.sub(rf"\b({_any_of(name_words.titles)})\.", r"\1", text, flags=re.IGNORECASE)
    is_punctuated = bool(re.search(r"[,;.]\s*\w", text))
    # "Maya Ben and Grandpa" is three people, but the last of a list is one, however many words it has.
    *_, ending = re.split(rf"(?<!\S)(?:{_any_of(name_words.separators)})\s", text, flags=re.IGNORECASE)
    players = []
    for part in re.split(
        rf"[,;:.!?&\u2026]|(?<!\S)(?:{_any_of(name_words.separators)})(?!\S)", text, flags=re.IGNORECASE
    ):
        part = re.sub(rf"^(?:(?:{_any_of(name_words.openings)})(?:\s+|$))+", "", part.strip(), flags=re.IGNORECASE)
        part = re.sub(
            rf"(?:(?:^|\s+)(?:{_any_of(name_words.closings + name_words.additions)}))+$", "", part, flags=re.IGNORECASE
        )
        if set(words(part)) & name_words.not_names:
            return ()
        for entry in (
            [part] if is_punctuated or (ending != text and part in ending) else _one_name_a_word(part, name_words)
        ):
            aliases = [
                string.capwords(alias) if alias.islower() else alias for alias in entry.split("/") if words(alias)
            ]
            if any(
                len(alias.split()) > MAX_SPOKEN_NAME_WORDS or not is_usable(alias) or alias[0].isdigit()
                for alias in aliases
            ):
                return ()
            if player := _player(aliases):
                players.append(player)
    return tuple(players)


def looks_like_a_list(text: str, name_words: NameWords) -> bool:
    return len(words(text)) <= MAX_SPOKEN_NAME_WORDS * MAX_PLAYERS and name_words.separators[0] in words(text)[1:]


def adds_to_the_list(text: str, name_words: NameWords) -> bool:
    opening, closing = _any_of(name_words.separators), _any_of(name_words.additions)
    return bool(re.search(rf"^(?:{opening})\s|\s(?:{closing})\W*$", text, flags=re.IGNORECASE))


def leaves_out_the_speaker(text: str, name_words: NameWords) -> bool:
    parts = re.split(rf"[,;]|\b(?:{_any_of(name_words.separators)})\b", text, flags=re.IGNORECASE)
    return len(parts) > 1 and any(" ".join(words(part)) in name_words.speaker for part in parts)


def _one_name_a_word(part: str, name_words: NameWords) -> list[str]:
    names: list[str] = []
    relatives = {name for group in name_words.same_person for name in group}
    if len(pair := part.split()) == 2 and pair[0] in relatives and pair[1] not in relatives:
        return [part]
    for word in part.split():
        if names and names[-1].casefold() in name_words.titles:
            names[-1] += f" {word}"
        else:
            names.append(word)
    return names


def _any_of(phrases: list[str]) -> str:
    return "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))


def _player(aliases: Sequence[str]) -> Player | None:
    tidy = [" ".join(unicodedata.normalize("NFC", alias).split()) for alias in aliases if alias.strip()]
    return Player(tidy[0], tuple(tidy[1:])) if tidy else None
