"""Fetches one pinned file, carrying on from wherever the last try stopped. Nothing else uses the internet."""

import hashlib
import os
import shutil
import sys
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path

from assistant.errors import GofishError

_OR = "Or bring a copy with: gofish models get --from FOLDER"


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
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    with FileLock(target.with_name(f"{target.name}.lock")):
        # Another copy of gofish may have got it meanwhile.
        if is_whole(target, sha256):
            return
        # What an earlier try left may be the damaged part, and then it starts again from nothing.
        for _ in range(2 if part.exists() else 1):
            _fetch(url, part, most_bytes)
            if is_whole(part, sha256):
                part.replace(target)
                return
            part.unlink()
    raise GofishError(f"The download from {url} has the wrong checksum, so it wasn't kept. Try another network. {_OR}")


def copy_whole(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    part = target.with_name(f"{target.name}.part")
    shutil.copyfile(source, part)
    part.replace(target)


def _fetch(url: str, part: Path, most_bytes: int) -> None:
    """`hf_hub_download` would start from nothing after a break, and can't fetch Vosk's model."""
    import httpx2
    from huggingface_hub import constants, errors, file_download, logging
    from tqdm import tqdm

    class TooLarge(Exception):
        pass

    class Progress(tqdm):  # type: ignore[type-arg]
        def update(self, n: float | None = 1) -> None:
            # A screen reader or a log would get every redrawing of the bar.
            self.mininterval = 0.2 if sys.stderr.isatty() and "NO_COLOR" not in os.environ else 15
            super().update(n)
            if self.n > most_bytes:
                raise TooLarge

    # What has come of a chunk is lost in a break, and its own are 10 MB.
    constants.DOWNLOAD_CHUNK_SIZE = 256 * 1024
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        with part.open("ab") as file, suppress(TooLarge):
            file_download.http_get(
                url, file, resume_size=file.tell(), displayed_filename=part.stem, tqdm_class=Progress
            )
    except errors.OfflineModeIsEnabled as error:
        raise GofishError(f"{part.stem} isn't downloaded, since HF_HUB_OFFLINE is set. Unset it. {_OR}") from error
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status != HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            cause = f"the server answered {status}" if status else type(error).__name__
            advice = "Check the internet connection and try again: it carries on from where it stopped."
            raise GofishError(f"{part.stem} couldn't be downloaded ({cause}). {advice}") from error
