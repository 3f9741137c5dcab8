"""Every example in the README and the manual is run, and every link and option in them exists."""

import doctest
import json
import re
import shlex
import shutil
from pathlib import Path

import cv2
import jsonschema
import pytest
import typer

from assistant.api import Referee
from assistant.cli.commands import app
from assistant.game.rules import Rules
from assistant.language.pack import LanguagePack, chosen_pack
from assistant.language.parser import Parser
from assistant.messages.observations import Context
from assistant.storage.home import Settings, default_settings
from assistant.storage.rules_files import load_rules
from assistant.storage.saved_format import Change
from assistant.toml_files import checked, read_toml
from simulation.camera.videos import MIDDLE, TableVideo

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("models/*/README.md")]
# These want a person, a device or a download, and have tests of their own. Here they are only parsed.
NOT_RUN = re.compile(r"doctor|demo|--camera|--board-lan")


def blocks(language):
    found = [each for page in PAGES for each in re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))]
    assert found
    return found


def commands():
    lines = (line for block in blocks("sh") for line in block.splitlines())
    return [found for line in lines if (found := re.match(r'(?:echo "(.*)" \| )?(?:gofish|script/run)\b([^#]*)', line))]


@pytest.mark.parametrize("talk", blocks("text"), ids=range(len(blocks("text"))))
def test_each_conversation_goes_as_it_is_written(talk):
    referee = Referee(["Maya", "Ben", "Grandpa"], first="Maya")
    said = re.findall(r"(?m)^> (.*)", talk)
    lines = (each for text in said for each in (f"> {text}", " ".join(referee.tell(text)["say"])))
    assert list(filter(None, lines)) == talk.splitlines()


def test_the_python():
    for block in blocks("pycon"):
        result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0))
        assert result.attempted and not result.failed


@pytest.mark.parametrize("command", commands(), ids=lambda found: found[2].strip() or "play")
def test_each_command(gofish, tmp_path, command):
    words = shlex.split(command[2])
    name, *options = words if words and not words[0].startswith("-") else ["play", *words]
    typer.main.get_command(app).commands[name].make_context(name, list(options))
    if NOT_RUN.search(command[2]):
        return
    if name == "see":
        (video := TableVideo()).lay("K", at=-1, place=MIDDLE)
        cv2.imwrite(str(tmp_path / "table.jpg"), video.frame(0))
        video.write(tmp_path / "game.mp4", 2)
    typed = [] if name == "see" else ["--input", "text", "--mute"]
    no_browser = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"), "")
    done = gofish.run(name, *options, *typed, typed=command[1] or "", env=no_browser)
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
    if command[1]:
        assert json.loads(done.stdout.splitlines()[-1]) in map(json.loads, blocks("json"))


def test_each_file(home, tmp_path):
    home.mkdir()
    for block in blocks("toml"):
        if "[[sentences]]" in block:
            with (shutil.copytree(chosen_pack().folder, tmp_path / "en") / "sentences.toml").open("a") as file:
                file.write(f"\n{block}")
            heard = Parser(LanguagePack(tmp_path / "en")).parse("Walk the plank!", Context((), Rules(), "reply"))
            assert (heard.readings[0].first.intent, heard.readings[0].gist) == ("go_fish", None)
        else:
            (home / "settings.toml").write_text(block)
            assert (
                load_rules(str(home / "settings.toml"), 2)
                if "--rules" in block
                else checked(Settings, default_settings().model_dump() | read_toml(home / "settings.toml"), home)
            )
    schema = json.loads((ROOT / "docs/step.schema.json").read_text())
    for block in blocks("json"):
        Change.model_validate_json(block) if '"keep"' in block else jsonschema.validate(json.loads(block), schema)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        if heading:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], target


def test_each_option_is_in_the_manual():
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    options = {each.opts[0] for command in typer.main.get_command(app).commands.values() for each in command.params}
    assert not {option for option in options if option.startswith("--") and not re.search(rf"{option}\b", manual)}
