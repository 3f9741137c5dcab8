"""Ways to put a real game right. Each is made only when it is opened, since there is one for every move."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from assistant.game.events import Ask, Book, Give, GoFish, Slip
from assistant.game.log import Log
from assistant.language.labels import Labels
from assistant.messages.choices import Choice, Face
from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Amendment,
    BooksHeld,
    HandHas,
    Joining,
    Laying,
    Leaving,
    Report,
    StockHas,
    TurnOf,
)
from assistant.referee.position import Position
from assistant.referee.replies import retelling


class PuttingRight:
    def __init__(self, position: Position, labels: Labels) -> None:
        self._log, self._state, self._labels = position.log, position.state, labels

    def anything(self) -> Iterator[Choice]:
        labels, seated = self._labels, self._state.seated
        if self._log.length:
            yield self.moves()
        yield self.turn()
        yield labels.group("scores", [replace(self.score(each), players=(each,)) for each in seated], icon="star")
        yield self._for_each("out_of_cards", "hand_is", HandHas(count=0), "fan")
        yield labels.choice("stock_is", StockHas(count=0), icon="stock")
        yield self._for_each("leaving", "leave", Leaving(), "wave")
        if gone := [each for each in self._state.players if each not in seated]:
            yield labels.group("coming_back", labels.players(Joining(), gone, "join"), icon="plus")
        yield from (self._slip_about_a_card(slip) for slip in ("withheld", "dishonest_ask"))
        for slip in ("out_of_turn", "unshown_book"):
            yield self._for_each(f"report_{slip}", f"reported_{slip}", Report().with_parts(slip=slip), "flag")

    def turn(self) -> Choice:
        """It overrules the referee, so an ask that is waiting is dropped, and not taken as answered."""
        return self._for_each("whose_turn_menu", "turn_is", TurnOf(lead="no"), "turns")

    def score(self, player: str) -> Choice:
        counts = partial(self._labels.counts, BooksHeld(player), range(self._state.rules.books_in_the_deck + 1))
        return Choice(self._labels.label("score_of", player=player), later=counts, icon="star")

    def seat(self, player: str) -> Choice:
        return Choice(player, later=lambda: tuple(self._about_a_player(player)), players=(player,))

    def moves(self) -> Choice:
        def latest_first() -> tuple[Choice, ...]:
            return tuple(self.move(entry) for entry in self._log.backwards())

        return Choice(self._labels.label("moves"), later=latest_first, icon="pencil")

    def move(self, entry: Log) -> Choice:
        event, labels = entry.event, self._labels
        label = labels.label("move", number=str(entry.length), text=labels.said(*retelling.retold(entry)))
        ask = entry.state.exchange.ask if entry.state.exchange else None
        rank = event.rank if isinstance(event, Ask | Book) else ask.rank if isinstance(event, Give) and ask else None
        icon = "question" if entry.is_unheard else None if rank else "rod" if isinstance(event, GoFish) else "list"
        changes = partial(self._changes, entry)
        return Choice(label, later=lambda: tuple(changes()), cards=(Face(rank),) if rank else (), icon=icon)

    def entry_of(self, book: Book) -> Log | None:
        """None for one that only a count has told of."""
        return self._log.latest(lambda event: event is book)

    def _about_a_player(self, player: str) -> Iterator[Choice]:
        labels, state = self._labels, self._state

        def about_them(key: str, meant: Meaning, icon: str) -> Choice:
            return Choice(labels.label(key, player=player), meant, icon=icon)

        if player not in state.seated:
            yield about_them("join", Joining(player), "plus")
            return
        if not state.over:
            yield about_them("turn_is", TurnOf(player, lead="no"), "turns")
        yield self.score(player)
        entries = (self.entry_of(book) for book in state.books if book.player == player)
        yield from (self.move(entry) for entry in entries if entry)
        if ranks := [rank for rank in state.rules.deck if state.in_play(rank)]:
            yield labels.group("missed_book", labels.ranks(Laying(player, late=True), ranks, "book"), icon="book")
        if not state.over:
            yield about_them("hand_is", HandHas(player, 0), "fan")
            yield about_them("leave", Leaving(player), "wave")

    def _changes(self, entry: Log) -> Iterator[Choice]:
        labels, state, it = self._labels, self._state, Amendment(move=entry.length)
        before = entry.before.state if entry.before else state
        match entry.event:
            case Ask(asker, target, rank):
                ranks = [each for each in state.rules.deck if each != rank and before.in_play(each)]
                yield labels.group("other_card", labels.ranks(it, ranks), icon="fan")
                if others := [each for each in before.seated if each not in (asker, target)]:
                    yield labels.group("other_target", labels.players(it, others), icon="bubble")
                askers = (each for each in before.seated if each != asker)
                named = [Choice(each, replace(it, asker=each), players=(each,)) for each in askers]
                yield labels.group("other_asker", named, icon="turns")
            case Give() | GoFish() if before.ask:
                given = entry.event.count if isinstance(entry.event, Give) else 0
                for count in (n for n in range(1, state.rules.cards_in_a_rank) if n != given):
                    yield labels.choice("was_a_catch", replace(it, count=count), count=count)
                if given != 0:
                    yield labels.choice("was_go_fish", replace(it, topic="go_fish"), icon="rod")
                if before.ask.target and before.ask.rank:
                    about = {"player": before.ask.target, "rank": before.ask.rank}
                    report = Report(slip="withheld", asker=before.ask.asker).with_parts(**about)
                    yield Choice(labels.label("reported_withheld", **about), report, icon="flag")
            case Book(player, rank):
                owners = labels.players(it, [each for each in state.players if each != player])
                yield labels.group("other_owner", owners, icon="give")
                if ranks := [each for each in state.rules.deck if each != rank and state.in_play(each)]:
                    yield labels.group("other_card", labels.ranks(it, ranks), icon="fan")
        if entry.clue or isinstance(entry.event, Book):
            yield labels.choice("never_happened", replace(it, topic="never_happened"), icon="cross")
        else:
            yield self.turn()

    def _slip_about_a_card(self, slip: Slip) -> Choice:
        """Each card that the player has been asked for, or has asked for, the latest first."""
        labels = self._labels

        def cards_for(player: str) -> tuple[Choice, ...]:
            asks = (each.event for each in self._log.backwards() if isinstance(each.event, Ask))
            ranks = [
                ask.rank for ask in asks if ask.rank and player == (ask.target if slip == "withheld" else ask.asker)
            ]
            report = Report(player, slip=slip)
            plain = Choice(labels.label(f"reported_{slip}", player=player), report, icon="flag")
            return labels.ranks(report, list(dict.fromkeys(ranks)), f"reported_{slip}") or (plain,)

        players = [Choice(each, later=partial(cards_for, each), players=(each,)) for each in self._state.seated]
        return labels.group(f"report_{slip}", players, icon="flag")

    def _for_each(self, name: str, key: str, meant: Meaning, icon: str) -> Choice:
        return self._labels.group(name, self._labels.players(meant, self._state.seated, key), icon=icon)
