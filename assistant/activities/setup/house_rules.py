"""House rules that are set by voice."""

from pydantic import ValidationError

from assistant.activities.setup.plan import Plan
from assistant.game.rules import MIN_PLAYERS, RANKS
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Control, HouseRule, Setting
from assistant.referee.queries.rulebook import option_line

RANKS_IN_A_SHORT_DECK = 8


def take(plan: Plan, said: Meaning) -> Meaning | None:
    """None if it isn't about a house rule."""
    if said is Control.NEVER_MIND and plan.seating.stage == "pictures":
        _carry_on(plan)
    elif not isinstance(said, HouseRule):
        return None
    elif said.option == "none":
        plan.change_table(house_rules=tuple(each for each in plan.table.house_rules if each[0] == "six_players"))
        plan.say("rules_none")
        _carry_on(plan)
    elif said.option == "pictures" and not said.setting:
        plan.change(stage="pictures", before_pictures=plan.seating.before_pictures or plan.seating.stage)
    else:
        adopt(plan, _options(said, plan.rules.ranks))
        _carry_on(plan)
    return said


def adopt(plan: Plan, options: dict[str, Setting]) -> None:
    """Changes the rules and reads back the result, or says why they can't be changed."""
    table, players = plan.table, max(len(plan.table.players), MIN_PLAYERS)
    plan.change_table(house_rules=tuple((dict(table.house_rules) | options).items()))
    try:
        rules = plan.rules
    except ValidationError as error:
        plan.change(table=table)
        match error.errors()[0]["loc"]:
            case ("hand_size", *_):
                plan.say("rules_hand_too_big", count=plan.rules.largest_hand(players))
            case ("ranks", *_):
                plan.say("rules_need_two_ranks")
            case ("pictures", *_):
                plan.say("pictures_not_usable")
            case _:
                plan.say("rules_clash")
        return
    if "hand_size" in options and not rules.can_deal_to(players):
        plan.change(table=table)
        plan.say("rules_hand_too_big", count=rules.largest_hand(players))
        return
    for said in (option_line(rules, option, players) for option in options):
        if said not in plan.lines:
            plan.lines.append(said)
    if rules.cards_dealt(players) > rules.largest_hand(players):
        # A small deck is no reason to refuse, so the hands shrink and leave a stock.
        adopt(plan, {"hand_size": max(1, rules.deck_size // (players + 1))})


def _carry_on(plan: Plan) -> None:
    seating = plan.seating
    plan.change(stage=seating.before_pictures or seating.stage, before_pictures=None)
    if plan.seating.stage in ("draw", "who_deals", "ready"):
        plan.go_on()


def _options(said: HouseRule, ranks: tuple[str, ...]) -> dict[str, Setting]:
    match said.option:
        case "hand_size":
            return {"hand_size": said.count}
        case "ends_early":
            return {"ends_on_empty_hand": said.setting, "ends_on_empty_stock": said.setting}
        case "deck":
            return {"ranks": RANKS, "pictures": ()}
        case "pictures":
            return {"pictures": said.setting, "ranks": RANKS}
        case "ranks":
            return {"ranks": _ranks(said, ranks), "pictures": ()}
        case option:
            return {option or "": said.setting}


def _ranks(said: HouseRule, ranks: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(said.setting, tuple):
        return said.setting
    if said.rank not in RANKS or said.last_rank not in (None, *RANKS):
        count = RANKS_IN_A_SHORT_DECK if said.count is None else said.count
        return RANKS[max(0, len(RANKS) - count) :] if said.setting == "keep" else ranks
    first = RANKS.index(said.rank or "")
    last = RANKS.index(said.last_rank or (RANKS[-1] if said.setting == "keep" else RANKS[first]))
    # "Aces to fives" counts the ace as low.
    run = (*RANKS[first:], *RANKS[: last + 1]) if first > last else RANKS[first : last + 1]
    return run if said.setting == "keep" else tuple(rank for rank in ranks if rank not in run)
