"""Who is playing, what they are called, and which game suits them."""

from dataclasses import replace

from assistant.activities.setup import house_rules
from assistant.activities.setup.plan import Plan
from assistant.activities.setup.seating import Table
from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS
from assistant.language.names import is_usable, shared_name
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Control,
    MorePlayers,
    Nickname,
    No,
    NotPlaying,
    Okay,
    Player,
    PlayerList,
    Preset,
    Rename,
    Yes,
    YoungChild,
)
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.queries.rulebook import option_line

CHILDRENS_PRESET, OLDEST_YOUNG_CHILD = "pairs", 5
_QUESTIONS = ("same_table", "finish_last_game", "young_child", "learner", "offer_pairs")


def take(plan: Plan, said: Meaning) -> Meaning | None:
    """What was meant, or None if it isn't about these things."""
    seating = plan.seating
    match said:
        case PlayerList() | MorePlayers():
            return _hear_names(plan, said)
        case Preset() if said.text and said.text in plan.choices.presets:
            _choose(plan, said.text)
        case _ if not seating.is_seated:
            return None
        case NotPlaying() if not seating.dealer:
            _take_list(plan, tuple(each for each in plan.table.players if each.name != said.player))
        case Nickname() | Rename() if said.player and said.text:
            _name(plan, said.player, said.text, replacing=isinstance(said, Rename))
        case YoungChild():
            _young_child(plan, is_playing=True)
        case Yes() | Okay() | No() | Control.NEVER_MIND if seating.stage in _QUESTIONS:
            _answer(plan, is_yes=said.is_a(Yes, Okay))
        case Control.CARRY_ON if seating.stage == "finish_last_game":
            _answer(plan, is_yes=True)
        case _:
            return None
    return said


def seat(plan: Plan, players: tuple[Player, ...]) -> None:
    checked = {*plan.choices.remembered.names, *plan.seating.offered_nicknames}
    new = (player.name for player in players if not player.nicknames and player.name not in checked)
    alike = {name: rank for name in new if (rank := plan.choices.rank_sounding_like(name))}
    plan.change_table(players=players)
    plan.change(stage="names", drawing=(), drawn=(), offered_nicknames=(*plan.seating.offered_nicknames, *alike))
    plan.say("playing", players=plan.table.names)
    ages = [age for name, age in plan.seating.ages if name in plan.table.names]
    for name, rank in list(alike.items())[:1]:
        plan.say("sounds_like_rank", players=tuple(alike), count=len(alike), player=name, rank=rank)
    plan.go_on()
    if plan.seating.stage == "young_child" and ages and min(ages) <= OLDEST_YOUNG_CHILD:
        _young_child(plan, is_playing=True)


def _hear_names(plan: Plan, said: PlayerList | MorePlayers) -> Meaning:
    seated, stage, place = plan.table.players, plan.seating.stage, plan.seating.unnamed_seat
    if isinstance(said, PlayerList) and said.seat is not None:
        if not plan.seating.is_naming:
            raise DoesNotFit
        _clear_the_table(plan)
        plan.change_table(players=said.players)
        plan.change(unnamed_seat=said.seat, ages=said.ages)
        return said
    plan.change(unnamed_seat=None, ages=(*plan.seating.ages, *said.ages))
    if place is not None and len(said.players) == 1 and said.players[0] not in seated:
        _take_list(plan, players := (*seated[:place], *said.players, *seated[place:]))
        return PlayerList(players)
    answers_who_else = stage == "names" and len(seated) == 1 and said.lead is None
    is_adding = (isinstance(said, MorePlayers) or answers_who_else) and seated[:1] != said.players[:1]
    players = (*seated, *said.players) if is_adding else said.players
    # Once the table is seated, "no, ..." is a new list only if someone in it is already there.
    corrects_the_list = said.lead == "no" and bool(set(players) & set(seated))
    is_a_new_list = len(players) >= MIN_PLAYERS and (stage == "same_table" or corrects_the_list or is_adding)
    if plan.seating.dealer or not (stage == "names" or is_a_new_list):
        raise DoesNotFit
    if stage == "same_table":
        _clear_the_table(plan)
    _take_list(plan, players)
    return replace(said.as_a(PlayerList), players=players)


def _take_list(plan: Plan, players: tuple[Player, ...]) -> None:
    if len(players) > MAX_PLAYERS:
        plan.say("too_many_players", count=len(players))
    elif twice := shared_name(players):
        plan.say("same_name", player=twice)
    elif players and plan.rules.cards_dealt(len(players)) > plan.rules.largest_hand(len(players)):
        plan.say("deck_too_small", count=len(players))
    elif len(players) < MIN_PLAYERS:
        _clear_the_table(plan)
        plan.change_table(players=players)
        return
    else:
        if len(players) > plan.rules.most_players:
            house_rules.adopt(plan, {"six_players": True})
        seat(plan, players)
        return
    if plan.seating.is_naming:
        _clear_the_table(plan)


def _clear_the_table(plan: Plan) -> None:
    """Rules that were set this evening stay. Last time's went with last time's players."""
    agreed = plan.choices.agreed
    last_time = plan.choices.remembered.house_rules if plan.seating.stage == "same_table" and not agreed else ()
    kept = tuple(rule for rule in plan.table.house_rules if rule not in last_time)
    plan.change(stage="names", table=Table(preset=agreed.preset if agreed else None, house_rules=kept))


def say_what_is_remembered(plan: Plan) -> None:
    if plan.table.preset:
        plan.say("rules_are", preset=plan.table.preset)
    for option, _ in plan.table.house_rules:
        if (said := option_line(plan.rules, option, len(plan.table.players))) not in plan.lines:
            plan.lines.append(said)


def _name(plan: Plan, name: str, new: str, *, replacing: bool) -> None:
    players = tuple(
        each if each.name != name else Player(new) if replacing else Player(name, (*each.nicknames, new))
        for each in plan.table.players
    )
    if not is_usable(new) or shared_name(players) or (replacing and plan.seating.dealer):
        plan.say("name_not_usable")
    elif replacing:
        seat(plan, players)
    else:
        plan.change_table(players=players)
        plan.say("nicknamed", player=name, nickname=new)


def _answer(plan: Plan, *, is_yes: bool) -> None:
    match plan.seating.stage:
        case "same_table" if is_yes:
            say_what_is_remembered(plan)
            plan.go_on()
        case "same_table":
            _clear_the_table(plan)
        case "finish_last_game" if is_yes:
            plan.change(stage="resuming")
        case "young_child":
            _young_child(plan, is_playing=is_yes)
        case "learner":
            plan.change(learning=(*plan.seating.learning, (plan.seating.asking_about, is_yes)))
            plan.go_on()
        case _ if is_yes:
            _choose(plan, CHILDRENS_PRESET)
        case _:
            plan.go_on()


def _young_child(plan: Plan, *, is_playing: bool) -> None:
    plan.change_table(young_child=is_playing)
    if is_playing and plan.is_free_to_choose:
        plan.change(stage="offer_pairs")
    else:
        plan.go_on()


def _choose(plan: Plan, preset: str) -> None:
    plan.change_table(preset=preset)
    plan.say("rules_are", preset=preset)
    house_rules.adopt(plan, {})
    if plan.seating.stage in ("same_table", "finish_last_game", "offer_pairs"):
        plan.go_on()
