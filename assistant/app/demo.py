"""`gofish demo`: a short game whose players are the system's voice, heard by the real recogniser."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from pydantic import BaseModel

from assistant.app.display import Display, warn
from assistant.app.evening import SILENCE_MARKS, Evening
from assistant.app.home import Settings
from assistant.app.mouth import Mouth, open_mouth
from assistant.app.replay_loops import speak
from assistant.app.report import state_report
from assistant.app.rules_files import presets
from assistant.files import checked, read_toml
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.hearing.engine import Engine
from assistant.hearing.recordings import hear_recording
from assistant.language.intents import Player
from assistant.language.parser import Parser
from assistant.referee.host import Host
from assistant.referee.sitting_down import Choices
from assistant.referee.step import Step
from assistant.speaking.voice import Voice

# A player who is misheard tries again more slowly.
PACES_WORDS_PER_MINUTE = (150, 130, 115)


class Script(BaseModel):
    players: list[str]
    rules: Rules
    undo: str
    lines: list[str]


def run_demo(engine: Engine, parser: Parser, settings: Settings, display: Display, *, mute: bool) -> None:
    path = parser.pack.folder / "demo.toml"
    script = checked(Script, read_toml(path), path)
    choices = Choices(presets(), tuple(map(Player, script.players)), script.players[0], script.rules)
    with ExitStack() as stack:
        voice = stack.enter_context(closing(Voice(settings.voice)))
        mouth = None if mute else open_mouth(settings)
        if mouth:
            stack.enter_context(closing(mouth))
        evening = Evening(Host(choices), parser, lambda: engine, display, keeper=None)
        # A second referee reads the lines as they are written, which is how the players know they were misheard.
        truth = Host(choices)
        truth.open()
        evening.open()
        speak(evening, mouth)
        for text in script.lines:
            is_silence = text in SILENCE_MARKS
            meant = truth.silence() if is_silence else truth.hear(parser.parse(text, truth.context))

            def was_understood(meant: Step = meant) -> bool:
                return (state_report(evening.step), evening.step.expects) == (state_report(meant), meant.expects)

            if is_silence or not _get_across(text, script, evening, voice, mouth, was_understood):
                evening.typed(text)
                speak(evening, mouth)


def _get_across(
    text: str, script: Script, evening: Evening, voice: Voice, mouth: Mouth | None, was_understood: Callable[[], bool]
) -> bool:
    referee = evening.host.referee
    assert referee is not None
    moves_before = len(referee.timeline)
    for voice.words_per_minute in PACES_WORDS_PER_MINUTE:
        audio = voice.render(text)
        if mouth:
            mouth.play(audio)
        evening.hear(hear_recording(evening.load_engine(), audio.at(RATE), evening.host.context))
        speak(evening, mouth)
        if evening.step.understood and was_understood():
            return True
        while len(referee.timeline) > moves_before:
            evening.typed(script.undo)
            speak(evening, mouth)
    warn(f"That wasn't understood, so it is typed instead: {text}")
    return False
