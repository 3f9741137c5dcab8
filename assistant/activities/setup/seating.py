"""How far sitting down has got, and what the referee asks next."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.game.rules import MIN_PLAYERS, Rules
from assistant.messages.lines import Line, line
from assistant.messages.meanings import Player, Setting
from assistant.messages.observations import Listening

Stage = Literal[
    "same_table",
    "names",
    "finish_last_game",
    "young_child",
    "learner",
    "offer_pairs",
    "pictures",
    "draw",
    "who_deals",
    "cut",
    "deal",
    "who_starts",
    "ready",
    "resuming",
]

LISTENING: dict[Stage, Listening] = {
    "same_table": "yes_no",
    "names": "names",
    "finish_last_game": "yes_no",
    "young_child": "yes_no",
    "learner": "yes_no",
    "offer_pairs": "yes_no",
    "pictures": "pictures",
    "draw": "rank",
    "who_deals": "player",
    "who_starts": "player",
}


@dataclass(frozen=True)
class Table:
    """What is remembered from one evening to the next."""

    players: tuple[Player, ...] = ()
    # None until it has been asked.
    young_child: bool | None = None
    # Only if it was chosen aloud.
    preset: str | None = None
    # Options that were set aloud, on top of the preset.
    house_rules: tuple[tuple[str, Setting], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


@dataclass(frozen=True)
class Seating:
    stage: Stage
    table: Table
    # Those still in the draw for dealer, and the ranks that they have drawn so far.
    drawing: tuple[str, ...] = ()
    drawn: tuple[tuple[str, str], ...] = ()
    dealer: str | None = None
    first: str | None = None
    already_dealt: bool = False
    offered_nicknames: tuple[str, ...] = ()
    # The players who have been offered their unfinished game.
    offered_to: tuple[str, ...] = ()
    # Where to go back to once the pictures have been named.
    before_pictures: Stage | None = None
    # Those that have been named one at a time, so far.
    pictures: tuple[str, ...] = ()
    # The place of a speaker who has yet to give their own name, and the ages that have been mentioned.
    unnamed_seat: int | None = None
    ages: tuple[tuple[str, int], ...] = ()
    # Who goes first, if the table has said that and not who it is.
    starter: Literal["youngest", "oldest"] | None = None
    # While teaching: who is being asked about, and the answers so far.
    asking_about: str | None = None
    learning: tuple[tuple[str, bool], ...] = ()
    earlier: "Seating | None" = field(default=None, repr=False, compare=False)

    @property
    def is_naming(self) -> bool:
        return (self.before_pictures or self.stage) in ("same_table", "names")

    @property
    def is_seated(self) -> bool:
        return len(self.table.players) >= MIN_PLAYERS and self.unnamed_seat is None

    @property
    def next_to_draw(self) -> str | None:
        return next((player for player in self.drawing if player not in dict(self.drawn)), None)

    def beside(self, player: str, seats_to_the_left: int) -> str:
        names = self.table.names
        return names[(names.index(player) + seats_to_the_left) % len(names)]

    def prompt(self, rules: Rules) -> Line:
        names = self.table.names
        match self.stage:
            case "same_table":
                return line("same_table", players=names)
            case "names" if self.unnamed_seat is not None:
                return line("your_name_too")
            case "names":
                return line("who_else", player=names[0]) if len(names) == 1 else line("who_is_playing")
            case "learner":
                return line("learner", player=self.asking_about)
            case "pictures" if self.pictures:
                return line("next_picture", picture=self.pictures[-1].capitalize())
            case "who_starts" if self.starter:
                return line(f"who_is_{self.starter}")
            case "pictures":
                return line("name_the_pictures")
            case "draw":
                return line("what_did_you_draw", player=self.next_to_draw)
            case "cut" if self.dealer:
                return line("cut", player=self.beside(self.dealer, -1))
            case "deal" if self.dealer:
                first = self.beside(self.dealer, 1)
                return line("deal", player=self.dealer, first=first, count=rules.cards_dealt(len(names)))
            case _:
                return line(self.stage)
