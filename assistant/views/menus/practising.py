"""The moves of a practice game, in which each of the player's own cards is a button."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from assistant.game.rules import SUITS
from assistant.game.state import State
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking, Giving, Refusing, Skip
from assistant.messages.steps import Step
from assistant.referee.position import Position
from assistant.views.menus import playing


def choices(step: Step, position: Position, labels: Labels) -> Iterator[Choice]:
    state, me = position.state, step.players[0]
    groups = [tuple(cards) for _, cards in groupby(step.cards or (), key=lambda card: card.rank)]
    if position.talk.question:
        yield from playing.answers(position, labels)
    elif state.ask and state.ask.target == me:
        yield from (labels.plain(each, is_lit=step.hint == each) for each in (Giving(), Refusing()))
        for cards in groups:
            rank, is_wanted = cards[0].rank, cards[0].rank == state.ask.rank and step.hint == Giving()
            yield Choice(
                labels.label("give_these", rank=rank), Giving(rank=rank), place="hand", cards=cards, is_lit=is_wanted
            )
    elif step.awaits_an_ask:
        yield from (_ask_with(cards, state, me, labels, step.hint) for cards in groups)
    else:
        yield labels.choice("go_on", Skip())


def _ask_with(cards: tuple[Face, ...], state: State, me: str, labels: Labels, hint: Meaning | None) -> Choice:
    """Then the suit, if the rules want one, and then whom to ask, if there is a choice."""
    rank, others = cards[0].rank, state.who_can_be_asked_by(me)

    def ask(name: str, suit: str | None) -> Choice:
        is_lit = hint is not None and (hint.player, hint.rank) == (name, rank) and hint.suit in (None, suit)
        words = labels.label("ask", player=name, rank=rank, suit=suit)
        return Choice(name, Asking(name, rank, suit), words=words, players=(name,), is_lit=is_lit)

    def whom(suit: str | None) -> Choice:
        return _one_or_a_menu([ask(name, suit) for name in others])

    if state.rules.is_asked_for_by_suit(rank):
        lacked = (suit for suit in SUITS if all(card.suit != suit for card in cards))
        named = (
            replace(whom(suit), label=labels.words("board_card", rank=rank, suit=suit), cards=(Face(rank, suit),))
            for suit in lacked
        )
        choice = _one_or_a_menu(list(named))
    else:
        choice = whom(None)
    return replace(choice, label=labels.label("ask_for", rank=rank), place="hand", cards=cards, players=())


def _one_or_a_menu(choices: list[Choice]) -> Choice:
    if len(choices) == 1:
        return choices[0]
    return Choice("", choices=tuple(choices), is_lit=any(each.is_lit for each in choices))
