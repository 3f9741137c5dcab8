"""What every kind of meaning has: its name in sentences.toml and the JSON, its traits, and its parts."""

from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from typing import Any, Literal, Self, TypeVar, dataclass_transform

# The word that opened a sentence: "yes, two", "no, nines", "I said nines".
Lead = Literal["yes", "no", "correction"]


class Trait(Flag):
    NONE = 0
    # ---- In a sentence
    # A bare name, rank or number, which joins whatever it is said with.
    VALUE = auto()
    # It counts only as the whole of an utterance.
    ALONE = auto()
    # It is still meant after a few words of other talk.
    INSISTENT = auto()
    # People say it to each other too, so with a name it isn't for the referee: "Faster, Ben!"
    SAID_TO_ANYONE = auto()
    # While names are being given, it may be one of them.
    NAME_LIKE = auto()
    # Nothing more is likely to follow it.
    WHOLE = auto()
    # The gist model has been taught it, and knows the others only as game talk.
    TAUGHT = auto()
    # ---- In a game
    ANSWERS_AN_ASK = auto()
    TELLS_THE_DRAW = auto()
    # It means nothing with no game or question to go with it.
    NEEDS_CONTEXT = auto()
    # It changes nothing, and is answered.
    QUERY = auto()
    # It puts the referee's own record right.
    CORRECTS = auto()
    # It can be said in the middle of an ask without ending it.
    ASIDE = auto()
    # It still counts once the game is over.
    OUTLASTS_THE_GAME = auto()
    # A computer that holds the cards has no need to be told it.
    BOOKKEEPING = auto()


class Meaning:
    """One thing meant. A part that wasn't said, or that its kind doesn't have, reads as None."""

    intent: str
    traits = Trait.NONE
    # The parts that the JSON always has. Without this, it has just those that were said.
    reported: tuple[str, ...] | None = None
    player: str | None = None
    rank: str | None = None
    suit: str | None = None
    count: int | None = None
    lead: Lead | None = None
    # Known only when a typed line says so.
    speaker: str | None = None

    @property
    def kind(self) -> "Kind":
        return self if isinstance(self, Command) else type(self)

    @property
    def parts(self) -> dict[str, Any]:
        """Those that were said."""
        return {}

    def is_a(self, *kinds: "Kind") -> bool:
        return self.kind in kinds

    def has(self, traits: Trait) -> bool:
        """Any of them."""
        return bool(self.traits & traits)

    def with_parts(self, **parts: Any) -> Self:
        """Any that its kind doesn't have are left out."""
        return self

    def as_a(self, kind: "type[Made]") -> "Made":
        return kind().with_parts(**self.parts)


KINDS: dict[str, Meaning] = {}


class Command(Meaning, Enum):
    """A meaning that has no parts."""

    def __init__(self, intent: str, traits: Trait = Trait.NONE) -> None:
        self.intent, self.traits = intent, traits
        KINDS[intent] = self


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _Declared(Meaning):
    def __init_subclass__(cls, intent: str = "", traits: Trait = Trait.NONE, reported: str | None = None) -> None:
        # It is slow, and most kinds have only their parent's parts.
        if cls.__annotations__:
            dataclass(frozen=True)(cls)
        cls.intent, cls.traits, cls.reported = intent, traits, None if reported is None else tuple(reported.split())
        if intent:
            KINDS[intent] = cls()


class Statement(_Declared):
    """A meaning that has parts. Each subclass is a frozen dataclass."""

    lead: Lead | None = field(default=None, kw_only=True)
    speaker: str | None = field(default=None, kw_only=True)

    @property
    def parts(self) -> dict[str, Any]:
        declared = self.__dataclass_fields__
        return {name: value for name, value in vars(self).items() if value is not declared[name].default}

    def with_parts(self, **parts: Any) -> Self:
        own = vars(self)
        changes = {name: value for name, value in parts.items() if own.get(name, value) is not value}
        return type(self)(**own | changes) if changes else self


Kind = type[Meaning] | Command
Made = TypeVar("Made", bound=Statement)


def blank(kind: Kind) -> Meaning:
    return kind if isinstance(kind, Command) else kind()
