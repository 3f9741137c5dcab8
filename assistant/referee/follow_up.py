"""What the referee adds once the moves are made: the result, one question, or whose turn it is."""

from dataclasses import replace
from itertools import islice

from assistant.game.events import Give, Restore
from assistant.game.state import State
from assistant.language.intents import Intent
from assistant.language.phrasebook import Line, line
from assistant.referee import endings, suspicions, wording
from assistant.referee.draft import Draft
from assistant.referee.position import Question

# After this many, the table knows that a catch earns another ask.
CATCHES_TOLD_TO_GO_AGAIN = 3
# Once the next ask is heard, these would only be in its way.
_OVERTAKEN_BY_AN_ASK = ("take_a_card", "take_a_card_if_any", "nothing_to_draw", "lucky")


def follow_up(draft: Draft) -> None:
    before, state = draft.start.log.state, draft.state
    if state.ask:
        draft.lines = [said for said in draft.lines if said.key not in _OVERTAKEN_BY_AN_ASK]
    elif not draft.talk.waiting_for_draw:
        draft.lines = [said for said in draft.lines if said.key != "take_a_card" or not _has_drawn(draft)]
    if not draft.has_said("ask_is_void"):
        after_the_cheer = int(draft.has_said("lucky"))
        going_back = wording.cards_going_back(draft.start, draft.position, with_books=False)
        draft.lines[after_the_cheer:after_the_cheer] = going_back
    draft.lines = [_unless_barred(said, state) for said in draft.lines]
    if state.over:
        _end(draft)
        return
    _say_who_is_out(draft)
    if not draft.question and (question := _next_question(draft)):
        draft.put(question)
        if question.kind == "lay" and not question.held:
            # The prompt itself shows that the count was heard.
            draft.lines = [said for said in draft.lines if said.key != "caught"]
    if draft.question:
        if draft.has_new_question:
            draft.lines.append(wording.question_line(draft.question, state))
    elif state.ask:
        if draft.names_the_turn and not draft.has_said("ask"):
            draft.lines += wording.standing(draft.position)
    elif not draft.talk.waiting_for_draw and (draft.names_the_turn or _next_asker(before) != _next_asker(state)):
        _name_the_turn(draft)


def after_silence(draft: Draft) -> None:
    """Each thing that is held up gets one nudge."""
    state, question = draft.state, draft.question
    if state.over:
        draft.close_question()
        draft.close_case()
    elif draft.talk.waiting_for_draw:
        draft.remember(waiting_for_draw=False)
        draft.names_the_turn = True
        draft.has_new_question = question is not None and question.kind == "cards_left"
    elif question:
        if question.kind != "count" or not state.hand_in_doubt:
            return
        draft.close_question()
    elif state.ask and state.ask.target:
        if draft.first_time(f"waiting {draft.log.length}"):
            draft.say(
                "waiting" if state.ask.rank else "waiting_for_answer",
                player=state.ask.target,
                rank=state.ask.rank,
                suit=state.ask.suit,
            )
        return
    elif draft.talk.loose_books:
        called, *rest = draft.talk.loose_books
        draft.remember(loose_books=tuple(rest))
        if called.rank is None or state.in_play(called.rank):
            draft.put(Question("guess" if called.seen else "player" if called.rank else "rank", called))
    follow_up(draft)


def _has_drawn(draft: Draft) -> bool:
    exchange = draft.state.exchange
    return bool(exchange and (exchange.lucky or exchange.books)) or any(
        each.name == "miss" for each in draft.understood
    )


def _next_asker(state: State) -> tuple[str | None, bool]:
    return state.turn, state.draws_into_empty_hand


def _unless_barred(said: Line, state: State) -> Line:
    is_barred = (said.about.get("player"), said.about.get("rank")) in state.barred
    return replace(said, key="book_barred") if said.key in ("book", "another_book") and is_barred else said


def _say_who_is_out(draft: Draft) -> None:
    before, state = draft.start.log.state, draft.state
    for player in state.seated:
        if state.is_out(player) and not before.is_out(player):
            draft.say("is_out", player=player)
        elif before.is_out(player) and not state.is_out(player) and draft.has_said("left"):
            draft.say("back_in", player=player)
    for player in state.missing_a_turn:
        # It is said at once, or they would be asking before the referee had named anyone.
        if player not in before.missing_a_turn and not draft.has_said("penalty_withheld", "penalty_dishonest_ask"):
            draft.say("misses_this_turn", player=player)


def _end(draft: Draft) -> None:
    """The result waits for anything that could change it."""
    if not draft.start.log.state.over:
        draft.lines += endings.why_it_ended(draft.state)
    if not draft.has_new_question:
        question = suspicions.next_question(draft) or endings.last_books(draft)
        draft.remember(question=question, waiting_for_draw=False)
    if draft.question:
        draft.lines.append(wording.question_line(draft.question, draft.state))
    else:
        endings.finish(draft)


def _next_question(draft: Draft) -> Question | None:
    state = draft.state
    if draft.wants_count and not state.ask:
        return Question("count", Intent("give"))
    if (question := suspicions.next_question(draft)) or state.ask:
        return question
    if not draft.talk.waiting_for_draw and (question := _book_to_lay(draft)):
        return question
    if (player := state.hand_in_doubt) and draft.first_time(f"cards_left {player} {len(state.books)}"):
        return Question("cards_left", player=player)
    if not (state.turn or state.hand_in_doubt or draft.talk.waiting_for_draw) and draft.first_time("whose_turn"):
        return Question("player", Intent("turn_is"))
    return None


def _book_to_lay(draft: Draft) -> Question | None:
    state = draft.state
    still_in = [player for player in state.players if not state.is_out(player)]
    if not still_in:
        # The cards have all gone, so a book was laid unheard.
        rank = state.books_left[0]
        is_new = draft.first_time(f"whose {len(state.books)}")
        return Question("player", Intent("book", rank=rank, late=True)) if is_new else None
    if len(still_in) == 1 and not state.stock.high:
        first, *rest = (Intent("book", player=still_in[0], rank=rank, late=True) for rank in state.books_left)
        is_all_there = state.hand(still_in[0]).high >= state.cards_in_play
        if is_all_there and draft.first_time(f"lay {first.player} {first.rank} {len(state.books)}"):
            return Question("lay", first, held=tuple(rest))
    lucky_fisher = state.fisher if state.exchange and state.exchange.lucky else None
    taker = draft.log.event.taker if isinstance(draft.log.event, Restore) else None
    for player in filter(None, (taker, lucky_fisher, state.turn)):
        for rank in state.heard_books(player):
            if draft.first_time(f"lay {player} {rank} {len(state.books)}"):
                return Question("lay", Intent("book", player=player, rank=rank))
    return None


def _knows_the_drill(draft: Draft) -> bool:
    catches = (entry for entry in draft.log.backwards() if isinstance(entry.event, Give))
    return next(islice(catches, CATCHES_TOLD_TO_GO_AGAIN, None), None) is not None


def _name_the_turn(draft: Draft) -> None:
    state = draft.state
    goes_again = state.exchange and state.exchange.ask.asker == state.turn and not state.draws_into_empty_hand
    if not goes_again:
        if state.draws_into_empty_hand:
            draft.lines = [said for said in draft.lines if said != line("hand_is", player=state.turn, count=0)]
        draft.lines.append(wording.turn_line(state))
    elif not state.fisher and draft.has_said("caught", "book", "another_book") and _knows_the_drill(draft):
        return
    elif draft.lines and draft.lines[-1].about.get("player") == state.turn:
        draft.say("again", player=state.turn)
    else:
        draft.say("again_named", player=state.turn)
