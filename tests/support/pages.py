"""Checks a page with axe-core."""

import pytest

from simulation.board import checks

THEMES = ("Light", "Dark", "Yellow on black")


def violations(page):
    if not checks.AXE.is_file():
        pytest.skip("axe-core isn't installed. script/setup --dev gets it, with npm.")
    return checks.violations(page)
