import hashlib
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.app import model_store
from assistant.errors import GofishError
from assistant.hearing.vosk_engine import model_folder


@pytest.fixture
def listing(tmp_path, monkeypatch):
    """The catalogue's entry for Vosk, pointed at a zip on a server of our own."""
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with zipfile.ZipFile(tmp_path / "small.zip", "w") as archive:
        archive.writestr("vosk-model-small/am/final.mdl", "weights")
        archive.writestr("vosk-model-small/graph/HCLr.fst", "graph")
    checksum = hashlib.sha256((tmp_path / "small.zip").read_bytes()).hexdigest()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/small.zip"
        yield model_store.catalogue()["vosk"].model_copy(update={"url": url, "sha256": {"small.zip": checksum}})
        server.shutdown()


def test_vosk_is_downloaded_once_with_a_progress_bar(listing, tmp_path, capsys):
    model_store.get("vosk", listing)
    assert "100%" in capsys.readouterr().err
    assert model_folder(model_store.find("vosk", None)).name == "vosk-model-small"

    (tmp_path / "small.zip").unlink()
    assert model_store.get("vosk", listing) == model_store.stored("vosk")


@pytest.mark.parametrize(("damage", "words"), [("write_text", "wrong checksum"), ("unlink", "couldn't be downloaded")])
def test_a_bad_download_leaves_nothing_behind(listing, tmp_path, damage, words):
    getattr(tmp_path / "small.zip", damage)("something else")
    with pytest.raises(GofishError, match=words):
        model_store.get("vosk", listing)
    assert list((tmp_path / "models").iterdir()) == []


def test_a_vosk_model_that_would_ignore_the_grammar_is_refused(listing):
    folder = model_folder(model_store.get("vosk", listing))
    (folder / "graph" / "HCLr.fst").unlink()
    with pytest.raises(GofishError, match="can't take a grammar"):
        model_folder(folder)


def test_the_models_command_lists_what_is_here(gofish, whisper_engine):
    whisper, vosk = gofish.run("models").stdout.splitlines()
    assert str(model_store.stored("whisper")) in whisper
    assert vosk.startswith("vosk:")
