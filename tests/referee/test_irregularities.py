"""Each row of the table of irregularities in docs/rules.md, with penalties and with reminders."""

import pytest

BEN_DENIES_TENS = ("Ben, any tens?", "Go fish")
MAYA_HAS_HAD_HER_TURN = (*BEN_DENIES_TENS, "Grandpa, any fives?")


@pytest.fixture(params=["penalties", "reminders"])
def mode(request, table):
    table.start("Maya", "Ben", "Grandpa", irregularities=request.param)
    return request.param


def flag(kind, player=None, rank=None):
    return [{"kind": kind, "player": player, "rank": rank}]


class TestAMisdeal:
    @pytest.mark.parametrize("report", ["Misdeal!", "A card was turned over in the deal", "We need to deal again"])
    def test_is_dealt_again(self, table, mode, report):
        assert table.says("Ben has a book of kings", report) == "Was it a misdeal?"
        assert table.flags == flag("misdeal")

        assert table.says("Yes") == "Gather all the cards, shuffle, and deal seven each again. Maya's turn."
        assert (table.hands, table.score["Ben"]) == ({"Maya": 7, "Ben": 7, "Grandpa": 7}, 0)

    @pytest.mark.parametrize("report", ["Ben: I only have six cards", "Ben is a card short", "Ben was only dealt six"])
    @pytest.mark.parametrize(("unseen", "ruling"), [("Yes", "deal seven each again"), ("No", "Ben, take one card")])
    def test_a_short_hand_only_if_its_owner_has_not_looked(self, table, mode, report, unseen, ruling):
        assert table.says(report).endswith("Did you notice before looking at the cards?")
        assert table.flags == flag("misdeal", "Ben")

        assert ruling in table.says(unseen)
        assert (table.hands["Ben"], table.stock) == (7, 31)

    def test_while_sitting_down(self, table):
        table.sit_down("Maya", "Ben", rules="ocean")
        assert table.says("Ben deals", "Ready", "Oops, I dropped a card").startswith("That's a misdeal.")
        assert table.says("Ready") == "Maya starts."

    def test_once_play_has_begun_the_deal_stands(self, table, mode):
        assert "the deal stands" in table.says(*BEN_DENIES_TENS, "Misdeal")
        assert (table.flags, table.stock) == ([], 30)


@pytest.mark.parametrize("report", ["I dropped a card", "Ben showed his card by accident", "I saw Maya's cards"])
def test_a_card_shown_by_accident_costs_nothing(table, mode, report):
    table.says(*BEN_DENIES_TENS)
    before = table.state
    assert table.says(report) == "No harm done. The card goes back in the hand."
    assert (table.state, table.flags) == (before, [])


class TestAskingOutOfTurn:
    def scores_fives(self, table, player):
        table.says(f"{player} has a book of fives")
        assert table.books[player] == ["5"]
        return table.score[player] == 1

    def test_when_the_speaker_is_known(self, table, mode):
        table.says("Grandpa: Ben, any fives?")
        assert (table.flags, table.ask) == (flag("out_of_turn", "Grandpa", "5"), None)

        ruling = "Grandpa can't score fives now." if mode == "penalties" else "Wait for your own turn to ask."
        assert table.says("Yes") == f"That ask doesn't count. {ruling} Maya's turn."
        assert self.scores_fives(table, "Grandpa") == (mode == "reminders")

    def test_when_the_ask_names_the_player_whose_turn_it_is(self, table, mode):
        assert table.says("Maya, any fives?") == "Is it still Maya's turn?"
        assert table.flags == flag("out_of_turn", None, "5")
        assert table.says("Yes") == "Who asked?"
        assert table.says("Ben") == "Did Ben ask out of turn?"

        table.says("Yes")
        assert (table.turn, self.scores_fives(table, "Ben")) == ("Maya", mode == "reminders")

    def test_it_may_have_been_the_name_that_was_misheard(self, table, mode):
        table.follow_everyone()
        assert table.says("Maya, any fives?", "Yes", "Maya") == "Who are you asking?"

    @pytest.mark.parametrize("report", ["It wasn't her turn", "Maya asked out of turn", "Maya, it's not your turn!"])
    def test_when_told(self, table, mode, report):
        table.says(*MAYA_HAS_HAD_HER_TURN, "Two", report)
        assert table.flags == flag("out_of_turn", "Maya", "5")

        assert "Any fives that Grandpa gave go back." in table.says("Yes")
        assert (table.turn, table.hands) == ("Ben", {"Maya": 8, "Ben": 7, "Grandpa": 7})
        assert self.scores_fives(table, "Maya") == (mode == "reminders")

    def test_nobody_is_named_on_a_guess(self, table, mode):
        assert table.says("Ben, any fives?", "It wasn't her turn") == "Who asked?"
        assert table.says("Maya", "Yes").endswith("Whose turn is it?")

    def test_the_one_who_has_just_drawn_is_not_suspected(self, table, mode):
        assert table.says(*BEN_DENIES_TENS, "Maya: Ben, any fives?") == "Maya asks Ben for fives."
        assert table.flags == []

    def test_a_waiting_ask_is_left_waiting(self, table, mode):
        table.says("Ben, any tens?", "Grandpa: Maya, any fives?", "Yes")
        assert (table.ask, table.stock) == ({"player": "Ben", "rank": "10"}, 31)


class TestAnUnshownBook:
    def test_laid_after_the_next_ask_with_penalties(self, three):
        three.says(*MAYA_HAS_HAD_HER_TURN, "Maya: I have a book of kings")
        assert (three.flags, three.score["Maya"], three.turn) == (flag("unshown_book", "Maya", "K"), 1, "Ben")

        assert three.says("Yes").startswith("Maya's kings weren't shown in time, so they don't score.")
        assert (three.books["Maya"], three.score["Maya"]) == (["K"], 0)

    def test_laid_after_the_next_ask_with_reminders(self, table):
        table.start("Maya", "Ben", "Grandpa", irregularities="reminders")
        table.says(*MAYA_HAS_HAD_HER_TURN, "Maya: I have a book of kings")
        assert table.said == "A book of kings for Maya. Show a book before the next player asks."
        assert (table.flags, table.score["Maya"], table.expects) == ([], 1, "reply")

    @pytest.mark.parametrize(
        "report",
        [
            "Maya: I forgot to put my kings down",
            "Maya didn't show her book of kings",
            "Maya had four kings in her hand",
        ],
    )
    def test_when_told(self, table, mode, report):
        table.says(*MAYA_HAS_HAD_HER_TURN, report)
        assert table.flags == flag("unshown_book", "Maya", "K")
        if mode == "penalties":
            table.says("Yes")
        assert (table.books["Maya"], table.score["Maya"], table.expects) == (["K"], mode == "reminders", "reply")

    def test_one_that_the_table_heard_go_into_a_hand(self, table, mode):
        table.says("Ben, any kings?", "Three", *MAYA_HAS_HAD_HER_TURN)
        assert table.flags == flag("unshown_book", "Maya", "K")

        assert table.says("Yes").startswith("Maya, lay your kings down.")
        assert (table.books["Maya"], table.score["Maya"]) == (["K"], mode == "reminders")

    def test_one_that_the_referee_missed(self, table, mode):
        table.says("Ben, any kings?", "Three", *MAYA_HAS_HAD_HER_TURN)
        assert table.says("No") == "Did I miss Maya's kings going down?"
        table.says("Yes")
        assert table.score["Maya"] == 1

    @pytest.mark.parametrize("before", [(), ("Ben, any twos?", "One"), BEN_DENIES_TENS])
    def test_a_turn_lasts_until_the_next_player_asks(self, table, mode, before):
        table.says(*before, "Maya: I forgot to put my kings down")
        assert (table.flags, table.score["Maya"]) == ([], 1)

    def test_a_dealt_book_may_wait_for_its_owners_first_turn(self, table, mode):
        table.says(*MAYA_HAS_HAD_HER_TURN, "Grandpa has a book of kings")
        assert (table.flags, table.score["Grandpa"]) == ([], 1)

    def test_a_book_that_the_referee_missed_or_saw_late_is_no_slip(self, three):
        three.says(*MAYA_HAS_HAD_HER_TURN, "We missed Maya's kings")
        assert three.flags == []
        three.sees("Q")
        assert three.flags == []
        three.says("Those are Maya's queens")
        assert (three.flags, three.score["Maya"]) == ([], 2)


class TestAskingForARankNotHeld:
    @pytest.mark.parametrize(
        "report",
        ["Maya doesn't have any tens!", "She asked for tens without having one", "Maya: I don't have any tens"],
    )
    @pytest.mark.parametrize(
        ("answer", "going_back"), [("Two", "Any tens that Ben gave go back"), ("No", "put it back")]
    )
    def test_caught_at_once(self, table, mode, report, answer, going_back):
        table.says("Ben, any tens?", answer, report)
        assert table.flags == flag("dishonest_ask", "Maya", "10")

        assert going_back in table.says("Yes")
        assert (table.hands, table.stock) == ({"Maya": 7, "Ben": 7, "Grandpa": 7}, 31)
        assert table.turn == ("Ben" if mode == "penalties" else "Maya")

    def test_found_later(self, table, mode):
        table.says("Ben, any tens?", "Two", "Ben, any twos?", "Go fish", "Grandpa, any fives?")
        assert "The cards stay where they are." in table.says("Maya didn't have any tens", "Yes")
        assert table.hands["Maya"] == 10

        table.says("Go fish", "Ben, any fours?", "Go fish")
        assert ("Maya misses this turn." in table.said) == (mode == "penalties")
        assert table.turn == ("Ben" if mode == "penalties" else "Maya")

    def test_a_rank_that_is_down(self, table, mode):
        table.says("Ben has a book of nines", "Ben, any nines?")
        assert (table.flags, table.ask) == (flag("dishonest_ask", "Maya", "9"), {"player": "Ben", "rank": "9"})
        table.says("Yes", "Yes")
        assert (table.ask, table.turn) == (None, "Ben" if mode == "penalties" else "Maya")

    def test_the_draw_into_an_empty_hand_stands(self, table):
        table.start("Maya", "Ben", hand_size=2)
        table.says("Any tens?", "Two", "A book of tens", "Any tens?", "Yes", "Yes")
        assert (table.turn, table.hands, table.stock) == ("Ben", {"Maya": 1, "Ben": 1}, 46)


class TestKeepingACardBack:
    @pytest.mark.parametrize(
        "report",
        ["Ben had a ten!", "He kept a ten back", "Ben: oops, I had a ten after all", "Ben's got a ten! Cheat!"],
    )
    def test_the_card_goes_to_the_asker_and_the_draw_stays(self, table, mode, report):
        table.says(*BEN_DENIES_TENS, report)
        assert (table.flags, table.hands["Ben"]) == (flag("withheld", "Ben", "10"), 7)

        table.says("Yes")
        if table.expects == "count":
            table.says("One")
        assert (table.hands, table.stock) == ({"Maya": 9, "Ben": 6, "Grandpa": 7}, 30)
        assert table.turn == ("Grandpa" if mode == "penalties" else "Ben")

    def test_the_words_of_each_mode(self, table, mode):
        ruling, turn = {
            "penalties": ("Ben can't score tens now, and misses a turn.", "Grandpa"),
            "reminders": ("When you're asked for a card, hand over all that you have.", "Ben"),
        }[mode]
        table.says(*BEN_DENIES_TENS, "Ben had a ten!", "Yes")
        assert table.said == f"{ruling} Ben, give Maya that ten. {turn}'s turn."

    def test_giving_too_few(self, table, mode):
        table.says("Ben, any tens?", "One", "Ben had two tens", "Yes")
        assert (table.hands["Maya"], table.turn) == (9, "Maya")

    def test_a_card_that_has_gone_since_stays_gone(self, table, mode):
        table.says("Grandpa, any tens?", "Go fish", "Grandpa, any tens?", "One")
        assert table.flags == flag("withheld", "Grandpa", "10")
        assert "give" not in table.says("Yes", "Yes")
        assert table.hands == {"Maya": 8, "Ben": 8, "Grandpa": 6}

    def test_a_book_that_proves_it_does_not_score(self, table, mode):
        table.says(*BEN_DENIES_TENS, "Maya, any twos?", "Go fish", "Maya, any fours?", "Go fish", "Ben, any sixes?")
        table.says("Go fish", "Maya, any tens?", "One", "A book of tens")
        assert table.flags == flag("withheld", "Ben", "10")
        table.says("Yes", "Yes")
        assert (table.books["Ben"], table.score["Ben"]) == (["10"], mode == "reminders")

    def test_the_turn_under_way_is_played_out_and_only_the_next_is_missed(self, three):
        three.says(*MAYA_HAS_HAD_HER_TURN, "Ben had a ten", "Yes", "One")
        assert three.turn == "Ben"
        turns = []
        for ask in ("Maya, any fives?", "Ben, any sixes?", "Ben, any twos?", "Ben, any sixes?", "Ben, any twos?"):
            three.says(ask, "Go fish")
            turns.append(three.turn)
        assert turns == ["Grandpa", "Maya", "Grandpa", "Maya", "Ben"]

    def test_the_book_that_it_makes_earns_no_ask(self, table, mode):
        table.says(*BEN_DENIES_TENS, "Ben had a ten", "Yes", "I have a book of tens")
        assert (table.score["Maya"], table.turn != "Maya", table.flags) == (1, True, [])

    def test_an_earlier_pair_still_scores(self, table):
        table.start("Maya", "Ben", rules="pairs", irregularities="penalties")
        table.says("Ben has a pair of tens", "Any tens?", "Go fish", "Ben had a ten", "Yes")
        assert table.score["Ben"] == 1

    @pytest.mark.parametrize("remark", ["Oh wait, I do have one", "No, Ben had one"])
    def test_putting_an_answer_right_is_no_slip(self, table, mode, remark):
        table.says(*BEN_DENIES_TENS, remark)
        assert (table.flags, table.turn, table.hands["Maya"]) == ([], "Maya", 8)


REPORTS = {
    "withheld": (*BEN_DENIES_TENS, "Ben had a ten!"),
    "dishonest_ask": ("Ben, any tens?", "Two", "Maya doesn't have any tens"),
    "out_of_turn": (*MAYA_HAS_HAD_HER_TURN, "It wasn't her turn"),
    "unshown_book": (*MAYA_HAS_HAD_HER_TURN, "Maya: I forgot to put my kings down"),
    "misdeal": ("Ben has a book of kings", "Misdeal"),
}


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
class TestTheTableDecides:
    @pytest.mark.parametrize("reply", ["Let it go", "No", "Never mind", "Let's let him off"])
    def test_nothing_happens_unless_it_confirms(self, three, report, reply):
        three.says(*report)
        before = three.state
        assert three.says(reply)
        assert (three.state, three.expects != "yes_no") == (before, True)

    def test_a_ruling_can_be_undone(self, three, report):
        three.says(*report)
        before = three.step.state
        three.says("Yes")
        assert three.step.state != before
        three.says("Undo")
        assert (three.step.state, three.expects) == (before, "yes_no")


def test_a_penalty_can_still_be_let_go_once_it_is_said(three):
    assert three.says(*REPORTS["withheld"], "Yes", "Let it go") == "We'll let it go. Ben's turn."
    assert three.hands["Ben"] == 6


def test_nobody_pays_twice_for_one_slip(three):
    assert three.says(*REPORTS["withheld"], "Yes", "Ben had a ten!") == "That one is settled already."


def test_a_young_child_gets_reminders_whatever_the_preset(table):
    table.sit_down("Maya", "Ben", rules="classic")
    table.says("Yes", "We've already dealt", "Maya", "Any tens?", "Go fish", "Ben had a ten", "Yes")
    assert table.turn == "Ben"


@pytest.mark.parametrize(
    "report", ["Ben had a five!", "Grandpa kept a ten back", "Grandpa didn't have any nines", "Grandpa cheated"]
)
@pytest.mark.parametrize("answer", ["Yes", "No"])
def test_a_report_of_a_move_that_never_happened_gets_a_question(three, report, answer):
    three.says(*BEN_DENIES_TENS)
    before = three.step.state
    assert three.says(report).endswith("Did I miss it?")
    assert three.flags == []
    three.says(answer)
    assert (three.step.state, three.expects) == (before, "ask")


@pytest.mark.parametrize("remark", ["Let it go", "Why?", "Cheater!", "Ben didn't have any tens", "I had a nice day"])
def test_table_talk_opens_no_case(three, remark):
    three.says(*BEN_DENIES_TENS)
    before = three.state
    three.says(remark)
    assert (three.flags, three.state, three.expects) == ([], before, "ask")
