"""Slips that the table reports: which move is meant, and whether there was one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, Book, Give, GoFish, HandIs, Ruling, Slip, TurnIs
from assistant.game.log import Log
from assistant.game.rules import CARDS_IN_A_RANK
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import Had, Lacked, Laying, Report
from assistant.messages.steps import Flag
from assistant.referee.draft import Draft
from assistant.referee.interruptions import DoesNotFit
from assistant.referee.moves import books
from assistant.referee.questions.cases import DidIMissAMove
from assistant.referee.questions.missing_parts import WhichPlayer, WhichRank
from assistant.referee.slips import rulings
from assistant.referee.slips.suspicions import accuse


def report(draft: Draft, said: Report) -> Meaning:
    if said.slip is None:
        said = replace(said, slip=_last_chance_to_slip(draft.log, said.player or said.speaker, said.rank))
    match said.slip:
        case "withheld":
            return _withheld(draft, said)
        case "unshown_book":
            return _unshown_book(draft, said)
        case "out_of_turn":
            return _out_of_turn(draft, said)
        case "misdeal" if _has_begun(draft.log):
            draft.say("deal_stands")
            return said
        case "misdeal":
            accuse(draft, Charge("misdeal", said.player))
            return said
        case "shown_card":
            rulings.rule(draft, Charge("shown_card", said.player or said.speaker))
            return said
        case _:
            return _dishonest_ask(draft, said)


def had(draft: Draft, said: Had) -> Meaning:
    """ "Ben had a ten" is a report only if Ben has been asked for tens, and gave fewer than that."""
    waiting = draft.state.ask
    is_an_answer = waiting and said.player in (None, waiting.target) and said.rank in (None, waiting.rank)
    if is_an_answer or said.lead in ("no", "correction") or (said.lead == "yes" and not draft.question):
        raise DoesNotFit
    if said.late and said.count == CARDS_IN_A_RANK:
        return _unshown_book(draft, replace(said.as_a(Report), slip="unshown_book", count=None, late=False))
    entry, ask = next(_answers(draft.log, said.as_a(Report)), (None, None))
    if entry is None or ask is None:
        if not (said.late and said.rank and (said.player or said.speaker)):
            raise DoesNotFit
    elif isinstance(entry.event, Give):
        if not (said.count and entry.event.count and said.count > entry.event.count):
            raise DoesNotFit
        said = replace(said, count=said.count - entry.event.count)
    if entry and ask and ask.target and not said.late and _may_have_drawn_since(draft.log, entry, ask.target):
        raise DoesNotFit
    return _withheld(draft, replace(said.as_a(Report), slip="withheld", late=False))


def lacked(draft: Draft, said: Lacked) -> Meaning:
    """ "Maya doesn't have any tens" is a report only if it was Maya who asked for them."""
    exchange, player = draft.state.exchange, said.speaker if said.pronoun == "me" else said.player
    is_about_the_last_ask = exchange is not None and said.rank in (None, exchange.ask.rank)
    if exchange and is_about_the_last_ask and said.pronoun == "they" and isinstance(exchange.answer, Give):
        player = exchange.ask.asker
    if player is None or (exchange and is_about_the_last_ask and exchange.ask.target == player):
        raise DoesNotFit
    is_the_asker = exchange is not None and is_about_the_last_ask and exchange.ask.asker == player
    if said.pronoun == "you" and exchange and draft.state.turn != player and not draft.state.ask:
        # The turn has passed, so "Maya, you haven't got any tens?" is an ask.
        raise DoesNotFit
    if not (is_the_asker or (said.late and said.rank and not any(_answers(draft.log, said.as_a(Report))))):
        raise DoesNotFit
    return _dishonest_ask(draft, replace(said.as_a(Report), slip="dishonest_ask", player=player, pronoun=None))


def is_one_short(log: Log, player: str, count: int | None) -> bool:
    """Before play begins, that is likelier to be a misdeal than a count to be taken on trust."""
    state = log.state
    is_untouched = not log.latest(lambda event: isinstance(event, Ask)) and not state.books_of(player)
    return is_untouched and bool(count) and count == state.rules.cards_dealt(len(state.players)) - 1


def short_hand(draft: Draft, said: Meaning) -> Meaning:
    dealt, player = draft.state.rules.cards_dealt(len(draft.state.players)), said.player or said.speaker
    if _has_begun(draft.log):
        draft.say("deal_stands")
    elif said.count == dealt:
        raise DoesNotFit
    elif not player:
        draft.put(WhichPlayer(said))
    elif said.count and said.count > dealt:
        accuse(draft, Charge("misdeal", player))
    else:
        count = said.count or dealt - 1
        draft.record(HandIs(player, count))
        accuse(draft, Charge("misdeal", player, count=dealt - count))
    return Report(player=player, slip="misdeal")


def confirmed_book(draft: Draft, said: Meaning) -> Meaning:
    """The rank of a book that its owner has owned up to holding."""
    if not draft.state.in_play(said.rank or ""):
        draft.say("already_down" if said.rank in draft.state.rules.deck else "not_in_deck", rank=said.rank)
        draft.put(WhichRank(said))
    else:
        rulings.rule(draft, Charge("unshown_book", said.player, said.rank, at=draft.log.length))
    return said


def _answers(log: Log, said: Report) -> Iterator[tuple[Log, Ask]]:
    """The answers that a report could be about, the latest first."""
    for entry in log.backwards():
        ask = entry.state.exchange.ask if entry.state.exchange else None
        if isinstance(entry.event, Give | GoFish) and ask and ask.target and ask.rank:
            parts = ((said.player, ask.target), (said.rank, ask.rank), (said.asker, ask.asker), (said.suit, ask.suit))
            if all(None in pair or pair[0] == pair[1] for pair in parts):
                yield entry, ask


def _may_have_drawn_since(log: Log, entry: Log, player: str) -> bool:
    since = log.events_after(entry.length)
    has_asked = any(isinstance(event, Ask) and event.asker == player for event in since)
    has_laid = any(isinstance(event, Book) and event.player == player for event in since)
    return has_asked or has_laid or log.state.most_drawn_before_asking(player) > 0


def _last_chance_to_slip(log: Log, player: str | None, rank: str | None) -> Slip:
    """An answer is what people usually lie about, so that is meant unless only an ask fits."""
    if any(_answers(log, Report(player=player, rank=rank))):
        ask = log.state.exchange.ask if log.state.exchange else None
        return "dishonest_ask" if ask and ask.asker == player and rank == ask.rank else "withheld"
    return "dishonest_ask"


def _never_happened(draft: Draft, said: Meaning, key: str) -> Meaning:
    player = said.player or said.speaker
    draft.say(key if player and said.rank else "no_such_move", player=player, rank=said.rank)
    draft.put(DidIMissAMove())
    return said


def _withheld(draft: Draft, said: Report) -> Meaning:
    entry, ask = next(_answers(draft.log, said), (None, None))
    if entry is None or ask is None:
        return _never_happened(draft, said, "no_such_answer")
    charge = Charge("withheld", ask.target, ask.rank, ask.suit, ask.asker, said.count, entry.length)
    if not _is_ruled_on(draft, charge):
        accuse(draft, charge)
    return replace(said, player=ask.target, rank=ask.rank)


def _dishonest_ask(draft: Draft, said: Report) -> Meaning:
    entry = draft.log.latest(
        lambda ask: isinstance(ask, Ask) and said.player in (None, ask.asker) and said.rank in (None, ask.rank)
    )
    if not (entry and isinstance(entry.event, Ask) and entry.event.rank):
        return _never_happened(draft, said, "no_such_ask")
    charge = Charge("dishonest_ask", entry.event.asker, entry.event.rank, at=entry.length)
    if not _is_ruled_on(draft, charge):
        accuse(draft, charge)
    return replace(said, player=charge.player, rank=charge.rank)


def _is_ruled_on(draft: Draft, charge: Charge) -> bool:
    """Nobody pays twice for one slip, however often it is brought up."""
    for event in draft.log.events_after(charge.at):
        if isinstance(event, Ruling) and (event.slip, event.player, event.rank) == (
            charge.slip,
            charge.player,
            charge.rank,
        ):
            draft.say("ruled_already")
            return True
    return False


def _unshown_book(draft: Draft, said: Report) -> Meaning:
    state, player = draft.state, said.player
    laid = books.latest_book(draft.log, said.rank, player)
    if (
        laid
        and isinstance(laid.event, Book)
        and (not state.in_play(said.rank) if said.rank else _is_recent(laid, draft.log))
    ):
        said = replace(said, player=laid.event.player, rank=laid.event.rank)
        charge = Charge("unshown_book", said.player, said.rank, at=laid.length - 1)
        if not _is_ruled_on(draft, charge):
            accuse(draft, charge)
        return said
    if said.rank and not player:
        heard = [each for each in state.players if said.rank in state.heard_books(each)]
        player = said.speaker or (heard[0] if heard else None)
    said = replace(said, player=player)
    as_a_book = Laying(player=player, rank=said.rank)
    if not (said.rank and player):
        draft.put(WhichPlayer(said) if said.rank else WhichRank(said))
    elif not state.in_play(said.rank) or _may_be_in_time(draft.log, player, said.rank):
        return books.book(draft, as_a_book)
    else:
        charge = Charge("unshown_book", player, said.rank, at=draft.log.length)
        books.book(draft, replace(as_a_book, late=True))
        draft.is_correction = True
        accuse(draft, charge)
        if state.rules.irregularities == "reminders":
            # The book is down and nobody loses anything, so there is nothing to confirm.
            draft.close_case()
            rulings.rule(draft, charge)
    return said


def _is_recent(entry: Log, log: Log) -> bool:
    return not any(isinstance(event, Ask) for event in log.events_after(entry.length))


def _may_be_in_time(log: Log, player: str, rank: str) -> bool:
    """Whether the player has yet to finish a turn, or may have completed the book in the turn that they are having."""
    asks = [entry for entry in log.backwards() if isinstance(entry.event, Ask)]
    this_turn = list(takewhile(lambda entry: isinstance(entry.event, Ask) and entry.event.asker == player, asks))
    if not any(isinstance(each.event, Ask) and each.event.asker == player for each in asks[len(this_turn) :]):
        return True
    for entry in log.entries_after(this_turn[-1].length) if this_turn else ():
        is_a_catch = isinstance(entry.event, Give) and entry.state.exchange and entry.state.exchange.ask.rank == rank
        if is_a_catch or (isinstance(entry.event, GoFish) and entry.state.drawer):
            return True
    return False


def _out_of_turn(draft: Draft, said: Report) -> Meaning:
    """Unless a typed line said who spoke, the ask was put down to whoever had the turn."""
    state, entry = draft.state, draft.log.latest(lambda event: isinstance(event, Ask))
    if not (state.exchange and entry and entry.before) or said.rank not in (None, state.exchange.ask.rank):
        return _never_happened(draft, said, "no_such_ask")
    ask, player = state.exchange.ask, said.player
    others = [each for each in state.seated if each != ask.asker and (each != ask.target or len(state.seated) == 2)]
    if player is None and isinstance(entry.before.event, TurnIs):
        player = ask.asker
    elif player is None and others == [entry.before.state.fisher]:
        # The one who had just gone fishing went on.
        player = others[0]
    said = replace(said, player=player, rank=ask.rank)
    if player is None:
        draft.flags.append(Flag("out_of_turn", None, ask.rank))
        draft.put(WhichPlayer(said))
        return said
    if said.player not in (*others, ask.asker):
        return _never_happened(draft, said, "no_such_ask")
    accuse(draft, Charge("out_of_turn", said.player, ask.rank, at=entry.length))
    return said


def _has_begun(log: Log) -> bool:
    return log.latest(lambda event: isinstance(event, Give | GoFish)) is not None
