"""Once no deal explains the game: which facts clash, and whose slip could account for that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from assistant.game.deduction.evidence import Evidence
from assistant.game.deduction.tally import Deed, Fact, Subject, Tally
from assistant.game.events import Slip

# What a player may have got wrong. Cards that are handed over, drawn by luck or laid down are seen by all.
_SLIPS: dict[Deed, Slip] = {
    "denied": "withheld",
    "gave": "withheld",
    "asked": "dishonest_ask",
    "ended_turn": "unshown_book",
}
Tallies = dict[Subject, Tally]
Change = Callable[[Fact], Fact]


class Claim(NamedTuple):
    """A fact, left with only the floor or ceiling that the clash needs."""

    subject: Subject
    fact: Fact

    @property
    def slip(self) -> Slip | None:
        return _SLIPS.get(self.fact.deed) if self.fact.has_ceiling or self.fact.deed == "asked" else None


@dataclass(frozen=True)
class Clash:
    # Oldest first. They can't all be true, but would be without any one of them.
    claims: tuple[Claim, ...]
    # The one seat whose slips could explain it, and the latest claim of each slip that would.
    culprit: int | None
    slips: tuple[Claim, ...]
    tallies: Tallies


def clash_in(evidence: Evidence) -> Clash:
    claims = _fewest_claims(evidence)
    seats = {claim.fact.seat for claim in claims if claim.slip}
    suspects = [seat for seat in sorted(seats) if _is_explained(evidence, seat)]
    if len(suspects) != 1:
        return Clash(claims, None, (), dict(evidence.tallies))
    latest = {(each.slip, each.subject.rank): each for each in claims if each.slip and each.fact.seat == suspects[0]}
    enough = [claim for (slip, rank), claim in latest.items() if _is_explained(evidence, suspects[0], slip, rank)]
    return Clash(claims, suspects[0], tuple(enough or latest.values()), dict(evidence.tallies))


def _is_explained(evidence: Evidence, seat: int, slip: Slip | None = None, rank: str | None = None) -> bool:
    """Any number of slips are allowed for, since a child who is wrong once is often wrong again."""

    def doubted(fact: Fact) -> Fact:
        if fact.seat != seat or fact.deed not in _SLIPS or slip not in (None, _SLIPS[fact.deed]):
            return fact
        return fact.without_floor() if fact.deed == "asked" else fact.without_ceiling()

    tallies = evidence.tallies.items()
    return evidence.allows({key: each.loosened(doubted) if rank in (None, key.rank) else each for key, each in tallies})


def _fewest_claims(evidence: Evidence) -> tuple[Claim, ...]:
    """Drops all that the clash can do without, the oldest first, so that what is left is easy to remember."""
    tallies = dict(evidence.tallies)

    def drop(subject: Subject, change: Change) -> None:
        looser = tallies[subject].loosened(change)
        if looser is not tallies[subject] and not evidence.allows(tallies | {subject: looser}):
            tallies[subject] = looser

    def last_spoken_of(subject: Subject) -> int:
        return max((fact.at for fact in tallies[subject].facts if fact.deed != "ended_turn"), default=0)

    subjects = sorted(tallies, key=last_spoken_of)
    for subject in subjects:
        drop(subject, _unbounded)
    for subject in subjects:
        for change in _smaller_and_smaller(tallies[subject]):
            drop(subject, change)
    claims = (Claim(subject, fact) for subject in subjects for fact in tallies[subject].facts)
    return tuple(sorted((each for each in claims if _is_bounded(each.fact)), key=lambda claim: claim.fact.at))


def _smaller_and_smaller(tally: Tally) -> Iterator[Change]:
    def only(wanted: Callable[[Fact], bool], change: Change) -> Change:
        return lambda fact: change(fact) if wanted(fact) else fact

    def by_seat(seat: int) -> Callable[[Fact], bool]:
        return lambda fact: fact.seat == seat

    def same_as(known: Fact) -> Callable[[Fact], bool]:
        return lambda fact: fact[:4] == known[:4]

    bounded = [fact for fact in tally.facts if _is_bounded(fact)]
    yield only(lambda fact: fact.deed == "ended_turn", _unbounded)
    for seat in reversed(dict.fromkeys(fact.seat for fact in reversed(bounded))):
        yield only(by_seat(seat), _unbounded)
    for known in sorted(bounded, key=lambda fact: fact.deed != "ended_turn"):
        yield only(same_as(known), Fact.without_floor)
        yield only(same_as(known), Fact.without_ceiling)


def _is_bounded(fact: Fact) -> bool:
    return fact.least > 0 or fact.has_ceiling


def _unbounded(fact: Fact) -> Fact:
    return fact.without_floor().without_ceiling()
