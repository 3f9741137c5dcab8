"""Applies a slip that the table has confirmed: what it costs, and which real cards must move."""

from dataclasses import replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, Book, End, Event, FirstTo, Give, GoFish, Join, Leave, Restore, Ruling, TurnIs
from assistant.game.log import Log
from assistant.game.rulings import counts_to_restore
from assistant.messages.kinds import Meaning
from assistant.messages.lines import line
from assistant.messages.meanings import Asking, Giving, NotTurnOf, OwnedUpTo, Refusing, Restored
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.outcomes import AskVoided, Mentioned, Penalised, Remark
from assistant.referee.position import Told
from assistant.referee.questions.missing_parts import HowMany, WhichRank
from assistant.referee.questions.question import Question
from assistant.referee.replies.going_back import cards_going_back


def rule(draft: Draft, charge: Charge, question: Question | None = None) -> None:
    has_penalties = draft.state.rules.irregularities == "penalties" and charge.slip != "shown_card"
    ruling = Ruling(charge.slip, charge.player, charge.rank, "penalty" if has_penalties else "reminder")
    draft.names_the_turn = True
    match charge.slip:
        case "withheld":
            _withheld(draft, charge, ruling)
        case "dishonest_ask":
            _dishonest_ask(draft, charge, ruling)
        case "unshown_book":
            _unshown_book(draft, charge, ruling)
        case "out_of_turn":
            _out_of_turn(draft, ruling, question)
        case "misdeal":
            draft.record(ruling)
            draft.remember(
                prompted=(), loose_books=(), seen=(), dismissed=(), wondered=(), counts=(), told=Told(None, ())
            )
            draft.say("rule_misdeal", count=draft.state.rules.cards_dealt(len(draft.state.players)))
        case "shown_card":
            draft.record(ruling)
            draft.say("rule_shown_card")
            draft.names_the_turn = False


def is_still_held(log: Log, charge: Charge) -> bool:
    """Whether the cards in question have been neither handed over nor laid since."""
    state = log.state
    if not state.in_play(charge.rank or "") or charge.player not in state.seated:
        return False
    for entry in log.entries_after(charge.at):
        event, ask = entry.event, entry.state.exchange.ask if entry.state.exchange else None
        if isinstance(event, Give) and ask and (ask.target, ask.rank) == (charge.player, charge.rank):
            if charge.suit in (None, ask.suit):
                return False
        elif isinstance(event, Book | Restore):
            owner = event.player if isinstance(event, Book) else event.giver
            if (owner, event.rank) == (charge.player, charge.rank):
                return False
    return True


def count_restored(draft: Draft, said: Meaning) -> Meaning:
    entry = draft.log.latest(lambda event: isinstance(event, Restore))
    if not (entry and isinstance(entry.event, Restore) and said.count):
        raise DoesNotFit
    if said.count > draft.state.in_play(entry.event.rank):
        draft.say("too_many")
        draft.put(HowMany(Restored()))
        return said
    draft.amend(entry, count=said.count)
    draft.is_correction = draft.names_the_turn = True
    draft.say("restored", taker=entry.event.taker, rank=entry.event.rank, count=said.count)
    return said


def void_unheard_ask(draft: Draft, ask: Asking, held: tuple[Meaning, ...]) -> None:
    """The ask never reached the log, but it may have been answered."""
    draft.note(AskVoided())
    if any(isinstance(each, Giving) for each in held) and ask.player and ask.rank:
        draft.say("give_cards_back", target=ask.player, rank=ask.rank)
    elif any(isinstance(each, Refusing) for each in held) and ask.asker:
        draft.say("put_card_back", player=ask.asker)


def _announce(draft: Draft, ruling: Ruling) -> None:
    draft.record(ruling)
    draft.note(Penalised(ruling) if ruling.outcome == "penalty" else Remark(line(f"rule_{ruling.slip}")))


def _withheld(draft: Draft, charge: Charge, ruling: Ruling) -> None:
    laid = [each for each in draft.log.events_after(charge.at) if isinstance(each, Book)]
    forfeits = sum((book.player, book.rank) == (charge.player, charge.rank) for book in laid)
    can_be_restored = is_still_held(draft.log, charge) and charge.asker in draft.state.seated and not draft.state.over
    _announce(draft, replace(ruling, forfeits=forfeits))
    if not (can_be_restored and charge.player and charge.asker and charge.rank):
        return
    event, waiting = Restore(charge.player, charge.asker, charge.rank, charge.count), draft.state.ask
    if not event.count and len(counts := counts_to_restore(draft.state, event)) == 1:
        event = replace(event, count=counts[0])
    draft.record(event)
    if waiting and not draft.state.ask:
        draft.note(AskVoided())
    draft.say("restore", giver=event.giver, taker=event.taker, rank=event.rank, count=event.count)
    if not event.count:
        draft.put(HowMany(Restored()))


def _dishonest_ask(draft: Draft, charge: Charge, ruling: Ruling) -> None:
    entry = draft.log.latest(lambda event: isinstance(event, Ask))
    if entry and entry.length == charge.at and draft.state.exchange:
        _void(draft, entry)
        _announce(draft, replace(ruling, at_once=True))
    else:
        _announce(draft, ruling)
        draft.say("cards_stay")


def _unshown_book(draft: Draft, charge: Charge, ruling: Ruling) -> None:
    if not (charge.player and charge.rank):
        draft.put(WhichRank(OwnedUpTo(player=charge.player)))
        return
    if is_still_held(draft.log, charge):
        draft.record(Book(charge.player, charge.rank, late=True))
        draft.note(Mentioned(charge.player, charge.rank))
        draft.say("lay_it_now", player=charge.player, rank=charge.rank)
    # A pair that has been handed over since was never its owner's to lose.
    is_laid = charge.rank in draft.state.books_of(charge.player)
    _announce(draft, replace(ruling, forfeits=1) if is_laid else replace(ruling, outcome="reminder"))


def _out_of_turn(draft: Draft, ruling: Ruling, question: Question | None) -> None:
    entry = draft.log.latest(lambda event: isinstance(event, Ask))
    if question and question.pending_ask:
        void_unheard_ask(draft, question.pending_ask, question.held)
    elif entry and entry.before:
        _void(draft, entry)
        if isinstance(taken := entry.before.event, TurnIs) and taken.player == ruling.player:
            draft.take_back(entry.before)
    _announce(draft, ruling)
    if draft.state.turn == ruling.player:
        draft.queued.append(NotTurnOf(player=ruling.player))


def _void(draft: Draft, entry: Log) -> None:
    """Takes an ask out of the log, with all that came of it."""
    ask, later = entry.event, draft.log.events_after(entry.length)
    assert isinstance(ask, Ask)
    has_drawn = any(isinstance(event, GoFish) for event in later)

    def stands(event: Event) -> bool:
        if isinstance(event, Book):
            return event.player != ask.asker or event.late or not (has_drawn or event.rank == ask.rank)
        return isinstance(event, Ruling | Restore | Leave | Join | FirstTo | End)

    before = draft.position
    draft.go_back_to(entry.length - 1)
    draft.record(*filter(stands, later))
    draft.end_the_draw()
    draft.is_correction = True
    draft.note(AskVoided())
    draft.outcomes += map(Remark, cards_going_back(before, draft.position, with_books=False))
