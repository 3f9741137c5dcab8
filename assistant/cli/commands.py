"""The command line. Each command imports what it needs, so that none waits for another's libraries."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.cli import launch
from assistant.cli.deck_commands import deck as deck_commands
from assistant.cli.options import (
    Board,
    BoardLan,
    BoardPort,
    Camera,
    Deck,
    Earphones,
    Engine,
    First,
    Input,
    Json,
    Learners,
    Listen,
    Model,
    Mute,
    NoVoice,
    OnePlayer,
    Phones,
    PhonesPort,
    Plain,
    Players,
    Record,
    Rules,
    Seed,
    Teach,
    examples,
    saved_options,
)
from assistant.cli.upkeep import doctor, doctor_examples, models
from assistant.errors import GofishError

USES_WHAT_IS_SAVED = ("play", "resume", "learn", "practice", "history", "deck")

app = typer.Typer(
    cls=launch.Commands,
    help="An offline referee for a real game of Go Fish. With no command, it starts a game.",
    epilog=examples(
        ("gofish", "play; it asks who is playing"),
        ("gofish --teach", "play, coaching a young child"),
        ("gofish --board", "play, with a large-print board"),
        ("gofish --phones", "play, with phones as cameras or seats"),
        ("gofish demo", "hear a short game"),
        ("gofish doctor", "check the microphone and speaker"),
        ("gofish play --help", "see every option of a game"),
    ),
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(deck_commands, name="deck")
app.add_typer(models, name="models")


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        from importlib.metadata import version

        print(f"gofish {version('gofish')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    context: typer.Context,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    if context.invoked_subcommand in USES_WHAT_IS_SAVED:
        from assistant.storage.home import check_home

        check_home()


@app.command(
    epilog=examples(
        ("gofish --players Maya,Ben --first Maya", "the cards are dealt already"),
        ("gofish --rules pairs --teach", "for a four-year-old"),
        ("gofish --camera 0 --earphones Grandma=USB", "with a private hand"),
    )
)
def play(
    players: Players = None,
    first: First = None,
    rules: Rules = None,
    deck: Deck = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    record: Record = None,
    teach: Teach = False,
    learners: Learners = None,
    earphones: Earphones = None,
    plain: Plain = False,
    no_voice: NoVoice = False,
    board: Board = False,
    board_lan: BoardLan = False,
    board_port: BoardPort = None,
    phones: Phones = False,
    phones_port: PhonesPort = None,
) -> None:
    """Start a game. Whatever isn't given here is asked aloud."""
    from assistant.cli.play import play
    from assistant.session.wiring import DeviceOptions

    play(
        players,
        first,
        rules,
        saved_options(engine, model, camera, teach or learners is not None, earphones, deck),
        DeviceOptions(
            source, mute, json, listen, record, plain, no_voice, board, board_lan, board_port, phones, phones_port
        ),
        learners,
    )


@app.command()
def resume(
    game: Annotated[
        str | None, typer.Argument(metavar="[NUMBER]", help="A game, by its number in gofish history.")
    ] = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    record: Record = None,
    teach: Teach = False,
    earphones: Earphones = None,
    plain: Plain = False,
    no_voice: NoVoice = False,
    board: Board = False,
    board_lan: BoardLan = False,
    board_port: BoardPort = None,
    phones: Phones = False,
    phones_port: PhonesPort = None,
) -> None:
    """Carry on with the last unfinished game, or put the last result right."""
    from assistant.cli.play import resume
    from assistant.session.wiring import DeviceOptions

    resume(
        game,
        saved_options(engine, model, camera, teach, earphones),
        DeviceOptions(
            source, mute, json, listen, record, plain, no_voice, board, board_lan, board_port, phones, phones_port
        ),
    )


@app.command(
    epilog=examples(("gofish learn --board", "the next lesson, with pictures"), ("gofish learn fishing", "one lesson"))
)
def learn(
    lesson: Annotated[
        str | None, typer.Argument(metavar="[LESSON]", help="A name or number; the next unless set.")
    ] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List the lessons, and who has done each.")] = False,
    camera: Camera = None,
    player: OnePlayer = None,
    rules: Rules = None,
    deck: Deck = None,
    seed: Seed = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    plain: Plain = False,
    no_voice: NoVoice = False,
    board: Board = False,
    board_lan: BoardLan = False,
    board_port: BoardPort = None,
) -> None:
    """Short spoken lessons for a child who has never played."""
    from assistant.cli import teaching
    from assistant.session.wiring import DeviceOptions

    if list_them:
        teaching.list_lessons(as_json=json)
        return
    devices = DeviceOptions(source, mute, json, listen, None, plain, no_voice, board, board_lan, board_port)
    teaching.learn(
        teaching.OnePlayerOptions(player, rules, seed, saved_options(engine, model, camera, deck=deck), devices), lesson
    )


@app.command(epilog=examples(("gofish practice --opponents 3 --level sharp", "a hard game")))
def practice(
    opponents: Annotated[
        int | None, typer.Option(min=1, max=4, help="How many computer players; one unless set.")
    ] = None,
    level: Annotated[
        Literal["forgetful", "fair", "sharp"] | None, typer.Option(help="Fair unless set, or forgetful for a learner.")
    ] = None,
    teach: Teach = False,
    player: OnePlayer = None,
    rules: Rules = None,
    deck: Deck = None,
    seed: Seed = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    mute: Mute = False,
    json: Json = False,
    listen: Listen = None,
    plain: Plain = False,
    no_voice: NoVoice = False,
    board: Board = False,
    board_lan: BoardLan = False,
    board_port: BoardPort = None,
) -> None:
    """A whole game by voice against the computer, with no cards."""
    from assistant.cli import teaching
    from assistant.session.wiring import DeviceOptions

    devices = DeviceOptions(source, mute, json, listen, None, plain, no_voice, board, board_lan, board_port)
    teaching.practise(
        teaching.OnePlayerOptions(player, rules, seed, saved_options(engine, model, None, deck=deck), devices),
        opponents,
        level,
        teach=teach,
    )


@app.command(epilog=examples(("gofish hand --earphones USB", "hold up each card, and hear it in private")))
def hand(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Photos of one card or one fan each.")
    ] = None,
    camera: Camera = None,
    earphones: Annotated[
        str | None, typer.Option(metavar="DEVICE", help="Speak only there, and print nothing.")
    ] = None,
    deck: Deck = None,
    mute: Mute = False,
    json: Json = False,
    plain: Plain = False,
) -> None:
    """Name the card or the fan in each photo. With no photos, name those that are held up to the camera."""
    from assistant.cli.hand import read_files, read_live
    from assistant.storage.home import NO_CAMERA
    from assistant.storage.settings_file import usable_settings

    if files and (camera is not None or earphones):
        raise GofishError("Name some photos, or else use a camera: gofish hand --camera 0")
    if not files:
        chosen = usable_settings().camera
        read_live(
            camera or (chosen if chosen.casefold() not in ("", NO_CAMERA) else "0"),
            earphones and earphones.rpartition("=")[2],
            deck,
            mute=mute,
            as_json=json,
        )
    elif not read_files(files, deck, as_json=json):
        raise typer.Exit(1)


@app.command(epilog=examples(("gofish hear --players Maya,Ben ask.wav", "one recording")))
def hear(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Recordings of one utterance each.")],
    players: Players = None,
    expect: Annotated[
        Literal["reply", "rank", "player", "count", "yes_no"] | None, typer.Option(help="What was just asked for.")
    ] = None,
    sample: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="A recording of a player's voice. Give as many as you like."),
    ] = None,
    rules: Rules = None,
    engine: Engine = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Say what each recording means, and who spoke."""
    from assistant.cli.hear import hear_files, voices_in
    from assistant.language.names import players_from_option
    from assistant.language.pack import chosen_pack
    from assistant.language.parser import Parser
    from assistant.messages.observations import Context
    from assistant.session.engines import load_engine
    from assistant.storage.rules_files import load_rules
    from assistant.storage.settings_file import usable_settings

    seated = players_from_option(players) if players is not None else ()
    context = Context(seated, load_rules(rules or "classic", len(seated)), expect or "move")
    parser = Parser(chosen_pack())
    recogniser = load_engine(engine or usable_settings().engine, model, parser)
    known = voices_in(sample or (), parser.lexicon(context).player_called)
    if not hear_files(recogniser, files, context, known, as_json=json):
        raise typer.Exit(1)


@app.command(epilog=examples(("gofish see table.jpg", "one photo"), ("gofish see --camera 0", "aim the webcam")))
def see(
    files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help="Photos or videos.")] = None,
    draw: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Save a marked-up picture, or a folder of them.")
    ] = None,
    deck: Deck = None,
    camera: Camera = None,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Read the cards in photos or videos. With --camera, aim the camera by spoken hints."""
    if bool(files) == (camera is not None):
        raise GofishError("Name some photos or videos to read, or else a camera to aim: gofish see --camera 0")
    if camera is not None:
        from assistant.cli.aim import aim_camera

        aim_camera(camera, draw, deck, mute=mute, as_json=json)
        return
    from assistant.cli.see import see_files

    if not see_files(files or [], draw, deck, as_json=json):
        raise typer.Exit(1)


@app.command()
def demo(
    engine: Engine = None, model: Model = None, mute: Mute = False, json: Json = False, plain: Plain = False
) -> None:
    """Hear a short game played, with no microphone or cards."""
    from assistant.cli.demo import run_demo
    from assistant.session.wiring import DeviceOptions

    run_demo(saved_options(engine, model, None), DeviceOptions("text", mute, json, plain=plain))


@app.command()
def history(
    game: Annotated[
        str | None, typer.Argument(metavar="[NUMBER|last]", help="A game to replay, by its number in the list.")
    ] = None,
    json: Json = False,
) -> None:
    """List past games and each player's wins and books, or replay one game move by move."""
    from assistant.cli import history

    if game is None:
        history.list_games(as_json=json)
    else:
        history.replay_game(game, as_json=json)


app.command(epilog=doctor_examples)(doctor)


def main() -> None:
    launch.run(app)
