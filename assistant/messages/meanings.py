"""Everything that can be meant, each with its traits. The `intent` is its name in sentences.toml and the JSON."""

from dataclasses import dataclass
from typing import Any, Literal

from assistant.game.events import Slip
from assistant.messages.kinds import KINDS, Command, Meaning, Statement
from assistant.messages.kinds import Trait as T

# The value of one of the options in `Rules`.
Setting = bool | int | str | tuple[str, ...] | None
Pronoun = Literal["me", "you", "they"]

_ANSWER = T.ANSWERS_AN_ASK | T.TAUGHT
_DRAW = T.TELLS_THE_DRAW | T.TAUGHT | T.WHOLE
_BARE = T.VALUE | T.NEEDS_CONTEXT
_CORRECTION = T.CORRECTS | T.OUTLASTS_THE_GAME
_TOLD = T.ASIDE | T.BOOKKEEPING


@dataclass(frozen=True)
class Player:
    name: str
    nicknames: tuple[str, ...] = ()

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.name, *self.nicknames)


def meaning_called(intent: str, **parts: Any) -> Meaning:
    """For the names in a language pack or a saved file. Raises KeyError for one that there isn't."""
    return KINDS[intent].with_parts(**parts)


class Control(Command):
    UNDO = "undo", T.INSISTENT | T.WHOLE | T.TAUGHT
    REDO = "redo", T.ALONE | T.NEEDS_CONTEXT
    WRONG = "wrong", T.TAUGHT
    NEVER_MIND = "never_mind"
    REPEAT = "repeat"
    PAUSE = "pause", T.INSISTENT
    CARRY_ON = "carry_on", T.INSISTENT | T.WHOLE
    STOP = "stop", T.INSISTENT
    PLAY_AGAIN = "play_again", T.ALONE | T.NEEDS_CONTEXT
    HALT = "halt", T.ALONE | T.NEEDS_CONTEXT
    GOODBYE = "goodbye", T.ALONE | T.NEEDS_CONTEXT
    HARDER = "harder", T.NEEDS_CONTEXT
    EASIER = "easier", T.NEEDS_CONTEXT
    READ_MY_HAND_AGAIN = "rescan", T.NEEDS_CONTEXT
    MIXED_UP = "mixed_up", T.NEEDS_CONTEXT
    USE_A_PHONE = "phone", T.NEEDS_CONTEXT


class Adjustment(Command):
    SLOWER = "slower", T.SAID_TO_ANYONE
    FASTER = "faster", T.SAID_TO_ANYONE
    USUAL_SPEED = "usual_speed"
    LOUDER = "louder", T.SAID_TO_ANYONE
    QUIETER = "quieter", T.SAID_TO_ANYONE
    SAY_LESS = "say_less", T.SAID_TO_ANYONE
    SAY_MORE = "say_more", T.SAID_TO_ANYONE
    KEEP_SCORE = "keep_score"
    BE_QUIET = "be_quiet", T.SAID_TO_ANYONE
    VOICE_OFF = "voice_off", T.SAID_TO_ANYONE
    VOICE_ON = "voice_on", T.SAID_TO_ANYONE


class Query(Command):
    CARDS_LEFT = "cards_left", T.QUERY | T.INSISTENT | T.WHOLE
    RULES = "rules", T.QUERY | T.INSISTENT
    CATCH_UP = "catch_up", T.QUERY
    SEATING = "seating", T.QUERY
    HINT = "hint", T.QUERY
    HOLD_ON = "hold_on", T.QUERY | T.ALONE
    # It was put to the referee by name, and is nothing that it can do.
    SOMETHING_ELSE = "cannot", T.QUERY


class Scrap(Command):
    """Words that mean nothing by themselves."""

    CHATTER = "chatter"
    THANKS = "thanks", T.NAME_LIKE | T.NEEDS_CONTEXT
    # It gets out of a question as "never mind" does, but takes nothing back.
    DONT_KNOW = "dont_know", T.NEEDS_CONTEXT
    # "I said..."
    I_MEANT = "correction", T.NEEDS_CONTEXT


class _OfAPlayer(Statement):
    player: str | None = None


class _OfARank(_OfAPlayer):
    rank: str | None = None


class _OfACard(_OfARank):
    suit: str | None = None


class _OfANumber(Statement):
    count: int | None = None


# ---- Moves


class Asking(_OfACard, intent="ask", traits=T.NAME_LIKE | T.TAUGHT, reported="player rank"):
    """`player` is the one who is asked. With a `pronoun` it is said for someone else: to "me", or to anyone."""

    asker: str | None = None
    pronoun: Pronoun | None = None


class LeadIn(Statement, intent="lead_in", traits=T.ALONE | T.NEEDS_CONTEXT):
    """ "Do you have any..."."""


class Giving(_OfACard, intent="give", traits=_ANSWER, reported="count"):
    count: int | None = None


class Refusing(_OfACard, intent="go_fish", traits=_ANSWER | T.WHOLE, reported=""):
    """ "Go fish"."""


class GotIt(_OfACard, intent="lucky", traits=_DRAW, reported=""):
    count: int | None = None


class Drew(_OfACard, intent="drew", traits=_DRAW | T.NAME_LIKE | T.NEEDS_CONTEXT): ...


class Missed(_OfARank, intent="miss", traits=_DRAW, reported=""): ...


class GoingAgain(Statement, intent="again", traits=T.TAUGHT): ...


class _OfABook(_OfARank):
    # It was laid some time ago.
    late: bool = False
    # It came from the camera.
    seen: bool = False


class Laying(_OfABook, intent="book", traits=_TOLD | T.TAUGHT, reported="player rank"):
    count: int | None = None
    # A second pair of the rank that was just scored.
    is_another: bool = False


class TwoBooks(_OfABook, intent="two_books"): ...


class MoreBooks(_OfABook, intent="more_books"): ...


# ---- Short answers


class _Verdict(Statement):
    # It came in other words, or with more after it, so it settles nothing that is hard to take back.
    goes_on: bool = False


class Yes(_Verdict, intent="yes", traits=_ANSWER | T.NEEDS_CONTEXT, reported=""): ...


class No(_Verdict, intent="no", traits=_ANSWER | T.NEEDS_CONTEXT, reported=""): ...


class Okay(Statement, intent="okay", traits=T.ALONE | T.NEEDS_CONTEXT): ...


class BareRank(_OfACard, intent="rank", traits=_BARE | T.NAME_LIKE): ...


class BareRanks(_OfACard, intent="ranks", traits=_BARE | T.NAME_LIKE | T.TAUGHT):
    asker: str | None = None


class BareSuit(Statement, intent="suit", traits=_BARE, reported="suit"):
    suit: str | None = None


class BareCount(_OfANumber, intent="count", traits=_BARE | _ANSWER): ...


class BareName(_OfAPlayer, intent="player", traits=_BARE | T.NAME_LIKE): ...


class Whose(_OfAPlayer, intent="whose", traits=_BARE | T.NAME_LIKE):
    """ "Ben's", or "mine"."""


# ---- Putting things right


class _OfAMistake(_OfACard):
    count: int | None = None
    asker: str | None = None
    old_player: str | None = None
    old_rank: str | None = None
    old_count: int | None = None


class Correction(_OfAMistake, intent="correct", traits=_CORRECTION | T.NAME_LIKE | T.TAUGHT):
    seen: bool = False
    # It is the ask that was misheard, whatever has been logged since.
    is_of_the_ask: bool = False


class Completion(_OfAMistake, intent="complete"):
    """A part of the last ask or book that had been left out."""

    is_of_the_ask: bool = False


class Amendment(_OfACard, intent="amend", traits=_CORRECTION):
    """A correction that points to its move, which is counted from one. It can only be chosen, and never said."""

    move: int | None = None
    count: int | None = None
    asker: str | None = None
    topic: Literal["go_fish", "never_happened"] | None = None


class MustGive(Statement, intent="must_give", traits=T.NEEDS_CONTEXT):
    """ "You have to give it to her"."""


class NotThat(_OfAMistake, intent="not_that", traits=_CORRECTION | T.VALUE | T.TAUGHT): ...


class OneMore(Statement, intent="one_more", traits=T.CORRECTS | T.NEEDS_CONTEXT): ...


class BookOf(_OfABook, intent="book_is", traits=_CORRECTION | _TOLD, reported="player rank"):
    """ "That book is Maya's"."""


class NoBook(_OfARank, intent="no_book", traits=_CORRECTION | T.ASIDE): ...


class TurnOf(_OfAPlayer, intent="turn_is", traits=T.BOOKKEEPING, reported="player"): ...


class NotTurnOf(_OfAPlayer, intent="turn_is_not"): ...


class HandHas(_OfAPlayer, intent="hand_is", traits=_TOLD, reported="player count"):
    count: int | None = None


class StockHas(_OfANumber, intent="stock_is", traits=_TOLD, reported="count"): ...


class NoCards(Statement, intent="no_cards"): ...


class Leaving(_OfAPlayer, intent="leave", traits=T.INSISTENT | T.BOOKKEEPING, reported="player"):
    pronoun: Pronoun | None = None


class Joining(_OfAPlayer, intent="join", traits=T.BOOKKEEPING, reported="player"):
    """`text` is a name that is new to the table, and `old_player` is whom they sit after."""

    text: str | None = None
    old_player: str | None = None


class Helping(_OfAPlayer, intent="helping", traits=T.ASIDE | T.NEEDS_CONTEXT, reported="player"):
    """`player` is helped, by `asker` if that is a player and by `text` if not."""

    asker: str | None = None
    text: str | None = None


# ---- The score and the end


class BooksHeld(_OfAPlayer, intent="score_is", traits=_TOLD | T.OUTLASTS_THE_GAME, reported="player count"):
    count: int | None = None


class Ending(Command):
    COUNT_UP = "count_up", T.OUTLASTS_THE_GAME | T.BOOKKEEPING
    GAME_OVER = "game_over", T.OUTLASTS_THE_GAME | T.INSISTENT
    ALL_OUT = "all_out", T.OUTLASTS_THE_GAME | T.BOOKKEEPING
    LAST_ROUND = "last_round", T.ASIDE
    NEW_GAME = "new_game", T.OUTLASTS_THE_GAME


class BookLimit(_OfANumber, intent="first_to", traits=T.ASIDE): ...


class TimeLimit(_OfANumber, intent="time_limit", traits=T.ASIDE):
    """In minutes."""


# ---- Slips


class _OfASlip(_OfACard):
    count: int | None = None
    asker: str | None = None
    slip: Slip | None = None
    late: bool = False
    pronoun: Pronoun | None = None


class Report(_OfASlip, intent="report", traits=T.INSISTENT | T.OUTLASTS_THE_GAME, reported="slip player rank"): ...


class Had(_OfASlip, intent="had", traits=T.INSISTENT | T.NEEDS_CONTEXT | T.OUTLASTS_THE_GAME): ...


class Lacked(_OfASlip, intent="lacked", traits=T.NEEDS_CONTEXT): ...


class ShortHand(_OfAPlayer, intent="short_hand"):
    count: int | None = None


class LetItGo(_OfAPlayer, intent="let_it_go", traits=T.INSISTENT | T.NEEDS_CONTEXT | T.OUTLASTS_THE_GAME): ...


class OwnedUpTo(_OfARank, intent="unshown_book", traits=T.OUTLASTS_THE_GAME):
    """The book that its owner admits to holding. Like the next, it is only ever the answer to a question."""


class Restored(_OfANumber, intent="restore"):
    """How many cards that were kept back have been handed over."""


# ---- Questions from the table


class WhoseTurn(_OfAPlayer, intent="whose_turn", traits=T.QUERY | T.INSISTENT | T.WHOLE): ...


class Score(_OfARank, intent="score", traits=T.QUERY | T.INSISTENT | T.WHOLE):
    topic: Literal["books"] | None = None


class LastMoves(_OfAPlayer, intent="last_moves", traits=T.QUERY):
    count: int | None = None


class InPlay(_OfARank, intent="in_play", traits=T.QUERY): ...


class MyHand(_OfARank, intent="my_hand", traits=T.QUERY):
    # A place, counted from the left, or from the right if it is below zero.
    count: int | None = None
    topic: Literal["drawn"] | None = None


class WhoAsked(_OfARank, intent="who_asked", traits=T.QUERY): ...


class HandSize(_OfAPlayer, intent="hand_size", traits=T.QUERY):
    pronoun: Pronoun | None = None


class Why(_OfAPlayer, intent="why", traits=T.QUERY | T.NEEDS_CONTEXT): ...


class Help(Statement, intent="help", traits=T.QUERY):
    topic: Literal["next", "play"] | None = None


class Explain(_OfARank, intent="explain", traits=T.QUERY, reported="topic player rank"):
    topic: str | None = None


# ---- Sitting down


class _OfPlayers(Statement):
    players: tuple[Player, ...] = ()
    ages: tuple[tuple[str, int], ...] = ()


class PlayerList(_OfPlayers, intent="players"):
    # The place in the list of a speaker who said only "me".
    seat: int | None = None


class MorePlayers(_OfPlayers, intent="more_players"): ...


class NotPlaying(_OfAPlayer, intent="not_playing"): ...


class Nickname(_OfAPlayer, intent="nickname", traits=T.ALONE | T.NEEDS_CONTEXT):
    text: str | None = None


class Rename(_OfAPlayer, intent="rename", traits=T.ALONE | T.NEEDS_CONTEXT):
    text: str | None = None


class YoungChild(_OfAPlayer, intent="young_child", traits=T.NEEDS_CONTEXT): ...


class Preset(Statement, intent="preset", traits=T.NEEDS_CONTEXT):
    text: str | None = None


class HouseRule(_OfANumber, intent="house_rule", traits=T.QUERY | T.NEEDS_CONTEXT, reported="option"):
    """In a game it is only answered, since the rules are fixed by then."""

    option: str | None = None
    setting: Setting = None
    # The two ends of a run of ranks.
    rank: str | None = None
    last_rank: str | None = None
    # Or ranks that are named one by one.
    ranks: tuple[str, ...] = ()


class Deals(_OfAPlayer, intent="deals", traits=T.NEEDS_CONTEXT): ...


class Dealt(Statement, intent="dealt", traits=T.NEEDS_CONTEXT): ...


class MorePictures(Statement, intent="more_pictures", traits=T.NEEDS_CONTEXT):
    pictures: tuple[str, ...] = ()


class Ready(Statement, intent="ready", traits=T.NEEDS_CONTEXT): ...


class Starts(_OfAPlayer, intent="starts"):
    topic: Literal["youngest", "oldest"] | None = None


class LetterIs(_OfARank, intent="v_is", traits=T.NEEDS_CONTEXT):
    """What V stands for in this deck."""


class CannotSee(_OfAPlayer, intent="cannot_see", traits=T.NEEDS_CONTEXT): ...


# ---- Teaching


class Skip(Statement, intent="skip", traits=T.ALONE | T.NEEDS_CONTEXT):
    topic: Literal["lesson"] | None = None


class Learner(_OfAPlayer, intent="learner", traits=T.NEEDS_CONTEXT): ...


class GrownUp(_OfAPlayer, intent="grown_up", traits=T.NEEDS_CONTEXT): ...


class Opponents(_OfANumber, intent="opponents", traits=T.NEEDS_CONTEXT): ...


# ---- Going elsewhere

Destination = Literal[
    "home",
    "back",
    "game",
    "coached",
    "practice",
    "lessons",
    "unfinished",
    "saved",
    "history",
    "past",
    "decks",
    "deck",
    "new_deck",
    "phones",
    "rules",
    "settings",
    "exit",
]


class GoTo(_OfANumber, intent="go_to", traits=T.ALONE | T.NEEDS_CONTEXT):
    """`count` is the number of a lesson or a game, and `text` is the name of a preset or a deck."""

    topic: Destination | None = None
    text: str | None = None
    # One or two words that people say to each other too, such as "History".
    is_bare: bool = False


class UseDevice(Statement, intent="use_device", traits=T.ALONE | T.NEEDS_CONTEXT):
    """`option` is a setting, such as "camera". `text` is a device's name, which can be chosen but not said."""

    option: str | None = None
    text: str | None = None
    topic: Literal["on", "off", "another"] | None = None
