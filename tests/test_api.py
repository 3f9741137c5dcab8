import pytest

from assistant.api import GofishError, Referee
from simulation.command import DEALT, TYPED
from tests.support.sound import english, saved

LINES = ["Ben, any tens?", "Ben: Go fish", "...", "Lovely weather", "Undo"]


def test_it_gives_what_the_command_gives_and_touches_nothing(gofish, home, capfd):
    referee = Referee(["Maya", "Ben", "Grandpa"], first="Maya")
    replies = [referee.opening, *map(referee.tell, LINES)]
    assert (home.exists(), capfd.readouterr()) == (False, ("", ""))
    assert replies == gofish.objects(*DEALT, *TYPED, typed="\n".join(LINES))
    referee.state["hands"].clear()
    assert (referee.state, referee.expects) == (replies[-1]["state"], "reply")


def test_it_hears_a_recording_but_words_never_name_a_file(whisper_engine, tmp_path):
    referee, path = Referee(["Maya", "Ben"], first="Maya"), saved(tmp_path / "a.wav", english("Ben, any tens?"))
    assert referee.tell(f"Maya: @{path}")["understood"] is None
    assert referee.hear(path)["understood"] == {"intent": "ask", "player": "Ben", "rank": "10"}


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: Referee(["Maya"]), "2 to 5 players"),
        (lambda: Referee(["Maya", "Ben"], first="Zed"), "Use one of Maya, Ben"),
        (lambda: Referee(rules="poker"), "classic, ocean, pairs"),
        (lambda: Referee().tell("x" * 3000), "2000 characters"),
        (lambda: Referee().hear("missing.wav"), "can't be read"),
    ],
)
def test_bad_input_names_its_fix(act, words):
    with pytest.raises(GofishError, match=words):
        act()
