from assistant.downloads import model_files
from assistant.hearing.whisper.graphs import convert
from tests.support.sound import english, saved


def test_a_whisper_with_no_adapter_hears_a_move_and_lets_chatter_pass(gofish, whisper_engine, tmp_path):
    checkpoint = model_files.checkpoint(model_files.catalogue()["whisper"], may_download=True)
    (tmp_path / "mine").mkdir()
    convert(checkpoint, tmp_path / "mine", adapter=None)
    talk = ("Ben, may I have your tens?", "I think the dinner should be ready in about ten minutes.")
    files = [saved(tmp_path / f"{number}.wav", english(text)) for number, text in enumerate(talk)]
    ask, chatter = gofish.objects("hear", "--players", "Maya,Ben", "--model", "mine", "--json", *files)
    assert (ask["understood"], chatter["understood"]) == ({"intent": "ask", "player": "Ben", "rank": "10"}, None)
