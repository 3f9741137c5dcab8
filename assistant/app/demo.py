"""`gofish demo`: a short game whose players are the system's voice, heard by the real recogniser."""

from contextlib import ExitStack, closing

from pydantic import BaseModel

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.app.display import Display, warn
from assistant.app.evening import SILENCE_MARKS, Evening
from assistant.app.home import Settings
from assistant.app.mouth import Mouth, open_mouth
from assistant.app.replay_loops import speak
from assistant.app.report import meaning, state_report
from assistant.app.rules_files import presets
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.steps import Step
from assistant.speaking.voice import Voice
from assistant.toml_files import checked, read_toml

# A player who is misheard tries again more slowly.
PACES_WORDS_PER_MINUTE = (150, 130, 115)


class Script(BaseModel):
    players: list[str]
    rules: Rules
    yes: str
    undo: str
    lines: list[str]


def run_demo(engine: Engine, parser: Parser, settings: Settings, display: Display, *, mute: bool) -> None:
    path = parser.pack.folder / "demo.toml"
    script = checked(Script, read_toml(path), path)
    choices = Choices(presets(), tuple(map(Player, script.players)), script.players[0], script.rules)
    with ExitStack() as stack:
        voice = stack.enter_context(closing(Voice(settings.voice if settings.synthesiser == "system" else "")))
        mouth = None if mute else open_mouth(settings)
        if mouth:
            stack.enter_context(closing(mouth))
        players = Players(script, Evening(Host(choices), parser, lambda: engine, display, keeper=None), voice, mouth)
        # A second referee reads the lines as they are written, which is how the players know they were misheard.
        truth = Host(choices)
        truth.open()
        for text in script.lines:
            if text in SILENCE_MARKS:
                truth.silence()
                players.type(text)
            else:
                players.get_across(text, truth.hear(parser.parse(text, truth.context)))


class Players:
    def __init__(self, script: Script, evening: Evening, voice: Voice, mouth: Mouth | None) -> None:
        self._script, self._evening, self._voice, self._mouth = script, evening, voice, mouth
        evening.open()
        speak(evening, mouth)

    def get_across(self, text: str, meant: Step) -> None:
        evening = self._evening
        timeline = evening.host.referee.position.timeline if evening.host.referee else []
        moves_before = len(timeline)
        for pace in PACES_WORDS_PER_MINUTE:
            self._say(text, pace)
            if evening.step.guess and meaning(evening.step.guess) == meaning(meant.understood):
                self._say(self._script.yes, pace)
            if evening.step.understood and state_report(evening.step) == state_report(meant):
                return
            while len(timeline) > moves_before:
                self.type(self._script.undo)
        warn(f"That wasn't understood, so it is typed instead: {text}")
        self.type(text)

    def type(self, text: str) -> None:
        self._evening.typed(text)
        speak(self._evening, self._mouth)

    def _say(self, text: str, words_per_minute: int) -> None:
        self._voice.words_per_minute = words_per_minute
        audio, evening = self._voice.render(text), self._evening
        if self._mouth:
            self._mouth.play(audio)
        evening.hear(hear_recording(evening.load_engine(), audio.at(RATE), evening.host.context))
        speak(evening, self._mouth)
