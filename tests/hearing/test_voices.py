"""Who is speaking, with real people's voices."""

import json
from dataclasses import replace

import numpy as np
import pytest

from assistant.devices.events import Heard
from assistant.game.rules import Rules
from assistant.hearing.audio import Clip
from assistant.hearing.voices import odds
from assistant.language.typed import typed_utterance
from benchmarks import voices
from benchmarks.family_games import FamilyWithRealVoices
from benchmarks.following import figures
from simulation.rig import dealt_game
from simulation.sound import excerpts
from simulation.sound.living_room import spoken
from tests.support.sound import saved, silence

pytestmark = pytest.mark.usefixtures("speech")
PLAYERS = ("Maya", "Ben", "Grandpa")
ROUND = (
    "Maya: Ben, any twos? / Ben: Go fish / Ben: Grandpa, any threes? / Grandpa: Go fish"
    " / Grandpa: Maya, any fours? / Maya: Go fish"
)


def recordings(player):
    cast = sorted(excerpts.speakers("held-out").values(), key=lambda said: said[0].age)
    return cast[{"Maya": 0, "Ben": 14, "Grandpa": -1, "Visitor": 26}[player]]


class Family:
    """Each line's words are typed, and its voice is that of whoever is named before it. The name isn't passed on."""

    def __init__(self):
        (self.session, self.reports), self._lines = dealt_game(Rules(), PLAYERS), 0

    def says(self, lines, louder_db=0):
        for speaker, text in (line.split(": ") for line in lines.split(" / ")):
            self._lines += 1
            heard = excerpts.print_of(recordings(speaker)[self._lines % 20], 1.5)
            heard = heard._replace(level_db=heard.level_db + louder_db)
            utterance = typed_utterance(self.session.parser, text, self.session.host.context)
            self.session.take(Heard("microphone", Clip(silence(1)), replace(utterance, voiceprint=heard)))
        return self.reports[-1]

    @property
    def learnt(self):
        return [len(each) for each in self.session.voices.known(PLAYERS).values()]


@pytest.mark.parametrize("children", [2, 4])
def test_a_sample_of_tables_of_four(children):
    assert voices.share_right(voices.trials("held-out", children, 8, tables=4)) >= 0.85


def test_voices_are_learnt_from_the_game_alone():
    family = Family()
    family.says(ROUND)
    assert family.learnt == [2, 2, 2]


def test_a_voice_shows_that_a_lucky_draw_went_unsaid():
    turns = []
    for asker in ("Maya", "Ben"):
        family = Family()
        family.says(f"{ROUND} / {ROUND} / {ROUND} / Maya: Any fives? / Ben: Go fish")
        turns.append(family.says(f"{asker}: Any sixes?")["state"]["turn"])
    assert turns == ["Maya", "Ben"]


def test_what_is_taken_back_is_unlearnt():
    family = Family()
    family.says(f"{ROUND} / Grandpa: Ben, any fives?")
    assert family.learnt == [3, 2, 2]
    family.says("Grandpa: Undo")
    assert family.learnt == [2, 2, 2]


def test_hindsight_moves_an_utterance_to_whoever_really_spoke():
    family = Family()
    family.says("Maya: Any twos? / Ben: Go fish / Maya: Any threes?")
    family.says("Ben: Go fish / Ben: Grandpa, any fours? / Grandpa: Go fish / Grandpa: Ben, any fives? / Ben: Go fish")
    maya = {excerpts.print_of(each, 1.5) for each in recordings("Maya")}
    known = family.session.voices.known(PLAYERS)
    assert known["Maya"]
    assert maya.isdisjoint([*known["Ben"], *known["Grandpa"]])


def test_voices_that_were_learnt_a_seat_along_are_put_right_by_names_and_so_is_an_old_book():
    family = Family()
    # Maya's whole first turn goes unheard, so each voice is taken for the player before.
    nameless = "Ben: Any {}? / Maya: Go fish / Grandpa: Any {}? / Ben: Go fish / Maya: Any {}? / Grandpa: Go fish"
    family.says(nameless.format("twos", "threes", "fours"))
    family.says(nameless.format("fives", "sixes", "sevens"))
    report = family.says("Ben: Any kings? / Maya: Yes, three / Ben: That's a book of kings")
    assert report["state"]["books"]["Maya"] == ["K"]
    family.says("Ben: Any nines? / Maya: Go fish / Grandpa: Maya, any tens? / Maya: Go fish / Maya: Ben, any jacks?")
    family.says("Ben: Go fish / Ben: Grandpa, any aces? / Grandpa: Go fish / Grandpa: Any eights? / Ben: Go fish")
    report = family.says("Maya: Grandpa, any twos? / Grandpa: Go fish / Ben: Any threes?")
    assert (report["state"]["turn"], report["state"]["books"]["Ben"]) == ("Ben", ["K"])


def test_a_voice_never_outweighs_the_words_or_raises_a_flag():
    family = Family()
    family.says(f"{ROUND} / {ROUND}")
    report = family.says("Grandpa: Maya asks Ben for fives")
    assert (report["state"]["turn"], report["state"]["ask"]["player"], report["flags"]) == ("Maya", "Ben", [])


def test_twins_voices_say_nothing_of_which_twin_spoke():
    shared, other = ([excerpts.print_of(each, 1.5) for each in recordings(name)] for name in ("Maya", "Grandpa"))
    known = {"Maya": shared[:8], "Ben": shared[8:16], "Grandpa": other[:8]}
    for heard in shared[16:]:
        maya, ben, grandpa = dict(odds.sounds_like(heard, known, odds.confusion(known))).values()
        assert 1 / 2 < maya / ben < 2
        assert grandpa < min(maya, ben) / 2


@pytest.mark.parametrize(
    ("speaker", "louder_db", "is_heard"), [("Visitor", -12, False), ("Visitor", 0, True), ("Maya", -12, True)]
)
def test_only_a_faint_stranger_is_passed_over(speaker, louder_db, is_heard):
    family = Family()
    family.says(f"{ROUND} / {ROUND} / {ROUND}")
    assert bool(family.says(f"{speaker}: Ben, any nines?", louder_db)["state"]["ask"]) == is_heard


def test_a_sample_of_natural_games_is_followed_better_with_voices():
    with_them, without = (figures([FamilyWithRealVoices(9, each, "check").play()]) for each in ("real", "none"))
    assert with_them["asker"] > max(without["asker"], 90)


@pytest.mark.usefixtures("whisper_engine")
class TestTheCommands:
    def clip(self, folder, player, number):
        return saved(folder / f"{player}{number}.wav", recordings(player)[number].sound())

    def test_hear_gives_odds_for_each_sample_and_leaves_the_rest_to_someone_else(self, gofish, tmp_path):
        samples = [f"--sample={name}={self.clip(tmp_path, name, n)}" for name in ("Maya", "Grandpa") for n in (0, 1, 2)]
        files = [self.clip(tmp_path, name, 9) for name in ("Maya", "Grandpa", "Visitor")]
        maya, grandpa, visitor = (each["speaker"] for each in gofish.objects("hear", "--json", *samples, *files))
        assert min(maya["Maya"], grandpa["Grandpa"]) > 0.8
        assert sum(visitor.values()) < 0.5
        assert "sounds like Maya" in gofish.run("hear", *samples, files[0]).stdout

    @pytest.mark.parametrize(
        ("sample", "advice"),
        [("Maya", "Maya=maya.wav"), ("=x.wav", "Maya=maya.wav"), ("Maya=quiet.wav", "Nobody speaks")],
    )
    def test_a_bad_sample_is_refused_with_the_way_to_mend_it(self, gofish, tmp_path, sample, advice):
        quiet = saved(tmp_path / "quiet.wav", silence(1))
        assert advice in gofish.refusal("hear", "--sample", sample.replace("quiet.wav", str(quiet)), quiet)

    def test_recordings_teach_it_too_and_no_voiceprint_is_saved(self, gofish, tmp_path):
        lines = [(0, "Ben, do you have any twos?"), (1, "No, go fish."), (1, "Maya, do you have any kings?")]
        lines += [(0, "No, go fish."), (0, "Ben, do you have any fives?")]
        files = [saved(tmp_path / f"{at}.wav", spoken(text, by, steady=True)) for at, (by, text) in enumerate(lines)]
        options = ("--players", "Maya,Ben", "--first", "Maya", "--input", "text", "--mute", "--json")
        last = gofish.objects(*options, typed="".join(f"@{file}\n" for file in files))[-1]
        (game,) = tmp_path.glob("home/games/*.jsonl")
        clues = [line for line in game.read_text("utf-8").splitlines() if "sounds_like" in line]
        likeness = dict(json.loads(clues[-1].split('"sounds_like":')[-1].split("]]")[0] + "]]"))
        assert likeness["Maya"] > 5 * likeness["Ben"]
        assert np.max([len(line) for line in clues]) < 900
        assert gofish.objects("resume", "--input", "text", "--mute", "--json")[0]["state"] == last["state"]
