import pytest

from assistant.cli.doctor import first_run, machine_checks, visit
from assistant.session import wiring
from assistant.storage.saved_format import Options


@pytest.mark.parametrize(("options", "passes"), [({"engine": "vosk"}, True), ({"model": "mine"}, True), ({}, False)])
def test_it_needs_only_the_model_that_the_game_uses(home, tmp_path, monkeypatch, options, passes):
    (tmp_path / "vosk").mkdir()
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(first_run, "find_device", lambda *_: None)
    monkeypatch.setattr(
        visit, "findings", lambda chosen, *_, **__: [machine_checks.speech_models(chosen, is_quick=True)]
    )
    with first_run.ready_to_listen(Options(**options), wiring.DeviceOptions("mic", mute=True, json=False)):
        assert (home / "checked").exists() == passes
