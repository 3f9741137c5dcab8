"""What must be true of every screen: it fits, the arrows reach all of it, and axe-core finds nothing."""

from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
_MISFITS = r"""() => {
    const found = [];
    const isShown = (each) => each.checkVisibility({visibilityProperty: true});
    const shown = (selector) => [...document.querySelectorAll(selector)].filter(isShown);
    const note = (what, each) => found.push(`${what}: ${each.textContent || each.id}`);
    for (const each of shown("#headline, #talk, #dock button, #sheet-bar button, #menu button, nav button")) {
        const {left, top, right, bottom, width, height} = each.getBoundingClientRect();
        const layers = document.elementsFromPoint(left + width / 2, top + height / 2);
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) note("off the screen", each);
        else if (!each.contains(layers.find((it) => !it.matches(".ripple, #turn *")))) note("covered", each);
        else if (each.matches("button") && Math.min(width, height) < 24) note("too small", each);
    }
    for (const each of shown("#headline, .name, .label, #panels button")) {
        const excess = Math.max(each.scrollWidth - each.clientWidth, each.scrollHeight - each.clientHeight);
        if (excess > 1) note("cut off", each);
        const words = document.createTreeWalker(each, NodeFilter.SHOW_TEXT).nextNode();
        for (const word of words?.data.matchAll(/\p{L}+/gu) ?? []) {
            const range = new Range();
            range.setStart(words, word.index);
            range.setEnd(words, word.index + word[0].length);
            if (range.getClientRects().length > 1) note("broken", each);
        }
    }
    if (!shown("#headline").length) found.push("no headline");
    if (!shown("#dock button, #sheet button").length && !document.body.matches(".lost")) found.push("no buttons");
    return found;
}"""

_OUT_OF_REACH = """(keys) => {
    const wanted = [...document.querySelectorAll("button:enabled, input")];
    const left = new Set(wanted.filter((each) => each.checkVisibility({visibilityProperty: true})));
    const before = document.activeElement, tried = new Set(), toTry = [before];
    for (const from of toTry) {
        left.delete(from);
        for (const key of tried.has(from) ? [] : keys) {
            from.focus();
            from.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
            toTry.push(document.activeElement);
        }
        tried.add(from);
    }
    before.focus();
    return [...left].map((each) => `out of reach: ${each.textContent || each.id}`);
}"""


def out_of_reach(page: Page, keys: Sequence[str] = ("ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown")) -> list[str]:
    """Whatever is showing, and can't be reached with those keys."""
    return list(page.evaluate(_OUT_OF_REACH, list(keys)))


def misfits(page: Page) -> list[str]:
    """Whatever is off the screen, covered, too small to tap, cut off, or broken in the middle of a word."""
    return list(page.evaluate(_MISFITS))


def is_paged(page: Page) -> bool:
    return page.locator("#dock .pager:visible").count() > 0


def violations(page: Page) -> list[tuple[str, str]]:
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    options = {"runOnly": WCAG_22_AA, "rules": {"color-contrast-enhanced": {"enabled": True}}}
    # Its own rule for 7:1 lets large text off with less.
    page.evaluate("""axe.configure({checks: [{id: "color-contrast-enhanced", options: {contrastRatio: {
        normal: {expected: 7}, large: {expected: 7}}, ignoreLength: true}}]})""")
    found = page.evaluate("options => axe.run(options)", options)
    assert "color-contrast-enhanced" in [rule["id"] for rule in found["passes"]]
    return [(rule["id"], node["html"][:200]) for rule in found["violations"] for node in rule["nodes"]]
