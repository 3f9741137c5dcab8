"""What the player of a practice game is told when it is their go, and if they then say nothing."""

from assistant.activities.teaching.attempts import Rung
from assistant.activities.teaching.practice import narration
from assistant.activities.teaching.practice.cards import matching
from assistant.activities.teaching.practice.game import PracticeGame
from assistant.activities.teaching.practice.opponents import wanted_things
from assistant.activities.teaching.progress import FADED
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Asking, Giving, Refusing
from assistant.referee.queries.moments import just_refused, someone_to_ask


def their_go(game: PracticeGame, level: int, *, with_an_example: bool) -> list[Line]:
    """Nobody can be expected to keep a hand in their head, so it is read out at each new turn."""
    state, exchange = game.state, game.state.exchange
    if state.ask:
        return game.how_to_answer(state.ask)[: 2 if level == 0 else level < FADED]
    if exchange and exchange.ask.asker == game.me and not state.draws_into_empty_hand and not exchange.books:
        return [line("practice_again")]
    refill = [line("practice_you_refill", count=len(game.hand))] if state.draws_into_empty_hand else []
    turn = [*refill, *narration.hand_lines(game.hand, state), line("practice_your_turn", player=game.me)]
    return [*turn, example(game)] if with_an_example or level == 0 else turn


def after_a_silence(game: PracticeGame, rung: Rung | None) -> list[Line]:
    if rung in ("nudge", "words"):
        return nudge(game) if rung == "nudge" else words_to_say(game)
    return [line("resting")] if rung else []


def nudge(game: PracticeGame) -> list[Line]:
    if ask := game.state.ask:
        return game.question() or [*standing(game), narration.holding(game.hand, ask)]
    return game.question() or [*narration.hand_lines(game.hand, game.state), line("nudge_ask", player=game.me)]


def words_to_say(game: PracticeGame) -> list[Line]:
    if question := game.question():
        return [*question, line(f"words_{game.referee.position.expects}")]
    return game.how_to_answer(game.state.ask) if game.state.ask else [example(game)]


def standing(game: PracticeGame) -> list[Line]:
    if (ask := game.state.ask) and game.awaits_an_answer:
        return [narration.asking(ask, game.state, game.me)]
    return [line("practice_ask_first")] if game.awaits_an_ask else []


def example(game: PracticeGame) -> Line:
    ask = ask_to_try(game)
    return line("practice_example", other=ask.player, rank=ask.rank, suit=ask.suit)


def move_to_make(game: PracticeGame) -> Meaning | None:
    if (ask := game.state.ask) and game.awaits_an_answer:
        return Giving() if matching(game.hand, ask) else Refusing()
    return ask_to_try(game) if game.awaits_an_ask else None


def ask_to_try(game: PracticeGame) -> Asking:
    """It changes as the game goes on, so a child who only ever repeats it still gets to the end."""
    things, state = wanted_things(game.hand, game.state), game.state
    others = [each for each in state.who_can_be_asked_by(game.me) if state.hand(each).high]
    choices = [(other, thing) for other in others or [someone_to_ask(state, game.me)] for thing in things]
    asks = [entry.event for entry in game.log.entries_after(0) if entry.event and entry.event.kind == "ask"]
    last_tried = {(ask.target, (ask.rank, ask.suit)): at for at, ask in enumerate(asks) if ask.asker == game.me}
    refused = just_refused(game.log, game.me)
    other, (rank, suit) = min(choices, key=lambda choice: (choice[1][0] == refused, last_tried.get(choice, -1)))
    return Asking(other, rank, suit)
