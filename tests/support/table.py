"""A referee at a table, talked to in plain text."""

from dataclasses import replace

from assistant.activities.setup.plan import Choices
from assistant.activities.setup.seating import Table as Remembered
from assistant.activities.table_game import Host
from assistant.game.rules import Rules
from assistant.game.sightings import Sighting
from assistant.language.names import players_from_option
from assistant.language.pack import chosen_pack
from assistant.language.parser import Parser
from assistant.language.phrasebook import Phrasebook
from assistant.language.typed import typed_utterance
from assistant.messages.steps import Manner
from assistant.storage.rules_files import presets
from assistant.views.report import step_report


class Table:
    """Each part of the latest JSON object is an attribute: `table.turn`, `table.expects`, `table.understood`."""

    def __init__(self, detail="moves"):
        """Read-backs show what it understood, so they are on unless a test is about the quiet."""
        self.manner = Manner(detail)
        self.parser, self.phrasebook = Parser(chosen_pack()), Phrasebook(chosen_pack())
        self.report = {}

    def sit_down(self, *names, first=None, rules=None, remembered=None):
        rules = presets()[rules] if isinstance(rules, str) else rules
        players = players_from_option(",".join(names)) if names else ()
        sounding = self.parser.rank_sounding_like
        self.host = Host(Choices(presets(), players, first, rules, remembered or Remembered(), sounding))
        self.host.manner = self.manner
        return self._show(None, self.host.open())

    def follow_everyone(self):
        """As for a coach or a private hand, it asks for every name and count."""
        self.host.manner = replace(self.manner, followed=frozenset(self.host.table.names))

    def start(self, *names, rules="classic", **options):
        """Cards are dealt, and the first player named starts. Options change the preset."""
        rules = Rules.model_validate(presets()[rules].model_dump() | options)
        return self.sit_down(*names, first=names[0].split("/")[0], rules=rules)

    def says(self, *lines):
        for text in lines:
            if text == "...":
                self._show(None, self.host.silence())
            else:
                self.hears(typed_utterance(self.parser, text, self.host.context))
        return self.said

    def mumbles(self, text):
        """Says something that the ears are unsure of."""
        utterance = self.parser.parse(text, self.host.context)
        return self.hears(utterance.heard_with(-1.0))

    def interrupts(self, text):
        """Says something that began before the referee's question had ended."""
        return self.hears(replace(self.parser.parse(text, self.host.context), is_early=True))

    def sees(self, rank, cards=4, at=None):
        return self._show(None, self.host.see([Sighting(rank, cards, at)]))

    def hears(self, utterance):
        return self._show(utterance.text, self.host.hear(utterance))

    @property
    def said(self):
        return " ".join(self.report["say"])

    def __getattr__(self, name):
        parts = self.report | self.report["state"]
        if name not in parts:
            raise AttributeError(name)
        return parts[name]

    def _show(self, heard, step):
        self.step = step
        self.report = step_report(heard, step, [self.phrasebook.words_for(line, step.rules) for line in step.lines])
        return self.said
