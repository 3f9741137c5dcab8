"""Whole games by players who never give a count and often say nothing at all, but whose voices are known."""

import random

import pytest

from benchmarks.typed_games import dealer_for
from simulation.players.wordings import PLURAL, utterances_for


@pytest.mark.parametrize("seed", range(12))
def test_the_truth_is_always_within_the_ranges_and_the_score_is_right(table, seed):
    dealer, chance, was_caught = dealer_for(seed), random.Random(seed), False
    table.start(*dealer.players, rules=dealer.preset)
    moves, last_ask = dealer.moves(), None
    for move in moves:
        if move.kind == "ask":
            if last_ask == move and table.ask:
                # The very same ask again would be taken for a repeat.
                table.says("Here you go" if was_caught else "Go fish")
            table.says(f"{move.player}: {move.other}, do you have any {PLURAL[move.rank]}?")
            state, last_ask = table.step.state, move
            assert (table.turn, table.ask) == (move.player, {"player": move.other, "rank": move.rank})
            assert state.stock.low <= len(dealer.stock) <= state.stock.high
            for player, hand in dealer.hands.items():
                assert state.hand(player).low <= len(hand) <= state.hand(player).high
        elif move.kind == "give":
            was_caught = True
            if chance.random() < 0.7:
                table.says("Here you go")
        elif move.kind == "go_fish":
            was_caught = False
            table.says("Go fish")
        elif move.kind.endswith("book"):
            table.says(f"{move.player} has a set of {PLURAL[move.rank]}")
        elif move.kind == "lucky":
            table.says(*utterances_for(move, dealer.preset, chance))
        assert table.flags == []
    assert (table.over, table.score) == (True, dealer.score)
