"""Chooses the lines for a question, for where play stands, and for what must go back."""

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, Book, Give, GoFish
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.language.phrasebook import Line, line
from assistant.referee.position import Position, Question

_WHO = {
    "ask": "which_player",
    "hand_is": "whose_hand",
    "short_hand": "whose_hand",
    "turn_is": "whose_turn",
    "correct": "who_instead",
    "leave": "who_is_leaving",
    "out_of_turn": "who_asked",
}


def ask_line(ask: Ask, key: str = "ask") -> Line:
    if not (ask.target and ask.rank):
        key = "asked_someone" if ask.rank else "asked_something"
    return line(key, asker=ask.asker, player=ask.target, rank=ask.rank, suit=ask.suit)


def question_line(question: Question, state: State) -> Line:
    about, asked = question.about or Intent(""), state.exchange and state.exchange.ask
    match question.kind:
        case "player" if about.name == "hand_is" and about.count == 0:
            return line("who_is_out")
        case "player":
            key = _WHO.get(about.slip or about.name, "whose_book" if about.rank else "whose_unnamed_book")
            return line(key, rank=about.rank)
        case "asker":
            return line("who_asked" if question.player else "whose_turn")
        case "rank":
            return line("which_book" if about.name in ("book", "report", "unshown_book") else "which_rank")
        case "suit":
            return line("which_suit")
        case "heard":
            key = "heard_give_some" if about.name == "give" and not about.count else f"heard_{about.name}"
            return line(
                key, asker=about.asker, player=about.player, rank=about.rank, suit=about.suit, count=about.count
            )
        case "slip" if question.charge:
            return _charge_line(question.charge)
        case "missed_book":
            return line("missed_book", player=about.player, rank=about.rank)
        case "count":
            is_far_behind = about.name == "give" and asked and asked.target and state.exchange and state.exchange.books
            return line("how_many_given", player=asked.target) if asked and is_far_behind else line("how_many")
        case "guess":
            return guess_line(about) or line("not_heard")
        case "turn":
            had_the_turn = question.player == (asked.asker if asked else state.turn) or question.player == state.turn
            return line("still_turn" if had_the_turn else "their_turn", player=question.player)
        case "had_any" if asked:
            return line("had_any", player=asked.target, rank=asked.rank, suit=asked.suit)
        case "lay":
            return line("lay_the_rest" if question.held else "lay_book", player=about.player, rank=about.rank)
        case _:
            return line(question.kind, player=question.player)


def _charge_line(charge: Charge) -> Line:
    key = f"confirm_{charge.slip}"
    if charge.slip == "misdeal" and charge.count:
        key = "confirm_short_hand"
    elif charge.slip == "unshown_book" and not charge.rank:
        key = "confirm_some_book"
    return line(key, player=charge.player, asker=charge.asker, rank=charge.rank, suit=charge.suit)


def guess_line(meant: Intent) -> Line | None:
    """None for a meaning that isn't worth a question."""
    match meant:
        case Intent(name="correct", seen=True):
            key = "seen_instead"
        case Intent(name="ask", player=str(), rank=str()):
            key = "ask"
        case Intent(name="ask" | "rank" | "correct", rank=str()):
            key = "rank"
        case Intent(name="suit", suit=str()):
            key = "suit"
        case Intent(name="player", player=str()):
            key = "player"
        case Intent(name="give" | "count", count=int()):
            key = "count"
        case Intent(name="book", text="another"):
            key = "another_book"
        case Intent(name="book", rank=None):
            key = "unnamed_book"
        case Intent(name="hand_is", player=str(), count=0):
            key = "no_cards"
        case Intent(name="stock_is", count=0):
            key = "no_stock"
        case Intent(name="go_fish" | "give" | "lucky" | "book" | "undo" | "let_it_go"):
            key = meant.name
        case Intent("book_is" | "turn_is" | "leave", player=str()):
            key = meant.name
        case _:
            return None
    return line(f"guess_{key}", player=meant.player, rank=meant.rank, suit=meant.suit, count=meant.count)


def turn_line(state: State) -> Line:
    if state.turn is None:
        return line("turn_unknown")
    if state.draws_into_empty_hand and state.rules.redraw_full_hand:
        return line("redraw_then_ask", player=state.turn, count=state.hand(state.turn).high)
    return line("draw_then_ask" if state.draws_into_empty_hand else "turn", player=state.turn)


def standing(position: Position) -> list[Line]:
    """Where play stands, for someone who has lost the thread."""
    state, question = position.log.state, position.talk.question
    lines = []
    giver = state.exchange.ask.target if state.exchange else None
    if state.over:
        lines += result(state) if not question or question.kind == "play_again" else []
    elif state.ask and state.ask.target and state.ask.rank:
        lines += [] if question and question.kind == "heard" else [ask_line(state.ask)]
    elif question and question.kind == "count" and question.about and question.about.name == "give" and giver:
        return [line("how_many_given", player=giver)]
    elif not question or (state.turn and question.kind != "turn"):
        lines.append(turn_line(state))
    return [*lines, question_line(question, state)] if question else lines


def score_line(state: State) -> Line:
    if not state.books:
        return line("no_score")
    leaders_first = sorted(state.score.items(), key=lambda entry: -entry[1])
    return line("score", scores=tuple(line("score_part", player=name, count=count) for name, count in leaders_first))


def result(state: State) -> list[Line]:
    winners, count = state.winners, max(state.score.values())
    if not count:
        return [line("nobody_scored")]
    others = sorted(((score, name) for name, score in state.score.items() if name not in winners), reverse=True)
    lines = [line("winner" if len(winners) == 1 else "tie", player=winners[0], players=tuple(winners), count=count)]
    if others:
        lines.append(line("score", scores=tuple(line("score_part", player=name, count=n) for n, name in others)))
    return lines


def cards_going_back(before: Position, after: Position, *, with_books: bool) -> list[Line]:
    """The real cards that moved on the strength of something now taken back."""
    shared = before.log.shared_length(after.log)
    kept: list[type] = [type(event) for event in after.log.events_after(shared)]
    lines: list[Line] = []
    for entry in before.log.backwards():
        if entry.length <= shared:
            break
        event, exchange = entry.event, entry.state.exchange
        if type(event) in kept:
            kept.remove(type(event))
        elif isinstance(event, Book) and with_books:
            lines.append(line("book_removed", player=event.player, rank=event.rank))
        elif isinstance(event, GoFish) and entry.state.drawer:
            lines.append(line("put_card_back", player=entry.state.drawer))
        elif isinstance(event, Give) and exchange and exchange.ask.target and exchange.ask.rank:
            lines.append(line("give_cards_back", target=exchange.ask.target, rank=exchange.ask.rank))
    was, now = before.log.state, after.log.state
    was_told_to_draw = was.turn and was.draws_into_empty_hand and not before.talk.waiting_for_draw
    if was.turn and was_told_to_draw and was.turn not in now.possible_turns and now.hand(was.turn).high == 0:
        lines.append(line("put_card_back", player=was.turn))
    return lines
