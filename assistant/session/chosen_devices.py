"""Lists the microphones, speakers and cameras, and saves the choice of each."""

from contextlib import suppress
from pathlib import Path

from assistant.devices.local.sound_devices import CALLED, device_names, find_device
from assistant.errors import GofishError
from assistant.passwords import without_passwords
from assistant.storage.home import NO_CAMERA, home
from assistant.storage.settings_file import write_setting
from assistant.warning import warn

SETTINGS = ("microphone", "speaker", "camera")
_KINDS = {what: kind for kind, what in CALLED.items()}


def names_for(setting: str) -> list[str]:
    if setting == "camera":
        from assistant.seeing.sources import webcams

        return list(dict.fromkeys(webcams().values()))
    with suppress(GofishError):
        return list(dict.fromkeys(device_names(_KINDS[setting])))
    return []


def keep(setting: str, name: str) -> None:
    """A name that matches nothing is refused, and nothing is saved."""
    name = name.strip()
    if setting == "camera" and name.casefold() == NO_CAMERA:
        name = NO_CAMERA
    elif name and setting == "camera":
        from assistant.seeing.sources import parse_source

        name = str(source.absolute()) if isinstance(source := parse_source(name), Path) else name
    elif name:
        find_device(name, _KINDS[setting])
    try:
        write_setting(setting, name)
    except OSError as error:
        raise GofishError(f"The choice can't be saved in {home()}: {error.strerror}. Free some space.") from error
    usual = "none" if setting == "camera" else "the system's choice"
    warn(f"From now on, the {setting} is {without_passwords(name) or usual}.", aloud=False)
    if without_passwords(name) != name:
        warn(f"Its password is kept in {home() / 'settings.toml'}, and nowhere else.", aloud=False)
