"""What differs between Windows, macOS and Linux. Nobody is told to mend a system that they haven't."""

import os
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from assistant.errors import GofishError

_INSTALL_AGAIN = "Install gofish again."
# By the ID or ID_LIKE of /etc/os-release: the command, and the packages for PortAudio and for the voice.
_LINUX_PACKAGES = {
    "debian": ("sudo apt-get install", "libportaudio2 libasound2-plugins", "espeak-ng"),
    "fedora": ("sudo dnf install", "portaudio alsa-plugins-pulseaudio", "espeak-ng"),
    "arch": ("sudo pacman -S", "portaudio alsa-plugins", "espeak-ng"),
    "suse": ("sudo zypper install", "libportaudio2 alsa-plugins-pulse", "espeak-ng"),
}


class Advice(NamedTuple):
    """What to do when each of these fails."""

    portaudio: str
    voice: str
    microphone: str
    camera: str
    library: str


_WINDOWS = Advice(
    portaudio=_INSTALL_AGAIN,
    voice="In Windows' Settings, under Time and language, then Speech, add an English voice.",
    microphone="In Windows' Settings, under Privacy and security, then Microphone, let desktop apps use it.",
    camera="In Windows' Settings, under Privacy and security, then Camera, let desktop apps use it.",
    library="Install the latest Microsoft Visual C++ runtime, from https://aka.ms/vs/17/release/vc_redist.x64.exe",
)
_MACOS = Advice(
    portaudio=_INSTALL_AGAIN,
    voice="In the Mac's System Settings, under Accessibility, then Spoken Content, add an English voice.",
    microphone="In the Mac's System Settings, under Privacy and Security, allow this terminal to use the microphone.",
    camera="In the Mac's System Settings, under Privacy and Security, allow this terminal to use the camera.",
    library=_INSTALL_AGAIN,
)


def advice() -> Advice:
    return {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform) or _linux_advice()


def _linux_advice() -> Advice:
    portaudio, voice = (f"Install your system's {package} package." for package in ("PortAudio", "espeak-ng"))
    with suppress(OSError, StopIteration):
        release = platform.freedesktop_os_release()
        families = f"{release['ID']} {release.get('ID_LIKE', '')}".split()
        command, *packages = next(_LINUX_PACKAGES[each] for each in families if each in _LINUX_PACKAGES)
        portaudio, voice = (f"Run: {command} {each}" for each in packages)
    return Advice(
        portaudio,
        voice,
        microphone="Unmute it in the system's sound settings.",
        camera="Check that your user is in the video group.",
        library=_INSTALL_AGAIN,
    )


@contextmanager
def loading_libraries() -> Iterator[None]:
    """Several of them need the Visual C++ runtime, which neither Windows nor Python brings in full."""
    try:
        yield
    except ImportError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        fix = _INSTALL_AGAIN if isinstance(error, ModuleNotFoundError) else advice().library
        raise GofishError(f"A part of gofish won't load ({cause}). {fix}") from error


def give_way() -> None:
    """Lets other threads have the processor before this one, on the systems where a thread has its own priority."""
    if sys.platform == "win32":
        import win32api
        import win32process

        win32process.SetThreadPriority(win32api.GetCurrentThread(), win32process.THREAD_PRIORITY_BELOW_NORMAL)
    elif sys.platform == "linux":
        os.nice(5)
