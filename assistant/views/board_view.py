"""What the board draws for a step. It is given only what the whole table may know, so it can show nothing private."""

from collections.abc import Callable, Iterator

import segno

from assistant.game.events import Ask, Book, Give, GoFish, Lucky, Restore
from assistant.game.log import Log
from assistant.game.state import State
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.lines import Topic
from assistant.messages.steps import Step
from assistant.referee.interruptions import Mode
from assistant.referee.position import Position
from assistant.referee.questions.count_up import HowManyBooks
from assistant.referee.replies import wording
from assistant.views.menus.putting_right import PuttingRight
from assistant.views.pictures import Pictures
from assistant.views.report import Json
from assistant.views.seats import Seats

# Below these odds, a turn is shown as a guess.
SURE_OF_THE_TURN = 0.8
MOVES_SHOWN = 4


class BoardView:
    def __init__(
        self,
        step: Step,
        position: Position | None,
        labels: Labels,
        pictures: Pictures,
        button: Callable[[Choice], Json],
        *,
        is_done: bool,
    ) -> None:
        """`button` makes one that can be pressed."""
        self._step, self._position, self._labels, self._pictures = step, position, labels, pictures
        self._button, self._is_done = button, is_done
        is_real = position is not None and step.cards is None and position.mode is Mode.PLAYING
        self._fixes = PuttingRight(position, labels) if position and is_real else None
        self._seats = Seats(step, position, labels, pictures, self._fixes, button)

    def as_json(self) -> Json:
        step, state, fixes = self._step, self._step.state, self._fixes
        ask = state.ask if state and not step.is_score_in_doubt else None
        has_a_turn = fixes and state and not state.over
        return {
            "screen": self._screen,
            "headline": self.headline,
            "standing": self._standing,
            "characters": self._pictures.characters(self._in_the_headline),
            "wanted": self._pictures.card(Face(ask.rank, ask.suit)) if ask and ask.rank else None,
            "is_unsure": self._is_turn_in_doubt,
            "turn_button": self._button(fixes.turn()) if fixes and has_a_turn else None,
            "moves_button": self._button(fixes.moves())
            if fixes and self._position and self._position.log.length
            else None,
            "seats": self._seats.as_json(),
            "stock": self._seats.stock(),
            "moves": list(self._moves())[::-1],
            "cards": [self._pictures.card(each) for each in step.cards or ()],
            "lesson": self._lesson(),
            "page": self._page(),
            "is_won": bool(self._seats.winners),
        }

    @property
    def headline(self) -> str:
        step, state, position = self._step, self._step.state, self._position
        if step.page:
            return step.page.title
        if position and position.mode in (Mode.PAUSED, Mode.STOPPED):
            return self._words("paused" if position.mode is Mode.PAUSED else "stopped")
        if position and position.mode is Mode.CONFIRMING_STOP:
            return self._words("stopping")
        if step.lesson:
            return self._words("lesson", title=step.lesson.title)
        if state is None:
            return self._words("stopped" if self._is_done else "sitting_down")
        if self._screen == "counting":
            return self._words("counting_up", player=self._in_the_headline[0])
        if winners := self._seats.winners:
            return self._words("won", players=tuple(winners), count=len(winners))
        return self._words("last_books") if state.over else self._about_the_turn(state)

    @property
    def _standing(self) -> str:
        """For the caption after a move that got no reply."""
        position = self._position
        return self._labels.said(*wording.standing(position)) if position and self._screen == "game" else ""

    def _about_the_turn(self, state: State) -> str:
        if (ask := state.ask) and ask.rank:
            key = "asks" if ask.target else "asks_anyone"
            words = self._words(key, asker=ask.asker, player=ask.target, rank=ask.rank, suit=ask.suit)
        elif self._seats.fisher:
            words = self._words("fishing", player=self._seats.fisher)
        else:
            words = self._words("turn", player=state.turn)
        return self._words("unsure", text=words) if self._is_turn_in_doubt else words

    @property
    def _screen(self) -> str:
        step, position = self._step, self._position
        if step.page or step.lesson:
            return "page" if step.page else "lesson"
        if position and isinstance(position.talk.question, HowManyBooks):
            return "counting"
        return "sitting_down" if step.state is None else "game" if step.cards is None else "practice"

    @property
    def _in_the_headline(self) -> list[str]:
        step, state, question = self._step, self._step.state, self._position and self._position.talk.question
        if isinstance(question, HowManyBooks):
            return [question.player]
        if state is None:
            return list(step.players[:1]) if step.lesson or step.page else []
        return self._seats.winners or list(filter(None, [self._seats.fisher or state.turn]))

    @property
    def _is_turn_in_doubt(self) -> bool:
        position = self._position
        if position is None or position.state.over or self._screen != "game":
            return False
        return float(position.belief.turn_odds) < SURE_OF_THE_TURN

    def _moves(self) -> Iterator[Json]:
        """The latest few in which cards travel, newest first. A place of None is the stock, or anyone."""
        entries = self._position.log.entries_after(self._position.log.length - MOVES_SHOWN) if self._position else []
        for entry in reversed(entries):
            if travel := self._travel(entry):
                kind, giver, taker, cards = travel
                faces = [each and self._pictures.card(each) for each in cards]
                yield {
                    "number": entry.length,
                    "kind": kind,
                    "from": giver,
                    "to": taker,
                    "cards": faces,
                    "is_unsure": entry.is_unheard,
                }

    def _travel(self, entry: Log) -> tuple[str, str | None, str | None, list[Face | None]] | None:
        """A card of None is face down."""
        state = entry.state
        ask = state.exchange.ask if state.exchange else Ask("", None, None)
        wanted = Face(ask.rank, ask.suit) if ask.rank else None
        is_mine = self._position and entry is self._position.log and ask.asker == state.players[0]
        new: list[Face | None] = [
            each._replace(is_new=False) for each in self._step.cards or () if each.is_new and is_mine
        ]
        seen: list[Face | None] = [
            face for faces in self._step.shown[entry.length - 1 : entry.length] for face in faces
        ]
        match entry.event:
            case Ask():
                return "ask", ask.asker, ask.target, [wanted]
            case Give(count) if state.exchange:
                return "give", ask.target, ask.asker, seen or [wanted] * (count or 1)
            case GoFish() if state.exchange:
                return "fish", None, ask.asker, (new[:1] or [None]) if state.drawer else []
            case Lucky() if state.exchange:
                return "lucky", None, ask.asker, seen or [wanted]
            case Book(player, rank):
                return "book", None, player, seen or list(self._pictures.whole_book(rank))
            case Restore(giver, taker, rank, count):
                return "give", giver, taker, [Face(rank)] * (count or 1)
        return None

    def _lesson(self) -> Json | None:
        lesson, scene, pictures = self._step.lesson, self._step.scene, self._pictures
        if not (lesson and scene):
            return None
        return {
            "step": lesson.step,
            "steps": lesson.steps,
            "words": self._words("progress", step=str(lesson.step), steps=str(lesson.steps)),
            "things": scene.things,
            "asker": scene.asker and pictures.characters([scene.asker])[0],
            "wanted": scene.wanted and pictures.card(scene.wanted),
            "wanted_thing": scene.wanted_thing,
            "scores": [{"character": pictures.characters([name])[0], "score": score} for name, score in scene.scores],
        }

    def _page(self) -> Json | None:
        if (page := self._step.page) is None:
            return None
        return {"name": page.name, "notes": page.notes, "square": page.address and _square(page.address)}

    def _words(self, key: str, **about: Topic) -> str:
        return self._labels.words(f"board_{key}", **about)


def _square(address: str) -> str:
    return segno.make(address, micro=False).svg_data_uri(light="#fff", omitsize=True)
