"""Composes the reply to a move from its outcomes, and from the difference that it has made."""

from collections import Counter
from dataclasses import replace
from itertools import islice

from assistant.game.events import Give
from assistant.game.state import State
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareSuit,
    Giving,
    GotIt,
    HandHas,
    Laying,
    Missed,
    Refusing,
    StockHas,
)
from assistant.referee import endings
from assistant.referee.draft import Draft
from assistant.referee.interruptions import Mode
from assistant.referee.outcomes import (
    AskTaken,
    AskVoided,
    Caught,
    CountedUp,
    DrewLucky,
    HandCounted,
    Mentioned,
    Noted,
    NotHeard,
    Outcome,
    Penalised,
    PlayerLeft,
    Remark,
    Reminder,
    SentFishing,
)
from assistant.referee.position import Told
from assistant.referee.questions.cases import WasItHeardRight
from assistant.referee.questions.prompts import IsItDown
from assistant.referee.replies import announcing, wording
from assistant.referee.replies.going_back import cards_going_back, draw_going_back

# After this many, the table knows that a catch earns another ask.
CATCHES_TOLD_TO_GO_AGAIN = 3


# Hindsight that changes whose turn it is, with no move to mark it, is said only if it is this sure.
SURE_ENOUGH_TO_INTERRUPT = 0.6
# What a quiet referee lets pass, unless it puts something right.
_READ_BACKS = (AskTaken, SentFishing, Caught, DrewLucky, HandCounted, Noted)
_WITH_NO_APOLOGY = {"book_moved": "book", "turn_after_all": "turn"}
_PLAY = (Asking, Giving, Refusing, GotIt, Missed, Laying, BareCount, BareName, BareRank, BareSuit, HandHas, StockHas)


def reply_to(draft: Draft) -> list[Line]:
    """It also notes what the table will then have been told."""
    told = draft.talk.told or Told.of(draft.start.belief)
    if fished := next((each for each in draft.outcomes if isinstance(each, SentFishing)), None):
        told = replace(told, turn=fished.ask.asker)
    books, owned = announcing.about_books(draft, told)
    if any(each.key != "book_removed" for each in books):
        draft.sound = "book"
    lines, has_named_the_turn = _reply(draft, told, books)
    lines = _with_one_apology(lines)
    told, due = Told(draft.state.turn if has_named_the_turn else told.turn, owned), Told.of(draft.belief)
    draft.remember(told=None if told.turn == due.turn and Counter(told.books) == Counter(due.books) else told)
    return lines


def _reply(draft: Draft, told: Told, books: list[Line]) -> tuple[list[Line], bool]:
    before, state, manner = draft.start.state, draft.state, draft.manner
    said = [each for each in draft.outcomes if _is_worth_saying(each, draft)]
    lines = [words_for(each, state) for each in said]
    if not draft.has(AskVoided):
        after_the_cheer = int(state.rules.lucky_draw_asks_again and any(isinstance(each, DrewLucky) for each in said))
        lines[after_the_cheer:after_the_cheer] = _going_back(draft)
    after_them = [words_for(each, state) for each in said if isinstance(each, Penalised | Reminder | AskTaken)]
    place = next((at for at, each in enumerate(lines) if each in after_them or each.key == "count_up"), len(lines))
    lines[place:place] = books
    if state.over:
        has_a_result, is_counted = draft.position.has_a_result, draft.has(CountedUp)
        is_said_already = (
            is_counted and draft.start.has_a_result and before.score == state.score and not draft.names_the_turn
        )
        opening = [] if before.over or is_counted else endings.why_it_ended(state)
        closing = next((at for at, each in enumerate(lines) if each.key == "count_up"), len(lines))
        lines[closing:closing] = opening
        return (
            [*lines, line("dropped")]
            if is_said_already
            else [*lines, *(wording.result(state) if has_a_result else []), *_asked(draft)]
        ), True
    lines += [wording.score_line(state)] if draft.has(CountedUp) and not draft.question else []
    lines += _who_is_out(draft)
    if draft.question or draft.mode is not Mode.PLAYING:
        return [*lines, *_asked(draft)], any(isinstance(each, AskTaken) for each in said)
    if not manner.reads_back:
        turn = _quiet_turn(draft, told, said)
        return [*lines, *turn], bool(turn) or manner.detail == "score" or any(
            isinstance(each, AskTaken) for each in said
        )
    if state.ask:
        is_due = (draft.names_the_turn or told.turn != state.turn) and not any(
            isinstance(each, AskTaken) for each in said
        )
        return lines + (wording.standing(draft.position) if is_due else []), True
    if draft.talk.is_drawing:
        return lines, False
    is_due = draft.names_the_turn or told.turn != state.turn or _next_asker(before) != _next_asker(state)
    return _with_the_turn(
        draft, lines, has_scored=any(each.key in ("book", "another_book") for each in books)
    ) if is_due else lines, True


def _with_one_apology(lines: list[Line]) -> list[Line]:
    first = next((at for at, each in enumerate(lines) if each.key in _WITH_NO_APOLOGY), len(lines))
    later = (replace(each, key=_WITH_NO_APOLOGY.get(each.key, each.key)) for each in lines[first + 1 :])
    return [*lines[: first + 1], *later]


def _going_back(draft: Draft) -> list[Line]:
    """No real card moves for the referee's own change of mind."""
    if not (draft.has_gone_back or draft.start.belief.is_narrated):
        return []
    cards = cards_going_back(draft.start, draft.position, with_books=False)
    return [*cards, *(draw_going_back(draft.start, draft.position) if draft.manner.reads_back else [])]


def _quiet_turn(draft: Draft, told: Told, said: list[Outcome]) -> list[Line]:
    """Only when it has changed, or the table has been talking about it."""
    before, state = draft.start.state, draft.state
    is_too_soon = draft.talk.is_drawing and draft.manner.has_a_clock
    is_wanted = draft.names_the_turn and not all(each.is_a(*_PLAY) for each in draft.understood)
    if draft.manner.detail == "score" or is_too_soon or any(isinstance(each, AskTaken) for each in said):
        return []
    if told.turn == state.turn or is_wanted:
        return [line("turn", player=state.turn)] if is_wanted else []
    asker = state.exchange.ask.asker if state.exchange else None
    if state.turn == asker == before.fisher and not state.ask:
        return [line("again_named", player=asker)]
    has_passed = state.turn != asker or (state.ask is not None and (before.ask is not None or told.turn != before.turn))
    if has_passed:
        return [line("turn", player=state.turn)]
    is_worth_it = draft.has(AskTaken) or draft.belief.turn_odds > SURE_ENOUGH_TO_INTERRUPT
    return [line("turn_after_all", player=state.turn)] if is_worth_it else []


def words_for(outcome: Outcome, state: State) -> Line:
    match outcome:
        case AskTaken(ask):
            said = wording.ask_line(ask)
        case SentFishing(ask, draws):
            key = "take_a_card_if_any" if draws is None else "take_a_card" if draws else "nothing_to_draw"
            said = line(key, player=ask.asker, target=ask.target, rank=None if ask.suit else ask.rank)
        case Caught(ask, count):
            said = line("caught", player=ask.asker, target=ask.target, rank=ask.rank, count=count)
        case HandCounted(player, count):
            said = line("hand_is", player=player, count=count)
        case PlayerLeft(player):
            said = line("left", player=player)
        case Penalised(ruling):
            said = next(iter(wording.penalty_lines(ruling, is_over=state.over)), line(f"rule_{ruling.slip}"))
        case DrewLucky():
            said = line("lucky" if state.rules.lucky_draw_asks_again else "lucky_but_done")
        case Remark(remark) | Noted(remark):
            said = remark
        case _:
            said = line({AskVoided: "ask_is_void", NotHeard: "not_heard"}[type(outcome)])
    return replace(said, in_full=True) if outcome.in_full else said


def _is_worth_saying(outcome: Outcome, draft: Draft) -> bool:
    state, exchange, asked = draft.state, draft.state.exchange, draft.question if draft.has_new_question else None
    match outcome:
        case Mentioned() | CountedUp():
            return False
        case _ if isinstance(outcome, _READ_BACKS) and not (draft.manner.reads_back or outcome.in_full):
            return False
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
    for player in (each for each in state.seated if each in before.seated):
        if state.is_out(player) and not before.is_out(player) and draft.manner.reads_back:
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


def _with_the_turn(draft: Draft, lines: list[Line], *, has_scored: bool) -> list[Line]:
    state = draft.state
    if state.turn and state.draws_into_empty_hand:
        is_empty = words_for(HandCounted(state.turn, 0), state)
        return [*(each for each in lines if each != is_empty), wording.turn_line(state)]
    if not (state.exchange and state.exchange.ask.asker == state.turn):
        return [*lines, wording.turn_line(state)]
    catches = (entry for entry in draft.log.backwards() if isinstance(entry.event, Give))
    if not state.fisher and (draft.has(Caught) or has_scored) and any(islice(catches, CATCHES_TOLD_TO_GO_AGAIN, None)):
        return lines
    was_just_named = bool(lines) and lines[-1].about.get("player") == state.turn
    return [*lines, line("again" if was_just_named else "again_named", player=state.turn)]
