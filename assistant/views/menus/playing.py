"""The moves of a real game, and the answers to the referee's questions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from assistant.game.events import Ask, Ruling, TurnIs
from assistant.game.fold import usual_counts
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareSuit,
    BooksHeld,
    Control,
    Giving,
    GotIt,
    Laying,
    Missed,
    Refusing,
)
from assistant.messages.steps import Step
from assistant.referee.beliefs.clues import Answered, Fished, TurnTold
from assistant.referee.position import Position


def choices(step: Step, position: Position, labels: Labels) -> Iterator[Choice]:
    state = position.state
    ranks = [rank for rank in state.rules.deck if state.in_play(rank)]
    if position.talk.question:
        yield from answers(position, labels)
        return
    if step.expects == "reply":
        # Even those that don't seem to fit, so that each answer keeps its place.
        for count in usual_counts(state):
            yield labels.choice("give_count", Giving(count=count), count=count)
        yield labels.plain(Refusing())
    elif step.expects == "ask":
        yield from _asks(position, ranks, labels, step.hint)
        yield from _about_the_draw(position, labels)
    if ranks:
        asker = state.exchange.ask.asker if state.exchange else None
        owners = sorted(state.seated, key=lambda name: name != asker)
        books = [Choice(name, choices=labels.ranks(Laying(name), ranks, "book"), players=(name,)) for name in owners]
        yield labels.group("lay", books, icon="book")


def answers(position: Position, labels: Labels) -> Iterator[Choice]:
    question = position.talk.question
    assert question
    yield from (_answer(each, labels) for each in question.buttons(position.state))
    if not question.follows_the_result:
        yield labels.plain(Control.NEVER_MIND, place="small")


def _answer(meant: Meaning, labels: Labels) -> Choice:
    match meant:
        case BareRank(rank=str(rank)):
            return labels.ranks(meant, [rank])[0]
        case BareSuit(suit=str(suit)):
            return Choice(labels.pack.words.suits[suit][0].capitalize(), meant, icon=suit)
        case BareName(player=str(player)):
            return labels.players(meant, [player])[0]
        case BareCount(count=int(count)) | BooksHeld(count=int(count)):
            return labels.counts(meant, [count])[0]
    return labels.plain(meant)


def _asks(position: Position, ranks: Sequence[str], labels: Labels, hint: Meaning | None) -> Iterator[Choice]:
    state = position.state
    for name in state.who_can_be_asked_by(state.possible_turns[0]):
        asks = labels.ranks(Asking(name), ranks, "ask")
        asks = tuple(replace(each, is_lit=each.meant == hint) for each in asks)
        is_lit = any(each.is_lit for each in asks)
        yield Choice(labels.label("ask_player", player=name), choices=asks, players=(name,), is_lit=is_lit)


def _about_the_draw(position: Position, labels: Labels) -> Iterator[Choice]:
    """A lucky card may be shown late, but not once the table has said how the draw went, or who is next."""
    state, exchange = position.state, position.state.exchange
    if not (state.drawer and exchange) or exchange.lucky:
        return
    clues = takewhile(lambda each: not isinstance(each.clue, Answered), position.account.backwards())
    last = position.log.latest(lambda event: isinstance(event, Ask | Ruling | TurnIs))
    is_settled = any(isinstance(each.clue, Fished | TurnTold) for each in clues)
    if is_settled or not (last and isinstance(last.event, Ask)):
        return
    cards = (Face(exchange.ask.rank, exchange.ask.suit),) if exchange.ask.rank else ()
    yield Choice(labels.label("lucky", player=state.drawer), GotIt(), icon="lucky", cards=cards)
    if position.talk.is_drawing:
        yield Choice(labels.label("miss", player=state.drawer), Missed(), icon="boot")
