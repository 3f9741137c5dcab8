"""Each model's files as they were published: which there are, and where this machine has them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from assistant.downloads.fetching import copy_whole, download, is_whole
from assistant.errors import GofishError
from assistant.files import MODELS
from assistant.storage.home import model_cache
from assistant.toml_files import read_toml

# How far below a folder from another machine its files are looked for.
SEARCH_DEPTH = 9


class Listing(BaseModel):
    title: str
    megabytes: int
    sha256: dict[str, str]
    hugging_face: str = ""
    revision: str = ""
    url: str = ""


def catalogue() -> dict[str, Listing]:
    return {name: Listing(**entry) for name, entry in read_toml(MODELS / "speech.toml").items()}


def downloads_folder(listing: Listing) -> Path:
    return model_cache() / "downloads" / Path(listing.hugging_face or listing.url).stem


def checkpoint(listing: Listing, *, may_download: bool) -> Path:
    """A folder in which every one of its files is whole."""
    if found := next((each for each in _places(listing) if not damaged_files(listing, each)), None):
        return found
    if not may_download:
        raise GofishError(f"{listing.title} isn't here, or is damaged. Get it with: gofish models get")
    from huggingface_hub import hf_hub_url

    folder = downloads_folder(listing)
    with storing():
        for name, sha256 in listing.sha256.items():
            url = listing.url or hf_hub_url(listing.hugging_face, name, revision=listing.revision)
            download(url, folder / Path(name).name, sha256, most_bytes=2 * listing.megabytes * 10**6)
    return folder


def damaged_files(listing: Listing, folder: Path) -> list[str]:
    names = {Path(name).name: sha256 for name, sha256 in listing.sha256.items()}
    return [name for name, sha256 in names.items() if not is_whole(folder / name, sha256)]


def damaged_downloads(listing: Listing) -> list[Path]:
    """Of the files that are kept. A machine that was given a ready model has none, and needs none."""
    folder = downloads_folder(listing)
    return [folder / name for name in damaged_files(listing, folder) if (folder / name).is_file()]


def mend_downloads(listing: Listing, *, may_download: bool) -> None:
    """What can't be replaced without the internet is dropped, if that is not to be used."""
    if not (damaged := damaged_downloads(listing)):
        return
    if may_download:
        bring(listing, checkpoint(listing, may_download=True))
    else:
        with storing():
            for path in damaged:
                path.unlink()


def downloaded_to(listing: Listing) -> Path | None:
    """It goes by the names alone, and so is quick."""
    names = [Path(name).name for name in listing.sha256]
    return next((each for each in _places(listing) if all((each / name).is_file() for name in names)), None)


def bring(listing: Listing, source: Path) -> bool:
    """Copies its files from anywhere in a folder, if they are all there and whole."""
    found = next((each for each in folders_in(source) if not damaged_files(listing, each)), None)
    if found and found.resolve() != downloads_folder(listing).resolve():
        with storing():
            for name in (Path(each).name for each in listing.sha256):
                copy_whole(found / name, downloads_folder(listing) / name)
    return found is not None


def folders_in(source: Path) -> Iterator[Path]:
    for folder, below, _ in os.walk(source):
        yield Path(folder)
        if len(Path(folder).relative_to(source).parts) >= SEARCH_DEPTH:
            below.clear()


@contextmanager
def storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Free some space, or set GOFISH_MODELS to another folder."
        raise GofishError(f"The model can't be stored in {model_cache()}: {error.strerror}. {advice}") from error


def _places(listing: Listing) -> Iterator[Path]:
    """Other programs may have put it in Hugging Face's shared cache."""
    yield downloads_folder(listing)
    if listing.hugging_face:
        from huggingface_hub import try_to_load_from_cache

        for revision in (listing.revision, "main"):
            shared = try_to_load_from_cache(listing.hugging_face, min(listing.sha256), revision=revision)
            if isinstance(shared, str):
                yield Path(shared).parent
