"""What every recogniser does. tests/hearing/test_engine_contract.py holds each of them to it."""

from collections.abc import Sequence
from typing import Protocol

from assistant.hearing.audio import Samples
from assistant.messages.meanings import Player
from assistant.messages.observations import Context, Utterance


class Engine(Protocol):
    def recognise(self, samples: Samples, context: Context) -> Utterance:
        """One utterance of up to 14 seconds, with its readings best first. Nothing carries over between calls."""

    def unknown_names(self, players: Sequence[Player]) -> list[str]:
        """The players for whom it can hear none of their names."""
