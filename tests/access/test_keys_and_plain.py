import pytest

from simulation.command import DEALT
from tests.support.terminal import DOWN, ENTER, ESCAPE, Terminal

SILENT = ("--input", "text", "--mute")


def choose(terminal, *labels):
    for label in labels:
        for _ in range(20):
            if terminal.press(DOWN, until="\n").strip().removesuffix(": menu") == label:
                break
        else:
            raise AssertionError(terminal.printed.decode())
        printed = terminal.press(ENTER, until="\n")
    return printed


@pytest.mark.parametrize(("options", "env"), [(("--plain",), {}), ((), {"NO_COLOR": "1"})])
@pytest.mark.usefixtures("reads_back")
def test_a_screen_reader_gets_a_line_at_a_time(options, env):
    with Terminal(*DEALT, *SILENT, *options, env=env) as terminal:
        terminal.press("", until="Maya starts.")
        terminal.press("Ben has a book of kings\r", until="kings")
        terminal.press("Ben, any tens?\r", until="Maya asks Ben for tens.")
    assert terminal.printed.replace(b"\r\n", b" ").decode("ascii").isprintable()


@pytest.mark.usefixtures("reads_back")
def test_setting_up_playing_and_quitting_need_only_single_keys():
    with Terminal(*SILENT, "--plain") as terminal:
        terminal.press("", until="to the left.\r\n")
        terminal.press(DOWN, until="\n")
        terminal.press(ENTER, until="?\r\n")
        choose(terminal, "No")
        terminal.press("", until="?\r\n")
        choose(terminal, "We've already dealt")
        terminal.press("", until="?\r\n")
        first = terminal.press(DOWN, until="\n").strip()
        terminal.press(ENTER, until=f"{first} starts.\r\n")
        terminal.press(DOWN + ENTER, until="Two\r\n")
        choose(terminal, "Ten")
        terminal.press("", until="for tens.\r\n")
        assert terminal.press(DOWN, until="\n").strip() == "Go fish"
        terminal.press("/", until="for tens")
        terminal.press("-", until="more slowly.\r\n")
        terminal.press(ESCAPE, until="\n")
        terminal.press(ESCAPE, until="Stop the game?\r\n")
        choose(terminal, "Yes")
        assert terminal.process.wait(30) == 0
