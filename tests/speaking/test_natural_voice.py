from contextlib import closing

import numpy as np
import pytest

from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.downloads import voice_store
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.language.spellings import Spellings
from assistant.messages.characters import PITCHES
from assistant.messages.meanings import Player
from assistant.messages.observations import Context
from assistant.speaking.prepared_voice import PreparedVoice
from assistant.speaking.voice import Voice, piper_voice
from assistant.storage.settings_file import settings_and_problems, usable_settings
from simulation.rig import dealt_game
from simulation.sound.server import wait_until
from tests.support.sound import english, saved


def settings_from(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, encoding="utf-8")
    return usable_settings()


def test_piper_says_a_reply_that_can_be_understood(whisper_engine, capfd):
    voice_store.get()
    capfd.readouterr()
    with closing(piper_voice(voice_store.find(""), 165)) as voice:
        audio, nothing = voice.render("Maya, take a card. Ben's turn."), voice.render("?")
    heard = whisper_engine.hypotheses(audio.at(RATE), Context((Player("Maya"), Player("Ben")), Rules())).free.text
    assert "take a card" in heard.lower()
    assert len(nothing.samples) < len(audio.samples) / 2
    assert capfd.readouterr().out == ""


def test_each_computer_player_says_its_own_words_at_a_pitch_of_its_own(home):
    with closing(Loudspeaker(settings_from(home, ""), is_on_the_laptop=False)) as loudspeaker:
        name = loudspeaker.render(None, ["Wally says:"]).samples
        spoken = {each: loudspeaker.render(None, ["Wally says: go fish!"], [each]).samples for each in PITCHES}

    def brightness(samples):
        power = np.abs(np.fft.rfft(samples)) ** 2
        return np.average(np.fft.rfftfreq(len(samples)), weights=power)

    assert all(np.array_equal(each[: len(name)], name) for each in spoken.values())
    assert sorted(spoken, key=lambda each: brightness(spoken[each][len(name) :])) == sorted(PITCHES, key=PITCHES.get)


def test_a_voice_that_is_not_pipers_gives_way_to_the_systems(home, monkeypatch, capfd):
    monkeypatch.setattr("assistant.devices.local.speaker.find_device", lambda *_: (0, 48000))
    with closing(Loudspeaker(settings_from(home, 'synthesiser = "piper"\nvoice = "Samantha"'))) as loudspeaker:
        assert len(loudspeaker.render(None, ["Ben's turn."]).samples) > 5000
    assert "isn't a Piper voice" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("written", "aloud"),
    [
        ("Siobhán asks Niamh for tens.", "Shivawn asks Neeve for tens."),
        ("NIAMH's turn.", "Neeve's turn."),
        ("Aunt Mhairi gets one, and Mhairi none.", "Auntie Vahree gets one, and Mhairi none."),
        ("Niamhy and O'Niamh wait.", "Niamhy and O'Niamh wait."),
    ],
)
def test_a_name_is_said_by_its_spoken_spelling(written, aloud):
    assert Spellings({"siobhan": "Shivawn", "Niamh": "Neeve", "Aunt Mhairi": "Auntie Vahree"}).aloud(written) == aloud


def test_a_spoken_spelling_is_listened_for_and_never_printed(gofish, home, tmp_path, whisper_engine):
    settings_from(home, 'detail = "moves"\n[say_as]\n"Caoimhe" = "Keeva"')
    saved(tmp_path / "ask.wav", english("Keeva, may I have your tens?"))
    options = ("--players", "Maya,Caoimhe,Ben", "--first", "Maya", "--input", "text", "--mute", "--json")
    assert gofish.objects(*options, typed="@ask.wav\n")[-1]["say"] == ["Maya asks Caoimhe for tens."]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('say_as = "Neeve"', "like this"),
        ("say_as = { Niamh = 3 }", "like this"),
        ('[say_as]\nNiamh = "Neeve"\nvoice = "Alex"', "Move the line for voice"),
        ("wait_seconds = 60", "wait_seconds"),
        ('listen = "button"', "'always', 'name' or 'key'"),
    ],
)
def test_a_wrong_setting_names_its_fix(home, text, words):
    settings_from(home, text)
    assert words in settings_and_problems()[1][0]


def test_the_reply_to_a_likely_move_is_known_ahead_and_trying_it_changes_nothing():
    session, reports = dealt_game(Rules(), ("Maya", "Ben", "Grandpa"))
    session.typed("Say more")
    for text in ("Grandpa, any nines?", "Two", "Ben, any fives?", "Go fish", "I missed", "Maya, any kings?", "Go fish"):
        likely = list(session.likely_replies())
        session.replied()
        session.typed(text)
        assert reports[-1]["say"] in likely


def test_a_prepared_reply_needs_no_voice():
    class Counting(Voice):
        rendered = 0

        def render(self, text):
            audio = super().render(text)
            self.rendered += 1
            return audio

    with closing(prepared := PreparedVoice(voice := Counting())):
        prepared.prepare(["Ben's turn.", "Maya, take a card."])
        wait_until(lambda: voice.rendered == 2, "Nothing was prepared.")
        assert len(prepared.render("Maya, take a card.").samples) > 5000
        assert voice.rendered == 2
