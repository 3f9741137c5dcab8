"""`gofish see --camera`: spoken hints for pointing the camera."""

import json
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from assistant.cli.see import cards_report, eyes_for
from assistant.devices.local.loudspeaker import open_loudspeaker
from assistant.game.rules import Rules
from assistant.language.pack import chosen_pack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.lines import line
from assistant.seeing.aiming import Aim, Guide, Hint, aim
from assistant.seeing.camera import Camera, Frame
from assistant.seeing.drawing import marked_up
from assistant.seeing.health import Notice
from assistant.seeing.pictures import check_free_to_save, save_picture
from assistant.seeing.sources import parse_source
from assistant.storage.settings_file import usable_settings
from assistant.views.report import Json


def aim_camera(camera_name: str, draw: Path | None, deck: str | None, *, mute: bool, as_json: bool) -> None:
    """Runs until Ctrl-C or the end of a video. With `draw`, each hint saves the frame that it is about."""
    source, reader, phrasebook = parse_source(camera_name), eyes_for(deck).reader, Phrasebook(chosen_pack())
    if draw:
        check_free_to_save(draw)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        loudspeaker = None if mute else open_loudspeaker(usable_settings())
        if loudspeaker:
            stack.enter_context(closing(loudspeaker))

        def tell(hint: str, seen: Json) -> None:
            words = phrasebook.words_for(line(f"aim_{hint}", count=len(seen["cards"])), Rules())
            print(json.dumps({"hint": hint, "say": [words]} | seen) if as_json else words, flush=True)
            if loudspeaker and (audio := loudspeaker.render(None, [words])):
                loudspeaker.play(audio)

        tell("opening", cards_report([]))
        camera, guide = stack.enter_context(Camera(source)), Guide()
        while (frame := camera.next()) is not Notice.ENDED:
            cards = reader.read(frame.picture) if isinstance(frame, Frame) else []
            view = aim(frame.picture, cards) if isinstance(frame, Frame) else Aim(Hint.LOST, 0)
            if guide.should_tell(view, time.monotonic()):
                if draw and isinstance(frame, Frame):
                    save_picture(marked_up(frame.picture, cards), draw)
                tell(view.hint, cards_report(cards))
