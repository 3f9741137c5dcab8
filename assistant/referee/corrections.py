"""Corrections: "no, I said nines", "not Ben, Grandpa", "it was two". Each rewrites the log and folds it again."""

from dataclasses import replace
from itertools import islice

from assistant.game.events import Ask, Book, Event, Give, GoFish, HandIs, Lucky, Ruling, StockIs, TurnIs
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.language.intents import Intent
from assistant.referee import answers, asks, books, wording
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Question

# A correction that says what was wrong may reach back this many events.
MAX_EVENTS_BACK = 8


def correct(draft: Draft, said: Intent) -> Intent:
    said = replace(said, name="correct")
    if said.player and not said.rank and draft.log.length == 0:
        # All that has been said is who starts.
        draft.queued.append(meant := Intent("turn_is", player=said.player))
        return meant
    if draft.state.ask and said.count and not (said.old_count or said.rank or said.player):
        # "No, I said one": the answer was missed the first time.
        return answers.give(draft, Intent("give", count=said.count))
    entry = _mistake(draft.log, said)
    if not (said.rank or said.suit or said.player or said.count or said.asker):
        return _ask_for_the_right_value(draft, said, entry)
    match entry.event:
        case Ask() as ask:
            return _correct_ask(draft, said, entry, ask)
        case Book() as book if said.rank and _was_caught(entry, book):
            return correct(draft, replace(said, old_rank=book.rank, text="ask"))
        case Book() as book:
            corrected = Intent("book", player=said.player or book.player, rank=said.rank or book.rank, late=book.late)
            if entry is not draft.log:
                return _correct_earlier_book(draft, corrected, entry, book)
            draft.log = draft.log.replacing(entry, [])
            return books.book(draft, corrected)
        case Give() if not said.count:
            # "Not one, twos": the right count was heard as something else.
            return _ask_for_the_right_value(draft, Intent("correct", old_count=said.old_count), entry)
        case Give() if entry.before and (ask_given := entry.before.state.ask):
            return _correct_count(draft, entry, ask_given, said.count)
        case TurnIs():
            meant = Intent("turn_is", player=said.player, lead="no")
        case HandIs() as hand:
            meant = Intent("hand_is", player=said.player or hand.player, count=said.count or hand.count)
        case _:
            meant = Intent("stock_is", count=said.count)
    draft.log = draft.log.replacing(entry, [])
    draft.queued.append(meant)
    return meant


def as_correction(draft: Draft, said: Intent) -> Intent | None:
    """Takes a whole move that opens with "no" or "I said" in place of the last one of its kind, if that is meant."""
    exchange, last = draft.state.exchange, draft.log.event
    if said.name == "book" and said.lead != "yes" and said.lead and isinstance(last, Book) and not said.late:
        return correct(draft, said) if said.rank or said.player else None
    settled = draft.log.latest(lambda event: isinstance(event, Ask | Ruling))
    if exchange is None or (settled and isinstance(settled.event, Ruling) and said.name != "ask"):
        return None
    owns_up = said.name == "give" and said.rank is not None and said.rank == exchange.ask.rank
    if owns_up and isinstance(exchange.answer, GoFish) and not exchange.lucky:
        return _answer_again(draft, said)
    if said.lead not in ("no", "correction"):
        return None
    if said.name == "ask":
        old = exchange.ask
        shares_a_part = said.rank == old.rank or said.player == old.target or (said.asker or said.speaker) == old.asker
        return correct(draft, said) if said.lead == "correction" or (draft.state.ask and shares_a_part) else None
    if said.name == "give" and said.count and said.player and said.rank not in (None, exchange.ask.rank):
        return _correct_earlier_count(draft, said)
    if said.name == "give" and said.count and isinstance(exchange.answer, Give) and exchange.answer.count:
        return correct(draft, Intent("correct", count=said.count))
    if (said.name, type(exchange.answer)) in (("give", GoFish), ("go_fish", Give)):
        return _answer_again(draft, said)
    if said.name == "miss" and exchange.lucky and (entry := draft.log.latest(lambda event: isinstance(event, Lucky))):
        draft.log = draft.log.first(entry.length - 1)
        return answers.miss(draft, said)
    return None


def one_more(draft: Draft, said: Intent) -> Intent:
    """The one asked has found another."""
    answer = draft.state.exchange and draft.state.exchange.answer
    if not (isinstance(answer, Give) and answer.count and answer.count + 1 < draft.state.rules.book_size):
        raise DoesNotFit
    return correct(draft, Intent("correct", count=answer.count + 1))


def _correct_earlier_count(draft: Draft, said: Intent) -> Intent:
    for entry in islice(draft.log.backwards(), MAX_EVENTS_BACK):
        ask = entry.state.exchange and entry.state.exchange.ask
        if isinstance(entry.event, Give) and ask and (ask.target, ask.rank) == (said.player, said.rank):
            return _correct_count(draft, entry, ask, said.count)
    raise DoesNotFit


def _correct_count(draft: Draft, entry: Log, ask: Ask, count: int | None) -> Intent:
    meant = Intent("give", count=count, lead="correction")
    if not (count and count >= CARDS_IN_A_RANK and draft.doubt(meant, "too_many")):
        draft.log = draft.log.replacing(entry, [Give(count)])
        draft.say_in_full("caught", player=ask.asker, target=ask.target, rank=ask.rank, count=count)
    return meant


def _answer_again(draft: Draft, said: Intent) -> Intent:
    entry = draft.log.latest(lambda event: isinstance(event, Give | GoFish))
    if entry is None:
        raise DoesNotFit
    draft.log = draft.log.first(entry.length - 1)
    draft.remember(waiting_for_draw=False)
    meant = answers.give(draft, said) if said.name == "give" else answers.go_fish(draft, said)
    draft.lines = [replace(each, in_full=True) for each in draft.lines]
    return meant


def _mistake(log: Log, said: Intent) -> Log:
    """The latest event that has the part being corrected."""
    says_what_was_wrong = bool(said.old_rank or said.old_player or said.old_count)
    for steps_back, entry in enumerate(log.backwards()):
        if entry.event and _is_the_mistake(entry.event, said):
            return entry
        is_out_of_reach = steps_back >= MAX_EVENTS_BACK if says_what_was_wrong else isinstance(entry.event, Ask)
        if is_out_of_reach:
            break
    raise DoesNotFit


def _is_the_mistake(event: Event, said: Intent) -> bool:
    about_count = bool(said.count or said.old_count)
    about_rank, about_player = bool(said.rank or said.old_rank), bool(said.player or said.old_player)
    match event:
        case Ask():
            has_player = said.old_player in (None, event.target, event.asker)
            return not about_count and has_player and said.old_rank in (None, event.rank)
        case _ if said.asker or said.suit or said.text == "ask":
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


def _ask_for_the_right_value(draft: Draft, said: Intent, entry: Log) -> Intent:
    if not said.old_player:
        draft.put(Question("rank" if said.old_rank else "count", said))
        return said
    asker = entry.event.asker if isinstance(entry.event, Ask) else None
    others = [player for player in draft.state.players if player not in (said.old_player, asker)]
    if len(others) == 1:
        return correct(draft, replace(said, player=others[0]))
    draft.put(Question("player", said))
    return said


def _was_caught(entry: Log, book: Book) -> bool:
    """Whether the book is of the cards just asked for, so that the ask was misheard too."""
    exchange = entry.state.exchange
    if exchange is None or (exchange.ask.asker, exchange.ask.rank) != (book.player, book.rank):
        return False
    return exchange.lucky or isinstance(exchange.answer, Give)


def _correct_earlier_book(draft: Draft, corrected: Intent, entry: Log, book: Book) -> Intent:
    new = replace(book, player=corrected.player or book.player, rank=corrected.rank or book.rank)
    if new.rank != book.rank and not draft.state.in_play(new.rank):
        draft.say("already_down", rank=new.rank)
    else:
        draft.log = draft.log.replacing(entry, [new])
        draft.say("book", player=new.player, rank=new.rank)
    return corrected


def _correct_ask(draft: Draft, said: Intent, entry: Log, old: Ask) -> Intent:
    if said.old_player == old.asker:
        said = replace(said, asker=said.player, player=None)
    new = Ask(
        said.asker or old.asker, said.player or old.target, said.rank or old.rank, old.suit and (said.suit or old.suit)
    )
    if new.target == new.asker and said.asker:
        new = replace(new, target=old.asker)
    meant = Intent("ask", player=new.target, rank=new.rank, suit=new.suit)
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
    draft.lines.append(wording.ask_line(new, "ask" if draft.start.log.state.ask == old else "asked"))
    for event in later:
        is_same_exchange = draft.state.exchange is not None and draft.state.exchange.ask is new
        if is_same_exchange and isinstance(event, Book) and (event.player, event.rank) == (old.asker, old.rank):
            draft.record(moved := Book(new.asker, new.rank or event.rank, event.late))
            draft.say("book", player=moved.player, rank=moved.rank)
        else:
            draft.record(event)
    return meant
