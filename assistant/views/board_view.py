"""What the board draws for a step. It is given only the step, so it can show nothing private."""

from collections.abc import Mapping

from assistant.game.state import Span, State
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.lines import Topic, line
from assistant.messages.steps import Step
from assistant.referee.interruptions import Mode
from assistant.views.report import Json

# On the face of a book whose rank nobody said.
UNNAMED = "?"


class BoardView:
    def __init__(
        self, step: Step, pack: LanguagePack, mode: Mode, *, is_fishing: bool, photos: Mapping[str, str]
    ) -> None:
        """`photos` has the address of each rank's, if the deck has been learnt."""
        self._photos = photos
        self._step, self._phrasebook, self._mode, self._is_fishing = step, Phrasebook(pack), mode, is_fishing

    def as_json(self) -> Json:
        step, state = self._step, self._step.state
        wanted = state.ask.rank if state and state.ask else None
        return {
            "headline": self._headline(state),
            "wanted": self.card(wanted) if wanted and not step.is_score_in_doubt else None,
            "players": [self._seat(state, player) for player in step.players] if state else [],
            "stock": {"name": self._words("stock"), "count": _count(state.stock)} if state else None,
            "pictures": self._pictures(),
            "is_lesson": step.lesson is not None,
            "is_won": bool(step.winners),
        }

    def card(self, rank: str) -> Json:
        return self._face(rank) | {"name": self._words("card", rank=rank)}

    def _face(self, rank: str) -> Json:
        """An alphabet's K is no king."""
        return {"rank": rank, "photo": self._photos.get(rank), "is_ordinary": not self._step.rules.pictures}

    def _headline(self, state: State | None) -> str:
        if self._step.lesson:
            return self._words("lesson", title=self._step.lesson.title)
        if self._mode in (Mode.PAUSED, Mode.STOPPED):
            return self._words("paused" if self._mode is Mode.PAUSED else "stopped")
        if state is None:
            return self._words("sitting_down")
        if self._step.is_score_in_doubt:
            return self._words("counting_up")
        if state.over:
            return self._words("won", players=tuple(state.winners), count=len(state.winners))
        if (ask := state.ask) and ask.rank:
            return self._words(
                "asks" if ask.target else "asks_anyone",
                asker=ask.asker,
                player=ask.target,
                rank=ask.rank,
                suit=ask.suit,
            )
        if self._is_fishing:
            return self._words("fishing", player=state.drawer)
        return self._words("turn", player=state.turn)

    def _seat(self, state: State, player: str) -> Json:
        theirs = ((place, book.rank) for place, book in enumerate(state.books) if book.player == player)
        hand, score, badge = state.hand(player), state.score[player], self._badge(state, player)
        is_gone = state.is_out(player) and not state.over
        return {
            "name": player,
            "score": score,
            "score_word": self._words("books", count=score).lower(),
            "hand": self._words("out") if is_gone else self._words("hand", count=hand.exact, cards=_count(hand)),
            "badge": self._words(f"badge_{badge}") if badge else None,
            "books": [self._book(rank, scores=place not in state.unscored) for place, rank in theirs],
        }

    def _book(self, rank: str | None, *, scores: bool) -> Json:
        return self._face(rank or UNNAMED) | {
            "name": self._words("book" if scores else "unscored", rank=rank),
            "scores": scores,
        }

    def _badge(self, state: State, player: str) -> str | None:
        if state.over:
            return "winner" if player in self._step.winners else None
        if self._is_fishing:
            return "fishing" if player == state.drawer else None
        if state.ask and player == state.ask.target:
            return "answering"
        return "turn" if player == state.turn else None

    def _pictures(self) -> Json | None:
        step, lesson = self._step, self._step.lesson
        if step.cards is None or (step.state and step.state.over):
            return None
        title = (
            self._words("progress", step=str(lesson.step), steps=str(lesson.steps))
            if lesson
            else self._words("your_cards")
        )
        return {"title": title, "cards": [self.card(rank) for rank in step.cards]}

    def _words(self, key: str, **about: Topic) -> str:
        return self._phrasebook.words_for(line(f"board_{key}", **about), self._step.rules)


def _count(span: Span) -> str:
    return str(span.low) if span.exact is not None else f"{span.low}\u2013{span.high}"
