"""The commands that look after gofish itself: `models` and `doctor`."""

from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from assistant.cli.options import Json, Mute, as_typed, examples
from assistant.errors import GofishError
from assistant.hearing.engines import EngineName

Name = Literal[EngineName, "piper"]
_NAMES = "|".join(get_args(Name))

models = typer.Typer(
    help="List, get, verify and remove the speech models.",
    epilog=examples(
        ("gofish models get", "download the usual one"),
        ("gofish models get --from /media/stick", "copy it from another machine's folder"),
        ("gofish models verify", "check every file"),
    ),
    rich_markup_mode=None,
)
doctor_examples = examples(
    ("gofish doctor", "check everything, with a spoken test"),
    ("gofish doctor --choose", "pick the devices from a list"),
    ("gofish doctor --microphone USB", "use that microphone from now on"),
)


@models.callback(invoke_without_command=True)
def list_models(context: typer.Context, json: Json = False) -> None:
    if context.invoked_subcommand is None:
        list_them(context, json)
    elif json and context.invoked_subcommand not in ("list", "verify"):
        raise GofishError(f"`gofish models {context.invoked_subcommand}` has no JSON. Leave out --json.")
    context.obj = json


@models.command("list")
def list_them(context: typer.Context, json: Json = False) -> None:
    """Say which are here."""
    from assistant.downloads import models

    models.list_models(as_json=json or context.obj is True)


@models.command()
def get(
    engine: Annotated[Name, typer.Argument(metavar=_NAMES)] = "whisper",
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FOLDER", help="Copy it from there, and don't download.")
    ] = None,
) -> None:
    """Download one unless it is here and whole, and print its folder. Piper's is the natural voice."""
    from assistant.downloads import models

    print(models.get(engine, source))


@models.command()
def verify(
    context: typer.Context,
    engine: Annotated[Name | None, typer.Argument(metavar=f"[{_NAMES}]")] = None,
    json: Json = False,
) -> None:
    """Check each file against its SHA-256."""
    from assistant.downloads import models

    if not models.verify([engine] if engine else [], as_json=json or context.obj is True):
        raise typer.Exit(1)


@models.command()
def remove(engine: Annotated[Name, typer.Argument(metavar=_NAMES)]) -> None:
    """Delete one, to free its space."""
    from assistant.downloads import models

    models.remove(engine)


def _device(what: str) -> typer.models.OptionInfo:
    help = f'Use this {what} from now on: part of its name, or "" for the usual.'
    return typer.Option(metavar="NAME", callback=as_typed, help=help)  # type: ignore[no-any-return]


def doctor(
    microphone: Annotated[str | None, _device("microphone")] = None,
    speaker: Annotated[str | None, _device("speaker")] = None,
    camera: Annotated[str | None, _device("camera")] = None,
    choose: Annotated[bool, typer.Option("--choose", help="Pick each device from a list first.")] = False,
    list_them: Annotated[bool, typer.Option("--list", help="List the devices, and check nothing.")] = False,
    quick: Annotated[bool, typer.Option("--quick", help="The short version, which asks nothing of you.")] = False,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Check the microphone, speaker, echo, voice, models, camera and disk, and say how to fix each."""
    from assistant.cli.doctor import choosing, visit
    from assistant.session import chosen_devices

    if choose and json:
        raise GofishError("--choose asks questions, so it can't go with --json. Use --list, and then --microphone.")
    if list_them:
        choosing.list_devices(as_json=json)
        return
    for setting, name in (("microphone", microphone), ("speaker", speaker), ("camera", camera)):
        if name is not None:
            chosen_devices.keep(setting, name)
    if not visit.run(is_quick=quick, wants_to_choose=choose, mute=mute, as_json=json):
        raise typer.Exit(1)
