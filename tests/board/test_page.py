"""The page, in a real Chromium."""

import cv2
import pytest
from playwright.sync_api import expect

from simulation.browser import PHONE, opened, with_a_board
from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from simulation.command import DEALT, PATIENCE_SECONDS
from simulation.players.dealer import Dealer
from simulation.players.wordings import COUNTS, SINGULAR
from tests.support.pages import THEMES, violations

UNDER_WAY = ("Ben has a book of kings", "Maya has a book of tens", "Grandpa, any fives?")
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def by_keyboard(page, game, *labels):
    """Tabs to each button in turn and presses Enter. The last one makes a move."""
    for label in labels:
        for _ in range(60):
            if page.evaluate("document.activeElement.lastChild?.textContent").rstrip("…") == label:
                break
            page.keyboard.press("Tab")
        else:
            raise AssertionError((label, page.locator("#moves").inner_text()))
        page.keyboard.press("Enter")
    reply = game.next_object()
    shown(page, game)
    return reply


def shown(page, game):
    captions = sum(bool(each["say"] or each["heard"]) for each in game.seen)
    expect(page.locator("#history")).to_have_attribute("start", str(captions))


def test_a_whole_game_by_keyboard_alone_and_each_move_is_announced_once(browser, gofish, tmp_path):
    (tmp_path / "short.toml").write_text('ranks = ["2", "7", "10", "J", "K"]\nhand_size = 5\n')
    game = with_a_board(gofish, "--rules", "short.toml")
    dealer = Dealer("classic", ("Maya", "Ben"), 2, {"ranks": ["2", "7", "10", "J", "K"], "hand_size": 5})
    page = opened(browser, game.address)
    page.evaluate("""() => {
        window.announcements = [document.getElementById("announcer").textContent];
        new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach((node) => {
            if (node.parentElement?.closest("[aria-live=polite], [role=status]")) announcements.push(node.textContent);
        }))).observe(document.body, {childList: true, subtree: true});
    }""")
    while page.evaluate("document.activeElement.id") != "words":
        page.keyboard.press("Tab")
    page.keyboard.type("Maya and Ben\n")
    game.next_object()
    shown(page, game)
    by_keyboard(page, game, "No")
    by_keyboard(page, game, "Choose the dealer", "Ben")
    reply = by_keyboard(page, game, "Ready")
    for move in dealer.moves():
        rank, is_prompted = SINGULAR[move.rank].capitalize(), reply["expects"] == "yes_no"
        if move.kind == "ask" and not dealer.record[:-1]:
            by_keyboard(page, game, f"Ask {move.other}", rank)
            assert by_keyboard(page, game, "Undo")["state"]["ask"] is None
        labels = {
            "ask": (f"Ask {move.other}", rank),
            "give": ("Here is one" if move.count == 1 else f"Here are {COUNTS.get(move.count)}",),
            "go_fish": ("Go fish",),
            "lucky": ("I got it",),
            "miss": ("I missed",),
        }.get(move.kind, ("Yes",) if is_prompted else ("Lay a book", move.player, rank))
        reply = by_keyboard(page, game, *labels)

    assert (reply["state"]["over"], reply["state"]["score"]) == (True, dealer.score)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{dealer.winners[0]} wins!")
    expect(page.get_by_role("img", name="A book of")).to_have_count(5)
    assert page.evaluate("announcements") == [" ".join(each["say"]) for each in game.seen if each["say"]]


@pytest.mark.parametrize("command", [DEALT, ("learn", "--player", "Maya"), ("practice", "--player", "Maya"), ()])
def test_every_theme_passes_axe_and_nothing_scrolls_sideways(browser, gofish, command):
    game = with_a_board(gofish, *command)
    for text in UNDER_WAY if command == DEALT else ():
        game.tell(text)
    page = opened(browser, game.address)
    for summary in ("Earlier", "Size and colours"):
        page.get_by_text(summary).click()
    for theme in THEMES:
        page.get_by_role("button", name=theme).click()
        assert violations(page) == []

    page.set_viewport_size({"width": 320, "height": 640})
    assert violations(page) == []
    usual = page.evaluate("parseFloat(getComputedStyle(heard).fontSize)")
    while True:
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        if page.locator("#size").inner_text() == "400%":
            break
        page.get_by_role("button", name="Bigger").click()
    assert page.evaluate("parseFloat(getComputedStyle(heard).fontSize)") == pytest.approx(4 * usual, rel=0.01)


def test_the_contrast_check_can_fail(browser, gofish):
    page = opened(browser, with_a_board(gofish, *DEALT).address)
    page.evaluate("said.style.color = '#666'")
    assert [rule for rule, _ in violations(page)] == ["color-contrast-enhanced"]


def test_chatter_is_not_shown_and_names_stay_text_and_nothing_is_fetched_from_elsewhere(browser, gofish):
    name = "<img src=x onerror=alert(1)>"
    game = with_a_board(gofish, "--players", f"{name},Ben", "--first", "Ben")
    page, fetched = browser.new_page(viewport=PHONE), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(game.address)
    game.tell("The doctor rang about your results")
    game.tell(f"{name}, any tens?")
    expect(page.locator("#heard")).to_contain_text(f"{name}, any tens?")
    assert "doctor rang" not in page.content()
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    assert page.locator("img[src=x]").count() == 0
    assert f"{game.address}events" in fetched
    assert all(url.startswith(game.address) for url in fetched)


def test_it_reconnects_by_itself_and_a_closed_tab_stops_nothing(browser, gofish):
    game = with_a_board(gofish, *DEALT)
    opened(browser, game.address).close()
    page = opened(browser, game.address)
    game.tell("Ben, any tens?")
    game.kill()
    expect(page.get_by_role("status").first).to_contain_text("lost the referee")

    resumed = with_a_board(gofish, "resume", port=game.address.strip("/").rpartition(":")[2])
    expect(page.locator("#offline")).to_be_empty()
    expect(page.locator("#said")).to_have_text(" ".join(resumed.seen[0]["say"]))
    page.get_by_role("button", name="Go fish").dblclick()
    assert resumed.next_object()["state"]["stock"] == 30


def test_a_lesson_has_pictures_and_can_be_answered_with_them(browser, gofish):
    game = with_a_board(gofish, "learn", "--player", "Maya")
    page = opened(browser, game.address)
    expect(page.get_by_role("img", name="Queen")).to_be_visible()
    page.get_by_role("button", name="Queen").click()
    assert game.next_object()["lesson"]["step"] == 2


def test_the_cameras_view_is_shown_but_never_beside_a_private_hand(browser, gofish):
    with Phone([cv2.resize(held_up("9", "clubs"), (320, 240))], rate=5) as phone:
        page = opened(browser, with_a_board(gofish, *DEALT, "--camera", phone.url).address)
        page.get_by_text("Camera", exact=True).click()
        expect(page.get_by_alt_text("What the camera sees")).to_be_visible()

        private = with_a_board(gofish, *DEALT, "--camera", phone.url, "--earphones", "Maya=USB")
        page = opened(browser, private.address)
        expect(page.get_by_text("Camera", exact=True)).to_be_hidden()
        assert "camera.jpg" not in page.content()
        assert page.request.get(f"{private.address}camera.jpg").status == 404


def test_a_learnt_decks_own_cards_are_shown(browser, gofish, tmp_path):
    for name in ("fish", "star"):
        cv2.imwrite(str(tmp_path / f"{name}.png"), held_up(name))
    assert gofish.run("deck", "learn", "sea", "fish=fish.png", "star=star.png").returncode == 0
    game = with_a_board(gofish, *DEALT, "--deck", "sea")
    page = opened(browser, game.address)
    game.tell("Maya has a book of stars")
    game.tell("Yes")
    expect(page.locator("img.photo[alt*=star i]").first).to_have_js_property("naturalHeight", 320)
