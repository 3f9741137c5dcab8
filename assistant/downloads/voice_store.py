"""Gets and finds the natural voice."""

import importlib.util
import sys
from pathlib import Path

from assistant.downloads import model_files
from assistant.errors import GofishError
from assistant.files import given_path


def get() -> Path:
    listing = model_files.catalogue()["piper"]
    try:
        return model_files.checkpoint(listing, may_download=False)
    except GofishError:
        print(f"Getting {listing.title}, {listing.megabytes} MB. This happens only once.", file=sys.stderr)
        return model_files.checkpoint(listing, may_download=True)


def find(chosen: str) -> Path:
    """The voice's .onnx file. It never downloads."""
    if importlib.util.find_spec("piper") is None:
        raise GofishError("Piper isn't installed. Run script/setup --piper, or install gofish with its piper extra.")
    if chosen:
        path = given_path(chosen)
        if path.suffix != ".onnx" or not (path.is_file() and given_path(f"{path}.json").is_file()):
            advice = 'Set voice in settings.toml to "", or to an .onnx file that has its .onnx.json beside it.'
            raise GofishError(f"{chosen} isn't a Piper voice. {advice}")
        return path
    listing = model_files.catalogue()["piper"]
    try:
        folder = model_files.checkpoint(listing, may_download=False)
    except GofishError:
        raise GofishError("Piper's voice isn't here yet. Get it with: gofish models get piper") from None
    return folder / Path(min(listing.sha256)).name
