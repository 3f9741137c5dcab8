"""Grandma can't see. All that she knows comes from the loudspeaker and her earphones, and she acts only on that.

The dealer holds the real cards, in the order in which she was told to put them, and checks each thing that she does.
"""

import re
from collections import Counter

import cv2

from assistant.activities.setup.plan import Choices
from assistant.activities.table_game import Host
from assistant.devices.device import Device
from assistant.game.sightings import Glimpse
from assistant.language.names import players_from_option
from assistant.messages.choices import Choice
from assistant.messages.meanings import MyHand
from assistant.session.autosave import Autosave
from assistant.session.preferences import Preferences
from assistant.session.private_channel import PrivateChannel
from assistant.session.session import Session
from assistant.storage.home import default_settings
from assistant.storage.rules_files import presets
from assistant.storage.saved_format import Options
from simulation.camera.deck import held_up, named
from simulation.players.dealer import Dealer
from simulation.players.wordings import COUNTS, PLURAL, SINGULAR
from simulation.rig import Reports, remembering_parser, whisper

HER = "Grandma"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
ORDINALS = [*_ORDINALS.split(), *(f"{n}teenth" for n in ("fif", "six", "seven", "eigh", "nine")), "twentieth"]
_THE_DEAL = (("cut the cards", "Ready"), ("ready", "Ready"))
RANK_CALLED = {word: rank for words in (SINGULAR, PLURAL) for rank, word in words.items()}


class Earpiece(Device):
    """Keeps the sentences that earphones would be given to say."""

    is_there, seat, earphones = True, HER, "USB"

    def __init__(self):
        self.said = []

    def put_out(self, output):
        self.said += getattr(output, "sentences", ())

    def hush(self):
        """Nothing is ever waiting."""

    adjust = close = lambda *_: None


class PrivateTable:
    """A game with a private hand. Each call gives what the loudspeaker and the earphones then said."""

    def __init__(self, folder, players="Grandma,Ben,Maya", preset="classic", *, resumed=None, screens=(), **options):
        seated = players_from_option(players) if players else ()
        rules = presets()[preset].model_copy(update=options)
        choices = Choices(presets(), seated, seated[0].name if seated else None, rules)
        self.autosave = Autosave(Options(), resumed)
        self.folder, self.earpiece, self.reports, self.aloud = folder, Earpiece(), Reports(), []
        host, parser = Host(choices, resumed.referee if resumed else None), remembering_parser()
        self.session = Session(
            host,
            parser,
            whisper,
            [self.reports, *screens],
            self.autosave,
            preferences=Preferences(default_settings()),
        )
        self.session.seats.channels.append(PrivateChannel(self.earpiece, parser, self.autosave))
        self.opening = self._heard(self.session.open)

    def says(self, *lines):
        return [self._heard(lambda text=text: self.session.typed(text)) for text in lines][-1]

    def presses_space(self):
        return self._heard(lambda: self.session.chosen(Choice("", MyHand())))[1]

    def shows(self, cards, left=220):
        """What the earphones say about the last of these, which are written like "Ks 10h"."""
        for rank, suit in named(cards):
            cv2.imwrite(str(self.folder / "held.png"), held_up(rank, suit, left))
            aloud, whispered = self.says(f"@{self.folder}/held.png")
            assert aloud == ""
        return whispered

    def holds_up(self, cards):
        """Like `shows`, but with no picture to read."""
        for rank, suit in named(cards):
            glimpse = Glimpse(rank=rank, suit=suit)
            aloud, whispered = self._heard(lambda seen=glimpse: self.session.glimpsed(seen, is_owed_a_step=True))
            assert aloud == ""
        return whispered

    def fans(self, cards, **more):
        glimpse = Glimpse(fan=tuple(named(cards)), **more)
        aloud, whispered = self._heard(lambda: self.session.glimpsed(glimpse, is_owed_a_step=True))
        assert aloud == ""
        return whispered

    def _heard(self, act):
        since = len(self.earpiece.said)
        act()
        self.aloud.append(" ".join(self.session.reply[1]))
        self.session.replied()
        return self.aloud[-1], " ".join(self.earpiece.said[since:])


class BlindGame(Dealer):
    def __init__(self, folder, preset, players, seed, house=None, *, shows_what_she_is_given=True):
        super().__init__(preset, players, seed, house)
        self.referee, self.tally = PrivateTable(folder, None, preset, **house or {}), Counter()
        self._shown, self._shows_what_she_is_given = set(), shows_what_she_is_given
        self._aloud, self._whispered = self.referee.opening
        self._to_lay = ""

    def play(self):
        """The last thing that the loudspeaker says."""
        assert "Who's playing?" in self._aloud
        self._say(f"{', '.join(self.players[:-1])} and {self.players[-1]}")
        for prompt, answer in (("young child", "No"), ("draw", f"{self.players[-1]} deals"), *_THE_DEAL):
            if prompt in self._aloud.lower():
                self._say(answer)
        self._show_what_is_wanted()
        for move in self.moves():
            self._make(move)
        return self._aloud

    def _say(self, text):
        aloud, whispered = self.referee.says(text)
        self._aloud, self._whispered = aloud or self._aloud, whispered or self._whispered * (text == "...")
        self._note_what_to_lay(whispered)

    def _note_what_to_lay(self, whispered):
        if told := re.search(r"You have [^.]*(?=\. Lay them down)|down with that[^.]*", whispered):
            self._to_lay = told[0]

    def _show_what_is_wanted(self):
        """New cards are on the right, so she can feel which they are."""
        for card in [card for card in self.hands[HER] if card not in self._shown]:
            assert re.search("Show me|more to show", self._whispered), (self._whispered, self._aloud)
            self._show(card)
        if others := re.search(r"Show me each[^.]*", self._whispered):
            for card in self._cards_at_the_places_heard(others[0]):
                self._show(card) if "more to show" in self._whispered else None

    def _show(self, card):
        for left in (220, 180, 260, 140):
            self._whispered = self.referee.shows(card.rank + card.suit[0], left)
            if "try again" not in self._whispered:
                break
        assert SINGULAR[card.rank] in self._whispered.lower().partition(".")[0]
        self._note_what_to_lay(self._whispered)
        self._shown.add(card)
        self.tally["shown"] += 1

    def _cards_at_the_places_heard(self, sentence):
        places = [word for word in re.findall(r"\w+", sentence.partition(": ")[2]) if word in ORDINALS]
        return [self.hands[HER][ORDINALS.index(word)] for word in places]

    def _choose(self, asker):
        target, rank, suit = super()._choose(asker)
        self._say("...")
        if asker != HER:
            return target, rank, suit
        if not re.search(rf"{HER}'s turn|{HER}(,| starts|.*[Gg]o again)", self._aloud):
            self._say("Whose turn is it?")
            assert HER in self._aloud
        hand = [RANK_CALLED[word] for word in re.findall(r"\w+", self.referee.presses_space()) if word in RANK_CALLED]
        assert hand == [card.rank for card in self.hands[HER]]
        self.tally["asks"] += 1
        return target, self._random.choice(hand), ""

    def _answer(self, target, rank, suit):
        if target != HER:
            return self.held(target, rank)
        wanted = re.search(r"wants your [^.]*", self._whispered)
        assert wanted or "Say go fish" in self._whispered
        cards = self._cards_at_the_places_heard(wanted[0]) if wanted else []
        assert cards == self.held(HER, rank)
        self._shown -= set(cards)
        self.tally["handovers"] += bool(cards)
        return cards

    def _draw(self, player, count):
        super()._draw(player, count)
        if player == HER and hasattr(self, "referee"):
            if "Show me" not in self._whispered:
                self._say("...")
            self._show_what_is_wanted()

    def _lay(self, player, kind):
        if player == HER:
            self._show_what_is_wanted()
        yield from super()._lay(player, kind)
        assert player != HER or not self._to_lay

    def _lays(self, player, rank, kind):
        if player == HER and "Play again?" not in self._aloud:
            just_caught = self.hands[HER][-1:] if "with that" in self._to_lay else []
            cards = [*self._cards_at_the_places_heard(self._to_lay), *just_caught]
            assert cards == self.held(HER, rank)[: self.book_size(rank)], self._to_lay
            self._to_lay = ""
            self.tally["books"] += 1
        return True

    def _make(self, move):
        ranks, book = PLURAL[move.rank], "pair" if self.preset == "pairs" else "book"
        match move.kind:
            case "ask":
                self._say(f"{move.other}, do you have any {ranks}?")
            case "give":
                self._say(f"I have {COUNTS[move.count]}.")
                shows = self._shows_what_she_is_given and "that you draw" not in self._whispered
                for card in self.hands[HER][-move.count :] if move.other == HER else ():
                    self._show(card) if shows else self._shown.add(card)
            case "go_fish":
                self._say("Go fish.")
            case "lucky" if self.preset != "ocean":
                assert move.player != HER or "what you asked for" in self._whispered
                self._say("I got it!")
            case "miss":
                assert move.player != HER or "what you asked for" not in self._whispered
            case "dealt_book" | "drawn_book" | "caught_book":
                if self.referee.reports.all[-1]["state"]["books"][move.player] != self.books[move.player]:
                    self._say(f"{move.player} has a {book} of {ranks}.")
