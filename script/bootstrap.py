"""Installs whatever is missing, and is quick when nothing is. script/setup and script/setup.cmd run it.

With --dev it adds what the tests need, with --wine what script/check-windows needs, and with --piper the natural voice.
Any Python from 3.7 can run it, so that one which is too old gets a plain message.
"""

from __future__ import annotations

import ctypes.util
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
# Those that every dependency has wheels for, in order of preference.
VERSIONS = ("3.13", "3.12", "3.11", "3.14")
GET_PYTHON = "Get Python 3.13 from https://www.python.org/downloads/ and run this again."
PACKAGES = ["libportaudio2", "libasound2-plugins", "espeak-ng"]
DEV_PACKAGES = ["pulseaudio", "pulseaudio-utils", "chromium", "fonts-dejavu-core"]
WINE_PACKAGES = ["wine", "wine64", "gcc-mingw-w64-x86-64-win32"]


def say(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, folder: Path = ROOT) -> bool:
    """It prints to standard error, so that the command after setting up has standard output to itself."""
    words = list(map(str, command))
    return subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def output_of(*command: str | Path) -> str:
    try:
        words = list(map(str, command))
        return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout.strip()
    except OSError:
        return ""


def objection() -> str | None:
    """Why gofish can't run on this Python, with the fix."""
    version = ".".join(platform.python_version_tuple()[:2])
    if version not in VERSIONS or sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        wanted = f"an ordinary Python from {min(VERSIONS)} to {max(VERSIONS)}"
        return f"gofish needs {wanted}, and this is {version}. {GET_PYTHON}"
    return {"win32": objection_on_windows, "darwin": objection_on_macos}.get(sys.platform, objection_on_linux)()


def objection_on_windows() -> str | None:
    if sysconfig.get_platform() != "win-amd64":
        return (
            "gofish needs the x64 build of Python, which runs on ARM laptops too. "
            'Get "Windows installer (64-bit)" from https://www.python.org/downloads/windows/ and run this again.'
        )
    try:
        for library in ("msvcp140.dll", "msvcp140_1.dll"):
            ctypes.CDLL(library)
    except OSError:
        return (
            "gofish needs the Microsoft Visual C++ runtime. "
            "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe and run this again."
        )
    return None


def objection_on_macos() -> str | None:
    if platform.machine() != "arm64":
        if output_of("sysctl", "-n", "hw.optional.arm64") == "1":
            return f"This Python is built for Intel, and this Mac has Apple silicon. {GET_PYTHON}"
        return "gofish can't run on an Intel Mac, as its recogniser isn't made for one. Use another laptop."
    if as_numbers(platform.mac_ver()[0]) < (14,):
        return "gofish needs macOS 14 or later. Update it in System Settings, and run this again."
    return None


def objection_on_linux() -> str | None:
    library, version = platform.libc_ver()
    is_supported = platform.machine() in ("x86_64", "aarch64") and sys.maxsize > 2**32 and library == "glibc"
    if sys.platform == "linux" and is_supported and as_numbers(version) >= (2, 28):
        return None
    return "gofish needs Windows, macOS, or 64-bit Linux with glibc 2.28 or later. Use Debian 12 or Ubuntu 24.04, say."


def as_numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def find_python() -> list[str]:
    """This one, or else another that is installed."""
    problem = objection()
    if problem is None:
        return [sys.executable]
    for version in VERSIONS:
        other = ["py", f"-V:{version}"] if sys.platform == "win32" else [f"python{version}"]
        if output_of(*other, __file__, "--is-supported") == "yes":
            return other
    sys.exit(problem)


def install_system_packages(wanted: list[str]) -> None:
    """With one command, so that sudo asks once. Someone who refuses isn't asked at the next start."""
    status = "${db:Status-Status}"
    missing = [each for each in wanted if output_of("dpkg-query", "-W", "-f", status, each) != "installed"]
    if not missing:
        return
    names, refused = " ".join(missing), ROOT / ".sudo-refused"
    apt = "DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300"
    command = ["sh", "-c", f"{apt} update; {apt} install -y --no-install-recommends {names} >/dev/null"]
    may_ask = sys.stdin is not None and sys.stdin.isatty() and not refused.exists()
    as_root = [] if sys.platform != "win32" and os.geteuid() == 0 else ["sudo"] if may_ask else ["sudo", "-n"]
    if not as_root or (shutil.which("sudo") and (may_ask or output_of(*as_root, "echo", "yes") == "yes")):
        say(f"Installing {names}." + (" This needs your password, once." if as_root == ["sudo"] else ""))
        if succeeds(*as_root, *command):
            return
        if as_root == ["sudo"]:
            refused.touch()
    say(f"Some packages are missing. To install them, run: sudo apt-get install {names}")


def mention_system_packages() -> None:
    for library, part in (("portaudio", "portaudio"), ("espeak-ng", "voice")):
        if not ctypes.util.find_library(library):
            fix = output_of(PROGRAMS / "python", "-c", f"from assistant.systems import advice; print(advice().{part})")
            say(f"For sound, gofish needs {library}. {fix}")


def stamp() -> str:
    """The folder is part of it, because an environment stops working when it is moved."""
    files = [*sorted(ROOT.glob("*.lock")), ROOT / "pyproject.toml"]
    return hashlib.sha256(b"".join([os.fsencode(ROOT), *(each.read_bytes() for each in files)])).hexdigest()


def is_installed(lock: str) -> bool:
    note = VENV / f"{lock}.installed"
    return note.is_file() and note.read_text() == stamp() and shutil.which("gofish", path=PROGRAMS) is not None


def install_environment(python: list[str], lock: str) -> None:
    say("Setting up the Python environment. This takes a minute or two, once.")
    pip: list[str | Path] = [
        PROGRAMS / "python",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--no-deps",
    ]
    is_usable = output_of(PROGRAMS / "pip", "--version") and output_of(pip[0], __file__, "--is-supported") == "yes"
    if not (
        (is_usable or succeeds(*python, "-m", "venv", "--clear", VENV))
        and succeeds(*pip, "--requirement", lock)
        and succeeds(*pip, "--editable", ".")
    ):
        sys.exit("The Python environment couldn't be set up. Check the internet and the disk, and try again.")
    for each in {lock, "requirements.lock"}:
        (VENV / f"{each}.installed").write_text(stamp())


def install_model() -> None:
    note = VENV / "speech-model"
    if note.is_file() and Path(note.read_text("utf-8").strip(), "decoder.onnx").is_file():
        return
    with note.open("wb") as file:
        command = [str(PROGRAMS / "gofish"), "models", "get", "whisper"]
        if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=file).returncode:
            say("Going on without the speech model. Typed play still works.")


def install_page_checkers() -> None:
    lock, note, npm = ROOT / "package-lock.json", ROOT / "node_modules" / "installed", shutil.which("npm")
    if note.is_file() and note.read_bytes() == lock.read_bytes():
        return
    if npm is None:
        say("Without npm there is no axe-core, so the pages' accessibility tests will be skipped.")
    elif succeeds(npm, "ci", "--silent", "--ignore-scripts", "--no-audit"):
        note.write_bytes(lock.read_bytes())
    else:
        sys.exit("The pages' checkers couldn't be downloaded. Check the internet connection, and try again.")


def main(option: str = "") -> None:
    if option == "--is-supported":
        print("no" if objection() else "yes")
        return
    extra = {"--dev": "-dev", "--wine": "-dev", "--piper": "-piper"}.get(option, "")
    lock = f"requirements{extra}.lock"
    python = None if is_installed(lock) else find_python()
    has_apt = sys.platform == "linux" and shutil.which("dpkg-query")
    if has_apt:
        wanted = PACKAGES + {"--dev": DEV_PACKAGES, "--wine": DEV_PACKAGES + WINE_PACKAGES}.get(option, [])
        if python and not output_of(*python, "-c", "import ensurepip; print('yes')"):
            wanted = [*wanted, output_of(*python, "-c", "import sys; print('python3.%d-venv' % sys.version_info[1])")]
        install_system_packages(wanted)
    if python:
        install_environment(python, lock)
        if sys.platform == "linux" and not has_apt:
            mention_system_packages()
    install_model()
    if option == "--dev":
        install_page_checkers()
    if option == "--piper" and not succeeds(PROGRAMS / "gofish", "models", "get", "piper"):
        sys.exit(1)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:2])
    except KeyboardInterrupt:
        sys.exit(130)
