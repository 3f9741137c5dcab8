from contextlib import ExitStack

import pytest

from assistant.app import session
from assistant.app.doctor import first_run, machine_checks, visit
from assistant.app.home import default_settings
from assistant.app.saved_format import Options


@pytest.mark.parametrize(("options", "passes"), [({"engine": "vosk"}, True), ({"model": "mine"}, True), ({}, False)])
def test_it_needs_only_the_model_that_the_game_uses(home, tmp_path, monkeypatch, options, passes):
    (tmp_path / "vosk").mkdir()
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(first_run, "find_device", lambda *_: None)
    monkeypatch.setattr(
        visit, "findings", lambda chosen, *_, **__: [machine_checks.speech_models(chosen, is_quick=True)]
    )
    with ExitStack() as stack:
        session._make_ready_to_listen(
            stack, default_settings(), Options(**options), session.Devices("mic", True, False)
        )
    assert (home / "checked").exists() == passes
