import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

import assistant
from assistant.game.rules import Rules
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.observations import Context


def test_every_reply_that_the_code_names_is_in_the_file():
    source = "".join(path.read_text() for path in Path(assistant.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'\b(?:line|_?say|say_in_full)\(\s*"(\w+)"', source))
    assert len(named) > 50
    assert named <= chosen_pack().replies.replies.keys()


@given(
    st.text(max_size=200) | st.lists(st.sampled_from(sorted(chosen_pack().automaton.spellings))).map(" ".join),
    st.booleans(),
)
def test_any_text_gives_readings_that_name_only_real_players(text, sitting_down):
    context = Context((Player("Maya"), Player("Ben")), Rules(), sitting_down=sitting_down)
    for reading in Parser(chosen_pack()).parse(text, context, typed=True).readings:
        assert {intent.player for intent in reading.meanings} <= {None, "Maya", "Ben"}
