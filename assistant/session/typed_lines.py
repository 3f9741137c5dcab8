"""Takes each typed line for what it is: words, a shortcut, a silence, or the name of a recording or a photo."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.devices.files.lines import MAX_LINE_LENGTH
from assistant.devices.terminal.keyboard import LIST_THE_KEYS, SHORTCUTS
from assistant.errors import GofishError
from assistant.language.typed import typed_utterance
from assistant.messages.lines import line
from assistant.messages.observations import Reading
from assistant.session.photos import Photos
from assistant.systems import loading_libraries
from assistant.warning import warn

if TYPE_CHECKING:
    from assistant.seeing.cards import Image
    from assistant.session.session import Session

SILENCE_MARKS = ("...", "\u2026")


class TypedLines:
    def __init__(self, session: "Session") -> None:
        self._session, self._photos = session, Photos()

    def take(self, text: str, folder: Path, now: float) -> None:
        try:
            self._take_line(text, folder, now)
        except GofishError as error:
            warn(str(error))
            self._session.answer(text[:MAX_LINE_LENGTH], error=str(error))

    def _take_line(self, text: str, folder: Path, now: float) -> None:
        if len(text) > MAX_LINE_LENGTH:
            raise GofishError(f"A line is longer than {MAX_LINE_LENGTH} characters. Put one utterance on each line.")
        session = self._session
        typed = typed_utterance(session.parser, text, session.context)
        if typed.text.startswith("@"):
            self._take_file(_named_file(typed.text[1:], folder), typed.speaker, now)
            return
        session.recorder.note("typed", text=text, start_seconds=now)
        if text in SILENCE_MARKS:
            session.from_the_host(text, session.host.silence())
        elif text == LIST_THE_KEYS:
            session.answer(text, line("keys"))
        else:
            readings = (Reading((SHORTCUTS[text],)),) if text in SHORTCUTS else typed.readings
            session.hear(replace(typed, readings=readings, start_seconds=now, end_seconds=now))

    @loading_libraries()
    def _take_file(self, path: Path, speaker: str | None, now: float) -> None:
        if (photo := self._photos.open(path)) is not None:
            self._take_a_photo(photo)
        else:
            from assistant.hearing.sound_files import read_recording

            self._session.played(read_recording(path), speaker, now)

    def _take_a_photo(self, photo: "Image") -> None:
        """Whatever comes of it, it is owed a step."""
        session, photos = self._session, self._photos
        eyes, step = session.decks.eyes, session.step
        if (session.reads_held_cards or session.seats.of(None)) and eyes.wants != "a_card":
            session.glimpsed(photos.glimpse_in(photo, eyes), is_owed_a_step=True)
            return
        for glance in photos.glances_at(photo, eyes):
            session.decks.take(glance, is_a_photo=True)
        if session.step is step:
            session.see(
                [] if eyes.wants == "a_card" else photos.sightings_in(photo, eyes, session.host.rules.book_size)
            )


def _named_file(name: str, folder: Path) -> Path:
    try:
        path = Path(name.strip().strip("\"'")).expanduser()
        return folder / path if not path.exists() and (folder / path).exists() else path
    except (OSError, RuntimeError):
        return Path(name)
