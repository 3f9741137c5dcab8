"""A rules file, the settings and a transcript, as people and their editors save them."""

import io
import itertools

import pytest

from assistant.devices.files.lines import spoken_lines
from assistant.devices.files.transcript import check_input_file, events_in_a_file
from assistant.errors import GofishError
from assistant.files import decode_text
from assistant.storage.rules_files import load_rules
from assistant.storage.settings_file import settings_and_problems, write_setting

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SAVED_AS = pytest.mark.parametrize(
    ("encoding", "line_end"), list(itertools.product(ENCODINGS, ("\n", "\r\n", "\r"))), ids=repr
)


@SAVED_AS
def test_rules(tmp_path, encoding, line_end):
    text = "# Règles de Zoë\nhand_size\u00a0= 3\npictures = [\u201cwhale\u201d, \u201ccrab\u201d, \u2018pike\u2019]"
    (tmp_path / "ours.toml").write_text(text, encoding, newline=line_end)
    rules = load_rules(str(tmp_path / "ours.toml"), 2)
    assert (rules.hand_size, rules.deck) == (3, ("whale", "crab", "pike"))


def test_an_example_pasted_from_the_manual_with_a_word_in_capitals(tmp_path):
    (tmp_path / "ours.toml").write_text('```toml\nturn_passes_to = "Asked."\n```\n')
    assert load_rules(str(tmp_path / "ours.toml"), 2).turn_passes_to == "asked"


@SAVED_AS
@pytest.mark.parametrize("wrong_line", ["", "volume = loud\n"])
def test_settings_are_read_and_changed(home, encoding, line_end, wrong_line):
    home.mkdir()
    text = f"# Chez Zoë\n'words_per_minute' = 120\n{wrong_line}[say_as]\n\"Siobhán\" = \u201cShivawn\u201d # Nan\n"
    (home / "settings.toml").write_text(text, encoding, newline=line_end)
    write_setting("words_per_minute", 100)
    write_setting("detail", "brief")
    settings, problems = settings_and_problems()
    assert (settings.words_per_minute, settings.detail, settings.say_as) == (100, "brief", {"Siobhán": "Shivawn"})
    assert len(problems) == bool(wrong_line)
    assert all(kept in (home / "settings.toml").read_text("utf-8") for kept in ("# Chez Zoë", "# Nan", wrong_line))


@SAVED_AS
@pytest.mark.parametrize("lines", [["Zoë"], ["José: Zoë, any tens?", "I\u2019ve got two"] * 3000], ids=len)
def test_transcripts(tmp_path, encoding, line_end, lines):
    (path := tmp_path / "game.txt").write_text("\n".join(lines) + "\n", encoding, newline=line_end)
    assert not check_input_file(path)
    assert [event.text for event in events_in_a_file(path)] == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("line", ["?", "\u2026", "é"])
def test_a_line_of_one_character(encoding, line):
    assert list(spoken_lines(io.BytesIO(f"{line}\n".encode(encoding)).read)) == [line]


def test_a_transcript_that_two_programs_have_added_to():
    data = "Zoë, any tens?\n".encode() + "José, any tens?\n".encode("cp1252")
    assert list(spoken_lines(io.BytesIO(data).read)) == ["Zoë, any tens?", "José, any tens?"]


@pytest.mark.parametrize("name", ["Zoë", "É", "Ñuño", "Þór", "Åsa", "Małgosia", "Маша", "王明", "Ümit 🐟", "Łeś", "ß"])
def test_good_utf_8_is_never_taken_for_anything_else(name):
    texts = [
        name,
        f"{name}\n",
        f"{name}, any tens?",
        f'say_as = {{ "{name}" = "x" }}',
        f"{name}: {name}\u2026 {name}\u2019s",
    ]
    assert [decode_text(text.encode()) for text in texts] == texts


@pytest.mark.parametrize(
    "text", ["a." * 20_000 + "a = 1", "[" + "a." * 20_000 + "a]", "x = {" + "a." * 20_000 + "a = 1}"], ids=range(3)
)
def test_a_key_with_endless_dots_is_refused_unparsed(tmp_path, text):
    (tmp_path / "ours.toml").write_text(f"# {'.' * 500}\n{text}")
    with pytest.raises(GofishError, match="line 2 has over 200 full stops"):
        load_rules(str(tmp_path / "ours.toml"), 2)
