"""What a game system gives the table. A third system is a subclass, its verbs and its phrases."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pbp_assistant.game.grammar import Options, Tag, before_label
from pbp_assistant.game.phrases import Phrase, Refusal, Text
from pbp_assistant.game.state import C, Sheet, Verdict
from pbp_assistant.schema import Settings

if TYPE_CHECKING:
    from pbp_assistant.game.table import Table

V = TypeVar("V", bound=Verdict)
R = TypeVar("R", bound=Settings)


class Use(Enum):
    ACTION = auto()  # part of a turn: it waits for the character's place in the order
    INSTANT = auto()  # a character's, at once
    ANYONE = auto()  # at once, with or without a character
    GM = auto()


@dataclass(frozen=True, slots=True)
class Verb:
    """A handler changes `table` or raises Refusal. It is first tried on a copy, with trial dice.

    It refuses before it rolls or changes anything, since a turn whose later action is refused keeps the earlier ones.
    """

    words: tuple[str, ...]
    """Spanish, English, then other spellings."""
    handle: Callable[[Any, Any], None]
    """Takes the Table and the Call."""
    use: Use
    bare: bool = False
    """It takes no argument, so with words after it the bracket is prose."""
    prose: str = ""
    """A pattern for brackets that only start like this verb, unless they hold a name, dice or a capital."""
    undoable: bool = True
    answers_in_place: bool = False
    """Typed in private, it is answered in private."""
    joins_turn: bool = False
    """An instant verb that, typed after an action in the same post, waits to be played after that action."""


@dataclass
class Call(Generic[C]):
    """One tag, as its handler gets it."""

    tag: Tag
    account: str
    is_gm: bool
    character: C | None = None
    cause: str = ""
    actions: int = 1
    """How many actions the turn has."""
    is_private: bool = False
    """The players have not read it, so its own words are not for them."""
    style_note: Phrase | None = None
    """On the post that holds the tag."""
    argument: str = field(init=False)
    """What stands between the verb and the first comma."""
    options: Options = field(init=False)

    def __post_init__(self) -> None:
        argument, *options = before_label(self.tag.text, ",").split(",")
        self.argument = argument.strip()
        self.options = Options(options)

    @property
    def actor(self) -> C:
        if self.character is None:
            raise Refusal("actor.gm" if self.is_gm else "actor.none", account=self.account, tag=self.tag.inside)
        return self.character

    def whole_text(self) -> str:
        """For a verb whose argument may hold commas, and whose only option is `motivo:`."""
        text, _, label = before_label(self.tag.text, "\n").partition("\n")
        self.options = Options([label])
        return text.strip(", ")


@dataclass
class Turn(Generic[C]):
    character: C
    calls: list[Call[C]]
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Standing:
    """A character's line in a summary. With `full`, it has a bar of `left` out of `full`."""

    notes: Sequence[Text] = ()
    left: int = 0
    full: int | None = None


class System(ABC, Generic[C, V, R]):
    name: str
    sheet_type: type[Sheet]
    character_type: type[C]
    verdict_type: type[V]
    rules_type: type[R]
    verbs: Sequence[Verb]
    """They include `ataque`, `accion`, `paso` and `defensa total`, which is what an absent player does."""

    @abstractmethod
    def new_character(self, sheet: Any, rules: R) -> C: ...

    @abstractmethod
    def mend(self, character: C, rules: R) -> None:
        """Bring a character within bounds, after an undo or a change of sheet or rules."""

    @abstractmethod
    def check(self, table: Table[C, V, R], call: Call[C]) -> None:
        """A [tirada] that is the system's own."""

    def claims_dice(self, call: Call[C], dice: str) -> bool:
        """Whether `check` wants these plain dice, such as `8d6`, for itself."""
        return False

    @abstractmethod
    def amend(self, table: Table[C, V, R], verdict: V, number: int, change: int) -> None:
        """Judge roll `number` again with `change` added to its total and its dice kept, and apply the difference."""

    @abstractmethod
    def rank(self, table: Table[C, V, R], character: C) -> tuple[int, ...]:
        """Higher acts first, and equals act at the same time."""

    @abstractmethod
    def initiative(self, table: Table[C, V, R], character: C) -> int | None:
        """The figure to show in the order of play."""

    def wake(self, table: Table[C, V, R], character: C) -> None:
        """A new fight wants a character who is out, perhaps only since an earlier scene."""

    def join(self, table: Table[C, V, R], character: C) -> None:
        """A character has entered the fight. Its round is 0 if the fight is only starting."""

    def leave(self, table: Table[C, V, R], character: C) -> None:
        """A character is leaving the fight, or the fight is ending."""

    def open_round(self, table: Table[C, V, R]) -> None:
        """A round opens, before its order is known."""

    def loses_turn(self, table: Table[C, V, R], character: C) -> bool:
        """If so, no order is awaited, and the turn is played with no calls."""
        return False

    def may_return(self, table: Table[C, V, R], character: C) -> Phrase | None:
        """If this fallen character can pay to fight on, how to ask its player."""
        return None

    def play(self, table: Table[C, V, R], turns: Sequence[Turn[C]]) -> None:
        """Play turns that are simultaneous, given in the order in which they were posted."""
        for turn in turns:
            table.play(turn)

    def start_turn(self, table: Table[C, V, R], turn: Turn[C]) -> None: ...

    def end_turn(self, table: Table[C, V, R], turn: Turn[C]) -> None: ...

    @abstractmethod
    def standing(self, character: C, rules: R) -> Standing:
        """The table swaps it for a word where the character is hidden."""

    @abstractmethod
    def sheet_lines(self, character: C, rules: R) -> list[Phrase]: ...

    @abstractmethod
    def report(self, character: C, rules: R) -> dict[str, Any]:
        """The character in the JSON of `pbp play`."""
