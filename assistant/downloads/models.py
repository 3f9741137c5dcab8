"""`gofish models`: lists, gets, verifies and removes the downloads."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from assistant.downloads import model_files, model_store, voice_store
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.hearing.engines import EngineName
from assistant.storage.home import model_cache

Name = Literal[EngineName, "piper"]
NAMES: tuple[Name, ...] = get_args(Name)


def folder_of(name: Name) -> Path | None:
    if name != "piper" and model_store.is_stored(name):
        return model_store.stored(name)
    return model_files.downloaded_to(model_files.catalogue()[name]) if name in ("whisper", "piper") else None


def is_here(name: Name) -> bool:
    return folder_of(name) is not None


def list_models(*, as_json: bool) -> None:
    listings = model_files.catalogue()
    if as_json:
        entries = [
            {"name": name, "title": listings[name].title, "megabytes": listings[name].megabytes, "here": is_here(name)}
            for name in NAMES
        ]
        print(json.dumps({"folder": str(model_cache()), "models": entries}))
        return
    for name in NAMES:
        print(f"{name}: {listings[name].title}; {folder_of(name) or f'get it with: gofish models get {name}'}")


def get(name: Name, source: Path | None = None) -> Path:
    """With a `source`, the internet isn't used."""
    listing = model_files.catalogue()[name]
    if source:
        has_files = model_files.bring(listing, source := given_path(source))
        if not (has_files or (name != "piper" and model_store.bring(name, source))):
            advice = "Copy the whole folder that `gofish models --json` names on the other machine."
            raise GofishError(f"{source} holds no whole copy of {listing.title}. {advice}")
    folder = voice_store.get() if name == "piper" else model_store.get(name, listing)
    model_files.mend_downloads(listing, may_download=source is None)
    return folder


def problem_with(name: Name) -> str | None:
    """For one that is here. Every byte is read."""
    listing = model_files.catalogue()[name]
    if name != "piper" and model_store.is_stored(name):
        damaged = model_store.damaged_files(model_store.stored(name))
        damaged += [f"{path.name} in the download" for path in model_files.damaged_downloads(listing)]
        return f"{', '.join(damaged)} is damaged. Mend it with: gofish models get {name}" if damaged else None
    try:
        model_files.checkpoint(listing, may_download=False)
    except GofishError:
        return f"The download is damaged. Mend it with: gofish models get {name}"
    return None


def verify(names: Sequence[Name], *, as_json: bool = False) -> bool:
    """With no names, all that are here."""
    is_all_well = True
    for name in names or [each for each in NAMES if is_here(each)] or NAMES[:1]:
        problem = problem_with(name) if is_here(name) else f"It isn't here. Get it with: gofish models get {name}"
        finding = {"name": name, "ok": problem is None, "problem": problem}
        print(json.dumps(finding) if as_json else f"{name}: {problem or 'every file is whole.'}", flush=True)
        is_all_well &= problem is None
    return is_all_well


def remove(name: Name) -> None:
    """Only gofish's own folders are touched."""
    listing = model_files.catalogue()[name]
    folders = [] if name == "piper" else model_store.own_folders(name)
    folders += [each for each in [model_files.downloads_folder(listing)] if each.exists()]
    try:
        for folder in folders:
            folder.unlink() if folder.is_symlink() else shutil.rmtree(folder)
    except OSError as error:
        raise GofishError(
            f"{error.filename} can't be removed: {error.strerror}. Close gofish, and try again."
        ) from error
    print(f"{name}: removed." if folders else f"{name}: there was nothing to remove.")
    if is_here(name):
        print(f"Hugging Face's shared cache has a copy too. To remove that: hf cache rm model/{listing.hugging_face}")
