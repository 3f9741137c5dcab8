"""The weighted histories that fit the clues so far, and the likeliest of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from assistant.game.deduction.findings import finding_at
from assistant.game.events import Ask, Book, Give, ScoreIs, TurnIs
from assistant.game.log import Log
from assistant.referee.beliefs import laying, places
from assistant.referee.beliefs.clues import Answered, Asked, Clue, Laid, Paused, Spoken, Stated
from assistant.referee.beliefs.habits import Habits
from assistant.referee.beliefs.history import History, Scene, Stage, is_among
from assistant.referee.beliefs.search import ASIDES, FAINTEST, SURE, explanations

# Set with `python -m benchmarks.following --check`. A table that says everything needs few.
MOST_HISTORIES, MOST_IF_NARRATED = 16, 4
# That something said of the cards is false. A table that says everything is likelier to slip than to skip.
SLIP, SLIP_IF_NARRATED = 0.004, 0.02
# At such a table, a slip is excused only this readily by a lost utterance, or by a silent move some time ago.
UNLIKE_THEM = 0.05
# The odds of a given slip are never taken to be less than this, whatever the cards say.
ANY_ONE_SLIP = 2e-4
# After this many clues with nothing left out, a missed move is half as likely as it was.
HALF_AS_LIKELY_AFTER = 15
# A missed move is this much likelier after a long silence, and a lost utterance after talk that made no sense.
AFTER_A_PAUSE, AFTER_TALK = 1.5, 4.0
SEEN_IF_WATCHED = 0.6
# How much of its bewilderment it still feels after each clue.
FADING = 0.85


@dataclass(frozen=True)
class Belief:
    """What the referee goes by: the likeliest history, and how far to trust it."""

    log: Log
    # Nothing has been left out: no name, count, rank or move.
    is_narrated: bool = True
    # The last clue left a part out, which the table may be about to add.
    is_incomplete: bool = False
    has_skipped: bool = False
    # The last clue made no difference to the likeliest history.
    has_ignored: bool = False
    # The utterances that must have been lost just before the last clue, and the odds that it shows a slip.
    lost: int = 0
    slip: float = 0.0
    # It grows with each clue that nothing explains, and fades.
    bewilderment: float = 0.0
    turn_odds: float = 1.0
    # That every history has this score, and that each of these books is its owner's.
    score_odds: float = 1.0
    book_odds: tuple[tuple[Book, float], ...] = ()
    uncalled: tuple[Book, ...] = ()
    unheard: tuple[Book, ...] = ()
    habits: Habits = field(default_factory=Habits)
    # How many books have probably been laid, beyond those in the log.
    unlogged_books: float = 0.0
    seen_books: int = 0

    @property
    def is_watched(self) -> bool:
        """A camera over the table has been seeing nearly every book."""
        return self.seen_books >= max(1, SEEN_IF_WATCHED * len(self.log.state.books))

    def odds_of(self, book: Book) -> float:
        return next((odds for each, odds in self.book_odds if each is book), 1.0)


@dataclass(frozen=True)
class Beam:
    belief: Belief
    # Likeliest first. With none, there is only the belief, and a history is taken up from its log when wanted.
    histories: tuple[History, ...] = ()
    was_paused: bool = False

    def after(self, clue: Clue, number: int) -> "Beam":
        belief = self.belief
        if isinstance(clue, Stated) and not (self.histories and isinstance(clue.event, ASIDES)):
            return Beam(_after_stating(belief, clue, number))
        is_narrated = belief.is_narrated and not (belief.is_incomplete and not isinstance(clue, Paused))
        ease = (AFTER_A_PAUSE if self.was_paused else 1.0) / (1 + is_narrated * number / HALF_AS_LIKELY_AFTER)
        scene = self._scene._replace(
            clue_number=number,
            is_narrated=is_narrated,
            ease_of_missing=ease,
            ease_of_losing=ease * (AFTER_TALK if isinstance(clue, Spoken) and clue.after_talk else 1.0),
            slip=SLIP_IF_NARRATED if is_narrated else SLIP,
        )
        before = self.histories or [self._taken_up]
        if isinstance(clue, Answered) and belief.is_watched and not is_narrated:
            before = [laying.with_nothing_seen(each) if each.stage is Stage.ANSWERING else each for each in before]
        found = _merged(explanations(before, scene, clue))
        leader, *others = _kept(
            found,
            scene,
            _plain_reading(found, scene, before[0].weight),
            is_sure=isinstance(clue, Asked | Answered) and clue.odds >= SURE,
        )
        is_narrated = leader.is_plain(scene)
        if isinstance(clue, Stated) and isinstance(clue.event, ScoreIs):
            # The count has chosen among the histories, and may have changed the books in a way that none allowed for.
            is_narrated &= leader.log.before is not None and leader.log.state.books == leader.log.before.state.books
            counted = _belief(belief, [leader._replace(weight=1.0)], scene, clue, is_narrated=is_narrated)
            return Beam(replace(counted, score_odds=belief.score_odds, bewilderment=0.0))
        if not is_narrated:
            leader = _by_their_places(laying.with_silent_books(leader, scene), scene)
        histories = (leader, *others)
        return Beam(
            _belief(belief, histories, scene, clue, is_narrated=is_narrated), histories, isinstance(clue, Paused)
        )

    @property
    def weighted_logs(self) -> list[tuple[float, Log]]:
        trusted = (each for each in self.histories if not (self.belief.is_narrated and each.has_skipped))
        return [(each.weight, each.log) for each in trusted] or [(1.0, self.belief.log)]

    @property
    def _scene(self) -> Scene:
        state = self.belief.log.state
        return Scene(state.rules, state.rules.deck, state.players)

    @cached_property
    def _taken_up(self) -> History:
        history = History.of(self.belief.log, self._scene, self.belief.habits, self.belief.uncalled)
        return history._replace(has_skipped=self.belief.has_skipped, unheard=self.belief.unheard)


def _after_stating(belief: Belief, clue: Stated, number: int) -> Belief:
    """The table has spoken of the likeliest history, so the others are let go."""
    leaves_out = isinstance(clue.event, Ask) and not clue.event.target
    is_narrated = belief.is_narrated and not (belief.is_incomplete or leaves_out)
    log = belief.log.then(clue.event, clue=number)
    return replace(belief, log=log, is_narrated=is_narrated, has_ignored=False, lost=0, slip=0.0, turn_odds=1.0)


def _merged(found: Sequence[History]) -> list[History]:
    """Heaviest first."""
    alike: dict[object, History] = {}
    best = max(each.weight for each in found)
    for each in sorted(found, key=lambda each: -each.weight):
        twin = alike.setdefault(identity := each.identity, each)
        if twin is not each and each.weight > FAINTEST * best:
            weight = twin.weight + each.weight
            alike[identity] = twin._replace(
                weight=weight, cards=twin.cards.mixed_with(each.cards, each.weight / weight)
            )
    return sorted(alike.values(), key=lambda each: -each.weight)


def _kept(found: list[History], scene: Scene, plain: History | None, *, is_sure: bool) -> list[History]:
    """The leader comes first, and the weights add up to one."""
    kept = [each for each in found if each.weight >= FAINTEST * found[0].weight and each is not plain]
    kept = kept[: (MOST_IF_NARRATED if plain else MOST_HISTORIES)]
    if plain:
        kept.insert(0, plain._replace(weight=found[0].weight))
    total = sum(each.weight for each in kept)
    kept = [_scaled(each, 1 / total) for each in kept]
    if plain:
        return kept
    turns = [each.turn_odds() for each in kept]
    turn = int(np.argmax(sum(each.weight * odds for each, odds in zip(kept, turns, strict=True))))
    # A move that was clearly said, and fits as it stands, is never passed over at once.
    is_in_place = is_sure and any(not (each.has_ignored or each.lost) for each in kept)
    leader = min(range(len(kept)), key=lambda at: (is_in_place and kept[at].has_ignored, turns[at].argmax() != turn))
    return [kept[leader], *kept[:leader], *kept[leader + 1 :]]


def _scaled(history: History, by: float) -> History:
    """The histories that it may go back to keep their weights beside it."""
    ask, refusal = history.ask, history.before_refusal
    return history._replace(
        weight=history.weight * by,
        cards=history.cards if history.stage is Stage.SORTING else history.cards.reconciled(),
        ask=ask._replace(before=ask.before.times(by)) if ask and ask.before else ask,
        before_refusal=refusal.times(by) if refusal else None,
    )


def _plain_reading(found: Sequence[History], scene: Scene, weight_before: float) -> History | None:
    """A table that has said everything is taken at its word, unless that proves a slip where a skip is likelier."""
    plain = next((each for each in found if each.is_plain(scene)), None)
    if plain is None or plain.log.clue != scene.clue_number:
        return plain
    as_a_slip = max(plain.weight, weight_before * ANY_ONE_SLIP)
    rivals = (each for each in found if not (each.has_ignored or each.is_plain(scene)))
    if any(each.weight * UNLIKE_THEM ** (each.lost + (not each.was_plain)) > as_a_slip for each in rivals):
        new = (entry for entry in plain.log.entries_after(plain.log.length - 2) if entry.clue == scene.clue_number)
        return None if any(map(finding_at, new)) else plain
    return plain


def _by_their_places(history: History, scene: Scene) -> History:
    """A book goes to whoever turns out to keep their books where it lies."""
    for book, place in history.places:
        if is_among(book, history.guessed) and (owner := places.owner_by_place(history, scene, book, place)):
            history = history._replace(guessed=tuple(each for each in history.guessed if each is not book))
            history = (
                laying.with_book_changed(history, book, replace(book, player=owner))
                if owner != book.player
                else history
            )
    for book, owner in places.strays(history, scene):
        history = laying.with_book_changed(history, book, replace(book, player=owner))
    return history


def _belief(before: Belief, histories: Sequence[History], scene: Scene, clue: Clue, *, is_narrated: bool) -> Belief:
    leader = histories[0]
    log, turn, state = leader.log, int(leader.turn_odds().argmax()), leader.log.state
    is_fixed = is_narrated and len(state.possible_turns) == 1
    if not (is_fixed or state.over or state.ask) and state.turn != scene.players[turn]:
        log = log.then(TurnIs(scene.players[turn]), is_unheard=True)
    trusted = [each for each in histories if each.is_plain(scene) or not is_narrated]
    others = [(each.weight / sum(other.weight for other in trusted), each) for each in trusted]

    def odds_of(book: Book) -> float:
        if is_among(book, leader.guessed):
            return 1 / len(scene.players)
        return sum(w for w, each in others if any((b.player, b.rank) == (book.player, book.rank) for b in each.books))

    def owners(history: History) -> list[str]:
        return sorted(book.player for book in history.books)

    puzzle = leader.slip > 0.5 or leader.lost > 1
    return Belief(
        log,
        is_narrated,
        is_incomplete=before.is_incomplete
        if isinstance(clue, Paused)
        else _leaves_a_part_out(clue, leader) and not leader.has_ignored,
        has_skipped=leader.has_skipped,
        has_ignored=leader.has_ignored,
        lost=leader.lost,
        slip=sum(weight * each.slip for weight, each in others),
        bewilderment=FADING * before.bewilderment + puzzle,
        turn_odds=sum(weight * float(each.turn_odds()[turn]) for weight, each in others),
        score_odds=sum(w for w, each in others if owners(each) == owners(leader)) * (0.5 if leader.guessed else 1.0),
        book_odds=tuple((book, odds_of(book)) for book in leader.books) if len(others) > 1 or leader.guessed else (),
        uncalled=leader.uncalled,
        unheard=leader.unheard,
        habits=leader.habits,
        seen_books=before.seen_books + (isinstance(clue, Laid) and clue.seen),
        unlogged_books=float(leader.cards.uncalled_books.sum()) - len(leader.uncalled),
    )


def _leaves_a_part_out(clue: Clue, history: History) -> bool:
    log = history.log
    match clue:
        case Asked():
            # Between two players the name goes without saying, but then nothing would show that a turn was missed.
            is_placed = bool(clue.target or clue.points_to_someone) or not clue.after_talk
            return isinstance(log.event, Ask) and not (is_placed and log.event.target and log.event.rank)
        case Answered(has_any=True, count=None):
            return isinstance(log.event, Give) and len(log.state.layouts) > 1
        case Laid():
            return isinstance(log.event, Book) and (log.event.rank is None or is_among(log.event, history.guessed))
    return False
