"""What follows an ask: a handover or "go fish", and then the luck of the draw."""

from dataclasses import replace

from assistant.game.deduction.findings import finding_at
from assistant.game.events import Ask, Book, Give, GoFish, Lucky, TurnIs
from assistant.game.fold import counts_that_fit
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.game.state import Exchange
from assistant.language.intents import Intent
from assistant.referee.draft import DoesNotFit, Draft, MissedTheAsk
from assistant.referee.position import Question


def go_fish(draft: Draft, said: Intent) -> Intent:
    waiting = draft.state.ask
    if waiting is None:
        raise DoesNotFit if draft.state.fisher and draft.circumstances.straight_after else MissedTheAsk
    record_go_fish(draft)
    draft.sound = "heard"
    draws = {layout.drew for layout in draft.state.layouts}
    key = "take_a_card_if_any" if len(draws) > 1 else "take_a_card" if True in draws else "nothing_to_draw"
    draft.say(key, player=waiting.asker, target=waiting.target, rank=None if waiting.suit else waiting.rank)
    _check_rank(draft, said, waiting.rank)
    return Intent("go_fish")


def give(draft: Draft, said: Intent) -> Intent:
    state, waiting = draft.state, draft.state.ask
    if waiting is None:
        return _count_afterwards(draft, said)
    fitting = counts_that_fit(state)
    meant = Intent("give", count=said.count or _only_count(draft.log, fitting))
    if not fitting and waiting.target and not state.hand(waiting.target).high:
        if draft.doubt(meant, "thought_fewer", player=waiting.target):
            return meant
    elif said.count and _is_too_many(draft.log, said.count) and draft.doubt(meant, "too_many"):
        return meant
    draft.sound = "heard"
    if meant.count and not state.rules.catch_is_a_book(waiting.rank):
        draft.say("caught", player=waiting.asker, target=waiting.target, rank=waiting.rank, count=meant.count)
    record_handover(draft, meant.count)
    draft.wants_count = meant.count is None
    draft.remember(count_was_assumed=not said.count)
    _check_rank(draft, said, waiting.rank)
    return meant


def _is_too_many(log: Log, count: int) -> bool:
    """A count that proves something wrong is taken, and is then checked as part of that case."""
    if count <= max(counts_that_fit(log.state), default=CARDS_IN_A_RANK - 1):
        return False
    return count >= CARDS_IN_A_RANK or finding_at(log.then(Give(count))) is None


def _only_count(log: Log, fitting: list[int]) -> int | None:
    """A count that nobody said must never be what proves a slip."""
    if len(fitting) != 1:
        return None
    would_prove_one = finding_at(log.then(Give(fitting[0]))) and not finding_at(log.then(Give(None)))
    return None if would_prove_one else fitting[0]


def short_answer(draft: Draft, said: Intent) -> Intent:
    """A bare "yes", "no" or number is game talk only when an answer is due."""
    waiting = draft.state.ask
    if waiting is None and said.name == "count" and draft.state.exchange:
        return replace(_count_afterwards(draft, said), name="count")
    if said.name == "no" and draft.talk.waiting_for_draw and said.speaker in (None, draft.state.fisher):
        return miss(draft, said)
    if waiting is None or (said.speaker and waiting.target and said.speaker != waiting.target):
        raise DoesNotFit
    return go_fish(draft, said) if said.name == "no" else give(draft, said)


def lucky(draft: Draft, said: Intent) -> Intent:
    state, who = draft.state, said.player or said.speaker
    if waiting := state.ask:
        if who and who == _last_fisher(draft) != waiting.asker:
            draft.say("too_late", player=waiting.asker)
            return Intent("lucky")
        if who and who == waiting.target:
            return give(draft, said)
        if who not in (None, waiting.asker):
            raise DoesNotFit
        if state.stock.high and counts_that_fit(state) and not who and waiting.target and waiting.rank:
            draft.put(Question("had_any", said))
            return Intent("lucky")
        if not state.stock.high:
            return give(draft, said)
        record_go_fish(draft)
    exchange = draft.state.exchange
    if not (exchange and draft.state.fisher) or who not in (None, draft.state.fisher):
        raise DoesNotFit
    if said.rank not in (None, exchange.ask.rank):
        raise DoesNotFit
    if exchange.ask.suit and said.rank and said.suit != exchange.ask.suit:
        if said.suit:
            return miss(draft, said)
        draft.put(Question("guess", Intent("lucky")))
    elif draft.state.drawer or not draft.doubt(Intent("lucky"), "thought_stock_empty"):
        draft.record(Lucky())
        draft.remember(waiting_for_draw=False)
        draft.sound, draft.names_the_turn = "heard", True
        draft.say("lucky" if state.rules.lucky_draw_asks_again else "lucky_but_done")
        _score_pair(draft, exchange)
    return Intent("lucky")


def _last_fisher(draft: Draft) -> str | None:
    """Who went fishing just before the waiting ask. If they are the one asked, "I got it" is their answer."""
    entry = draft.log.latest(lambda event: isinstance(event, Ask))
    fisher = entry.before.state.fisher if entry and entry.before else None
    return fisher if draft.state.ask and fisher != draft.state.ask.target else None


def drew(draft: Draft, said: Intent) -> Intent:
    exchange, who = draft.state.exchange, said.player or said.speaker
    if not exchange or who not in (None, exchange.ask.asker):
        raise DoesNotFit
    if draft.state.ask and draft.state.stock.high:
        record_go_fish(draft)
    return lucky(draft, said) if said.rank == exchange.ask.rank else miss(draft, said)


def miss(draft: Draft, said: Intent) -> Intent:
    waiting, exchange = draft.state.ask, draft.state.exchange
    if waiting and (said.speaker in (None, waiting.asker)):
        record_go_fish(draft)
    elif not (exchange and draft.state.fisher) or exchange.lucky:
        raise DoesNotFit
    draft.remember(waiting_for_draw=False)
    draft.names_the_turn = True
    return Intent("miss")


def again(draft: Draft, said: Intent) -> Intent:
    """ "I go again", said in place of whatever earned it."""
    exchange = draft.state.exchange
    if not exchange or said.speaker not in (None, exchange.ask.asker):
        raise DoesNotFit
    if draft.state.ask:
        return give(draft, said)
    keep_turn(draft, exchange.ask.asker)
    return Intent("turn_is", player=exchange.ask.asker)


def keep_turn(draft: Draft, player: str) -> None:
    state = draft.state
    if state.turn != player:
        draft.record(TurnIs(player))
        if state.fisher == player and state.rules.catch_is_a_book():
            draft.say("tell_me_the_book")
    draft.remember(waiting_for_draw=False)
    draft.names_the_turn = True


def record_go_fish(draft: Draft) -> None:
    draft.record(GoFish())
    draft.remember(waiting_for_draw=draft.state.drawer is not None, prompted=())
    draft.names_the_turn = True


def record_handover(draft: Draft, count: int | None) -> None:
    draft.record(Give(count))
    draft.names_the_turn = True
    if draft.state.exchange:
        _score_pair(draft, draft.state.exchange)


def _score_pair(draft: Draft, exchange: Exchange) -> None:
    asker, rank = exchange.ask.asker, exchange.ask.rank
    if not draft.state.rules.catch_is_a_book(rank) or any(book.rank == rank for book in exchange.books):
        return
    if rank is None:
        draft.remember(loose_books=(*draft.talk.loose_books, Intent("book", player=asker, late=True)))
    elif draft.state.in_play(rank):
        draft.record(Book(asker, rank))
        draft.sound = "book"
        draft.say("book", player=asker, rank=rank)


def _count_afterwards(draft: Draft, said: Intent) -> Intent:
    """The count for a handover that was first heard without one."""
    exchange = draft.state.exchange
    entry = draft.log.latest(lambda event: isinstance(event, Give))
    if not (exchange and isinstance(exchange.answer, Give) and entry and entry.before):
        raise MissedTheAsk if said.name == "give" and said.count else DoesNotFit
    if not said.count or said.rank not in (None, exchange.ask.rank):
        raise DoesNotFit
    meant = Intent("give", count=said.count)
    # In pairs, "I got a pair" and "I have two" are about the book.
    is_news = draft.talk.count_was_assumed and (said.name == "count" or draft.insisting or not exchange.books)
    if exchange.answer.count == said.count or (exchange.answer.count and not is_news):
        is_a_repeat = said.name == "count" or said.count == exchange.answer.count
        raise DoesNotFit if is_a_repeat else MissedTheAsk
    if _is_too_many(entry.before, said.count) and draft.doubt(meant, "too_many"):
        return meant
    draft.log = draft.log.replacing(entry, [Give(said.count)])
    draft.remember(count_was_assumed=False)
    draft.sound, draft.names_the_turn = "heard", True
    ask = exchange.ask
    draft.say("caught", player=ask.asker, target=ask.target, rank=ask.rank, count=said.count)
    return meant


def _check_rank(draft: Draft, said: Intent, asked: str | None) -> None:
    """An answer that names another rank suggests that the ask was misheard."""
    if said.rank and said.rank != asked and draft.state.in_play(said.rank):
        draft.put(Question("guess", Intent("correct", rank=said.rank, old_rank=asked)))
