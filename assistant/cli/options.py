"""The options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from assistant.hearing.engines import EngineName

if TYPE_CHECKING:
    from assistant.storage.saved_format import Options


def examples(*pairs: tuple[str, str]) -> str:
    """For the end of a command's help. The mark at its start keeps the lines from being wrapped."""
    width = max(len(command) for command, _ in pairs)
    return "\b\nExamples:\n" + "\n".join(f"  {command:{width}}  # {meaning}" for command, meaning in pairs)


def as_typed(names: str | None) -> str | None:
    """In an ASCII locale, accented letters arrive as undecoded bytes."""
    return names and names.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


Engine = Annotated[EngineName | None, typer.Option(help="The recogniser; whisper unless set.")]
Model = Annotated[Path | None, typer.Option(metavar="FOLDER", help="A speech model of your own.")]
Input = Annotated[
    str, typer.Option("--input", metavar="mic|text|FILE", help="A transcript, a recording, or a --record folder.")
]
Listen = Annotated[
    Literal["always", "name", "key"] | None,
    typer.Option(help='In a very loud room: only after "Referee, ...", or only after Enter.'),
]
Record = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep the game's sound and log, for a bug report.")]
Camera = Annotated[
    str | None, typer.Option(metavar="NUMBER|NAME|URL|FILE", help="A webcam, a phone's stream, a video file, or none.")
]
Mute = Annotated[bool, typer.Option("--mute", help="Print the replies without saying them.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
Players = Annotated[
    str | None, typer.Option(metavar="NAMES", callback=as_typed, help="Clockwise, with nicknames: Sarah/Mum,Ben,Maya")
]
First = Annotated[
    str | None, typer.Option(metavar="NAME", callback=as_typed, help="The cards are dealt, and NAME starts.")
]
Rules = Annotated[str | None, typer.Option(metavar="classic|ocean|pairs|FILE", help="The rules; classic unless set.")]
Teach = Annotated[bool, typer.Option("--teach", help="Coach the children, with hints and no penalties.")]
Learners = Annotated[
    str | None, typer.Option(metavar="NAMES", callback=as_typed, help="Who to coach. It turns on --teach.")
]
OnePlayer = Annotated[
    str | None, typer.Option("--player", "--players", metavar="NAME", callback=as_typed, help="Asked aloud unless set.")
]
Seed = Annotated[int | None, typer.Option(metavar="NUMBER", help="The same number gives the same cards.")]
Earphones = Annotated[
    str | None,
    typer.Option(metavar="NAME=DEVICE", callback=as_typed, help="Keep this player's hand, and speak of it only there."),
]
Plain = Annotated[bool, typer.Option("--plain", help="A line at a time, with no redrawing, colour or boxes.")]
NoVoice = Annotated[bool, typer.Option("--no-voice", help="Only the short sounds, for use with a screen reader.")]
Board = Annotated[bool, typer.Option("--board", help="Show the game in large print, in the browser.")]
BoardLan = Annotated[bool, typer.Option("--board-lan", help="Offer the board to phones and televisions nearby too.")]
BoardPort = Annotated[
    int | None, typer.Option(metavar="PORT", min=0, max=65535, help="The board's port; 8340 unless set.")
]
Phones = Annotated[bool, typer.Option("--phones", help="Let phones be the table's eyes and ears, or a private seat.")]
PhonesPort = Annotated[
    int | None, typer.Option(metavar="PORT", min=0, max=65534, help="The first of their two ports; 8350 unless set.")
]
Deck = Annotated[
    str | None, typer.Option(metavar="NAME", callback=as_typed, help="A deck that gofish deck learn has been shown.")
]


def saved_options(
    engine: Engine,
    model: Model,
    camera: Camera,
    teach: bool = False,
    earphones: str | None = None,
    deck: str | None = None,
) -> "Options":
    from assistant.storage.saved_format import Options

    return Options(
        engine=engine,
        model=_absolute(model),
        camera=_absolute_if_a_file(camera),
        teach=teach,
        earphones=earphones,
        deck=deck,
    )


def _absolute(path: Path | None) -> str | None:
    """A saved game may be resumed from another folder."""
    from assistant.files import given_path

    return str(given_path(path).absolute()) if path else None


def _absolute_if_a_file(camera: str | None) -> str | None:
    return _absolute(Path(camera)) if camera and os.path.isfile(camera) else camera  # noqa: PTH113
