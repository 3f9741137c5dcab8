"""Learns the players' voices from the utterances whose speaker the game makes sure of. It is all kept in memory."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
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
# The voices are given each other's names once the latest so many utterances with a name in them fit this much better.
NAMED_KEPT, RENAMED_NATS = 16, 2.5
# Any one of them may mislead, so none is enough alone.
MISLEADING = 0.1


@dataclass
class _Sample:
    voiceprint: Voiceprint
    # This very object is in any clue that came of the utterance, however the clues are then renumbered or amended.
    sounds_like: SoundsLike
    player: str | None
    # The table said who spoke, or its game is over.
    is_settled: bool
    by_the_words: Mapping[str, float] | None = None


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
            likeness = self._sounds_like(utterance.voiceprint, self.known(players))
        if likeness or utterance.speaker:
            self._samples.append(_Sample(utterance.voiceprint, likeness, utterance.speaker, bool(utterance.speaker)))
        return replace(utterance, sounds_like=likeness)

    def follow(self, referee: Referee | None) -> None:
        """Learns what the game has now made sure of, and unlearns what it has thought better of."""
        if referee is not self._referee:
            self._referee = referee
            for sample in self._samples:
                sample.is_settled |= sample.player is not None
                sample.by_the_words = None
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
        if (newest := self._samples[-1]).sounds_like is getattr(account.clue, "sounds_like", None):
            newest.by_the_words = speakers.by_the_words(account)
            if not account.belief.is_narrated and (names := self._better_names(referee.state.players)):
                self._rename(names, referee)

    def _better_names(self, players: Sequence[str]) -> dict[str, str] | None:
        """One missed turn can put every voice a seat along. The order of turns still fits, so only names show it."""
        named = [(each, each.by_the_words) for each in self._samples if each.by_the_words][-NAMED_KEPT:]
        known = self.known(players)
        heard = [(odds.among_the_players(each.voiceprint, known), words) for each, words in named]

        def fit(seats: Sequence[str]) -> float:
            return sum(
                math.log(voice @ [words.get(each, 0.0) for each in seats] + MISLEADING) for voice, words in heard
            )

        best = max(([*players[along:], *players[:along]] for along in range(len(players))), key=fit)
        return dict(zip(players, best, strict=True)) if fit(best) > fit(players) + RENAMED_NATS else None

    def _rename(self, names: Mapping[str, str], referee: Referee) -> None:
        """The game is thought through again, as if the voices had been known from its start."""
        samples = [each for each in self._samples if not each.is_settled]
        for sample in samples:
            sample.player = names.get(sample.player or "")
        known = self.known(list(names))
        afresh = {id(each.sounds_like): self._sounds_like(each.voiceprint, known) for each in samples}
        referee.hear_again(lambda sounds_like: afresh.get(id(sounds_like), sounds_like))
        for sample in samples:
            sample.sounds_like = afresh[id(sample.sounds_like)]

    def _sounds_like(self, heard: Voiceprint, known: odds.Known) -> SoundsLike:
        if not self._confusion or self._confusion[0] != known:
            self._confusion = known, odds.confusion(known)
        return odds.sounds_like(heard, known, self._confusion[1])
