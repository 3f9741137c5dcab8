"""Wires up `gofish learn` and `gofish practice`, which are for one player."""

import json
import random
from contextlib import closing
from dataclasses import dataclass, replace

from assistant.activities.table_game import Hosting
from assistant.activities.teaching.lessons.host import Lessons
from assistant.activities.teaching.lessons.script import Lesson, script_in
from assistant.activities.teaching.practice.host import Practice, Wishes
from assistant.activities.teaching.progress import Level
from assistant.cli.decks import to_play_with
from assistant.cli.doctor.first_run import ready_to_listen
from assistant.errors import GofishError
from assistant.language.names import player_from_option
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.language.text import printable, words
from assistant.messages.meanings import Player
from assistant.session.autosave import Autosave
from assistant.session.table_options import choices_for
from assistant.session.wiring import DeviceOptions, Extras, wired
from assistant.storage.home import NO_CAMERA, remembered_table
from assistant.storage.progress_file import ProgressFile
from assistant.storage.rules_files import load_rules, presets
from assistant.storage.saved_format import Options


@dataclass(frozen=True)
class OnePlayerOptions:
    """The options that both commands have."""

    player: str | None
    rules: str | None
    seed: int | None
    options: Options
    devices: DeviceOptions


def learn(given: OnePlayerOptions, lesson: str | None) -> None:
    parser, progress, seed = Parser(chosen_pack()), ProgressFile(), _seed(given)
    rules = load_rules(given.rules or remembered_table(set(presets())).preset or "classic", 2)
    _, pictures = to_play_with(given.options.deck)
    player, first = _player(given), _lesson_called(lesson) if lesson else None
    has_a_camera = (given.options.camera or NO_CAMERA).casefold() != NO_CAMERA
    host = Lessons(
        progress.learners, parser, rules, seed, player=player, first=first, has_a_camera=has_a_camera, pictures=pictures
    )
    _run(host, parser, given, Extras(progress=progress, seed=seed, reads_held_cards=True))


def practise(given: OnePlayerOptions, opponents: int | None, level: Level | None, *, teach: bool) -> None:
    parser, progress, seed, seats = Parser(chosen_pack()), ProgressFile(), _seed(given), 1 + (opponents or 1)
    rules = load_rules(given.rules, seats) if given.rules else None
    if rules:
        rules.check_deal(seats)
    host = Practice(
        Wishes(presets(), _player(given), teach, rules, opponents, level, to_play_with(given.options.deck)[1]),
        progress.learners,
        parser.pack,
        seed,
    )
    _run(host, parser, given, Extras(progress=progress, seed=seed))


def list_lessons(*, as_json: bool) -> None:
    learners = [each for each in ProgressFile().learners.players if each.lessons or each.places]
    lessons = [
        {
            "number": number,
            "name": lesson.name,
            "title": lesson.title,
            "finished": [each.name for each in learners if each.lessons.get(lesson.name)],
            "begun": [each.name for each in learners if each.places.get(lesson.name)],
        }
        for number, lesson in enumerate(script_in(chosen_pack()).lessons, start=1)
    ]
    if as_json:
        print(json.dumps({"lessons": lessons}))
        return
    for each in lessons:
        notes = [
            f" {word} by {', '.join(names)}."
            for word in ("Finished", "Begun")
            if isinstance(names := each[word.lower()], list) and names
        ]
        print(printable(f"{each['number']}. {each['name']}: {each['title']}.{''.join(notes)}"))


def _lesson_called(name: str) -> Lesson:
    lessons = script_in(chosen_pack()).lessons
    for number, lesson in enumerate(lessons, start=1):
        if words(name) in (words(lesson.name), words(lesson.title), (str(number),)):
            return lesson
    names = ", ".join(lesson.name for lesson in lessons)
    raise GofishError(f"There is no lesson {name[:40]!r}. Use a number from 1 to {len(lessons)}, or one of: {names}.")


def _player(given: OnePlayerOptions) -> Player | None:
    return None if given.player is None else player_from_option(given.player)


def _seed(given: OnePlayerOptions) -> int:
    return random.randrange(1, 2**31) if given.seed is None else given.seed


def _run(host: Hosting, parser: Parser, given: OnePlayerOptions, extras: Extras) -> None:
    """A real game may follow, from the home screen."""
    _, pictures = to_play_with(given.options.deck)
    choices = choices_for(None, None, given.rules, parser, remembered_table(set(presets())), pictures)
    autosave = Autosave(given.options.model_copy(update={"camera": None}))
    with (
        closing(autosave),
        ready_to_listen(given.options, given.devices),
        wired(host, parser, given.options, given.devices, replace(extras, autosave=autosave, choices=choices)) as (
            session,
            loop,
        ),
    ):
        session.open()
        loop.run()
