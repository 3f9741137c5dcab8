"""Who is at the table: leaving, joining, coming back, and helping a child."""

from assistant.game.events import Join, Leave
from assistant.game.rules import MAX_PLAYERS
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Helping, Joining, Leaving
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import PlayerLeft
from assistant.referee.position import Phase
from assistant.referee.questions.missing_parts import WhichPlayer


def leave(draft: Draft, said: Leaving) -> Meaning:
    meant = Leaving(player=said.player or said.speaker)
    if meant.player not in (None, *draft.state.seated) or (said.pronoun == "me" and not meant.player):
        raise DoesNotFit
    if not meant.player:
        draft.put(WhichPlayer(meant))
    else:
        draft.record(Leave(meant.player))
        draft.remember(phase=Phase.ASKING_AND_ANSWERING, case=None)
        draft.note(PlayerLeft(meant.player))
        draft.names_the_turn = True
    return meant


def join(draft: Draft, said: Joining) -> Meaning:
    state, player = draft.state, said.player or said.text or said.speaker
    if player is None or player in state.seated or said.old_player not in (None, *state.players):
        raise DoesNotFit
    if player not in state.players and len(state.players) == MAX_PLAYERS:
        draft.say("table_is_full", count=MAX_PLAYERS)
    elif not state.stock.high or state.end:
        draft.say("too_late_to_join", player=player)
    else:
        draft.record(Join(player, said.old_player))
        seated, count = draft.state.seated, min(state.rules.cards_dealt(len(state.seated) + 1), state.stock.high)
        draft.say("joined", player=player, count=count, other=seated[seated.index(player) - 1])
        draft.remember(case=None, helpers=tuple(each for each in draft.talk.helpers if each[0] != player))
    return Joining(player)


def helping(draft: Draft, said: Helping) -> Meaning:
    """From now on the helper's words may be the child's move."""
    helper, child = said.asker or said.text or said.speaker, said.player
    if child is None or helper == child:
        raise DoesNotFit
    if helper:
        others = [each for each in draft.talk.helpers if each != (helper, child)]
        draft.remember(helpers=(*others[-MAX_PLAYERS:], (helper, child)))
    draft.say("helping" if helper else "dropped", player=child, other=helper)
    return Helping(child)
