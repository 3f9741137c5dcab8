"""Brief answers for someone who can't see the table, or has lost the thread."""

from itertools import takewhile

from assistant.game.events import Ask, Book, Give, GoFish, Ruling
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.referee.position import Position
from assistant.referee.replies import retelling, wording

USUAL_MOVES, MOST_MOVES, MOST_RULINGS = 5, 10, 3
# If no more than this many ranks are gone, it is quicker to name those.
FEW_RANKS = 5


def catch_up(position: Position) -> list[Line]:
    state = position.log.state
    if state.over:
        return wording.standing(position)
    last = _moves(position.log)[-1:]
    ruled = [said for ruling in rulings_in(position.log)[-MOST_RULINGS:] for said in retelling.about_a_ruling(ruling)]
    so_far = [wording.score_line(state), stock_line(state), *ruled, *(last[0] if last else [])]
    return [*so_far, *wording.standing(position)]


def rulings_in(log: Log) -> list[Ruling]:
    """Those against a player, since the cards were last dealt."""
    rulings = [each for each in log.events_after(0) if isinstance(each, Ruling) and each.outcome != "waived"]
    since = takewhile(lambda each: each.slip != "misdeal", reversed(rulings))
    return [each for each in since if each.player and each.slip != "shown_card"][::-1]


def last_moves(position: Position, count: int | None, asker: str | None = None) -> list[Line]:
    """A move is an ask with all that came of it. The oldest comes first."""
    state = position.log.state
    moves = [*_moves(position.log), *([[wording.ask_line(state.ask, "asked")]] if state.ask else [])]
    moves = [move for move in moves if asker is None or (move and move[0].about.get("asker") == asker)]
    nothing = line("has_not_asked", player=asker) if asker else line("no_moves")
    return [said for move in moves[-min(count or USUAL_MOVES, MOST_MOVES) :] for said in move] or [nothing]


def who_asked(log: Log, rank: str | None) -> Line:
    entry = log.latest(lambda event: isinstance(event, Ask) and event.rank == rank)
    if entry and isinstance(entry.event, Ask):
        return line("hint_asked", player=entry.event.asker, rank=rank)
    return line("hint_nobody_asked", rank=rank)


def books(state: State, said: Meaning) -> list[Line]:
    laid = [book for book in state.books if said.rank in (None, book.rank) and said.player in (None, book.player)]
    if not laid and said.rank:
        return in_play(state, said.rank)
    if not laid:
        return [line("score_part_alone", player=said.player) if said.player else line("no_score")]
    by_owner = {player: [book.rank for book in laid if book.player == player] for player in state.players}
    return [line("has_books", player=player, all_ranks=_listed(ranks)) for player, ranks in by_owner.items() if ranks]


def _listed(ranks: list[str | None]) -> tuple[str | Line, ...]:
    named = tuple(filter(None, ranks))
    return (*named, line("unnamed_books", count=ranks.count(None))) if None in ranks else named


def in_play(state: State, rank: str | None) -> list[Line]:
    deck = state.rules.deck
    if rank:
        return [
            line(
                "rank_in_play" if state.in_play(rank) else "already_down" if rank in deck else "not_in_deck", rank=rank
            )
        ]
    left, gone = (tuple(each for each in deck if bool(state.in_play(each)) is wanted) for wanted in (True, False))
    if not (left and gone):
        return [line("all_in_play" if left else "none_in_play")]
    if len(gone) <= FEW_RANKS and len(gone) < len(left):
        return [line("all_in_play_but", all_ranks=gone)]
    return [line("in_play", all_ranks=left)]


def stock_line(state: State) -> Line:
    low, high = state.stock
    return line("stock_is", count=low) if low == high else line("stock_is_between", low=low, high=high)


def _moves(log: Log) -> list[list[Line]]:
    moves: list[list[Line]] = []
    for entry in log.entries_after(0):
        exchange = entry.state.exchange
        ask = exchange.ask if exchange else Ask("", None, None)
        about = {"asker": ask.asker, "player": ask.target, "rank": ask.rank, "suit": ask.suit}
        match entry.event:
            case Give() | GoFish() if not exchange:
                continue
            case Give() | GoFish() if not (ask.target and ask.rank):
                answer = "move_got_them" if isinstance(entry.event, Give) else "move_got_none"
                moves.append([wording.ask_line(ask, "asked"), line(answer, player=ask.asker)])
            case Give(count):
                moves.append([line("move_got" if count else "move_got_some", count=count, **about)])
            case GoFish():
                moves.append([line("move_fished" if entry.state.drawer else "move_missed", **about)])
            case Book(player, rank):
                moves = moves or [[]]
                moves[-1].append(line("move_book", player=player, rank=rank))
            case event if event and event.kind == "lucky" and moves:
                moves[-1].append(line("move_lucky", player=ask.asker))
    return moves
