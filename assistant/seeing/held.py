"""Reads one card or a fan that is held up to the camera. It would rather not know than be wrong."""

import threading
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from assistant.game.sightings import UNSETTLED, Face, Glimpse
from assistant.seeing import motion
from assistant.seeing.aiming import Hint, aim
from assistant.seeing.camera import Frame, Frames
from assistant.seeing.cards import Card, Image, Reader
from assistant.seeing.eyes import Eyes, Glance
from assistant.seeing.fans import read_fan
from assistant.seeing.health import Notice
from assistant.seeing.reader import FRAME_PIXELS, resized
from assistant.systems import give_way

# Cards on the table behind are passed over if their corners are this many times smaller.
NEARER_BY = 1.8
# The second look is at a turned and smaller copy, so that its mistakes aren't the first's.
SECOND_LOOK_SCALE = 0.8
# A lone index has no other cards to vouch for its deck, and may be some other alphabet's.
SURE_INDEX = 0.98
FRAMES_TO_AGREE, FRAMES_FOR_A_HINT = 2, 6
HINT_AGAIN_SECONDS = 8.0
RESTING_SECONDS = 2.0
# A pale patch is taken for a card that is partly out of view if it covers this share of the picture.
CARD_SHARES = (0.02, 0.45)


class HeldCardReader:
    def __init__(self, eyes: Eyes | None = None) -> None:
        self.eyes = eyes or Eyes()

    def read(self, picture: Image) -> tuple[Glimpse, tuple[Card, ...]]:
        """The cards' boxes are in the picture's own pixels."""
        reader = self.eyes.reader
        glimpse, cards = self._read(reader, picture)
        is_unsettled = not self.eyes.deck and any(card.rank == UNSETTLED for card in cards)
        return (Glimpse(hint="which_v"), ()) if is_unsettled else (glimpse, cards)

    def _read(self, reader: Reader, picture: Image) -> tuple[Glimpse, tuple[Card, ...]]:
        cards = reader.read(picture)
        if not cards:
            hint = aim(picture, []).hint
            return Glimpse(hint=_way_to_move(picture) or hint.value if hint is Hint.NO_CARDS else hint.value), ()
        card = _nearest(cards)
        again = reader.read(_second_view(picture)) if card else []
        if card is None or (again and _nearest(again) is None):
            return self._fan(reader, picture)
        second = _nearest(again)
        if (
            not second
            or _face(second) != _face(card)
            or (card.suit and card.confidence + second.confidence < 2 * SURE_INDEX)
        ):
            return Glimpse(hint="move_closer" if aim(picture, [card]).hint is Hint.MOVE_CLOSER else "not_sure"), ()
        return Glimpse(card.rank, card.suit), (card,)

    def _fan(self, reader: Reader, picture: Image) -> tuple[Glimpse, tuple[Card, ...]]:
        fan = read_fan(reader, picture)
        if len(fan.cards) < 2:
            return Glimpse(hint="one_at_a_time"), ()
        faces = tuple((card.rank, card.suit) for card in fan.cards)
        return Glimpse(hint="one_at_a_time", fan=faces, has_a_doubt=fan.has_a_doubt, hidden=fan.hidden), fan.cards


def _face(card: Card) -> Face:
    return card.rank, card.suit


def _nearest(cards: list[Card]) -> Card | None:
    by_size = sorted(cards, key=lambda card: -card.corners[0].size)
    if len(by_size) > 1 and by_size[0].corners[0].size < NEARER_BY * by_size[1].corners[0].size:
        return None
    return next(iter(by_size), None)


def _second_view(picture: Image) -> Image:
    height, width = picture.shape[:2]
    scale = SECOND_LOOK_SCALE * min(1, (FRAME_PIXELS / (height * width)) ** 0.5) if height * width > FRAME_PIXELS else 1
    return cv2.rotate(
        resized(picture, max(1, round(width * scale)), max(1, round(height * scale))), cv2.ROTATE_90_CLOCKWISE
    )


def _way_to_move(picture: Image) -> str | None:
    """As the player sees it. The camera faces them, so the picture's left is their right."""
    pale = motion.thumbnail(picture).min(axis=2)
    threshold = max(float(np.median(pale)) + 40, 0.7 * float(pale.max()))
    count, _, patches, _ = cv2.connectedComponentsWithStats((pale > threshold).astype(np.uint8))
    if count < 2:
        return None
    left, top, width, height, area = max(patches[1:].tolist(), key=lambda patch: patch[-1])
    if not CARD_SHARES[0] < area / pale.size < CARD_SHARES[1] or area < 0.6 * width * height:
        return None
    edges = {"move_left": left == 0, "move_right": left + width == pale.shape[1]}
    edges |= {"move_down": top == 0, "move_up": top + height == pale.shape[0]}
    if edges["move_down"] and edges["move_up"]:
        return "move_back"
    return next((hint for hint, is_touched in edges.items() if is_touched), "not_sure")


class HeldCards:
    """Turns frames into a card once two agree on it, and into a hint once several have had the same trouble."""

    def __init__(self, reader: HeldCardReader | None = None) -> None:
        self._reader = reader or HeldCardReader()
        self._seen, self._run = Glimpse(), 0
        self._told, self._told_at = Glimpse(), -HINT_AGAIN_SECONDS
        self._last_read: Image | None = None
        self._read_at = 0.0
        self.cards: tuple[Card, ...] = ()

    def look(self, frame: Frame) -> Glimpse | None:
        thumbnail = motion.thumbnail(frame.picture)
        is_still = self._last_read is not None and not motion.movement(self._last_read, thumbnail, 1)
        if is_still and self._run >= FRAMES_TO_AGREE and frame.seconds - self._read_at < RESTING_SECONDS:
            seen = self._seen
        else:
            (seen, self.cards), self._last_read = self._reader.read(frame.picture), thumbnail
            self._read_at = frame.seconds
        self._seen, self._run = seen, self._run + 1 if _gist(seen) == _gist(self._seen) else 1
        if not (seen.rank or seen.fan) and self._run >= FRAMES_TO_AGREE and self._told.rank and not self._told.suit:
            # The next card may be just the same, so any gap shows that it is another.
            self._told = Glimpse()
        if self._run < (FRAMES_TO_AGREE if seen.rank or seen.fan else FRAMES_FOR_A_HINT):
            return None
        has_waited = frame.seconds - self._told_at >= HINT_AGAIN_SECONDS
        # An empty view is usual between two cards, so it is mentioned only if it lasts.
        if seen.hint == "no_cards" and not has_waited:
            self._told = Glimpse()
            return None
        if _gist(seen) == _gist(self._told) and (seen.rank or not has_waited):
            return None
        self._told, self._told_at = seen, frame.seconds
        return replace(seen, is_live=True)


def _gist(glimpse: Glimpse) -> Glimpse:
    """A doubt about a fan comes and goes from frame to frame."""
    return replace(glimpse, has_a_doubt=False, hidden=None)


class HeldCardWatcher:
    """Watches in the background. `report` is called on the watcher's thread, so it should only enqueue."""

    def __init__(
        self,
        camera: Frames,
        eyes: Eyes,
        report: Callable[[Glimpse | Notice], None],
        on_glance: Callable[[Glance], None] | None,
    ) -> None:
        """With `on_glance`, it can be shown a deck to learn."""
        self._camera, self._eyes, self._cards = camera, eyes, HeldCards(HeldCardReader(eyes))
        self._report, self._on_glance = report, on_glance
        self._thread = threading.Thread(target=self._run, name="held cards", daemon=True)
        self.newest: Frame | None = None

    def start(self) -> None:
        cv2.setNumThreads(1)
        self._camera.start()
        self._thread.start()

    def stop(self) -> None:
        self._camera.stop()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        give_way()
        is_lost = False
        while (arrival := self._camera.next()) is not Notice.ENDED:
            if is_lost == isinstance(arrival, Frame):
                is_lost = not is_lost
                self._report(Notice.LOST if is_lost else Notice.BACK)
            if isinstance(arrival, Frame):
                self.newest = arrival
                if self._on_glance and self._eyes.wants == "a_card":
                    self._on_glance(self._eyes.glance(arrival.picture, ()) or "no_card")
                elif glimpse := self._cards.look(arrival):
                    self._report(glimpse)
        self._report(Notice.ENDED)
