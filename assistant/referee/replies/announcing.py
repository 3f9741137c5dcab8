"""What must be said of the books: the difference between what the table was told and the likeliest history."""

from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Laying
from assistant.referee.draft import Draft
from assistant.referee.outcomes import CountedUp, Mentioned
from assistant.referee.position import Told
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank

# It takes back what it said of a book only once the new owner is this likely, so that it does so just once.
SURE_ENOUGH_TO_TAKE_BACK = 0.7

Owned = tuple[str, str | None]


def about_books(draft: Draft, told: Told) -> tuple[list[Line], tuple[Owned, ...]]:
    """The lines, and the books that the table will then have been told of."""
    belief, state, now = draft.belief, draft.state, list(Told.of(draft.belief).books)
    if draft.has(CountedUp):
        return [], tuple(now)
    gone, new = list(told.books), []
    for book in now:
        gone.remove(book) if book in gone else new.append(book)
    kept, lines = list(now), []
    question = (
        draft.question
        if isinstance(draft.question, WhichPlayer | WhichRank) and isinstance(draft.question.about, Laying)
        else None
    )
    is_the_tables_word = draft.is_correction or draft.has_gone_back
    for player, rank in new:
        odds = max(
            (belief.odds_of(each) for each in state.books if (each.player, each.rank) == (player, rank)), default=1.0
        )
        unnamed = next((each for each in gone if each[0] == player and None in (each[1], rank)), None)
        misplaced = next((each for each in gone if each[1] == rank), None)
        if was := unnamed or misplaced:
            gone.remove(was)
        if question and question.clue and not was and (player, rank) == new[-1]:
            kept.remove((player, rank))
        elif unnamed or Mentioned(player, rank or "") in draft.outcomes:
            lines += [_new_book(state, player, rank, kept)] if unnamed and is_the_tables_word else []
        elif misplaced and odds < SURE_ENOUGH_TO_TAKE_BACK and not is_the_tables_word:
            kept[kept.index((player, rank))] = misplaced
        else:
            lines.append(
                line("book_moved", player=player, rank=rank) if misplaced else _new_book(state, player, rank, kept)
            )
    removed = []
    for player, rank in gone:
        if any((each.player, each.rank) == (player, rank) for each in belief.unheard):
            # It is still believed to be there.
            kept.append((player, rank))
        elif not any(owner == player for owner, _ in new):
            removed.append(line("book_removed", player=player, rank=rank))
    return [*removed, *lines], tuple(kept)


def _new_book(state: State, player: str, rank: str | None, told: list[Owned]) -> Line:
    is_another = rank is not None and told.count((player, rank)) > 1
    return line(
        "book_barred" if (player, rank) in state.barred else "another_book" if is_another else "book",
        player=player,
        rank=rank,
    )
