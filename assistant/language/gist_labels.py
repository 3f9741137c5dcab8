"""What the gist model chooses among. It makes three choices at once, and the parser takes the one that it needs."""

from typing import Literal, NamedTuple

from assistant.messages.kinds import Meaning
from assistant.messages.meanings import (
    Asking,
    Control,
    Correction,
    Deals,
    Dealt,
    Giving,
    GotIt,
    HouseRule,
    Laying,
    Missed,
    No,
    Preset,
    Query,
    Refusing,
    Score,
    Scrap,
    Starts,
    WhoseTurn,
    Yes,
    YoungChild,
)

Choice = Literal["move", "verdict", "setup"]
PARTS = ("rank", "player", "count", "number")


class Label(NamedTuple):
    meaning: Meaning
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()


_CHATTER = Label(Scrap.CHATTER)
LABELS: dict[Choice, dict[str, Label]] = {
    "move": {
        "chatter": _CHATTER,
        # Game talk that only a template can give the parts of, such as a report or a player's leaving.
        "other": _CHATTER,
        "ask": Label(Asking(), ("rank",), ("player",)),
        "go_fish": Label(Refusing()),
        "give": Label(Giving(), (), ("count",)),
        # The rank of these two is that of the card drawn.
        "lucky": Label(GotIt(), (), ("rank",)),
        "miss": Label(Missed(), (), ("rank",)),
        "book": Label(Laying(), (), ("rank", "player")),
        "correct_rank": Label(Correction(), ("rank",)),
        "correct_player": Label(Correction(), ("player",)),
        "undo": Label(Control.UNDO),
        "repeat": Label(Control.REPEAT),
        "whose_turn": Label(WhoseTurn()),
        "score": Label(Score()),
        "cards_left": Label(Query.CARDS_LEFT),
    },
    "verdict": {"hedge": _CHATTER, "agree": Label(Yes(goes_on=True)), "refuse": Label(No(goes_on=True))},
    "setup": {
        "setup_chatter": _CHATTER,
        "deals": Label(Deals(), ("player",)),
        "deals_me": Label(Deals()),
        "starts": Label(Starts(), ("player",)),
        "starts_me": Label(Starts()),
        "starts_youngest": Label(Starts(topic="youngest")),
        "starts_oldest": Label(Starts(topic="oldest")),
        "just_start": Label(Dealt()),
        "young_child": Label(YoungChild(), (), ("player",)),
        "pairs": Label(Preset("pairs")),
        "fours": Label(Preset("classic")),
        "hand_size": Label(HouseRule(option="hand_size"), ("number",)),
        "redraw": Label(HouseRule(option="redraw_cards"), ("number",)),
        "redraw_full": Label(HouseRule(option="redraw_full_hand", setting=True)),
        "one_ask": Label(HouseRule(option="catch_asks_again", setting=False)),
        "first_out": Label(HouseRule(option="first_out_wins", setting=True)),
        "ends_on_hand": Label(HouseRule(option="ends_on_empty_hand", setting=True)),
        "ends_on_stock": Label(HouseRule(option="ends_on_empty_stock", setting=True)),
        "asked_next": Label(HouseRule(option="turn_passes_to", setting="asked")),
        "lucky_again": Label(HouseRule(option="lucky_draw_asks_again", setting=True)),
        "lucky_not": Label(HouseRule(option="lucky_draw_asks_again", setting=False)),
        "jokers_in": Label(HouseRule(option="jokers", setting=True)),
        "jokers_out": Label(HouseRule(option="jokers", setting=False)),
        "drop_ranks": Label(HouseRule(option="ranks", setting="drop")),
        "keep_ranks": Label(HouseRule(option="ranks", setting="keep")),
        "penalties_on": Label(HouseRule(option="irregularities", setting="penalties")),
        "penalties_off": Label(HouseRule(option="irregularities", setting="reminders")),
        "exact_cards": Label(HouseRule(option="exact_cards", setting=True)),
        "two_of_each": Label(HouseRule(option="cards_in_a_rank", setting=2)),
        "other_rule": Label(HouseRule(option="unknown")),
    },
}
# The network's outputs, in order.
NAMES = tuple(name for labels in LABELS.values() for name in labels)
