"""Chooses the lines for a question, for where play stands, and for what must go back."""

from assistant.game.events import Book, Give, GoFish
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.language.phrasebook import Line, line
from assistant.referee.position import Position, Question

_WHO = {"ask": "which_player", "hand_is": "whose_hand", "turn_is": "whose_turn", "correct": "who_instead"}


def question_line(question: Question, state: State) -> Line:
    about, asked = question.about or Intent(""), state.exchange and state.exchange.ask
    match question.kind:
        case "player" if about.name == "hand_is" and about.count == 0:
            return line("who_is_out")
        case "player":
            return line(_WHO.get(about.name, "whose_book" if about.rank else "whose_unnamed_book"), rank=about.rank)
        case "asker":
            return line("whose_turn")
        case "rank":
            return line("which_book" if about.name == "book" else "which_rank")
        case "count":
            is_far_behind = asked and asked.target and state.exchange and state.exchange.books
            return line("how_many_given", player=asked.target) if asked and is_far_behind else line("how_many")
        case "guess":
            return guess_line(about) or line("not_heard")
        case "turn":
            had_the_turn = question.player == (asked.asker if asked else state.turn) or question.player == state.turn
            return line("still_turn" if had_the_turn else "their_turn", player=question.player)
        case "had_any" if asked:
            return line("had_any", player=asked.target, rank=asked.rank)
        case "lay":
            return line("lay_the_rest" if question.held else "lay_book", player=about.player, rank=about.rank)
        case _:
            return line(question.kind, player=question.player)


def guess_line(meant: Intent) -> Line | None:
    """None for a meaning that isn't worth a question."""
    match meant:
        case Intent(name="correct", seen=True):
            key = "seen_instead"
        case Intent(name="ask", player=str(), rank=str()):
            key = "ask"
        case Intent(name="ask" | "rank" | "correct", rank=str()):
            key = "rank"
        case Intent(name="player", player=str()):
            key = "player"
        case Intent(name="give" | "count", count=int()):
            key = "count"
        case Intent(name="book", rank=None):
            key = "unnamed_book"
        case Intent(name="hand_is", player=str(), count=0):
            key = "no_cards"
        case Intent(name="stock_is", count=0):
            key = "no_stock"
        case Intent(name="go_fish" | "give" | "lucky" | "book" | "undo") | Intent("book_is" | "turn_is", player=str()):
            key = meant.name
        case _:
            return None
    return line(f"guess_{key}", player=meant.player, rank=meant.rank, count=meant.count)


def turn_line(state: State) -> Line:
    if state.turn is None:
        return line("turn_unknown")
    return line("draw_then_ask" if state.draws_into_empty_hand else "turn", player=state.turn)


def standing(position: Position) -> list[Line]:
    """Where play stands, for someone who has lost the thread."""
    state, question = position.log.state, position.talk.question
    lines = []
    if state.over:
        lines += result(state)
    elif state.ask and state.ask.target and state.ask.rank:
        lines.append(line("ask", asker=state.ask.asker, player=state.ask.target, rank=state.ask.rank))
    elif question and question.kind == "count" and state.exchange and state.exchange.ask.target:
        return [line("how_many_given", player=state.exchange.ask.target)]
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
