"""Downloads speech models, and finds them again. This is the only code that uses the internet."""

import hashlib
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from assistant.app.home import EngineName, model_cache
from assistant.errors import GofishError
from assistant.files import MODELS, read_toml

# Raise the number when hearing/whisper/graphs.py changes what it builds.
GRAPHS = "onnx1"
ADAPTER = MODELS / "speech" / "adapter.safetensors"
_CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_GRAPH_FILES = ("config.json", "tokenizer.json", "encoder.onnx", "decoder.onnx")


class Listing(BaseModel):
    title: str
    megabytes: int
    sha256: dict[str, str]
    hugging_face: str = ""
    url: str = ""


def catalogue() -> dict[str, Listing]:
    return {name: Listing(**entry) for name, entry in read_toml(MODELS / "speech.toml").items()}


@cache
def _recipe() -> str:
    return f"{GRAPHS}-{_checksum(ADAPTER)[:8]}"


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stored(engine: EngineName) -> Path:
    return model_cache() / (f"whisper-base-{_recipe()}" if engine == "whisper" else "vosk")


def is_stored(engine: EngineName) -> bool:
    return _has(stored(engine), _GRAPH_FILES) if engine == "whisper" else stored(engine).is_dir()


def get(engine: EngineName, listing: Listing) -> Path:
    if not is_stored(engine):
        print(f"Getting {listing.title}, {listing.megabytes} MB. This happens only once.", file=sys.stderr)
        if engine == "whisper":
            _convert(checkpoint(listing, may_download=True), stored(engine))
        else:
            _get_zip(listing, stored(engine))
    return stored(engine)


def find(engine: EngineName, chosen: Path | None) -> Path:
    """A folder that the engine can load. It never downloads, but prepares a checkpoint that is already here."""
    if chosen and not chosen.is_dir():
        raise GofishError(f"The model folder {chosen} doesn't exist. Check --model, or run: gofish models get {engine}")
    if chosen:
        return chosen if engine == "vosk" or _has(chosen, _GRAPH_FILES) else _converted(chosen)
    if not is_stored(engine):
        try:
            if engine != "whisper":
                raise GofishError
            downloaded = checkpoint(catalogue()[engine], may_download=False)
        except GofishError:
            raise GofishError(f"The {engine} model isn't here yet. Get it with: gofish models get {engine}") from None
        _convert(downloaded, stored(engine))
    return stored(engine)


def _has(folder: Path, names: tuple[str, ...]) -> bool:
    return all((folder / name).is_file() for name in names)


def checkpoint(listing: Listing, *, may_download: bool) -> Path:
    from huggingface_hub import hf_hub_download

    for name, checksum in listing.sha256.items():
        try:
            path = Path(hf_hub_download(listing.hugging_face, name, local_files_only=not may_download))
        # Its errors have no base in common but this one.
        except Exception as error:
            raise _download_failed(listing, error) from error
        if _checksum(path) != checksum:
            raise GofishError(f"{path.resolve()} has the wrong checksum. Delete it, and try again.")
    return path.parent


def _converted(checkpoint: Path) -> Path:
    if not _has(checkpoint, _CHECKPOINT_FILES):
        raise GofishError(f"{checkpoint} holds no Whisper model. It needs {', '.join(_CHECKPOINT_FILES)}.")
    weights = (checkpoint / "model.safetensors").resolve()
    identity = hashlib.sha256(repr((weights, weights.stat().st_size, weights.stat().st_mtime_ns)).encode()).hexdigest()
    folder = model_cache() / f"whisper-{identity[:12]}-{_recipe()}"
    if not _has(folder, _GRAPH_FILES):
        _convert(checkpoint, folder)
    return folder


def _convert(checkpoint: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from assistant.hearing.whisper.graphs import convert

    print("Preparing the speech model.", file=sys.stderr)
    with _all_or_nothing(folder) as draft:
        try:
            is_base = _checksum(checkpoint / "model.safetensors") == catalogue()["whisper"].sha256["model.safetensors"]
            convert(checkpoint, draft, adapter=ADAPTER if is_base else None)
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise GofishError(f"{checkpoint} isn't a whole Whisper model ({error}). Download it again.") from error


def _get_zip(listing: Listing, folder: Path) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    ((name, checksum),) = listing.sha256.items()
    with _all_or_nothing(folder) as draft:
        try:
            archive = Path(pooch.retrieve(listing.url, f"sha256:{checksum}", name, draft, progressbar=True))
        except OSError as error:
            raise _download_failed(listing, error) from error
        except ValueError as error:
            advice = "Try again, or unzip a model of your own and pass it with --model."
            raise GofishError(f"The download from {listing.url} has the wrong checksum. {advice}") from error
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(draft)
        archive.unlink()


def _download_failed(listing: Listing, error: Exception) -> GofishError:
    advice = "Check the internet connection and try again, or pass a copy with --model FOLDER."
    return GofishError(f"{listing.title} couldn't be downloaded ({type(error).__name__}). {advice}")


@contextmanager
def _all_or_nothing(folder: Path) -> Iterator[Path]:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            draft = Path(scratch) / "model"
            draft.mkdir()
            yield draft
            # Another copy of gofish may have finished first, and be using what it made.
            if not _has(folder, tuple(path.name for path in draft.iterdir())):
                shutil.rmtree(folder, ignore_errors=True)
                draft.rename(folder)
    except OSError as error:
        advice = "Free some space, or set GOFISH_MODELS to another folder."
        raise GofishError(f"The model can't be stored in {folder.parent}: {error.strerror}. {advice}") from error
