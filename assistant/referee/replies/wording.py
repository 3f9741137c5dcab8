"""Chooses the lines for a penalty, for where play stands, and for what must go back."""

from assistant.game.events import Ask, Ruling
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Giving
from assistant.referee.position import Position
from assistant.referee.questions.cases import WasItHeardRight
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.questions.missing_parts import HowMany
from assistant.referee.questions.turns import IsItTheirTurn


def ask_line(ask: Ask, key: str = "ask") -> Line:
    if not (ask.target and ask.rank):
        key = f"{key}_someone" if ask.rank else f"{key}_something"
    return line(key, asker=ask.asker, player=ask.target, rank=ask.rank, suit=ask.suit)


def penalty_lines(ruling: Ruling, *, is_over: bool = False) -> list[Line]:
    """A turn can't be missed once the game is over."""
    match ruling.slip:
        case "withheld" | "out_of_turn":
            key = "penalty_withheld" if ruling.slip == "withheld" and not is_over else "penalty_barred"
        case "dishonest_ask" if not is_over:
            key = "penalty_this_turn" if ruling.at_once else "penalty_dishonest_ask"
        case "unshown_book":
            key = "penalty_unshown_book"
        case _:
            return []
    return [line(key, player=ruling.player, rank=ruling.rank)] if ruling.rank else []


def turn_line(state: State) -> Line:
    if state.turn is None:
        return line("nobodys_turn")
    if state.draws_into_empty_hand and state.rules.redraws_several:
        return line("redraw_then_ask", player=state.turn, count=state.hand(state.turn).high)
    return line("draw_then_ask" if state.draws_into_empty_hand else "turn", player=state.turn)


def standing(position: Position) -> list[Line]:
    """Where play stands, for someone who has lost the thread."""
    state, question = position.log.state, position.talk.question
    lines = []
    giver = state.exchange.ask.target if state.exchange else None
    if state.over:
        lines += result(state) if position.has_a_result else []
    elif state.ask and state.ask.rank:
        lines += [] if isinstance(question, WasItHeardRight) else [ask_line(state.ask)]
    elif isinstance(question, HowMany) and isinstance(question.about, Giving) and giver:
        return [line("how_many_given", player=giver)]
    elif not isinstance(question, IsItTheirTurn | HowManyBooks):
        lines.append(turn_line(state))
    return [*lines, question.words(state)] if question else lines


def score_line(state: State) -> Line:
    if not state.books:
        return line("no_score")
    leaders_first = sorted(state.score.items(), key=lambda entry: -entry[1])
    return line("score", scores=tuple(line("score_part", player=name, count=count) for name, count in leaders_first))


def result(state: State) -> list[Line]:
    if state.first_out:
        return [line("first_out", player=state.first_out)]
    winners, count = state.winners, max(state.score.values())
    if not count:
        return [line("nobody_scored")]
    others = sorted(((score, name) for name, score in state.score.items() if name not in winners), reverse=True)
    lines = [line("winner" if len(winners) == 1 else "tie", player=winners[0], players=tuple(winners), count=count)]
    if others:
        lines.append(line("score", scores=tuple(line("score_part", player=name, count=n) for n, name in others)))
    return lines
