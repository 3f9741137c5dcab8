import pytest

from assistant.activities.teaching.progress import FADED, Learners, Progress
from benchmarks.teaching import three_games
from simulation.command import TYPED
from simulation.rig import PRESETS
from tests.support.learning import coached

A_ROUND = ("Dad, any tens?", "Go fish", "...", "Maya, any fives?", "Go fish", "...")


def knowing_it_all():
    skills = dict.fromkeys(("ask", "answer", "fish", "book"), FADED)
    return Learners(players=[Progress(name="Maya", is_learning=True, skills=skills)])


def test_each_step_is_explained_in_one_sentence_when_it_first_comes_up():
    game = coached()
    assert game.said == "I'll help Maya. Maya starts. Pick one of your cards, and ask Dad for more like it."
    game.says("Dad, any tens?")
    assert game.says("Go fish") == "Maya, take a card. That's going fishing: if it's a ten, say I got it!"
    assert game.says("...", "Maya, any fives?").endswith(
        "Maya, hand over all your fives, or say go fish if you've none."
    )
    assert game.says("Go fish", "...").endswith("When four cards match, say: I have a book!")
    assert "face up" in game.says("Dad, any nines?", "I have three", "I have a book of nines")


@pytest.mark.parametrize(("preset", "words"), [("ocean", "keep it"), ("pairs", "I have a pair")])
def test_fishing_is_explained_for_the_rules_in_force(preset, words):
    assert words in coached(preset=preset).says("Dad, any tens?", "Go fish")


def test_grown_ups_are_not_coached():
    game = coached("Dad,Grandpa Joe,Maya")
    assert game.said == "I'll help Maya. Dad starts."
    assert game.says("Grandpa, any tens?") == "Dad asks Grandpa Joe for tens."
    assert game.says("Go fish") == "Dad, take a card."
    assert game.says("...", "...", "...", "...") == ""


def test_who_is_learning_is_asked_once_and_can_be_changed_aloud():
    game = coached("Maya,Sam,Dad", preset=None, dealt=False)
    assert game.said.endswith("Is Maya learning to play?")
    assert game.says("Yes") == "Is Sam learning to play?"
    assert game.says("No").startswith("Shall we play pairs?")
    assert game.says("No", "We've already dealt", "Sam").startswith("I'll help Maya. Sam starts.")
    assert game.says("Sam is learning") == "I'll help Sam."
    assert game.says("Maya doesn't need help") == "Okay, Maya doesn't need my help."

    again = coached("Maya,Sam,Dad", learners=game.learners, dealt=False)
    assert "learning" not in again.said
    assert again.says("We've already dealt", "Dad").startswith("I'll help Sam.")


def test_a_silence_gets_a_nudge_then_the_words_then_a_rest_that_any_move_ends():
    game = coached()
    assert game.says("...") == "Maya, it's your turn to ask."
    assert "Say: Dad, do you have any" in game.says("...")
    assert game.says("Blah blah", "...", "...") == "I'll wait. When you're ready, say: carry on."
    assert (game.says("..."), game.session.step.patience_seconds) == ("", None)
    assert game.says("Carry on").startswith("Let's carry on.")
    game.says("...", "...", "...", "...", "Dad, any tens?")
    assert game.ask == {"player": "Dad", "rank": "10"}


def test_help_fades_and_comes_back_after_a_struggle():
    game = coached()
    for _ in range(FADED):
        game.says(*A_ROUND)
    assert game.keys == ["turn"]
    game.says("...", "...", *A_ROUND)
    assert game.keys == ["turn", "cue_ask"]


def test_each_child_fades_alone():
    game = coached("Maya,Leo", learners=knowing_it_all())
    assert game.said == "I'll help Maya and Leo. Maya starts."
    assert "hand over all" in game.says("Leo, any tens?")


def test_it_is_remembered_between_games_and_resumed_with_them(gofish):
    options = ("--teach", "--players", "Maya,Dad", "--first", "Maya", *TYPED)
    assert "Pick one of your cards" in gofish.objects(*options, typed="\n".join(A_ROUND * FADED))[0]["say"][-1]
    # Books are the one step that she hasn't yet done alone.
    opening, _ = gofish.objects(*options, typed="Dad, any tens?")
    assert opening["say"][2:] == ["When four cards match, say: I have a book!"]
    assert "I'll help Maya." in gofish.objects("resume", *TYPED)[0]["say"]


def test_learners_can_be_named(gofish):
    options = ("--players", "Maya,Sam,Mum", "--first", "Maya", *TYPED)
    assert gofish.objects("--learners", "sam,Mum", *options)[0]["say"][0] == "I'll help Sam and Mum."
    assert "who isn't playing" in gofish.refusal("--learners", "Zed", *options)


@pytest.mark.parametrize(
    ("slip", "rule", "turn"),
    [
        (("Dad, any tens?", "Maya doesn't even have tens", "Yes"), "Ask for a card like one of yours", "Maya"),
        (("Leo: Dad, any tens?", "Yes"), "Your turn is coming", "Maya"),
        (("Leo, any tens?", "Go fish", "...", "Leo had a ten", "Yes"), "We hand over all that match", "Dad"),
    ],
)
def test_a_slip_gets_the_rule_and_never_a_penalty(slip, rule, turn):
    game = coached("Maya,Dad,Leo")
    assert f"That's okay! {rule}" in game.says(*slip)
    assert game.turn == turn
    assert not game.host.referee.state.barred
    assert not any(word in " ".join(game.replies) for word in ("penalty", "can't score", "misses"))


def test_penalties_cannot_be_turned_on():
    assert "no penalty" in coached(dealt=False).says("We play with penalties")


def test_hints_use_only_what_was_heard_and_are_off_otherwise(three):
    game = coached("Dad,Maya")
    game.says("Maya, any sevens?", "Go fish", "...")
    assert game.says("Give me a hint") == "Who asked for sevens a moment ago?"
    assert game.says("Give me a hint") == "Dad has sevens. If you have one too, ask Dad!"
    assert game.says("Who asked for sevens?") == "Dad asked for sevens."
    assert coached().says("Who should I ask?") == "Try a card that you haven't asked for lately."

    three.says("Ben, any sevens?", "Go fish", "...")
    for question in ("Give me a hint", "Who asked for sevens a moment ago?"):
        assert three.says(question).startswith("No hints")


def test_every_child_hears_something_true_at_the_end():
    game = coached("Maya,Leo,Zoe,Dad", ranks=["7", "K"], hand_size=2)
    game.says("Leo, any sevens?", "I have one", "Dad, any sevens?", "I have two", "I have a book of sevens")
    ending = game.says("Zoe, any kings?", "I have two", "Leo, any kings?", "I have one", "I have a book of kings")
    assert "Maya, you caught six cards." in ending
    assert "Leo, you handed over your cards two times." in ending
    assert "Zoe, you handed over your cards." in ending
    assert "Dad, you" not in ending
    assert ending.endswith("Play again?")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_beginner_finishes_every_game_and_needs_less_than_half_the_help_in_the_third(preset):
    children = [three_games(preset, seed) for seed in range(3)]
    first, _, third = (sum(games[number].tally["coaching"] for games in children) for number in range(3))
    assert third < first / 2
    assert all(game.tally["praise"] == 1 for games in children for game in games)


def test_it_is_the_fading_that_halves_the_help():
    children = [three_games("classic", seed, remembers=False) for seed in range(3)]
    first, _, third = (sum(games[number].tally["coaching"] for games in children) for number in range(3))
    assert third > first / 2


@pytest.mark.parametrize(("preset", "seed"), [("classic", 8), ("ocean", 44)])
def test_grown_ups_who_never_count_a_handover_end_on_the_true_score(preset, seed):
    assert all(game.replies[-1].endswith("Play again?") for game in three_games(preset, seed))
