"""The game's sentences as the list of phrases that Vosk takes for a grammar."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from assistant.language.automaton import Slot, Symbol
from assistant.language.lexicon import Lexicon
from assistant.language.pack import LanguagePack
from assistant.language.text import split_words, words

UNKNOWN = "[unk]"
# The shares of the grammar that go to short answers, to a lone rank or name, and to other talk of so many words.
ANSWERS, LONE_WORDS, CHATTER, CHATTER_LENGTHS = 0.25, 0.08, 0.25, (1, 2, 4)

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
    return _balanced([phrase for phrase in dict.fromkeys(phrases) if phrase], pack, lexicon, knows)


def missing_words(pack: LanguagePack, knows: Knows) -> list[str]:
    """Of those in the game's own sentences. A numeral is only ever typed."""
    written = (pack.automaton.spellings[each] for each in pack.automaton.symbols if each and not isinstance(each, Slot))
    return sorted({word for word in written if not (word.isdigit() or spoken_form(word, knows))})


def _balanced(phrases: list[str], pack: LanguagePack, lexicon: Lexicon, knows: Knows) -> list[str]:
    """Vosk weighs a phrase by how many times it is listed, so once would drown these among the thousands of asks."""
    lone_words = (entry.written for name in ("rank", "ranks", "player") for entry in lexicon.listed(name))
    answers, others = ([spoken_form(text, knows) for text in texts] for texts in (pack.hearing.answers, lone_words))
    chatter = [" ".join([UNKNOWN] * length) for length in CHATTER_LENGTHS] if knows(UNKNOWN) else []
    decoys = [word for word in pack.words.decoys if knows(word)]
    repeated = []
    for group, share in ((answers, ANSWERS), (others, LONE_WORDS), (chatter or decoys, CHATTER)):
        known = sorted(set(filter(None, group)))
        repeated += known * round(share / (1 - ANSWERS - LONE_WORDS - CHATTER) * len(phrases) / max(1, len(known)))
    return phrases + repeated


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
