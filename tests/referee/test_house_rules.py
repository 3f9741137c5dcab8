"""Each house rule in play, and how each is set by voice."""

import pytest

from assistant.game.rules import RANKS, Rules
from assistant.language.decks import rank_words
from assistant.language.pack import chosen_pack

SIX = ("Al", "Bo", "Cy", "Di", "Ed", "Flo")
SHORT = {"ranks": ["9", "10", "K"]}


def test_hand_size(table):
    table.start("Maya", "Ben", hand_size=9)
    assert (table.hands, table.stock) == ({"Maya": 9, "Ben": 9}, 34)


def test_the_turn_passes_to_whoever_said_go_fish(table):
    table.start("Maya", "Ben", "Grandpa", turn_passes_to="asked")
    assert table.says("Grandpa, any tens?", "Go fish", "...") == "Grandpa's turn."
    table.says("Ben, any twos?", "Go fish", "I got it")
    assert table.turn == "Grandpa"


class TestEarlyEndings:
    def test_a_hand_emptied_by_its_owners_book(self, table):
        table.start("Maya", "Ben", ends_on_empty_hand=True, hand_size=3)
        table.says("Any tens?", "One", "A book of tens")
        assert "Maya has no cards, so the game ends. Maya wins with one book!" in table.said

    def test_the_catch_that_empties_a_hand_may_make_a_book(self, table):
        table.start("Maya", "Ben", ends_on_empty_hand=True, hand_size=2)
        assert table.says("Any tens?", "Two").endswith(
            "Ben has no cards, so the game ends. Any last books to lay down?"
        )
        assert (table.over, table.stock) == (True, 48)
        assert table.says("Yes").endswith("Maya wins with one book! Ben has none. Play again?")

    def test_an_uncounted_catch_is_asked_about(self, table):
        table.start("Maya", "Ben", "Grandpa", ends_on_empty_hand=True, hand_size=2)
        table.follow_everyone()
        assert table.says("Grandpa, any tens?", "Here you go", "...") == "Grandpa, have you any cards left?"
        table.says("No")
        assert table.over

    @pytest.mark.parametrize(("last", "winners"), [("A book of kings", ["Maya"]), ("No", ["Maya", "Ben"])])
    def test_the_last_card_of_the_stock(self, table, last, winners):
        table.start("Maya", "Ben", ends_on_empty_stock=True, hand_size=11, ranks=RANKS[7:])
        table.says("Any tens?", "Go fish", "I got it", "Any nines?", "Go fish")
        assert table.said.endswith("That's the last of the stock, so the game ends. Any last books to lay down?")
        assert table.says(last).endswith("Play again?")
        assert table.winners == winners

    def test_the_last_draw_can_be_told_of(self, table):
        table.start("Maya", "Ben", "Al", "Bo", "Cy", ends_on_empty_stock=True, hand_size=3, ranks=["9", "10", "Q", "K"])
        assert table.says("Ben, any tens?", "No", "It's not a ten").endswith("Play again?")
        assert table.stock == 0

    def test_a_silence_brings_the_result(self, table):
        table.start("Maya", "Ben", ends_on_empty_hand=True, hand_size=2)
        assert table.says("Any tens?", "Two", "...") == "Nobody scored, so it's a tie! Play again?"


class TestRedrawingAFullHand:
    def test_an_empty_hand_draws_as_many_as_were_dealt(self, table):
        table.start("Maya", "Ben", redraw_full_hand=True, hand_size=3)
        assert table.says("Any tens?", "One", "A book of tens").endswith("Take three cards, then ask.")
        assert (table.hands["Maya"], table.stock) == (3, 43)

    def test_or_as_many_as_are_left(self, table):
        table.start("Maya", "Ben", redraw_full_hand=True, hand_size=3, ranks=["10", "K"])
        table.says("Any tens?", "One", "A book of tens")
        assert (table.hands["Maya"], table.stock) == (2, 0)

    def test_a_rank_that_was_denied_may_come_with_it(self, table):
        table.start("Maya", "Ben", rules="pairs", redraw_full_hand=True, hand_size=4)
        table.says("Ben has a pair of twos and a pair of fours", "Any sixes?", "Go fish", "...", "Ben has two sixes")
        assert (table.flags, table.score["Ben"]) == ([], 3)

    def test_a_pair_in_the_new_hand(self, table):
        table.start("Maya", "Ben", rules="pairs", redraw_full_hand=True)
        table.says("Maya has a pair of twos and a pair of fours", "Any tens?", "Yes", "I have a pair of kings")
        assert (table.hands["Maya"], table.stock, table.flags) == (3, 37, [])

    @pytest.mark.parametrize(("answer", "score"), [("Yes", 4), ("No", 3)])
    def test_the_other_pair_of_the_same_rank_is_checked(self, table, answer, score):
        table.start("Maya", "Ben", rules="pairs", redraw_full_hand=True)
        table.says("Maya has a pair of twos and a pair of fours", "Any tens?", "Yes")
        assert table.says("I have a pair of tens") == "Is that another pair of tens?"
        table.says(answer)
        assert table.score["Maya"] == score


def test_a_short_deck(table):
    table.start("Maya", "Ben", hand_size=4, **SHORT)
    assert (table.stock, table.says("Any twos?")) == (4, "There are no twos in this game. Did you say twos?")


class TestAPictureDeck:
    def test_a_whole_game_in_the_familys_words(self, table):
        table.start("Maya", "Ben", pictures=["whale", "octopus", "sea horse"], hand_size=6)
        table.follow_everyone()
        assert table.says("Do you have an octopus?") == "Maya asks Ben for octopuses."
        table.says("I have two octopuses", "A book!", "Any sea horses?", "Three", "Done", "Whales, please", "One")
        assert table.says("Yes").endswith("Maya wins with three books! Ben has none. Play again?")
        assert table.books["Maya"] == ["octopus", "sea horse", "whale"]

    def test_a_picture_called_fish(self, table):
        table.start("Maya", "Ben", pictures=["fish", "goldfish", "crab", "eel"], hand_size=4)
        assert table.says("Got any fish?") == "Maya asks Ben for fish."
        table.says("Go fish!")
        assert table.says("Any goldfish?") == "Ben asks Maya for goldfish."

    @pytest.mark.parametrize(
        ("written", "one", "many"),
        [
            ("crab", "crab", "crabs"),
            ("crabs", "crab", "crabs"),
            ("starfish", "starfish", "starfish"),
            ("walrus", "walrus", "walruses"),
            ("puppy", "puppy", "puppies"),
            ("monkeys", "monkey", "monkeys"),
            ("horses", "horse", "horses"),
            ("ox/oxen", "ox", "oxen"),
        ],
    )
    def test_plurals(self, written, one, many):
        spellings, _ = rank_words(chosen_pack(), Rules(pictures=[written, "whale"])).values()
        assert (spellings.one[0], spellings.many[0]) == (one, many)

    def test_no_picture_is_lowest_so_the_table_picks_a_dealer(self, table):
        assert table.sit_down("Al", "Bo", rules=Rules(pictures=SIX, irregularities="reminders")).endswith(
            "Who's dealing?"
        )
        assert table.says("Bo", "Ready") == "Al starts."


def test_six_players(table):
    table.start(*SIX, six_players=True)
    assert (set(table.hands.values()), table.stock) == ({5}, 22)


def test_jokers_are_one_more_pair(table):
    table.start("Maya", "Ben", jokers=True, hand_size=5, ranks=["10", "K"])
    assert table.says("Do you have a joker?", "Yes").startswith("A pair of jokers for Maya.")
    table.says("Any tens?", "Two", "A book of tens")
    assert not table.over
    table.says("Any kings?", "Two", "A book of kings")
    assert (table.over, table.books["Maya"]) == (True, ["joker", "10", "K"])


class TestAuthors:
    @pytest.fixture(autouse=True)
    def authors(self, table):
        table.start("Maya", "Ben", "Grandpa", exact_cards=True)

    def test_one_exact_card_is_asked_for_and_given(self, table):
        assert table.says("Ben, do you have the ten of clubs?") == "Maya asks Ben for the ten of clubs."
        assert table.ask == {"player": "Ben", "rank": "10", "suit": "clubs"}
        table.says("Yes")
        assert (table.hands["Ben"], table.expects) == (6, "ask")

    def test_the_suit_is_asked_for_and_can_be_corrected(self, table):
        table.follow_everyone()
        assert table.says("Ben, any tens?") == "Which suit?"
        assert table.says("Spades", "No, hearts") == "Maya asks Ben for the ten of hearts."

    def test_go_fish_denies_only_that_card(self, table):
        table.says("Grandpa, may I have the ten of clubs?", "Go fish", "Grandpa, the ten of hearts, please", "Yes")
        assert table.flags == []
        table.says("Grandpa, the ten of clubs, please", "Yes")
        assert table.flags == [{"kind": "withheld", "player": "Grandpa", "rank": "10"}]

    @pytest.mark.parametrize(
        ("draw", "turn"),
        [(["I drew the ten of clubs"], "Maya"), (["I drew the ten of hearts"], "Ben"), (["I drew a ten", "No"], "Ben")],
    )
    def test_only_that_card_is_a_lucky_draw(self, table, draw, turn):
        table.says("Ben, do you have the ten of clubs?", "Go fish", *draw)
        assert (table.turn, table.expects) == (turn, "ask")

    def test_without_the_rule_suits_do_not_matter(self, three):
        assert three.says("Ben, do you have the ten of clubs?") == "Maya asks Ben for tens."


class TestLeaving:
    @pytest.mark.parametrize("words", ["Ben is leaving", "Ben has to go", "Ben: I don't want to play any more"])
    def test_their_cards_go_under_the_stock_and_their_turns_are_skipped(self, three, words):
        assert three.says(words).startswith("Ben leaves the game. Put Ben's cards under the stock.")
        assert (three.hands["Ben"], three.stock) == (0, 38)
        assert three.says("Any tens?") == "Maya asks Grandpa for tens."
        assert three.says("Go fish", "...").endswith("Grandpa's turn.")

    def test_on_their_own_turn_or_while_being_asked(self, three):
        three.says("Ben, any tens?", "Ben is leaving")
        assert (three.ask, three.turn) == (None, "Maya")
        three.says("Undo", "Maya is leaving")
        assert (three.ask, three.turn) == (None, "Ben")

    def test_it_asks_who(self, three):
        assert three.says("I'm leaving the game") == "Who's leaving?"
        assert three.says("Grandpa").startswith("Grandpa leaves the game.")

    def test_their_books_stand_and_one_player_cannot_go_on_alone(self, table):
        table.start("Maya", "Ben")
        assert "Only Maya is left" in table.says("Ben has a book of kings", "Ben is going to bed")
        assert table.winners == ["Ben"]

    def test_a_player_who_was_out_has_a_stock_to_draw_from_again(self, table):
        table.start("Maya", "Ben", "Grandpa", hand_size=4, **SHORT)
        assert "Ben is back in." in table.says("Ben, any tens?", "Two", "Ben, any kings?", "Two", "Grandpa has to go")

    def test_the_next_game_is_without_them(self, table):
        table.start("Maya", "Ben", "Grandpa", hand_size=2, ranks=["10", "K"])
        table.says("Grandpa is leaving", "We missed Maya's tens", "We missed Ben's kings")
        assert table.says("Yes").startswith("Maya and Ben are playing.")


class TestByVoice:
    @pytest.fixture(autouse=True)
    def sitting_down(self, table):
        table.sit_down("Maya", "Grandpa")
        table.says("No")

    @pytest.mark.parametrize(
        ("words", "options", "read_back"),
        [
            ("Five cards each", {"hand_size": 5}, "We deal five cards each."),
            ("Let's deal 9 cards", {"hand_size": 9}, "We deal nine cards each."),
            ("The turn goes to whoever said go fish", {"turn_passes_to": "asked"}, "whoever said go fish."),
            ("Whoever says go fish goes next", {"turn_passes_to": "asked"}, "whoever said go fish."),
            ("We play until someone runs out of cards", {"ends_on_empty_hand": True}, "anyone runs out of cards."),
            ("The game ends when the pond is empty", {"ends_on_empty_stock": True}, "when the stock is empty."),
            (
                "The game ends when a hand or the stock is empty",
                {"ends_on_empty_hand": True, "ends_on_empty_stock": True},
                "runs out of cards. The game ends when the stock is empty.",
            ),
            ("If you run out, you draw a full hand", {"redraw_full_hand": True}, "a whole new hand."),
            ("Let's use a short deck", {"ranks": RANKS[5:]}, "only the sevens to aces."),
            ("We play with only nines and up", {"ranks": RANKS[7:]}, "only the nines to aces."),
            ("Take out the twos to fours", {"ranks": RANKS[3:]}, "only the fives to aces."),
            ("Play with only twos, fives, kings and aces", {"ranks": ("2", "5", "K", "A")}, "fives, kings and aces."),
            ("Take out the face cards", {"ranks": (*RANKS[:9], "A")}, "We leave out the jacks, queens and kings."),
            ("Use only aces to fives", {"ranks": (*RANKS[:4], "A")}, "twos, threes, fours, fives and aces."),
            (
                "Our cards are whales, crabs, sea horses and starfish",
                {"pictures": ("whales", "crabs", "sea horses", "starfish")},
                "Our cards are whales, crabs, sea horses and starfish.",
            ),
            ("We're playing with six players", {"six_players": True}, "Six can play."),
            ("Leave the jokers in", {"jokers": True}, "The two jokers are one more pair."),
            ("Let's play Authors", {"exact_cards": True}, "Ask for one exact card"),
            ("No penalties", {"irregularities": "reminders"}, "Slips get a reminder"),
            ("We play with jokers, and six cards each", {"jokers": True, "hand_size": 6}, "pair. We deal six cards"),
        ],
    )
    def test_each_rule(self, table, words, options, read_back):
        assert read_back in table.says(words)
        table.says("We've already dealt", "Maya")
        assert table.step.state.rules == Rules(**options)
        assert read_back.split(". ")[-1] in table.says("What are our rules?")

    def test_a_picture_deck_is_asked_for_and_gets_hands_that_fit(self, table):
        assert table.says("We have a picture deck") == "Name each picture in the deck."
        table.says("A whale, a crab and an eel")
        assert table.said == "Our cards are whales, crabs and eels. We deal four cards each. Who's dealing?"

    @pytest.mark.parametrize(
        ("words", "advice"),
        [
            (["Forty cards each"], "Choose from one to twenty six cards each"),
            (["Zero cards each"], "Choose from one to"),
            (["Only one ranks"], "at least two ranks"),
            (["Redraw a full hand", "The game ends when a hand is empty"], "doesn't go with our other rules"),
        ],
    )
    def test_a_rule_that_will_not_do_changes_nothing(self, table, words, advice):
        table.says(*words[:-1])
        before = table.host.rules
        assert advice in table.says(words[-1])
        assert table.host.rules == before

    @pytest.mark.parametrize("words", ["Undo", "No house rules", "No jokers"])
    def test_a_rule_can_be_taken_back(self, table, words):
        table.says("We play with jokers", words)
        assert table.host.rules == Rules()

    def test_rules_go_on_top_of_the_preset_and_are_remembered(self, table):
        table.says("We play with jokers", "Let's play ocean")
        table.sit_down(remembered=table.host.table)
        assert table.says("Yes").startswith("We'll play ocean. The two jokers are one more pair.")
        assert (table.host.rules.jokers, table.host.rules.cut) == (True, True)

    def test_before_anyone_is_named(self, table):
        table.sit_down()
        table.says("We play with jokers", "Al, Bo, Cy, Di, Ed and Flo")
        assert table.said.startswith("Six can play.")
        assert table.host.rules == Rules(jokers=True, six_players=True)

    def test_until_the_first_move_and_no_later(self, table):
        table.start("Maya", "Ben")
        assert table.says("We dealt five cards each") == "We deal five cards each. Maya starts."
        assert table.says("Any tens?", "We play with jokers") == "The rules can change before the next deal."
        assert table.stock == 42


def test_what_are_our_rules(table):
    table.start("Maya", "Ben", rules="ocean", jokers=True)
    assert table.says("What are our rules?") == (
        "We deal seven cards each. A book is four of a kind. The deck is cut before the deal. "
        "Drawing what you asked for doesn't earn another ask. The two jokers are one more pair. "
        "Slips get a reminder, and no penalty."
    )
