"""Opens a case when the game stops adding up or a slip is reported."""

from assistant.game.deduction.findings import Charge, Finding, finding_at
from assistant.game.events import Ask, Book, Give, GoFish, Lucky
from assistant.game.log import Log
from assistant.messages.kinds import Meaning
from assistant.messages.lines import line
from assistant.messages.meanings import Asking, Giving, GotIt, Laying, Refusing
from assistant.messages.steps import Flag
from assistant.referee.beliefs.clues import Asked
from assistant.referee.beliefs.habits import Habit
from assistant.referee.draft import Draft
from assistant.referee.outcomes import Reminder
from assistant.referee.position import Case

# More than this would be an interrogation.
MOST_CHARGES = 3
LIKELIER_THAN_A_MISSED_MOVE = 0.6


def notice(draft: Draft) -> None:
    """Looks for the first new move that no deal can explain."""
    before = draft.start.log
    shared = before.shared_length(draft.log)
    if draft.is_correction or draft.talk.loose_books:
        # Either way the referee's own record is at fault.
        case = draft.talk.case
        if case and case.is_open and case.at > shared and not draft.flags:
            draft.remember(case=None)
        return
    if draft.manner.detail == "score":
        return
    if not draft.belief.is_narrated:
        _notice_among_gaps(draft)
        return
    if any(finding_at(entry) for entry in before.entries_after(shared)):
        return
    for entry in draft.log.entries_after(shared):
        if finding := finding_at(entry):
            _open(draft, entry, finding)
            return


def _notice_among_gaps(draft: Draft) -> None:
    """Where things go unsaid, a slip must be proved, and also be likelier than a mishearing or a missed move."""
    belief = draft.belief
    has_heard_well = not any(map(belief.habits.has_shown, (Habit.UNHEARD_ASK, Habit.UNHEARD_REFUSAL)))
    is_a_new_clue = draft.account.length > draft.start.account.length
    if not (is_a_new_clue and has_heard_well) or belief.slip < LIKELIER_THAN_A_MISSED_MOVE:
        return
    if (entry := draft.latest_entry()) and (finding := finding_at(entry)) and finding.proof.reason != "all_down":
        slips = {charge.slip for charge in finding.charges}
        asks = (each.clue for each in draft.account.backwards() if isinstance(each.clue, Asked))
        knows_who_asked = all(ask.target or ask.player or ask.voice for ask in asks)
        if slips and "unshown_book" not in slips and knows_who_asked:
            _open(draft, entry, finding)


def accuse(draft: Draft, charge: Charge) -> None:
    """Takes up a slip that the table has reported."""
    case = draft.talk.case
    is_known = case and any(
        (each.slip, each.player, each.rank) == (charge.slip, charge.player, charge.rank) for each in case.charges
    )
    if not is_known:
        draft.flags.append(Flag(charge.slip, charge.player, charge.rank))
    proof = case.proof if case and is_known else None
    draft.remember(case=Case(charge.slip, draft.log.length, (charge,), proof=proof))


def say_that_it_does_not_add_up(draft: Draft, case: Case) -> None:
    ranks = case.proof.ranks if case.proof else ()
    if len(ranks) == 1:
        draft.say("does_not_add_up", all_ranks=ranks)
    else:
        draft.say("nothing_adds_up")


def _open(draft: Draft, entry: Log, finding: Finding) -> None:
    charges = finding.charges[:MOST_CHARGES]
    slips = {charge.slip for charge in finding.charges}
    if draft.is_from_the_camera and "unshown_book" in slips:
        # The camera is slower than the next player's voice, and may have been covered.
        return
    if slips == {"unshown_book"} and isinstance(entry.event, Book) and draft.state.rules.irregularities == "reminders":
        # The book is down, so there is nothing to put right.
        draft.note(Reminder(line("rule_unshown_book")))
        return
    draft.flags.append(_flag(finding))
    # A book that wasn't heard in time is checked by the question about it.
    needs_checking = not draft.insisting and not (charges and charges[0].slip == "unshown_book")
    heard = _as_heard(entry) if needs_checking else None
    case = Case(charges[0].slip if charges else None, entry.length, charges, heard, finding.proof)
    draft.remember(case=case)
    if finding.proof.reason == "all_down" and heard:
        draft.say("already_down", rank=heard.rank)
    if not case.is_open:
        say_that_it_does_not_add_up(draft, case)


def _flag(finding: Finding) -> Flag:
    if not finding.charges:
        return Flag("contradiction", None, finding.proof.ranks[0] if len(finding.proof.ranks) == 1 else None)
    first, slips = finding.charges[0], {each.slip for each in finding.charges}
    ranks = {each.rank for each in finding.charges}
    # The table has heard a whole book go to this player, even though one card of it rests on their own ask.
    is_plain = len(slips) == 1 or finding.proof.reason == "held_book"
    return Flag(first.slip if is_plain else "withheld", first.player, first.rank if len(ranks) == 1 else None)


def _as_heard(entry: Log) -> Meaning | None:
    ask = entry.state.exchange.ask if entry.state.exchange else None
    match entry.event:
        case Book() as book:
            return Laying(player=book.player, rank=book.rank)
        case _ if not (ask and ask.target and ask.rank):
            return None
        case Ask():
            return Asking(player=ask.target, rank=ask.rank, suit=ask.suit, asker=ask.asker)
        case Give() as give:
            return Giving(player=ask.target, rank=ask.rank, count=give.count)
        case GoFish():
            return Refusing(ask.target)
        case Lucky():
            return GotIt(player=ask.asker, rank=ask.rank)
    return None
