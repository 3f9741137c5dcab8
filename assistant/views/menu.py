"""All that can be done just now, as a menu: for the board's buttons, and for the arrow keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.activities.setup.plan import DEFAULT_PRESET
from assistant.activities.table_game import Host, Hosting
from assistant.game.events import Slip
from assistant.game.fold import counts_that_fit
from assistant.game.state import State
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook
from assistant.messages.kinds import Meaning
from assistant.messages.lines import Topic, line
from assistant.messages.meanings import (
    Adjustment,
    Asking,
    BareName,
    BareRank,
    BareSuit,
    Control,
    Deals,
    Dealt,
    Ending,
    Giving,
    GotIt,
    HandHas,
    HandSize,
    Help,
    InPlay,
    Joining,
    LastMoves,
    Laying,
    Leaving,
    Missed,
    MyHand,
    No,
    Opponents,
    Player,
    PlayerList,
    Preset,
    Query,
    Ready,
    Refusing,
    Report,
    Score,
    Skip,
    StockHas,
    TurnOf,
    WhoseTurn,
    Yes,
)
from assistant.messages.steps import Step
from assistant.referee.interruptions import Mode

_QUESTIONS: tuple[Meaning, ...] = (
    WhoseTurn(),
    Score(),
    Query.CATCH_UP,
    LastMoves(),
    InPlay(),
    Query.CARDS_LEFT,
    HandSize(),
    Query.RULES,
)
_SETTINGS: tuple[Meaning, ...] = (
    Adjustment.SLOWER,
    Adjustment.FASTER,
    Adjustment.LOUDER,
    Adjustment.QUIETER,
    Adjustment.SAY_LESS,
    Adjustment.SAY_MORE,
    Adjustment.KEEP_SCORE,
    Adjustment.VOICE_OFF,
    Adjustment.VOICE_ON,
)
_ENDINGS = (Ending.COUNT_UP, Ending.LAST_ROUND, Ending.GAME_OVER, Ending.NEW_GAME)
_SLIPS: tuple[Slip, ...] = ("withheld", "dishonest_ask", "out_of_turn", "unshown_book")
_PRESETS = (DEFAULT_PRESET, "ocean", "pairs")


@dataclass(frozen=True)
class Choice:
    """It has a meaning, or words to be heard, or more choices."""

    label: str
    meant: Meaning | None = None
    choices: tuple["Choice", ...] = ()
    # A card to draw on its button.
    rank: str | None = None
    # What it stands for in the captions, if its label isn't enough.
    words: str = ""
    # Always there, and so shown apart from what is wanted now.
    is_standing: bool = False


class Menu:
    def __init__(self, step: Step, host: Hosting, pack: LanguagePack, *, has_a_hand: bool) -> None:
        self._step, self._host, self._pack, self._phrasebook = step, host, pack, Phrasebook(pack)
        self._has_a_hand, self._is_practice = has_a_hand, step.state is not None and step.cards is not None

    def choices(self) -> tuple[Choice, ...]:
        if self._host.is_done:
            return ()
        referee, context = self._host.referee, self._host.context
        if context.listening == "paused" or (self._step.expects == "nothing" and self._step.lesson):
            return (self._plain(Control.CARRY_ON),)
        if referee and referee.mode is Mode.CONFIRMING_STOP:
            return (self._plain(Yes()), self._plain(No()))
        if self._step.lesson:
            now = self._for_a_lesson()
        elif self._step.state and referee:
            now = self._in_play(self._step.state)
        else:
            now = self._sitting_down()
        return (*now, *self._standing())

    def answers(self, expects: str) -> tuple[Choice, ...]:
        """To a question that is no part of the game."""
        if expects == "pictures":
            return Choice(self._label("thats_all"), Ready()), self._plain(Control.UNDO)
        names = (Choice(name, BareName(name)) for name in self._step.players)
        return (
            (*names, self._plain(Control.NEVER_MIND))
            if expects == "player"
            else (self._plain(Yes()), self._plain(No()))
        )

    def _for_a_lesson(self) -> Iterator[Choice]:
        for words, rank in self._step.offers:
            yield Choice(words.rstrip("."), rank=rank, words=words)

    def _sitting_down(self) -> Iterator[Choice]:
        listening, names = self._host.context.listening, self._step.players
        if listening == "yes_no" or self._step.expects == "yes_no":
            yield from (self._plain(Yes()), self._plain(No()))
        elif listening == "names" and isinstance(self._host, Host):
            seats = self._pack.words.names.seats
            for count in range(2, len(seats) + 1):
                meant = PlayerList(players=tuple(map(Player, seats[:count])))
                yield Choice(self._label("players", players=tuple(seats[:count])), meant)
        elif listening == "names":
            name = self._pack.words.names.stand_in
            yield Choice(name, PlayerList(players=(Player(name),)))
        elif listening == "player":
            yield from (Choice(name, BareName(name)) for name in names)
        elif listening == "rank":
            yield self._group(
                "who_deals", [Choice(name, Deals(name), words=self._label("deals", player=name)) for name in names]
            )
            yield self._group("drew", self._ranks(BareRank(), self._step.rules.deck, "rank"))
        elif listening == "pictures":
            yield self._plain(Control.NEVER_MIND)
        else:
            yield self._plain(Ready())
        if names and listening in ("rank", "setup"):
            yield self._plain(Dealt())
            yield self._presets()

    def _in_play(self, state: State) -> Iterator[Choice]:
        expects, ranks = self._step.expects, [rank for rank in state.rules.deck if state.in_play(rank)]
        question = self._host.referee.position.talk.question if self._host.referee else None
        if question:
            yield from map(self._answer, question.buttons(state))
            if not question.follows_the_result:
                yield self._plain(Control.NEVER_MIND)
        elif self._step.continues and self._is_practice:
            return
        elif expects == "reply":
            yield self._plain(Refusing())
            if self._is_practice:
                yield self._plain(Giving())
                return
            for count in counts_that_fit(state) or [1]:
                yield Choice(self._label("give_count", count=count), Giving(count=count))
        elif expects == "ask":
            if state.drawer and not self._is_practice and state.exchange and not state.exchange.lucky:
                is_waiting = bool(self._host.referee and self._host.referee.position.talk.is_drawing)
                yield from [self._plain(Missed())] * is_waiting
                yield self._plain(GotIt())
            yield from self._asks(state, ranks)
        if not self._is_practice and ranks and not question:
            owners = [Choice(name, choices=self._ranks(Laying(name), ranks, "book")) for name in state.seated]
            yield self._group(
                "lay", sorted(owners, key=lambda each: not (state.exchange and each.label == state.exchange.ask.asker))
            )

    def _answer(self, meant: Meaning) -> Choice:
        match meant:
            case BareRank(rank=str(rank)):
                return self._ranks(meant, [rank], "rank")[0]
            case BareSuit(suit=str(suit)):
                return Choice(self._pack.words.suits[suit][0].capitalize(), meant)
            case BareName(player=str(player)):
                return Choice(player, meant)
        return Choice(self._label(meant.intent, count=meant.count), meant)

    def _asks(self, state: State, ranks: Sequence[str]) -> Iterator[Choice]:
        held = [rank for rank in ranks if rank in (self._step.cards or ranks)]
        for name in state.who_can_be_asked_by(state.possible_turns[0]):
            asks = self._ranks(Asking(name), held, "ask")
            if self._is_practice and len(state.players) == 2:
                yield from asks
            else:
                yield Choice(self._label("ask_player", player=name), choices=asks)

    def _standing(self) -> Iterator[Choice]:
        state, is_a_game = self._step.state, self._step.state is not None
        more = [self._plain(name) for name in _QUESTIONS if is_a_game]
        more += [Choice(self._label("who_has_books"), Score(topic="books"))] * is_a_game
        more.append(self._group("settings", [self._plain(name) for name in _SETTINGS]))
        if state and self._is_practice:
            opponents = [Choice(self._label("opponents", count=n), Opponents(count=n)) for n in range(1, 5)]
            more.append(
                self._group(
                    "opponents_menu",
                    [self._plain(Control.EASIER), self._plain(Control.HARDER), *opponents, self._presets()],
                )
            )
        elif state:
            more.append(self._group("put_right", self._corrections(state)))
            more.append(self._group("the_end", [self._plain(each) for each in _ENDINGS]))
        standing = [
            *[self._plain(MyHand())] * (is_a_game and (self._has_a_hand or self._is_practice)),
            self._plain(Skip()) if self._step.lesson else self._plain(Control.UNDO),
            self._plain(Control.REPEAT),
            Choice(self._label("help"), Help(topic="next")),
            self._group("more", [*more, self._plain(Control.PAUSE), self._plain(Control.STOP)]),
        ]
        return (Choice(each.label, each.meant, each.choices, is_standing=True) for each in standing)

    def _corrections(self, state: State) -> list[Choice]:
        def for_each(name: str, key: str, meant: Meaning) -> Choice:
            players = [
                Choice(each, meant.with_parts(player=each), words=self._label(key, player=each))
                for each in state.seated
            ]
            return self._group(name, players)

        gone = (player for player in state.players if player not in state.seated)
        back = [Choice(each, Joining(each), words=self._label("join", player=each)) for each in gone]
        slips = [for_each(f"report_{slip}", f"reported_{slip}", Report(slip=slip)) for slip in _SLIPS]
        return [
            for_each("whose_turn_menu", "turn_is", TurnOf()),
            for_each("out_of_cards", "hand_is", HandHas(count=0)),
            Choice(self._label("stock_is"), StockHas(count=0)),
            for_each("leaving", "leave", Leaving()),
            *([self._group("coming_back", back)] if back else []),
            *slips,
            *[self._plain(Control.READ_MY_HAND_AGAIN)] * self._has_a_hand,
        ]

    def _presets(self) -> Choice:
        return self._group("game", [Choice(name.capitalize(), Preset(text=name)) for name in _PRESETS])

    def _ranks(self, meant: Meaning, ranks: Sequence[str], key: str) -> tuple[Choice, ...]:
        def one(rank: str) -> Choice:
            said = meant.with_parts(rank=rank)
            label, words = self._label("rank", rank=rank), self._label(key, player=meant.player, rank=rank)
            return Choice(label, said, rank=rank, words=words)

        return tuple(map(one, ranks))

    def _plain(self, meant: Meaning) -> Choice:
        return Choice(self._label(meant.intent), meant)

    def _group(self, key: str, choices: Sequence[Choice]) -> Choice:
        return Choice(self._label(key), choices=tuple(choices))

    def _label(self, key: str, **about: Topic) -> str:
        return self._phrasebook.words_for(line(f"button_{key}", **about), self._step.rules)
