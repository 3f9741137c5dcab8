"""Counting up, ending early, and people who come and go."""

from dataclasses import replace

import pytest

from benchmarks.typed_games import dealer_for, transcript
from tests.support.table import Table

UNNARRATED = ("Any tens?", "Any twos?", "Go fish")


class TestTheCountUp:
    @pytest.mark.parametrize("end", ["That's the end of the game", "We're all out of cards", "Game over"])
    @pytest.mark.parametrize("before", [(), UNNARRATED])
    def test_stated_counts_give_the_result(self, quiet, end, before):
        quiet.says(*before, end, "Maya has five books", "Ben has seven books")
        assert (quiet.over, quiet.winners) == (False, [])
        assert "Ben wins with seven books" in quiet.says("Grandpa has one book")
        assert (quiet.over, quiet.score, quiet.winners) == (True, {"Maya": 5, "Ben": 7, "Grandpa": 1}, ["Ben"])

    def test_it_asks_each_player_and_play_goes_on(self, quiet):
        assert quiet.says("Let's count up") == "Let's count up. Maya, how many books have you got?"
        assert quiet.says("Two") == "Ben, how many books have you got?"
        quiet.says("No, three", "One", "None")
        assert (quiet.score, quiet.over, quiet.expects) == ({"Maya": 3, "Ben": 1, "Grandpa": 0}, False, "ask")

    @pytest.mark.parametrize(
        ("words", "score"), [("The score is Maya two, Ben one", [2, 1, 0]), ("Ben has two books", [0, 2, 0])]
    )
    def test_a_score_can_be_stated(self, quiet, words, score):
        quiet.says(words)
        assert (list(quiet.score.values()), quiet.ask) == (score, None)

    def test_one_book_is_a_score_and_not_one_more(self, quiet):
        quiet.says("Ben has a book of kings", "Any twos?", "Go fish", "Ben has one book")
        assert quiet.books["Ben"] == ["K"]

    def test_too_many_books_are_refused_and_one_new_count_mends_them(self, quiet):
        said = quiet.says("We're all out of cards", "Six", "Six", "Three")
        assert "fifteen" in said and "thirteen" in said and not quiet.over
        quiet.says("Grandpa has one book")
        assert (quiet.over, quiet.winners) == (True, ["Maya", "Ben"])

    def test_too_few_are_mentioned(self, quiet):
        said = quiet.says("We're all out of cards", "Six", "Two", "Three")
        assert "eleven" in said and "thirteen" in said and quiet.winners == ["Maya"]

    def test_the_next_ask_gets_out_of_it(self, quiet):
        quiet.says("Let's count up", "Two", "Ben, any fives?")
        assert (quiet.expects, quiet.ask) == ("reply", {"player": "Ben", "rank": "5"})

    def test_a_game_whose_every_book_was_heard_needs_none(self):
        (table := Table("usual")).start(*(dealer := dealer_for(0)).players, rules=dealer.preset)
        assert not any("how many books" in table.says(line) for line in transcript(0))
        assert table.over


class TestEndingEarly:
    def test_game_over_needs_a_yes_and_has_a_winner(self, quiet):
        quiet.says("Ben has a book of kings", "Game over")
        assert (quiet.over, quiet.expects) == (False, "yes_no")
        assert "Ben wins" in quiet.says("Yes")

    def test_a_no_carries_on(self, quiet):
        quiet.says("Game over", "No")
        assert (quiet.over, quiet.expects) == (False, "ask")

    def test_the_last_round_gives_everyone_a_turn(self, quiet):
        quiet.says("Ben has a book of kings", "Last round", "Ben, any tens?", "Go fish", "Maya, any twos?", "Go fish")
        quiet.says("Ben, any fives?")
        assert (quiet.turn, quiet.over) == ("Grandpa", False)
        quiet.says("Go fish", "...", "...")
        assert quiet.winners == ["Ben"]

    def test_first_to_a_score(self, quiet):
        quiet.says("First to two", "Ben has a book of kings", "Ben, any twos?", "No", "Maya, any twos?", "Yes, two")
        assert not quiet.over
        assert "Ben wins" in quiet.says("Ben has a book of twos")

    def test_a_score_that_the_deck_can_not_reach_is_refused(self, quiet):
        assert "thirteen" in quiet.says("First to twenty")

    def test_a_timed_game_has_its_last_round_when_the_time_is_up(self, quiet):
        def at(minute, text):
            utterance = quiet.parser.parse(text, quiet.host.context)
            return quiet.hears(replace(utterance, start_seconds=60.0 * minute, end_seconds=60.0 * minute + 1))

        at(1, "Let's play for ten minutes")
        assert "last round" not in at(10, "Ben, any tens?").lower()
        assert "last round" in at(12, "Go fish").lower()


class TestComingAndGoing:
    def test_someone_joins_late(self, quiet):
        assert quiet.says("Daddy is joining") == "Welcome, Daddy! Take five cards. You play after Grandpa."
        assert (quiet.hands["Daddy"], quiet.stock) == (5, 26)
        quiet.says("Daddy, any fives?")
        assert quiet.ask["player"] == "Daddy"

    def test_joining_can_be_undone(self, quiet):
        quiet.says("Daddy is joining", "Undo")
        assert (list(quiet.hands), quiet.stock) == (["Maya", "Ben", "Grandpa"], 31)

    def test_someone_comes_back_to_their_books(self, quiet):
        quiet.says("Ben has a book of kings", "Ben is leaving", "Ben is back", "Grandpa, any fives?", "Go fish")
        assert (quiet.turn, quiet.score["Ben"], quiet.hands["Ben"]) == ("Ben", 1, 7)

    def test_a_new_game_needs_a_yes(self, quiet):
        quiet.says("Ben has a book of kings", "New game", "No")
        assert (quiet.score["Ben"], quiet.expects) == (1, "ask")
        quiet.says("New game", "Yes")
        assert (quiet.score["Ben"], quiet.expects) == (0, "setup")

    def test_a_toilet_break_is_a_pause(self, quiet):
        quiet.says("Toilet break", "Any fives?")
        assert (quiet.expects, quiet.ask) == ("nothing", None)
