"""A learnt deck in games, a private hand, lessons and practice, through the real command."""

import numpy as np

from assistant.storage.decks_file import deck_called
from simulation.camera.deck import fanned
from simulation.camera.picture_deck import DRAWINGS
from simulation.camera.videos import PLACES, TableVideo
from simulation.command import TYPED
from simulation.players.dealer import Dealer
from simulation.players.wordings import COUNTS
from tests.support.blind_table import PrivateTable
from tests.support.sound import RATE, english, saved

TWO = ("--players", "Maya,Ben", "--first", "Maya")


def filmed(tmp_path, name, talk, video, seconds):
    sound = np.zeros(round(seconds * RATE), np.float32)
    for start, text in talk:
        sound[round(start * RATE) :][: len(english(text))] = english(text)
    files = saved(tmp_path / f"{name}.wav", sound), video.write(tmp_path / f"{name}.avi", seconds)
    return "--input", files[0], "--camera", files[1], "--mute", "--json"


def table_of(books):
    video = TableVideo()
    for rank, place in books.items():
        video.lay(rank, -1, PLACES[place])
    return video.frame(0)


def test_a_deck_is_learnt_from_a_video_and_a_voice_and_no_pair_is_ever_said(gofish, tmp_path, whisper_engine):
    names, video, talk = ["umbrella", "flower", "snowman", "house"], TableVideo(), []
    for number, name in enumerate(names):
        video.show_hand(name, 1 + 4.5 * number, seconds=3, height=0.3)
        talk.append((1.4 + 4.5 * number, f"This is {'an' if name[0] == 'u' else 'a'} {name}."))
    shown = gofish.objects("deck", "learn", "toys", *filmed(tmp_path, "deck", [*talk, (19, "That's all.")], video, 22))
    assert deck_called("toys").ranks == tuple(names), [(each["heard"], each["say"]) for each in shown]

    dealer, video, talk, seconds = (
        Dealer("pairs", ["Maya", "Ben"], 3, {"pictures": names, "hand_size": 3}),
        TableVideo(),
        [],
        1.0,
    )
    places = {"Maya": iter(PLACES[:9]), "Ben": iter(PLACES[:8:-1])}
    for move in dealer.moves():
        wording = {
            "ask": f"{move.other}, do you have any {move.rank}s?",
            "give": f"Yes, I have {COUNTS.get(move.count)}.",
            "go_fish": "No, go fish.",
            "lucky": "I got what I asked for!",
        }.get(move.kind)
        if wording:
            talk.append((seconds, wording))
        elif move.kind != "miss":
            video.lay_cards([(move.rank, "spades")] * 2, seconds, next(places[move.player]))
        seconds += 3.2 * (move.kind != "miss")
    (tmp_path / "small.toml").write_text('hand_size = 3\npreset = "pairs"')
    files = filmed(tmp_path, "game", talk, video, seconds)
    objects = gofish.objects(*TWO, "--rules", "small.toml", "--deck", "toys", *files)
    assert objects[-1]["state"]["books"] == dealer.books, [(each["heard"], each["say"]) for each in objects]
    assert objects[-1]["state"]["winners"] == dealer.winners


def test_a_kept_deck_is_recognised_on_the_table_and_after_resume(gofish, kept, photo):
    typed = [photo(fanned("7s Kh")), photo(fanned("cat key")), "Maya starts", "Ben, any boats?", "Yes, two"]
    objects = gofish.objects("--players", "Maya,Ben", *TYPED, typed="\n".join(typed))
    assert (objects[1]["say"], objects[2]["say"][0]) == ([], "That's your toys deck.")
    *_, seen = gofish.objects("resume", *TYPED, typed=photo(table_of({"boat": 0})))
    assert seen["state"]["books"]["Maya"] == ["boat"]


def test_one_look_at_the_table_settles_the_count_up(gofish, photo):
    table = table_of({"K": 0, "7": 1, "4": 2, "9": 17})
    typed = ["Ben, any kings?", "Two", "Book of kings", "Let's count up", photo(table)]
    *_, counted = gofish.objects(*TWO, *TYPED, typed="\n".join(typed))
    assert counted["state"]["score"] == {"Maya": 3, "Ben": 1}


def test_each_players_books_are_counted_in_turn(gofish, kept, photo):
    typed = ["Ben, any cats?", "Go fish", "Let's count up"]
    typed += [photo(table_of({"cat": 7, "key": 8})), photo(table_of({"moon": 7, "star": 8, "car": 9}))]
    *_, first, last = gofish.objects(*TWO, "--deck", "toys", *TYPED, typed="\n".join(typed))
    assert first["say"][0] == "I can see two books for Maya."
    assert last["state"]["score"] == {"Maya": 2, "Ben": 3}


def test_a_fan_of_pictures_is_read_from_left_to_right(gofish, kept, photo):
    [fan] = gofish.objects("hand", "--deck", "toys", "--json", photo(fanned("cat star star boat"))[1:])
    assert [card["rank"] for card in fan["cards"]] == ["cat", "star", "star", "boat"]


def test_lessons_and_practice_use_its_pictures(gofish, kept):
    [lesson] = gofish.objects("learn", "cards", "--deck", "toys", "--player", "Maya", *TYPED)
    assert any(name in " ".join(lesson["say"]) for name in DRAWINGS)
    *_, hand = gofish.objects("practice", "--deck", "toys", "--player", "Maya", *TYPED, typed="What's in my hand?")
    assert sum(name in " ".join(hand["say"]) for name in DRAWINGS) >= 2


def test_a_private_hand_of_pictures_is_read_and_looked_after(tmp_path, kept, photo):
    table = PrivateTable(tmp_path, "Grandma,Ben", pictures=kept.names, hand_size=3)
    assert table.shows("cat") == "A cat. Two more to show."
    table.says(photo(fanned("cat boat cat")))
    table.says("Ben, any boats?", "Go fish")
    assert table.shows("key").startswith("You drew a key.")
    assert "first and third from the left" in table.says("I missed", "Grandma, any cats?")[1]
