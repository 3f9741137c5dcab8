"""Turns downloaded speech models into folders that the engines can load, and finds those again."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock

from assistant.downloads.fetching import checksum, is_whole
from assistant.downloads.model_files import Listing, catalogue, checkpoint, downloads_folder, folders_in, storing
from assistant.errors import GofishError
from assistant.files import MODELS, given_path
from assistant.hearing.engines import EngineName
from assistant.storage.home import model_cache
from assistant.warning import warn

# Raise the number when hearing/whisper/graphs.py changes what it builds.
GRAPHS = "onnx1"
ADAPTER = MODELS / "speech" / "adapter.safetensors"
CHECKSUMS = "checksums.json"
_CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")
GRAPH_FILES = ("config.json", "tokenizer.json", "encoder.onnx", "decoder.onnx")
# GOFISH_MODELS may hold other people's folders too.
_WHISPERS_FOLDERS = r"whisper-(base|[0-9a-f]{12})-onnx\d+-[0-9a-f]{8}|\.partial-\w{8}"


@cache
def _recipe() -> str:
    return f"{GRAPHS}-{checksum(ADAPTER)[:8]}"


def stored(engine: EngineName) -> Path:
    return model_cache() / (f"whisper-base-{_recipe()}" if engine == "whisper" else engine)


def is_stored(engine: EngineName) -> bool:
    return _has(stored(engine), GRAPH_FILES) if engine == "whisper" else stored(engine).is_dir()


def own_folders(engine: EngineName) -> list[Path]:
    pattern = _WHISPERS_FOLDERS if engine == "whisper" else engine
    return [each for each in model_cache().glob("*") if re.fullmatch(pattern, each.name)]


def damaged_files(folder: Path) -> list[str]:
    try:
        recorded = json.loads((folder / CHECKSUMS).read_bytes())
        return [name for name, sha256 in recorded.items() if not is_whole(folder / name, sha256)]
    except (OSError, ValueError, AttributeError):
        return [CHECKSUMS]


def get(engine: EngineName, listing: Listing) -> Path:
    """One that is damaged is made again."""
    if not is_stored(engine) or damaged_files(stored(engine)):
        print(f"Getting {listing.title}, {listing.megabytes} MB. This happens only once.", file=sys.stderr)
        downloaded = checkpoint(listing, may_download=True)
        if engine == "whisper":
            _convert(downloaded, stored(engine))
        else:
            _unzip(downloaded / min(listing.sha256), stored(engine))
            shutil.rmtree(downloads_folder(listing), ignore_errors=True)
    return stored(engine)


def bring(engine: EngineName, source: Path) -> bool:
    """Copies in the ready folder that another machine made, if there is a whole one in `source`."""
    ready = (each for each in folders_in(source.resolve()) if each.name == stored(engine).name)
    if found := next((each for each in ready if not damaged_files(each)), None):
        with _all_or_nothing(stored(engine)) as draft:
            shutil.copytree(found, draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return found is not None


def find(engine: EngineName, chosen: Path | None) -> Path:
    """A folder that the engine can load. It never downloads, but prepares a checkpoint that is already here."""
    chosen = given_path(chosen) if chosen else None
    if chosen and not chosen.is_dir():
        raise GofishError(f"The model folder {chosen} doesn't exist. Check --model, or run: gofish models get {engine}")
    if chosen:
        return chosen if engine != "whisper" or _has(chosen, GRAPH_FILES) else _converted(chosen)
    if not is_stored(engine):
        try:
            if engine != "whisper":
                raise GofishError
            downloaded = checkpoint(catalogue()[engine], may_download=False)
        except GofishError:
            if older := from_an_earlier_release(engine):
                warn(
                    f"A download would improve my hearing. When it suits you, run: gofish models get {engine}",
                    aloud=False,
                )
                return older
            raise GofishError(f"The {engine} model isn't here yet. Get it with: gofish models get {engine}") from None
        _convert(downloaded, stored(engine))
    return stored(engine)


def from_an_earlier_release(engine: EngineName) -> Path | None:
    """It has an older adapter. Adding the new one takes Whisper's own weights, which may not have been kept."""
    folders = (each for each in own_folders(engine) if each.name.startswith(f"whisper-base-{GRAPHS}-"))
    return max(
        (each for each in folders if _has(each, GRAPH_FILES)), key=lambda each: each.stat().st_mtime, default=None
    )


def _has(folder: Path, names: tuple[str, ...]) -> bool:
    return all((folder / name).is_file() for name in names)


def _converted(checkpoint: Path) -> Path:
    if not _has(checkpoint, _CHECKPOINT_FILES):
        raise GofishError(f"{checkpoint} holds no Whisper model. It needs {', '.join(_CHECKPOINT_FILES)}.")
    weights = (checkpoint / "model.safetensors").resolve()
    identity = hashlib.sha256(repr((weights, weights.stat().st_size, weights.stat().st_mtime_ns)).encode()).hexdigest()
    folder = model_cache() / f"whisper-{identity[:12]}-{_recipe()}"
    if not _has(folder, GRAPH_FILES):
        _convert(checkpoint, folder)
    return folder


def _convert(checkpoint: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from assistant.hearing.whisper.graphs import convert

    print("Preparing the speech model.", file=sys.stderr)
    with _all_or_nothing(folder) as draft:
        try:
            is_base = is_whole(checkpoint / "model.safetensors", catalogue()["whisper"].sha256["model.safetensors"])
            convert(checkpoint, draft, adapter=ADAPTER if is_base else None)
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise GofishError(f"{checkpoint} isn't a whole Whisper model ({error}). Download it again.") from error


def _unzip(archive: Path, folder: Path) -> None:
    with _all_or_nothing(folder) as draft, zipfile.ZipFile(archive) as contents:
        contents.extractall(draft)


@contextmanager
def _all_or_nothing(folder: Path) -> Iterator[Path]:
    if not re.fullmatch(_WHISPERS_FOLDERS, folder.name) and not (folder / CHECKSUMS).exists() and any(folder.glob("*")):
        raise GofishError(f"{folder} wasn't made by gofish, so it is left as it is. Move it away, and try again.")
    with storing():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            draft = Path(scratch) / "model"
            draft.mkdir()
            yield draft
            files = (path for path in draft.rglob("*") if path.is_file() and path.name != CHECKSUMS)
            sums = {path.relative_to(draft).as_posix(): checksum(path) for path in files}
            (draft / CHECKSUMS).write_text(json.dumps(sums, indent=1), encoding="utf-8")
            # Another copy of gofish may have finished first, and be using what it made.
            with FileLock(folder.parent / ".lock"):
                if damaged_files(folder):
                    shutil.rmtree(folder, ignore_errors=True)
                    draft.rename(folder)
