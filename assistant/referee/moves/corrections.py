"""Corrections: "no, I said nines", "not Ben, Grandpa", "it was two". Each changes a clue, however long ago."""

from dataclasses import replace
from itertools import takewhile

from assistant.game.events import Ask, Book, Event, Give, GoFish, HandIs, Lucky, Ruling, ScoreIs, StockIs, TurnIs
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BooksHeld,
    Correction,
    Giving,
    HandHas,
    Laying,
    Missed,
    Refusing,
    StockHas,
    TurnOf,
)
from assistant.referee.beliefs.clues import Answered, Asked, Laid, Stated
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import answers, asks, books
from assistant.referee.outcomes import Caught, Remark
from assistant.referee.questions.hearing import doubt
from assistant.referee.questions.missing_parts import HowMany, WhichPlayer, WhichRank
from assistant.referee.replies import wording


def correct(draft: Draft, heard: Meaning) -> Meaning:
    said = heard.as_a(Correction)
    if said.player and not said.rank and draft.log.length == 0:
        # All that has been said is who starts.
        draft.queued.append(TurnOf(said.player))
        return TurnOf(said.player)
    if said.asker and (said.rank or said.player):
        said = replace(said, is_of_the_ask=True)
    if draft.state.ask and said.count and not (said.old_count or said.rank or said.player):
        # "No, I said one": the answer was missed the first time.
        return answers.give(draft, Giving(count=said.count))
    entry = _mistake(draft.log, said)
    if not (said.rank or said.suit or said.player or said.count or said.asker):
        return _ask_for_the_right_value(draft, said, entry)
    match entry.event:
        case Ask() as ask:
            return correct_ask(draft, said, entry, ask)
        case Book() as book if said.rank and book.rank and _was_caught(entry, book):
            return correct(draft, replace(said, old_rank=book.rank, is_of_the_ask=True))
        case Book() as book:
            return correct_book(draft, Laying(said.asker or said.player, said.rank), entry, book)
        case Give() if not said.count:
            # "Not one, twos": the right count was heard as something else.
            return _ask_for_the_right_value(draft, Correction(old_count=said.old_count), entry)
        case Give() if entry.before and (ask_given := entry.before.state.ask):
            return correct_count(draft, entry, ask_given, said.count)
        case TurnIs():
            meant: Meaning = TurnOf(player=said.player, lead="no")
        case HandIs() as hand:
            meant = HandHas(player=said.player or hand.player, count=said.count or hand.count)
        case ScoreIs() as score:
            meant = BooksHeld(player=said.player or score.player, count=said.count or score.count)
        case _:
            meant = StockHas(count=said.count)
    draft.take_back(entry)
    draft.queued.append(meant)
    return meant


def as_correction(draft: Draft, said: Meaning) -> Meaning | None:
    """Takes a whole move that opens with "no" or "I said" in place of the last one of its kind, if that is meant."""
    exchange, last = draft.state.exchange, last_heard(draft.log)
    if isinstance(said, Laying) and said.lead != "yes" and said.lead and isinstance(last, Book) and not said.late:
        return correct(draft, said) if said.rank or said.player else None
    settled = draft.log.latest(lambda event: isinstance(event, Ask | Ruling))
    if exchange is None or (settled and isinstance(settled.event, Ruling) and not isinstance(said, Asking)):
        return None
    owns_up = isinstance(said, Giving) and said.rank is not None and said.rank == exchange.ask.rank
    if owns_up and isinstance(exchange.answer, GoFish) and not exchange.lucky:
        return _answer_again(draft, said)
    if said.lead not in ("no", "correction"):
        return None
    if isinstance(said, Asking):
        old = exchange.ask
        if said.speaker and not said.asker and old.asker not in dict(draft.voice_of(said)):
            return None
        if exchange.answer and not draft.manner.reads_back and (exchange.books or not draft.belief.is_narrated):
            # Nobody has heard what the referee made of the last ask, so this is the next.
            return None
        shares_a_part = said.rank == old.rank or said.player == old.target or (said.asker or said.speaker) == old.asker
        return correct(draft, said) if said.lead == "correction" or (draft.state.ask and shares_a_part) else None
    if isinstance(said, Giving) and said.count and said.player and said.rank not in (None, exchange.ask.rank):
        return _correct_earlier_count(draft, said)
    if isinstance(said, Giving) and said.count and isinstance(exchange.answer, Give) and exchange.answer.count:
        return correct(draft, Correction(count=said.count))
    # Where asks go unheard, "No, go fish" is likelier to answer one than to take back a handover.
    is_taken_back = said.lead == "correction" or draft.belief.is_narrated or bool(draft.manner.followed)
    if (said.kind, type(exchange.answer)) == (Giving, GoFish) or (
        isinstance(said, Refusing) and isinstance(exchange.answer, Give) and is_taken_back
    ):
        return _answer_again(draft, said)
    if (
        isinstance(said, Missed)
        and exchange.lucky
        and (entry := draft.log.latest(lambda event: isinstance(event, Lucky)))
    ):
        draft.go_back_to(entry.length - 1)
        return answers.miss(draft, said)
    return None


def one_more(draft: Draft, said: Meaning) -> Meaning:
    """The one asked has found another."""
    answer = draft.state.exchange and draft.state.exchange.answer
    if not (isinstance(answer, Give) and answer.count and answer.count + 1 < draft.state.rules.book_size):
        raise DoesNotFit
    return correct(draft, Correction(count=answer.count + 1))


def _correct_earlier_count(draft: Draft, said: Meaning) -> Meaning:
    for entry in draft.log.backwards():
        ask = entry.state.exchange and entry.state.exchange.ask
        if isinstance(entry.event, Give) and ask and ask.target in (None, said.player) and ask.rank == said.rank:
            return correct_count(draft, entry, ask, said.count)
    raise DoesNotFit


def correct_count(draft: Draft, entry: Log, ask: Ask, count: int | None) -> Meaning:
    meant = Giving(count=count, lead="correction")
    if not (count and count >= CARDS_IN_A_RANK and doubt(draft, meant, "too_many")):
        answers.recount(draft, entry, count)
        draft.note(Caught(ask, count, in_full=True))
    return meant


def _answer_again(draft: Draft, said: Meaning) -> Meaning:
    entry = draft.log.latest(lambda event: isinstance(event, Give | GoFish))
    if entry is None:
        raise DoesNotFit
    draft.go_back_to(entry.length - 1)
    draft.end_the_draw()
    meant = answers.give(draft, said) if isinstance(said, Giving) else answers.go_fish(draft, said)
    draft.outcomes = [replace(each, in_full=True) for each in draft.outcomes]
    return meant


def _mistake(log: Log, said: Correction) -> Log:
    """The latest event that has the part being corrected."""
    says_what_was_wrong = bool(said.old_rank or said.old_player or said.old_count)
    for entry in log.backwards():
        is_unsaid = entry.is_unheard and not isinstance(entry.event, Ask | Give)
        if entry.event and not is_unsaid and _is_the_mistake(entry.event, said):
            return entry
        if isinstance(entry.event, Ask) and not says_what_was_wrong:
            break
    raise DoesNotFit


def _is_the_mistake(event: Event, said: Correction) -> bool:
    about_count = bool(said.count or said.old_count)
    about_rank, about_player = bool(said.rank or said.old_rank), bool(said.player or said.old_player)
    match event:
        case Ask():
            has_player = said.old_player in (None, event.target, event.asker)
            return not about_count and has_player and said.old_rank in (None, event.rank)
        case _ if said.suit or said.is_of_the_ask:
            return False
        case Book():
            return not about_count and said.old_player in (None, event.player) and said.old_rank in (None, event.rank)
        case _ if said.asker:
            return False
        case Give() | StockIs():
            return about_count and not about_player and said.old_count in (None, event.count)
        case TurnIs():
            return not (about_count or about_rank) and said.old_player in (None, event.player)
        case HandIs() | ScoreIs():
            return not about_rank and said.old_player in (None, event.player) and said.old_count in (None, event.count)
    return False


def _ask_for_the_right_value(draft: Draft, said: Correction, entry: Log) -> Meaning:
    if not said.old_player:
        draft.put(WhichRank(said) if said.old_rank else HowMany(said))
        return said
    asker = entry.event.asker if isinstance(entry.event, Ask) else None
    others = [player for player in draft.state.players if player not in (said.old_player, asker)]
    if len(others) == 1:
        return correct(draft, replace(said, player=others[0]))
    draft.put(WhichPlayer(said))
    return said


def _was_caught(entry: Log, book: Book) -> bool:
    """Whether the book is of the cards just asked for, so that the ask was misheard too."""
    exchange = entry.state.exchange
    if exchange is None or (exchange.ask.asker, exchange.ask.rank) != (book.player, book.rank):
        return False
    return exchange.lucky or isinstance(exchange.answer, Give)


def last_heard(log: Log) -> Event | None:
    return next((entry.event for entry in log.backwards() if not entry.is_unheard), None)


def correct_book(draft: Draft, said: Laying, entry: Log, book: Book) -> Meaning:
    if said.rank not in (None, book.rank) and not draft.state.in_play(said.rank or ""):
        draft.say("already_down" if said.rank in draft.state.rules.deck else "not_in_deck", rank=said.rank)
    else:
        books.put_right(draft, entry, player=said.player, rank=said.rank)
    return Laying(said.player or book.player, said.rank or book.rank)


def correct_ask(draft: Draft, said: Correction, entry: Log, old: Ask) -> Meaning:
    if said.old_player == old.asker or (said.player == old.asker and not old.target and not said.asker):
        said = replace(said, asker=said.player if said.player != old.asker else None, player=None)
    suit = (said.suit or old.suit) if draft.state.rules.is_asked_for_by_suit(said.rank or old.rank) else None
    new = Ask(said.asker or old.asker, said.player or old.target, said.rank or old.rank, suit)
    if new.target == new.asker and said.asker:
        new = replace(new, target=old.asker)
    meant, is_waiting = Asking(new.target, new.rank, new.suit), draft.state.ask is old
    if not is_waiting and (new.target == new.asker or new == old):
        raise DoesNotFit
    exchange = list(takewhile(lambda each: not isinstance(each.event, Ask), draft.log.entries_after(entry.length)))
    its_books = [
        each
        for each in exchange
        if isinstance(each.event, Book) and (each.event.player, each.event.rank) == (old.asker, old.rank)
    ]
    if new.rank and new.rank != old.rank and its_books and not draft.state.in_play(new.rank):
        draft.say("already_down", rank=new.rank)
        return meant
    for each in exchange:
        clue = draft.clue_of(each)
        if each in its_books and isinstance(clue, Laid | Stated):
            has_an_owner = isinstance(clue, Stated) or clue.player
            draft.amend(
                each,
                rank=new.rank,
                **{"player": new.asker, "voice": (), "sounds_like": ()} if has_an_owner or said.asker else {},
            )
        elif isinstance(clue, Answered) and clue.rank and clue.rank == old.rank:
            draft.amend(each, rank=new.rank)
    if entry.clue:
        # An asker whom nobody has named is still only a belief.
        draft.amend(
            entry,
            target=new.target,
            rank=new.rank,
            suit=new.suit,
            is_confirmed=True,
            **{"asker": said.asker} if said.asker else {},
        )
    else:
        draft.put_in(entry, Asked(new.target, new.rank, new.suit, is_confirmed=True, player=said.asker))
    if is_waiting and draft.state.ask:
        asks.taken(draft)
        draft.outcomes = [replace(each, in_full=draft.is_correction) for each in draft.outcomes]
    elif draft.is_correction:
        draft.note(Remark(wording.ask_line(new, "asked")))
    return meant
