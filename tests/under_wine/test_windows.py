"""The Windows build, with Windows' own Python and wheels."""

import json
import os
import queue
import shutil
import subprocess
import urllib.request
from contextlib import suppress
from pathlib import Path

import cv2
import pytest
from websockets.sync.client import connect

from simulation.camera.deck import held_up
from simulation.command import DEALT, TYPED
from tests.support.media import encoded
from tests.support.room import say, start
from tests.support.sound import SHORT_DECK, SHORT_GAME, english
from tests.support.terminal import DOWN, Terminal

ROOT = Path(__file__).parents[2]


@pytest.mark.usefixtures("reads_back")
def test_a_typed_game_with_accented_names(gofish, tmp_path):
    (tmp_path / "règles.toml").write_text(SHORT_DECK, "utf-16")
    lines = "\r\n".join(SHORT_GAME).replace("Ben", "Zoë")
    options = (
        "--players",
        "Małgosia,Zoë",
        "--first",
        "Małgosia",
        "--rules",
        "règles.toml",
        "--input",
        "text",
        "--mute",
    )
    printed = gofish.run(*options, typed=lines.encode("cp1252")).stdout
    assert "Małgosia asks Zoë for tens." in printed
    assert "Małgosia wins with three books!" in printed


def test_a_kill_and_resume(gofish):
    game = gofish.start(*DEALT, *TYPED)
    last = [game.next_object(), *map(game.tell, ("Ben, any tens?", "Yes, two", "Grandpa, any fours?"))][-1]
    game.kill()
    resumed, undone = gofish.objects("resume", *TYPED, typed="Undo")
    assert (resumed["state"], undone["state"]["ask"]) == (last["state"], None)


def test_hear(gofish, tmp_path):
    encoded(tmp_path / "mémo.m4a", english("Ben, may I have your tens?"), "aac")
    (heard,) = gofish.objects("hear", "--players", "Maya,Ben", "--json", "mémo.m4a")
    assert heard["understood"] == {"intent": "ask", "player": "Ben", "rank": "10"}


def test_see(gofish, tmp_path):
    cv2.imwrite(str(tmp_path / "trèfle.png"), held_up("9", "clubs"))
    assert gofish.run("see", "--draw", "marked.jpg", "trèfle.png").stdout == "trèfle.png: 9 of clubs.\r\n"
    assert cv2.imread(str(tmp_path / "marked.jpg")).shape == held_up("9", "clubs").shape


def test_the_board(gofish):
    game = gofish.start(*DEALT, *TYPED, "--board-port", "0")
    address = game.process.stderr.readline().decode().split()[-1]
    game.next_object()
    game.tell("Ben, any tens?")
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with browser.open(address) as page, browser.open(f"{address}page/board/main.js") as script:
        assert b'src="page/board/main.js"' in page.read()
        assert script.headers.get_content_type() == "text/javascript"
    with connect(f"ws{address.removeprefix('http')}views", proxy=None) as views:
        view = json.loads(views.recv())
    go_fish = next(each["id"] for each in view["choices"] if each["label"] == "Go fish")
    press = json.dumps({"button": go_fish}).encode()
    browser.open(urllib.request.Request(f"{address}press", press, {"Content-Type": "application/json"})).close()
    assert game.next_object()["understood"] == {"intent": "go_fish"}


@pytest.mark.usefixtures("reads_back")
def test_the_console_takes_accents_arrows_and_ctrl_c(gofish):
    options = ("--players", "Maya,Noà", "--first", "Maya", "--input", "text", "--mute", "--plain")
    # Wine learns of Ctrl-C only from a terminal that is its own.
    with Terminal(*options, program=("setsid", "--ctty", "--wait", *gofish.program)) as terminal:
        terminal.press("", until="starts.")
        terminal.press("Noà, any tens?\r", until="asks")
        assert "Noà" in terminal.press("", until="tens.")
        terminal.press(DOWN, until="fish")
        terminal.press("\x03", until="resume")
        assert terminal.process.wait(60) == 130


@pytest.fixture
def fresh_wine():
    """Wine keeps to the sound server that it first met."""
    subprocess.run(["wineserver", "-k"])
    subprocess.run(["wineserver", "-w"])


@pytest.mark.usefixtures("reads_back")
def test_a_spoken_game_through_mme(gofish, room, fresh_wine, tmp_path):
    (tmp_path / "short.toml").write_text(SHORT_DECK)
    referee = start(gofish, room, "--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml")
    for line in SHORT_GAME:
        reply, sound = say(room, referee, english(line))
        assert reply["understood"], (line, reply)
        assert sound.any()
    # A line with a pause in it may be taken in two parts, and then there are more objects than lines.
    with suppress(queue.Empty):
        while not reply["state"]["over"]:
            reply = referee.next_object()
    assert reply["state"]["winners"] == ["Maya"], [(each["heard"], each["say"]) for each in referee.seen]


def test_a_private_hand_stays_in_the_earphones(gofish, room, fresh_wine, home):
    room.plug_in("buds")
    # Wine's usual output is only a stand-in, so the loudspeaker has to be named.
    home.mkdir()
    (home / "settings.toml").write_text('speaker = "Null Output"')
    options = ("--players", "Grandma,Ben", "--first", "Ben", "--earphones", "Grandma=buds")
    game = gofish.start(*options, *TYPED, env=room.env)
    room.wait_for_sound(0, "buds")
    assert not room.heard().any()
    game.kill()


def test_a_missing_visual_cpp_runtime_gets_one_message_with_the_fix(gofish, tmp_path):
    without = {"WINEDLLOVERRIDES": f"{os.environ['WINEDLLOVERRIDES']};msvcp140,msvcp140_1="}
    assert "vc_redist.x64.exe" in gofish.refusal("hear", "ask.wav", env=without)
    for name in ("script", "pyproject.toml"):
        (shutil.copytree if name == "script" else shutil.copy)(ROOT / name, tmp_path / name)
    gofish.program = ("wine", "cmd", "/c", r"script\run.cmd")
    assert "vc_redist.x64.exe" in gofish.refusal("--version", env=without)
    assert "gofish needs Python" in gofish.refusal("--version", env={"WINEPATH": ""})
