"""Runs the main jobs from an environment in which gofish is installed. script/check-install calls it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from importlib.metadata import distributions
from pathlib import Path

import cv2

from simulation.camera.deck import held_up
from simulation.command import DEALT, TYPED, Running
from tests.support.sound import SHORT_DECK, SHORT_GAME


def check_what_is_installed(environment):
    (packages,) = environment.glob("lib/python*/site-packages")
    installed = {each.name.lower(): each for each in distributions(path=[str(packages)])}
    assert "torch" not in installed
    for name, each in installed.items():
        about = each.metadata
        declared = [
            about.get("License-Expression", ""),
            about.get("License", "")[:100],
            *about.get_all("Classifier", []),
        ]
        assert not re.search(r"(?<!L)GPL|GNU (Affero )?General", " ".join(declared)), name
    tops = {file.parts[0] for file in installed["gofish"].files if not file.parts[0].endswith((".dist-info", ".."))}
    assert tops == {"assistant"}, tops


def check_the_main_jobs(gofish, folder):
    env = os.environ | {"GOFISH_HOME": folder, "PYTHONPATH": "", "DISPLAY": "", "WAYLAND_DISPLAY": "", "BROWSER": ""}

    def printed(*arguments, typed=""):
        command = [gofish, *arguments]
        return subprocess.run(
            command, input=typed, cwd=folder, env=env, text=True, stdout=subprocess.PIPE, check=True
        ).stdout

    assert re.fullmatch(r"gofish \d+\.\d+\.\d+\n", printed("--version"))
    Path(folder, "short.toml").write_text(SHORT_DECK)
    short = ("--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml")
    assert "Maya wins with three books!" in printed(*short, *TYPED, typed="\n".join(SHORT_GAME))
    assert json.loads(printed("demo", "--mute", "--json").splitlines()[-1])["state"]["over"]
    cv2.imwrite(f"{folder}/nine.png", held_up("9", "clubs"))
    assert printed("see", "nine.png") == "nine.png: 9 of clubs.\n"

    game = Running([gofish, *DEALT, *TYPED, "--board-port", "0"], folder, env, subprocess.PIPE)
    try:
        address = game.process.stderr.readline().decode().split()[-1]
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with browser.open(address) as page, browser.open(f"{address}page/board/main.js") as script:
            assert b'src="page/board/main.js"' in page.read()
            assert b"import " in script.read()
    finally:
        game.kill()


if __name__ == "__main__":
    check_what_is_installed(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as scratch:
        check_the_main_jobs(f"{sys.argv[1]}/bin/gofish", scratch)
    print(f"Installed in {Path(sys.argv[1]).name}: a game, the demo, a photo and the board all work.")
