"""Corrections that point to their move, however long ago it was."""

from itertools import takewhile

from assistant.game.events import Ask, Book, Give, GoFish, Lucky, Restore, Ruling
from assistant.game.log import Log
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Amendment, Correction, Giving, Laying, Refusing
from assistant.referee.beliefs.clues import Answered, Stated
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import books, corrections


def amend(draft: Draft, said: Amendment) -> Meaning:
    if not (said.move and 0 < said.move <= draft.log.length):
        raise DoesNotFit
    entry, draft.names_the_turn = draft.log.first(said.move), True
    ask = entry.before.state.ask if entry.before else None
    match entry.event:
        case Book() as book if said.topic == "never_happened":
            return books.take_away(draft, entry, book)
        case _ if said.topic == "never_happened":
            _take_back(draft, entry)
            return said
        case Ask() as old:
            return corrections.correct_ask(draft, said.as_a(Correction), entry, old)
        case Book() as book:
            return corrections.correct_book(draft, Laying(said.player, said.rank), entry, book)
        case Give() if ask and said.count:
            return corrections.correct_count(draft, entry, ask, said.count)
        case Give() | GoFish() if ask:
            return _answer_otherwise(draft, entry, ask, said.count)
    raise DoesNotFit


def _what_came_of(draft: Draft, entry: Log) -> list[Log]:
    """An ask's answer and its draw, or the cards that a ruling moved."""
    kinds = {Ask: (Give, GoFish, Lucky), GoFish: (Lucky,), Ruling: (Restore,)}.get(type(entry.event), ())
    later = takewhile(lambda each: not isinstance(each.event, Ask | Ruling), draft.log.entries_after(entry.length))
    return [each for each in later if isinstance(each.event, kinds)]


def _take_back(draft: Draft, entry: Log) -> None:
    # Later clues go first, so that the numbers of the earlier ones still hold.
    for each in reversed((entry, *_what_came_of(draft, entry))):
        draft.take_back(each)
    draft.end_the_draw()
    draft.say("undone")


def _answer_otherwise(draft: Draft, entry: Log, ask: Ask, count: int | None) -> Meaning:
    later = (each for each in draft.log.entries_after(entry.length) if isinstance(each.event, Ask) and each.clue)
    next_ask = next((each.clue for each in later), None) or draft.account.length + 1
    clue = Answered(bool(count), count)
    if entry.clue:
        # Whatever was said of the draw, or of whose turn came next, went with the wrong answer.
        since = draft.account.first(next_ask - 1).clues_after(entry.clue)
        kept = [each for each in since if each.kind in ("laid", "not_laid", "hand_told") or isinstance(each, Stated)]
        rest = draft.account.clues_after(next_ask - 1)
        draft.account = draft.account.first(entry.clue - 1).then(clue, *kept, *rest)
    else:
        draft.put_in(entry, clue)
    draft.end_the_draw()
    draft.say("was_a_catch" if count else "was_go_fish", player=ask.asker, count=count)
    return Giving(count=count) if count else Refusing()
