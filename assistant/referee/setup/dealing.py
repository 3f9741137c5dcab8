"""The draw for dealer, the cut and the deal."""

from assistant.game.rules import JOKER, RANKS
from assistant.language.intents import Intent
from assistant.referee.draft import DoesNotFit
from assistant.referee.setup.plan import Plan
from assistant.referee.setup.seating import Seating


def take(plan: Plan, said: Intent, before_that: Seating | None) -> Intent:
    """`before_that` is how things stood before the last thing said, which this may be putting right."""
    stage, player = plan.seating.stage, said.player or said.speaker
    names_who_starts = said.name == "starts" or (stage == "who_starts" and said.name in ("turn_is", "player", "whose"))
    corrects_a_card = said.name in ("correct", "drew") and said.lead in ("no", "correction")
    if said.name == "dealt":
        plan.change(already_dealt=True)
        if plan.seating.is_seated:
            plan.go_on()
    elif not plan.seating.is_seated:
        raise DoesNotFit
    elif names_who_starts and player:
        plan.change(stage="ready", first=player)
        return Intent("player", player=player)
    elif said.name == "never_mind" and stage == "who_starts":
        plan.change(stage="ready", first=plan.table.names[0])
    elif said.name == "never_mind" and stage == "who_deals":
        _appoint(plan, plan.table.names[-1])
    elif (said.name == "short_hand" or said.slip in ("misdeal", "shown_card")) and stage in ("deal", "who_starts"):
        plan.say("misdeal")
        return Intent("report", slip="misdeal")
    elif player and (said.name == "deals" or (stage == "who_deals" and said.name in ("player", "whose"))):
        _appoint(plan, player)
    elif corrects_a_card and said.rank and before_that and before_that.stage == "draw":
        # If someone else's card is the one put right, the last one drawn still stands.
        if stage != "draw" or player not in dict(before_that.drawn):
            plan.seating = before_that
        return _draw(plan, player, said.rank)
    elif said.rank and (
        (said.name == "drew" and player) or (said.name in ("drew", "rank", "ranks") and stage == "draw")
    ):
        return _draw(plan, player, said.rank)
    elif said.name in ("ready", "yes", "okay") and stage in ("cut", "deal"):
        plan.change(stage="deal", already_dealt=stage == "deal")
        plan.go_on()
    elif said.name == "ask" and said.rank:
        _start_with(plan, said)
    else:
        raise DoesNotFit
    return said


def _draw(plan: Plan, player: str | None, rank: str) -> Intent:
    if plan.rules.pictures or rank not in (*RANKS, JOKER):
        raise DoesNotFit
    plan.change(stage="draw", drawing=plan.seating.drawing or plan.table.names)
    player = player or plan.seating.next_to_draw
    if plan.seating.dealer or player is None or player not in plan.seating.drawing:
        raise DoesNotFit
    drawn = dict(plan.seating.drawn) | {player: rank}
    plan.change(drawn=tuple(drawn.items()))
    plan.say("drew", player=player, rank=rank)
    if plan.seating.next_to_draw is None:
        lowest = min(drawn.values(), key=(*RANKS, JOKER).index)
        tied = tuple(each for each in plan.seating.drawing if drawn[each] == lowest)
        plan.change(drawing=tied, drawn=())
        if len(tied) > 1:
            plan.say("draw_tie", players=tied)
        else:
            _appoint(plan, tied[0])
    return Intent("rank", rank=rank)


def _appoint(plan: Plan, dealer: str) -> None:
    plan.change(dealer=dealer, stage="cut" if plan.rules.cut else "deal")
    if not plan.seating.already_dealt:
        plan.say("dealer", player=dealer)
    plan.go_on()


def _start_with(plan: Plan, ask: Intent) -> None:
    """They have started playing, so the asker is first. If that is a guess, reading the ask back will show it."""
    others = [name for name in plan.table.names if name != ask.player]
    plan.change(already_dealt=True)
    plan.go_on()
    plan.change(stage="ready", first=ask.asker or ask.speaker or plan.seating.first or others[0])
