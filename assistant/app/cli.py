"""The command line. Each command imports what it needs, so that none waits for another's libraries."""

import io
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.errors import GofishError
from assistant.language.text import printable

app = typer.Typer(
    help="An offline referee for a real game of Go Fish. With no command, it starts a game.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
models = typer.Typer(help="Get and list the speech models.", rich_markup_mode=None)
app.add_typer(models, name="models")


def _as_typed(names: str | None) -> str | None:
    """In an ASCII locale, accented letters arrive as undecoded bytes."""
    return names and names.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


Engine = Annotated[Literal["whisper", "vosk"] | None, typer.Option(help="The recogniser; whisper unless set.")]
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
    str | None, typer.Option(metavar="NUMBER|NAME|URL|FILE", help="A webcam, a phone's stream or a video file.")
]
Mute = Annotated[bool, typer.Option("--mute", help="Print the replies without saying them.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
Players = Annotated[
    str | None, typer.Option(metavar="NAMES", callback=_as_typed, help="Clockwise, with nicknames: Sarah/Mum,Ben,Maya")
]
First = Annotated[
    str | None, typer.Option(metavar="NAME", callback=_as_typed, help="The cards are dealt, and NAME starts.")
]
Rules = Annotated[str | None, typer.Option(metavar="classic|ocean|pairs|FILE", help="The rules; classic unless set.")]


@app.command()
def play(
    players: Players = None,
    first: First = None,
    rules: Rules = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    record: Record = None,
) -> None:
    """Start a game. Whatever isn't given here is asked aloud."""
    from assistant.app.play import Devices, play
    from assistant.app.saved_format import Options

    play(
        players,
        first,
        rules,
        Options(engine=engine, model=_absolute(model), camera=_absolute_if_a_file(camera)),
        Devices(source, mute, json, listen, record),
    )


@app.command()
def resume(
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    record: Record = None,
) -> None:
    """Carry on with the last unfinished game."""
    from assistant.app.play import Devices, resume
    from assistant.app.saved_format import Options

    resume(
        Options(engine=engine, model=_absolute(model), camera=_absolute_if_a_file(camera)),
        Devices(source, mute, json, listen, record),
    )


@app.command()
def hear(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings of one utterance each.")],
    players: Players = None,
    expect: Annotated[
        Literal["reply", "rank", "player", "count", "yes_no"] | None, typer.Option(help="What was just asked for.")
    ] = None,
    rules: Rules = None,
    engine: Engine = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Say what each recording means."""
    from assistant.app.ears import load_engine
    from assistant.app.hear import hear_files
    from assistant.app.home import load_settings
    from assistant.app.rules_files import load_rules
    from assistant.language.intents import Context
    from assistant.language.names import players_from_option
    from assistant.language.pack import english
    from assistant.language.parser import Parser

    seated = players_from_option(players) if players is not None else ()
    context = Context(seated, load_rules(rules or "classic", len(seated)), expect or "move")
    recogniser = load_engine(engine or load_settings().engine, model, Parser(english()))
    if not hear_files(recogniser, files, context, as_json=json):
        raise typer.Exit(1)


@app.command()
def see(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help="Photos or videos.")] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a marked-up picture, or a folder of them.")
    ] = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Read the cards in photos or videos. With --camera, aim the camera by spoken hints."""
    if bool(files) == (camera is not None):
        raise GofishError("Name some photos or videos to read, or else a camera to aim: gofish see --camera 0")
    if camera is not None:
        from assistant.app.aim import aim_camera

        aim_camera(camera, draw, mute=mute, as_json=json)
        return
    from assistant.app.see import see_files

    if not see_files(files or [], draw, as_json=json):
        raise typer.Exit(1)


@app.command()
def demo(engine: Engine = None, model: Model = None, mute: Mute = False, json: Json = False) -> None:
    """Hear a short game played, with no microphone or cards."""
    from assistant.app.demo import run_demo
    from assistant.app.ears import load_engine
    from assistant.app.home import load_settings
    from assistant.app.play import choose_display
    from assistant.language.pack import english
    from assistant.language.parser import Parser

    settings, parser = load_settings(), Parser(english())
    recogniser = load_engine(engine or settings.engine, model, parser)
    with closing(choose_display(json=json)) as display:
        run_demo(recogniser, parser, settings, display, mute=mute)


@app.command()
def history(
    game: Annotated[
        str | None, typer.Argument(metavar="[NUMBER|last]", help="A game to replay, by its number in the list.")
    ] = None,
    json: Json = False,
) -> None:
    """List past games and each player's wins and books, or replay one game move by move."""
    from assistant.app import history

    if game is None:
        history.list_games(as_json=json)
    else:
        history.replay_game(game, as_json=json)


@models.callback(invoke_without_command=True)
def list_models(context: typer.Context) -> None:
    from assistant.app import model_store

    if context.invoked_subcommand is None:
        for name in ("whisper", "vosk"):
            where = (
                model_store.stored(name) if model_store.is_stored(name) else f"get it with: gofish models get {name}"
            )
            print(f"{name}: {model_store.catalogue()[name].title}; {where}")


@models.command()
def get(
    engine: Annotated[Literal["whisper", "vosk", "piper"], typer.Argument(metavar="whisper|vosk|piper")] = "whisper",
) -> None:
    """Download a model unless it is here already, and print its folder. Piper's is the natural voice."""
    from assistant.app import model_store, voice_store

    print(voice_store.get() if engine == "piper" else model_store.get(engine, model_store.catalogue()[engine]))


def _absolute(path: Path | None) -> str | None:
    """A saved game may be resumed from another folder."""
    return str(path.expanduser().absolute()) if path else None


def _absolute_if_a_file(camera: str | None) -> str | None:
    return _absolute(Path(camera)) if camera and os.path.isfile(camera) else camera  # noqa: PTH113


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["play", *arguments]
    try:
        app(arguments, prog_name="gofish")
    except GofishError as error:
        sys.exit(printable(str(error)))
    except BrokenPipeError:
        # Whoever was reading has gone, and Python would complain again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
