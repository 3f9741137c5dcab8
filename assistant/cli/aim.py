"""`gofish see --camera`: spoken hints for pointing the camera."""

import json
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from assistant.cli.see import cards_report
from assistant.devices.local.loudspeaker import open_loudspeaker
from assistant.game.rules import Rules
from assistant.language.pack import chosen_pack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.lines import line
from assistant.seeing.aiming import aim
from assistant.seeing.camera import Camera, Frame
from assistant.seeing.drawing import marked_up
from assistant.seeing.health import Notice
from assistant.seeing.pictures import check_free_to_save, save_picture
from assistant.seeing.reader import CardReader
from assistant.seeing.sources import parse_source
from assistant.storage.settings_file import usable_settings
from assistant.views.report import Json

# A hint is given once this many frames in a row agree on it, and again if it still holds this much later.
FRAMES_TO_AGREE = 3
REPEAT_SECONDS = 10.0


class Advice(NamedTuple):
    name: str
    cards: int | None = None


def aim_camera(camera_name: str, draw: Path | None, *, mute: bool, as_json: bool) -> None:
    """Runs until Ctrl-C or the end of a video. With `draw`, each hint saves the frame that it is about."""
    source, reader, phrasebook = parse_source(camera_name), CardReader(), Phrasebook(chosen_pack())
    if draw:
        check_free_to_save(draw)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        loudspeaker = None if mute else open_loudspeaker(usable_settings())
        if loudspeaker:
            stack.enter_context(closing(loudspeaker))

        def tell(hint: Advice, seen: Json) -> None:
            words = phrasebook.words_for(line(f"aim_{hint.name}", count=hint.cards), Rules())
            print(json.dumps({"hint": hint.name, "say": [words]} | seen) if as_json else words, flush=True)
            if loudspeaker and (audio := loudspeaker.render(None, [words])):
                loudspeaker.play(audio)

        tell(Advice("opening"), cards_report([]))
        camera = stack.enter_context(Camera(source))
        recent: deque[Advice] = deque(maxlen=FRAMES_TO_AGREE)
        told, told_at = None, 0.0
        while (frame := camera.next()) is not Notice.ENDED:
            cards = reader.read(frame.picture) if isinstance(frame, Frame) else []
            view = aim(frame.picture, cards) if isinstance(frame, Frame) else None
            hint = Advice(view.hint, view.cards) if view else Advice("lost")
            recent.append(hint)
            if recent.count(hint) == FRAMES_TO_AGREE and (hint != told or time.monotonic() - told_at > REPEAT_SECONDS):
                if draw and isinstance(frame, Frame):
                    save_picture(marked_up(frame.picture, cards), draw)
                tell(hint, cards_report(cards))
                told, told_at = hint, time.monotonic()
