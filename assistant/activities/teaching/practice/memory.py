"""What a listener could know about the hands, from the public log alone."""

from dataclasses import dataclass, field

from assistant.game.events import Ask, Book, Give, GoFish, Lucky
from assistant.game.log import Log
from assistant.game.state import State

# What can be asked for: a rank, with a suit only where the rules want one.
Thing = tuple[str, str | None]


@dataclass
class KnownHand:
    shown: list[Thing] = field(default_factory=list)
    # For each other card, oldest first, what it is known not to be.
    unseen: list[frozenset[Thing]] = field(default_factory=list)
    # Ranks that have been asked for by suit, which shows that some card of that rank is held.
    wanted: set[str] = field(default_factory=set)

    def grow_to(self, count: int) -> None:
        self.unseen += [frozenset()] * (count - len(self.shown) - len(self.unseen))

    def rule_out(self, thing: Thing) -> None:
        self.unseen = [each | {thing} for each in self.unseen]

    def reveal(self, thing: Thing, count: int) -> None:
        """Taking the oldest card that it could be leaves nothing ruled out that shouldn't be."""
        while self.shown.count(thing) < count:
            if self.unseen:
                self.unseen.pop(next((at for at, each in enumerate(self.unseen) if thing not in each), -1))
            self.shown.append(thing)

    def lose(self, thing: Thing, count: int) -> None:
        self.reveal(thing, count)
        for _ in range(count):
            self.shown.remove(thing)

    def lay(self, rank: str, count: int) -> None:
        shown = [thing for thing in self.shown if thing[0] == rank][:count]
        for thing in shown:
            self.shown.remove(thing)
        self.lose((rank, None), count - len(shown))
        self.wanted.discard(rank)


def recalled(log: Log, asks: int | None = None) -> dict[str, KnownHand]:
    """From the last so many asks, or from the whole game."""
    entries = log.entries_after(0)
    if asks is not None:
        starts = [at for at, entry in enumerate(entries) if isinstance(entry.event, Ask)][::-1][:asks]
        entries = entries[starts[-1] :] if starts else []
    hands = {player: KnownHand() for player in log.state.players}
    for entry in entries:
        if entry.before:
            _note(hands, entry, entry.before.state)
    for player, hand in hands.items():
        hand.grow_to(log.state.hand(player).high)
    return hands


def _note(hands: dict[str, KnownHand], entry: Log, before: State) -> None:
    event, exchange = entry.event, entry.state.exchange
    if isinstance(event, Book) and event.rank:
        hands[event.player].grow_to(before.hand_before_drawing(event.player).high)
        hands[event.player].lay(event.rank, before.rules.book_size_of(event.rank))
    if not (exchange and exchange.ask.rank and exchange.ask.target):
        return
    ask, thing = exchange.ask, (exchange.ask.rank, exchange.ask.suit)
    asker, target = hands[ask.asker], hands[exchange.ask.target]
    match event:
        case Ask():
            asker.grow_to(entry.state.hand(ask.asker).high)
            target.grow_to(entry.state.hand(exchange.ask.target).high)
            if ask.suit:
                asker.wanted.add(thing[0])
                asker.rule_out(thing)
            else:
                asker.reveal(thing, 1)
        case Give(count):
            target.lose(thing, count or 1)
            target.rule_out(thing)
            asker.shown += [thing] * (count or 1)
        case GoFish():
            target.rule_out(thing)
            if entry.state.drawer:
                # A lucky card would have been shown.
                asker.unseen.append(frozenset({thing} if before.rules.lucky_draw_asks_again else ()))
        case Lucky() if asker.unseen:
            asker.unseen.pop()
            asker.shown.append(thing)
