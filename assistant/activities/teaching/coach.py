"""A real game with a coach beside the referee. The coach adds words, and never changes the game."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.activities.teaching import coaching_lines, hints
from assistant.activities.teaching.attempts import Attempt
from assistant.activities.teaching.pacing import Pacer
from assistant.activities.teaching.praise import praise
from assistant.activities.teaching.progress import FADED, Learners, Progress
from assistant.game.events import Ask, Book, Give, GoFish, Ruling
from assistant.game.sightings import Sighting
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook
from assistant.language.text import words
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Control, GrownUp, Help, Learner, Player, Query, WhoAsked
from assistant.messages.observations import Utterance
from assistant.messages.steps import Manner, Step
from assistant.referee.interruptions import Mode
from assistant.referee.position import Position
from assistant.referee.queries import guidance
from assistant.referee.queries.catching_up import who_asked
from assistant.referee.queries.moments import moment_in, words_to_say
from assistant.referee.questions.prompts import IsItDown
from assistant.referee.questions.question import Awaited, Skill
from assistant.referee.referee import Referee
from assistant.referee.replies import wording

# An explanation that didn't fit into the last reply comes after this long.
POSTPONED_SECONDS = 3.0
# A child takes longer to draw a card and look at it.
DRAW_SECONDS = 6.0
CHEER_ODDS = 0.3
_SKILL_OF_SLIP: dict[str, Skill] = {
    **{"withheld": "answer", "dishonest_ask": "ask", "out_of_turn": "ask", "unshown_book": "book"}
}


class CoachedHost(Host):
    def __init__(
        self, choices: Choices, learners: Learners, pack: LanguagePack, referee: Referee | None = None, seed: int = 0
    ) -> None:
        self._learners, self._pack, self._pacer, self._chance = learners, pack, Pacer(pack), random.Random(seed)
        super().__init__(replace(choices, teach=True, is_learning=self._is_known_to_be_learning), referee)
        self._phrasebook = Phrasebook(pack)
        self._game: Referee | None = None
        self._attempt, self._moment = Attempt(), (Awaited(None, None), 0)
        self._postponed: list[Line] = []
        # What has been said once in this game, and to whom.
        self._told: set[tuple[str, str]] = set()
        self._answers: dict[str, bool] = {}
        self._step = Step(self.rules, (), "setup")

    def open(self) -> Step:
        return self._coached(super().open)

    def hear(self, utterance: Utterance) -> Step:
        said = utterance.meant
        if (lines := self._for_the_coach(said, utterance.speaker)) is not None:
            step, position, player = self._aside(lines, said), self._in_play, self._moment[0].player
            if said is Query.HINT and position and player:
                step = replace(step, hint=hints.hinted_ask(position.log, player))
            return self._pacer.paced(step, overtakes=False)
        return self._coached(lambda: Host.hear(self, utterance))

    def see(self, sightings: Sequence[Sighting]) -> Step:
        return self._coached(lambda: Host.see(self, sightings))

    def silence(self) -> Step:
        if self._pacer.has_more:
            return self._pacer.more(self._aside([]))
        if (position := self._in_play) is None or not self._is_coached(position):
            return self._coached(super().silence)
        if self._postponed:
            lines, self._postponed = [replace(each, in_full=True) for each in self._postponed], []
            return self._pacer.paced(self._aside(lines))
        if self._moment[0].skill == "fish":
            return self._coached(super().silence)
        return self._pacer.paced(self._aside(self._after_a_silence(position)))

    def manner_for(self, referee: Referee) -> Manner:
        learners = frozenset(filter(self._progress, referee.state.players))
        # Whose turn it is hangs on who has run out, and that on every count at the table.
        everyone = frozenset(referee.state.players if learners else ())
        return replace(self.manner, followed=self.manner.followed | everyone, learners=learners)

    @property
    def _in_play(self) -> Position | None:
        referee = self.referee
        if referee is None or referee.mode is not Mode.PLAYING or referee.state.over:
            return None
        return referee.position

    def _is_known_to_be_learning(self, player: Player) -> bool | None:
        known = self._learners.find(player)
        if known and known.is_learning is not None:
            return known.is_learning
        is_a_grown_up = any(self._pack.words.names.grown_ups.intersection(words(alias)) for alias in player.aliases)
        return False if is_a_grown_up else None

    def _progress(self, name: str | None) -> Progress | None:
        """None for anyone who isn't coached. Where there was no chance to ask, they are."""
        player = next((each for each in self.table.players if each.name == name), None)
        return self._learners.of(player) if player and self._is_known_to_be_learning(player) is not False else None

    def _is_coached(self, position: Position) -> bool:
        """A question that is nobody's in particular is coached if a child took part in the last ask."""
        player, exchange = moment_in(position).player, position.log.state.exchange
        involved = (exchange.ask.asker, exchange.ask.target) if exchange else position.log.state.possible_turns
        return any(map(self._progress, [player] if player else involved))

    def _after_a_silence(self, position: Position) -> list[Line]:
        match self._attempt.silence():
            case "nudge":
                return coaching_lines.nudge(position, self._moment[0])
            case "words":
                return words_to_say(position)
            case "rest":
                return [line("resting")]
        return []

    def _for_the_coach(self, said: Meaning, speaker: str | None) -> list[Line] | None:
        """None if it is for the referee."""
        name, position = said.player or speaker, self._in_play
        if said.is_a(Learner, GrownUp) and name and (self.referee is None or position):
            player = next(each for each in self.table.players if each.name == name)
            self._learners.of(player).is_learning = isinstance(said, Learner)
            self._attempt.progress, self._postponed = self._progress(self._moment[0].player), []
            return [
                line("will_help", players=name) if isinstance(said, Learner) else line("will_not_help", player=name)
            ]
        if position is None:
            return None
        if said is Control.REPEAT:
            return list(self._pacer.last_said)
        if isinstance(said, WhoAsked):
            return [who_asked(position.log, said.rank)]
        if said is Query.HINT:
            return self._hint(position, speaker or self._moment[0].player)
        if said is Control.CARRY_ON and self._attempt.is_resting:
            self._attempt.silences = 0
            return [line("carrying_on"), *wording.standing(position)]
        is_stuck = said is Control.NEVER_MIND and not position.talk.question and self._is_coached(position)
        if is_stuck or (isinstance(said, Help) and said.topic != "play"):
            if speaker in (None, self._moment[0].player):
                self._attempt.struggle()
                self._attempt.silences, self._postponed = 0, []
            return guidance.what_to_do(position, speaker)
        return None

    def _hint(self, position: Position, player: str | None) -> list[Line]:
        if self._moment[0].skill != "ask" or player is None:
            return words_to_say(position)
        outright = not self._is_first_time(player, f"hint {position.log.length}")
        return [hints.hint(position.log, player, outright=outright) or line("hint_none")]

    def _aside(self, lines: Sequence[Line], said: Meaning | None = None) -> Step:
        """A step in which the referee did nothing."""
        understood = (said,) if said else ()
        step = replace(self._step, lines=tuple(lines), understood=understood, sound=None, flags=(), half_heard=False)
        return self._with_patience(step)

    def _with_patience(self, step: Step) -> Step:
        position = self._in_play
        if position is None or not self._is_coached(position):
            return step
        seconds = DRAW_SECONDS if self._moment[0].skill == "fish" else self._attempt.patience_seconds
        return replace(step, patience_seconds=POSTPONED_SECONDS if self._postponed else seconds)

    def _coached(self, act: Callable[[], Step]) -> Step:
        before = self.referee.position if self.referee else None
        self._step = step = act()
        self._note_the_answers()
        lines, referee = list(step.lines), self.referee
        if referee and referee is not self._game:
            self._game, self._told, self._moment, before = referee, set(), (Awaited(None, None), -1), None
            self._attempt = Attempt()
            lines.insert(0, self._who_is_helped())
        if referee and (referee.position.has_a_result or referee.mode is Mode.STOPPED):
            lines = self._with_praise(lines, referee)
        if position := self._in_play:
            lines = self._with_coaching(lines, before, position)
        has_moved = referee is None or before is None or referee.position.log is not before.log
        return self._pacer.paced(self._with_patience(replace(step, lines=tuple(lines))), overtakes=has_moved)

    def _note_the_answers(self) -> None:
        """Undo takes an answer back."""
        if (answers := self.learning) != self._answers:
            for player in self.table.players:
                if answers.get(player.name) != self._answers.get(player.name) and (answers or self.referee is None):
                    self._learners.of(player).is_learning = answers.get(player.name)
            self._answers = answers if answers or self.referee is None else {}

    def _who_is_helped(self) -> Line:
        names = tuple(name for name in self.table.names if self._progress(name))
        return line("will_help", players=names) if names else line("nobody_is_learning")

    def _with_praise(self, lines: list[Line], referee: Referee) -> list[Line]:
        closing = next((at for at, said in enumerate(lines) if self._phrasebook.role_of(said) == "closing"), None)
        if closing is None:
            return lines
        kind = []
        for name in referee.state.players:
            if (progress := self._progress(name)) and self._is_first_time(
                name, f"praise {referee.mode is Mode.STOPPED}"
            ):
                kind.append(praise(referee.position.log, name, progress.games))
                progress.games += referee.state.over
        return [*lines[:closing], *kind, *lines[closing:]]

    def _with_coaching(self, lines: list[Line], before: Position | None, position: Position) -> list[Line]:
        log, rules = position.log, position.log.state.rules
        events = log.events_after(log.shared_length(before.log)) if before else []
        slipped = self._note_slips(events, lines)
        advice = self._note_books(events, before)
        latest = log.latest(lambda event: isinstance(event, Ask | Ruling))
        moment = (moment_in(position), latest.length if latest else 0)
        if moment != self._moment:
            if (before and before.log.length < log.length) or self._moment[0].skill == "fish":
                self._attempt.finish()
            (player, skill), self._moment, self._postponed = moment[0], moment, []
            self._attempt = Attempt(self._progress(player), skill if skill != "book" else None)
            # A count is only the end of an answer that has been judged already.
            self._attempt.was_helped = position.talk.question is not None
            advice = advice or ([] if slipped else self._advice(position))
        elif lines and position.talk.question:
            self._attempt.was_helped, self._attempt.silences = True, 0
        if self._pacer.fits([*lines, *advice], rules):
            cheer = [] if advice else self._cheer(events, position)
            return (
                [*cheer, *lines, *advice] if cheer and self._pacer.fits([*cheer, *lines], rules) else [*lines, *advice]
            )
        self._postponed = [said for said in advice if self._phrasebook.role_of(said) == "lesson"]
        return lines

    def _note_slips(self, events: Sequence[object], lines: Sequence[Line]) -> bool:
        """The rule that comes with a slip is coaching enough for one reply."""
        slips = [(each.player, each.slip) for each in events if isinstance(each, Ruling) and each.outcome != "waived"]
        if "slip" in map(self._phrasebook.role_of, lines):
            slips += [(each.player, "unshown_book") for each in events if isinstance(each, Book)]
        for player, slip in slips:
            if (progress := self._progress(player)) and slip in _SKILL_OF_SLIP:
                progress.struggled_with(_SKILL_OF_SLIP[slip])
                self._attempt.was_helped = True
        return bool(slips)

    def _note_books(self, events: Sequence[object], before: Position | None) -> list[Line]:
        was_prompted = before is not None and isinstance(before.talk.question, IsItDown)
        advice = []
        for book in (each for each in events if isinstance(each, Book)):
            if progress := self._progress(book.player):
                if not progress.level_of("book") and self._is_first_time(book.player, "lay"):
                    advice = [line("teach_lay")]
                if not was_prompted:
                    progress.did_alone("book")
        return advice

    def _advice(self, position: Position) -> list[Line]:
        """One sentence at most: the step at hand if it is new, or else books."""
        moment, progress = self._moment[0], self._attempt.progress
        if progress is None or moment.player is None or moment.skill is None or position.talk.question:
            return []
        level, book = self._attempt.level, None
        if moment.skill == "ask" and level and progress.level_of("book") < FADED:
            is_new = not progress.level_of("book") and self._is_first_time(moment.player, "book")
            book = coaching_lines.about_books(position, moment.player, in_full=is_new)
        said = book or (coaching_lines.introduction(position, moment, in_full=not level) if level < FADED else None)
        return [said] if said else []

    def _cheer(self, events: Sequence[object], position: Position) -> list[Line]:
        exchange, last = position.log.state.exchange, events[-1] if events else None
        kind = {Book: "book", Give: "catch", GoFish: "fish"}.get(type(last))
        player = last.player if isinstance(last, Book) else exchange.ask.asker if exchange else None
        is_due = kind != "fish" or position.talk.is_drawing
        if kind and is_due and self._progress(player) and not position.talk.question:
            return [line(f"cheer_{kind}")] if kind == "book" or self._chance.random() < CHEER_ODDS else []
        return []

    def _is_first_time(self, player: str, what: str) -> bool:
        is_new = (player, what) not in self._told
        self._told.add((player, what))
        return is_new
