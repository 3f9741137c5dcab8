"""No sentence is longer than 14 words, and no reply is longer than 8 seconds before the child gets a turn."""

import random
import re
from contextlib import closing

import pytest

from assistant.activities.teaching.pacing import MAX_REPLY_SECONDS, seconds_for
from assistant.language.pack import chosen_pack
from assistant.messages.meanings import Player
from assistant.speaking.sounds import GAP_SECONDS, RATE, chime
from assistant.speaking.voice import Voice
from benchmarks.teaching import course, three_games
from simulation.rig import PRESETS
from tests.support.learning import LESSONS, coached, lesson, play_out, practice, right_answer
from tests.teaching.test_questions import WORDINGS
from training.templates import any_sentence

MAX_WORDS = 14
# These stand for more than one word.
LONGER = {
    "a_rank": "a ten",
    "other_a_rank": "a ten",
    "cards": "two tens",
    "card": "the ten of clubs",
    "held": "a b, c d, e f and g h",
}


def sentences(text):
    return re.split(r"(?<=[.!?]) ", text)


def too_long(texts):
    return {each for text in texts for each in sentences(text) if len(each.split()) > MAX_WORDS}


def test_no_written_sentence_is_too_long():
    replies = chosen_pack().replies_in("teaching.toml").values()
    texts = [text for each in replies for text in (*each.say, each.one, each.zero, each.in_full, each.exact) if text]
    tasks = [task for each in LESSONS.values() for scene in each.scenes for task in scene.tasks]
    texts += [text for task in tasks for text in (task.say, task.hint, task.right, task.then, f"Say: {task.answer}")]
    assert len(texts) > 700
    assert not too_long(re.sub(r"\{(\w+)\}", lambda at: LONGER.get(at[1], "x"), text) for text in texts)


def muddled(talk, seed, players):
    """Says anything that the templates allow, which also shows that nothing said can crash it."""
    chance = random.Random(seed)
    for _ in range(150):
        if not talk.host.is_done:
            talk.says(chance.choice(["...", "Yes", "No", *(any_sentence(chance, players)[1] for _ in range(6))]))
            talk.says("Carry on" if talk.expects == "nothing" else "No" if "Stop the game?" in talk.said else "...")
            talk.session.choices()
    return talk.replies


@pytest.fixture(scope="module")
def replies():
    heard = set()
    for seed, preset in enumerate(PRESETS):
        heard.update(reply for game in three_games(preset, seed) for reply in game.replies)
        heard.update(course(preset, seed)[1])
        game = practice(seed, rules=coached(preset=preset).host.rules, opponents=4 - seed, teach=True)
        play_out(game)
        table = coached("Alexandra,Grandpa,Benjamin,Maya,Leo", preset, dealt=bool(seed))
        for talk in (table, practice(seed, opponents=2), lesson("cards", preset)):
            talk.says(*WORDINGS, "What are our rules?", "Help")
            heard.update(muddled(talk, seed, [each.name for each in talk.host.table.players]))
        heard.update(game.replies)
    return heard


def test_no_spoken_sentence_is_too_long(replies):
    assert len(replies) > 1000
    assert not too_long(replies)


def test_no_reply_lasts_too_long_in_the_real_voice(replies):
    sound_seconds = len(chime("book").samples) / RATE + GAP_SECONDS
    likeliest = {*sorted(replies, key=seconds_for)[-60:], *sorted(replies, key=len)[-60:]}
    with closing(Voice()) as voice:
        lengths = {text: len((audio := voice.render(text)).samples) / audio.rate for text in likeliest}
    assert not {text: seconds for text, seconds in lengths.items() if seconds + sound_seconds > MAX_REPLY_SECONDS}


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", LESSONS)
def test_no_lesson_has_to_be_cut_into_parts(name, preset):
    child = lesson(name, preset, player=Player("Alexandra"))
    while child.session.step.lesson and child.session.step.lesson.step < child.session.step.lesson.steps:
        count = len(child.replies)
        assert child.says(right_answer(child)) == child.replies[count]
