"""Lines of text from a keyboard, a pipe or a file, in whatever encoding, each as soon as it is whole."""

import codecs
import re
from collections.abc import Callable, Iterator

from assistant.files import WIDE_ENCODINGS, decode_text, encoding_of

MAX_LINE_LENGTH = 2000
BLOCK_BYTES = 65536
_LINE_END = re.compile(r"\r\n|[\r\n]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a\x00"))


def spoken_lines(read: Callable[[int], bytes], *, keep_blank: bool = False) -> Iterator[str]:
    """Skips comments, and blank lines unless wanted. An overlong line is cut to one character past the limit."""
    for raw in _lines(read):
        line = raw.translate(_INVISIBLE).strip()
        if (line or keep_blank) and not line.startswith("#"):
            yield line[: MAX_LINE_LENGTH + 1]


def _lines(read: Callable[[int], bytes]) -> Iterator[str]:
    block = read(BLOCK_BYTES)
    # A mark of byte order may come in pieces, but a short first line mustn't be kept waiting.
    while 0 < len(block) < 4 and not block.endswith(b"\n") and (more := read(BLOCK_BYTES)):
        block += more
    # It may end in the middle of a character, so only whole ones are judged.
    wide = found if (found := encoding_of(block[: len(block) // 2 * 2 or None])) in WIDE_ENCODINGS else None
    # Narrow text is split as bytes, so that each line can be UTF-8 or not by itself.
    decoder = codecs.getincrementaldecoder(wide or "latin-1")(errors="replace")

    def decoded(line: str) -> str:
        return line if wide or line.isascii() else decode_text(line.encode("latin-1"))

    unfinished = ""
    while block:
        *lines, unfinished = _LINE_END.split(unfinished + decoder.decode(block))
        yield from map(decoded, lines)
        unfinished = unfinished[: 8 * MAX_LINE_LENGTH]
        block = read(BLOCK_BYTES)
    if unfinished:
        yield decoded(unfinished)
