"""Answers to questions about the rules, in a child's words, for the rules in force and the position."""

from assistant.game.events import Ask, Give, GoFish, Leave, Ruling, TurnIs
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Explain, Help, Query
from assistant.referee.interruptions import Mode
from assistant.referee.position import Position
from assistant.referee.queries.moments import moment_in, words_to_say
from assistant.referee.replies import wording

LETTERED = ("J", "Q", "K", "A")


def is_about_the_rules(said: Meaning) -> bool:
    return isinstance(said, Explain) or (isinstance(said, Help) and said.topic == "play")


def explain(said: Meaning, rules: Rules, position: Position | None = None) -> list[Line]:
    """With no position, the game hasn't begun."""
    state = position.log.state if position else None
    is_dry = state is not None and not state.stock.high
    match topic := said.topic if isinstance(said, Explain) else "play":
        case "pair" if rules.book_size != 2:
            return [line("explain_pair")]
        case "book" | "pair":
            return [line("explain_book", count=rules.book_size, rank=rules.deck[-1 - rules.jokers])]
        case "win":
            if rules.first_out_wins:
                return [line("rules_first_out_wins")]
            return [line("explain_win"), _lead(state) if state and state.books else _ending(rules)]
        case "go_fish":
            return [line("explain_go_fish"), line("explain_nothing_to_draw" if is_dry else "explain_draw")]
        case "run_out":
            return _running_out(rules, state)
        case "ask_anything":
            return [line("explain_ask_anything"), *[line("explain_suit")] * rules.exact_cards]
        case "why_turn":
            return _why_the_turn(position, said.player) if position else [line("explain_no_turn_yet")]
        case "card":
            return [_card(said.rank, rules)]
        case "give_all" | "how_to_ask" if rules.exact_cards:
            return [line(f"explain_{topic}_exact")]
        case "stock_empty":
            return [line("rules_ends_on_empty_stock" if rules.ends_on_empty_stock else "explain_stock_empty")]
        case "lucky":
            return [line("explain_lucky" if rules.lucky_draw_asks_again else "explain_not_lucky")]
        case "play":
            return [line("explain_play"), line("explain_win")]
        case _:
            return [line(f"explain_{topic}")]


def while_paused(said: Meaning, rules: Rules, position: Position | None = None) -> list[Line]:
    """Whoever is lost must be told how to go on. Apart from questions about the rules, other talk is left alone."""
    if is_about_the_rules(said):
        return explain(said, rules, position)
    return [Mode.PAUSED.announcement] if said.is_a(Help, Query.CATCH_UP) else []


def what_to_do(position: Position, speaker: str | None) -> list[Line]:
    player, skill = moment_in(position)
    if speaker and player and skill and speaker != player:
        return [line("words_wait", player=speaker), line(f"waiting_to_{skill}", player=player)]
    return words_to_say(position)


def _ending(rules: Rules) -> Line:
    early = next((each for each in ("ends_on_empty_hand", "ends_on_empty_stock") if getattr(rules, each)), None)
    return line(f"rules_{early or 'play_to_the_end'}")


def _lead(state: State) -> Line:
    most = max(state.score.values())
    leaders = tuple(player for player, score in state.score.items() if score == most)
    return line("explain_leader", player=leaders[0], count=most) if len(leaders) == 1 else line("explain_level")


def _running_out(rules: Rules, state: State | None) -> list[Line]:
    if rules.ends_when_a_hand_is_empty:
        return [line("rules_first_out_wins" if rules.first_out_wins else "rules_ends_on_empty_hand")]
    if state and not state.stock.high:
        return [line("explain_run_out_for_good")]
    draw = line("explain_redraw" if rules.redraw_full_hand else "explain_run_out")
    draw = line("rules_redraw_cards", count=rules.redraw_cards) if rules.redraw_cards else draw
    return [draw] if rules.ends_on_empty_stock else [draw, line("explain_then_out")]


def _card(rank: str | None, rules: Rules) -> Line:
    if rules.pictures:
        return line("explain_picture_deck")
    if rank in (*LETTERED, "10", "joker"):
        return line(f"explain_card_{rank}")
    return line("explain_card_number", rank=rank) if rank else line("explain_letters")


def _why_the_turn(position: Position, named: str | None) -> list[Line]:
    state = position.log.state
    if state.over or state.turn is None:
        return wording.standing(position)
    if state.ask and named and named == state.ask.target:
        return [line("why_answering", player=named, other=state.ask.asker)]
    log = position.log
    if state.ask and (asked := log.latest(lambda event: isinstance(event, Ask))) and asked.before:
        log = asked.before
    lines = _reasons(log, state.turn)
    return [line("why_not", player=state.turn), *lines] if named not in (None, state.turn) else lines


def _reasons(log: Log, player: str) -> list[Line]:
    state, exchange = log.state, log.state.exchange
    last = log.latest(lambda event: isinstance(event, Give | GoFish | TurnIs | Leave | Ruling))
    if last and isinstance(last.event, TurnIs):
        return [line("why_told", player=player)]
    if last and isinstance(last.event, Leave) and exchange is None:
        return [line("why_left", player=player, other=last.event.player)]
    if last and isinstance(last.event, Ruling) and exchange is None:
        key = "why_penalty" if last.event.at_once and last.event.player != player else "why_second_try"
        return [line(key, player=player, other=last.event.player)]
    if exchange is None:
        return [line("why_first" if last is None else "why_next", player=player)]
    asker = exchange.ask.asker
    if isinstance(exchange.answer, Give) and asker == player:
        return [line("why_caught", player=player)]
    if asker == player and (exchange.lucky or exchange.books):
        return [line("why_lucky" if exchange.lucky else "why_drawn_book", player=player)]
    if isinstance(exchange.answer, Give) and not state.rules.catch_asks_again:
        return [line("rules_not_catch_asks_again"), line("why_next", player=player)]
    to_the_asked = state.rules.turn_passes_to == "asked" and isinstance(exchange.answer, GoFish)
    due = exchange.ask.target if to_the_asked else asker if isinstance(exchange.answer, Give) else state.left_of(asker)
    if due in (player, None):
        return [line("why_asked" if to_the_asked else "why_fished", player=player, other=asker)]
    return [line("why_skipped" if due in state.missing_a_turn else "why_out", player=player, other=due)]
