"""Composes the reply to a move from its outcomes, and from the difference that it has made."""

from dataclasses import replace
from itertools import islice

from assistant.game.events import Give
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Asking, Missed
from assistant.referee import endings
from assistant.referee.draft import Draft
from assistant.referee.outcomes import (
    AskTaken,
    AskVoided,
    BookScored,
    Caught,
    DrewLucky,
    HandCounted,
    NotHeard,
    Outcome,
    Penalised,
    PlayerLeft,
    Remark,
    SentFishing,
)
from assistant.referee.questions.cases import WasItHeardRight
from assistant.referee.questions.prompts import IsItDown
from assistant.referee.replies import wording
from assistant.referee.replies.going_back import cards_going_back

# After this many, the table knows that a catch earns another ask.
CATCHES_TOLD_TO_GO_AGAIN = 3


def reply_to(draft: Draft) -> list[Line]:
    before, state, question = draft.start.state, draft.state, draft.question
    told = [each for each in draft.outcomes if _is_worth_saying(each, draft)]
    lines = [words_for(each, state) for each in told]
    if not draft.has(AskVoided):
        after_the_cheer = int(state.rules.lucky_draw_asks_again and any(isinstance(each, DrewLucky) for each in told))
        lines[after_the_cheer:after_the_cheer] = cards_going_back(draft.start, draft.position, with_books=False)
    if state.over:
        lines += [] if before.over else endings.why_it_ended(state)
        return [*lines, *(wording.result(state) if draft.position.has_a_result else []), *_asked(draft)]
    lines += _who_is_out(draft)
    if question:
        return [*lines, *_asked(draft)]
    if state.ask:
        was_read_back = any(isinstance(each, AskTaken) and each.ask.target and each.ask.rank for each in told)
        return lines + (wording.standing(draft.position) if draft.names_the_turn and not was_read_back else [])
    if draft.talk.is_drawing or not (draft.names_the_turn or _next_asker(before) != _next_asker(state)):
        return lines
    return _with_the_turn(draft, told, lines)


def words_for(outcome: Outcome, state: State) -> Line:
    match outcome:
        case AskTaken(ask):
            said = wording.ask_line(ask)
        case SentFishing(ask, draws):
            key = "take_a_card_if_any" if draws is None else "take_a_card" if draws else "nothing_to_draw"
            said = line(key, player=ask.asker, target=ask.target, rank=None if ask.suit else ask.rank)
        case Caught(ask, count):
            said = line("caught", player=ask.asker, target=ask.target, rank=ask.rank, count=count)
        case BookScored(player, rank, is_another):
            key = "book_barred" if (player, rank) in state.barred else "another_book" if is_another else "book"
            said = line(key, player=player, rank=rank)
        case HandCounted(player, count):
            said = line("hand_is", player=player, count=count)
        case PlayerLeft(player):
            said = line("left", player=player)
        case Penalised(ruling):
            said = next(iter(wording.penalty_lines(ruling, is_over=state.over)), line(f"rule_{ruling.slip}"))
        case DrewLucky():
            said = line("lucky" if state.rules.lucky_draw_asks_again else "lucky_but_done")
        case Remark(remark):
            said = remark
        case _:
            said = line({AskVoided: "ask_is_void", NotHeard: "not_heard"}[type(outcome)])
    return replace(said, in_full=True) if outcome.in_full else said


def _is_worth_saying(outcome: Outcome, draft: Draft) -> bool:
    state, exchange, asked = draft.state, draft.state.exchange, draft.question if draft.has_new_question else None
    match outcome:
        # Once the next ask is heard, these would only be in its way.
        case SentFishing() if state.ask:
            return False
        case DrewLucky() if state.ask:
            return not state.rules.lucky_draw_asks_again
        case SentFishing(draws=True) if not draft.talk.is_drawing:
            has_drawn = exchange and (exchange.lucky or exchange.books)
            return not (has_drawn or any(isinstance(each, Missed) for each in draft.understood))
        case Caught():
            # The prompt itself shows that the count was heard.
            return not (isinstance(asked, IsItDown) and not asked.held)
        case AskTaken() if state.ask and draft.flags:
            # The check reads it back.
            return not (isinstance(asked, WasItHeardRight) and isinstance(asked.about, Asking))
    return True


def _asked(draft: Draft) -> list[Line]:
    return [draft.question.words(draft.state)] if draft.question and draft.has_new_question else []


def _next_asker(state: State) -> tuple[str | None, bool]:
    return state.turn, state.draws_into_empty_hand


def _who_is_out(draft: Draft) -> list[Line]:
    before, state, lines = draft.start.state, draft.state, []
    for player in state.seated:
        if state.is_out(player) and not before.is_out(player):
            lines.append(line("is_out", player=player))
        elif before.is_out(player) and not state.is_out(player) and draft.has(PlayerLeft):
            lines.append(line("back_in", player=player))
    rulings = (each.ruling for each in draft.outcomes if isinstance(each, Penalised))
    if not any(each.slip == "withheld" or (each.slip == "dishonest_ask" and not each.at_once) for each in rulings):
        # It is said at once, or they would be asking before the referee had named anyone.
        lines += [
            line("misses_this_turn", player=each) for each in state.missing_a_turn if each not in before.missing_a_turn
        ]
    return lines


def _with_the_turn(draft: Draft, told: list[Outcome], lines: list[Line]) -> list[Line]:
    state = draft.state
    if state.turn and state.draws_into_empty_hand:
        is_empty = words_for(HandCounted(state.turn, 0), state)
        return [*(each for each in lines if each != is_empty), wording.turn_line(state)]
    if not (state.exchange and state.exchange.ask.asker == state.turn):
        return [*lines, wording.turn_line(state)]
    has_scored = (isinstance(each, BookScored) and (each.player, each.rank) not in state.barred for each in told)
    catches = (entry for entry in draft.log.backwards() if isinstance(entry.event, Give))
    if (
        not state.fisher
        and (draft.has(Caught) or any(has_scored))
        and any(islice(catches, CATCHES_TOLD_TO_GO_AGAIN, None))
    ):
        return lines
    was_just_named = bool(lines) and lines[-1].about.get("player") == state.turn
    return [*lines, line("again" if was_just_named else "again_named", player=state.turn)]
