"""The Debian packages that the art comes from. They are unpacked into a work folder, never installed or shipped."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from assistant.errors import GofishError

DEFAULT_WORK = platformdirs.user_cache_path("gofish") / "training"
DECK_PACKAGES = ("aisleriot", "gnome-cards-data")
PHOTO_PACKAGES = ("mate-backgrounds", "lomiri-wallpapers-16.04", "lomiri-wallpapers-20.04", "palapeli-data")
# DejaVu, its clones and Dosis are left out, because two of the benchmark's decks are lettered in them.
_FONTS = """
    adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-oldania adf-romande adf-switzera adf-tribun
    adf-universalis allerta arapey averia-serif-gwf b612 bebas-neue cabin cantarell cardo century-catalogue cherrybomb
    clear-sans cmu comfortaa comic-neue courier-prime crosextra-caladea crosextra-carlito ebgaramond freefont-ttf
    gemunu-libre gfs-didot go inter junction jura karla klee lato league-mono league-spartan lemonada liberation2
    linuxlibertine manrope mplus nanum national-park oldstandard open-sans opendin osifont oxygen paratype play prociono
    quicksand roadgeek roboto-slab roboto-unhinted rocknroll routed-gothic sawarabi-gothic sil-andika sil-charis sora
    stix symbola texgyre tiresias tuffy unfonts-core vlgothic vollkorn yanone-kaffeesatz yrsa-rasa
"""
FONT_PACKAGES = tuple(f"fonts-{name}" for name in _FONTS.split())
# Kept out of training, for the benchmark's unfamiliar decks.
HELD_OUT_FONT_PACKAGES = ("fonts-quattrocento", "fonts-ipaexfont-mincho")


def unpack(packages: Iterable[str], work: Path) -> list[Path]:
    """The folder of each package, downloading those that are missing."""
    folders = [work / "art" / package for package in packages]
    for folder in folders:
        if folder.is_dir():
            continue
        require("apt-get", "The art comes from Debian 12 packages, so run this on Debian or in a container of it.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            scratch = Path(name)
            if subprocess.run(["apt-get", "download", "-qq", folder.name], cwd=scratch, capture_output=True).returncode:
                raise GofishError(f"{folder.name} can't be downloaded. Run apt-get update, then try again.")
            subprocess.run(["dpkg", "-x", next(scratch.glob("*.deb")), scratch / "files"], check=True)
            (scratch / "files").rename(folder)
    return folders


def files_in(folders: Iterable[Path], pattern: str) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob(pattern) if not path.is_symlink())


def require(program: str, fix: str) -> None:
    if not shutil.which(program):
        raise GofishError(f"{program} isn't installed. {fix}")
