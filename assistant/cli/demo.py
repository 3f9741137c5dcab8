"""`gofish demo`: a short game whose players are the system's voice, heard by the real recogniser."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import NamedTuple

from pydantic import BaseModel

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.cli.doctor.first_run import offer_the_model
from assistant.devices.events import Event, Played, Typed
from assistant.devices.local.loudspeaker import Loudspeaker
from assistant.game.rules import Rules
from assistant.hearing.audio import RATE
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.messages.meanings import Player
from assistant.messages.steps import Step
from assistant.session.engines import load_engine
from assistant.session.session import Session
from assistant.session.typed_lines import SILENCE_MARKS
from assistant.session.wiring import DeviceOptions, outputs, run_script
from assistant.speaking.voice import Voice
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from assistant.toml_files import checked, read_toml
from assistant.views.report import meaning, state_report
from assistant.warning import warn

NAME = "demo"
# A player who is misheard tries again more slowly.
PACES_WORDS_PER_MINUTE = (150, 130, 115)


class DemoScript(BaseModel):
    players: list[str]
    rules: Rules
    yes: str
    undo: str
    lines: list[str]


def run_demo(options: Options, devices: DeviceOptions) -> None:
    settings, parser = devices.settings(), Parser(chosen_pack())
    if not (options.model or devices.json):
        offer_the_model(options.engine or settings.engine, is_aloud=not devices.mute)
    engine = load_engine(options.engine or settings.engine, options.model_folder, parser)
    path = parser.pack.folder / "demo.toml"
    script = checked(DemoScript, read_toml(path), path)
    choices = Choices(presets(), tuple(map(Player, script.players)), script.players[0], script.rules)
    with ExitStack() as stack:
        voice = stack.enter_context(closing(Voice(settings.voice if settings.synthesiser == "system" else "")))
        loudspeaker, display = outputs(stack, settings, devices)
        session = Session(Host(choices), parser, lambda: engine, [display])
        run_script(session, DemoPlayers(script, session, voice, loudspeaker).play(Host(choices)), loudspeaker)


class DemoPlayers(NamedTuple):
    script: DemoScript
    session: Session
    voice: Voice
    loudspeaker: Loudspeaker | None

    def play(self, truth: Host) -> Iterator[Event]:
        """A second referee reads the lines as they are written, which is how the players know they were misheard."""
        truth.open()
        for text in self.script.lines:
            if text in SILENCE_MARKS:
                truth.silence()
                yield Typed(NAME, text)
            else:
                yield from self._get_across(text, truth.hear(self.session.parser.parse(text, truth.context)))

    def _get_across(self, text: str, meant: Step) -> Iterator[Event]:
        session, moves_before = self.session, self._moves
        for pace in PACES_WORDS_PER_MINUTE:
            yield self._said(text, pace)
            if session.step.guess and meaning(session.step.guess) == meaning(meant.understood):
                yield self._said(self.script.yes, pace)
            if session.step.understood and state_report(session.step) == state_report(meant):
                return
            while self._moves > moves_before:
                yield Typed(NAME, self.script.undo)
        warn(f"That wasn't understood, so it is typed instead: {text}")
        yield Typed(NAME, text)

    @property
    def _moves(self) -> int:
        return referee.position.depth if (referee := self.session.host.referee) else 0

    def _said(self, text: str, words_per_minute: int) -> Event:
        self.voice.words_per_minute = words_per_minute
        audio = self.voice.render(text)
        if self.loudspeaker:
            self.loudspeaker.play(audio)
        return Played(NAME, audio.at(RATE))
