"""A player's earphones, on a second output of the laptop."""

from contextlib import suppress

from assistant.devices.local.outputs import SoundOutput, portaudio_outputs
from assistant.devices.local.private_output import PrivateOutput, served_outputs
from assistant.devices.private_voice import PrivateVoice
from assistant.errors import GofishError
from assistant.storage.home import Settings

# A screen's or an amplifier's output is never anyone's earphones.
_NOT_EARPHONES = ("hdmi", "displayport", "display audio", "spdif", "s/pdif", "iec958")


def earphones_called(name: str, settings: Settings, seat: str) -> PrivateVoice:
    voice = PrivateVoice(PrivateOutput(name, settings.speaker), settings, seat)
    voice.earphones = name
    return voice


def spare_outputs(settings: Settings) -> list[str]:
    """Those that may be earphones, by their whole names."""
    outputs: list[SoundOutput] = []
    with suppress(GofishError):
        outputs = served_outputs(settings.speaker) or portaudio_outputs(settings.speaker)
    spare = (each.title for each in outputs if not each.is_the_loudspeaker)
    return [title for title in spare if not any(word in title.casefold() for word in _NOT_EARPHONES)]
