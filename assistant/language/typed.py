"""A typed line, which may say who spoke: "Ben: go fish"."""

from dataclasses import replace

from assistant.language.parser import Parser
from assistant.messages.observations import Context, Utterance


def typed_utterance(parser: Parser, text: str, context: Context) -> Utterance:
    name, colon, rest = text.partition(":")
    speaker = parser.lexicon(context).player_called(name) if colon else None
    return replace(parser.parse(rest.strip() if speaker else text, context, typed=True), speaker=speaker)
