"""Questions from the table. None of them changes the game, and none tells more than the whole table has heard."""

from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.language.phrasebook import Line, line
from assistant.referee import catching_up, explaining, guidance, rulebook, verdicts, wording
from assistant.referee.draft import DoesNotFit
from assistant.referee.position import Position

QUERIES = {
    *("whose_turn", "score", "cards_left", "hand_size", "help", "rules", "why", "house_rule"),
    *("explain", "hint", "who_asked", "catch_up", "last_moves", "in_play", "my_hand", "seating"),
}
_ALWAYS_OFFERED = ("undo", "whose_turn", "score", "pause", "stop")


def answer(position: Position, said: Intent) -> list[Line]:
    state = position.log.state
    if guidance.is_about_the_rules(said):
        return guidance.explain(said, state.rules, position)
    match said.name:
        case "help" if said.topic == "next":
            return guidance.what_to_do(position, said.speaker)
        case "hint" | "who_asked":
            return [line("no_hints")]
        case "my_hand":
            return [line("hand_is_hidden")]
        case "catch_up":
            return catching_up.catch_up(position)
        case "last_moves":
            return catching_up.last_moves(position, said.count, said.player)
        case "seating":
            return [line("seating", players=tuple(state.seated))]
        case "in_play":
            return catching_up.in_play(state, said.rank)
        case "score" if said.topic == "books":
            return catching_up.books(state, said)
        case "whose_turn":
            lines = wording.standing(position)
            return [wording.turn_line(state), *lines] if state.ask else lines
        case "score":
            return wording.result(state) if state.over else [wording.score_line(state)]
        case "cards_left":
            return [catching_up.stock_line(state)]
        case "hand_size":
            player = said.player or said.speaker
            return [_hand_line(state, each) for each in ([player] if player else state.players)]
        case "rules":
            return rulebook.all_rules(state.rules, len(state.players))
        case "house_rule":
            return [line("rules_are_fixed")]
        case "why":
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
        return [
            line("help_case" if question.kind in verdicts.KINDS else "help_answer"),
            wording.question_line(question, state),
        ]
    moves = (
        ("go_fish", "give", "correct") if state.ask else ("ask", "lucky", "book") if state.drawer else ("ask", "book")
    )
    return [line("help", intents=(*moves, *_ALWAYS_OFFERED), player=state.left_of(state.turn or state.players[0]))]
