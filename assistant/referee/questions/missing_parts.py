"""Questions for a part of a move that wasn't said or wasn't heard."""

from dataclasses import dataclass, replace

from assistant.game.rules import CARDS_IN_A_RANK, SUITS
from assistant.game.state import State
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import (
    Asking,
    BareCount,
    BareName,
    BareRank,
    BareRanks,
    BareSuit,
    BookOf,
    Completion,
    Correction,
    Giving,
    Had,
    HandHas,
    Laying,
    Leaving,
    No,
    OwnedUpTo,
    Refusing,
    Report,
    Restored,
    ShortHand,
    TurnOf,
    Whose,
)
from assistant.referee.draft import Draft
from assistant.referee.questions.question import Awaited, Question


@dataclass(frozen=True)
class MissingPart(Question):
    about: Meaning

    may_be_forestalled = True

    def filled_in(self, draft: Draft, said: Meaning) -> Meaning | None:
        raise NotImplementedError

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        return self.filled_in(draft, said) or self.amended(draft, said) or self.held_back(draft, said)

    def awaited(self, state: State) -> Awaited:
        return Awaited(self.about.asker or state.turn, "ask") if isinstance(self.about, Asking) else Awaited(None, None)

    def settle(self, draft: Draft, *moves: Meaning) -> None:
        """A move that has been told already needs only the parts that it lacked."""
        if self.clue is None:
            super().settle(draft, *moves)
        else:
            parts = {name: part for name, part in moves[0].parts.items() if part != self.about.parts.get(name)}
            super().settle(draft, Completion(is_of_the_ask=isinstance(self.about, Asking)).with_parts(**parts))

    def amended(self, draft: Draft, said: Meaning) -> Meaning | None:
        """A second book, or an ask for something else, is the next move."""
        is_news = (
            self.clue is not None and not said.is_a(Correction) and not (said.player if self.about.rank else said.rank)
        )
        return (
            None
            if is_news or (self.clue and isinstance(said, Laying) and not said.lead)
            else super().amended(draft, said)
        )

    def played_past(self, draft: Draft, said: Meaning) -> None:
        if self.clue is not None:
            draft.queued.extend(self.held)
        elif isinstance(self.about, Laying) and self.about.rank:
            draft.queued.extend((self.about, *self.held))
        else:
            super().played_past(draft, said)


class WhichRank(MissingPart):
    expects = "rank"

    def words(self, state: State) -> Line:
        return line("which_book" if self.about.is_a(Laying, Report, OwnedUpTo) else "which_rank")

    def buttons(self, state: State) -> list[Meaning]:
        return [BareRank(rank=rank) for rank in state.rules.deck if state.in_play(rank)]

    def awaited(self, state: State) -> Awaited:
        if isinstance(self.about, Laying):
            return Awaited(self.about.player or (state.exchange.ask.asker if state.exchange else None), "book")
        return super().awaited(state)

    def filled_in(self, draft: Draft, said: Meaning) -> Meaning | None:
        about = self.about
        if said.is_a(BareRank, BareRanks, Correction) and said.rank:
            self.settle(draft, about.with_parts(rank=said.rank, suit=said.suit, player=said.player or about.player))
            return BareRank(rank=said.rank)
        if isinstance(said, BareName) and isinstance(about, Asking) and not about.player:
            # The pieces of an ask may come in either order.
            self.settle(draft, replace(about, player=said.player))
            return said
        return None


class WhichSuit(MissingPart):
    expects = "suit"

    def words(self, state: State) -> Line:
        return line("which_suit")

    def buttons(self, state: State) -> list[Meaning]:
        return [BareSuit(suit) for suit in SUITS]

    def filled_in(self, draft: Draft, said: Meaning) -> Meaning | None:
        if not (said.is_a(BareSuit, BareRank, Correction) and said.suit):
            return None
        self.settle(draft, self.about.with_parts(suit=said.suit, rank=said.rank or self.about.rank))
        return BareSuit(said.suit)


class HowMany(MissingPart):
    expects, may_be_forestalled = "count", False

    def words(self, state: State) -> Line:
        exchange = state.exchange
        if isinstance(self.about, Giving) and exchange and exchange.ask.target and exchange.books:
            return line("how_many_given", player=exchange.ask.target)
        return line("how_many")

    def buttons(self, state: State) -> list[Meaning]:
        return [BareCount(count) for count in range(1, CARDS_IN_A_RANK)]

    def awaited(self, state: State) -> Awaited:
        return Awaited(state.exchange.ask.target, "answer") if state.exchange else Awaited(None, None)

    def answer(self, draft: Draft, said: Meaning) -> Meaning | None:
        is_a_count = said.is_a(BareCount, Correction) or (said.is_a(Giving, Had) and isinstance(self.about, Restored))
        if is_a_count and said.count:
            self.settle(draft, self.about.with_parts(count=said.count))
            return BareCount(said.count)
        if isinstance(self.about, Giving) and said.is_a(No, Refusing) and not draft.circumstances.early:
            self.settle(draft, Refusing(lead="correction"))
            return Refusing()
        return None


class WhichPlayer(MissingPart):
    expects = "player"

    def words(self, state: State) -> Line:
        match self.about:
            case Asking():
                key = "who_was_asked" if self.clue and not state.ask else "which_player"
            case HandHas(count=0):
                key = "who_is_out"
            case HandHas() | ShortHand():
                key = "whose_hand"
            case TurnOf():
                key = "whose_turn"
            case Correction():
                key = "who_instead"
            case Leaving():
                key = "who_is_leaving"
            case Report(slip="out_of_turn"):
                key = "who_asked"
            case _:
                key = "whose_book" if self.about.rank else "whose_unnamed_book"
        return line(key, rank=self.about.rank)

    def buttons(self, state: State) -> list[Meaning]:
        return [BareName(player) for player in state.seated]

    def filled_in(self, draft: Draft, said: Meaning) -> Meaning | None:
        player = said.player or (said.speaker if said.is_a(Whose, BookOf, TurnOf) else None)
        # A whole sentence may answer it too: "that book is Ben's".
        is_about_it = (said.kind, self.about.kind) in ((BookOf, Laying), (BookOf, BookOf), (TurnOf, Asking))
        if player and (said.is_a(BareName, Whose, Correction) or is_about_it) and said.rank in (None, self.about.rank):
            self.on_named(draft, player)
            return BareName(player)
        if isinstance(said, No) and isinstance(self.about, Leaving):
            draft.close_question()
            draft.say("dropped")
            return said
        return None

    def on_named(self, draft: Draft, player: str) -> None:
        """Books that were called in one breath are all one player's."""
        claimed = (
            replace(each, player=each.player or player) if isinstance(each, Laying) and not each.seen else each
            for each in self.held
        )
        replace(self, held=tuple(claimed)).settle(draft, self.about.with_parts(player=player))
