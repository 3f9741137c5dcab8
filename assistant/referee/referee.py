"""Referees one game: utterances, sightings and silences in, steps out."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from assistant.game.events import Event
from assistant.game.log import Log
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.game.state import State
from assistant.language.intents import Expects, Intent, Reading, Utterance
from assistant.language.phrasebook import Line, line
from assistant.referee import doubts, endings, interruptions, queries, suspicions, wording
from assistant.referee.attention import Attention
from assistant.referee.draft import Circumstances, DoesNotFit, Draft, MissedTheAsk
from assistant.referee.follow_up import after_silence, follow_up
from assistant.referee.likelihood import likeliest_first
from assistant.referee.moves import act_on
from assistant.referee.position import Mode, Position, Question
from assistant.referee.sightings import dismissing, take_in
from assistant.referee.step import Sound, Step

# Time to draw a card and look at it, and time for anything else that is held up.
DRAW_SECONDS = 3.5
NUDGE_SECONDS = 8.0
MISSES_BEFORE_SPELLING_OUT = 2
MAX_TIMES_A_QUESTION_IS_REPEATED = 4

_NOT_MOVES = queries.QUERIES | {"never_mind", "repeat", "pause", "stop"}
_CORRECTIONS = {"correct", "not_that"}


class Referee:
    """`timeline` holds the position after each utterance that was acted on, so undo is dropping its last entry."""

    def __init__(self, timeline: Sequence[Position], mode: Mode = "playing") -> None:
        self.timeline = list(timeline)
        self.mode = mode
        self.wants_another_game = False
        self._attention = Attention()
        self._last_lines: tuple[Line, ...] = ()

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
        return interruptions.EXPECTS.get(self.mode, self.position.expects)

    @property
    def has_a_result(self) -> bool:
        question = self.position.talk.question
        return self.state.over and (question is None or question.kind == "play_again")

    @property
    def _is_in_play(self) -> bool:
        return self.mode == "playing" and not self.has_a_result

    def open(self) -> Step:
        rules, first = self.state.rules, self.state.turn
        lines = [line("opening_pairs", player=first, rank=rules.deck[0])] if rules.catch_is_a_book() else []
        return self._step([*lines, line("starts", player=first)])

    def resume(self) -> Step:
        if self.mode in ("stopped", "finished"):
            self.mode = "playing"
        reminder = [] if self.mode == "playing" else [line(interruptions.REPLIES[self.mode])]
        opening = line("resumed_at_the_end") if self.has_a_result else line("resumed")
        return self._step([opening, wording.score_line(self.state), *wording.standing(self.position), *reminder])

    def hear(self, utterance: Utterance, question_ended_seconds: float = 0.0) -> Step:
        """Acts on the first reading that fits."""
        circumstances, missed_the_ask = self._attention.turn_to(utterance, question_ended_seconds), False
        for reading in likeliest_first(utterance.readings, self.position):
            intents = tuple(replace(intent, speaker=utterance.speaker) for intent in reading.intents)
            try:
                return self._take(Reading(intents, reading.sure), circumstances, utterance)
            except DoesNotFit as misfit:
                missed_the_ask |= isinstance(misfit, MissedTheAsk) and reading.sure
                if circumstances.straight_after:
                    self._attention.allow_repeats_of(utterance)
        if self._is_in_play and missed_the_ask and not self.position.talk.question:
            return self._miss(line("missed_the_ask", player=self.state.possible_turns[0]))
        if self._is_in_play and utterance.garbled:
            if utterance.addressed:
                self._attention.keep_fragment(utterance.addressed, utterance)
            return self._miss(line("not_heard"))
        return self._step()

    def see(self, sightings: Sequence[Sighting]) -> Step:
        draft = Draft(self.position)
        if self._is_in_play:
            take_in(draft, sightings)
        if draft.log is self.position.log and not draft.has_new_question:
            # Nothing has happened that could be undone.
            self.timeline[-1] = replace(draft.position, talk=replace(draft.talk, after_bare_no=self._follows_a_bare_no))
            return self._step()
        return self._commit(draft)

    def witness(self, *events: Event, is_the_last: bool = False) -> Step:
        """Moves that are known for certain, as they are when a computer holds the cards."""
        draft = Draft(Position(self.position.log.then(*events)))
        if is_the_last:
            draft.lines += endings.why_it_ended(draft.state)
            endings.finish(draft)
        self.timeline.append(draft.position)
        return self._step(draft.lines, sound=draft.sound)

    def standing_step(self) -> Step:
        """Where things stand, with nothing said."""
        return self._step()

    def silence(self) -> Step:
        self._attention.note_silence()
        if not self._is_in_play:
            return self._step()
        draft = Draft(self.position)
        after_silence(draft)
        self.timeline[-1] = draft.position
        return self._step(draft.lines, sound=draft.sound)

    @property
    def _follows_a_bare_no(self) -> bool:
        return self.position.talk.after_bare_no

    def _take(self, reading: Reading, circumstances: Circumstances, utterance: Utterance) -> Step:
        if self.mode == "finished" and endings.corrects_a_result(reading):
            return self._reopened(reading, circumstances, utterance)
        if self.mode == "playing" and not self._is_in_play and (step := self._after_the_end(reading)):
            return step
        if self.mode == "paused" and (step := self._while_paused(reading)):
            return step
        if change := interruptions.interruption(self.mode, reading):
            return self._interrupt(change)
        first, *rest = reading.intents
        question, is_about_undo = self.position.talk.question, doubts.is_being_checked(self.position, Intent("undo"))
        if first.name == "wrong":
            if self._follows_a_bare_no and self.timeline[-2].talk.question:
                # "No... that's wrong" is one answer, which has been taken already.
                raise DoesNotFit
            first = Intent("no" if question and question.kind in ("guess", "turn", "heard", "slip") else "undo")
        if (first.name == "undo" and reading.sure) or (is_about_undo and first.name in ("undo", "yes", "okay")):
            return self._undo(rest, circumstances, utterance)
        if first.name in ("player", "lead_in") and self.expects in ("ask", "reply") and reading.sure:
            self._attention.keep_fragment(first.player, utterance)
            return self._step()
        moves = [intent for intent in (first, *rest) if intent.name not in _NOT_MOVES]
        asked = [intent for intent in (first, *rest) if intent.name in queries.QUERIES]
        if moves:
            step = self._moves(Reading(tuple(moves), reading.sure), circumstances, utterance)
        elif first.name == "never_mind" and reading.sure:
            step = self._never_mind()
        elif first.name == "repeat" or asked:
            step = self._step() if asked else self._step(self._last_lines, [first])
        else:
            raise DoesNotFit
        return self._with_answers(step, asked) if asked else step

    def _reopened(self, reading: Reading, circumstances: Circumstances, utterance: Utterance) -> Step:
        self.mode = "playing"
        try:
            step = self._take(reading, circumstances, utterance)
        except DoesNotFit:
            self.mode = "finished"
            raise
        self.wants_another_game = False
        return step

    def _while_paused(self, reading: Reading) -> Step | None:
        lines = interruptions.answer_while_paused(reading.intents[0], self.state.rules, self.position)
        return self._step(lines, reading.intents[:1]) if lines and reading.sure else None

    def _with_answers(self, step: Step, asked: Sequence[Intent]) -> Step:
        lines, understood = list(step.lines), list(step.understood)
        for query in asked:
            with suppress(DoesNotFit):
                lines += [each for each in self._answer(query) if each not in lines]
                understood.append(query)
        if not (understood or lines):
            raise DoesNotFit
        return replace(self._step(lines, understood, step.sound), flags=step.flags)

    def _answer(self, query: Intent) -> list[Line]:
        if self.mode == "confirming_stop" and query.topic == "next":
            return [line("confirm_stop"), line("words_yes_no")]
        return queries.answer(self.position, query)

    def _moves(self, reading: Reading, circumstances: Circumstances, utterance: Utterance) -> Step:
        first, draft = reading.intents[0], None
        if self._follows_a_bare_no and (first.name in _CORRECTIONS or first.lead == "correction"):
            with suppress(DoesNotFit):
                draft = self._try(reading, Draft(self.timeline[-2], circumstances))
                # The "no" never happened, but any cards that it moved must go back.
                draft.start = self.timeline.pop()
        draft = draft or self._try(reading, Draft(self.position, circumstances))
        draft.remember(after_bare_no=[intent.name for intent in reading.intents] == ["no"])
        if draft.has_said("not_heard"):
            self._attention.misses += 1
            if self._attention.misses >= MISSES_BEFORE_SPELLING_OUT and not draft.state.ask:
                draft.lines.clear()
                draft.put(Question("rank", Intent("ask")))
        elif not draft.question:
            self._attention.misses = 0
        if doubts.is_only_a_guess(draft):
            draft.understood.clear()
        self._attention.allow_repeats_of(utterance)
        return self._commit(draft)

    @staticmethod
    def _try(reading: Reading, draft: Draft) -> Draft:
        if reading.intents[0].name == "undo":
            draft.understood.append(Intent("undo"))
        else:
            act_on(draft, reading.intents)
        return draft if reading.sure else doubts.checked_first(draft)

    def _miss(self, apology: Line) -> Step:
        """Game talk that couldn't be made out. After two of them, it asks for one piece at a time."""
        self._attention.misses += 1
        if question := self.position.talk.question:
            is_nagging = self._attention.misses > MAX_TIMES_A_QUESTION_IS_REPEATED
            return self._step([] if is_nagging else [wording.question_line(question, self.state)])
        if self._attention.misses < MISSES_BEFORE_SPELLING_OUT or self.state.ask:
            return self._step([apology])
        draft = Draft(self.position)
        draft.put(Question("rank", self._attention.fragment or Intent("ask")))
        return self._commit(draft)

    def _undo(self, rest: Sequence[Intent], circumstances: Circumstances, utterance: Utterance) -> Step:
        self._drop_questions_about_undo()
        lines = [line("nothing_to_undo")]
        if len(self.timeline) > 1:
            undone = self.timeline.pop()
            self._drop_questions_about_undo()
            self.timeline[-1] = dismissing(undone, self.position)
            lines = [line("undone"), *wording.cards_going_back(undone, self.position, with_books=True)]
        self._attention.start_afresh()
        if rest:
            with suppress(DoesNotFit):
                then = self._take(Reading(tuple(rest)), circumstances, utterance)
                both = self._step([*lines, *then.lines], [Intent("undo"), *then.understood], then.sound)
                return replace(both, flags=then.flags)
        return self._step([*lines, *wording.standing(self.position)], [Intent("undo")])

    def _drop_questions_about_undo(self) -> None:
        """To go back to "Shall I take that back?" would leave the table undoing for ever."""
        while len(self.timeline) > 1 and doubts.is_being_checked(self.position, Intent("undo")):
            self.timeline.pop()

    def _never_mind(self) -> Step:
        self._attention.start_afresh()
        draft = Draft(self.position, understood=[Intent("never_mind")])
        if draft.question is None or draft.question.kind == "play_again":
            raise DoesNotFit
        draft.close_question()
        draft.close_case()
        draft.say("dropped")
        return self._commit(draft)

    def _interrupt(self, change: interruptions.Change) -> Step:
        self.mode = change.mode
        if self.mode == "stopped":
            return self._step([wording.score_line(self.state), line("stopped")], [change.understood])
        standing = wording.standing(self.position) if self.mode == "playing" else []
        return self._step([line(interruptions.REPLIES[self.mode]), *standing], [change.understood])

    def _after_the_end(self, reading: Reading) -> Step | None:
        said = reading.intents[0]
        if not reading.sure:
            raise DoesNotFit
        if said.name in ("play_again", "yes", "okay"):
            self.mode, self.wants_another_game = "finished", True
            return self._step([], [Intent("yes")])
        if said.name == "no" and (said.topic == "more" or len(reading.intents) > 1):
            # It may be the result that they object to, and leaving would close the microphone.
            return self._step([line("is_it_the_result"), line("play_again")])
        if said.name in ("stop", "no", "never_mind"):
            self.mode = "finished"
            return self._step([line("goodbye")], [said])
        return None

    def _commit(self, draft: Draft) -> Step:
        suspicions.notice(draft)
        follow_up(draft)
        self.timeline.append(draft.position)
        self.mode, self._attention.fragment = "playing", None
        step = self._step(draft.lines, draft.understood, draft.sound)
        kind = draft.question.kind if draft.question and draft.has_new_question else None
        return replace(step, half_heard=kind in ("rank", "suit", "player", "lay"), flags=tuple(draft.flags))

    def _step(self, lines: Sequence[Line] = (), understood: Sequence[Intent] = (), sound: Sound | None = None) -> Step:
        self._last_lines = tuple(lines) or self._last_lines
        talk, state = self.position.talk, self.state
        question = talk.question if self.mode == "playing" else None
        guess = (question.about,) if question and question.about and question.kind in ("guess", "turn", "heard") else ()
        nudge_seconds = NUDGE_SECONDS if self._attention.silences < 2 else None
        patience_seconds = DRAW_SECONDS if talk.waiting_for_draw else nudge_seconds
        said, meant = tuple(lines), tuple(understood)
        return Step(state.rules, state.players, self.expects, state, meant, guess, said, sound, patience_seconds)
