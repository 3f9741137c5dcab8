"""All that can be done just now, as a menu: for the board's buttons, and for the arrow keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.game.fold import counts_that_fit
from assistant.game.rules import CARDS_IN_A_RANK, SUITS
from assistant.game.state import State
from assistant.language.intents import Intent, Player
from assistant.language.pack import LanguagePack
from assistant.language.phrasebook import Phrasebook, Topic, line
from assistant.referee.host import Host, Hosting
from assistant.referee.setup.plan import DEFAULT_PRESET
from assistant.referee.step import Step

_QUESTIONS = ("whose_turn", "score", "catch_up", "last_moves", "in_play", "cards_left", "hand_size", "rules")
_SETTINGS = ("slower", "faster", "louder", "quieter", "say_less", "say_more", "voice_off", "voice_on")
_SLIPS = ("withheld", "dishonest_ask", "out_of_turn", "unshown_book")
_PRESETS = (DEFAULT_PRESET, "ocean", "pairs")


@dataclass(frozen=True)
class Choice:
    """It has a meaning, or words to be heard, or more choices."""

    label: str
    meant: Intent | None = None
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
            return (self._plain("carry_on"),)
        if referee and referee.mode == "confirming_stop":
            return (self._plain("yes"), self._plain("no"))
        if self._step.lesson:
            now = self._for_a_lesson()
        elif self._step.state and referee:
            now = self._in_play(self._step.state)
        else:
            now = self._sitting_down()
        return (*now, *self._standing())

    def _for_a_lesson(self) -> Iterator[Choice]:
        for words, rank in self._step.offers:
            yield Choice(words.rstrip("."), rank=rank, words=words)

    def _sitting_down(self) -> Iterator[Choice]:
        listening, names = self._host.context.listening, self._step.players
        if listening == "yes_no" or self._step.expects == "yes_no":
            yield from (self._plain("yes"), self._plain("no"))
        elif listening == "names" and isinstance(self._host, Host):
            seats = self._pack.words.names.seats
            for count in range(2, len(seats) + 1):
                meant = Intent("players", players=tuple(map(Player, seats[:count])))
                yield Choice(self._label("players", players=tuple(seats[:count])), meant)
        elif listening == "names":
            name = self._pack.words.names.stand_in
            yield Choice(name, Intent("players", players=(Player(name),)))
        elif listening == "player":
            yield from self._players("player", names)
        elif listening == "rank":
            yield self._group(
                "who_deals",
                [Choice(name, Intent("deals", name), words=self._label("deals", player=name)) for name in names],
            )
            yield self._group("drew", self._ranks(Intent("rank"), self._step.rules.deck, "rank"))
        elif listening == "pictures":
            yield self._plain("never_mind")
        else:
            yield self._plain("ready")
        if names and listening in ("rank", "setup"):
            yield self._plain("dealt")
            yield self._presets()

    def _in_play(self, state: State) -> Iterator[Choice]:
        expects, ranks = self._step.expects, [rank for rank in state.rules.deck if state.in_play(rank)]
        question = self._host.referee.position.talk.question if self._host.referee else None
        if question:
            yield from self._answers(state, ranks)
            if question.kind in ("heard", "slip"):
                yield from (self._plain("why"), self._plain("let_it_go"))
            if question.kind != "play_again":
                yield self._plain("never_mind")
        elif self._step.continues and self._is_practice:
            return
        elif expects == "reply":
            yield self._plain("go_fish")
            if self._is_practice:
                yield self._plain("give")
                return
            for count in counts_that_fit(state) or [1]:
                yield Choice(self._label("give_count", count=count), Intent("give", count=count))
        elif expects == "ask":
            if state.drawer and not self._is_practice and state.exchange and not state.exchange.lucky:
                is_waiting = bool(self._host.referee and self._host.referee.position.talk.waiting_for_draw)
                yield from [self._plain("miss")] * is_waiting
                yield self._plain("lucky")
            yield from self._asks(state, ranks)
        if not self._is_practice and ranks and not question:
            owners = [Choice(name, choices=self._ranks(Intent("book", name), ranks, "book")) for name in state.seated]
            yield self._group(
                "lay", sorted(owners, key=lambda each: not (state.exchange and each.label == state.exchange.ask.asker))
            )

    def _answers(self, state: State, ranks: Sequence[str]) -> Sequence[Choice]:
        match self._step.expects:
            case "rank":
                return self._ranks(Intent("rank"), ranks, "rank")
            case "suit":
                return [
                    Choice(self._pack.words.suits[suit][0].capitalize(), Intent("suit", suit=suit)) for suit in SUITS
                ]
            case "player":
                return self._players("player", state.seated)
            case "count":
                return [
                    Choice(self._label("count", count=n), Intent("count", count=n)) for n in range(1, CARDS_IN_A_RANK)
                ]
        return [self._plain("yes"), self._plain("no")]

    def _asks(self, state: State, ranks: Sequence[str]) -> Iterator[Choice]:
        held = [rank for rank in ranks if rank in (self._step.cards or ranks)]
        for name in state.who_can_be_asked_by(state.possible_turns[0]):
            asks = self._ranks(Intent("ask", name), held, "ask")
            if self._is_practice and len(state.players) == 2:
                yield from asks
            else:
                yield Choice(self._label("ask_player", player=name), choices=asks)

    def _standing(self) -> Iterator[Choice]:
        state, is_a_game = self._step.state, self._step.state is not None
        more = [self._plain(name) for name in _QUESTIONS if is_a_game]
        more += [Choice(self._label("who_has_books"), Intent("score", topic="books"))] * is_a_game
        more.append(self._group("settings", [self._plain(name) for name in _SETTINGS]))
        if state and self._is_practice:
            opponents = [Choice(self._label("opponents", count=n), Intent("opponents", count=n)) for n in range(1, 5)]
            more.append(
                self._group(
                    "opponents_menu", [self._plain("easier"), self._plain("harder"), *opponents, self._presets()]
                )
            )
        elif state:
            more.append(self._group("put_right", self._corrections(state)))
        standing = [
            *[self._plain("my_hand")] * (is_a_game and (self._has_a_hand or self._is_practice)),
            self._plain("skip") if self._step.lesson else self._plain("undo"),
            self._plain("repeat"),
            Choice(self._label("help"), Intent("help", topic="next")),
            self._group("more", [*more, self._plain("pause"), self._plain("stop")]),
        ]
        return (Choice(each.label, each.meant, each.choices, is_standing=True) for each in standing)

    def _corrections(self, state: State) -> list[Choice]:
        def for_each(name: str, key: str, meant: Intent) -> Choice:
            players = [
                Choice(each, Intent(**{**vars(meant), "player": each}), words=self._label(key, player=each))
                for each in state.seated
            ]
            return self._group(name, players)

        slips = [for_each(f"report_{slip}", f"reported_{slip}", Intent("report", slip=slip)) for slip in _SLIPS]  # type: ignore[arg-type]
        return [
            for_each("whose_turn_menu", "turn_is", Intent("turn_is")),
            for_each("out_of_cards", "hand_is", Intent("hand_is", count=0)),
            Choice(self._label("stock_is"), Intent("stock_is", count=0)),
            for_each("leaving", "leave", Intent("leave")),
            *slips,
            *[self._plain("rescan")] * self._has_a_hand,
        ]

    def _presets(self) -> Choice:
        return self._group("game", [Choice(name.capitalize(), Intent("preset", text=name)) for name in _PRESETS])

    def _ranks(self, meant: Intent, ranks: Sequence[str], key: str) -> tuple[Choice, ...]:
        def one(rank: str) -> Choice:
            said = Intent(meant.name, meant.player, rank)
            label, words = self._label("rank", rank=rank), self._label(key, player=meant.player, rank=rank)
            return Choice(label, said, rank=rank, words=words)

        return tuple(map(one, ranks))

    @staticmethod
    def _players(name: str, players: Sequence[str]) -> list[Choice]:
        return [Choice(player, Intent(name, player)) for player in players]

    def _plain(self, name: str) -> Choice:
        return Choice(self._label(name), Intent(name))

    def _group(self, key: str, choices: Sequence[Choice]) -> Choice:
        return Choice(self._label(key), choices=tuple(choices))

    def _label(self, key: str, **about: Topic) -> str:
        return self._phrasebook.words_for(line(f"button_{key}", **about), self._step.rules)
