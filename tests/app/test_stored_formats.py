"""No change to the program can quietly drop what a release has stored."""

from pathlib import Path

from assistant.activities.setup.seating import Table
from assistant.activities.teaching.progress import Learners
from assistant.referee.questions.question import Question
from assistant.storage.home import Settings
from assistant.storage.recorder import Entry, Opening
from assistant.storage.saved_format import Change, Header
from assistant.storage.saved_hand import SavedHand
from assistant.storage.saved_talk import QUESTIONS
from assistant.storage.saved_version_1 import OldChange
from tests.support.schemas import fields_of

FORMATS = {
    "header": Header,
    "change": OldChange,
    "recording": Opening,
    "entry": Entry,
    "hand": SavedHand,
    "settings": Settings,
    "table": Table,
    "progress": Learners,
}
RELEASED_QUESTIONS = "asker cards_left count guess had_any heard last_books lay missed missed_book play_again player "
RELEASED_QUESTIONS += "rank slip suit turn"


def test_every_field_of_version_1_is_still_read():
    released = Path(__file__).with_name("saves").joinpath("fields-1.txt").read_text("utf-8").splitlines()
    now = {name + field for name, stored in FORMATS.items() for field in fields_of(stored)}
    assert set(released) - now == set()
    assert set(RELEASED_QUESTIONS.split()) <= QUESTIONS.keys()


def test_every_field_of_version_2_is_still_read():
    stored = Path(__file__).with_name("saves").joinpath("fields-2.txt").read_text("utf-8").splitlines()
    assert set(stored) - {f"change{field}" for field in fields_of(Change)} == set()


def test_every_question_can_be_saved():
    def kinds(base):
        return {each for kind in base.__subclasses__() for each in (kind, *kinds(kind))}

    asked = {kind for kind in kinds(Question) if kind.words is not Question.words}
    assert asked == set(QUESTIONS.values())
