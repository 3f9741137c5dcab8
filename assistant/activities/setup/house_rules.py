"""House rules that are set by voice."""

from string import ascii_uppercase

from pydantic import ValidationError

from assistant.activities.setup.plan import Plan
from assistant.game.rules import MIN_PLAYERS, RANKS
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Control, Dealt, HouseRule, MorePictures, No, Okay, Ready, Setting, Yes
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.queries.rulebook import option_line

RANKS_IN_A_SHORT_DECK = 8


def take(plan: Plan, said: Meaning) -> Meaning | None:
    """None if it isn't about a house rule."""
    seating, is_naming = plan.seating, plan.seating.stage == "pictures"
    if is_naming and seating.pictures and said.is_a(Ready, Dealt, No, Yes, Okay, Control.NEVER_MIND):
        adopt(plan, {"pictures": seating.pictures, "ranks": RANKS})
        if plan.rules.pictures == seating.pictures or said is Control.NEVER_MIND:
            _carry_on(plan)
    elif said is Control.NEVER_MIND and is_naming:
        _carry_on(plan)
    elif isinstance(said, MorePictures):
        _add(plan, said.pictures)
    elif not isinstance(said, HouseRule):
        return None
    elif is_naming and seating.pictures and said.option == "pictures" and isinstance(said.setting, tuple):
        _add(plan, said.setting)
    elif said.option == "unknown":
        plan.say("rules_unknown")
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


def _add(plan: Plan, pictures: tuple[str, ...]) -> None:
    """One at a time, or just after a whole list."""
    seating, rules, earlier = plan.seating, plan.rules, plan.seating.earlier
    if seating.stage == "pictures":
        plan.change(pictures=tuple(dict.fromkeys((*seating.pictures, *pictures))))
    elif earlier and rules.pictures and plan.choices.rules_for(earlier.table).pictures != rules.pictures:
        adopt(plan, {"pictures": tuple(dict.fromkeys((*rules.pictures, *pictures)))})
    else:
        raise DoesNotFit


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
            case ("redraw_cards", *_):
                plan.say("rules_unknown")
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
    plan.change(stage=seating.before_pictures or seating.stage, before_pictures=None, pictures=())
    if plan.seating.stage in ("draw", "who_deals", "ready"):
        plan.go_on()


def _options(said: HouseRule, ranks: tuple[str, ...]) -> dict[str, Setting]:
    match said.option:
        case "hand_size":
            return {"hand_size": said.count}
        case "redraw_cards":
            return {"redraw_cards": said.count}
        case "redraw_full_hand":
            return {"redraw_full_hand": said.setting, "redraw_cards": None}
        case "catch_asks_again":
            return dict.fromkeys(("catch_asks_again", "lucky_draw_asks_again", "drawn_book_asks_again"), said.setting)
        case "cards_in_a_rank":
            return {"cards_in_a_rank": said.setting, "book_size": said.setting}
        case "ends_early":
            return {"ends_on_empty_hand": said.setting, "ends_on_empty_stock": said.setting}
        case "deck":
            return {"ranks": RANKS, "pictures": ()}
        case "pictures":
            return {"pictures": tuple(ascii_uppercase) if said.setting == "alphabet" else said.setting, "ranks": RANKS}
        case "ranks":
            return {"ranks": _ranks(said, ranks), "pictures": ()}
        case option:
            return {option or "": said.setting}


def _ranks(said: HouseRule, ranks: tuple[str, ...]) -> tuple[str, ...]:
    if isinstance(said.setting, tuple):
        return said.setting
    if said.ranks:
        return (
            tuple(rank for rank in RANKS if rank in said.ranks)
            if said.setting == "keep"
            else tuple(rank for rank in ranks if rank not in said.ranks)
        )
    if said.rank not in RANKS or said.last_rank not in (None, *RANKS):
        count = RANKS_IN_A_SHORT_DECK if said.count is None else said.count
        return RANKS[max(0, len(RANKS) - count) :] if said.setting == "keep" else ranks
    first = RANKS.index(said.rank or "")
    last = RANKS.index(said.last_rank or (RANKS[-1] if said.setting == "keep" else RANKS[first]))
    # "Aces to fives" counts the ace as low.
    run = (*RANKS[first:], *RANKS[: last + 1]) if first > last else RANKS[first : last + 1]
    return run if said.setting == "keep" else tuple(rank for rank in ranks if rank not in run)
