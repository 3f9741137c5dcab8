"""A coached game, a lesson or a practice game, talked to in plain text."""

from assistant.activities.setup.plan import Choices
from assistant.activities.teaching.coach import CoachedHost
from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.lessons.script import script_in
from assistant.activities.teaching.practice.host import Practice, Wishes
from assistant.activities.teaching.progress import Learners
from assistant.game.rules import Rules
from assistant.language.names import players_from_option
from assistant.language.pack import chosen_pack
from assistant.session.session import Session
from assistant.storage.rules_files import presets
from simulation.rig import Reports, remembering_parser, whisper

(MAYA, _) = players_from_option("Maya,Ben")
LESSONS = {lesson.name: lesson for lesson in script_in(chosen_pack()).lessons}


class Talk:
    """Each part of the latest JSON object is an attribute. `replies` has each one as it would be spoken."""

    def __init__(self, host, learners, seed=0, **options):
        self.host, self.learners, self.replies, self.keys = host, learners, [], []
        self._reports = Reports(self._note)
        self.session = Session(
            host, remembering_parser(), whisper, [self._reports], seed=seed, has_a_clock=True, **options
        )
        self.said = self._whole(self.session.open)

    def says(self, *lines):
        for text in lines:
            self.said = self._whole(lambda: self.session.typed(text))  # noqa: B023
        return self.said

    def __getattr__(self, name):
        report = self._reports.all[-1]
        return (report | report["state"])[name]

    def _note(self, shown):
        step, said = shown.step, shown.said
        self.replies += [" ".join(said)] * bool(said)
        self.keys += [each.key for each in step.lines]

    def _whole(self, act):
        since, self.keys = len(self.replies), []
        act()
        self.understood = self._reports.all[-1]["understood"]
        while self.session.step.continues:
            self.session.silence()
        self.session.replied()
        return " ".join(self.replies[since:])


def rules_of(preset, **options):
    return Rules.model_validate(presets()[preset].model_dump() | options)


def coached(names="Maya,Dad", preset="classic", learners=None, *, dealt=True, **options):
    learners, players = learners or Learners(), players_from_option(names)
    rules = rules_of(preset, **options) if preset else None
    choices = Choices(presets(), players, players[0].name if dealt else None, rules)
    return Talk(CoachedHost(choices, learners, chosen_pack()), learners)


def lesson(name=None, preset="classic", learners=None, player=MAYA, seed=1, **options):
    learners = learners or Learners()
    host = Lessons(
        learners, remembering_parser(), presets()[preset], seed, player=player, first=LESSONS.get(name), **options
    )
    return Talk(host, learners, seed, reads_held_cards=options.get("has_a_camera", False))


def practice(seed=1, learners=None, player=MAYA, **wishes):
    learners = learners or Learners()
    return Talk(Practice(Wishes(presets(), player, **wishes), learners, chosen_pack(), seed), learners, seed)


def right_answer(talk):
    """The words of the lesson's model answer."""
    sitting = talk.host.sitting
    return sitting.help(1)[0].about["text"]


def play_out(talk):
    """Finishes a practice game by saying whatever it is told to."""
    for _ in range(2000):
        if talk.over:
            return
        talk.says(talk.says("What do I do?").rpartition("Say: ")[2])
    raise AssertionError(talk.replies[-6:])
