"""A game that is to end early: after one more round, at a score, or when the time is up."""

from assistant.game.events import End, FirstTo
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Ending, TimeLimit
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit


def last_round(draft: Draft, said: Meaning) -> Meaning:
    if draft.state.end != End("after_this_round"):
        draft.record(End("after_this_round"))
    state = draft.state
    seat = state.seat(state.possible_turns[0])
    to_come = [player for player in (*state.players[seat:], *state.players[:seat]) if player in state.last_turns]
    draft.remember(seconds_left=None)
    draft.say("last_round", player=to_come[-1] if to_come else state.turn)
    return said


def first_to(draft: Draft, said: Meaning) -> Meaning:
    if not said.count:
        raise DoesNotFit
    if said.count > (most := draft.state.rules.books_in_the_deck):
        draft.say("only_so_many_books", count=most)
    elif said.count <= max(draft.state.score.values()):
        draft.say("goal_already_met", count=said.count)
    else:
        draft.record(FirstTo(said.count))
        draft.say("first_to", count=said.count)
    return said


def time_limit(draft: Draft, said: Meaning) -> Meaning:
    if not said.count:
        raise DoesNotFit
    draft.remember(seconds_left=60.0 * said.count)
    draft.say("time_limit", count=said.count)
    return said


def time_passes(draft: Draft, seconds: float) -> None:
    if (left := draft.talk.seconds_left) is None or any(isinstance(each, TimeLimit) for each in draft.understood):
        return
    draft.remember(seconds_left=left - seconds)
    if left <= seconds and not draft.state.over:
        draft.say("time_is_up")
        last_round(draft, Ending.LAST_ROUND)
