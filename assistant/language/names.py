"""Players' names: from the command line, from an answer to "Who's playing?", and whether they will do."""

import re
import string
import unicodedata
from collections.abc import Container, Sequence

from assistant.errors import GofishError
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS
from assistant.language.pack import NameWords, Words
from assistant.language.text import printable, words
from assistant.messages.meanings import Player

MAX_NAME_LENGTH = 40
MAX_SPOKEN_NAME_WORDS = 3
MAX_WORDS_IN_A_LIST = 30
OLDEST_AGE_GIVEN = 19
# Nobody is called this.
SPEAKER = "Xspeakerx"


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
    said = words(text)
    return len(said) <= MAX_WORDS_IN_A_LIST and any(each in said[1:] for each in name_words.separators)


def adds_to_the_list(text: str, name_words: NameWords) -> bool:
    opening, closing = _any_of(name_words.separators), _any_of(name_words.additions)
    return bool(re.search(rf"^(?:{opening})\s|\s(?:{closing})\W*$", text, flags=re.IGNORECASE))


def with_the_speaker(text: str, name_words: NameWords) -> str:
    """With a stand-in for a "me" that is one of a list."""
    before = rf"(?:^|[,;]|\b(?:{_any_of(name_words.separators + name_words.openings)})\b)\s*"
    after = rf"\s*(?:$|[,;.!]|(?:{_any_of(name_words.separators + name_words.closings)})\b)"
    return re.sub(
        rf"({before})(?:{_any_of(name_words.speaker)})(?={after})", rf"\1{SPEAKER}", text, flags=re.IGNORECASE
    )


def only_the_names(text: str, vocabulary: Words, everyday: Container[str]) -> str:
    """Where capitals show which words are names, the rest go: "Put down Priya, and our cousin Jack too"."""
    name_words = vocabulary.names
    if "?" in text or not re.search(r"[^.!]\s(?!I\b)[A-Z]", text) or not re.search(r"\b[a-z]", text):
        return text
    if re.search(rf"/|\b(?:{_any_of(name_words.nickname_marks)})\b", text):
        return text
    is_named = SPEAKER in text or re.search(
        rf"\b(?i:{_any_of(name_words.own_name_marks)}) (?!.*?\bwith )\D*?\b(?!I\b)[A-Z]", text
    )
    text = (
        text
        if is_named
        else re.sub(rf"\b(?i:{_any_of(name_words.speaker)})\b(?:'\w+)?", f", {SPEAKER},", text, count=1)
    )

    def is_a_name(word: str, at: int, part: Sequence[str], *, opens_a_sentence: bool) -> bool:
        key, before_a_name = "".join(words(word)), any(each[0].isupper() for each in part[at + 1 : at + 2])
        if key in name_words.not_names or not key:
            return False
        is_everyday = key in everyday and key not in name_words.grown_ups | name_words.also_words
        if word[0].islower():
            return len(part) == 1 and not is_everyday
        is_surely = not (opens_a_sentence and at == 0) or (before_a_name and key in name_words.titles)
        return is_surely or (
            not is_everyday and (len(part) == 1 or before_a_name or part[1] in name_words.after_a_name)
        )

    kept = []
    for sentence in re.split(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bMs)[.!]", text):
        for number, piece in enumerate(re.split(rf"[,;:&]|\b(?:{_any_of(name_words.separators)})\b", sentence)):
            part = piece.split()
            kept.append(
                " ".join(
                    word if is_a_name(word, at, part, opens_a_sentence=not number) else ","
                    for at, word in enumerate(part)
                )
            )
    return ", ".join(kept)


def without_ages(text: str, vocabulary: Words) -> tuple[str, dict[str, int]]:
    """Takes out "who's four" and its like. Each age is given by the word before it."""
    numbers = {form: age for age in range(1, OLDEST_AGE_GIVEN) for form in (vocabulary.numbers.spelt(age), str(age))}
    marks, endings, ages = _any_of(vocabulary.names.age_marks), _any_of(vocabulary.names.age_endings), {}

    def noted(found: re.Match[str]) -> str:
        ages[found[1].casefold()] = numbers[found[2].casefold()]
        return f"{found[1]},"

    between = rf"[\s,(]*(?:\b(?:{marks})\s+|'s\s+|[\s(](?=\w+(?:[,.)]|$| and | years)))"
    age = rf"([^\W\d]+?){between}({_any_of(list(numbers))})\b(?:\s+(?:{endings})\b)*\)?"
    return re.sub(rf"\b{age}", noted, text.replace("\u2019", "'"), flags=re.IGNORECASE), ages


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
