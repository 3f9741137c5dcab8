"""Corrections: "no, I said nines", "not Ben, Grandpa", "it was two". Each rewrites the log and folds it again."""

from dataclasses import replace
from itertools import islice

from assistant.game.events import Ask, Book, Event, Give, GoFish, HandIs, Lucky, Ruling, StockIs, TurnIs
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Asking, Correction, Giving, HandHas, Laying, Missed, Refusing, StockHas, TurnOf
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import answers, asks, books
from assistant.referee.outcomes import AskTaken, BookScored, Caught, Remark
from assistant.referee.questions.hearing import doubt
from assistant.referee.questions.missing_parts import HowMany, WhichPlayer, WhichRank
from assistant.referee.replies import wording

# A correction that says what was wrong may reach back this many events.
MAX_EVENTS_BACK = 8


def correct(draft: Draft, heard: Meaning) -> Meaning:
    said = heard.as_a(Correction)
    if said.player and not said.rank and draft.log.length == 0:
        # All that has been said is who starts.
        draft.queued.append(TurnOf(said.player))
        return TurnOf(said.player)
    if draft.state.ask and said.count and not (said.old_count or said.rank or said.player):
        # "No, I said one": the answer was missed the first time.
        return answers.give(draft, Giving(count=said.count))
    entry = _mistake(draft.log, said)
    if not (said.rank or said.suit or said.player or said.count or said.asker):
        return _ask_for_the_right_value(draft, said, entry)
    match entry.event:
        case Ask() as ask:
            return _correct_ask(draft, said, entry, ask)
        case Book() as book if said.rank and _was_caught(entry, book):
            return correct(draft, replace(said, old_rank=book.rank, is_of_the_ask=True))
        case Book() as book:
            corrected = Laying(player=said.player or book.player, rank=said.rank or book.rank, late=book.late)
            if entry is not draft.log:
                return _correct_earlier_book(draft, corrected, entry, book)
            draft.log = draft.log.replacing(entry, [])
            return books.book(draft, corrected)
        case Give() if not said.count:
            # "Not one, twos": the right count was heard as something else.
            return _ask_for_the_right_value(draft, Correction(old_count=said.old_count), entry)
        case Give() if entry.before and (ask_given := entry.before.state.ask):
            return _correct_count(draft, entry, ask_given, said.count)
        case TurnIs():
            meant: Meaning = TurnOf(player=said.player, lead="no")
        case HandIs() as hand:
            meant = HandHas(player=said.player or hand.player, count=said.count or hand.count)
        case _:
            meant = StockHas(count=said.count)
    draft.log = draft.log.replacing(entry, [])
    draft.queued.append(meant)
    return meant


def as_correction(draft: Draft, said: Meaning) -> Meaning | None:
    """Takes a whole move that opens with "no" or "I said" in place of the last one of its kind, if that is meant."""
    exchange, last = draft.state.exchange, draft.log.event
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
        shares_a_part = said.rank == old.rank or said.player == old.target or (said.asker or said.speaker) == old.asker
        return correct(draft, said) if said.lead == "correction" or (draft.state.ask and shares_a_part) else None
    if isinstance(said, Giving) and said.count and said.player and said.rank not in (None, exchange.ask.rank):
        return _correct_earlier_count(draft, said)
    if isinstance(said, Giving) and said.count and isinstance(exchange.answer, Give) and exchange.answer.count:
        return correct(draft, Correction(count=said.count))
    if (said.kind, type(exchange.answer)) in ((Giving, GoFish), (Refusing, Give)):
        return _answer_again(draft, said)
    if (
        isinstance(said, Missed)
        and exchange.lucky
        and (entry := draft.log.latest(lambda event: isinstance(event, Lucky)))
    ):
        draft.log = draft.log.first(entry.length - 1)
        return answers.miss(draft, said)
    return None


def one_more(draft: Draft, said: Meaning) -> Meaning:
    """The one asked has found another."""
    answer = draft.state.exchange and draft.state.exchange.answer
    if not (isinstance(answer, Give) and answer.count and answer.count + 1 < draft.state.rules.book_size):
        raise DoesNotFit
    return correct(draft, Correction(count=answer.count + 1))


def _correct_earlier_count(draft: Draft, said: Meaning) -> Meaning:
    for entry in islice(draft.log.backwards(), MAX_EVENTS_BACK):
        ask = entry.state.exchange and entry.state.exchange.ask
        if isinstance(entry.event, Give) and ask and (ask.target, ask.rank) == (said.player, said.rank):
            return _correct_count(draft, entry, ask, said.count)
    raise DoesNotFit


def _correct_count(draft: Draft, entry: Log, ask: Ask, count: int | None) -> Meaning:
    meant = Giving(count=count, lead="correction")
    if not (count and count >= CARDS_IN_A_RANK and doubt(draft, meant, "too_many")):
        draft.log = draft.log.replacing(entry, [Give(count)])
        draft.note(Caught(ask, count, in_full=True))
    return meant


def _answer_again(draft: Draft, said: Meaning) -> Meaning:
    entry = draft.log.latest(lambda event: isinstance(event, Give | GoFish))
    if entry is None:
        raise DoesNotFit
    draft.log = draft.log.first(entry.length - 1)
    draft.end_the_draw()
    meant = answers.give(draft, said) if isinstance(said, Giving) else answers.go_fish(draft, said)
    draft.outcomes = [replace(each, in_full=True) for each in draft.outcomes]
    return meant


def _mistake(log: Log, said: Correction) -> Log:
    """The latest event that has the part being corrected."""
    says_what_was_wrong = bool(said.old_rank or said.old_player or said.old_count)
    for steps_back, entry in enumerate(log.backwards()):
        if entry.event and _is_the_mistake(entry.event, said):
            return entry
        is_out_of_reach = steps_back >= MAX_EVENTS_BACK if says_what_was_wrong else isinstance(entry.event, Ask)
        if is_out_of_reach:
            break
    raise DoesNotFit


def _is_the_mistake(event: Event, said: Correction) -> bool:
    about_count = bool(said.count or said.old_count)
    about_rank, about_player = bool(said.rank or said.old_rank), bool(said.player or said.old_player)
    match event:
        case Ask():
            has_player = said.old_player in (None, event.target, event.asker)
            return not about_count and has_player and said.old_rank in (None, event.rank)
        case _ if said.asker or said.suit or said.is_of_the_ask:
            return False
        case Book():
            return not about_count and said.old_player in (None, event.player) and said.old_rank in (None, event.rank)
        case Give() | StockIs():
            return about_count and not about_player and said.old_count in (None, event.count)
        case TurnIs():
            return not (about_count or about_rank) and said.old_player in (None, event.player)
        case HandIs():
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


def _correct_earlier_book(draft: Draft, corrected: Meaning, entry: Log, book: Book) -> Meaning:
    new = replace(book, player=corrected.player or book.player, rank=corrected.rank or book.rank)
    if new.rank != book.rank and not draft.state.in_play(new.rank):
        draft.say("already_down", rank=new.rank)
    else:
        draft.log = draft.log.replacing(entry, [new])
        draft.note(BookScored(new.player, new.rank))
    return corrected


def _correct_ask(draft: Draft, said: Correction, entry: Log, old: Ask) -> Meaning:
    if said.old_player == old.asker:
        said = replace(said, asker=said.player, player=None)
    new = Ask(
        said.asker or old.asker, said.player or old.target, said.rank or old.rank, old.suit and (said.suit or old.suit)
    )
    if new.target == new.asker and said.asker:
        new = replace(new, target=old.asker)
    meant = Asking(player=new.target, rank=new.rank, suit=new.suit)
    later = draft.log.events_after(entry.length)
    if not later:
        draft.log = draft.log.first(entry.length - 1)
        if new.asker not in draft.state.possible_turns:
            draft.record(TurnIs(new.asker))
        return asks.ask(draft, replace(meant, asker=new.asker if new.asker != new.target else None))
    if new.target == new.asker or new == old:
        raise DoesNotFit
    has_a_book = any(isinstance(event, Book) and event.rank == old.rank for event in later)
    if new.rank and new.rank != old.rank and has_a_book and not draft.state.in_play(new.rank):
        draft.say("already_down", rank=new.rank)
        return meant
    draft.log = draft.log.first(entry.length - 1).then(new)
    draft.note(AskTaken(new) if draft.start.state.ask == old else Remark(wording.ask_line(new, "asked")))
    for event in later:
        is_same_exchange = draft.state.exchange is not None and draft.state.exchange.ask is new
        if is_same_exchange and isinstance(event, Book) and (event.player, event.rank) == (old.asker, old.rank):
            draft.record(moved := Book(new.asker, new.rank or event.rank, event.late))
            draft.note(BookScored(moved.player, moved.rank))
        else:
            draft.record(event)
    return meant
