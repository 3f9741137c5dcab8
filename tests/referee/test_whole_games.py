"""Seeded games from the independent dealer, and the same games with nonsense mixed in."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.game.log import Log
from assistant.referee.interruptions import Mode
from assistant.storage.saved_format import Options
from assistant.storage.saves import GameFile, read_game
from benchmarks.typed_games import check_game, dealer_for, transcript
from simulation.players.wordings import WORDINGS
from tests.support.table import Table

INTERRUPTIONS = """yes|no|two|one|three|go fish|I got it|I missed|...|undo|never mind|Ben|Maya|tens|a five|any kings?
Ben, any tens?|Maya, any fours?|Ben: Maya, any aces?|Ben, do you have any|I have a book|I have a book of tens
Ben has a pair of fours|we missed Maya's kings|that book is Ben's|that's not a book|no, I said nines|not Ben, Maya
not tens|no, three|no, go fish|no, I have two|no, I didn't get it|it's Ben's turn|it's not Maya's turn|it's my turn
I'm out of cards|Ben has three cards left|Maya has cards|the stock is empty|the stock isn't empty|no more cards
there are five cards in the stock|I go again|what's the score|help|whose turn is it|how many cards does Ben have
~Ben, any nines?|~go fish|~two|~tens|~yes|~a book of kings|~undo|~Ben|yes, two|undo. Ben, any twos?|stop the game
Ben had a ten|Ben lied|Maya cheated|it wasn't her turn|Ben: I forgot to put my kings down|misdeal|let it go|why|yes|yes
I dropped a card|Ben is leaving|Maya is a card short|what are our rules|Maya didn't have any fours|~Ben lied"""
interruptions = st.lists(st.sampled_from(INTERRUPTIONS.replace("\n", "|").split("|")), min_size=1, max_size=25)
messy_games = given(st.integers(0, 59), st.floats(0, 1), interruptions)


def messy_table(seed, share, extras):
    """Yields the table after each line of part of a true game, with the extras shuffled into its last lines."""
    dealer, lines, chance = dealer_for(seed), transcript(seed), random.Random(seed)
    lines = lines[: round(len(lines) * share)]
    for extra in extras:
        lines.insert(chance.randint(max(0, len(lines) - 20), len(lines)), extra)
    table = Table()
    table.start(*dealer.players, rules=dealer.preset)
    for text in lines:
        table.mumbles(text[1:]) if text.startswith("~") else table.says(text)
        if table.host.is_done or table.host.referee is None:
            return
        yield table


@pytest.mark.parametrize("seed", range(18))
def test_the_referee_agrees_with_the_dealer_at_every_ask(seed):
    assert check_game(seed)["asks"] > 10


def test_each_move_is_told_in_ten_wordings_or_more():
    assert min(len(set(wordings)) for wordings in WORDINGS.values()) >= 10


def test_the_referee_talks_less_than_the_players():
    words = sum(map(check_game, range(12)), Counter())
    assert words["referee's words"] < words["players' words"]


@messy_games
@settings(max_examples=15)
def test_all_52_cards_are_accounted_for(seed, share, extras):
    for table in messy_table(seed, share, extras):
        state = table.step.state
        laid = len(state.books) * state.rules.book_size
        for layout in (*state.layouts, *state.layouts_at_next_ask):
            assert min(*layout.hands, layout.stock) >= 0
            assert sum(layout.hands) + layout.stock + laid + layout.astray == 52


@messy_games
@settings(max_examples=15)
def test_undo_restores(seed, share, extras):
    earlier = []
    for table in messy_table(seed, share, extras):
        referee = table.host.referee
        if referee.mode is Mode.PLAYING:
            earlier[len(referee.position.timeline) - 1 :] = [None] * (
                len(referee.position.timeline) - 1 - len(earlier)
            ) + [(table.state, table.expects)]
    if len(earlier) > 1 and earlier[-2] and not table.host.is_done and referee is table.host.referee:
        is_about_undo = table.report.get("guess") == {"intent": "undo"}
        if referee.mode is Mode.PLAYING and not is_about_undo:
            table.says("Undo")
            assert (table.state, table.expects) == earlier[-2]


@messy_games
@settings(max_examples=10)
def test_replay_equals_live_play(tmp_path, seed, share, extras):
    file = None
    for table in messy_table(seed, share, extras):
        live = table.host.referee
        file = file or GameFile(tmp_path / "game.jsonl", GameFile.new(live, table.host.table, Options()).header)
        file.save(live)
        saved = (live.mode, [(each.log.state, each.talk) for each in live.position.timeline])
    if file:
        replayed = read_game(file.path).referee
        assert (replayed.mode, [(each.log.state, each.talk) for each in replayed.position.timeline]) == saved
        assert Log(live.position.timeline[0].log.state).then(*live.position.log.events_after(0)).state == live.state
