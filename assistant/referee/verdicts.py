"""The table's answers about a case: whether it was heard right, whether it happened, and "let it go"."""

from dataclasses import replace

from assistant.game.deduction.findings import Charge
from assistant.game.events import Ask, HandIs, Ruling, TurnIs
from assistant.language.intents import Intent
from assistant.referee import answers, rulings, suspicions
from assistant.referee.draft import DoesNotFit, Draft
from assistant.referee.position import Case, Question

KINDS = ("heard", "slip", "missed_book", "missed")


def respond(draft: Draft, question: Question, said: Intent) -> Intent | None:
    """None if it isn't an answer."""
    if said.name in ("let_it_go", "carry_on"):
        draft.close_question()
        return let_it_go(draft, said, question)
    is_yes = _agrees(draft, question, said)
    if is_yes is None:
        return None
    draft.close_question()
    draft.names_the_turn = True
    if question.kind == "slip":
        # There has been time enough to look at a drawn card.
        draft.remember(waiting_for_draw=False)
    case = draft.talk.case
    if question.kind == "missed":
        draft.say("cannot_rule" if is_yes else "dropped")
    elif question.kind == "missed_book" and is_yes and question.about:
        draft.remember(case=None)
        draft.queued.append(question.about)
    elif case and question.kind == "heard":
        _after_the_check(draft, case, is_yes=is_yes)
    elif case and question.charge and is_yes:
        draft.close_case()
        kept_back = said.count if said.name in ("give", "had") and question.charge.slip == "withheld" else None
        rulings.rule(draft, replace(question.charge, count=question.charge.count or kept_back), question)
    elif case:
        _denied(draft, case, question)
    return Intent("yes" if is_yes else "no")


def let_it_go(draft: Draft, said: Intent, question: Question | None = None) -> Intent:
    """Before a ruling, nothing is done about it. Just after one, the cards stay put right and the penalty is lifted."""
    case, entry = draft.talk.case, draft.log.latest(lambda event: isinstance(event, Ask | Ruling))
    if case and case.is_open:
        for charge in case.charges[:1]:
            draft.record(Ruling(charge.slip, charge.player, charge.rank, "waived"))
        draft.close_case()
        if question and question.checks_an_ask:
            rulings.void_unheard_ask(draft, question)
    elif (
        entry and isinstance(entry.event, Ruling) and entry.event.outcome == "penalty" and entry.event.slip != "misdeal"
    ):
        draft.log = draft.log.replacing(entry, [replace(entry.event, outcome="waived")])
        draft.is_correction = True
    elif question is None:
        raise DoesNotFit
    draft.say("waived")
    draft.remember(waiting_for_draw=False)
    draft.names_the_turn = True
    return Intent("let_it_go")


def _agrees(draft: Draft, question: Question, said: Intent) -> bool | None:
    waiting, charge = draft.state.ask, question.charge
    pending = question.about if question.checks_an_ask else None
    asked = waiting.target if waiting else pending.player if pending else None
    is_for_the_ask = said.speaker is not None and said.speaker == asked and not (charge and charge.player == asked)
    if draft.circumstances.early and asked:
        return None
    if said.name in ("yes", "okay", "no"):
        # The one who was asked may check the referee's hearing too, but is likelier to be answering the ask.
        return None if is_for_the_ask and said.name != "okay" else said.name != "no"
    if said.name == "miss" and said.lead != "yes" and said.speaker in (None, charge and charge.player):
        # "I didn't."
        return False if question.kind == "slip" else None
    if charge is None or said.rank not in (None, charge.rank) or said.player not in (None, charge.player):
        return None
    if said.name == "report" and said.slip == charge.slip and said.speaker in (None, charge.player) and not said.player:
        return True
    if charge.slip == "withheld" and (said.name == "had" or (said.name == "give" and not asked)):
        return True
    return True if said.name == "give" and said.lead == "yes" and not asked else None


def _after_the_check(draft: Draft, case: Case, *, is_yes: bool) -> None:
    if is_yes:
        draft.remember(case=replace(case, heard=None))
        if not case.charges:
            suspicions.say_that_it_does_not_add_up(draft, case)
        return
    draft.remember(case=None)
    draft.is_correction = True
    later, heard = draft.log.events_after(case.at), case.heard or Intent("")
    if heard.name == "ask" and later:
        draft.put(Question("rank", Intent("correct", old_rank=heard.rank, text="ask")))
    elif draft.log.latest(lambda event: isinstance(event, Ask)) in draft.log.entries_after(case.at):
        draft.say("misheard_earlier")
    else:
        draft.log = draft.log.first(case.at - 1)
        draft.remember(waiting_for_draw=False)
        draft.say("not_heard")
        draft.names_the_turn = False


def _denied(draft: Draft, case: Case, question: Question) -> None:
    charge = question.charge
    rest = case.charges[1:] if question.kind == "slip" else case.charges
    draft.remember(case=replace(case, charges=rest))
    if charge and question.checks_an_ask and question.about and charge.player:
        _it_was_their_turn(draft, question, question.about, charge.player)
    elif charge and charge.slip == "misdeal" and charge.count:
        _make_up_the_hand(draft, charge)
    elif charge and charge.slip == "unshown_book" and charge.rank and rulings.is_still_held(draft.log, charge):
        draft.put(Question("missed_book", Intent("book", player=charge.player, rank=charge.rank, late=True)))
    elif not rest:
        draft.say("my_mistake" if case.proof else "no_slip")


def _it_was_their_turn(draft: Draft, question: Question, ask: Intent, player: str) -> None:
    state = draft.state
    draft.remember(case=None)
    if len(state.seated) == 2 and ask.speaker is None and not state.ask and ask.player == state.turn:
        # The table has just confirmed the turn, so it was the name that was misheard.
        draft.queued.extend((replace(ask, asker=state.turn, player=player), *question.held))
        return
    if state.ask:
        answers.record_go_fish(draft)
    draft.record(TurnIs(player))
    draft.queued.extend((replace(ask, asker=player), *question.held))


def _make_up_the_hand(draft: Draft, charge: Charge) -> None:
    """The missing cards are still in the stock, so the counts are as they were dealt."""
    if entry := draft.log.latest(lambda event: isinstance(event, HandIs) and event.player == charge.player):
        draft.log = draft.log.replacing(entry, [])
    draft.say("make_up_the_hand", player=charge.player, count=charge.count)
