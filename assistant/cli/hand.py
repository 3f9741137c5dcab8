"""`gofish hand`: names a card or a fan of them, from pictures or from a camera."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

from assistant.cli.see import cards_report, eyes_for
from assistant.devices.device import Speech
from assistant.devices.local.earphones import earphones_called
from assistant.devices.local.loudspeaker import open_loudspeaker
from assistant.devices.terminal.keyboard import Keyboard
from assistant.errors import GofishError
from assistant.files import given_path
from assistant.game.rules import Rules
from assistant.game.sightings import Glimpse
from assistant.language.pack import chosen_pack
from assistant.language.phrasebook import Phrasebook
from assistant.language.text import printable
from assistant.messages.lines import line
from assistant.messages.steps import Sound
from assistant.seeing.camera import Camera, Frame
from assistant.seeing.cards import Card
from assistant.seeing.eyes import Eyes
from assistant.seeing.health import Notice
from assistant.seeing.held import HeldCardReader, HeldCards
from assistant.seeing.pictures import load_picture
from assistant.seeing.sources import parse_source
from assistant.storage.settings_file import usable_settings
from assistant.views.report import Json
from assistant.warning import warn


def read_files(files: Sequence[str], deck: str | None, *, as_json: bool) -> bool:
    """Whether they could all be opened. One that can't doesn't stop the rest."""
    reader, all_opened = HeldCardReader(eyes_for(deck)), True
    for file in files:
        try:
            report = _report(*reader.read(load_picture(given_path(file))), reader.eyes)
        except GofishError as error:
            warn(str(error))
            report, all_opened = cards_report([]) | {"error": str(error)}, False
        if as_json:
            print(json.dumps({"file": file} | report), flush=True)
        elif "error" not in report:
            print(printable(f"{file}: {' '.join(report['say'])}"), flush=True)
    return all_opened


def read_live(camera_name: str, earphones_name: str | None, deck: str | None, *, mute: bool, as_json: bool) -> None:
    """Runs until Escape, Ctrl-C or the end of a video. With earphones, nothing is printed or said anywhere else."""
    eyes = eyes_for(deck)
    source, cards, settings = parse_source(camera_name), HeldCards(HeldCardReader(eyes)), usable_settings()
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        earphones = (
            stack.enter_context(closing(earphones_called(earphones_name, settings, "holder")))
            if earphones_name
            else None
        )
        loudspeaker = None if mute or earphones else open_loudspeaker(settings)
        if loudspeaker:
            stack.enter_context(closing(loudspeaker))

        def tell(glimpse: Glimpse, held: Sequence[Card] = ()) -> None:
            report = _report(glimpse, held, eyes)
            sound: Sound | None = "heard" if held else None
            if earphones:
                earphones.send(Speech(sound, report["say"], not held, audience=earphones.seat))
                return
            print(json.dumps(report) if as_json else " ".join(report["say"]), flush=True)
            if loudspeaker and (audio := loudspeaker.render(sound, report["say"])):
                loudspeaker.play(audio)

        tell(Glimpse(hint="opening", is_live=True))
        camera, was_lost = stack.enter_context(Camera(source)), False
        stack.enter_context(Keyboard()).on_escape(camera.stop)
        while (frame := camera.next()) is not Notice.ENDED:
            if isinstance(frame, Frame) and (glimpse := cards.look(frame)):
                tell(glimpse, cards.cards)
            elif frame is Notice.LOST and not was_lost:
                tell(Glimpse(hint="lost", is_live=True))
            was_lost = frame is Notice.LOST


def _report(glimpse: Glimpse, cards: Sequence[Card], eyes: Eyes) -> Json:
    if glimpse.fan:
        names = tuple(line("private_name", rank=rank, suit=suit) for rank, suit in glimpse.fan)
        lines = [line("held_fan", count=len(cards)), line("private_in_order", held=names)]
        lines += [line("held_doubt"), line(f"held_spread_{glimpse.hidden}")] if glimpse.has_a_doubt else []
    elif cards:
        lines = [line("private_card", rank=glimpse.rank, suit=glimpse.suit)]
    else:
        hints = [glimpse.hint] if glimpse.is_live else dict.fromkeys(("not_sure", glimpse.hint))
        lines = [line(f"held_{hint}") for hint in hints]
    rules = Rules(jokers=True).model_copy(update={"pictures": eyes.deck.names if eyes.deck else ()})
    words = [Phrasebook(chosen_pack()).words_for(said, rules) for said in lines]
    return cards_report(list(cards)) | {"say": words} | ({} if cards else {"hint": glimpse.hint})
