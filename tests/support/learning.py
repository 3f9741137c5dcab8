"""A coached game, a lesson or a practice game, talked to in plain text."""

from assistant.activities.setup.plan import Choices
from assistant.activities.teaching.coach import CoachedHost
from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.lessons.script import script_in
from assistant.activities.teaching.practice.host import Practice, Wishes
from assistant.activities.teaching.progress import Learners
from assistant.app.evening import Evening
from assistant.app.rules_files import presets
from assistant.game.rules import Rules
from assistant.language.names import players_from_option
from assistant.language.pack import english
from benchmarks.rig import Reports, remembering_parser, whisper

(MAYA, _) = players_from_option("Maya,Ben")
LESSONS = {lesson.name: lesson for lesson in script_in(english()).lessons}


class Talk:
    """Each part of the latest JSON object is an attribute. `replies` has each one as it would be spoken."""

    def __init__(self, host, learners, seed=0):
        self.host, self.learners, self.replies, self.keys = host, learners, [], []
        self._reports = Reports()
        self.evening = Evening(host, remembering_parser(), whisper, self._reports, None, seed=seed)
        self.evening.has_a_clock = True
        self.evening.onlookers.append(self._note)
        self.said = self._whole(self.evening.open)

    def says(self, *lines):
        for text in lines:
            self.said = self._whole(lambda: self.evening.typed(text))  # noqa: B023
        return self.said

    def __getattr__(self, name):
        report = self._reports.all[-1]
        return (report | report["state"])[name]

    def _note(self, heard, step, said):
        self.replies += [" ".join(said)] * bool(said)
        self.keys += [each.key for each in step.lines]

    def _whole(self, act):
        since, self.keys = len(self.replies), []
        act()
        self.understood = self._reports.all[-1]["understood"]
        while self.evening.step.continues:
            self.evening.silence()
        self.evening.replied()
        return " ".join(self.replies[since:])


def rules_of(preset, **options):
    return Rules.model_validate(presets()[preset].model_dump() | options)


def coached(names="Maya,Dad", preset="classic", learners=None, *, dealt=True, **options):
    learners, players = learners or Learners(), players_from_option(names)
    rules = rules_of(preset, **options) if preset else None
    choices = Choices(presets(), players, players[0].name if dealt else None, rules)
    return Talk(CoachedHost(choices, learners, english()), learners)


def lesson(name=None, preset="classic", learners=None, player=MAYA, seed=1, **options):
    learners = learners or Learners()
    host = Lessons(
        learners, remembering_parser(), presets()[preset], seed, player=player, first=LESSONS.get(name), **options
    )
    return Talk(host, learners, seed)


def practice(seed=1, learners=None, player=MAYA, **wishes):
    learners = learners or Learners()
    return Talk(Practice(Wishes(presets(), player, **wishes), learners, english(), seed), learners, seed)


def right_answer(talk):
    """The words of the lesson's model answer."""
    sitting = talk.host._sitting
    return sitting.help(1)[0].about["text"]


def play_out(talk):
    """Finishes a practice game by saying whatever it is told to."""
    for _ in range(2000):
        if talk.over:
            return
        talk.says(talk.says("What do I do?").rpartition("Say: ")[2])
    raise AssertionError(talk.replies[-6:])
