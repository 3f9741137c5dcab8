import pytest

from simulation.command import DEALT, TYPED


@pytest.mark.parametrize(
    ("setting", "no_color", "is_drawn"), [("", "", True), ("plain = true", "", False), ("", "1", False)]
)
def test_plain_output_has_no_qr_code(gofish, home, setting, no_color, is_drawn):
    home.mkdir()
    (home / "settings.toml").write_text(setting)
    env = {"NO_COLOR": no_color, "BROWSER": "true"}
    printed = gofish.run(*DEALT, *TYPED, "--board-lan", "--board-port", "0", env=env).stderr
    assert ("The board is at" in printed, "\u2588" in printed) == (True, is_drawn)
