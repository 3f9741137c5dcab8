"""Seeded runs over the parsers that are our own. Each input is taken, or refused with a message."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.api import Referee
from assistant.devices.files.lines import spoken_lines
from assistant.errors import GofishError
from assistant.game.rules import Rules
from assistant.referee.replies import retelling
from assistant.session.autosave import Autosave
from assistant.session.session import Session
from assistant.storage import saves
from assistant.storage.home import Settings
from assistant.storage.progress_file import ProgressFile
from assistant.storage.rules_files import load_rules, presets
from assistant.storage.saved_format import Options
from assistant.storage.settings_file import settings_and_problems
from simulation.rig import NAMES, PRESETS, Reports, dealt_game, remembering_parser, whisper
from tests.support.learning import lesson, practice
from training.templates import any_sentence

RELEASED = Path(__file__).with_name("app") / "saves"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    5,
    99,
    10**30,
    1.5,
    "",
    "Maya",
    "Ben",
    "Zed",
    "10",
    "K",
    "x" * 300,
    [],
    {},
    ["K"],
]
VALUES = st.sampled_from([*ODD_VALUES[1:-3], "asked", "reminders", ["2", "2"], [2, "j"], ["whale", "crab"], [[]]])
ROUNDS = 150


def toml_of(fields):
    keys = st.sampled_from([*fields, "preset", "nonsense"])
    pairs = st.builds(lambda key, value: f"{key} = {json.dumps(value)}", keys, VALUES)
    return st.lists(pairs | st.text(max_size=12), max_size=4).map("\n".join)


def mutated(value, chance):
    """With one part swapped for an odd one, dropped or doubled."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.05:
        return chance.choice(ODD_VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (odds := chance.random()) < 0.08:
        del value[key]
    elif odds < 0.16 and isinstance(value, list):
        value.insert(chance.randrange(len(value)), value[key])
    else:
        value[key] = mutated(value[key], chance)
    return value


@settings(max_examples=80)
@given(st.lists(st.text(max_size=40), max_size=3), st.randoms(use_true_random=False))
def test_sentences(noise, chance):
    referee = Referee(["Maya", "Ben", "Jack"], first="Maya")
    for _ in range(4):
        words = [*any_sentence(random.Random(chance.random()), ["Maya", "Ben", "Jack"])[1].split(), *noise]
        reply = referee.tell(" ".join(chance.sample(words, len(words)) if chance.random() < 0.3 else words))
        assert json.loads(json.dumps(reply)) == reply
        assert all(count is None or 0 <= count <= 52 for count in reply["state"]["hands"].values())


@given(st.binary(max_size=300), st.integers(1, 40))
def test_transcripts_in_pieces_of_any_size(data, size):
    pieces = [data[at : at + size] for at in range(0, len(data), size)]
    assert all(each and "\n" not in each for each in spoken_lines(lambda _: pieces.pop(0) if pieces else b""))


@settings(max_examples=ROUNDS)
@given(toml_of(Rules.model_fields))
def test_rules(tmp_path, text):
    (path := tmp_path / "ours.toml").write_text(text, errors="replace")
    with suppress(GofishError):
        load_rules(str(path), 3)
        assert Referee(["Maya", "Ben", "Jo"], first="Maya", rules=path).tell("What are our rules?")["say"]


@given(toml_of(Settings.model_fields))
def test_settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, errors="replace")
    assert 0 <= settings_and_problems()[0].volume <= 2


@pytest.mark.parametrize("name", ["version-1.jsonl", "version-2.jsonl"])
def test_saved_games(tmp_path, name):
    lines, opened = (RELEASED / name).read_text().splitlines(), 0
    for seed in range(ROUNDS):
        chance, changed = random.Random(seed), list(lines)
        at = chance.choice([0, chance.randrange(len(lines)), chance.randrange(len(lines))])
        changed[at] = json.dumps(mutated(json.loads(lines[at]), chance))
        (path := tmp_path / "game.jsonl").write_text("\n".join(changed))
        try:
            game = saves.read_game(path, will_go_on=False)
        except GofishError:
            continue
        for entry in game.referee.position.log.entries_after(0):
            retelling.retold(entry)
        host = Host(Choices(presets(), rules=game.file.header.rules, remembered=game.file.header.table), game.referee)
        session = Session(host, remembering_parser(), whisper, [Reports()])
        session.open()
        for text in ("Catch me up", "Ben", "Go fish", "Ben, any tens?", *["Undo"] * 30):
            session.typed(text)
        opened += 1
    assert ROUNDS / 2 < opened < ROUNDS


def test_progress(home):
    home.mkdir()
    for seed in range(ROUNDS // 2):
        changed = mutated(json.loads((RELEASED / "home-1/progress.json").read_text()), random.Random(seed))
        (home / "progress.json").write_text(json.dumps(changed))
        assert lesson(learners=ProgressFile().learners).says("Queen")
        assert practice(learners=ProgressFile().learners).says("Yes", "What do I do?")


def test_whatever_is_said_the_save_reads_back_whole():
    for seed in range(12):
        chance, autosave = random.Random(seed), Autosave(Options())
        session, _ = dealt_game(presets()[PRESETS[seed % 3]], NAMES[:3], autosave, remembering_parser())
        for _ in range(60):
            session.typed(chance.choice([any_sentence(chance, NAMES[:3])[1]] * 5 + ["I have 5000", "A joker"]))
        game = saves.read_game(autosave.path)
        assert (game.warnings, game.referee.state) == ((), session.host.referee.state)
