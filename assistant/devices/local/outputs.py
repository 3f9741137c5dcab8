"""Tells the earphones from the loudspeaker, which a system may list under several names."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from assistant.devices.local.sound_devices import (
    chosen_or_usual,
    find_device,
    is_a_stand_in,
    portaudio,
    portaudio_devices,
)
from assistant.errors import GofishError

# MME cuts names short at this many characters.
MME_NAME_LENGTH = 31


class SoundOutput(NamedTuple):
    # A sound server's name for it, or PortAudio's number.
    address: str | int
    title: str
    is_the_loudspeaker: bool


def earphones_among(outputs: Sequence[SoundOutput], name: str, title: str | None) -> SoundOutput:
    """`title` is their whole name, if they have been found before."""
    wanted = name.casefold()
    names = {each: (each.title.casefold(), each.address if isinstance(each.address, str) else "") for each in outputs}
    exact = [each for each in outputs if wanted in map(str.casefold, names[each])]
    called = exact or [each for each in outputs if wanted in " ".join(names[each]).casefold()]
    called = [each for each in called if title in (None, each.title)]
    private = [each for each in called if not each.is_the_loudspeaker]
    if len(private) == 1:
        return private[0]
    if private:
        raise GofishError(f"Several outputs are called {name!r}. Use one of: {_listed(private)}.")
    if called:
        raise GofishError(
            f"{name!r} is where the referee speaks to everyone, so it can't be private. "
            "Choose the loudspeaker as the system's output, and name the earphones here."
        )
    others = _listed([each for each in outputs if not each.is_the_loudspeaker])
    fix = f"Connect them, or use one of: {others}." if others else "Connect them: there is no second output now."
    raise GofishError(f"No earphones are called {name!r}. {fix}")


def portaudio_outputs(speaker: str) -> list[SoundOutput]:
    """Only real devices, each once. On Windows they are WASAPI's, where a stream stays with its own device."""
    devices = portaudio_devices("output")
    real = [each for each in devices if not is_a_stand_in(each)]
    real = [each for each in real if "WASAPI" in each["api"]] or real
    if not real:
        return []
    chosen = find_device(chosen_or_usual(speaker, "output"), "output")
    loud = [each for each in real if _is_the_same(each, chosen.name)]
    if not loud:
        usual = {api["default_output_device"] for api in portaudio().query_hostapis()}
        names = [each["name"] for each in devices if each["index"] in usual]
        loud = [each for each in real if any(_is_the_same(each, name) for name in names)]
    if not loud:
        raise GofishError(
            "I can't tell which output is the loudspeaker, so none can be private. "
            "Name it first, with: gofish doctor --speaker NAME"
        )
    return [SoundOutput(each["index"], each["name"], each in loud) for each in real]


def _is_the_same(device: dict[str, Any], name: str) -> bool:
    return bool(device["name"][:MME_NAME_LENGTH].strip() == name[:MME_NAME_LENGTH].strip()) and (
        len(name) <= MME_NAME_LENGTH or len(device["name"]) <= MME_NAME_LENGTH or device["name"] == name
    )


def _listed(outputs: Sequence[SoundOutput]) -> str:
    return ", ".join(each.title for each in outputs)
