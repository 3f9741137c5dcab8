"""Fetches one pinned file, carrying on from wherever the last try stopped. Nothing else uses the internet."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

from assistant.errors import GofishError

BLOCK_BYTES = 256 * 1024
PATIENCE_SECONDS = 60
# A connection that drops is tried again for as long as each try gets further.
MOST_TRIES = 20
_PARTIAL_CONTENT, _PAST_THE_END = 206, 416


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def is_whole(path: Path, sha256: str) -> bool:
    try:
        return checksum(path) == sha256
    except OSError:
        return False


def download(url: str, target: Path, sha256: str, most_bytes: int) -> None:
    """`target` appears only once it is whole. Trouble with the disk is raised as OSError."""
    import requests
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    with FileLock(target.with_name(f"{target.name}.lock")):
        # Another copy of gofish may have got it meanwhile.
        if is_whole(target, sha256):
            return
        was_begun = part.exists()
        for tries_left in reversed(range(MOST_TRIES)):
            before = _size(part)
            try:
                _fetch(url, part, most_bytes)
            except requests.RequestException as error:
                if _size(part) > before and tries_left:
                    continue
                advice = "Check the internet connection and try again: it carries on from where it stopped."
                raise GofishError(f"{target.name} couldn't be downloaded ({type(error).__name__}). {advice}") from error
            if is_whole(part, sha256):
                part.replace(target)
                return
            part.unlink(missing_ok=True)
            if not was_begun:
                break
            # What an earlier try left may have been the damaged part.
            was_begun = False
    advice = "Try again on another network, or bring a copy with: gofish models get --from FOLDER"
    raise GofishError(f"The download from {url} has the wrong checksum, so it wasn't kept. {advice}")


def copy_whole(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    shutil.copyfile(source, part)
    part.replace(target)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _fetch(url: str, part: Path, most_bytes: int) -> None:
    import requests
    from huggingface_hub.constants import HF_HUB_DOWNLOAD_TIMEOUT
    from tqdm import tqdm

    have, seconds = _size(part), max(PATIENCE_SECONDS, HF_HUB_DOWNLOAD_TIMEOUT)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with requests.get(url, headers=headers, stream=True, timeout=seconds) as response:
        if response.status_code == _PAST_THE_END:
            return
        response.raise_for_status()
        have *= response.status_code == _PARTIAL_CONTENT
        length = response.headers.get("Content-Length", "")
        total = have + int(length) if length.isdigit() else None
        # A screen reader or a log would get every redrawing of the bar.
        interval = 0.2 if sys.stderr.isatty() and "NO_COLOR" not in os.environ else 15
        bar = tqdm(desc=part.stem, total=total, initial=have, unit="B", unit_scale=True, mininterval=interval)
        with part.open("ab" if have else "wb") as file, bar:
            for block in response.iter_content(BLOCK_BYTES):
                bar.update(file.write(block))
                if bar.n > most_bytes:
                    return
