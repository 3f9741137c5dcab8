"""Whether a wish to go elsewhere is followed, and whether talk among the family is not, in the real process."""

import argparse
import subprocess
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import soundfile

from assistant.hearing.audio import RATE
from assistant.messages.meanings import Adjustment
from assistant.views.report import Json
from benchmarks.table import clips
from simulation.command import DEALT, TYPED, Running, fresh
from simulation.players import family

# These are fair answers to the wish, too. The last game is where "back" leads.
ALSO_RIGHT = {
    "unfinished": ("saved", "back"),
    "history": ("past",),
    "decks": ("deck", "new_deck"),
    "phones": ("phone",),
    "rules": ("house_rule", "preset"),
    "settings": ("use_device", *(each.intent for each in Adjustment)),
}
# Each row's wordings, and what is said before each of them.
ROWS = {
    "wishes on the home screen": ("at_home", "Go to the home screen"),
    "wishes during a game": ("in_play", "Finish game one"),
    "talk on the home screen": ("talk", "Go to the home screen"),
    "talk during a game": ("talk", "Finish game one"),
}


def wordings(purpose: str, section: str) -> list[tuple[str, str]]:
    """Each with where it should lead."""
    paths = sorted(family.FOLDER.glob(f"places-{purpose}*.toml"))
    tables = (tomllib.loads(path.read_text("utf-8"))[section] for path in paths)
    return [(topic, text) for table in tables for topic, texts in table.items() for text in texts]


def outcomes(
    game: Running, row: str, purpose: str, as_a_line: Callable[[int, str], str] = lambda _, text: text
) -> Iterator[tuple[str, str, Json]]:
    """Each sentence, what came of it, and the reply. The game has just been dealt."""
    section, lead_up = ROWS[row]
    game.next_object()
    game.tell("Ben has a book of kings")
    for number, (topic, text) in enumerate(wordings(purpose, section)):
        game.tell(lead_up)
        reply = game.tell(as_a_line(number, text))
        meant = reply["understood"] or {}
        has_gone = meant.get("intent") == "go_to"
        is_followed = meant.get("topic" if has_gone else "intent") in (topic, *ALSO_RIGHT.get(topic, ()))
        is_right = not has_gone if section == "talk" else is_followed
        yield text, "right" if is_right else "wrong" if has_gone else "missed", reply
        # Words that were taken for a move mustn't change where the next are said.
        if meant and not has_gone:
            game.tell("Never mind")


def _spoken(folder: Path, cast: clips.Cast, number: int, text: str) -> str:
    sound = clips.in_a_room(text, cast.voices[number % len(cast.voices)], 0, cast.setting, number, 15)
    soundfile.write(folder / "said.wav", sound, RATE)
    return "@said.wav"


def main() -> None:
    options = argparse.ArgumentParser(prog="python -m benchmarks.going_elsewhere", description=__doc__)
    options.add_argument("--spoken", action="store_true", help="by synthetic voices, at 15 dB")
    options.add_argument("--check", action="store_true", help="use the set that is for setting things, and list misses")
    given = options.parse_args()
    purpose, cast = ("check", clips.TUNING) if given.check else ("held-out", clips.HELD_OUT)
    for row in ROWS:
        with fresh() as gofish:
            game, tally = gofish.start(*DEALT, *TYPED, stderr=subprocess.DEVNULL), Counter[str]()
            speaking = [partial(_spoken, gofish.folder, cast)] if given.spoken else []
            for text, outcome, reply in outcomes(game, row, purpose, *speaking):
                tally[outcome] += 1
                if given.check and outcome != "right":
                    print(f"  {outcome}: {text} Heard: {reply['heard']} {reply['understood']}")
        print(f"{row}, of {tally.total()}:", ", ".join(f"{count} {each}" for each, count in tally.most_common()))


if __name__ == "__main__":
    main()
