"""Uses the last round's networks to choose what the classifier should study in each scene."""

from dataclasses import dataclass

from assistant.seeing.cards import Corner
from assistant.seeing.networks import Classifier, Finder
from training.chance import Chance
from training.scenes import Label, Scene

# Lower than the reader's own floor, so that the classifier meets every kind of false proposal.
LEAST_SCORE = 0.12
MOST_MISTAKES = 6
# What the classifier already gets right this surely teaches it little, so only a share of that is kept.
EASY = 0.99
EASY_INDICES_KEPT, EASY_MISTAKES_KEPT = 0.4, 0.25


@dataclass(frozen=True)
class Lesson:
    indices: list[Label]
    # Places that are not indices.
    mistakes: list[Corner]


def plan_lesson(scene: Scene, finder: Finder | None, classifier: Classifier | None, chance: Chance) -> Lesson:
    indices = [label for label in scene.labels if label.is_readable and not label.is_wiped_out]
    if not finder:
        return Lesson(indices, [])
    picture = scene.picture()
    proposals = sorted(finder.propose(picture, LEAST_SCORE), key=lambda proposal: -proposal.score)
    mistakes = [proposal.corner for proposal in proposals if scene.has_no_index_at(proposal.corner)][:MOST_MISTAKES]
    if not classifier:
        return Lesson(indices, mistakes)
    readings = classifier.read(picture, [label.corner for label in indices] + mistakes)
    lesson = Lesson([], [])
    for label, reading in zip(indices, readings, strict=False):
        odds = (*reading.ranks, reading.strange)[label.rank] * (reading.suits[label.suit] if label.suit >= 0 else 1)
        if odds < EASY or chance.happens(EASY_INDICES_KEPT):
            lesson.indices.append(label)
    for mistake, reading in zip(mistakes, readings[len(indices) :], strict=True):
        if reading.ranks.sum() > 1 - EASY:
            # The reader's second look is at the spot that the classifier itself prefers.
            lesson.mistakes.extend((mistake, reading.corner))
        elif chance.happens(EASY_MISTAKES_KEPT):
            lesson.mistakes.append(mistake)
    return lesson
