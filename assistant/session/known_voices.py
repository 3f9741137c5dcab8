"""Learns the players' voices from the utterances whose speaker the game makes sure of. It is all kept in memory."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import median

from assistant.hearing.voices import odds
from assistant.messages.observations import SoundsLike, Utterance, Voiceprint
from assistant.referee.beliefs import speakers
from assistant.referee.beliefs.clues import Spoken
from assistant.referee.referee import Referee

# The share of the histories' weight that must agree on a speaker.
SURE = 0.9
MOST_KEPT, MOST_FOR_EACH = 300, 16
# A voice that is nobody's here, and this much fainter than the faintest player's, is in another room.
FAINTER_DB = 6.0


@dataclass
class _Sample:
    voiceprint: Voiceprint
    # This very object is in any clue that came of the utterance, however the clues are then renumbered or amended.
    sounds_like: SoundsLike
    player: str | None
    # The table said who spoke, or its game is over.
    is_settled: bool


class KnownVoices:
    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque(maxlen=MOST_KEPT)
        self._referee: Referee | None = None
        self._confusion: tuple[odds.Known, odds.Floats] | None = None

    def known(self, players: Sequence[str]) -> odds.Known:
        theirs = {player: [each.voiceprint for each in self._samples if each.player == player] for player in players}
        return {player: prints[-MOST_FOR_EACH:] for player, prints in theirs.items()}

    def is_from_elsewhere(self, utterance: Utterance, players: Sequence[str]) -> bool:
        """A visitor at the table is as loud as the players, and a player who whispers still sounds like themselves."""
        heard, known = utterance.voiceprint, self.known(players)
        levels = [median(each.level_db for each in theirs) for theirs in known.values() if theirs]
        if not (heard and levels and heard.level_db < min(levels) - FAINTER_DB):
            return False
        return sum(odds.speaker_odds(heard, known).values()) < 0.5

    def weighed(self, utterance: Utterance, players: Sequence[str]) -> Utterance:
        if not (utterance.voiceprint and players):
            return utterance
        likeness: SoundsLike = ()
        if utterance.readings and not utterance.speaker:
            likeness = odds.sounds_like(utterance.voiceprint, self.known(players), self._confused(players))
        if likeness or utterance.speaker:
            self._samples.append(_Sample(utterance.voiceprint, likeness, utterance.speaker, bool(utterance.speaker)))
        return replace(utterance, sounds_like=likeness)

    def follow(self, referee: Referee | None) -> None:
        """Learns what the game has now made sure of, and unlearns what it has thought better of."""
        if referee is not self._referee:
            self._referee = referee
            for sample in self._samples:
                sample.is_settled |= sample.player is not None
        if referee is None or all(each.is_settled for each in self._samples):
            return
        account = referee.position.account
        latest = islice(account.backwards(), 2 * MOST_KEPT)
        clues = {each.length: each.clue for each in latest if isinstance(each.clue, Spoken) and each.clue.sounds_like}
        shares = speakers.speaker_odds(account.weighted_logs, clues)
        likeliest = speakers.speakers_in(account.belief.log, clues, 3 * MOST_KEPT)
        said_by = {id(clues[number].sounds_like): (number, player) for number, player in likeliest}
        for sample in (each for each in self._samples if not each.is_settled):
            found = said_by.get(id(sample.sounds_like))
            sample.player = found[1] if found and (found[1] == sample.player or shares[found] >= SURE) else None

    def _confused(self, players: Sequence[str]) -> odds.Floats:
        known = self.known(players)
        if not self._confusion or self._confusion[0] != known:
            self._confusion = known, odds.confusion(known)
        return self._confusion[1]
