import os
import shutil
from itertools import islice
from pathlib import Path

import pytest

from assistant.session.autosave import Autosave
from assistant.storage.saved_format import Options
from assistant.storage.saves import MAX_SAVE_BYTES, read_game
from benchmarks.following import FollowedGame
from benchmarks.typed_games import transcript
from simulation.command import DEALT, TYPED

RELEASED_SAVES = sorted(Path(__file__).with_name("saves").glob("*.jsonl"))


def standing(report):
    return report["state"], report["expects"], report.get("guess")


def the_save(home):
    (path,) = (home / "games").glob("*.jsonl")
    return path


@pytest.mark.parametrize(
    "lines",
    [[], ["Any tens?"], ["Ben, any tenns?"], ["Ben, any tens?", "Yes"], ["Ben, any tens?", "No", "Undo"], ["Pause"]],
)
def test_resume_opens_where_the_last_object_left_off(gofish, lines):
    game = gofish.start(*DEALT, *TYPED)
    last = [game.next_object(), *map(game.tell, lines)][-1]
    game.kill()

    (resumed,) = gofish.objects("resume", *TYPED)
    assert standing(resumed) == standing(last)
    assert (resumed["heard"], resumed["understood"]) == (None, None)


def test_it_says_where_play_stood_and_undo_still_works(gofish):
    before = gofish.objects(*DEALT, *TYPED, "--rules", "ocean", typed="Ben has four kings\nBen, any tens?\nGo fish\n")
    resumed, undone = gofish.objects("resume", *TYPED, typed="Undo\n")
    assert resumed["say"] == ["Welcome back.", "Ben has one book, Maya has none and Grandpa has none.", "Ben's turn."]
    assert standing(undone) == standing(before[-2])


def test_a_last_line_torn_anywhere_is_left_out(gofish, home, tmp_path):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\nGo fish\n")
    data, torn = the_save(home).read_bytes(), tmp_path / "torn.jsonl"
    for length in range(data.rindex(b"\n", 0, -1), len(data) - 1):
        torn.write_bytes(data[:length])
        game = read_game(torn)
        assert (game.referee.position.expects, game.warnings) == ("reply", ())


def test_other_damage_at_the_end_is_reported_and_a_copy_kept(tmp_path):
    *whole, before, last = RELEASED_SAVES[0].read_bytes().splitlines(keepends=True)
    unknown, path = b'{"keep":1,"add":[{"after":0,"events":[{"kind":"juggle"}]}]}', tmp_path / "game.jsonl"
    for tail in (last[:20] + b"\n", unknown + b"\n", unknown, bytes(len(before + last)), before[:20] + bytes(400)):
        path.write_bytes(damaged := b"".join([*whole, tail]))
        for will_go_on in (False, True):
            (warning,) = read_game(path, will_go_on=will_go_on).warnings
            assert f"damaged at line {len(whole) + 1}," in warning
        assert damaged in [each.read_bytes() for each in tmp_path.glob("game*.damaged")]
    assert len(list(tmp_path.glob("game*.damaged"))) == 5


def test_a_line_torn_inside_an_accented_letter_spoils_no_name(gofish, home):
    gofish.objects("--players", "Maya,Zoë", "--first", "Maya", *TYPED, typed="Zoë, any tens?\nGo fish\nMaya, any twos?")
    whole = the_save(home).read_bytes()
    the_save(home).write_bytes(whole[: whole.rindex("ë".encode()) + 1])
    game = read_game(the_save(home))
    assert (game.referee.state.players, game.referee.state.turn, game.warnings) == (("Maya", "Zoë"), "Zoë", ())


def test_play_after_a_torn_line_is_saved_too(gofish, home):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\n")
    the_save(home).write_bytes(the_save(home).read_bytes() + b'{"keep":2,"ad')
    gofish.objects("resume", *TYPED, typed="Two\n")
    assert gofish.objects("resume", *TYPED)[0]["state"]["hands"]["Maya"] == 9


def test_damage_in_the_middle_is_reported_and_a_copy_kept(gofish, home):
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\nGo fish\nMaya, any fours?\n")
    damaged = the_save(home).read_bytes().replace(b"go_fish", b"go_f\xff")
    the_save(home).write_bytes(damaged)
    done = gofish.run("resume", "--input", "text", "--mute")
    assert "damaged at line 4" in done.stderr
    assert "Maya asks Ben for tens." in done.stdout
    assert the_save(home).with_suffix(".damaged").read_bytes() == damaged


def test_a_save_from_a_newer_release_is_left_alone(gofish, home):
    gofish.objects(*DEALT, *TYPED)
    the_save(home).write_text(the_save(home).read_text().replace('"version":2', '"version":99'))
    assert "Upgrade gofish" in gofish.refusal("resume", *TYPED)


@pytest.mark.parametrize("command", [("resume", *TYPED), ("history",), ("history", "last")], ids=str)
def test_stray_files_are_mentioned_and_passed_over(gofish, home, command):
    (games := home / "games").mkdir(parents=True)
    os.utime(shutil.copy(RELEASED_SAVES[0], games / "2026.jsonl"), (0, 0))
    (games / "link.jsonl").symlink_to("nowhere")
    (games / "large.jsonl").write_bytes(bytes(MAX_SAVE_BYTES + 1))
    os.mkfifo(games / "pipe.jsonl")
    done = gofish.run(*command)
    assert (done.returncode, "Grandpa" in done.stdout) == (0, True)
    assert sorted(Path(each.split()[0]).stem for each in done.stderr.splitlines()) == ["large", "link", "pipe"]


def test_only_an_unfinished_game_is_resumed(gofish):
    assert "no unfinished game" in gofish.refusal("resume", *TYPED)
    gofish.objects(*DEALT, *TYPED, typed="Ben, any tens?\nStop the game\nYes\n")
    gofish.objects(*DEALT, *TYPED, typed="\n".join(transcript(3)))
    assert gofish.objects("resume", *TYPED)[0]["expects"] == "reply"


def test_killed_at_the_result_it_gives_the_result_again(gofish):
    game = gofish.start(*DEALT, *TYPED)
    last = [game.next_object(), *map(game.tell, transcript(3))][-1]
    game.kill()
    assert last["state"]["over"]
    assert standing(gofish.objects("resume", *TYPED)[0]) == standing(last)


def test_a_failure_to_save_is_said_once_and_made_good_later(gofish, home):
    game = gofish.start(*DEALT, *TYPED)
    game.next_object()
    shutil.rmtree(home / "games")
    (home / "games").touch()
    failing = [game.tell(text) for text in ("Ben, any tens?", "Two", "Grandpa, any fours?")]
    assert [any("can't save" in said for said in each["say"]) for each in failing] == [True, False, False]

    (home / "games").unlink()
    last = game.tell("Go fish")
    game.kill()
    resumed, undone = gofish.objects("resume", *TYPED, typed="Undo\n")
    assert (standing(resumed), standing(undone)) == (standing(last), standing(failing[-1]))


@pytest.mark.parametrize("path", RELEASED_SAVES, ids=lambda path: path.stem)
def test_every_released_format_still_opens(path):
    game = read_game(path)
    assert game.warnings == ()
    assert game.referee.state.score == {"Maya": 1, "Ben": 0, "Grandpa": 1}
    assert game.referee.position.expects == {"version-1": "player", "version-2": "ask"}[path.stem]


def test_a_game_of_version_1_is_played_on_and_saved_anew(gofish, home):
    (games := home / "games").mkdir(parents=True)
    shutil.copy(RELEASED_SAVES[0], games / "2026.jsonl")
    old = read_game(RELEASED_SAVES[0]).referee.position
    *_, last = gofish.objects("resume", *TYPED, typed="Never mind\nLet's count up\nTwo\nOne\nOne")
    new = read_game(the_save(home))
    assert (new.file.header.version, new.referee.state.score) == (2, last["state"]["score"])
    assert last["state"]["score"] == {"Maya": 2, "Ben": 1, "Grandpa": 1}
    assert [each.state for each in new.referee.position.timeline[: old.depth + 1]] == [e.state for e in old.timeline]


@pytest.mark.parametrize("seed", [1, 5])
def test_a_game_that_was_not_narrated_resumes_with_the_same_beliefs_and_holds_no_sentence(seed):
    game, said = FollowedGame(seed, "unknown", "tuning", autosave := Autosave(Options())), []
    for remark in islice(game.table.remarks(), 60):
        game.hear(remark)
        said += [remark.text] * (len(remark.text.split()) > 1)
    saved, live = read_game(autosave.path), game.session.host.referee.position
    autosave.close()
    for part in ("turn_odds", "score_odds", "habits", "unheard"):
        assert getattr(saved.referee.position.belief, part) == getattr(live.belief, part)
    assert saved.referee.position.log.events_after(0) == saved.log.events_after(0) == live.log.events_after(0)
    assert not any(text in autosave.path.read_text("utf-8") for text in said)
