"""Referees one game: utterances and silences in, steps out."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.game.state import State
from assistant.language.intents import Expects, Intent, Reading, Utterance
from assistant.language.phrasebook import Line, line
from assistant.referee import queries, wording
from assistant.referee.draft import DoesNotFit, Draft, MissedTheAsk
from assistant.referee.follow_up import after_silence, follow_up
from assistant.referee.likelihood import likeliest_first
from assistant.referee.moves import act_on
from assistant.referee.position import Mode, Position, Question
from assistant.referee.sightings import dismissing, take_in
from assistant.referee.step import Sound, Step

# Time to draw a card and look at it, and time for anything else that is held up.
DRAW_SECONDS = 3.5
NUDGE_SECONDS = 8.0
FRAGMENT_SECONDS = 10.0
REPEAT_SECONDS = 4.0
MISSES_BEFORE_SPELLING_OUT = 2

_COMMANDS = queries.QUERIES | {"undo", "never_mind", "repeat", "pause", "stop"}
_CORRECTIONS = {"correct", "not_that", "ranks"}


class Referee:
    """`timeline` holds the position after each utterance that was acted on, so undo is dropping its last entry."""

    def __init__(self, timeline: Sequence[Position], mode: Mode = "playing") -> None:
        self.timeline = list(timeline)
        self.mode = mode
        self.wants_another_game = False
        self._last_lines: tuple[Line, ...] = ()
        self._misses = 0
        self._fragment: Intent | None = None
        self._fragment_until_seconds = 0.0
        self._repeats_until_seconds = -1.0
        self._silences = 0

    @classmethod
    def dealt(cls, rules: Rules, players: tuple[str, ...], first: str) -> "Referee":
        return cls([Position(Log(State.dealt(rules, players, first)))])

    @property
    def position(self) -> Position:
        return self.timeline[-1]

    @property
    def state(self) -> State:
        return self.position.log.state

    @property
    def expects(self) -> Expects:
        if self.mode == "playing":
            return self.position.expects
        return "yes_no" if self.mode == "confirming_stop" else "nothing"

    def open(self) -> Step:
        rules, first = self.state.rules, self.state.turn
        lines = [line("opening_pairs", player=first, rank=rules.ranks[0])] if rules.every_catch_is_a_book else []
        return self._step([*lines, line("starts", player=first)])

    def resume(self) -> Step:
        if self.mode == "stopped":
            self.mode = "playing"
        lines = [line("resumed"), *([] if self.state.over else [wording.score_line(self.state)])]
        reminder = {"paused": [line("paused")], "confirming_stop": [line("confirm_stop")]}.get(self.mode, [])
        return self._step([*lines, *wording.standing(self.position), *reminder])

    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0) -> Step:
        self._silences = 0
        if utterance.start_seconds > self._fragment_until_seconds:
            self._fragment = None
        early = utterance.start_seconds < question_ended_seconds
        straight_after = utterance.start_seconds <= self._repeats_until_seconds
        self._repeats_until_seconds = -1.0
        missed_the_ask = False
        for reading in likeliest_first(utterance.readings, self.position):
            intents = tuple(replace(intent, speaker=utterance.speaker) for intent in reading.intents)
            draft = Draft(self.position, self._fragment, early, straight_after)
            try:
                return self._take(Reading(intents, reading.sure), draft, utterance)
            except DoesNotFit as misfit:
                missed_the_ask |= isinstance(misfit, MissedTheAsk) and reading.sure
                if straight_after:
                    self._repeats_until_seconds = utterance.end_seconds + REPEAT_SECONDS
        if self.mode != "playing" or self.state.over:
            return self._step()
        if missed_the_ask and not self.position.talk.question:
            return self._miss(line("missed_the_ask", player=self.state.possible_turns[0]))
        if utterance.addressed:
            self._keep_fragment(utterance.addressed, utterance)
        return self._miss(line("not_heard")) if utterance.garbled else self._step()

    def see(self, sightings: Sequence[Sighting]) -> Step:
        if self.mode != "playing" or self.state.over:
            return self._step()
        draft = Draft(self.position)
        take_in(draft, sightings)
        if draft.log is self.position.log and not draft.has_new_question:
            # Nothing has happened that could be undone.
            self.timeline[-1] = draft.position
            return self._step()
        follow_up(draft)
        self._commit(draft.position)
        return self._step(draft.lines, draft.understood, draft.sound)

    def silence(self) -> Step:
        self._silences += 1
        self._repeats_until_seconds = -1.0
        if self._silences > 1:
            self._fragment = None
        if self.mode != "playing" or self.state.over:
            return self._step()
        draft = Draft(self.position)
        after_silence(draft)
        self.timeline[-1] = draft.position
        return self._step(draft.lines)

    def _take(self, reading: Reading, draft: Draft, utterance: Utterance) -> Step:
        first = reading.intents[0]
        if first.name == "wrong":
            question = self.position.talk.question
            is_checking = question is not None and question.kind in ("guess", "turn")
            first = Intent("no" if is_checking or self.mode == "confirming_stop" else "undo")
            reading = replace(reading, intents=(first, *reading.intents[1:]))
        if self.mode != "playing" and (step := self._while_not_playing(reading)):
            return step
        if self.state.over and (step := self._after_the_end(reading)):
            return step
        if first.name in _COMMANDS and (reading.sure or first.name in queries.QUERIES or self._is_guess(first)):
            return self._command(first, reading.intents[1:])
        if self._is_guess(Intent("undo")) and first.name == "yes":
            return self._command(Intent("undo"), ())
        if first.name in ("player", "lead_in") and self.expects in ("ask", "reply") and reading.sure:
            self._keep_fragment(first.player, utterance)
            return self._step()
        if self.position.talk.after_bare_no and (first.name in _CORRECTIONS or first.lead == "correction"):
            try:
                return self._moves(reading, replace(draft, start=self.timeline[-2]), utterance, replacing=True)
            except DoesNotFit:
                draft = Draft(self.position, draft.fragment, draft.early, draft.straight_after)
        return self._moves(reading, draft, utterance, replacing=False)

    def _keep_fragment(self, player: str | None, utterance: Utterance) -> None:
        self._fragment = Intent("ask", player=player or (self._fragment.player if self._fragment else None))
        self._fragment_until_seconds = utterance.end_seconds + FRAGMENT_SECONDS

    def _moves(self, reading: Reading, draft: Draft, utterance: Utterance, *, replacing: bool) -> Step:
        moves = [intent for intent in reading.intents if intent.name not in _COMMANDS]
        if reading.intents[0].name == "undo":
            draft.understood.append(reading.intents[0])
        act_on(draft, moves)
        if not draft.understood:
            raise DoesNotFit
        if not reading.sure and not self._needs_no_check(draft):
            draft = self._as_guess(draft)
        draft.remember(after_bare_no=[intent.name for intent in moves] == ["no"])
        if draft.has_said("not_heard") and self._misses + 1 >= MISSES_BEFORE_SPELLING_OUT and not draft.state.ask:
            draft.lines.clear()
            draft.put(Question("rank", Intent("ask")))
        if replacing:
            draft.start = self.timeline.pop()
        follow_up(draft)
        self._misses = self._misses + 1 if draft.has_said("not_heard") else self._misses * bool(draft.question)
        self._repeats_until_seconds = utterance.end_seconds + REPEAT_SECONDS
        self._commit(draft.position)
        for query in (intent for intent in reading.intents if intent.name in queries.QUERIES):
            draft.understood.append(query)
            draft.lines += [said for said in queries.answer(self.position, query) if said not in draft.lines]
        question = draft.question
        if question and question.kind == "guess" and draft.log is draft.start.log and not self._has_held(draft):
            draft.understood.clear()
        half_heard = bool(question and question.kind in ("rank", "player", "lay") and draft.has_new_question)
        return self._step(draft.lines, draft.understood, draft.sound, half_heard=half_heard)

    @staticmethod
    def _has_held(draft: Draft) -> bool:
        before, now = draft.start.talk.question, draft.question
        return bool(before and now and before.about == now.about)

    def _needs_no_check(self, draft: Draft) -> bool:
        """A doubtful hearing stands if it is the second of its kind, or has raised a question of its own."""
        raised = draft.question.kind if draft.question and draft.has_new_question else None
        return self._is_guess(draft.understood[0]) or raised in ("turn", "guess")

    def _is_guess(self, meant: Intent) -> bool:
        question = self.position.talk.question
        about = question.about if question and question.kind == "guess" else None
        return about is not None and replace(about, speaker=None) == replace(meant, speaker=None)

    def _as_guess(self, trial: Draft) -> Draft:
        """Asks about a doubtful reading, now that trying it has shown that it fits and what it would mean."""
        draft, (meant, *rest) = Draft(trial.start), trial.understood
        earlier = draft.question
        if meant.name in ("yes", "no") and earlier:
            draft.put(earlier)
        elif wording.guess_line(meant):
            if earlier and earlier.kind == "guess":
                earlier = earlier.earlier
            is_an_answer = meant.name in ("rank", "player", "count") or (earlier and earlier.checks_an_ask)
            draft.put(Question("guess", meant, held=tuple(rest), earlier=earlier if is_an_answer else None))
        else:
            raise DoesNotFit
        return draft

    def _miss(self, apology: Line) -> Step:
        """Game talk that couldn't be made out. After two of them, it asks for one piece at a time."""
        self._misses += 1
        state, question = self.state, self.position.talk.question
        if question:
            is_nagging = self._misses > MISSES_BEFORE_SPELLING_OUT + 2
            return self._step([] if is_nagging else [wording.question_line(question, state)])
        if self._misses < MISSES_BEFORE_SPELLING_OUT or state.ask:
            return self._step([apology])
        draft = Draft(self.position)
        draft.put(Question("rank", self._fragment or Intent("ask")))
        follow_up(draft)
        self._commit(draft.position)
        return self._step(draft.lines)

    def _commit(self, position: Position) -> None:
        self.timeline.append(position)
        self.mode, self._fragment = "playing", None

    def _command(self, said: Intent, rest: Sequence[Intent]) -> Step:
        match said.name:
            case "undo":
                return self._undo(said, rest)
            case "never_mind":
                return self._never_mind(said)
            case "repeat":
                return self._step(self._last_lines, [said])
            case "pause":
                self.mode = "paused"
                return self._step([line("paused")], [said])
            case "stop":
                self.mode = "confirming_stop"
                return self._step([line("confirm_stop")], [said])
        if any(intent.name not in _COMMANDS for intent in rest):
            return self._moves(Reading((said, *rest)), Draft(self.position), Utterance(""), replacing=False)
        asked = [intent for intent in (said, *rest) if intent.name in queries.QUERIES]
        return self._step([each for query in asked for each in queries.answer(self.position, query)], asked)

    def _undo(self, said: Intent, rest: Sequence[Intent]) -> Step:
        if self._is_guess(Intent("undo")):
            self.timeline.pop()
        if len(self.timeline) == 1:
            return self._step([line("nothing_to_undo"), *wording.standing(self.position)], [said])
        undone = self.timeline.pop()
        self.timeline[-1] = dismissing(undone, self.position)
        self._misses, self._fragment = 0, None
        lines = [line("undone"), *wording.cards_going_back(undone, self.position, with_books=True)]
        try:
            then = self._take(Reading(tuple(rest)), Draft(self.position), Utterance("")) if rest else None
        except DoesNotFit:
            then = None
        if then:
            return self._step([*lines, *then.lines], [said, *then.understood], then.sound)
        return self._step([*lines, *wording.standing(self.position)], [said])

    def _never_mind(self, said: Intent) -> Step:
        self._fragment, self._misses = None, 0
        if not self.position.talk.question:
            raise DoesNotFit
        draft = Draft(self.position)
        draft.close_question()
        draft.say("dropped")
        if self.state.hand_in_doubt and self.position.talk.question.kind == "count":
            follow_up(draft)
        self._commit(draft.position)
        return self._step(draft.lines, [said])

    def _while_not_playing(self, reading: Reading) -> Step | None:
        said = reading.intents[0]
        if self.mode == "confirming_stop" and reading.sure and said.name in ("yes", "okay", "stop"):
            self.mode = "stopped"
            return self._step([wording.score_line(self.state), line("stopped")], [Intent("yes")])
        carrying_on = {"paused": ("carry_on",), "confirming_stop": ("carry_on", "no", "never_mind", "undo")}
        if said.name in carrying_on.get(self.mode, ()):
            self.mode = "playing"
            return self._step([line("carrying_on"), *wording.standing(self.position)], [said])
        if self.mode != "confirming_stop" or said.name in ("yes", "no"):
            raise DoesNotFit
        return None

    def _after_the_end(self, reading: Reading) -> Step | None:
        said, is_open = reading.intents[0], self.position.talk.question is not None
        if not reading.sure:
            raise DoesNotFit
        if said.name == "play_again" or (is_open and said.name in ("yes", "okay")):
            self.mode, self.wants_another_game = "finished", True
            return self._step([], [Intent("yes")])
        if said.name == "stop" or (is_open and said.name == "no"):
            self.mode = "finished"
            return self._step([line("goodbye")], [said])
        return None

    def _step(
        self,
        lines: Sequence[Line] = (),
        understood: Sequence[Intent] = (),
        sound: Sound | None = None,
        *,
        half_heard: bool = False,
    ) -> Step:
        self._last_lines = tuple(lines) or self._last_lines
        talk, state = self.position.talk, self.state
        question = talk.question if self.mode == "playing" else None
        guess = (question.about,) if question and question.about and question.kind in ("guess", "turn") else ()
        return Step(
            state.rules,
            state.players,
            self.expects,
            state,
            tuple(understood),
            guess,
            tuple(lines),
            sound,
            half_heard,
            patience_seconds=DRAW_SECONDS if talk.waiting_for_draw else NUDGE_SECONDS if self._silences < 2 else None,
        )
