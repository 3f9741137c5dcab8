"""Short sentences about anything but cards, from Debian's fortunes package."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path("/usr/share/games/fortunes")
EVERYDAY_TOPICS = "fortunes kids people food pets literature wisdom work love sports humorists"


@cache
def prose(*, every_topic: bool = False) -> list[str]:
    topics = sorted(path.stem for path in FOLDER.glob("*.dat")) if every_topic else EVERYDAY_TOPICS.split()
    text = " ".join((FOLDER / topic).read_text(errors="ignore") for topic in topics)
    sentences = re.findall(r"(?<=[.?!%\"] )[A-Z][a-z']*(?:,? (?:I|[a-z']+)){2,8}[.?!]", " ".join(text.split()))
    return sorted(set(sentences))
