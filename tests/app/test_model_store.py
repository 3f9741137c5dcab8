import hashlib
import io
import random
import re
import shutil
import ssl
import subprocess
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.downloads import model_files, model_store, models
from assistant.errors import GofishError
from assistant.hearing.vosk_engine import model_folder
from simulation.command import GOFISH
from tests.support.sound import SHORT_DECK, SHORT_GAME, english, saved


class Host(ThreadingHTTPServer):
    """Serves `data`. It hangs up once it has sent `allowance` bytes in all."""

    data, allowance, takes_ranges = b"", 10**9, True

    def __init__(self):
        self.sent, self.refusals, self.paths = 0, [], []
        super().__init__(("127.0.0.1", 0), Handler)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.paths.append(self.path)
        if host.refusals:
            self.send_error(host.refusals.pop())
            return
        start = int(self.headers.get("Range", "=0-").partition("=")[2].rstrip("-")) * host.takes_ranges
        self.send_response(206 if start else 200)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(host.data) - 1}/{len(host.data)}")
        self.send_header("Content-Length", str(len(host.data) - start))
        self.end_headers()
        host.sent += self.wfile.write(host.data[start:][: max(0, host.allowance - host.sent)])

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with Host() as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture
def listing(host, tmp_path, monkeypatch):
    """The catalogue's entry for Vosk, pointed at a zip on a server of our own."""
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("vosk-model-small/am/final.mdl", random.Random(0).randbytes(2**21))
        archive.writestr("vosk-model-small/graph/HCLr.fst", "graph")
    host.data, catalogue = packed.getvalue(), model_files.catalogue()
    pinned = {"small.zip": hashlib.sha256(host.data).hexdigest()}
    url = f"http://127.0.0.1:{host.server_port}/small.zip"
    catalogue["vosk"] = catalogue["vosk"].model_copy(update={"url": url, "sha256": pinned})
    monkeypatch.setattr(model_files, "catalogue", lambda: catalogue)
    return catalogue["vosk"]


def test_it_is_downloaded_once_with_a_progress_bar(listing, host, capsys):
    model_store.get("vosk", listing)
    assert "100%" in capsys.readouterr().err
    assert model_folder(model_store.find("vosk", None)).name == "vosk-model-small"
    assert (model_store.get("vosk", listing), host.sent) == (model_store.stored("vosk"), len(host.data))


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_broken_download_is_never_used_and_carries_on_from_where_it_stopped(listing, host, takes_ranges):
    host.allowance, host.takes_ranges = 2**20, takes_ranges
    with pytest.raises(GofishError, match="couldn't be downloaded"):
        models.get("vosk")
    assert not models.is_here("vosk")
    host.allowance = 10**9
    models.get("vosk")
    assert models.verify(["vosk"])
    assert host.sent == len(host.data) or not takes_ranges


def test_a_busy_server_is_tried_again(listing, host):
    host.refusals = [429]
    models.get("vosk")
    assert (len(host.paths), models.verify(["vosk"])) == (2, True)


def test_a_pinned_revision_is_fetched_and_nothing_when_offline(gofish, host, tmp_path):
    env = {"HF_ENDPOINT": f"http://127.0.0.1:{host.server_port}", "no_proxy": "127.0.0.1"}
    env |= {"GOFISH_MODELS": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    assert "HF_HUB_OFFLINE is set" in gofish.run("models", "get", env=env | {"HF_HUB_OFFLINE": "1"}).stderr
    assert host.paths == []
    assert "wrong checksum" in gofish.run("models", "get", env=env).stderr
    assert re.fullmatch("/openai/whisper-base/resolve/[0-9a-f]{40}/config.json", host.paths[0])


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes a certificate.")
def test_the_systems_certificates_are_trusted_and_no_others(gofish, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ours -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", "key", "-out", "cert"], cwd=tmp_path, check=True, capture_output=True)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with Host() as host:
        host.socket = context.wrap_socket(host.socket, server_side=True)
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        env = {"HF_ENDPOINT": f"https://127.0.0.1:{host.server_port}", "no_proxy": "127.0.0.1"}
        env |= {"GOFISH_MODELS": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
        assert ("ConnectError" in gofish.run("models", "get", env=env).stderr, host.paths) == (True, [])
        gofish.run("models", "get", env=env | {"SSL_CERT_FILE": str(tmp_path / "cert")})
        host.shutdown()
    assert host.paths


def test_a_folder_that_gofish_did_not_make_is_never_replaced(listing, tmp_path):
    stick = shutil.move(models.get("vosk").parent, tmp_path / "stick")
    model_store.stored("vosk").mkdir(parents=True)
    (model_store.stored("vosk") / "mine.txt").touch()
    with pytest.raises(GofishError, match="wasn't made by gofish"):
        models.get("vosk", stick)
    assert (model_store.stored("vosk") / "mine.txt").exists()


def test_a_download_with_the_wrong_checksum_is_not_kept(listing, host, tmp_path):
    host.data = b"Please log in to the hotel's network."
    with pytest.raises(GofishError, match="wrong checksum"):
        models.get("vosk")
    assert not any(path.stat().st_size for path in (tmp_path / "models").rglob("*") if path.is_file())


def test_damage_is_found_and_mended_and_removing_frees_the_space(listing, tmp_path, capsys):
    (models.get("vosk") / "vosk-model-small/am/final.mdl").write_text("weights")
    assert not models.verify(["vosk"])
    assert "am/final.mdl is damaged. Mend it with: gofish models get vosk" in capsys.readouterr().out
    models.get("vosk")
    assert models.verify(["vosk"])
    models.remove("vosk")
    assert not any(path.stat().st_size for path in (tmp_path / "models").rglob("*") if path.is_file())


@pytest.mark.parametrize("is_offline", [False, True])
def test_whispers_kept_download_is_checked_and_mended(listing, host, tmp_path, is_offline):
    model_files.catalogue()["whisper"] = listing
    (folder := model_store.stored("whisper")).mkdir(parents=True)
    for name in model_store.GRAPH_FILES:
        (folder / name).write_text("graph")
    (folder / model_store.CHECKSUMS).write_text("{}")
    assert models.problem_with("whisper") is None
    (kept := model_files.checkpoint(listing, may_download=True) / "small.zip").write_text("junk")
    assert models.problem_with("whisper").startswith("small.zip in the download is damaged.")
    models.get("whisper", shutil.copytree(tmp_path / "models", tmp_path / "stick") if is_offline else None)
    assert models.problem_with("whisper") is None
    assert (kept.exists(), host.sent) == ((False, len(host.data)) if is_offline else (True, 2 * len(host.data)))


def test_removing_leaves_the_folders_that_gofish_did_not_make(tmp_path, monkeypatch):
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    own = [
        model_store.stored("whisper").name,
        "whisper-base-onnx1-0123abcd",
        "whisper-0123456789ab-onnx2-0123abcd",
        ".partial-a_b4c6d8",
    ]
    others = {"whisper-small-onnx", "whisper-base-onnx", "whisper-base-onnx1-mine", ".partial-notes"}
    for name in (*own, *others):
        (tmp_path / name).mkdir()
    models.remove("whisper")
    assert {each.name for each in tmp_path.iterdir()} == others


def test_a_copy_from_another_machine_needs_no_download_and_is_checked(listing, host, tmp_path, monkeypatch):
    models.get("vosk")
    stick = shutil.move(tmp_path / "models", tmp_path / "stick")
    host.allowance = 0
    assert model_folder(models.get("vosk", stick)).is_relative_to(tmp_path / "models")
    (stick / "vosk/vosk-model-small/graph/HCLr.fst").write_text("")
    with pytest.raises(GofishError, match="no whole copy"):
        models.get("vosk", stick)


def test_a_vosk_model_that_would_ignore_the_grammar_is_refused(listing):
    folder = model_folder(model_store.get("vosk", listing))
    (folder / "graph" / "HCLr.fst").unlink()
    with pytest.raises(GofishError, match="can't take a grammar"):
        model_folder(folder)


def test_the_commands(gofish, whisper_engine):
    whisper, vosk, _ = gofish.run("models").stdout.splitlines()
    assert str(model_store.stored("whisper")) in whisper
    assert vosk.startswith("vosk:")
    assert gofish.objects("models", "list", "--json")[0]["models"][0]["here"]
    assert gofish.run("models", "verify", "whisper").stdout == "whisper: every file is whole.\n"
    assert gofish.objects("models", "--json", "verify", "whisper") == [{"name": "whisper", "ok": True, "problem": None}]


def test_an_upgrade_goes_on_with_the_model_that_is_there_and_downloads_nothing(gofish, whisper_engine, tmp_path):
    older = tmp_path / "models" / f"whisper-base-{model_store.GRAPHS}-00000000"
    shutil.copytree(model_store.stored("whisper"), older)
    env = {"GOFISH_MODELS": str(older.parent), "HF_HUB_CACHE": str(tmp_path / "none"), "HF_HUB_OFFLINE": "1"}
    ask = saved(tmp_path / "ask.wav", english("Ben, may I have your tens?"))
    done = gofish.run("hear", "--players", "Maya,Ben", ask, env=env)
    assert "ask Ben 10" in done.stdout
    assert "gofish models get whisper" in done.stderr


def test_a_whole_game_from_a_copied_folder_with_networking_cut_off(whisper_engine, tmp_path, monkeypatch):
    cut_off = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("unshare") or subprocess.run([*cut_off, "true"], capture_output=True).returncode:
        pytest.skip("This machine can't make a network namespace.")
    shutil.copytree(model_store.stored("whisper"), tmp_path / "copied" / model_store.stored("whisper").name)
    lines = [f"@{saved(tmp_path / f'{number}.wav', english(text))}" for number, text in enumerate(SHORT_GAME)]
    (tmp_path / "short.toml").write_text(SHORT_DECK)
    # It would still finish if it tried the network and gave up, so each try is noted too.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\nsys.addaudithook(lambda event, about: event in ('socket.connect', 'socket.getaddrinfo') "
        "and print('network:', about, file=sys.stderr))"
    )
    for name, folder in (("GOFISH_MODELS", "copied"), ("HF_HUB_CACHE", "empty"), ("PYTHONPATH", "")):
        monkeypatch.setenv(name, str(tmp_path / folder))
    options = ["--players", "Maya,Ben", "--first", "Maya", "--rules", tmp_path / "short.toml", "--input", "text"]
    done = subprocess.run(
        [*cut_off, GOFISH, *options, "--mute"], input="\n".join(lines), capture_output=True, text=True
    )
    assert ("Maya wins with three books!" in done.stdout, done.stderr) == (True, "")
