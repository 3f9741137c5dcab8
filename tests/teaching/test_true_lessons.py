"""Every step of every lesson: the pictures match the words, and only the right answer is taken for one."""

import copy
import re
from collections import Counter

import pytest

from assistant.devices.browser.pages import art
from assistant.language.typed import typed_utterance
from simulation.players.wordings import PLURAL, SINGULAR
from simulation.rig import remembering_parser
from tests.support.learning import LESSONS, lesson, right_answer, rules_of

RANK_CALLED = {word: rank for names in (SINGULAR, PLURAL) for rank, word in names.items()}
# Only these are ever numbers and not cards, outside the lesson that names cards.
COUNTS = {"two", "three", "four"}
THINGS = {"banana": "banana", "boot": "boot", "sandwich": "sandwich", "head": "hat"}
PRAISE = re.compile(r"good|well done|nearly|lovely|perfect|clever|hooray|that's right|^yes", re.IGNORECASE)


def steps(name, preset, **options):
    child = lesson(name, preset, **options)
    while child.session.step.lesson:
        yield child, child.session.step, child.host.sitting
        child.says(right_answer(child))


def tried(sitting, words):
    twin = copy.copy(sitting)
    twin._chance = copy.copy(sitting._chance)
    return twin.hear(typed_utterance(remembering_parser(), words, twin.context))


def picture_of(choice):
    return choice.icon, choice.players, tuple(card.rank for card in choice.cards), choice.count


@pytest.mark.parametrize(
    "options", [{"preset": "classic"}, {"preset": "pairs"}, {"preset": "ocean", "pictures": ("whale", "crab", "seal")}]
)
@pytest.mark.parametrize("name", LESSONS)
def test_each_wrong_answer_on_offer_is_marked_wrong_and_each_has_a_picture_of_its_own(name, options):
    for child, step, sitting in steps(name, **options):
        right = right_answer(child)
        assert len(step.offers) >= (1 if sitting.task.takes == "any_words" else 2), sitting.task.say
        for offer in step.offers:
            reply = tried(sitting, offer.words)
            assert reply.verdict == ("right" if offer.words == right else "wrong"), (sitting.task.say, offer.words)
            said = " ".join(map(child.session.words_for, reply.lines[:1]))
            assert offer.words == right or not (reply.sound or PRAISE.search(said)), said
            assert any(picture_of(offer)), offer
            assert offer.icon is None or f'id="art-{offer.icon}"' in art()
        assert len(set(map(picture_of, step.offers))) == len(step.offers)


@pytest.mark.parametrize("preset", ["classic", "pairs"])
@pytest.mark.parametrize("name", LESSONS)
def test_each_card_and_thing_that_is_named_is_shown(name, preset):
    for child, step, sitting in steps(name, preset):
        words, scene = child.session.words_for(sitting.prompt()), step.scene
        # "One, two, three" and "a one and a zero" are counting.
        spoken = re.findall(r"[a-z]+", re.sub(r"One, two.*?!", "", words).lower())
        named = {RANK_CALLED[word] for word in spoken if word in RANK_CALLED and word not in COUNTS}
        shown = {card.rank for card in (*step.cards, scene.wanted) if card}
        assert named <= shown, words
        assert {thing for word, thing in THINGS.items() if word in words} <= {*scene.things, scene.wanted_thing}
        assert all(f'id="art-{thing}"' in art() for thing in scene.things)
        if words.startswith("You have"):
            said = Counter()
            for number, word in re.findall(r"\b(a|one|two|three) (\w+)", words.partition(". ")[0]):
                said[RANK_CALLED.get(word)] += {"a": 1, "one": 1, "two": 2, "three": 3}[number]
            held = Counter(card.rank for card in step.cards)
            assert all(held[rank] == count for rank, count in said.items() if rank), words
        if "a red" in words:
            assert [card.suit for card in step.cards] == ["hearts", "spades"]
        if words.startswith("Which one"):
            assert {each.cards[0].rank for each in step.offers} == named


@pytest.mark.parametrize("name", LESSONS)
def test_answers_keep_their_places(name):
    deck = rules_of("classic").deck
    for _, step, sitting in steps(name, "classic"):
        icons = [each.icon for each in step.offers]
        ranks = [deck.index(each.cards[0].rank) for each in step.offers if each.cards and not each.icon]
        assert ranks == sorted(ranks)
        if sitting.task.takes != "any_words":
            expected = {"yes_no": ["tick", "cross"], "reply": ["give", "rod"]}
            assert icons == expected.get(sitting.task.listen, icons)
            assert sitting.task.listen != "count" or [each.count for each in step.offers] == [1, 2, 3, 4]
            assert sitting.task.listen != "player" or [each.label for each in step.offers] == ["Maya", "Shelly"]
            assert sitting.task.listen != "move" or icons[-1] == "rod"


@pytest.mark.parametrize(
    ("name", "wording", "is_right"),
    [
        *[("turns", each, True) for each in ("Me", "Mine", "My turn", "Maya")],
        *[("turns", each, False) for each in ("Shelly", "Shelly's turn", "Not me")],
        *[("cards", each, False) for each in ("Not a queen", "It's not the queen", "King")],
    ],
)
def test_naming_the_wrong_one_or_denying_the_right_one_is_wrong(name, wording, is_right):
    child = lesson(name)
    child.says(wording)
    assert child.lesson["step"] == 1 + is_right


@pytest.mark.parametrize("wording", ["Give me a hint", "What do I do?", "King", "..."])
def test_a_hint_lights_the_right_button_until_the_next_step(wording):
    child = lesson("cards")

    def lit():
        return [each.label for each in child.session.choices() if each.is_lit]

    assert lit() == []
    child.says(wording)
    assert lit() == ["Queen"]
    child.says("Queen")
    assert lit() == []


def test_a_finished_lesson_is_celebrated_and_starred_on_the_map():
    *_, (child, _, _) = steps("matching", "pairs")
    step = child.session.step
    assert [each.label for each in step.offers if each.is_on] == ["Finding a match"]
    assert [each.label for each in step.offers if each.is_lit] == ["Asking politely"]


class TestWhoHasCome:
    def known(self):
        return lesson().learners

    def test_a_name_of_two_words_is_one_child(self):
        assert "Mary Jane!" in lesson(player=None).says("Mary Jane", "Yes")

    def test_a_name_that_sounds_like_a_known_one_is_kept_once_that_is_turned_down(self):
        child = lesson(player=None, learners=self.known())
        assert child.says("No", "Mya") == "Is that Mya?"
        assert "Mya!" in child.says("Yes")

    def test_so_it_is_when_the_known_one_was_not_offered_first(self):
        (learners := self.known()).latest = None
        child = lesson(player=None, learners=learners)
        assert (child.says("Mya"), child.says("No")) == ("Is that Maya?", "Is that Mya?")

    @pytest.mark.parametrize("wording", ["Stop", "Goodbye", "Stop the game"])
    def test_stop_stops(self, wording):
        child = lesson(player=None)
        child.says(wording)
        assert (child.host.is_done, child.expects, child.learners.players) == (True, "nothing", [])

    def test_known_children_are_offered_by_characters_that_stay_their_own(self):
        learners = self.known()
        before = learners.cast()
        child = lesson(player=None, learners=learners)
        maya, new, *_ = child.session.choices()
        assert (maya.players, new.label) == (("Maya",), "Someone new")
        child.session.chosen(new)
        creature = child.session.choices()[1]
        child.session.chosen(creature)
        assert learners.cast() == before | {creature.label: creature.icon}
        assert creature.icon != before["Maya"]
