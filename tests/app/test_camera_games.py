"""The camera in a game, through the real command, with generated videos and real photos."""

import json

import numpy as np
import pytest

from simulation.camera.videos import PLACES, TableVideo
from simulation.command import DEALT, TYPED
from simulation.players.dealer import Dealer
from simulation.players.wordings import COUNTS, PLURAL
from simulation.rig import SPEECH
from tests.support.sound import RATE, english, saved

TWO = ("--players", "Maya,Ben", "--first", "Maya")
CARDS = SPEECH.with_name("cards")


def books_announced(objects):
    return [(each["understood"]["player"], each["understood"]["rank"]) for each in objects if is_a_book(each)]


def is_a_book(each):
    return (each["understood"] or {}).get("intent") == "book"


def staged_game(seed, ranks):
    """A true game in which nobody ever says a book: the words with their times, the video, and its length."""
    dealer, video, talk, seconds = Dealer("classic", ["Maya", "Ben"], seed, {"ranks": ranks}), TableVideo(), [], 1.0
    places = {"Maya": iter(PLACES[:6]), "Ben": iter(PLACES[12:])}
    for move in dealer.moves():
        wording = {
            "ask": f"{move.other}, do you have any {PLURAL[move.rank]}?",
            "give": f"Yes, I have {COUNTS.get(move.count)}.",
            "go_fish": "No, go fish.",
            "lucky": "I got what I asked for!",
        }.get(move.kind)
        if wording:
            talk.append((seconds, wording))
            seconds += 3.2
        elif move.kind != "miss":
            assert move.kind != "dealt_book"
            video.lay(move.rank, seconds, next(places[move.player]))
            seconds += 3.0
    return dealer, talk, video, seconds


def test_a_whole_spoken_game_in_which_no_book_is_ever_said(gofish, tmp_path, whisper_engine):
    ranks = ["3", "5", "7", "10", "Q"]
    (tmp_path / "short.toml").write_text(f"ranks = {ranks}")
    dealer, talk, video, seconds = staged_game(5, ranks)
    sound = np.zeros(round(seconds * RATE), np.float32)
    for start, text in talk:
        sound[round(start * RATE) :][: len(english(text))] = english(text)
    files = ("--input", saved(tmp_path / "game.wav", sound), "--camera", video.write(tmp_path / "game.avi", seconds))

    objects = gofish.objects(*TWO, "--rules", "short.toml", *files, "--mute", "--json")
    assert objects[-1]["state"]["books"] == dealer.books, [(each["heard"], each["say"]) for each in objects]
    assert objects[-1]["state"]["winners"] == dealer.winners
    assert min(dealer.score.values()) > 0


@pytest.mark.live
def test_typed_asks_beside_a_video_with_a_pile_a_passing_hand_a_shown_book_and_an_undo(gofish, tmp_path):
    video = TableVideo()
    video.lay("K", at=2, place=PLACES[0])
    video.pass_hand(at=5, over=PLACES[0], lingering=1)
    video.show_hand("Qs Qh 3d 9c 5s", at=8)
    video.lay("7", at=12, place=PLACES[5], squared=True)
    video.show("4", at=16)
    (tmp_path / "big.toml").write_text("hand_size = 13")
    game = gofish.start(*TWO, "--rules", "big.toml", *TYPED, "--camera", video.write(tmp_path / "table.avi", 20))
    game.type("Ben, any kings?\nTwo")
    while not is_a_book(game.next_object()):
        pass
    assert game.tell("Undo")["state"]["score"]["Maya"] == 0

    assert game.next_object()["say"] == ["Is that a book of sevens?"]
    assert game.tell("Yes")["state"]["books"]["Maya"] == ["7"]
    game.type("Ben, any fours?\nOne")
    game.process.stdin.close()
    assert game.process.wait(timeout=120) == 0
    game.kill()
    assert books_announced(game.seen) == [("Maya", "K"), ("Maya", "4")]
    assert game.seen[-1]["state"]["books"]["Maya"] == ["7", "4"]


@pytest.mark.live
def test_a_dark_camera_is_announced_once_and_play_goes_on(gofish, tmp_path):
    video = TableVideo()
    video.darken(at=1, seconds=4)
    objects = gofish.objects(*DEALT, *TYPED, "--camera", video.write(tmp_path / "dark.avi", 8), typed="Ben, any tens?")
    said = [words for each in objects[1:] for words in each["say"]]
    assert said == [
        "It's too dark for me to see. Please say your books aloud.",
        "I can see again.",
    ]


def test_an_absent_webcam_is_announced_and_kept_for_resume(gofish):
    for command in (DEALT, ["resume"]):
        game = gofish.start(*command, *TYPED, *(["--camera", "97"] if command is DEALT else []))
        game.next_object()
        assert "lost the camera" in game.next_object()["say"][0]
        assert game.tell("Whose turn is it?")["say"] == ["Maya's turn."]
        game.kill()


@pytest.mark.parametrize(("camera", "words"), [("missing.mp4", "can't be read"), ("Nikon", "No camera is called")])
def test_a_camera_that_could_never_work_is_refused(gofish, camera, words):
    assert words in gofish.refusal(*DEALT, *TYPED, "--camera", camera)


def test_a_real_photo_of_a_book_is_credited_and_stays_undone(gofish):
    if not CARDS.is_dir():
        pytest.skip(f"The real photos aren't in {CARDS}.")
    labels = map(json.loads, (CARDS / "labels.jsonl").read_text().splitlines())
    photo = next(each for each in labels if len(each["ranks"]) == 4 and len(set(each["ranks"])) == 1)
    rank, line = photo["ranks"][0], f"@{CARDS / photo['file']}"
    lines = [f"Ben, any {PLURAL[rank]}?", "Two", line, "Undo", line]

    *_, seen, _, seen_again = gofish.objects(*DEALT, *TYPED, typed="\n".join(lines))
    assert seen["say"][0] == f"A book of {PLURAL[rank]} for Maya."
    assert (seen_again["say"], seen_again["state"]["score"]["Maya"]) == ([], 0)
