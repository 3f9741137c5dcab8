"""Questions from the table. None of them changes the game, and none tells more than the whole table has heard."""

from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    HandSize,
    Help,
    HouseRule,
    InPlay,
    LastMoves,
    MyHand,
    Query,
    Score,
    WhoAsked,
    WhoseTurn,
    Why,
)
from assistant.referee.interruptions import DoesNotFit, Mode
from assistant.referee.position import Position
from assistant.referee.queries import catching_up, explaining, guidance, rulebook
from assistant.referee.questions.cases import CaseQuestion
from assistant.referee.replies import wording

_ALWAYS_OFFERED = ("undo", "whose_turn", "score", "pause", "stop")


def answer(position: Position, said: Meaning) -> list[Line]:
    state = position.log.state
    if guidance.is_about_the_rules(said):
        return guidance.explain(said, state.rules, position)
    match said:
        case Help(topic="next") if position.mode is Mode.CONFIRMING_STOP:
            return [position.mode.announcement, line("words_yes_no")]
        case Help() if said.topic == "next":
            return guidance.what_to_do(position, said.speaker)
        case Query.HINT | WhoAsked():
            return [line("no_hints")]
        case MyHand():
            return [line("hand_is_hidden")]
        case Query.CATCH_UP:
            return catching_up.catch_up(position)
        case LastMoves():
            return catching_up.last_moves(position, said.count, said.player)
        case Query.SEATING:
            return [line("seating", players=tuple(state.seated))]
        case InPlay():
            return catching_up.in_play(state, said.rank)
        case Score() if said.topic == "books":
            return catching_up.books(state, said)
        case WhoseTurn():
            lines = wording.standing(position)
            return [wording.turn_line(state), *lines] if state.ask else lines
        case Score():
            return wording.result(state) if state.over else [wording.score_line(state)]
        case Query.CARDS_LEFT:
            return [catching_up.stock_line(state)]
        case HandSize():
            player = said.player or said.speaker
            return [_hand_line(state, each) for each in ([player] if player else state.players)]
        case Query.SOMETHING_ELSE:
            return [line("cannot")]
        case Query.HOLD_ON:
            return [line("take_your_time")]
        case Query.RULES:
            return rulebook.all_rules(state.rules, len(state.players))
        case HouseRule():
            return [line("rules_are_fixed")]
        case Why():
            if not (reasons := explaining.why(position)):
                raise DoesNotFit
            return reasons
        case _:
            return _help(position)


def _hand_line(state: State, player: str) -> Line:
    low, high = state.hand(player)
    if low == high:
        return line("hand_is", player=player, count=low)
    return line("hand_is_between", player=player, low=low, high=high)


def _help(position: Position) -> list[Line]:
    state, question = position.log.state, position.talk.question
    if question:
        return [line("help_case" if isinstance(question, CaseQuestion) else "help_answer"), question.words(state)]
    moves = (
        ("go_fish", "give", "correct") if state.ask else ("ask", "lucky", "book") if state.drawer else ("ask", "book")
    )
    return [line("help", intents=(*moves, *_ALWAYS_OFFERED), player=state.left_of(state.turn or state.players[0]))]
