"""Who the table is waiting for, and for what."""

from typing import Literal

from assistant.game.events import GoFish
from assistant.game.log import Log
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.referee.position import Position
from assistant.referee.questions.prompts import IsItDown
from assistant.referee.questions.question import Awaited
from assistant.referee.replies import wording


def moment_in(position: Position) -> Awaited:
    state, question = position.log.state, position.talk.question
    if question:
        return question.awaited(state)
    if state.ask:
        return Awaited(state.ask.target, "answer")
    if position.talk.is_drawing:
        return Awaited(state.drawer, "fish")
    return Awaited(state.turn, "ask" if state.turn else None)


def words_to_say(position: Position) -> list[Line]:
    """Just what to do and say now, for someone who can't think of it."""
    state, question, (player, skill) = position.log.state, position.talk.question, moment_in(position)
    if question:
        key = "words_lay" if isinstance(question, IsItDown) else f"words_{question.expects}"
        return [question.words(state), line(key)]
    if player is None or state.over:
        return wording.standing(position)
    if state.ask:
        known = state.ask.rank is not None
        return [line("words_answer" if known else "waiting_for_answer", **_about_the_ask(state, player))]
    if skill == "fish":
        return [line(f"words_fish_{fishing_style(state)}", **_about_the_ask(state, player))]
    draw = [line("words_draw_first", player=player)] if state.draws_into_empty_hand else []
    return [*draw, *_words_to_ask(position.log, player, has_named_them=bool(draw))]


def fishing_style(state: State) -> Literal["pairs", "lucky", "plain"]:
    """What the one who has drawn must look out for."""
    if state.rules.book_size == 2:
        return "pairs"
    is_known = state.exchange is not None and state.exchange.ask.rank is not None
    return "lucky" if state.rules.lucky_draw_asks_again and is_known else "plain"


def someone_to_ask(state: State, player: str) -> str:
    askable = state.who_can_be_asked_by(player)
    return next((each for each in askable if state.hand(each).high), state.left_of(player))


def just_refused(log: Log, player: str) -> str | None:
    """The rank for which they were last told to go fish."""
    refusal = next(
        (each for each in log.backwards() if isinstance(each.event, GoFish) and each.state.fisher == player), None
    )
    return refusal.state.exchange.ask.rank if refusal and refusal.state.exchange else None


def _words_to_ask(log: Log, player: str, *, has_named_them: bool) -> list[Line]:
    """A child will say the example as it stands, so it has a rank only if they are known to hold it."""
    state, refused = log.state, just_refused(log, player)
    held = next((rank for rank in state.rules.deck if state.is_heard_to_hold(player, rank) and rank != refused), None)
    key = "words_ask_exact" if state.rules.exact_cards else "words_ask_for" if held else "words_ask"
    about = {"player": player, "other": someone_to_ask(state, player), "rank": held}
    return [Line(key, about, in_full=not has_named_them)]


def _about_the_ask(state: State, player: str) -> dict[str, str | None]:
    ask = state.exchange.ask if state.exchange else None
    return {"player": player, "rank": ask.rank if ask else None, "suit": ask.suit if ask else None}
