"""What the coach says at each step: in full the first time, briefly after that, and after a silence."""

from assistant.activities.teaching.hints import hint
from assistant.game.events import Give
from assistant.messages.lines import Line, line
from assistant.referee.position import Position
from assistant.referee.queries.moments import fishing_style, someone_to_ask
from assistant.referee.questions.question import Awaited
from assistant.referee.replies import wording


def introduction(position: Position, moment: Awaited, *, in_full: bool) -> Line | None:
    state, (player, skill) = position.log.state, moment
    ask = state.exchange.ask if state.exchange else None
    if player is None or position.talk.question or (skill == "answer" and not (ask and ask.rank)):
        return None
    key = f"{'teach' if in_full else 'cue'}_{f'fish_{fishing_style(state)}' if skill == 'fish' else skill}"
    if skill == "ask" or ask is None:
        return line(key, player=player, other=someone_to_ask(state, player))
    return line(key, player=player, rank=ask.rank, suit=ask.suit)


def about_books(position: Position, player: str, *, in_full: bool) -> Line | None:
    """A reminder is worth giving only after a catch that may have made a book."""
    state, exchange = position.log.state, position.log.state.exchange
    if in_full:
        return line("teach_book", player=player, count=state.rules.book_size)
    if exchange and exchange.ask.asker == player and isinstance(exchange.answer, Give) and not exchange.books:
        is_likely = (
            (exchange.answer.count or 0) > 1 and exchange.ask.rank and state.could_lay(player, exchange.ask.rank)
        )
        return line("cue_book", count=state.rules.book_size) if is_likely else None
    return None


def nudge(position: Position, moment: Awaited) -> list[Line]:
    state, question, player = position.log.state, position.talk.question, moment.player
    if question:
        return [question.words(state)]
    if state.ask and player:
        key = "nudge_answer" if state.ask.rank else "waiting_for_answer"
        return [line(key, player=player, rank=state.ask.rank, suit=state.ask.suit)]
    if state.draws_into_empty_hand or player is None:
        return [wording.turn_line(state)]
    return [line("nudge_ask", player=player), *filter(None, [hint(position.log, player)])]
