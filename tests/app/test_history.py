import json

import pytest

from simulation.command import DEALT, TYPED

SHORT = 'ranks = ["10", "K"]\nhand_size = 4\n'
BEN_KEEPS_A_TEN = "Ben, any tens?\nGo fish\nBen had a ten!\nYes\n"


@pytest.fixture
def played(gofish, tmp_path):
    (tmp_path / "short.toml").write_text(SHORT)
    for first, talk in (
        ("Maya", "Any tens?\nTwo\nA book of tens\nAny kings?\nTwo\nA book of kings\nNo\n"),
        ("ben", "Maya has four tens\nBen has four kings\nNo\n"),
    ):
        gofish.objects("--players", "Maya,ben", "--first", first, "--rules", "short.toml", *TYPED, typed=talk)
    gofish.objects(*DEALT, *TYPED, typed=BEN_KEEPS_A_TEN + "Ben, any twos?\nOne\nUndo\nGrandpa is leaving\n")


def test_past_games_and_each_players_record(gofish, played):
    first, second, third, _, *records, _, hint, finishing = gofish.run("history").stdout.splitlines()
    assert first.startswith("Game 1, 20") and first.endswith("house rules: Maya won. Maya 2, ben 0.")
    assert second.endswith("Maya and ben won. Maya 1, ben 1.")
    assert third.endswith("classic: unfinished. Maya 0, Ben 0, Grandpa 0.")
    assert records == ["Maya: 2 wins and 3 books in 2 games.", "ben: 1 win and 1 book in 2 games."]
    assert hint == "To replay a game: gofish history 3"
    assert finishing == "To finish a game: gofish resume 3"

    [listed] = gofish.objects("history", "--json")
    assert listed["players"][0] == {"name": "Maya", "games": 2, "wins": 2, "books": 3}
    assert [game["winners"] for game in listed["games"]] == [["Maya"], ["Maya", "ben"], []]

    assert gofish.run("history", "last").stdout.splitlines()[3:] == [
        "Everyone gets seven cards. Maya starts.",
        "1. Maya asks Ben for tens.",
        "2. Go fish. Maya draws a card.",
        "3. Ruling: Ben kept tens back. Ben can't score tens now, and misses a turn.",
        "4. Ben gives Maya the tens that were kept back.",
        "5. Ben misses this turn. Grandpa asks Ben for twos.",
        "6. Grandpa leaves the game.",
        "",
        "The game isn't finished. No books yet.",
    ]
    [replayed] = gofish.objects("history", "1", "--json")
    assert [move["event"]["kind"] for move in replayed["moves"]] == ["ask", "give", "book"] * 2
    assert gofish.refusal("history", "4") == "There is no game '4'. Use a number from 1 to 3: see gofish history."


def test_a_file_that_cannot_be_read_costs_only_its_own_game(gofish, played, home):
    first, second, _ = sorted((home / "games").iterdir())
    first.write_text("nonsense")
    second.write_text(second.read_text().replace('"version":2', '"version":99'))
    done = gofish.run("history", "--json")
    assert [game["number"] for game in json.loads(done.stdout)["games"]] == [3]
    assert "damaged" in done.stderr and "newer gofish" in done.stderr


def test_with_no_games(gofish):
    assert gofish.run("history").stdout.startswith("No games have been played yet.")
    assert gofish.refusal("history", "1").startswith("No games have been played yet.")


def test_a_case_and_its_ruling_survive_a_resume(gofish):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\nGo fish\nMaya, any tens?\n")
    *_, why, _, ruling, _ = gofish.objects("resume", *TYPED, typed="Why?\nYes\nYes\nOne\n")
    assert why["say"][0] == "Maya asked Ben for tens, and Ben said go fish."
    assert ruling["say"][0] == "Ben can't score tens now, and misses a turn."

    talk = "Ben has a book of tens\nMaya, any twos?\nNo\nMaya, any fours?\nNo\nBen, any fives?\nNo\n"
    state = gofish.objects("resume", *TYPED, typed=talk)[-1]["state"]
    assert (state["books"]["Ben"], state["score"]["Ben"], state["turn"]) == (["10"], 0, "Grandpa")


def test_rules_set_by_voice_survive_a_resume(gofish, home):
    gofish.objects(*DEALT, *TYPED, typed="Our cards are whale, crab, seal, eel, shark and puffin\nBen, any seals?\n")
    assert gofish.objects("resume", *TYPED)[0]["state"]["ask"] == {"player": "Ben", "rank": "seal"}
    assert len(list((home / "games").iterdir())) == 1
