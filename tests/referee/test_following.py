"""A table that leaves names, counts and whole moves unsaid, and a referee that keeps quiet about it."""

import random

import pytest

from assistant.referee.beliefs.beam import MOST_HISTORIES
from benchmarks.following import FollowedGame, figures
from simulation.rig import NAMES
from tests.support.table import Table
from training.templates import any_sentence


def dealt(*players, rules="classic", detail="usual"):
    (table := Table(detail)).start(*(players or NAMES[:3]), rules=rules)
    return table


def replies(table, lines):
    return [table.says(line) for line in lines.split(" / ")]


def test_turns_are_followed_with_no_names_and_no_questions(quiet):
    turns = []
    for line in ("Got any sevens?", "Nope", "Any kings?", "Yep", "Any twos?", "No", "Threes?", "Go fish", "Any fours?"):
        assert "?" not in quiet.says(line)
        turns += [quiet.turn] if quiet.ask else []
    assert turns == ["Maya", "Ben", "Ben", "Grandpa", "Maya"]
    assert quiet.ask == {"player": None, "rank": "4"}


def test_a_table_that_ignores_every_question_ends_on_the_true_score(quiet, faults):
    for line in (faults / "ignored-question.txt").read_text("utf-8").splitlines():
        quiet.says(line)
        assert quiet.flags == []
    assert (quiet.over, quiet.score) == (True, {"Maya": 5, "Ben": 1, "Grandpa": 7})


def test_it_says_only_turns_books_and_the_result(quiet):
    said = replies(quiet, "Ben, any tens? / Yes, three / Book of tens! / Any twos? / Go fish / ...")
    assert said == ["", "", "A book of tens for Maya.", "", "", "Ben's turn."]


def test_just_keeping_score_leaves_out_the_turns():
    said = replies(dealt(detail="score"), "Any twos? / Go fish / ... / Maya, any tens? / Yes, three / Book of tens!")
    assert said == ["", "", "", "", "", "A book of tens for Ben."]


class TestHindsight:
    def test_a_silent_lucky_draw_is_no_slip(self, quiet):
        replies(quiet, "Ben, any kings? / Go fish / Grandpa, any kings? / Yes, two / Book of kings")
        assert (quiet.books["Maya"], quiet.flags, quiet.expects) == (["K"], [], "ask")

    def test_a_book_shows_that_the_ask_was_misheard(self, quiet):
        replies(quiet, "Ben, any fives? / Yes, three")
        assert quiet.says("Maya has a book of nines") == "A book of nines for Maya."
        assert quiet.says("...") == ""

    def test_a_correction_reaches_any_distance_back(self, quiet):
        quiet.says("Ben, any fives?", "Go fish")
        for rank in ("twos", "threes", "fours", "sixes", "sevens", "eights"):
            quiet.says(f"Any {rank}?", "Go fish")
        assert quiet.says("Not fives, nines") == "Maya asked Ben for nines."

    def test_it_says_once_that_a_book_has_moved(self, quiet):
        said = replies(quiet, "Any twos? / Go fish / ... / Any kings? / Here you go / Book of kings!")
        assert "Ben" in said[-1]
        said = replies(quiet, "Maya: Any fours? / Go fish / Ben: Any fives? / Go fish / Grandpa: Any sixes?")
        assert quiet.books["Maya"] == ["K"]
        assert " ".join(said).count("Sorry, those kings are Maya's.") == 1

    def test_what_the_table_states_is_never_revised(self, quiet):
        replies(quiet, "Any twos? / Go fish / Any kings? / Here you go / Ben has a book of kings")
        replies(quiet, "Maya: Any fours? / Go fish / Ben: Any fives? / Go fish / Grandpa: Any sixes?")
        assert quiet.books == {"Maya": [], "Ben": ["K"], "Grandpa": []}

    @pytest.mark.parametrize("words", ["No, Maya did", "Those kings are Maya's", "That book is Maya's"])
    def test_the_owner_can_be_put_right(self, quiet, words):
        replies(quiet, f"Any twos? / Go fish / Any kings? / Here you go / Book of kings! / {words}")
        assert quiet.books == {"Maya": ["K"], "Ben": [], "Grandpa": []}


class TestBooks:
    def test_one_scores_without_its_rank(self, quiet):
        assert quiet.says("Grandpa: I've got a book!") == "A book for Grandpa."
        assert (quiet.books["Grandpa"], quiet.score["Grandpa"], quiet.expects) == ([None], 1, "ask")

    def test_a_late_one_scores_with_no_flag(self):
        table = dealt(rules="ocean")
        for line in ("Any kings?", "Here", "Any twos?", "Go fish", "Any fours?", "Go fish", "Maya: Book of kings!"):
            table.says(line)
            assert table.flags == []
        assert (table.score["Maya"], table.turn) == (1, "Grandpa")

    def test_a_silent_one_is_asked_about_once_in_a_lull(self, quiet):
        said = replies(quiet, "Any kings? / Yes, three / Any twos? / Go fish / Any fours? / Go fish / ...")
        assert "?" not in "".join(said)
        assert (quiet.says("..."), quiet.score["Maya"]) == ("Maya, did you lay a book of kings?", 1)
        assert "?" not in "".join(replies(quiet, "Any fives? / Go fish / ... / ... / Any sixes? / No / ... / ..."))

    def test_a_no_takes_a_silent_one_back(self, quiet):
        replies(quiet, "Any kings? / Yes, three / Any twos? / Go fish / ... / ... / No")
        assert quiet.score["Maya"] == 0

    def test_the_camera_settles_a_silent_one(self, quiet):
        replies(quiet, "Any kings? / Here you go / Any twos?")
        assert quiet.sees("K") == "A book of kings for Maya."


class TestChildren:
    def test_one_who_asks_again_has_caught_nothing(self):
        table = dealt(rules="pairs")
        table.host.manner = type(table.manner)("usual", frozenset(NAMES[:3]), frozenset(["Maya"]))
        replies(table, "Ben, have you got a nine? / Grandpa, have you got a four?")
        assert (table.score["Maya"], table.ask) == (0, {"player": "Grandpa", "rank": "4"})

    def test_a_pair_that_was_only_supposed_can_be_denied(self):
        table = dealt(rules="pairs")
        replies(table, "Ben, have you got a nine? / Grandpa, have you got a four? / That's not a pair")
        assert table.score["Maya"] == 0

    @pytest.mark.parametrize("scolding", ["You have to give it to her / ", ""])
    def test_one_who_refuses_is_made_to_hand_over(self, scolding):
        table = dealt(rules="pairs")
        replies(table, f"Ben, have you got a nine? / No / {scolding}Here / Pair!")
        assert (table.books["Maya"], table.hands, table.stock) == (["9"], {"Maya": 4, "Ben": 4, "Grandpa": 5}, 37)

    def test_a_parent_may_say_the_ask(self, quiet):
        replies(quiet, "Ben, any fives? / Go fish / Maya wants to know if I've got a ten")
        assert (quiet.turn, quiet.ask["rank"]) == ("Maya", "10")

    def test_a_helper_is_not_out_of_turn(self, quiet):
        replies(quiet, "Grandpa is helping Maya / Grandpa: Ben, any fives?")
        assert (quiet.turn, quiet.flags) == ("Maya", [])

    @pytest.mark.parametrize("words", ["I have a pair", "Maya: I have a pair", "Maya: I've got a pair!"])
    def test_a_pair_after_a_silent_handover_is_no_count(self, words):
        table = dealt(rules="pairs")
        replies(table, f"Ben, any aces? / {words}")
        assert (table.books["Maya"], table.expects) == (["A"], "ask")


def test_a_known_speaker_out_of_turn_is_flagged_only_until_a_move_is_skipped(quiet):
    quiet.says("Grandpa: Ben, any fives?")
    assert [flag["kind"] for flag in quiet.flags] == ["out_of_turn"]
    table = dealt()
    replies(table, "Maya: Any twos? / Maya: Any fours? / Go fish / Grandpa: Ben, any fives?")
    assert (table.flags, table.turn) == ([], "Grandpa")


def test_counts_that_can_not_all_be_true_become_nulls():
    table = dealt("Maya", "Ben", rules="pairs")
    replies(table, "Ben has one card / I only have six cards / Ben, any aces? / Here you go / Maya has a book of aces")
    counts = [*table.hands.values(), table.stock]
    assert None in counts or sum(counts) + 2 * sum(table.score.values()) == 52


@pytest.mark.parametrize("seed", range(4))
def test_no_talk_traps_the_table_or_grows_the_beam(seed):
    chance, table = random.Random(seed), dealt(rules=("classic", "pairs")[seed % 2])
    moves = ("ask", "give", "go_fish", "lucky", "miss", "turn_is", "hand_is", "report", "had", "correct", "count_up")
    while len(table.host.referee.position.timeline) < 80:
        intent, words = any_sentence(chance, NAMES[:3])
        if intent in moves and not table.over:
            table.says(chance.choice(["", "", "Maya: ", "Ben: "]) + words, *["..."] * chance.choice([0, 0, 0, 2]))
            beam = table.host.referee.position.account._beam
            assert beam is None or len(beam.histories) <= MOST_HISTORIES + 1
        elif table.over:
            return
    table.says("It's Maya's turn", "Maya: Ben, any " + f"{table.step.state.books_left[0]}s?")
    assert (table.turn, table.ask["player"]) == ("Maya", "Ben")


@pytest.mark.parametrize(("setting", "asker", "owner"), [("unknown", 85, 75), ("known", 98, 93)])
def test_a_sample_of_natural_games(setting, asker, owner):
    found = figures([FollowedGame(seed, setting, "tuning").play() for seed in range(9)])
    assert found["true score"] == 100 and found["named"] >= 95
    assert found["asker"] >= asker and found["owner"] >= owner and found["flagged"] == 0
    assert found["questions per 100 lines"] <= 4 and found["words for each of theirs"] <= 0.6


def test_a_count_still_settles_a_game_whose_last_yes_was_taken_for_playing_again(quiet):
    quiet.says("That's the end of the game", "Yes", "Yes", "That's the end of the game")
    quiet.says("Maya has five books", "Ben has one book", "Grandpa has seven books")
    assert (quiet.over, quiet.score) == (True, {"Maya": 5, "Ben": 1, "Grandpa": 7})
