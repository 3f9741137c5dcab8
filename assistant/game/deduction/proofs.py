"""Boils a clash down to one of a few reasons that can be put in a sentence or two."""

from dataclasses import dataclass
from typing import Literal

from assistant.game.deduction.blame import Claim, Clash
from assistant.game.deduction.tally import Deed
from assistant.game.state import State

Reason = Literal[
    # One hand had none, and then had some: with no new card since, or with too few.
    "from_nowhere", "too_few_since",
    # One hand had some, and then had none or gave too few.
    "vanished",
    # A book was in a hand as its turn ended: known from its laying, from what was heard, or by elimination.
    "laid_late", "held_book", "only_place",
    "all_down", "too_many", "hand_too_small", "nowhere_left", "no_deal",
]  # fmt: skip


@dataclass(frozen=True)
class Moment:
    deed: Deed
    player: str
    other: str | None = None
    count: int | None = None


@dataclass(frozen=True)
class Proof:
    """These fields are saved."""

    reason: Reason
    # Those that it is about, the latest spoken of first.
    ranks: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    suit: str | None = None
    then: Moment | None = None
    now: Moment | None = None


def proof_of(clash: Clash, state: State) -> Proof:
    claims = clash.claims
    ranks = tuple(dict.fromkeys(claim.subject.rank for claim in reversed(claims)))
    players = tuple(state.players[seat] for seat in sorted({claim.fact.seat for claim in claims}))
    if not claims:
        return Proof("no_deal")
    reason, then, now = _reason(clash, state, len(ranks), len(players))
    suit = (then or now).subject.suit
    return Proof(reason, ranks, players, suit, then and _moment(then, state), _moment(now, state))


def _reason(clash: Clash, state: State, ranks: int, players: int) -> tuple[Reason, Claim | None, Claim]:
    claims = clash.claims
    ceilings, floors = [each for each in claims if each.fact.has_ceiling], [each for each in claims if each.fact.least]
    last = claims[-1]
    if last.fact.deed == "asked" and not state.in_play(last.subject.rank):
        return "all_down", None, last
    if not ceilings:
        return "too_many" if ranks == 1 else "hand_too_small" if players == 1 else "no_deal", None, last
    if players == 1 and len(ceilings) == 1 and ceilings[0].subject == last.subject:
        if last.fact.least and ceilings[0] is not last:
            return _appeared(clash, ceilings[0], last), ceilings[0], last
        if ranks == 1 and (source := _source(clash, last, floors)):
            return "held_book" if last.fact.deed == "ended_turn" else "vanished", source, last
    if any(claim.slip == "unshown_book" for claim in clash.slips):
        return "only_place", None, next(claim for claim in clash.slips if claim.slip == "unshown_book")
    return "no_deal" if floors else "nowhere_left", None, last


def _appeared(clash: Clash, then: Claim, now: Claim) -> Reason:
    facts = clash.tallies[now.subject].facts
    has_gained = any(each.seat == now.fact.seat and each.gain[1] > 0 and each.at > then.fact.at for each in facts)
    if then.fact.deed == "ended_turn":
        return "laid_late"
    return "too_few_since" if has_gained or now.fact.slots & ~then.fact.slots else "from_nowhere"


def _source(clash: Clash, now: Claim, floors: list[Claim]) -> Claim | None:
    """How the table knew that the hand held the rank: the latest cards that it gained, or else its own ask."""
    source = floors[-1] if floors and floors[-1].fact.deed == "asked" else None
    for fact in clash.tallies[now.subject].facts:
        if fact.seat == now.fact.seat and fact.at < now.fact.at:
            if fact.gain[0] > 0:
                source = Claim(now.subject, fact)
            elif fact.gain[0] < 0 and source and source.fact.at < fact.at:
                source = floors[-1] if floors and floors[-1].fact.at > fact.at else None
    return source


def _moment(claim: Claim, state: State) -> Moment:
    fact = claim.fact
    other = state.players[fact.other] if fact.other is not None else None
    count = abs(fact.gain[0]) if fact.gain[0] == fact.gain[1] else None
    return Moment(fact.deed, state.players[fact.seat], other, count or None)
