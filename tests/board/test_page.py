"""The page, in a real Chromium. `python -m benchmarks.board` runs the counted checks in full."""

import json
import re
import subprocess

import cv2
import pytest
from playwright.sync_api import expect

from simulation.board import tours
from simulation.board.checks import misfits, out_of_reach
from simulation.board.child import PictureChild
from simulation.board.screen import Screen
from simulation.browser import NO_SCREEN, PHONE, TABLET, TELEVISION, UPRIGHT_TABLET, opened, with_a_board
from simulation.camera.deck import held_up
from simulation.camera.streams import Phone
from simulation.command import DEALT, PATIENCE_SECONDS
from simulation.players.dealer import Dealer
from simulation.players.wordings import COUNTS, SINGULAR
from tests.support.pages import violations

SHORT = {"ranks": ["2", "7", "10", "J", "K"], "hand_size": 5}
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@pytest.fixture
def short(tmp_path):
    (tmp_path / "short.toml").write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in SHORT.items()))
    return "--rules", "short.toml"


def focused(page):
    return page.evaluate("document.querySelector('#dock :focus :is(.label, .unseen)')?.textContent")


def by_remote(screen, *labels):
    """With only the arrows, and OK."""
    for label in labels:
        screen.page.keyboard.press("ArrowUp")
        for _ in range(80):
            if focused(screen.page) == label:
                break
            screen.page.keyboard.press("ArrowRight")
        else:
            raise AssertionError((label, screen.labels()))
        screen.page.keyboard.press("Enter")
        screen.settled()
    return screen.latest


def test_a_whole_game_by_a_remotes_arrows_and_each_move_is_announced_once(browser, gofish, short):
    screen = Screen(browser, with_a_board(gofish, *short), TABLET)
    dealer, page = Dealer("classic", ("Maya", "Ben"), 2, SHORT), screen.page
    page.evaluate("""() => {
        window.announcements = [document.getElementById("announcer").textContent];
        new MutationObserver((changes) => changes.forEach((change) => change.addedNodes.forEach((node) => {
            if (node.parentElement?.closest("[aria-live=polite], [role=status]")) announcements.push(node.textContent);
        }))).observe(document.body, {childList: true, subtree: true});
    }""")
    by_remote(screen, "Type the names")
    page.keyboard.type("Maya and Ben\n")
    screen.settled()
    reply = by_remote(screen, "No", "Choose the dealer", "Ben", "Ready")
    for move in dealer.moves():
        rank, is_prompted = SINGULAR[move.rank].capitalize(), reply["expects"] == "yes_no"
        labels = {
            "ask": (f"Ask {move.other}", rank),
            "give": ("Here is one" if move.count == 1 else f"Here are {COUNTS.get(move.count)}",),
            "go_fish": ("Go fish",),
            "lucky": (f"{move.player} got it",),
            "miss": (f"{move.player} missed",),
        }.get(move.kind, ("Yes",) if is_prompted else ("Lay a book", move.player, rank))
        reply = by_remote(screen, *labels)

    assert (reply["state"]["over"], reply["state"]["score"]) == (True, dealer.score)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{dealer.winners[0]} wins!")
    expect(page.get_by_role("img", name="A book of")).to_have_count(5)
    assert page.evaluate("announcements") == [" ".join(each["say"]) for each in screen.game.seen if each["say"]]

    reached = set()
    for _ in range(40):
        page.keyboard.press("ArrowLeft")
        reached.add(page.evaluate("[...document.querySelectorAll('button')].indexOf(document.activeElement)"))
    assert len(reached - {-1}) == page.locator("button:enabled:visible").count()


def test_a_child_who_sees_no_text_finishes_a_lesson_from_the_home_screen(browser, gofish, home):
    child = PictureChild(Screen(browser, with_a_board(gofish), TABLET), seed=1)
    child.taps_on("home", "map", "duck")
    child.takes_a_lesson()
    (duck,) = json.loads((home / "progress.json").read_text())["players"]
    assert (duck["name"], duck["character"], duck["lessons"]) == ("Duck", "duck", {"cards": 1})


def test_a_child_who_sees_no_text_finishes_a_game_of_pairs_and_sees_the_cards_travel(browser, gofish, tmp_path):
    (tmp_path / "few.toml").write_text('book_size = 2\nranks = ["3", "7", "J", "K"]\nhand_size = 3\n')
    game = with_a_board(
        gofish, "practice", "--player", "Maya", "--seed", "2", "--rules", "few.toml", "--opponents", "2"
    )
    screen = Screen(browser, game, PHONE)
    screen.page.emulate_media(reduced_motion="no-preference")
    screen.page.evaluate("""() => {
        window.flown = new Set();
        const note = (change) => change.addedNodes.forEach((node) => flown.add(node.className));
        new MutationObserver((changes) => changes.forEach(note)).observe(air, {childList: true});
    }""")
    PictureChild(screen, seed=1).plays_a_game()
    assert screen.page.get_by_role("img", name="A book of").count() == 8
    assert not [each for each in game.seen if "look" in " ".join(each["say"]) or "That's your" in " ".join(each["say"])]
    assert set(screen.page.evaluate("[...flown]")) == {"flying", "flying carried asked", "confetti"}


def test_nothing_moves_with_reduced_motion(browser, gofish):
    screen = Screen(browser, with_a_board(gofish, *DEALT))
    for text in tours.A_FEW_MOVES[:3]:
        screen.tell(text)
        assert screen.page.evaluate("document.getAnimations().length") == 0


def test_the_turn_and_the_buttons_stay_on_the_screen(browser, gofish):
    game = with_a_board(gofish, "--players", "Maya,Ben,Grandpa,Alexandra,Leo", "--first", "Maya")
    sizes = ((PHONE, 100), (PHONE, 200), (TABLET, 200), (UPRIGHT_TABLET, 100), (TELEVISION, 200))
    screens = [Screen(browser, game, *each) for each in sizes]
    found, layouts, paged = tours.misfits_through(screens, (*tours.A_FEW_MOVES[:7], "Let's count up"))
    assert (found, paged) == ([], 0)
    assert layouts > 40


def test_the_fit_check_can_fail(browser, gofish):
    page = opened(browser, with_a_board(gofish, *DEALT).address, PHONE)
    assert out_of_reach(page, ["Shift"])
    page.evaluate("dock.style.translate = '0 400px'; headline.style.cssText = 'font-size: 90px; word-break: break-all'")
    assert {each.partition(":")[0] for each in misfits(page)} == {"off the screen", "cut off", "broken"}
    page.evaluate("said.style.color = '#666'")
    assert "color-contrast-enhanced" in [rule for rule, _ in violations(page)]


@pytest.mark.parametrize(
    ("third", "size", "percent", "theme"),
    [(0, TABLET, 100, "light"), (1, PHONE, 100, "dark"), (2, PHONE, 400, "yellow")],
)
def test_every_screen_fits_and_has_a_way_on_and_a_third_of_them_pass_axe(browser, gofish, third, size, percent, theme):
    screen = Screen(browser, with_a_board(gofish, *DEALT), size, percent, theme)
    for number, name in enumerate(tours.every_screen(screen)):
        assert misfits(screen.page) + out_of_reach(screen.page) == [], name
        assert number % 3 != third or violations(screen.page) == [], name


def test_the_size_and_colours_are_changed_and_kept(browser, gofish):
    screen = Screen(browser, with_a_board(gofish, *DEALT), TABLET)
    usual = screen.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")
    screen.tap("More", "Size and colours", "Yellow on black", *["Bigger"] * 6)
    other = screen.page.context.new_page()
    other.goto(screen.game.address)
    expect(other.locator("body")).to_have_attribute("data-room", "single")
    assert other.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") == pytest.approx(4 * usual)
    expect(other.locator("#headline")).to_have_css("color", "rgb(255, 255, 0)")


def test_tapping_every_button_twice_gives_the_same_game(browser, gofish):
    walks = []
    for taps_twice in (False, True):
        screen = Screen(browser, with_a_board(gofish, *DEALT), TABLET)
        screen.taps_twice = taps_twice
        walks.append(tours.walk(screen, seed=4, taps=20))
    assert walks[0] == walks[1]
    assert len(walks[0][0]) > 5


def test_ok_pressed_twice_is_one_action(browser, gofish):
    screen = Screen(browser, with_a_board(gofish, *DEALT))
    screen.tell("Ben, any tens?", "Two")
    screen.button("Undo").evaluate("undo => { undo.click(); undo.click(); }")
    assert screen.settled()["expects"] == "reply"
    assert screen.page.evaluate("presses.sent") == 1


def test_a_book_is_tapped_where_it_shows_and_its_menu_stays_open_while_play_goes_on(browser, gofish):
    screen = Screen(browser, with_a_board(gofish, *DEALT), TABLET)
    screen.tell("Ben has a book of kings")
    screen.tap("A book of kings", "It's someone else's")
    screen.tell("Ben, any tens?", "Go fish")
    screen.settled()
    screen.tap_on(screen.page.locator("#menu").get_by_role("button", name="Grandpa"))
    assert screen.latest["state"]["books"] == {"Maya": [], "Ben": [], "Grandpa": ["K"]}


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
    expect(page.get_by_role("button", name=name, exact=True)).to_be_visible()
    assert page.locator("img[src=x]").count() == 0
    assert f"{game.address}page/board/main.js" in fetched
    assert all(url.startswith(game.address) for url in fetched)


def test_ten_tabs_work_and_look_lost_without_the_referee_and_come_back_with_it(browser, gofish):
    game, context = with_a_board(gofish, *DEALT, "--board-lan"), browser.new_context(viewport=PHONE)
    pages = [context.new_page() for _ in range(11)]
    for page in pages:
        page.goto(game.address)
    pages.pop().close()
    game.tell("Ben, any tens?")
    pages[-1].get_by_role("button", name="Here are two").click()
    assert game.next_object()["state"]["hands"]["Maya"] == 9
    game.kill()
    expect(pages[0].get_by_role("status").first).to_contain_text("lost the referee")
    expect(pages[0].get_by_role("button")).to_have_count(0)

    resumed = with_a_board(gofish, "resume", "--board-lan", port=re.search(r":(\d+)/", game.address)[1])
    for page in pages:
        expect(page.locator("#said")).to_have_text(" ".join(resumed.seen[0]["say"]))
        expect(page.get_by_role("button", name="Ask Ben")).to_be_visible()
    context.close()


def test_stopping_leaves_the_board_open_until_goodbye(browser, gofish, tmp_path):
    """With no sound server there is no microphone, and the board is all that there is."""
    env = NO_SCREEN | {"PULSE_SERVER": f"unix:{tmp_path}/none"}
    game = gofish.start(*DEALT, "--mute", "--json", "--board-port", 0, env=env, stderr=subprocess.PIPE)
    game.process.stdin.close()
    game.next_object()
    game.address = re.findall(r"The board is at (\S+)", game.process.stderr.read1().decode())[0]
    screen = Screen(browser, game, TABLET)
    assert screen.tap("More", "Stop", "Yes")["expects"] == "nothing"
    assert screen.tap("Home", "Carry on")["state"]["turn"] == "Maya"
    screen.tap("Home", "Goodbye", "Close gofish")
    assert game.process.wait(PATIENCE_SECONDS) == 0
    expect(screen.page.get_by_role("status").first).to_contain_text("has closed")


def test_the_cameras_view_is_shown_but_never_beside_a_private_hand(browser, gofish):
    with Phone([cv2.resize(held_up("9", "clubs"), (320, 240))], rate=5) as phone:
        screen = Screen(browser, with_a_board(gofish, *DEALT, "--camera", phone.url))
        screen.tap("More", "Camera")
        expect(screen.page.get_by_alt_text("What the camera sees")).to_be_visible()

        private = Screen(browser, with_a_board(gofish, *DEALT, "--camera", phone.url, "--earphones", "Maya=USB"))
        private.tap("More")
        assert "Size and colours" in private.labels("#menu") and "Camera" not in private.labels("#menu")
        assert private.page.request.get(f"{private.game.address}camera.jpg").status == 404


def test_a_learnt_deck_is_chosen_on_the_board_and_its_own_cards_are_shown(browser, gofish, tmp_path):
    for name in ("fish", "star"):
        cv2.imwrite(str(tmp_path / f"{name}.png"), held_up(name))
    assert gofish.run("deck", "learn", "sea", "fish=fish.png", "star=star.png").returncode == 0
    screen = Screen(browser, with_a_board(gofish, *DEALT))
    screen.tap("Home", "Decks", "sea", "Home", "Real game", "Yes")
    screen.tell("Maya starts", "Ben, any stars?")
    photo = screen.page.locator("#wanted image").get_attribute("href")
    assert screen.page.request.get(screen.game.address + photo).headers["content-type"] == "image/jpeg"


def test_the_caption_keeps_up_with_a_quiet_referee_and_the_settings_show_what_they_are(browser, gofish):
    screen = Screen(browser, with_a_board(gofish, *DEALT))
    assert screen.tell("Ben has a book of kings", "Ben, any tens?")["say"] == []
    assert screen.page.locator("#said").text_content() == "Maya asks Ben for tens."
    screen.tap("Home", "Settings", "Slower", "Voice off")
    assert "140 words a minute" in screen.page.locator("#notes").text_content()
    assert screen.page.locator("#dock [aria-pressed=true] .label").all_text_contents() == ["Voice off"]
    screen.tap("Home", "Real game")
    assert screen.page.locator(".seat .name").all_text_contents() == ["Maya", "Ben", "Grandpa"]
