"""A phone's pages, in a real Chromium."""

import pytest
from playwright.sync_api import expect

from simulation.camera.deck import fanned
from simulation.command import PATIENCE_SECONDS
from simulation.phones import as_a_seat, as_the_table, confirm_earphones, sounds_played, with_phones
from tests.support.pages import THEMES, violations
from tests.support.phones import ANY_PORT, HAND, TYPED, times_said, told
from tests.support.room import wait_for_words, was_said

pytestmark = pytest.mark.live
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


def check(page):
    assert violations(page) == []
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_each_page_from_the_warning_to_a_seat_passes_axe_and_a_name_stays_text(gofish, phones):
    name = "<img src=x onerror=alert(1)>"
    game = with_phones(gofish, "--players", f"{name},Ben", "--first", "Ben", "--input", "text", *ANY_PORT)
    page, fetched = phones.new(pictures=[fanned(HAND)]), []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("websocket", lambda socket: pytest.fail("Safari would refuse it."))
    page.goto(f"{game.here.replace('localhost', '127.0.0.1')}#1")
    expect(page.get_by_role("heading", name="Your browser will warn you once")).to_be_visible()
    check(page)
    page.get_by_role("link", name="Go on").click()
    expect(page.get_by_role("alert")).to_contain_text("That isn't the code")
    check(page)
    page.get_by_label("Type the code").fill(game.code)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="I'm Ben")).to_be_visible()
    check(page)
    page.get_by_role("button", name="Be the table").click()
    expect(page.locator("#aim")).to_have_text("I can see seven cards.")
    page.get_by_text("This phone", exact=True).click()
    check(page)
    page.get_by_role("button", name="Use it for something else").click()
    page.get_by_role("button", name=f"I'm {name}").click()
    expect(page.locator("#hand li .unseen").last).to_have_text("The king of diamonds")
    page.get_by_text("Size and colours").click()
    for theme in THEMES:
        page.get_by_role("button", name=theme).click()
        check(page)
    for _ in range(6):
        page.get_by_role("button", name="Bigger").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator("img").count() == 0
    assert all("//127.0.0.1:" in url for url in fetched)


def test_private_speech_waits_for_her_earphones_and_stops_when_the_sound_devices_change(gofish, phones):
    game = with_phones(gofish, *TYPED, "--mute")
    page = as_a_seat(phones.new(pictures=[fanned(HAND)]), game, "Grandma")
    expect(page.locator("#whisper")).to_contain_text("From the left")
    page.get_by_role("button", name="Check my earphones").dblclick()
    told(game, "Grandma, any tens?")
    expect(page.locator("#whisper")).to_contain_text("Ben wants your tens")
    assert all(len(sound) < 16_000 for sound in sounds_played(page))

    chimes = page.evaluate("played.length")
    page.get_by_role("button", name="Only I heard it").press("Enter")
    page.wait_for_function("chimes => played.length > chimes", arg=chimes)
    page.evaluate("navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")
    assert page.evaluate("played.every(each => each.stoppedAt)")
    assert was_said("Ben wants your tens: second and fifth from the left.", sounds_played(page, chimes)[0])
    wait_for_words(game, "Grandma, your phone has gone quiet")
    count = page.evaluate("played.length")
    page.get_by_role("button", name="Hear my hand").click()
    expect(page.locator("#whisper")).to_contain_text("From the left")
    assert (page.evaluate("played.length"), page.locator("#announcer").inner_text()) == (count, "")

    page.get_by_text("This phone", exact=True).click()
    page.get_by_label("Let my screen reader say my cards").check()
    confirm_earphones(page)
    expect(page.get_by_role("log", name="In private")).to_contain_text("Ben wants your tens")
    assert all(len(sound) < 16_000 for sound in sounds_played(page, count))

    page.reload()
    expect(page.locator("#hand li")).to_have_count(7)
    expect(page.get_by_role("button", name="Check my earphones")).to_be_visible()
    page.get_by_role("button", name="Here are two").click()
    wait_for_words(game, "Ben")
    expect(page.locator("#hand li")).to_have_count(5)
    assert times_said(game, "has taken") == 1


def test_the_table_comes_back_by_itself_after_a_lock_and_a_resume_and_a_second_tab_takes_over(gofish, phones):
    game = with_phones(gofish, *TYPED)
    page = as_the_table(phones.new(), game)
    wait_for_words(game, "A phone has joined the table")
    lock = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(lock, True)
    wait_for_words(game, "lost the table's phone")
    page.evaluate(lock, False)
    wait_for_words(game, "The table's phone is back")
    told(game, "Grandma, any tens?")
    game.kill()
    expect(page.locator("#offline")).to_contain_text("lost the referee")

    resumed = with_phones(gofish, "resume", "--input", "text")
    expect(page.locator("#doing")).to_have_text("This phone is watching, listening and speaking.")
    (second := page.context.new_page()).goto(f"{resumed.address}#{game.code}")
    expect(page.get_by_role("alert")).to_contain_text("another tab")
    second.get_by_role("button", name="Go fish").click()
    while not (reply := resumed.next_object())["understood"]:
        pass
    assert reply["understood"]["intent"] == "go_fish"


def test_the_laptops_own_browser_has_no_warning_and_a_refused_permission_is_told_once(gofish, phones):
    game, page = with_phones(gofish, *TYPED), phones.new(is_allowed=False)
    page.goto(f"{game.here}#{game.code}")
    page.get_by_role("button", name="Be the table").click()
    expect(page.get_by_role("alert")).to_contain_text("not allowed to use the camera or the microphone")
    check(page)
    wait_for_words(game, "allowed to use its camera", "allowed to use its microphone")
    page.get_by_role("button", name="Tap to wake me").click()
    page.wait_for_timeout(4000)
    expect(page.locator("#doing")).to_have_text("This phone is speaking.")
    assert told(game, "Grandma, any tens?")["expects"] == "reply"
    assert times_said(game, "allowed to use its camera") == 1
