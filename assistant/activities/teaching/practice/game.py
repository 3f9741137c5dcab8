"""One practice game. The referee hears the player, as at a real table, and the cards then say what came of it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from assistant.activities.teaching.practice import narration
from assistant.activities.teaching.practice.cards import Card, Cards, Hand, matching, shuffled
from assistant.activities.teaching.practice.opponents import choose_ask
from assistant.activities.teaching.progress import SavedPractice
from assistant.game.events import Ask, Book, Event, Give, GoFish
from assistant.game.log import Log
from assistant.game.state import State
from assistant.language.names import is_usable
from assistant.messages.choices import Face
from assistant.messages.kinds import Kind, Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    Control,
    Correction,
    Giving,
    LeadIn,
    No,
    Okay,
    Refusing,
    Yes,
)
from assistant.messages.observations import Utterance
from assistant.messages.steps import Manner, Sound
from assistant.referee.beliefs.account import Account
from assistant.referee.position import Position
from assistant.referee.questions.hearing import DidYouSay
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank, WhichSuit
from assistant.referee.referee import Referee

_WAYS_TO_ASK: set[Kind] = {Asking, BareRanks, BareRank, BareSuit, BareName, LeadIn}
_WAYS_TO_ANSWER: set[Kind] = {Refusing, Giving, Yes, No, BareCount}
_FOR_A_QUESTION: set[Kind] = {Control.NEVER_MIND, Correction}
_FOR_A_YES_OR_NO: set[Kind] = {Yes, Okay, No, Control.WRONG}
_CHECKS = (WhichRank, WhichSuit, WhichPlayer, DidYouSay)


@dataclass
class Narration:
    """What came of something that the player said, or of a computer's move."""

    lines: list[Line] = field(default_factory=list)
    understood: tuple[Meaning, ...] = ()
    sound: Sound | None = None
    verdict: Literal["right", "wrong"] | None = None


class PracticeGame:
    referee: Referee
    cards: Cards

    def __init__(self, saved: SavedPractice, me: str) -> None:
        self.me, self.level, self._saved = me, saved.level, saved
        self._undone: list[Log] = []
        self.deck = [Card(*card) for card in saved.deck]
        self._go_to(Log(State.dealt(saved.rules, saved.players, saved.first)).then(*saved.events))

    @property
    def log(self) -> Log:
        """The referee may have heard half an ask beyond this."""
        return self._settled.log

    @property
    def manner(self) -> Manner:
        return Manner("moves", followed=frozenset(self.state.players))

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def hand(self) -> Hand:
        return self.cards.refilled(self.state).hands[self.me]

    @property
    def faces(self) -> tuple[Face, ...]:
        """The hand in order. A card is new if it has come since the player's last ask."""
        entry, deck = self._my_last_ask(), self.state.rules.deck
        old = Cards.at(self.deck, entry).hands[self.me] if entry else self.hand
        hand = sorted(self.hand, key=lambda card: (deck.index(card.rank), card not in old, card.suit))
        return tuple(Face(card.rank, card.suit or None, card not in old) for card in hand)

    @property
    def shown(self) -> tuple[tuple[Face, ...], ...]:
        return tuple(tuple(Face(card.rank, card.suit or None) for card in cards) for cards in self.cards.shown)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def is_over(self) -> bool:
        return self.state.over and self.cards.due(self.state) is None

    @property
    def awaits_an_answer(self) -> bool:
        return self.state.ask is not None and self.state.ask.target == self.me

    @property
    def awaits_an_ask(self) -> bool:
        return self.state.turn == self.me and self.cards.due(self.state) is None

    @property
    def has_begun(self) -> bool:
        return self._my_last_ask() is not None

    def saved(self) -> SavedPractice:
        return self._saved.model_copy(update={"events": self.log.events_after(0), "level": self.level})

    def go_on(self) -> Narration:
        """One step: whatever is due, or else a computer's ask."""
        told, state = Narration(), self.state
        if event := self.cards.due(state):
            self._make(event, told)
        elif state.turn not in (None, self.me):
            player = state.possible_turns[0]
            # The same position always gets the same ask, so undo can't be used to try for a better one.
            chance = random.Random(repr(self.log.events_after(0)))
            hand = self.cards.refilled(state).hands[player]
            self._make(choose_ask(self.level, player, hand, self.log, chance), told)
        self._end_if_over(told)
        return told

    def hear(self, utterance: Utterance) -> Narration | None:
        """None if it is nothing that the player could be doing now."""
        question = self.referee.position.talk.question
        wanted = _WAYS_TO_ANSWER if self.awaits_an_answer else _WAYS_TO_ASK if self.awaits_an_ask else set()
        if question:
            wanted = wanted | _FOR_A_QUESTION | (_FOR_A_YES_OR_NO if question.expects == "yes_no" else set())
        fitting = [each for each in utterance.readings if each.first.kind in wanted]
        if not fitting:
            return None
        if (ask := self.state.ask) and not question and self._is_the_wrong_card(fitting[0].first, ask):
            wrong = line("practice_wrong_card", rank=fitting[0].first.rank)
            return Narration([wrong, *self.how_to_answer(ask)], verdict="wrong")
        log = self.log
        readings = tuple(replace(each, meanings=(self._as_a_move(each.first),)) for each in fitting)
        step = self.referee.observe(replace(utterance, readings=readings, speaker=self.me), self.manner)
        position = self.referee.position
        new, question = position.log.events_after(log.length), position.talk.question
        is_half_heard = question is not None and question.clue is not None
        if is_half_heard or (not new and (question is None or type(question) in _CHECKS)):
            return Narration(list(step.lines), step.understood)
        self.referee.position = replace(self._settled, attention=position.attention)
        if not new or (isinstance(new[0], Ask) and not (new[0].target and new[0].rank)):
            return None
        return replace(self._take(new[0]), understood=step.understood[:1])

    def take_back(self) -> bool:
        """To just before the player's last ask, or their half-heard one."""
        if self.referee.position.talk.question and not self.is_over:
            self._go_to(self.log)
        elif (entry := self._my_last_ask()) and entry.before:
            self._undone.append(self.log)
            self._go_to(entry.before)
        else:
            return False
        return True

    def put_back(self) -> Narration:
        if not self._undone:
            return Narration([line("nothing_to_redo")], (Control.REDO,))
        self._go_to(self._undone.pop())
        self._end_if_over(told := Narration([line("redone")], (Control.REDO,)))
        return told

    def correct(self, said: Meaning) -> Narration | None:
        """ "No, I said nines" is the last ask again, with one part changed."""
        entry = self._my_last_ask()
        if not (entry and entry.before and isinstance(old := entry.event, Ask) and (said.rank or said.player)):
            return None
        ask = Ask(self.me, said.player or old.target, said.rank or old.rank, said.suit or old.suit)
        if ask == old or ask.target == self.me:
            return None
        self._go_to(entry.before)
        told = self._take(ask)
        return replace(told, lines=[line("undone"), *told.lines], understood=(Asking(ask.target, ask.rank),))

    def _is_the_wrong_card(self, said: Meaning, ask: Ask) -> bool:
        is_held = any(card.rank == said.rank for card in self.hand)
        return isinstance(said, Giving) and is_held and said.rank != ask.rank

    def _as_a_move(self, said: Meaning) -> Meaning:
        """Nobody else is talking, so a bare "ten" is an ask, and the cards know the count better than the player."""
        if said.is_a(Giving, BareCount) and not self.referee.position.talk.question:
            ask = self.state.ask
            return Giving(count=len(matching(self.hand, ask)) or None if ask else None)
        is_bare = isinstance(said, BareRank) and not self.referee.position.talk.question
        rank = None if isinstance(said, Refusing) else said.rank
        return (said.as_a(Asking) if is_bare else said).with_parts(lead=None, asker=None, rank=rank)

    def _take(self, event: Event) -> Narration:
        if objection := self._objection(event):
            self._go_to(self.log)
            return Narration(objection, verdict="wrong")
        told, self._undone = Narration(verdict=None if isinstance(event, Ask) else "right"), []
        if isinstance(event, Ask):
            self._make(event, told)
        self._make(self.cards.due(self.state) or event, told)
        self._end_if_over(told)
        return told

    def _objection(self, event: Event) -> list[Line]:
        if isinstance(event, Ask):
            if not any(card.rank == event.rank for card in self.hand):
                return [line("practice_need_one", rank=event.rank), line("try_again")]
            if event.suit and matching(self.hand, event):
                return [line("practice_own_card"), line("try_again")]
            is_out = event.target not in self.state.who_can_be_asked_by(self.me)
            return [line("practice_is_out", player=event.target)] if is_out else []
        if self.state.ask and type(event) is not type(self.cards.due(self.state)):
            return [line("practice_look_again"), *self.how_to_answer(self.state.ask)]
        return []

    def how_to_answer(self, ask: Ask) -> list[Line]:
        words = "practice_say_give" if matching(self.hand, ask) else "practice_say_go_fish"
        return [narration.holding(self.hand, ask), line(words)]

    def _end_if_over(self, told: Narration) -> None:
        if self.is_over and not self.referee.position.talk.question:
            ending = self.referee.declare_the_result()
            told.lines, told.sound = [*told.lines, *ending.lines], ending.sound

    def _make(self, event: Event, told: Narration) -> None:
        before = self.state
        if (
            isinstance(event, Ask | Book)
            and (player := event.asker if isinstance(event, Ask) else event.player) != self.me
        ):
            told.lines += [] if self.cards.hands[player] else [line("practice_they_refill", player=player)]
        self.cards = self.cards.after(event, before)
        self.referee.witness(event)
        self._settled = self.referee.position
        told.lines += narration.told(event, before, self.cards, self.me)
        told.lines += self._who_is_out(before)
        sounds: dict[type, Sound] = {Book: "book", Give: "catch", GoFish: "splash"}
        told.sound = told.sound if told.sound == "book" else sounds.get(type(event), told.sound)

    def _who_is_out(self, before: State) -> Sequence[Line]:
        state = self.state
        out = [each for each in state.players if state.is_out(each) and not before.is_out(each) and not state.over]
        is_last = len(state.players) - sum(map(state.is_out, state.players)) < 2
        return (
            []
            if is_last
            else [line("practice_you_are_out" if each == self.me else "is_out", player=each) for each in out]
        )

    def _my_last_ask(self) -> Log | None:
        return self.log.latest(lambda event: isinstance(event, Ask) and event.asker == self.me)

    def _go_to(self, log: Log) -> None:
        self._settled, self.cards = Position(Account.of(log)), Cards.at(self.deck, log)
        self.referee = Referee(self._settled)

    def question(self) -> list[Line]:
        """The referee's open question, if it has one."""
        question = self.referee.position.talk.question
        return [question.words(self.state)] if question else []


def can_be_played(saved: SavedPractice) -> bool:
    """Whether its deck is whole, and each of its moves is the one that the cards call for."""
    rules, players = saved.rules, saved.players
    is_seated = 1 < len({*players}) == len(players) and saved.first in players and all(map(is_usable, players))
    if not (is_seated and rules.can_deal_to(len(players))):
        return False
    if sorted(saved.deck) != sorted(shuffled(rules, random.Random(0))):
        return False
    log = Log(State.dealt(rules, players, saved.first))
    cards = Cards.dealt([Card(*card) for card in saved.deck], log.state)
    for event in saved.events:
        due, state = cards.due(log.state), log.state
        is_an_ask = isinstance(event, Ask) and event.asker == state.turn and event.rank in rules.deck
        if event != due and not (due is None and is_an_ask and getattr(event, "target", None) in players):
            return False
        cards, log = cards.after(event, state), log.then(event)
    return True
