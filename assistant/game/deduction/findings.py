"""What deduction finds at each entry of a log. It is worked out only when asked for, and then kept."""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

from assistant.game.deduction.blame import Claim, Clash, clash_in
from assistant.game.deduction.evidence import Evidence
from assistant.game.deduction.proofs import Proof, proof_of
from assistant.game.events import Slip
from assistant.game.log import Log
from assistant.game.state import State

_LIKELIEST_FIRST = ("withheld", "dishonest_ask", "unshown_book")
# Each entry's evidence holds every fact so far, so only the latest and a few others are kept. An undo works from those.
EVIDENCE_KEPT, CHECKPOINT_EVERY = 24, 200


@dataclass(frozen=True)
class Charge:
    """One thing that a player may have done. These fields are saved."""

    slip: Slip
    player: str | None = None
    rank: str | None = None
    suit: str | None = None
    # Who asked for what was kept back, and how many cards that was.
    asker: str | None = None
    count: int | None = None
    # The length of the log just after the move in question.
    at: int = 0


@dataclass(frozen=True)
class Finding:
    """No deal explains the game. There are `charges` only if one player's slips could, and nobody else's."""

    charges: tuple[Charge, ...]
    proof: Proof


class _Known(NamedTuple):
    evidence: Evidence | None
    finding: Finding | None


_known: WeakKeyDictionary[Log, _Known] = WeakKeyDictionary()


def finding_at(entry: Log) -> Finding | None:
    """What the entry's own event made impossible."""
    if entry in _known:
        return _known[entry].finding
    pending, log = [], entry
    while (evidence := _known[log].evidence if log in _known else None) is None and log.before:
        pending.append(log)
        log = log.before
    if evidence is None:
        _known[log] = _Known(evidence := Evidence.dealt(log.state, log.length), None)
    for later in reversed(pending):
        evidence, finding = _after(evidence, log.state, later)
        _known[later], log = _Known(evidence, finding), later
        if (old := later.first(later.length - EVIDENCE_KEPT)).length % CHECKPOINT_EVERY and old in _known:
            _known[old] = _known[old]._replace(evidence=None)
    return _known[entry].finding


def _after(earlier: Evidence, before: State, entry: Log) -> tuple[Evidence, Finding | None]:
    assert entry.event is not None
    state, finding = entry.state, None
    evidence = earlier.after(before, entry.event, state)
    if not evidence.is_possible:
        clash = clash_in(evidence)
        finding = _finding(clash, state, entry.length)
        evidence.excused |= {
            (each.fact.seat, each.subject.rank) for each in clash.claims if each.slip == "unshown_book"
        }
        # One slip is one finding, so the ranks that it touched start afresh.
        evidence.forget(finding.proof.ranks, state)
        if not evidence.is_possible:
            evidence.loosen(state)
    if {layout.astray for layout in state.layouts} - {layout.astray for layout in before.layouts} - {0}:
        evidence.loosen(state)
    return evidence, finding


def _finding(clash: Clash, state: State, at: int) -> Finding:
    proof = proof_of(clash, state)

    def order(claim: Claim) -> tuple[bool, int, int]:
        has_just_ended_a_turn = claim.slip == "unshown_book" and claim.fact.at == at
        recency = proof.ranks.index(claim.subject.rank)
        return not has_just_ended_a_turn, recency, _LIKELIEST_FIRST.index(claim.slip or "")

    charges = [_charge(claim, state) for claim in sorted(clash.slips, key=order)]
    unshown = [charge for charge in charges if charge.slip == "unshown_book"]
    if len(unshown) > 1:
        # Going through them one by one would tell the table what is in that hand.
        some_book = Charge("unshown_book", unshown[0].player, at=unshown[0].at)
        charges = list(dict.fromkeys(some_book if charge in unshown else charge for charge in charges))
    return Finding(tuple(charges), proof)


def _charge(claim: Claim, state: State) -> Charge:
    assert claim.slip is not None
    (rank, suit), fact = claim.subject, claim.fact
    asker = state.players[fact.other] if claim.slip == "withheld" and fact.other is not None else None
    return Charge(claim.slip, state.players[fact.seat], rank, suit, asker, at=fact.at)
