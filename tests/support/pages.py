"""Checks a page with axe-core."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
THEMES = ("Light", "Dark", "Yellow on black")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    if not AXE.is_file():
        pytest.skip("axe-core isn't installed. script/setup --dev gets it, with npm.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    options = {"runOnly": WCAG_22_AA, "rules": {"color-contrast-enhanced": {"enabled": True}}}
    # Its own rule for 7:1 lets large text off with less.
    page.evaluate("""axe.configure({checks: [{id: "color-contrast-enhanced", options: {contrastRatio: {
        normal: {expected: 7}, large: {expected: 7}}, ignoreLength: true}}]})""")
    found = page.evaluate("options => axe.run(options)", options)
    assert "color-contrast-enhanced" in [rule["id"] for rule in found["passes"]]
    return [(rule["id"], node["html"]) for rule in found["violations"] for node in rule["nodes"]]
