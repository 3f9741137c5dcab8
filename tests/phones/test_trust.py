"""Who may join, who gets a seat, and what a phone may send, against the real process."""

import json

import cv2
import httpx2
import numpy as np
import pytest

from assistant.hearing.audio import RATE
from simulation.camera.deck import fanned
from simulation.camera.streams import Phone
from simulation.camera.videos import MIDDLE, TableVideo
from simulation.phones import with_phones
from simulation.sound.server import wait_until
from tests.support.phones import ANY_PORT, HAND, SEATED, TYPED, hiss, over_and_over, stream, times_said, told
from tests.support.room import wait_for_words
from tests.support.sound import english

BLANK = np.full((360, 640, 3), 110, np.uint8)


@pytest.fixture
def game(gofish):
    return with_phones(gofish, *TYPED, "--mute")


def ranks(phone):
    return [card["rank"] for card in phone.own.get("hand", ())]


def show_a_hand(phone, cards=HAND):
    with over_and_over(lambda: phone.show(fanned(cards))):
        wait_until(lambda: ranks(phone) == [card[:-1] for card in cards.split()], "The fan was never read.")


def test_nothing_works_without_a_secret_or_in_the_clear_and_wrong_codes_are_slowed(game, bare):
    stranger, plain = bare(game), game.here.replace("localhost", "127.0.0.1")
    assert "▀" in "".join(game.notes)
    assert f"The code is {' '.join(game.code[:3])}," in " ".join(game.seen[-1]["say"])
    assert told(game, "Say that again")["say"] == game.seen[1]["say"]
    for headers in ({}, {"Authorization": "Bearer guess"}):
        assert stranger.http.get("events", headers=headers).status_code == 401
        for path in ("status", "choose", "press", "sound", "picture"):
            assert stranger.http.post(path, json={}, headers=headers).status_code == 401
    with httpx2.Client(trust_env=False) as web:
        assert web.post(f"{plain}join", json={"code": game.code}).status_code == 403
        assert web.post(f"{game.here}join", json={"code": game.code}).status_code == 200
    for headers in ({"Host": "rebound.example"}, {"Origin": "https://elsewhere.example"}):
        assert stranger.http.post("join", json={"code": game.code}, headers=headers).status_code == 403
    assert stranger.http.get("page/..%2Fboard.py").status_code == 404
    answers = [stranger.join("x").status_code for _ in range(12)]
    assert (answers[:3], 429 in answers) == ([403] * 3, True)


def test_a_taken_seat_moves_only_on_a_clear_yes_and_its_cards_do_not_go_with_it(game, bare):
    hers = bare(game, "seat", "Grandma", has_earphones=True)
    wait_for_words(game, "A phone has taken Grandma's seat.")
    show_a_hand(hers)
    thief = bare(game, "seat", "Grandma", has_earphones=True)
    assert wait_for_words(game, "Another phone wants Grandma's seat")["expects"] == "yes_no"
    for press in ({"words": "Yes"}, {"button": "hand"}):
        assert thief.http.post("press", json=press).status_code == 409
    told(game, "I suppose that might be all right, I don't know")
    assert told(game, "Grandma, any tens?")["state"]["ask"]["rank"] == "10"
    told(game, "Yes, two")
    wait_until(lambda: thief.own["notice"] == "The table didn't agree.", "It wasn't refused.")
    thief.choose("seat", "Grandma")
    wait_until(lambda: "Try again" in thief.own["notice"], "It could pester the table.")
    assert not (thief.orders or any(view["game"] or "hand" in view["own"] for view in thief.views))
    assert ranks(hers) == ["3", "K", "7", "K", "K"]


def test_the_table_can_agree_to_move_a_seat(game, bare):
    show_a_hand(old := bare(game, "seat", "Grandma"))
    new = bare(game, "seat", "Grandma")
    wait_for_words(game, "Shall I move it there?")
    assert told(game, "Yes")["say"] == ["A phone has taken Grandma's seat."]
    wait_until(lambda: old.own["part"] == "none" and ranks(new), "The seat didn't move.")
    assert (ranks(old), ranks(new)) == ([], [None] * 7)
    assert not old.orders


def test_a_seat_and_its_hand_come_back_after_resume_with_no_flag(gofish, bare, home):
    game = with_phones(gofish, *SEATED, "--input", "text", "--mute", typed="Let's use a phone")
    first, other = bare(game, "seat", "Grandma"), bare(game, "seat", "Maya")
    show_a_hand(first)
    show_a_hand(other, "2c 4h 5s 6d 8s 9h Ad")
    told(game, "Grandma, any sevens?")
    told(game, "One")
    game.kill()
    assert first.http.headers["Authorization"].split()[1] not in (home / "phones.json").read_text()

    resumed = with_phones(gofish, "resume", "--input", "text", "--mute")
    assert resumed.address == game.address
    for before, hand in ((first, "3 10 K 10 K K"), (other, "2 4 5 6 8 9 A")):
        (back := bare(resumed)).come_back_as(before)
        wait_until(lambda: ranks(back) == hand.split(), "The hand was lost.")  # noqa: B023


def test_oversized_malformed_and_too_frequent_uploads_are_refused_and_the_game_goes_on(game, bare):
    phone, jpeg = bare(game, "table", camera="on", microphone="on"), cv2.imencode(".jpg", BLANK)[1].tobytes()
    huge = cv2.imencode(".jpg", np.zeros((3000, 3000), np.uint8))[1].tobytes()
    pictures = (b"\xff" * 2**21, b"", b"not a picture", jpeg[:-200], huge, cv2.imencode(".png", BLANK)[1].tobytes())
    assert list(map(phone.show, pictures)) == [413, 400, 400, 400, 400, 400]
    assert phone.show(jpeg[:700] + b"\xff\xc0" * 50 + jpeg[-2:]) in (204, 400)
    assert phone.send_sound(bytes(2**19)) == 413
    for data, query in (
        (b"odd", "rate=16000"),
        (b"", ""),
        (b"", "rate=1"),
        (b"", "rate=nan"),
        (b"", "rate=" + "9" * 5000),
    ):
        assert phone.send_sound(data, query) == 400
    assert 429 in [phone.send_sound(hiss(4)) for _ in range(8)]
    assert 429 in [phone.show(jpeg) for _ in range(200)]
    for path, body in (("status", {"camera": 3}), ("choose", {"part": "boss"}), ("press", {"words": "a" * 400})):
        assert phone.http.post(path, json=body).status_code == 400
    assert phone.http.post("press", content=b"words").status_code == 415
    assert "Nobody of that name" in bare(game, "seat", "<b>Zed").own["notice"]
    assert told(game, "Grandma, any tens?")["expects"] == "reply"
    assert "Traceback" not in "".join(game.notes)


@pytest.mark.parametrize("trouble", ["vanished", "slow"])
def test_the_laptop_takes_over_from_a_phone_in_trouble_and_the_table_is_told_once(gofish, room, bare, trouble):
    (video := TableVideo()).lay("K", at=-1, place=MIDDLE)
    with Phone([cv2.resize(BLANK, (1280, 720))], rate=5) as webcam:
        game = with_phones(gofish, *SEATED, *ANY_PORT, "--camera", webcam.url, env=room.env)
        phone = bare(game, "table", camera="on", microphone="on", speaker="on")
        with over_and_over(lambda: phone.show(BLANK)), over_and_over(lambda: stream(hiss(0.5), phone), 0):
            wait_until(lambda: len(phone.own.get("doing", ())) == 3, "It never took the table's parts.")
            wait_until(lambda: any("play" in order for order in phone.orders), "It never spoke through the phone.")
            webcam.film([video.frame(0)])
        since, words = len(room.heard()), "sound isn't reaching me" if trouble == "slow" else "lost the table's phone"
        phone.status = {"microphone": "on"} if trouble == "slow" else None
        with over_and_over(lambda: phone.send_sound(hiss(0.05))):
            wait_for_words(game, words, "kings")
            room.wait_for_sound(since)
            # The news comes in several replies, and one may overtake another, so no one sentence marks its end.
            room.wait_for_quiet(4)
            room.play(english("What's the score?"))
            while not (reply := game.next_object())["understood"]:
                pass
        assert (reply["understood"]["intent"], times_said(game, words)) == ("score", 1)


@pytest.mark.live
def test_what_several_microphones_catch_counts_once_and_a_seat_says_who_spoke(gofish, bare, tmp_path):
    game = with_phones(gofish, *TYPED, "--mute", "--record", "kept")
    tables = [bare(game, "table", microphone="on") for _ in range(2)]
    seat = bare(game, "seat", "Maya")
    show_a_hand(seat)

    def says(text, *, holds):
        stream(hiss(1), *tables)
        stream(english(text), *tables, *[seat] * holds)
        if holds:
            seat.send_sound(b"", f"rate={RATE}&last")
        stream(hiss(1.5), *tables)

    says("Where are my kings?", holds=True)
    wait_until(lambda: "three kings" in seat.own["whisper"]["words"], "It wasn't answered.")
    says("I have a book of queens.", holds=True)
    says("Grandma, do you have any tens?", holds=False)
    wait_for_words(game, "tens")
    told(game, "Whose turn is it?")
    heard = [each for each in game.seen if each["heard"] is not None]
    assert [each["understood"]["intent"] for each in heard] == ["book", "ask", "whose_turn"]
    assert heard[0]["state"]["books"]["Maya"] == ["Q"]
    public = json.dumps([game.seen, [each.views for each in tables]]) + (tmp_path / "kept" / "log.jsonl").read_text()
    assert "my kings" not in public
    replayed = gofish.objects("--input", "kept", "--mute", "--json")
    assert replayed[-1]["state"] == game.seen[-1]["state"]
