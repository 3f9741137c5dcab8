"""Asks for whatever the options haven't settled. Anything that belongs to a later step skips ahead to it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.activities.setup import dealing, house_rules, introductions
from assistant.activities.setup.plan import Choices, Plan
from assistant.activities.setup.seating import Seating, Table
from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, Deals, Explain, Help, No, Query, Starts, WhoseTurn, Yes, YoungChild
from assistant.messages.observations import Reading, Utterance
from assistant.messages.steps import Flag, Step
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.queries import guidance
from assistant.referee.queries.rulebook import all_rules

CUT_SECONDS = 5.0
# A question that gets no answer is asked once more. Dealing takes longer than answering.
REMINDER_SECONDS, DEALING_SECONDS = 20.0, 75.0


class SittingDown:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self.seating = Seating("same_table", _opening_table(choices))
        self._reminded_of: Seating | None = None

    @property
    def rules(self) -> Rules:
        return self._choices.rules_for(self.seating.table)

    @property
    def has_heard_anything(self) -> bool:
        return self.seating.earlier is not None

    def open(self) -> Step:
        plan = Plan(self._choices, self.seating)
        if self._choices.first:
            plan.change(stage="ready", first=self._choices.first)
            return self._adopt(plan)
        plan.say("welcome")
        if self._choices.players:
            introductions.say_what_is_remembered(plan)
            introductions.seat(plan, self._choices.players)
        elif not plan.table.players:
            plan.change(stage="names")
        return self._adopt(plan)

    def again(self, still_there: Sequence[str]) -> Step:
        """Another game at the same table, without anyone who left the last."""
        plan = Plan(self._choices, Seating("draw", self.seating.table))
        if MIN_PLAYERS <= len(still_there) < len(plan.table.players):
            plan.change_table(players=tuple(player for player in plan.table.players if player.name in still_there))
            plan.say("playing", players=plan.table.names)
        plan.go_on()
        return self._adopt(plan)

    def return_to(self, table: Table) -> None:
        """An earlier game is in play again, so there is no sitting down to take back."""
        self.seating = Seating("ready", table)

    def reopen(self, first: str) -> None:
        """The cards are dealt, but nobody has moved yet."""
        dealer = self.seating.beside(first, -1)
        self.seating = replace(self.seating, stage="ready", first=first, dealer=dealer, already_dealt=True)

    def hear(self, utterance: Utterance) -> Step:
        for reading in utterance.readings:
            # Names and cards are read back, so a doubtful one is soon put right.
            if reading.is_sure or (self.seating.stage in ("names", "pictures", "draw") and reading.gist is None):
                with suppress(DoesNotFit):
                    return self._take(reading, utterance.speaker)
        if utterance.meant.is_a(Deals, Starts, YoungChild) and not self.seating.is_seated:
            return self.step(self.seating.prompt(self.rules))
        if utterance.garbled and self.seating.stage == "names":
            return self.step(line("names_not_heard"))
        is_a_mumble = any(not each.is_sure and (each.gist or each.first.is_a(Yes, No)) for each in utterance.readings)
        return self.step(line("not_heard")) if is_a_mumble else self.step()

    def silence(self) -> Step:
        if self.seating.stage == "cut":
            return self._adopt(Plan(self._choices, replace(self.seating, stage="deal")))
        was_reminded, self._reminded_of = self._reminded_of == self.seating, self.seating
        words = [self._how_to_tell_a_draw] if self._choices.teach and self.seating.stage == "draw" else []
        return self.step() if was_reminded else self.step(self.seating.prompt(self.rules), *words)

    def step(self, *lines: Line) -> Step:
        named = self.seating.table.names
        names, expected = ((), named) if self.seating.is_naming else (named, ())
        seconds = {"cut": CUT_SECONDS, "deal": DEALING_SECONDS}.get(self.seating.stage, REMINDER_SECONDS)
        patience_seconds = None if self._reminded_of == self.seating else seconds
        return Step(self.rules, names, "setup", lines=lines, patience_seconds=patience_seconds, expected=expected)

    @property
    def _how_to_tell_a_draw(self) -> Line:
        """A child who can't read may not know what the card is called."""
        return line("words_drawn", player=self.seating.table.names[-1])

    def _take(self, reading: Reading, speaker: str | None) -> Step:
        plan, first = Plan(self._choices, self.seating), reading.first
        if first.is_a(Control.UNDO, Control.WRONG):
            plan.say("undone" if self.seating.earlier else "nothing_to_undo")
            plan.seating = self.seating.earlier or self.seating
            return self._adopt(plan, Control.UNDO)
        if guidance.is_about_the_rules(first):
            plan.lines += guidance.explain(first, self.rules)
        elif isinstance(first, Help) and first.topic is None:
            plan.say("help", intents=("dealt", "rules", "repeat", "undo"))
        is_at_a_loss = first.parts.get("topic") == "next" or first is Control.NEVER_MIND
        if is_at_a_loss and self.seating.stage == "draw":
            return replace(self.step(self._how_to_tell_a_draw), understood=(first,))
        if first.is_a(Query.SOMETHING_ELSE, Query.HOLD_ON):
            return replace(
                self.step(line("cannot" if first is Query.SOMETHING_ELSE else "take_your_time")), understood=(first,)
            )
        if first is Query.RULES:
            plan.lines += all_rules(self.rules, max(len(plan.table.players), MIN_PLAYERS))
        if first.is_a(Help, Explain, Query.RULES, Control.REPEAT, WhoseTurn, Query.CARDS_LEFT, Query.CATCH_UP):
            return self._adopt(plan, first)
        sentences = (intent.with_parts(speaker=speaker) for intent in reading.meanings)
        understood = [
            house_rules.take(plan, said)
            or introductions.take(plan, said)
            or dealing.take(plan, said, self.seating.earlier)
            for said in sentences
        ]
        plan.change(earlier=self.seating if plan.seating != self.seating else self.seating.earlier)
        return self._adopt(plan, *understood)

    def _adopt(self, plan: Plan, *understood: Meaning) -> Step:
        self.seating = plan.seating
        prompt = [] if self.seating.stage in ("ready", "resuming") else [self.seating.prompt(self.rules)]
        flags = tuple(Flag("misdeal", None, None) for said in understood if said.parts.get("slip") == "misdeal")
        return replace(self.step(*plan.lines, *prompt), understood=understood, flags=flags)


def _opening_table(choices: Choices) -> Table:
    last_time = replace(choices.remembered, preset=None, house_rules=()) if choices.rules else choices.remembered
    if agreed := choices.agreed:
        last_time = replace(last_time, preset=agreed.preset, house_rules=agreed.house_rules)
        return last_time if choices.rules_for(last_time).can_deal_to(len(last_time.players) or 1) else agreed
    if not choices.players:
        return last_time if choices.rules_for(last_time).can_deal_to(len(last_time.players) or 1) else Table()
    is_the_same = set(last_time.names) == {player.name for player in choices.players} and not choices.first
    return replace(last_time, players=choices.players) if is_the_same else Table(choices.players)
