"""Results can be put right, unfinished games come back, and no file is overwritten."""

import shutil
import subprocess

import cv2
import pytest

from assistant.api import Referee
from assistant.storage.progress_file import ProgressFile
from simulation.camera.deck import held_up
from simulation.command import GOFISH, TYPED
from tests.support.sound import SHORT_DECK, SHORT_GAME

TWO = ("--players", "Maya,Ben")
STARTED = (*TWO, "--first", "Maya", "--rules", "short.toml", *TYPED)
WHOLE_GAME, HALF_A_GAME = "\n".join(SHORT_GAME), "\n".join(SHORT_GAME[:4])
OFFER = "Shall we finish it?"


@pytest.fixture(autouse=True)
def short_deck(tmp_path):
    (tmp_path / "short.toml").write_text(SHORT_DECK)


@pytest.fixture
def ended(tmp_path):
    referee = Referee(["Maya", "Ben"], first="Maya", rules=tmp_path / "short.toml")
    assert [referee.tell(line) for line in SHORT_GAME][-1]["state"]["winners"] == ["Maya"]
    return referee


def history(gofish):
    return [(game["number"], game["over"], game["score"]) for game in gofish.objects("history", "--json")[0]["games"]]


class TestAFinishedGame:
    @pytest.mark.parametrize(
        "between",
        [["No, Ben won"], ["No, wait"], ["No"], ["Stop"], ["Yes"], ["Yes", "Ben deals", "Ready", "Undo", "Undo"]],
        ids=str,
    )
    def test_its_last_move_can_be_undone(self, ended, between):
        for line in between:
            ended.tell(line)
        assert ended.tell("Undo")["understood"] == {"intent": "undo"}
        assert (ended.state["over"], ended.state["score"]) == (False, {"Maya": 2, "Ben": 0})
        assert ended.tell(SHORT_GAME[-1])["state"]["winners"] == ["Maya"]

    @pytest.mark.parametrize("words", ["No, Ben won", "No, wait", "No, hang on a minute", "No, that can't be right"])
    def test_an_objection_does_not_end_the_evening(self, ended, words):
        assert ended.tell(words)["expects"] != "nothing"

    @pytest.mark.parametrize("words", ["No", "No thanks", "Nope"])
    def test_a_plain_no_does(self, ended, words):
        assert ended.tell(words)["say"] == ["Thanks for playing!"]

    @pytest.mark.parametrize("between", [["No"], ["Yes"], ["Yes", "Maya deals", "Ready"]], ids=str)
    def test_a_book_can_change_hands(self, ended, between):
        for line in between:
            ended.tell(line)
        assert ended.tell("That book is Ben's")["state"]["score"] == {"Maya": 2, "Ben": 1}

    def test_not_once_the_next_has_a_move(self, ended):
        for line in ("Yes", "Maya deals", "Ready", "Maya, any tens?", "Undo", "Undo", "Undo", "Undo", "Undo"):
            assert ended.tell(line)["state"]["score"] == {"Maya": 0, "Ben": 0}

    def test_the_correction_goes_into_its_own_save(self, gofish):
        gofish.objects(*STARTED, typed=f"{WHOLE_GAME}\nYes\nMaya deals\nReady\nThat book is Ben's\nNo")
        assert history(gofish) == [(1, True, {"Maya": 2, "Ben": 1})]

    @pytest.mark.parametrize("is_another_dealt", [False, True])
    def test_it_can_be_corrected_after_closing(self, gofish, is_another_dealt):
        gofish.objects(*STARTED, typed=f"{WHOLE_GAME}\nNo")
        if is_another_dealt:
            gofish.objects(*STARTED)
        recorded = gofish.objects("resume", *TYPED, "--record", "report", typed="That book is Ben's")
        assert history(gofish) == [(1, True, {"Maya": 2, "Ben": 1})]
        assert gofish.objects("--input", "report", "--mute", "--json") == recorded


class TestAnUnfinishedGame:
    @pytest.fixture(autouse=True)
    def left(self, gofish, short_deck):
        return gofish.objects(*STARTED, typed=f"{HALF_A_GAME}\nStop the game\nYes")[-1]["state"]

    def test_one_that_was_only_dealt_does_not_hide_it(self, gofish, left):
        (opening,) = gofish.objects(*STARTED)
        assert OFFER not in opening["say"]
        assert gofish.objects("resume", *TYPED)[0]["state"] == left

    @pytest.mark.parametrize(
        ("options", "before"), [(TWO, []), (("--players", "ben,MAYA"), []), ((), ["Yes"]), ((), ["No", "Ben and Maya"])]
    )
    def test_it_is_offered_to_the_same_table(self, gofish, left, options, before):
        lines = "\n".join([*before, "Yes", "Yes, two"])
        *_, offer, resumed, last = gofish.objects(*options, *TYPED, "--record", "report", typed=lines)
        assert (offer["say"][-2:], resumed["state"]) == (["Maya has one book and Ben has none.", OFFER], left)
        assert [number for number, *_ in history(gofish)] == [1]
        assert gofish.objects("resume", *TYPED)[0]["state"] == last["state"] != left
        assert gofish.objects("--input", "report", "--mute", "--json")[-1] == last

    def test_it_is_not_offered_to_another(self, gofish):
        assert OFFER not in gofish.objects("--players", "Maya,Ben,Grandpa", *TYPED)[0]["say"]

    @pytest.mark.parametrize("answer", ["No\nNo\n", ""], ids=["turned down", "played past"])
    def test_it_outlasts_another_game_and_opens_by_its_number(self, gofish, left, answer):
        lines = f"{answer}Ben deals\nReady\n{WHOLE_GAME}"
        assert gofish.objects(*TWO, "--rules", "short.toml", *TYPED, typed=lines)[-1]["state"]["over"]
        assert OFFER not in gofish.objects(*TWO, *TYPED)[0]["say"]
        assert "To finish a game: gofish resume 1" in gofish.run("history").stdout
        assert gofish.objects("resume", "1", *TYPED)[0]["state"] == left
        assert gofish.objects("resume", "2", *TYPED)[0]["state"]["winners"] == ["Maya"]
        assert "from 1 to 2" in gofish.refusal("resume", "3", *TYPED)


def test_progress_that_is_damaged_twice_is_kept_twice(home):
    home.mkdir()
    for text in ("first", "second"):
        (home / "progress.json").write_text(text)
        ProgressFile()
    assert {each.read_text() for each in home.glob("*.damaged")} == {"first", "second"}


@pytest.mark.parametrize("photos", [["b.jpg"], ["b.jpg", "c.jpg"]], ids=len)
def test_a_drawing_replaces_only_an_earlier_drawing(gofish, tmp_path, photos):
    for name in ("a.jpg", *photos):
        cv2.imwrite(str(tmp_path / name), held_up("9", "clubs"))
    before = {each.name: each.read_bytes() for each in tmp_path.glob("*.jpg")}
    done = gofish.run("see", "--draw", "a.jpg", *photos)
    assert (done.returncode, "would overwrite a.jpg" in done.stderr) == (1, True)
    assert {each.name: each.read_bytes() for each in tmp_path.glob("*.jpg")} == before
    assert [gofish.run("see", "--draw", "marked.png", *photos).returncode for _ in range(2)] == [0, 0]


@pytest.mark.skipif(not shutil.which("unshare"), reason="It takes away root's right to read anything.")
@pytest.mark.parametrize(
    "command", [STARTED, ("history",), ("resume", *TYPED), ("learn", "--list")], ids=lambda each: each[0]
)
def test_a_folder_that_cannot_be_read_gets_one_message(home, tmp_path, command):
    home.mkdir(0)
    done = subprocess.run(
        ["unshare", "--user", GOFISH, *command], cwd=tmp_path, input="", capture_output=True, text=True
    )
    home.chmod(0o700)
    (message,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{home} can't be opened: Permission denied" in message
