"""Names, ages, who starts, house rules and pictures, in a family's own words."""

import pytest

from simulation.players.dealer import RANKS


@pytest.fixture
def seated(table):
    table.sit_down("Lily", "Oscar", "Mummy")
    table.says("No")
    return table


def test_me_is_asked_for_a_name_and_keeps_the_seat(table):
    table.sit_down()
    assert table.says("It's Lily and me and Oscar") == "And what's your own name?"
    table.says("Sarah")
    assert table.host.table.names == ("Lily", "Sarah", "Oscar")


@pytest.mark.parametrize(
    "words",
    ["Lily who's four, Oscar and Mummy", "Lily, aged 4, and Oscar (7) and Mummy", "Lily, she's four, Oscar and Mummy"],
)
def test_an_age_is_no_part_of_a_name_and_tells_who_is_youngest(table, words):
    table.sit_down()
    assert table.says(words).endswith("Shall we play pairs? It's easier: two of a kind scores.")
    assert table.host.table.names == ("Lily", "Oscar", "Mummy")
    assert table.says("No", "Youngest goes first") == "Lily starts."


def test_an_ask_is_no_list_of_names(table):
    table.sit_down()
    table.says("Grandpa, any sixes?")
    assert table.host.table.names == ()


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("I'll deal", "Who's dealing?"),
        ("Can we just start", "Who goes first?"),
        ("Youngest goes first", "Who's the youngest?"),
        ("Lily goes first because she's the youngest", "Lily starts."),
        ("In our house twos are wild", "I can't referee that rule, so you'll have to keep it yourselves."),
        ("Referee, play some music", "Sorry, I can't do that."),
    ],
)
def test_nothing_meets_with_silence(seated, words, reply):
    assert seated.says(words).startswith(reply)


@pytest.mark.parametrize(
    ("words", "option", "setting"),
    [
        ("Take out the jacks and kings", "ranks", tuple(rank for rank in RANKS if rank not in "JK")),
        ("Whoever gets rid of all their cards first wins", "first_out_wins", True),
        ("If you run out you draw five cards", "redraw_cards", 5),
        ("You only get one ask a turn", "catch_asks_again", False),
        ("There are two of each card", "cards_in_a_rank", 2),
    ],
)
def test_a_house_rule(seated, words, option, setting):
    seated.says(words)
    assert getattr(seated.host.rules, option) == setting


def test_a_redraw_is_of_the_size_that_was_said(table):
    table.start("Maya", "Ben", hand_size=2, redraw_cards=5)
    table.says("Ben, any tens?", "Two", "A book of tens")
    assert (table.hands["Maya"], table.stock) == (5, 43)


def test_with_one_ask_a_turn_a_catch_passes_it(table):
    table.start("Maya", "Ben", "Grandpa", catch_asks_again=False)
    table.says("Grandpa, any tens?", "Three")
    assert table.turn == "Ben"
    table.says("Book of tens", "Maya, any twos?")
    assert (table.turn, table.books["Maya"], table.flags) == ("Ben", ["10"], [])


def test_the_first_out_wins_whatever_the_score(table):
    table.start("Maya", "Ben", hand_size=2, first_out_wins=True)
    table.says("Ben, any tens?")
    assert "Ben is out of cards first, and wins!" in table.says("Yes, two")
    table.says("Maya has a book of tens")
    assert (table.score, table.winners) == ({"Maya": 1, "Ben": 0}, ["Ben"])


class TestPictures:
    def test_one_at_a_time(self, seated):
        seated.says("We have a picture deck", "There's a whale", "a crab", "and a shark", "That's all")
        assert seated.host.rules.deck == ("whale", "crab", "shark")

    def test_one_more_after_a_list_is_no_player(self, seated):
        seated.says("We have a picture deck", "whale, crab, shark")
        assert seated.host.rules.deck == ("whale", "crab", "shark")
        seated.says("and dolphin")
        assert (seated.host.rules.deck[-1], len(seated.host.table.names)) == ("dolphin", 3)

    @pytest.mark.parametrize(
        ("words", "deck"), [("A, B, C, D, E, F, G, H", "ABCDEFGH"), ("A to Z", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]
    )
    def test_an_alphabet(self, seated, words, deck):
        seated.says("We have a picture deck", words, "Lily starts", "Oscar, have you got an A?")
        assert (seated.host.rules.deck, seated.ask["rank"]) == (tuple(deck), "A")

    @pytest.mark.parametrize(
        ("words", "rank"),
        [
            ("any angelfish?", "angel fish"),
            ("any star fish?", "starfish"),
            ("have you got a hippo?", "hippopotamus"),
            ("any piggies?", "pig"),
            ("can I have the whale one?", "whale"),
            ("got a horse?", "sea horse"),
        ],
    )
    def test_as_children_ask_for_them(self, table, words, rank):
        table.start("Maya", "Ben", pictures=["angel fish", "starfish", "hippopotamus", "pig", "whale", "sea horse"])
        table.says(f"Ben, {words}")
        assert table.ask["rank"] == rank
