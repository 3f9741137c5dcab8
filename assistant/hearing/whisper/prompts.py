"""What Whisper is told was said just before."""

from assistant.language.decks import rank_words
from assistant.language.names import as_it_sounds
from assistant.language.pack import LanguagePack
from assistant.messages.observations import Context


def prompt_for(pack: LanguagePack, context: Context, *, is_tuned: bool) -> str:
    known, rules = rank_words(pack, context.rules), context.rules
    # The prompt for a lone rank lists the ordinary ones.
    listening = "move" if context.listening == "rank" and rules.pictures else context.listening
    prompts = pack.hearing.prompts | (pack.hearing.tuned_prompts if is_tuned else {})
    aliases = [alias for player in context.players for alias in player.aliases]
    names = [name for alias in aliases for name in (alias, *as_it_sounds(alias, pack.words.names))]
    ranks = [known[rank].many[0] for rank in rules.deck]
    prompt = prompts[listening].format(
        names=", ".join(names),
        ranks=", ".join(ranks),
        book=rules.book_word,
        books=f"{rules.book_word}s",
        table=", ".join(names + ranks * bool(rules.pictures)),
    )
    return f" {prompt.lstrip('. ')}" if prompt else ""
