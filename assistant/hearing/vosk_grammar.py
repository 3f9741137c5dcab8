"""The game's sentences as the list of phrases that Vosk takes for a grammar."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from assistant.language.automaton import Slot, Symbol
from assistant.language.lexicon import Lexicon
from assistant.language.pack import LanguagePack
from assistant.language.text import split_words, words

UNKNOWN = "[unk]"

Knows = Callable[[str], bool]


def spoken_form(written: str, knows: Knows) -> str | None:
    """How the model spells a phrase, with its accents or without. Vosk would silently drop a word that it lacks."""
    for form in (split_words(written.lower()), list(words(written))):
        if form and all(knows(word) and not word[0].isdigit() for word in form):
            return " ".join(form)
    return None


def grammar_phrases(pack: LanguagePack, lexicon: Lexicon, knows: Knows) -> list[str]:
    """Vosk learns only which words follow which, so it is enough that every pair is in some phrase."""

    def forms(symbol: Symbol) -> list[str]:
        if isinstance(symbol, Slot):
            spellings = [entry.written for entry in lexicon.listed(symbol.list_name)]
        else:
            spellings = [pack.automaton.spellings[symbol]]
        return list(dict.fromkeys(form for written in spellings if (form := spoken_form(written, knows))))

    known = {symbol: forms(symbol) for symbol in set(pack.automaton.symbols) - {""}}
    phrases = list(_covering(pack, known))
    for wording in pack.hearing.commonest:
        for player, ranks in product(forms(Slot("player", "")) or [""], forms(Slot("ranks", ""))):
            phrases.append(spoken_form(wording.format(player=player, ranks=ranks), knows) or "")
    phrases += sorted(word for word in (*pack.words.fillers, *pack.words.decoys, UNKNOWN) if knows(word))
    return [phrase for phrase in dict.fromkeys(phrases) if phrase]


def _covering(pack: LanguagePack, known: dict[Symbol, list[str]]) -> Iterator[str]:
    spelt_out: set[tuple[object, object]] = set()
    for sentence in pack.automaton.covering_sentences():
        choices = [known[symbol] for symbol in sentence if known[symbol]]
        pairs = _pairs_with_a_slot(sentence)
        versions = max(map(len, choices), default=0) if pairs - spelt_out else 1
        spelt_out |= pairs
        yield from (" ".join(forms[n % len(forms)] for forms in choices) for n in range(versions))


def _pairs_with_a_slot(sentence: Sequence[Symbol]) -> set[tuple[object, object]]:
    padded = [None, *sentence, None]
    return {pair for pair in pairwise(padded) if any(isinstance(each, Slot) for each in pair)}
