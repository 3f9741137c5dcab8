"""The draw for dealer, the cut and the deal."""

from assistant.activities.setup.plan import Plan
from assistant.activities.setup.seating import Seating
from assistant.game.rules import JOKER, RANKS
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareName,
    BareRank,
    BareRanks,
    Control,
    Correction,
    Deals,
    Dealt,
    Drew,
    Okay,
    Ready,
    Report,
    ShortHand,
    Starts,
    TurnOf,
    Whose,
    Yes,
)
from assistant.referee.interruptions import DoesNotFit


def take(plan: Plan, said: Meaning, before_that: Seating | None) -> Meaning:
    """`before_that` is how things stood before the last thing said, which this may be putting right."""
    stage, player = plan.seating.stage, said.player or said.speaker
    names_who_starts = isinstance(said, Starts) or (stage == "who_starts" and said.is_a(TurnOf, BareName, Whose))
    corrects_a_card = said.is_a(Correction, Drew) and said.lead in ("no", "correction")
    if isinstance(said, Dealt):
        plan.change(already_dealt=True)
        if plan.seating.is_seated:
            plan.go_on()
    elif not plan.seating.is_seated:
        raise DoesNotFit
    elif isinstance(said, Starts) and not (player := player or _by_age(plan, said.topic)):
        plan.change(stage="who_starts", starter=said.topic)
    elif isinstance(said, Deals) and not player:
        plan.change(stage="who_deals")
    elif names_who_starts and player:
        plan.change(stage="ready", first=player)
        return BareName(player=player)
    elif said is Control.NEVER_MIND and stage == "who_starts":
        plan.change(stage="ready", first=plan.table.names[0])
    elif said is Control.NEVER_MIND and stage == "who_deals":
        _appoint(plan, plan.table.names[-1])
    elif (isinstance(said, ShortHand) or said.parts.get("slip") in ("misdeal", "shown_card")) and stage in (
        "deal",
        "who_starts",
    ):
        plan.say("misdeal")
        return Report(slip="misdeal")
    elif player and (isinstance(said, Deals) or (stage == "who_deals" and said.is_a(BareName, Whose))):
        _appoint(plan, player)
    elif corrects_a_card and said.rank and before_that and before_that.stage == "draw":
        # If someone else's card is the one put right, the last one drawn still stands.
        if stage != "draw" or player not in dict(before_that.drawn):
            plan.seating = before_that
        return _draw(plan, player, said.rank)
    elif said.rank and (
        (isinstance(said, Drew) and player) or (said.is_a(Drew, BareRank, BareRanks) and stage == "draw")
    ):
        return _draw(plan, player, said.rank)
    elif said.is_a(Ready, Yes, Okay) and stage in ("cut", "deal"):
        plan.change(stage="deal", already_dealt=stage == "deal")
        plan.go_on()
    elif isinstance(said, Asking) and said.rank:
        _start_with(plan, said)
    else:
        raise DoesNotFit
    return said


def _by_age(plan: Plan, which: str | None) -> str | None:
    """Only children's ages tend to be given, so the youngest is among those and the oldest may not be."""
    ages = {name: age for name, age in plan.seating.ages if name in plan.table.names}
    if which == "oldest" and len(ages) == len(plan.table.names):
        return max(ages, key=ages.__getitem__)
    return min(ages, key=ages.__getitem__) if which == "youngest" and ages else None


def _draw(plan: Plan, player: str | None, rank: str) -> Meaning:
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
    return BareRank(rank=rank)


def _appoint(plan: Plan, dealer: str) -> None:
    plan.change(dealer=dealer, stage="cut" if plan.rules.cut else "deal")
    if not plan.seating.already_dealt:
        plan.say("dealer", player=dealer)
    plan.go_on()


def _start_with(plan: Plan, ask: Asking) -> None:
    """They have started playing, so the asker is first. If that is a guess, reading the ask back will show it."""
    others = [name for name in plan.table.names if name != ask.player]
    plan.change(already_dealt=True)
    plan.go_on()
    plan.change(stage="ready", first=ask.asker or ask.speaker or plan.seating.first or others[0])
