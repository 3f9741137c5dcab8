"""A position holds all that the referee knows."""

import copy
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.language.typed import typed_utterance
from assistant.messages.observations import Silence, Utterance
from assistant.referee.observing import observe
from assistant.referee.referee import Referee
from tests.support.table import Table

LINES = [
    *("Ben, any tens?", "Ben", "Do you have any", "Tens", "Ben, any zzz?", "Any kings?", "Grandpa: Maya, any fives?"),
    *("Go fish", "No", "Yes", "Yes, two", "Here you go", "I got it", "I have a book", "No, I said nines"),
    *("Ben had a ten", "Undo", "Say that again", "Pause", "Carry on", "Stop the game", "Never mind", "..."),
]


def observed(table, text):
    return Silence() if text == "..." else typed_utterance(table.parser, text, table.host.context)


def shown(step):
    return step.lines, step.understood, step.guess, step.expects, step.flags, step.sound, step.patience_seconds


@settings(max_examples=80)
@given(st.lists(st.sampled_from(LINES), max_size=12), st.lists(st.sampled_from(LINES), min_size=1, max_size=6))
def test_a_copied_position_gives_the_same_replies(before, after):
    (table := Table()).start("Maya", "Ben", "Grandpa")
    table.says(*before)
    twin = Referee(copy.copy(table.host.referee.position))
    for text in after:
        observation = observed(table, text)
        # Trying every reading first must leave no trace.
        list(observe(twin.position, observation, table.manner))
        assert shown(twin.observe(observation, table.manner)) == shown(
            table.host.referee.observe(observation, table.manner)
        )


def test_a_copy_remembers_half_an_ask(three):
    three.says("Grandpa")
    step = Referee(three.host.referee.position).observe(observed(three, "Do you have any tens?"), three.manner)
    assert (step.state.ask.target, step.state.ask.rank) == ("Grandpa", "10")


def test_each_reading_that_fits_gives_a_weighted_position(three):
    ben, grandpa = (observed(three, f"{name}, any tens?").readings[0] for name in ("Ben", "Grandpa"))
    rivals = Utterance("", (replace(ben, log_probability=-0.2), replace(grandpa, log_probability=-0.6)))
    results = observe(three.host.referee.position, rivals, three.manner)
    assert [(each.position.state.ask.target, each.log_probability) for each in results] == [
        ("Ben", -0.2),
        ("Grandpa", -0.6),
    ]
