"""Reorders an utterance's readings by what has just happened, which the parser can't know."""

from assistant.game.events import Book, Give
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BooksHeld,
    Correction,
    Drew,
    Ending,
    Giving,
    GotIt,
    Had,
    Lacked,
    Laying,
    Missed,
    Refusing,
)
from assistant.messages.observations import Reading, Utterance
from assistant.referee.beliefs.clues import Laid, Stated
from assistant.referee.position import Position
from assistant.referee.questions.count_up import HowManyBooks


def likeliest_first(utterance: Utterance, position: Position) -> list[Reading]:
    # "You haven't any fours, have you?" accuses nobody.
    is_a_question = "?" in utterance.text and any(isinstance(each.first, Asking) for each in utterance.readings)
    readings = [each for each in utterance.readings if not (is_a_question and each.first.is_a(Had, Lacked))]
    # Nor does "I don't have any" or "I didn't get the ten", unless every move is known and it can be no answer.
    innocent = (Missed,) if position.belief.is_narrated else (Missed, Refusing)
    if any(each.first.is_a(*innocent) for each in readings):
        readings = [each for each in readings if not (isinstance(each.first, Lacked) and each.first.pronoun == "me")]
    may_be_luck = bool(position.state.fisher) and any(each.first.is_a(Drew, GotIt) for each in readings)

    def rank_of(reading: Reading) -> int:
        # After the draw, "I've got a ten" is luck.
        is_luck = (
            may_be_luck and isinstance(reading.first, Giving) and bool(reading.first.rank) and not reading.first.lead
        )
        return (is_luck or _is_far_fetched(reading.first, position)) - _is_pointed(reading.first, position)

    return sorted(readings, key=rank_of)


def _is_far_fetched(said: Meaning, position: Position) -> bool:
    log, question = position.log, position.talk.question
    exchange = log.state.exchange
    if isinstance(question, HowManyBooks):
        return not isinstance(said, BooksHeld)
    if isinstance(said, Giving) and (said.count or 0) >= log.state.rules.book_size == 2:
        # In pairs nobody holds two, so "I have a pair" is a book.
        return True
    if isinstance(said, Giving) and said.count == CARDS_IN_A_RANK and (said.rank or not position.belief.is_narrated):
        return True
    if said.is_a(Refusing, Giving) and said.rank:
        # After an ask for tens, "no nines" is a correction.
        under_discussion = (question and question.about and question.about.rank) or (exchange and exchange.ask.rank)
        return said.rank != under_discussion
    if isinstance(said, Laying):
        # Straight after a book, "that's my book" claims that one.
        return not said.rank and isinstance(position.account.clue, Laid | Stated) and isinstance(log.event, Book)
    # After a handover, "no, three" is about its count.
    return isinstance(said, Correction) and not said.count and isinstance(log.event, Give)


def _is_pointed(said: Meaning, position: Position) -> bool:
    """ "No, Maya" tells the asker to go fish, but "no, Grandpa" says who was really asked."""
    if said is Ending.GAME_OVER:
        # Anywhere but in a game, the same words only mean "stop".
        return True
    if isinstance(said, BooksHeld):
        # "Ben has one book" is his score, and not one more.
        return said.player is not None
    if said.is_a(Had, Lacked):
        # These give way by themselves unless the game bears them out.
        return True
    ask = position.log.state.ask
    return ask is not None and isinstance(said, Correction) and said.player not in (None, ask.asker, ask.target)
