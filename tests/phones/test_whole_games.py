"""Whole games in a real Chromium, over HTTPS, with files for its camera and microphone."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from assistant.hearing.audio import RATE
from benchmarks.table.live import reports_so_far
from simulation.camera.deck import fanned, held_up
from simulation.camera.videos import PLACES, TableVideo
from simulation.command import PATIENCE_SECONDS
from simulation.phones import Phones, as_a_seat, as_the_table, confirm_earphones, sounds_played, with_phones, without
from tests.support.phones import ANY_PORT, hiss, told
from tests.support.room import wait_for_words, was_said
from tests.support.sound import SHORT_DECK, english

pytestmark = pytest.mark.live
expect.set_options(timeout=1000 * PATIENCE_SECONDS)
GAME = ("--players", "Maya,Ben", "--first", "Maya", "--rules", "short.toml", *ANY_PORT)
BOOKS = {"Maya": ["10"], "Ben": ["K", "7"]}
WHERE = {"10": PLACES[0], "K": PLACES[4], "7": PLACES[5]}
SIZE = (960, 540)


@pytest.fixture(autouse=True)
def short_deck(tmp_path):
    (tmp_path / "short.toml").write_text(SHORT_DECK)


def test_with_no_sound_or_camera_on_the_laptop_the_phone_hears_sees_and_speaks(gofish, phones):
    """No book is said aloud, so only the camera can tell of the first two."""
    script = {7: "Ben, do you have any tens?", 11: "Yes, I have two.", 20: "Ben, may I have your sevens?"}
    script |= {24: "No, go fish.", 30: "Maya, have you got any kings?", 34: "Yes, I have one."}
    script |= {43: "Maya, do you have any sevens?", 47: "Yes, I have three."}
    sound, video = hiss(54), TableVideo(SIZE)
    for second, text in script.items():
        sound[second * RATE :][: len(english(text))] += 0.5 * english(text)
    for rank, second in (("10", 13), ("K", 36), ("7", 49)):
        video.lay(rank, at=second, place=WHERE[rank])
    game = with_phones(gofish, *GAME, env={"PULSE_SERVER": "unix:nowhere"})
    page = as_the_table(phones.new(pictures=video.frames(56), sound=sound), game)
    end = wait_for_words(game, "Play again?")
    assert "There is no microphone" in "".join(game.notes)
    assert (end["state"]["books"], end["state"]["winners"]) == (BOOKS, ["Ben"])
    moves = [each["understood"]["intent"] for each in game.seen if each["heard"] and each["understood"]]
    assert moves.count("ask") == 4
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben wins!")
    page.wait_for_timeout(500)
    first_book = next(each["say"][0] for each in game.seen if each["state"]["books"]["Maya"] and each["say"])
    assert any(was_said(first_book, each) for each in sounds_played(page))


# A reply that overtakes an unfinished one is worded more fully, which would make two runs differ by the clock.
UNSPOKEN = ("--input", "text", "--mute")


class Evening:
    """Two seats and a table camera. After each move, it notes all that the table's phone and Ben's have been sent."""

    def __init__(self, gofish, phones, hand, home):
        self.game = game = with_phones(gofish, *GAME, *UNSPOKEN, env={"GOFISH_HOME": str(home)})
        self._phones, self._video, self.sent = phones, TableVideo(SIZE), []
        self.table = without(phones.new(pictures=[self._video.frame(0)]), "microphone")
        as_the_table(self.table, game)
        wait_for_words(game, "joined the table")
        self.maya, self.ben = self._seat("Maya", hand), self._seat("Ben", "Kc 10c Kd 10d Kh")

    def _seat(self, name, hand):
        page = as_a_seat(self._phones.new(pictures=[fanned(hand)]), self.game, name)
        expect(page.locator("#whisper")).to_contain_text("From the left")
        confirm_earphones(page)
        wait_for_words(self.game, f"{name}'s earphones are ready")
        return page

    def press(self, page, *labels):
        for label in labels:
            page.get_by_role("button", name=label).click()
        while not self.game.next_object()["heard"]:
            pass
        self._note()

    def lay(self, rank):
        self._video.lay(rank, at=-1, place=WHERE[rank])
        self._phones.point(self.table, self._video.frame(0))
        while (reply := self.game.next_object())["heard"] or rank not in str(reply["state"]["books"]):
            pass
        self._note()

    def draw(self, page, card, word):
        self._phones.point(page, held_up(*card))
        expect(page.locator("#hand")).not_to_contain_text("?")
        expect(page.locator("#hand li").last).to_contain_text(f"{word} of {card[1]}")

    def _note(self):
        captions = sum(bool(each["say"] or each["heard"]) for each in self.game.seen) - 1
        for page in (self.table, self.ben):
            page.wait_for_function("n => views.at(-1).game.captions.at(-1).number >= n", arg=captions)
            view = page.evaluate("views.at(-1)")
            # These two follow the clock, and not the cards.
            self.sent.append(view | {"own": view["own"] | {"aim": None, "sends_pictures": None}})

    def play(self, drawn):
        self.press(self.maya, "Ask Ben", "Ten")
        expect(self.ben.locator("#whisper")).to_contain_text("Maya wants your tens: second and fourth from the left")
        self.press(self.ben, "Here are two")
        self.lay("10")
        self.press(self.maya, "Ask Ben", "Seven")
        self.press(self.ben, "Go fish")
        self.draw(self.maya, *drawn)
        self.maya.get_by_role("button", name="Hear my hand").click()
        self.press(self.maya, "Maya missed")
        self.press(self.ben, "Ask Maya", "King")
        self.press(self.maya, "Here is one")
        self.lay("K")
        self.draw(self.ben, ("7", "spades"), "seven")
        self.press(self.ben, "Ask Maya", "Seven")
        self.press(self.maya, "Here are three")
        self.lay("7")
        reports_so_far(self.game)


def test_with_two_seats_and_a_table_camera_a_hand_makes_no_difference_to_any_other_device(gofish, playwright, tmp_path):
    sent, hers = [], []
    for hand, drawn in (
        ("7c 10h 7d 10s 7h", (("K", "spades"), "king")),
        ("10s Ks 7h 10h 7c", (("7", "diamonds"), "seven")),
    ):
        with Phones(tmp_path, playwright) as browsers:
            evening = Evening(gofish, browsers, hand, home := tmp_path / drawn[1])
            evening.play(drawn)
            assert evening.game.seen[-1]["state"]["books"] == BOOKS
            (saved,) = home.glob("games/*.jsonl")
            assert not evening.table.evaluate("views.some(view => view.own.hand || view.own.whisper)")
            everything = json.dumps([evening.sent, evening.game.seen[2:], saved.read_text().splitlines()[1:]])
            # Each run has a code and an id of its own, and a clock.
            sent.append(re.sub(r'"(run|id|moment)": "[\w-]+"|"On the phone[^"]*"|seconds\\": ?[\d.]+', "", everything))
            hers.append(evening.maya.evaluate("views.map(view => view.own.whisper?.words).join()"))
            evening.game.kill()
    assert sent[0] == sent[1]
    assert ("You drew a king" in hers[0], "You drew a seven" in hers[1]) == (True, True)


def test_a_held_button_carries_her_voice_and_says_who_spoke(gofish, phones):
    game = with_phones(gofish, "--players", "Maya,Ben,Grandpa", "--first", "Maya", "--input", "text", *ANY_PORT)
    sound = np.concatenate([hiss(4), 0.5 * english("I have a book of queens."), hiss(1)])
    page = as_a_seat(phones.new(sound=sound), game, "Grandpa")
    page.get_by_role("button", name="Hold to talk").click(delay=1000 * (len(sound) / RATE + 2))
    assert wait_for_words(game, "queens")["state"]["books"]["Grandpa"] == ["Q"]
    assert told(game, "Whose turn is it?")["state"]["turn"] == "Maya"
