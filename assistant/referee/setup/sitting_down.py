"""Asks for whatever the options haven't settled. Anything that belongs to a later step skips ahead to it."""

from contextlib import suppress
from dataclasses import replace

from assistant.game.rules import Rules
from assistant.language.intents import Intent, Reading, Utterance
from assistant.language.phrasebook import Line, line
from assistant.referee.draft import DoesNotFit
from assistant.referee.setup import dealing, introductions
from assistant.referee.setup.plan import Choices, Plan
from assistant.referee.setup.seating import Seating, Table
from assistant.referee.step import Step

CUT_SECONDS = 5.0


class SittingDown:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self.seating = Seating("same_table", _opening_table(choices))
        self._earlier: list[Seating] = []

    @property
    def rules(self) -> Rules:
        return self._choices.rules_for(self.seating.table)

    @property
    def has_heard_anything(self) -> bool:
        return bool(self._earlier)

    def open(self) -> Step:
        plan = Plan(self._choices, self.seating)
        if self._choices.first:
            plan.change(stage="ready", first=self._choices.first)
            return self._adopt(plan)
        plan.say("welcome")
        if self._choices.players:
            if plan.table.preset:
                plan.say("rules_are", preset=plan.table.preset)
            introductions.seat(plan, self._choices.players)
        elif not plan.table.players:
            plan.change(stage="names")
        return self._adopt(plan)

    def again(self) -> Step:
        """Another game at the same table."""
        self._earlier.clear()
        plan = Plan(self._choices, Seating("draw", self.seating.table))
        plan.go_on()
        return self._adopt(plan)

    def hear(self, utterance: Utterance) -> Step:
        for reading in utterance.readings:
            # Names and cards are read back, so a doubtful one is soon put right.
            if reading.sure or self.seating.stage in ("names", "draw"):
                with suppress(DoesNotFit):
                    return self._take(reading, utterance.speaker)
        if utterance.garbled and self.seating.stage == "names":
            return self.step(line("names_not_heard"))
        is_a_mumble = any(not each.sure and each.intents[0].name in ("yes", "no") for each in utterance.readings)
        return self.step(line("not_heard")) if is_a_mumble else self.step()

    def silence(self) -> Step:
        if self.seating.stage != "cut":
            return self.step()
        return self._adopt(Plan(self._choices, replace(self.seating, stage="deal")))

    def step(self, *lines: Line) -> Step:
        names = () if self.seating.is_naming else self.seating.table.names
        patience_seconds = CUT_SECONDS if self.seating.stage == "cut" else None
        return Step(self.rules, names, "setup", lines=lines, patience_seconds=patience_seconds)

    def _take(self, reading: Reading, speaker: str | None) -> Step:
        plan, first = Plan(self._choices, self.seating), reading.intents[0]
        if first.name in ("undo", "wrong"):
            plan.say("undone" if self._earlier else "nothing_to_undo")
            plan.seating = self._earlier.pop() if self._earlier else self.seating
            return self._adopt(plan, Intent("undo"))
        if first.name in ("help", "repeat", "whose_turn", "cards_left"):
            plan.lines += [line("help", intents=("dealt", "repeat", "undo"))] if first.name == "help" else []
            return self._adopt(plan, first)
        before_that = self._earlier[-1] if self._earlier else None
        sentences = (replace(intent, speaker=speaker) for intent in reading.intents)
        understood = [introductions.take(plan, said) or dealing.take(plan, said, before_that) for said in sentences]
        if plan.seating != self.seating:
            self._earlier.append(self.seating)
        return self._adopt(plan, *understood)

    def _adopt(self, plan: Plan, *understood: Intent) -> Step:
        self.seating = plan.seating
        prompt = [] if self.seating.stage == "ready" else [self.seating.prompt(self.rules)]
        return replace(self.step(*plan.lines, *prompt), understood=understood)


def _opening_table(choices: Choices) -> Table:
    last_time = replace(choices.remembered, preset=None) if choices.rules else choices.remembered
    if not choices.players:
        return last_time if choices.rules_for(last_time).can_deal_to(len(last_time.players)) else Table()
    is_the_same = set(last_time.names) == {player.name for player in choices.players} and not choices.first
    return replace(last_time, players=choices.players) if is_the_same else Table(choices.players)
