"""Leads the table from "Who's playing?" to the first ask. Anything that belongs to a later step skips ahead to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.game.rules import MAX_PLAYERS, MIN_PLAYERS, RANKS, Rules
from assistant.language.intents import Intent, Player, Utterance
from assistant.language.names import is_usable, shared_name
from assistant.language.phrasebook import Line, Topic, line
from assistant.referee.draft import DoesNotFit
from assistant.referee.seating import Seating, Table
from assistant.referee.step import Step

DEFAULT_PRESET = "classic"
CHILDRENS_PRESET = "pairs"
CUT_SECONDS = 5.0

_AGREEING = ("yes", "okay")
_BEFORE_THE_DRAW = ("same_table", "young_child", "offer_pairs")


@dataclass(frozen=True)
class Choices:
    """What is settled before anyone speaks."""

    presets: Mapping[str, Rules]
    players: tuple[Player, ...] = ()
    first: str | None = None
    rules: Rules | None = None
    remembered: Table = field(default_factory=Table)
    rank_sounding_like: Callable[[str], str | None] = lambda name: None


class SittingDown:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        remembered = choices.remembered
        is_known = set(remembered.names) == {player.name for player in choices.players}
        table = Table(choices.players, remembered.young_child if is_known else None) if choices.players else remembered
        self.seating = Seating("same_table" if table.players else "names", table)
        self._earlier: list[Seating] = []
        self._lines: list[Line] = []
        self._names_checked = set(remembered.names)

    @property
    def rules(self) -> Rules:
        table, choices = self.seating.table, self._choices
        chosen = choices.presets[table.preset] if table.preset else choices.rules or choices.presets[DEFAULT_PRESET]
        return chosen.model_copy(update={"irregularities": "reminders"}) if table.young_child else chosen

    def open(self) -> Step:
        self._lines = [line("welcome")]
        if self._choices.rules:
            self._change_table(preset=None)
        if self._choices.first:
            self._change_table(young_child=None)
            self._change(stage="ready", first=self._choices.first)
            return self._step([])
        if self._choices.players:
            self._seat(self._choices.players, young_child=self.seating.table.young_child)
        return self._prompting()

    def again(self) -> Step:
        """Another game at the same table."""
        self.seating, self._earlier, self._lines = Seating("draw", self.seating.table), [], []
        self._go_on()
        return self._prompting()

    @property
    def has_heard_anything(self) -> bool:
        return bool(self._earlier)

    def hear(self, utterance: Utterance) -> Step:
        before = self.seating
        for reading in utterance.readings:
            self._lines = []
            said = [replace(intent, speaker=utterance.speaker) for intent in reading.intents]
            # Names and cards are read back, so a doubtful one is soon put right.
            if not reading.sure and self.seating.stage not in ("names", "draw"):
                continue
            try:
                understood = [self._take(intent) for intent in said]
            except DoesNotFit:
                self.seating = before
                continue
            if self.seating != before and said[0].name not in ("undo", "wrong"):
                self._earlier.append(before)
            return self._prompting(*understood)
        if utterance.garbled and self.seating.stage == "names":
            return self._step([line("names_not_heard")])
        is_a_mumble = any(
            not reading.sure and reading.intents[0].name in ("yes", "no") for reading in utterance.readings
        )
        return self._step([line("not_heard")] if is_a_mumble else [])

    def silence(self) -> Step:
        self._lines = []
        if self.seating.stage != "cut":
            return self._step([])
        self._change(stage="deal")
        return self._prompting()

    def _take(self, said: Intent) -> Intent:
        stage, is_seated = self.seating.stage, len(self.seating.table.players) >= MIN_PLAYERS
        match said.name:
            case "undo" | "wrong" if not self._earlier:
                self._say("nothing_to_undo")
            case "repeat" | "whose_turn" | "help" | "cards_left":
                self._lines += [line("help", intents=("dealt", "repeat", "undo"))] if said.name == "help" else []
            case "undo" | "wrong":
                self.seating = self._earlier.pop()
                self._say("undone")
            case "players" | "more_players":
                return self._hear_names(said)
            case "players_and_me" if stage in ("names", "same_table"):
                self._say("your_name_too")
                self._change(stage="names", table=Table())
            case "not_playing" if not self.seating.dealer:
                staying = tuple(each for each in self.seating.table.players if each.name != said.player)
                self._change(stage="names", table=replace(self.seating.table, players=()))
                return self._hear_names(Intent("players", players=staying)) if staying else said
            case "dealt":
                self._change(already_dealt=True)
                if is_seated and stage != "names":
                    self._go_on()
            case "preset" if said.text and said.text in self._choices.presets:
                self._choose(said.text)
            case _ if not is_seated:
                raise DoesNotFit
            case "nickname" | "rename" if said.player and said.text:
                self._name(said.player, said.text, replacing=said.name == "rename")
            case "young_child":
                self._answer_young_child(is_playing=True)
            case "yes" | "okay" | "no" | "never_mind" if stage in _BEFORE_THE_DRAW:
                self._answer(said.name in _AGREEING)
            case _:
                return self._take_dealing(said)
        return said

    def _take_dealing(self, said: Intent) -> Intent:
        stage, player = self.seating.stage, said.player or said.speaker
        match said.name:
            case "starts" | "turn_is" | "player" | "whose" if player and (
                said.name == "starts" or stage == "who_starts"
            ):
                self._change(stage="ready", first=player)
                return Intent("player", player=player)
            case "never_mind" if stage == "who_starts":
                self._change(stage="ready", first=self.seating.table.names[0])
            case "deals" if player:
                self._appoint(player)
            case "correct" | "drew" if said.rank and said.lead in ("no", "correction") and (last := self._last_draw()):
                # Someone else's card may be the one put right, and then the last one drawn still stands.
                is_earlier = player in dict(last.drawn) and self.seating.stage == "draw"
                self.seating = self.seating if is_earlier else last
                return self._draw(player, said.rank)
            case "drew" | "rank" | "ranks" if said.rank and (stage == "draw" or (said.name == "drew" and player)):
                return self._draw(player, said.rank)
            case "ready" | "yes" | "okay" if stage in ("cut", "deal"):
                self._change(stage="deal") if stage == "cut" else self._change(already_dealt=True)
                self._go_on()
            case "ask" if said.rank and self.seating.stage != "names":
                self._start_with(said)
            case _:
                raise DoesNotFit
        return said

    def _hear_names(self, said: Intent) -> Intent:
        seated, stage = self.seating.table.players, self.seating.stage
        is_adding = said.name == "more_players" or (stage == "names" and len(seated) == 1 and said.lead is None)
        if is_adding and seated and seated[0].name == said.players[0].name:
            is_adding = False
        players = (*seated, *said.players) if is_adding else said.players
        # Once the table is seated, "no, ..." is a new list only if someone in it is already there.
        corrects_the_list = said.lead == "no" and bool(set(players) & set(seated))
        is_a_fresh_list = len(players) >= MIN_PLAYERS and (stage == "same_table" or corrects_the_list or is_adding)
        if self.seating.dealer or not (stage == "names" or is_a_fresh_list):
            raise DoesNotFit
        if len(players) > MAX_PLAYERS:
            self._say("too_many_players", count=len(players))
        elif twice := shared_name(players):
            self._say("same_name", player=twice)
        elif not self.rules.can_deal_to(len(players)):
            self._say("deck_too_small", count=len(players))
        elif len(players) < MIN_PLAYERS:
            self._change(stage="names", table=Table(players))
            return replace(said, name="players", players=players)
        else:
            was_asked = stage not in ("names", "same_table")
            self._change_table(preset=self.seating.table.preset if stage != "same_table" else None)
            self._seat(players, young_child=self.seating.table.young_child if was_asked else None)
            return replace(said, name="players", players=players)
        if stage in ("names", "same_table"):
            self._change(stage="names", table=Table())
        return replace(said, name="players", players=players)

    def _seat(self, players: tuple[Player, ...], young_child: bool | None) -> None:
        self._change_table(players=players, young_child=young_child)
        self._change(stage="names", drawing=(), drawn=())
        self._say("playing", players=self.seating.table.names)
        new = (player.name for player in players if not player.nicknames and player.name not in self._names_checked)
        if alike := {name: rank for name in new if (rank := self._choices.rank_sounding_like(name))}:
            name, rank = next(iter(alike.items()))
            self._say("sounds_like_rank", players=tuple(alike), count=len(alike), player=name, rank=rank)
            self._names_checked.update(alike)
        self._go_on()

    def _name(self, name: str, new: str, *, replacing: bool) -> None:
        players = tuple(
            each if each.name != name else Player(new) if replacing else Player(name, (*each.nicknames, new))
            for each in self.seating.table.players
        )
        if not is_usable(new) or shared_name(players) or (replacing and self.seating.dealer):
            self._say("name_not_usable")
        elif replacing:
            self._seat(players, self.seating.table.young_child)
        else:
            self._change_table(players=players)
            self._say("nicknamed", player=name, nickname=new)

    def _answer(self, is_yes: bool) -> None:
        match self.seating.stage:
            case "same_table" if is_yes and self.rules.can_deal_to(len(self.seating.table.players)):
                if preset := self.seating.table.preset:
                    self._say("rules_are", preset=preset)
                self._go_on()
            case "same_table":
                self._change(stage="names", table=Table())
            case "young_child":
                self._answer_young_child(is_playing=is_yes)
            case _ if is_yes:
                self._choose(CHILDRENS_PRESET)
            case _:
                self._go_on()

    def _answer_young_child(self, *, is_playing: bool) -> None:
        self._change_table(young_child=is_playing)
        if is_playing and not (self._choices.rules or self.seating.table.preset or self.seating.dealer):
            self._change(stage="offer_pairs")
        else:
            self._go_on()

    def _choose(self, preset: str) -> None:
        self._change_table(preset=preset)
        self._say("rules_are", preset=preset)
        if self.seating.stage in ("same_table", "offer_pairs"):
            self._go_on()

    def _draw(self, player: str | None, rank: str) -> Intent:
        if self.seating.dealer:
            raise DoesNotFit
        self._change(stage="draw", drawing=self.seating.drawing or self.seating.table.names)
        player = player or self.seating.next_to_draw
        if player is None or player not in self.seating.drawing:
            raise DoesNotFit
        drawn = dict(self.seating.drawn) | {player: rank}
        self._change(drawn=tuple(drawn.items()))
        self._say("drew", player=player, rank=rank)
        if self.seating.next_to_draw is None:
            lowest = min(drawn.values(), key=RANKS.index)
            tied = tuple(each for each in self.seating.drawing if drawn[each] == lowest)
            self._change(drawing=tied, drawn=())
            self._say("draw_tie", players=tied) if len(tied) > 1 else self._appoint(tied[0])
        return Intent("rank", rank=rank)

    def _last_draw(self) -> Seating | None:
        """How things stood before the last thing said, if that was a card drawn for dealer."""
        return self._earlier[-1] if self._earlier and self._earlier[-1].stage == "draw" else None

    def _appoint(self, dealer: str) -> None:
        self._change(dealer=dealer, stage="cut" if self.rules.cut else "deal")
        if not self.seating.already_dealt:
            self._say("dealer", player=dealer)
        self._go_on()

    def _start_with(self, ask: Intent) -> None:
        """They have started playing, so the asker is first. If that is a guess, reading the ask back will show it."""
        others = [name for name in self.seating.table.names if name != ask.player]
        self._change(already_dealt=True)
        self._go_on()
        self._change(stage="ready", first=ask.asker or ask.speaker or self.seating.first or others[0])

    def _go_on(self) -> None:
        seating = self.seating
        is_worth_asking = self._choices.rules is None or self.rules.irregularities == "penalties"
        if seating.already_dealt and seating.dealer:
            self._change(stage="ready", first=seating.beside(seating.dealer, 1))
        elif seating.already_dealt:
            self._change(stage="who_starts")
        elif seating.table.young_child is None and is_worth_asking and seating.stage in ("same_table", "names"):
            self._change(stage="young_child")
        elif not seating.dealer:
            self._change(stage="draw", drawing=seating.drawing or seating.table.names)
            if not seating.drawing:
                self._say("draw_for_dealer")

    def _change(self, **changes: Any) -> None:
        self.seating = replace(self.seating, **changes)

    def _change_table(self, **changes: Any) -> None:
        self._change(table=replace(self.seating.table, **changes))

    def _say(self, key: str, **about: Topic) -> None:
        self._lines.append(line(key, **about))

    def _prompting(self, *understood: Intent) -> Step:
        prompt = [] if self.seating.stage == "ready" else [self.seating.prompt(self.rules)]
        return self._step([*self._lines, *prompt], *understood)

    def _step(self, lines: list[Line], *understood: Intent) -> Step:
        seating = self.seating
        names = () if seating.stage in ("same_table", "names") else seating.table.names
        patience = CUT_SECONDS if seating.stage == "cut" else None
        return Step(self.rules, names, "setup", None, understood, lines=tuple(lines), patience_seconds=patience)
