"""What follows an ask: a handover or "go fish", and then the luck of the draw."""

from assistant.game.deduction.findings import finding_at
from assistant.game.events import Ask, Give, Lucky
from assistant.game.fold import counts_that_fit
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import BareCount, Correction, Giving, GotIt, Missed, No, Refusing, TurnOf
from assistant.referee.draft import Draft, MissedTheAsk
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.recording import keep_turn, record_go_fish, record_handover, score_pair
from assistant.referee.outcomes import Caught, DrewLucky, SentFishing
from assistant.referee.questions.hearing import DidYouSay, doubt
from assistant.referee.questions.turns import DidTheyHaveAny


def go_fish(draft: Draft, said: Meaning) -> Meaning:
    waiting = draft.state.ask
    if waiting is None:
        raise DoesNotFit if draft.state.fisher and draft.circumstances.straight_after else MissedTheAsk
    record_go_fish(draft)
    draft.sound = "heard"
    draws = {layout.drew for layout in draft.state.layouts}
    draft.note(SentFishing(waiting, None if len(draws) > 1 else True in draws))
    _check_rank(draft, said, waiting.rank)
    return Refusing()


def give(draft: Draft, said: Meaning) -> Meaning:
    state, waiting = draft.state, draft.state.ask
    if waiting is None:
        return _count_afterwards(draft, said)
    fitting = counts_that_fit(state)
    meant = Giving(count=said.count or _only_count(draft.log, fitting))
    if not fitting and waiting.target and not state.hand(waiting.target).high:
        if doubt(draft, meant, "thought_fewer", player=waiting.target):
            return meant
    elif said.count and _is_too_many(draft.log, said.count) and doubt(draft, meant, "too_many"):
        return meant
    draft.sound = "heard"
    if meant.count and not state.rules.catch_is_a_book(waiting.rank):
        draft.note(Caught(waiting, meant.count))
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


def short_answer(draft: Draft, said: Meaning) -> Meaning:
    """A bare "yes", "no" or number is game talk only when an answer is due."""
    waiting = draft.state.ask
    if waiting is None and isinstance(said, BareCount) and draft.state.exchange:
        return _count_afterwards(draft, said).as_a(BareCount)
    if isinstance(said, No) and draft.talk.is_drawing and said.speaker in (None, draft.state.fisher):
        return miss(draft, said)
    if waiting is None or (said.speaker and waiting.target and said.speaker != waiting.target):
        raise DoesNotFit
    return go_fish(draft, said) if isinstance(said, No) else give(draft, said)


def lucky(draft: Draft, said: Meaning) -> Meaning:
    state, who = draft.state, said.player or said.speaker
    if waiting := state.ask:
        if who and who == _last_fisher(draft) != waiting.asker:
            draft.say("too_late", player=waiting.asker)
            return GotIt()
        if who and who == waiting.target:
            return give(draft, said)
        if who not in (None, waiting.asker):
            raise DoesNotFit
        if state.stock.high and counts_that_fit(state) and not who and waiting.target and waiting.rank:
            draft.put(DidTheyHaveAny(said))
            return GotIt()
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
        draft.put(DidYouSay(GotIt()))
    elif draft.state.drawer or not doubt(draft, GotIt(), "thought_stock_empty"):
        draft.record(Lucky())
        draft.end_the_draw()
        draft.sound, draft.names_the_turn = "heard", True
        draft.note(DrewLucky())
        score_pair(draft, exchange)
    return GotIt()


def _last_fisher(draft: Draft) -> str | None:
    """Who went fishing just before the waiting ask. If they are the one asked, "I got it" is their answer."""
    entry = draft.log.latest(lambda event: isinstance(event, Ask))
    fisher = entry.before.state.fisher if entry and entry.before else None
    return fisher if draft.state.ask and fisher != draft.state.ask.target else None


def drew(draft: Draft, said: Meaning) -> Meaning:
    exchange, who = draft.state.exchange, said.player or said.speaker
    if not exchange or who not in (None, exchange.ask.asker):
        raise DoesNotFit
    if draft.state.ask and draft.state.stock.high:
        record_go_fish(draft)
    return lucky(draft, said) if said.rank == exchange.ask.rank else miss(draft, said)


def miss(draft: Draft, said: Meaning) -> Meaning:
    waiting, exchange = draft.state.ask, draft.state.exchange
    if waiting and (said.speaker in (None, waiting.asker)):
        record_go_fish(draft)
    elif not (exchange and draft.state.fisher) or exchange.lucky:
        raise DoesNotFit
    draft.end_the_draw()
    draft.names_the_turn = True
    return Missed()


def again(draft: Draft, said: Meaning) -> Meaning:
    """ "I go again", said in place of whatever earned it."""
    exchange = draft.state.exchange
    if not exchange or said.speaker not in (None, exchange.ask.asker):
        raise DoesNotFit
    if draft.state.ask:
        return give(draft, said)
    keep_turn(draft, exchange.ask.asker)
    return TurnOf(player=exchange.ask.asker)


def _count_afterwards(draft: Draft, said: Meaning) -> Meaning:
    """The count for a handover that was first heard without one."""
    exchange = draft.state.exchange
    entry = draft.log.latest(lambda event: isinstance(event, Give))
    if not (exchange and isinstance(exchange.answer, Give) and entry and entry.before):
        raise MissedTheAsk if isinstance(said, Giving) and said.count else DoesNotFit
    if not said.count or said.rank not in (None, exchange.ask.rank):
        raise DoesNotFit
    meant = Giving(count=said.count)
    # In pairs, "I got a pair" and "I have two" are about the book.
    is_news = draft.talk.count_was_assumed and (isinstance(said, BareCount) or draft.insisting or not exchange.books)
    if exchange.answer.count == said.count or (exchange.answer.count and not is_news):
        is_a_repeat = isinstance(said, BareCount) or said.count == exchange.answer.count
        raise DoesNotFit if is_a_repeat else MissedTheAsk
    if _is_too_many(entry.before, said.count) and doubt(draft, meant, "too_many"):
        return meant
    draft.log = draft.log.replacing(entry, [Give(said.count)])
    draft.remember(count_was_assumed=False)
    draft.sound, draft.names_the_turn = "heard", True
    draft.note(Caught(exchange.ask, said.count))
    return meant


def _check_rank(draft: Draft, said: Meaning, asked: str | None) -> None:
    """An answer that names another rank suggests that the ask was misheard."""
    if said.rank and said.rank != asked and draft.state.in_play(said.rank):
        draft.put(DidYouSay(Correction(rank=said.rank, old_rank=asked)))
