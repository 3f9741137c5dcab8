"""What follows an ask: a handover or "go fish", and then the luck of the draw."""

from assistant.game.deduction.findings import finding_at
from assistant.game.events import Ask, Give, GoFish
from assistant.game.fold import counts_that_fit
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    BareCount,
    Correction,
    Drew,
    Giving,
    GotIt,
    Missed,
    No,
    Refusing,
    Scrap,
    TurnOf,
    Yes,
)
from assistant.referee.beliefs.clues import Answered, Fished, Paused, TurnTold
from assistant.referee.draft import Draft, MissedTheAsk
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves.asks import latest_ask
from assistant.referee.outcomes import Caught, DrewLucky, SentFishing
from assistant.referee.position import Phase
from assistant.referee.questions.hearing import DidYouSay, doubt
from assistant.referee.questions.missing_parts import WhichPlayer


def go_fish(draft: Draft, said: Meaning) -> Meaning:
    last = draft.account.clue
    if not draft.state.ask:
        follows_a_bare_no = (
            isinstance(last, Answered) and last.is_bare and not last.has_any and not isinstance(said, No)
        )
        _check_for_a_repeat(draft, said, is_a_repeat=bool(draft.state.fisher), is_surely=follows_a_bare_no)
    clue = Answered(False, rank=said.rank, is_bare=isinstance(said, No), voice=draft.voice_of(said))
    if not (draft.tell(clue) and (exchange := draft.state.exchange)):
        return Scrap.CHATTER
    draft.remember(phase=Phase.DRAWING if draft.state.drawer else Phase.ASKING_AND_ANSWERING, prompted=())
    draft.sound, draft.names_the_turn = "heard", True
    draws = {
        each
        for layout in draft.state.layouts
        for each in (layout.drew, layout.drew and layout.stock_bounds[0] == layout.stock)
    }
    draft.note(SentFishing(exchange.ask, None if len(draws) > 1 else True in draws))
    _check_rank(draft, said, exchange.ask.rank)
    return Refusing()


def give(draft: Draft, said: Meaning) -> Meaning:
    state, waiting = draft.state, draft.state.ask
    if waiting is None and (counted := _count_afterwards(draft, said)):
        return counted
    meant = Giving(count=said.count or _only_count(draft))
    if waiting and _is_doubted(draft, said, meant, waiting):
        return meant
    count = meant.count if meant.count != CARDS_IN_A_RANK or draft.insisting else None
    clue = Answered(True, count, said.rank, said.is_a(Yes, BareCount) and not said.lead, voice=draft.voice_of(said))
    if not (draft.tell(clue) and (exchange := draft.state.exchange)):
        return Scrap.CHATTER
    ask, followed = exchange.ask, draft.manner.followed
    draft.end_the_draw()
    draft.sound, draft.names_the_turn = "heard", True
    if count and not state.rules.catch_is_a_book(ask.rank):
        draft.note(Caught(ask, count))
    draft.wants_count = count is None and bool(followed) and not followed.isdisjoint((ask.asker, ask.target or ""))
    draft.remember(count_was_assumed=not said.count)
    _check_rank(draft, said, ask.rank)
    if followed and not ask.target and not draft.question and (entry := latest_ask(draft.log)):
        draft.put(WhichPlayer(Asking(rank=ask.rank), clue=entry.clue))
    return meant


def _check_for_a_repeat(draft: Draft, said: Meaning, *, is_a_repeat: bool, is_surely: bool = False) -> None:
    """For an answer with no ask waiting. Unless it raises, the beliefs decide whether an ask went unheard."""
    is_bare, followed = said.is_a(Yes, No, BareCount), draft.manner.followed
    if is_a_repeat and (is_surely or draft.circumstances.straight_after or followed):
        raise DoesNotFit
    if followed:
        raise DoesNotFit if is_bare or (isinstance(said, Giving) and not said.count) else MissedTheAsk


def _is_doubted(draft: Draft, said: Meaning, meant: Meaning, waiting: Ask) -> bool:
    if not draft.belief.is_narrated:
        return False
    if waiting.target and not (counts_that_fit(draft.state) or draft.state.hand(waiting.target).high):
        return doubt(draft, meant, "thought_fewer", player=waiting.target)
    return bool(said.count and _is_too_many(draft.log, said.count) and doubt(draft, meant, "too_many"))


def _is_too_many(log: Log, count: int) -> bool:
    """A count that proves something wrong is taken, and is then checked as part of that case."""
    if count <= max(counts_that_fit(log.state), default=CARDS_IN_A_RANK - 1):
        return False
    return count >= CARDS_IN_A_RANK or finding_at(log.then(Give(count))) is None


def _only_count(draft: Draft) -> int | None:
    """A count that nobody said must never be what proves a slip."""
    log, rules, rank = draft.log, draft.state.rules, draft.state.ask and draft.state.ask.rank
    if not (draft.belief.is_narrated or draft.manner.followed):
        return 1 if rules.catch_is_a_book(rank or None) or rules.is_asked_for_by_suit(rank or None) else None
    if len(fitting := counts_that_fit(log.state)) != 1:
        return None
    would_prove_one = finding_at(log.then(Give(fitting[0]))) and not finding_at(log.then(Give(None)))
    return None if would_prove_one else fitting[0]


def short_answer(draft: Draft, said: Meaning) -> Meaning:
    """A bare "yes", "no" or number."""
    state, waiting = draft.state, draft.state.ask
    is_the_drawers = said.speaker == state.fisher or (said.speaker is None and draft.belief.is_narrated)
    if isinstance(said, No) and draft.talk.is_drawing and is_the_drawers:
        return miss(draft, said)
    speakers = {player for player, _ in draft.voice_of(said)}
    if waiting and speakers and (waiting.target not in speakers if waiting.target else speakers == {waiting.asker}):
        raise DoesNotFit
    meant = go_fish(draft, said) if isinstance(said, No) else give(draft, said)
    return meant.as_a(BareCount) if isinstance(said, BareCount) and not waiting and meant.count else meant


def lucky(draft: Draft, said: Meaning) -> Meaning:
    state, who = draft.state, said.player or said.speaker
    if waiting := state.ask:
        if who and who == _last_fisher(draft) != waiting.asker:
            draft.say("too_late", player=waiting.asker)
            return GotIt()
        if who != waiting.asker and who not in (None, waiting.target or who):
            raise DoesNotFit
        if (who != waiting.asker and not isinstance(said, Drew)) or not state.stock.high:
            return give(draft, said)
    exchange = state.exchange
    if not (exchange and (state.fisher or waiting)) or said.rank not in (None, exchange.ask.rank or said.rank):
        raise DoesNotFit
    if who not in (None, exchange.ask.asker) and draft.belief.is_narrated and not draft.talk.helpers:
        raise DoesNotFit
    if exchange.ask.suit and said.rank and said.suit != exchange.ask.suit:
        if said.suit:
            return miss(draft, said)
        draft.put(DidYouSay(GotIt()))
    elif waiting or state.drawer or not doubt(draft, GotIt(), "thought_stock_empty"):
        is_old_news = exchange.lucky or any(book.player == state.fisher and not book.late for book in exchange.books)
        while isinstance(draft.account.clue, Fished | TurnTold | Paused) and not (is_old_news or waiting):
            # It overrules whatever had seemed to end the turn.
            draft.account = draft.account.first(draft.account.length - 1)
        if not (is_old_news or draft.tell(Fished(True, player=said.player, voice=draft.voice_of(said)))):
            return Scrap.CHATTER
        draft.end_the_draw()
        draft.sound, draft.names_the_turn = "heard", True
        draft.note(DrewLucky())
    return GotIt()


def _last_fisher(draft: Draft) -> str | None:
    """Who went fishing just before the waiting ask. If they are the one asked, "I got it" is their answer."""
    entry = latest_ask(draft.log)
    fisher = entry.before.state.fisher if entry and entry.before else None
    return fisher if draft.state.ask and fisher != draft.state.ask.target else None


def drew(draft: Draft, said: Meaning) -> Meaning:
    exchange, who = draft.state.exchange, said.player or said.speaker
    if not (exchange and exchange.ask.rank) or who not in (None, exchange.ask.asker):
        raise DoesNotFit
    return lucky(draft, said.as_a(Drew)) if said.rank == exchange.ask.rank else miss(draft, said)


def miss(draft: Draft, said: Meaning) -> Meaning:
    state, exchange = draft.state, draft.state.exchange
    is_the_askers = state.ask is not None and said.speaker in (None, state.ask.asker)
    if not (exchange and (is_the_askers or state.fisher)) or exchange.lucky:
        raise DoesNotFit
    if said.speaker and exchange.ask.asker not in dict(draft.voice_of(said)):
        raise DoesNotFit
    if not draft.tell(Fished(False, voice=draft.voice_of(said))):
        return Scrap.CHATTER
    draft.remember(phase=Phase.ASKING_AND_ANSWERING, prompted=() if is_the_askers else draft.talk.prompted)
    draft.names_the_turn = True
    return Missed()


def again(draft: Draft, said: Meaning) -> Meaning:
    """ "I go again", said in place of whatever earned it."""
    state, exchange = draft.state, draft.state.exchange
    if not exchange or said.speaker not in (None, exchange.ask.asker):
        raise DoesNotFit
    if state.ask:
        return give(draft, said)
    if state.turn != exchange.ask.asker and not (said.speaker or draft.belief.is_narrated):
        # It shows that the draw went well, but not whose it was.
        return lucky(draft, said)
    return keep_turn(draft, exchange.ask.asker)


def keep_turn(draft: Draft, player: str, *, overrules: bool = False) -> TurnOf:
    state = draft.state
    draft.tell(TurnTold(overrules, player=player))
    if player == state.fisher != state.turn and state.rules.catch_is_a_book() and draft.manner.reads_back:
        draft.say("tell_me_the_book")
    draft.end_the_draw()
    draft.names_the_turn = True
    return TurnOf(player=player)


def must_give(draft: Draft, said: Meaning) -> Meaning:
    """The refusal doesn't stand, so the ask is waiting again."""
    exchange, entry = draft.state.exchange, draft.log.latest(lambda event: isinstance(event, GoFish))
    if not (exchange and draft.state.fisher and entry) or exchange.lucky or exchange.books:
        raise DoesNotFit
    draft.go_back_to(entry.length - 1)
    draft.end_the_draw()
    return said


def _count_afterwards(draft: Draft, said: Meaning) -> Meaning | None:
    """The count for a handover that was first heard without one. None if it may answer an ask that went unheard."""
    exchange = draft.state.exchange
    given = exchange.answer if exchange and isinstance(exchange.answer, Give) else None
    entry = draft.log.latest(lambda event: event is given) if given else None
    # In pairs, "I got a pair" and "I have two" are about the book.
    is_news = draft.talk.count_was_assumed and (
        isinstance(said, BareCount) or draft.insisting or not (exchange and exchange.books)
    )
    is_the_count = given and said.count and said.count != given.count and (is_news or not given.count)
    if not (exchange and entry and entry.before and is_the_count and said.rank in (None, exchange.ask.rank)):
        is_a_repeat = given is not None and (isinstance(said, BareCount) or said.count in (None, given.count))
        _check_for_a_repeat(draft, said, is_a_repeat=is_a_repeat)
        return None
    meant = Giving(count=said.count)
    if draft.belief.is_narrated and _is_too_many(entry.before, said.count or 0) and doubt(draft, meant, "too_many"):
        return meant
    recount(draft, entry, said.count)
    draft.sound, draft.names_the_turn = "heard", True
    draft.note(Caught(exchange.ask, said.count))
    return meant


def recount(draft: Draft, entry: Log, count: int | None) -> None:
    draft.amend(entry, count=count, is_bare=False) if entry.clue else draft.put_in(entry, Answered(True, count))
    draft.remember(count_was_assumed=False)


def _check_rank(draft: Draft, said: Meaning, asked: str | None) -> None:
    """An answer that names another rank suggests that the ask was misheard."""
    if (
        said.rank
        and asked not in (None, said.rank)
        and draft.state.in_play(said.rank)
        and draft.manner.checks_its_hearing
    ):
        draft.put(DidYouSay(Correction(rank=said.rank, old_rank=asked)))
