"""What script/setup says on a system that it can't use, and how it asks for the password."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]
BOOTSTRAP = runpy.run_path(str(ROOT / "script" / "bootstrap.py"))


@pytest.mark.parametrize(
    ("system", "python", "machine", "release", "fix"),
    [
        ("linux", "3.10", "x86_64", "2.36", "from 3.11 to 3.14, and this is 3.10. Get Python 3.13"),
        ("darwin", "3.15", "arm64", "15.1", "from 3.11 to 3.14, and this is 3.15. Get Python 3.13"),
        ("darwin", "3.13", "x86_64", "15.1", "Intel"),
        ("darwin", "3.13", "arm64", "13.6", "macOS 14 or later"),
        ("win32", "3.13", "win-arm64", "", "the x64 build of Python"),
        ("linux", "3.13", "armv7l", "2.36", "64-bit Linux"),
        ("linux", "3.13", "x86_64", "2.17", "glibc 2.28"),
    ],
)
def test_what_is_unsupported_gets_its_fix(monkeypatch, system, python, machine, release, fix):
    sysconfig.get_config_vars()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(platform, "python_version_tuple", lambda: (*python.split("."), "0"))
        patch.setattr(platform, "machine", lambda: machine)
        patch.setattr(sysconfig, "get_platform", lambda: machine)
        patch.setattr(platform, "mac_ver", lambda: (release,))
        patch.setattr(platform, "libc_ver", lambda: ("glibc", release))
        objection = BOOTSTRAP["objection"]()
    assert fix in objection


def test_pip_refuses_the_same_versions():
    allowed = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])
    assert set(allowed.filter(f"3.{minor}" for minor in range(7, 30))) == set(BOOTSTRAP["VERSIONS"])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has packages to install.")
@pytest.mark.parametrize(
    ("is_a_terminal", "is_accepted", "times_asked"), [(True, True, 1), (True, False, 1), (False, True, 0)]
)
def test_the_password_is_asked_for_once_and_only_in_a_terminal(tmp_path, is_a_terminal, is_accepted, times_asked):
    programs = {
        "sudo": f'[ "$1" = -n ] && exit 1; echo asked >>log; {"exec" if is_accepted else "false"} "$@"',
        "apt-get": 'case "$*" in *install*libportaudio2*espeak-ng*) touch installed; esac',
        "dpkg-query": "[ -e installed ] && echo installed",
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\ncd {tmp_path}\n{text}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "log").touch()
    shutil.copytree(ROOT / "script", tmp_path / "script")
    program = "import os, bootstrap; os.geteuid = lambda: 1000; bootstrap.install_system_packages(bootstrap.PACKAGES)"
    ours, theirs = os.openpty()
    for _ in range(2):
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=tmp_path / "script",
            env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
            stdin=theirs if is_a_terminal else subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
    os.close(ours)
    os.close(theirs)
    assert (tmp_path / "log").read_text().count("asked") == times_asked
    is_installed = (tmp_path / "installed").exists()
    assert is_installed == (is_a_terminal and is_accepted)
    assert ("run: sudo apt-get install libportaudio2" in done.stderr) != is_installed
