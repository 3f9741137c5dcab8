import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from assistant.activities.teaching.practice.cards import Cards, shuffled
from assistant.activities.teaching.practice.game import PracticeGame
from assistant.activities.teaching.practice.opponents import LEVELS
from assistant.activities.teaching.progress import SavedPractice
from assistant.game.events import Ask
from assistant.storage.rules_files import presets
from benchmarks.opponents import played, share_won
from simulation.command import TYPED
from simulation.players.wordings import PLURAL
from simulation.rig import PRESETS
from tests.support.learning import play_out, practice, rules_of

HOUSE_RULES = [
    {"turn_passes_to": "asked", "jokers": True},
    {"ends_on_empty_hand": True},
    {"ends_on_empty_stock": True},
    {"redraw_full_hand": True, "hand_size": 3},
    {"exact_cards": True, "ranks": ["9", "10", "J", "Q"], "hand_size": 3},
    {"pictures": ["whale", "crab", "sea horse", "starfish", "octopus"], "hand_size": 3},
]


def lacked(game):
    return PLURAL[next(rank for rank in PLURAL if rank not in game.hand)]


def until_asked(game):
    while game.expects != "reply":
        game.says(game.says("What do I do?").rpartition("Say: ")[2])


def test_the_hand_is_read_by_rank_and_again_on_request():
    game = practice(seed=3, opponents=2)
    assert game.hand == ["3", "4", "5", "5", "9", "K", "A"]
    reading = "You have a three, a four, two fives and a nine. You also have a king and an ace."
    assert reading in game.said
    assert game.says("What do I have?") == game.says("Read my cards") == reading
    assert game.says("Do I have any fives?") == "You have two fives."


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("opponents", [1, 2, 3, 4])
def test_a_whole_game_can_be_played_from_what_is_said(preset, opponents):
    game = practice(opponents, rules=presets()[preset], opponents=opponents, level=LEVELS[opponents % 3], teach=True)
    play_out(game)
    assert sum(game.score.values()) == (26 if preset == "pairs" else 13)
    assert re.search(r"Maya, .*Play again\?$", game.said)
    assert "You have" in game.says("Yes")
    assert not game.over


@pytest.mark.parametrize("options", HOUSE_RULES)
@pytest.mark.parametrize("preset", ["classic", "pairs"])
def test_house_rules_hold_too(preset, options):
    game = practice(rules=rules_of(preset, **options), opponents=2, level="sharp")
    play_out(game)
    assert game.said.endswith("Play again?")


@pytest.mark.parametrize("options", [{}, *HOUSE_RULES])
@pytest.mark.parametrize("preset", PRESETS)
def test_the_real_cards_and_the_referees_count_never_differ(preset, options):
    rules = rules_of(preset, **options)
    for seed in range(2):
        log = played(rules, LEVELS, seed)
        cards = Cards.dealt(shuffled(rules, random.Random(seed)), log.first(0).state)
        for entry in log.entries_after(0):
            cards, state = cards.after(entry.event, entry.before.state), entry.state
            if isinstance(entry.event, Ask):
                assert {each: len(hand) for each, hand in cards.hands.items()} == {
                    each: state.hand(each).exact for each in state.players
                }
                assert any(card.rank == entry.event.rank for card in cards.hands[entry.event.asker])


@pytest.mark.parametrize("level", LEVELS)
def test_changing_hidden_cards_does_not_change_a_computers_ask(level):
    rules, players, checked = presets()["classic"], ("Maya", "Ben", "Grandpa"), 0
    for seed in range(4):
        deck, log = shuffled(rules, random.Random(seed)), played(rules, [level] * 3, seed)
        asks = [each for each in log.entries_after(0) if isinstance(each.event, Ask) and each.event.asker == "Ben"]
        for entry in asks[:6]:
            events = entry.before.events_after(0)
            saved = SavedPractice(rules=rules, players=players, first="Maya", level=level, deck=deck, events=events)
            honest, swapped = PracticeGame(saved, "Maya"), PracticeGame(saved, "Maya")
            cards = swapped.cards
            hidden = [*cards.hands["Maya"], *cards.hands["Grandpa"], *cards.stock]
            random.Random(seed).shuffle(hidden)
            hands = {name: tuple(hidden.pop() for _ in cards.hands[name]) for name in ("Maya", "Grandpa")}
            swapped.cards, swapped.deck = (
                replace(cards, hands={**cards.hands, **hands}, stock=tuple(hidden)),
                deck[::-1],
            )
            if cards.hands["Ben"] and swapped.cards.due(swapped.state) is None:
                for game in (honest, swapped):
                    game.go_on()
                assert honest.log.events_after(len(events))[0] == swapped.log.events_after(len(events))[0]
                checked += 1
    assert checked > 10


def test_each_level_beats_the_one_below_in_a_small_sample():
    assert share_won(presets()["classic"], "fair", "forgetful", 60)[0] > 0.5
    assert share_won(presets()["classic"], "sharp", "fair", 60)[0] > 0.5


def test_asking_for_a_card_you_lack_gets_the_rule_and_another_try():
    game = practice()
    before = game.state
    assert re.match(r"You need an? \w+ to ask for", game.says(f"Any {lacked(game)}?"))
    assert (game.state, game.expects) == (before, "ask")


def test_a_wrong_answer_is_never_taken():
    game = practice()
    until_asked(game)
    before, has_some = game.state, game.ask["rank"] in game.hand
    assert game.says("Go fish" if has_some else "Yes").endswith("Say: here you go." if has_some else "Say: go fish.")
    assert game.state == before
    assert "answer Shelly" in game.says("Shelly, any twos?")
    assert game.says("It's my turn").startswith("I'll look after the cards.")
    assert game.state == before


def test_a_mishearing_can_be_undone_or_corrected():
    game = practice(seed=3)
    dealt, (first, *_, last) = (game.state, game.hand), game.hand
    game.says(f"Any {PLURAL[first]}?", "Undo")
    assert (game.state, game.hand) == dealt
    assert f"Maya asks Shelly for {PLURAL[last]}." in game.says(f"Any {PLURAL[first]}?", f"No, I said {PLURAL[last]}")


def test_it_is_set_up_by_voice():
    game = practice(player=None)
    game.says("Grandma", "Yes")
    assert "Shelly, Otto and Bubbles" in game.says("Play against three")
    assert "remember everything" in game.says("Make it harder")
    assert game.says("Let's play pairs").startswith("We'll play pairs.")
    assert len(game.hands) == 4


def test_silence_ends_in_a_rest():
    game = practice()
    assert "You have" in game.says("...")
    assert game.says("...").startswith("Say: Shelly, do you have any")
    assert game.says("...", "...") == "I'll wait. When you're ready, say: carry on."
    assert "You have" in game.says("Carry on")


def test_the_tenth_game_is_not_the_first_again():
    first, tenth = practice(1), practice(10)
    for game in (first, tenth):
        play_out(game)
    assert len(set(first.replies) & set(tenth.replies)) < len(set(first.replies)) / 2


def test_an_unfinished_game_is_offered_next_time_and_is_no_real_game(gofish):
    command = ("practice", "--player", "Maya", "--seed", "3", *TYPED)
    rank = gofish.objects(*command)[0]["hand"][0]
    last = gofish.objects(*command, typed=f"Any {PLURAL[rank]}?")[-1]
    offer, resumed = gofish.objects(*command, typed="Yes")
    assert offer["say"][-1] == "Shall we finish your last game?"
    assert (resumed["state"], resumed["hand"], resumed["expects"]) == (last["state"], last["hand"], last["expects"])
    assert "no unfinished game" in gofish.refusal("resume", *TYPED)


def test_it_is_offered_with_the_same_options_and_not_with_others():
    wishes = {"rules": rules_of("pairs"), "opponents": 2, "level": "sharp"}
    game = practice(**wishes)
    game.says(f"Shelly, any {PLURAL[game.hand[0]]}?")
    for change, is_offered in (({}, True), ({"opponents": 3}, False), ({"rules": rules_of("ocean")}, False)):
        assert ("finish your last game" in practice(learners=game.learners, **wishes | change).said) == is_offered


def test_it_is_offered_to_the_same_command_after_a_change_of_level():
    game = practice(level="sharp")
    game.says(f"Any {PLURAL[game.hand[0]]}?", "Make it easier")
    assert "finish your last game" in practice(learners=game.learners, level="sharp").said


def test_a_game_with_other_options_does_not_take_its_place():
    game = practice(opponents=1)
    game.says(f"Any {PLURAL[game.hand[0]]}?")
    play_out(practice(learners=game.learners, opponents=2))
    again = practice(learners=game.learners, opponents=1)
    assert ("finish your last game" in again.said, again.hand) == (True, game.hand)


def test_too_many_opponents_are_refused(gofish):
    assert gofish.run("practice", "--opponents", "5", *TYPED).returncode == 2


def test_an_unfinished_game_is_kept_until_another_is_begun():
    game = practice(seed=3)
    game.says(f"Any {PLURAL[game.hand[0]]}?")
    practice(learners=game.learners, opponents=3)
    again = practice(learners=game.learners)
    assert (again.hand, again.says("What do I have?")[:8]) == (game.hand, "You have")


def test_a_wish_in_the_middle_of_a_game_holds_for_the_next():
    game = practice(rules=rules_of("pairs", ranks=["9", "10", "J", "Q", "K"], hand_size=3))
    assert "next game" in game.says(f"Any {PLURAL[game.hand[0]]}?", "Play against three")
    play_out(game)
    assert "Shelly, Otto and Bubbles" in game.says("Yes")


@pytest.mark.parametrize("level", ["forgetful", "fair"])
def test_no_computer_player_nags_for_one_rank(level):
    for seed in range(10):
        events = played(presets()["classic"], ["fair", level], seed).events_after(0)
        asked = Counter(each.rank for each in events if isinstance(each, Ask) and each.asker == "Ben")
        assert max(asked.values()) <= max(4, 0.4 * asked.total())


def test_computer_players_take_one_step_at_a_time_each_in_its_own_voice():
    game, voices = practice(seed=3, opponents=3), {}
    game.session.typed(f"Shelly, any {PLURAL[game.hand[0]]}?")
    for _ in range(60):
        before = game.host.referee.position.log.length
        if game.session.step.continues:
            game.session.silence()
            assert game.host.referee.position.log.length <= before + 1
        else:
            game.session.typed(game.says("What do I do?").rpartition("Say: ")[2])
        for sentence, voice in zip(game.session.reply[1], game.session.reply_voices, strict=True):
            if ": " in sentence and voice:
                voices.setdefault(sentence.split()[0], set()).add(voice)
        game.session.replied()
    assert voices == {"Shelly": {"turtle"}, "Otto": {"octopus"}, "Bubbles": {"pufferfish"}}


def test_her_own_cards_are_the_buttons_and_a_new_one_is_marked():
    game = practice(seed=3, teach=True, level="sharp")

    def in_hand():
        return {each.cards[0].rank: each for each in game.session.choices() if each.place == "hand"}

    held = Counter(game.hand)
    game.session.chosen(in_hand()["5"])
    assert game.session.step.understood[0].rank == "5"
    assert Counter(card.rank for card in game.session.step.cards if card.is_new) == Counter(game.hand) - held
    game.says("...")
    while not (game.expects == "reply" and game.ask["rank"] in game.hand):
        assert not game.over
        game.says(game.says("What do I do?").rpartition("Say: ")[2])
    wanted, before = game.ask["rank"], game.state
    game.session.chosen(next(each for rank, each in in_hand().items() if rank != wanted))
    assert (game.state, game.session.step.verdict) == (before, "wrong")
    assert [rank for rank, each in in_hand().items() if each.is_lit] == [wanted]
    game.session.chosen(in_hand()[wanted])
    assert wanted not in game.hand


def test_an_undone_ask_can_be_redone():
    game = practice(seed=3)
    game.says(f"Any {PLURAL[game.hand[0]]}?")
    after = game.state, game.hand
    game.says("Undo", "Redo")
    assert (game.state, game.hand) == after


@pytest.mark.parametrize("level", LEVELS)
def test_computer_players_finish_a_game_among_themselves(level):
    for seed, preset in enumerate(PRESETS):
        assert played(presets()[preset], [level] * (2 + seed), seed).length < 1000
