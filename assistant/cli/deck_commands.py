"""The command line of `gofish deck`."""

from typing import Annotated

import typer

from assistant.cli.options import Camera, Engine, Input, Json, Model, Mute, Plain, as_typed, examples, saved_options

Name = Annotated[str, typer.Argument(metavar="NAME", callback=as_typed)]

deck = typer.Typer(
    help="Learn a picture deck by being shown it, and list or remove those that are known.",
    epilog=examples(
        ("gofish deck learn sea", "hold up each card, and say what it is"),
        ("gofish deck learn sea whale=1.jpg crab=2.jpg", "from photos"),
        ("gofish --deck sea", "play with it"),
    ),
    rich_markup_mode=None,
    no_args_is_help=True,
)


@deck.command()
def learn(
    name: Name,
    photos: Annotated[
        list[str] | None, typer.Argument(metavar="[PICTURE=FILE]...", help="Photos of one card each.")
    ] = None,
    camera: Camera = None,
    source: Input = "mic",
    engine: Engine = None,
    model: Model = None,
    mute: Mute = False,
    json: Json = False,
    plain: Plain = False,
) -> None:
    """Learn a deck, or add to one. With no photos, it uses the camera and your voice."""
    from assistant.cli import decks

    if not photos:
        from assistant.session.wiring import DeviceOptions

        decks.learn_by_voice(name, saved_options(engine, model, camera), DeviceOptions(source, mute, json, plain=plain))
    elif not decks.learn_from_photos(name, photos, as_json=json):
        raise typer.Exit(1)


@deck.command("list")
def list_them(json: Json = False) -> None:
    """Say which decks are known, and their pictures."""
    from assistant.cli import decks

    decks.list_decks(as_json=json)


@deck.command()
def remove(name: Name) -> None:
    """Forget a deck, and delete its pictures."""
    from assistant.storage.decks_file import remove_deck

    remove_deck(name)
