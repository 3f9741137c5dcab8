"""A whole game told again from its log, move by move."""

from collections.abc import Iterator

from assistant.game.events import (
    Ask,
    Book,
    End,
    FirstTo,
    Give,
    GoFish,
    HandIs,
    Join,
    Leave,
    Lucky,
    Restore,
    Ruling,
    ScoreIs,
    StockIs,
    TurnIs,
)
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.referee import endings
from assistant.referee.replies import wording
from assistant.referee.replies.wording import penalty_lines


def opening(dealt: State) -> list[Line]:
    return [line("told_dealt", count=dealt.rules.cards_dealt(len(dealt.players)), player=dealt.possible_turns[0])]


def closing(state: State, *, has_a_result: bool) -> list[Line]:
    if has_a_result:
        return [*endings.why_it_ended(state), *wording.result(state)]
    return [line("told_unfinished"), wording.score_line(state)]


def retold(entry: Log) -> Iterator[Line]:
    """The event that ends `entry`."""
    state, before = entry.state, entry.before.state if entry.before else entry.state
    ask = state.exchange.ask if state.exchange else Ask("", None, None)
    match entry.event:
        case Ask():
            yield from (line("misses_this_turn", player=player) for player in before.missing_a_turn)
            yield wording.ask_line(ask)
        case Give(count):
            is_known = count and ask.rank
            key = (
                ("told_give" if is_known else "told_give_some")
                if ask.target
                else "told_get"
                if is_known
                else "told_get_some"
            )
            yield line(key, player=ask.target or ask.asker, rank=ask.rank, count=count)
        case GoFish():
            yield line("told_go_fish" if state.drawer else "told_nothing_to_draw", player=ask.asker)
        case Lucky():
            yield line("told_lucky", player=ask.asker)
        case Book(player, rank):
            yield line("book_barred" if state.unscored > before.unscored else "told_book", player=player, rank=rank)
        case TurnIs(player):
            yield line("told_passed" if entry.is_unheard else "told_turn", player=player)
        case HandIs(player, count):
            yield line("has_cards" if count is None else "hand_is", player=player, count=count)
        case StockIs(count):
            yield line("stock_has_cards" if count is None else "stock_is", count=count)
        case Ruling() as ruling:
            slip, *outcome = about_a_ruling(ruling)
            is_void = ruling.at_once or ruling.slip == "out_of_turn"
            yield from (slip, line("ask_is_void"), *outcome) if is_void else (slip, *outcome)
        case Restore(giver, taker, rank):
            yield line("told_restore", giver=giver, taker=taker, rank=rank)
        case Leave(player):
            yield line("told_left", player=player)
        case Join(player):
            yield line("told_joined", player=player)
        case ScoreIs(player, count):
            yield line("told_count", player=player, count=count)
        case FirstTo(count):
            yield line("first_to", count=count)
        case End(when):
            yield line(f"told_end_{when}")
    if entry.is_unheard and not isinstance(entry.event, TurnIs):
        yield line("told_unheard")


def about_a_ruling(ruling: Ruling) -> Iterator[Line]:
    yield line(f"told_{ruling.slip}", player=ruling.player, rank=ruling.rank)
    if ruling.outcome == "waived":
        yield line("told_waived")
    elif ruling.slip == "misdeal":
        yield line("told_dealt_again")
    elif ruling.outcome == "penalty":
        yield from penalty_lines(ruling)
    elif ruling.slip != "shown_card":
        yield line("told_reminder")
