"""Each player's place at the pond: their score, their books, what they are doing, and any ruling against them."""

from collections.abc import Callable

from assistant.game.events import Book
from assistant.game.state import Span, State
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.lines import Topic
from assistant.messages.steps import Step
from assistant.referee.beliefs.history import is_among
from assistant.referee.position import Position
from assistant.referee.queries.catching_up import rulings_in
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.replies import retelling
from assistant.views.menus.putting_right import PuttingRight
from assistant.views.pictures import UNNAMED, Pictures
from assistant.views.report import Json

# Below these odds, a book's owner is shown as a guess.
SURE_OF_THE_OWNER = 0.8
_BADGE_ICONS = {"turn": "bubble", "answering": "ear", "fishing": "rod", "winner": "crown", "counting": "star"}


class Seats:
    def __init__(
        self,
        step: Step,
        position: Position | None,
        labels: Labels,
        pictures: Pictures,
        fixes: PuttingRight | None,
        button: Callable[[Choice], Json],
    ) -> None:
        self._step, self._position, self._labels, self._pictures = step, position, labels, pictures
        self._fixes, self._button = fixes, button
        moves = zip(position.log.events_after(0), step.shown, strict=False) if position and step.shown else iter(())
        # Only in a practice game are the suits known.
        self._top_cards = dict(enumerate(faces[-1] for event, faces in moves if isinstance(event, Book)))
        # The last books may still be on their way down.
        self.winners = step.winners if position and position.has_a_result else []
        self.fisher = position.state.drawer if position and position.talk.is_drawing else None

    def as_json(self) -> list[Json]:
        step, position = self._step, self._position
        names = () if step.page or step.lesson else step.players or step.expected
        characters = dict(zip(names, self._pictures.characters(names), strict=True))
        return [
            {"name": name, "character": character, "play": position and self._in_play(position, name)}
            for name, character in characters.items()
        ]

    def stock(self) -> Json | None:
        if (state := self._step.state) is None:
            return None
        return {"name": self._words("stock"), "count": _count(state.stock), "is_empty": not state.stock.high}

    def _in_play(self, position: Position, player: str) -> Json:
        state, fixes, badge = position.state, self._fixes, self._badge(position, player)
        books = [self._book(position, at, book) for at, book in enumerate(state.books) if book.player == player]
        score: int | None = state.score[player]
        if isinstance(position.talk.question, HowManyBooks):
            score = dict(position.talk.counts).get(player)
        is_unsure = score is None or (any(each["is_unsure"] for each in books) and not position.has_a_result)
        return {
            "score": UNNAMED if score is None else str(score),
            "score_words": self._words(
                "uncounted" if score is None else "unsure_score" if is_unsure else "score", player=player, count=score
            ),
            "is_unsure": is_unsure,
            "hand": self._hand(state, player),
            "held": state.hand(player).exact,
            "badge": badge and {"words": self._words(f"badge_{badge}"), "icon": _BADGE_ICONS[badge]},
            "rulings": [
                {
                    "words": self._words(f"ruling_{each.slip}", rank=each.rank),
                    "in_full": self._labels.said(*retelling.about_a_ruling(each)),
                }
                for each in rulings_in(position.log)
                if each.player == player
            ],
            "books": books,
            "button": fixes and self._button(fixes.seat(player)),
            "score_button": self._button(fixes.score(player)) if fixes and player in state.seated else None,
        }

    def _hand(self, state: State, player: str) -> str:
        hand = state.hand(player)
        if state.is_out(player) and not state.over:
            return self._words("out")
        return self._words("hand", count=hand.exact, cards=_count(hand))

    def _book(self, position: Position, place: int, book: Book) -> Json:
        belief, fixes, scores = position.belief, self._fixes, place not in position.state.unscored
        is_unsure = is_among(book, belief.unheard) or float(belief.odds_of(book)) < SURE_OF_THE_OWNER
        name = self._words("unscored" if not scores else "unsure_book" if is_unsure else "book", rank=book.rank)
        entry = fixes and fixes.entry_of(book)
        return {
            "card": self._pictures.card(self._top_cards.get(place, Face(book.rank or UNNAMED))) | {"name": name},
            "scores": scores,
            "is_unsure": is_unsure,
            "button": fixes and self._button(fixes.move(entry) if entry else fixes.score(book.player)),
        }

    def _badge(self, position: Position, player: str) -> str | None:
        state, question = position.state, position.talk.question
        if isinstance(question, HowManyBooks):
            return "counting" if player == question.player else None
        if state.over:
            return "winner" if player in self.winners else None
        if self.fisher:
            return "fishing" if player == self.fisher else None
        if state.ask and player == state.ask.target:
            return "answering"
        return "turn" if player == state.turn else None

    def _words(self, key: str, **about: Topic) -> str:
        return self._labels.words(f"board_{key}", **about)


def _count(span: Span) -> str:
    return str(span.low) if span.exact is not None else f"{span.low}\u2013{span.high}"
