"""A campaign at one moment, and the way to take a step in it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbp_assistant.game import renames
from pbp_assistant.game.accounts import Accounts
from pbp_assistant.game.cast import Cast
from pbp_assistant.game.events import Document
from pbp_assistant.game.hosting import Host
from pbp_assistant.game.journal import Dice, Journal, Kind, Role, Step, TrialDice
from pbp_assistant.game.kit.plain_dice import PlainRoll
from pbp_assistant.game.orders import Wording
from pbp_assistant.game.outcomes import RollResolution
from pbp_assistant.game.schedule import Pace
from pbp_assistant.game.state import Character, Order, Scene
from pbp_assistant.game.system import AnySystem
from pbp_assistant.game.table import Table
from pbp_assistant.game.vocabulary import Vocabulary


@dataclass(frozen=True)
class GameConfig:
    """What a campaign plays by."""

    system: AnySystem
    vocabulary: Vocabulary
    pace: Pace
    gm: str


class GameTable(Table[Character, Any, Any]):
    """The table with its campaign's system and vocabulary, as the engine and the common verbs use it."""

    def __init__(self, game: "Game", dice: Dice, thread: str) -> None:
        self.game, self.config, self.system = game, game.config, game.config.system
        super().__init__(self.system.rules, game.journal, dice, game.now, thread)

    @property
    def accounts(self) -> Accounts:
        return self.state.accounts or Accounts()

    def finished(self) -> Step:
        renames.follow(self)
        return super().finished()

    def cast_of(self, document: Document) -> Cast[Character]:
        return Cast(document, self.system.character_type, self.system.sheet_type)

    def load_resolution(self, stored: Document) -> RollResolution:
        return (PlainRoll if "plain" in stored else self.system.resolution_type).model_validate(stored)

    def load_order(self, character: Character, stored: Order) -> Order:
        if stored.verb:
            return self.system.verbs_by_id[stored.verb].loaded(stored)
        return self.read_standing(character, stored.tag).model_copy(update={"cause": stored.cause})

    def read_standing(self, character: Character, text: str) -> Order:
        """Read an order that was given some time before its turn."""
        tag, player = self.config.vocabulary.parse(text), self.seat(character).player
        wording = Wording(player or self.config.gm, not player, character, text, tag, is_standing=True)
        return self.config.vocabulary.verb_of(tag).read_order(self, wording)

    def is_decided(self) -> bool:
        """Whether at most one side of the fight is still standing."""
        return len({self.fight.fighters[c.id].side for c in self.fighters if not c.out}) < 2


@dataclass
class Game:
    """Its host changes `config` and `threads` as soon as a step changes the settings or the scenes."""

    config: GameConfig
    journal: Journal
    dice: Dice
    now: datetime
    threads: Sequence[str] = ()
    """The ids of the threads where the table plays."""
    host: Host | None = None
    seen_accounts: Callable[[], Collection[str]] | None = None
    """Gives the authors of the posts that the bot has read."""
    unread_posts: Collection[int] = ()
    """Posts of waiting orders that may have changed since they were last read."""

    @contextmanager
    def step(self, thread: str, kind: Kind = Kind.NOTE, role: Role = Role.OTHER) -> Iterator[GameTable]:
        """What is done to the table inside is journalled at the end. An exception leaves no trace."""
        if thread not in self.journal.document.get("scenes", {}):
            # On its own, so that undoing the first order does not undo the scene.
            self.journal.append(self.trial(thread).finished())
        table = GameTable(self, self.dice, thread)
        table.step.kind, table.step.role = kind, role
        yield table
        _tell_the_fallen(table)
        step = table.finished()
        if step.events or step.for_gm or step.causes or step.for_digest:
            self.journal.append(step)

    def trial(self, thread: str) -> GameTable:
        """A table to look at or try things on. Nothing done to it is kept."""
        return GameTable(self, TrialDice(), thread)

    @property
    def names(self) -> Collection[str]:
        return [character["sheet"]["name"] for character in self.journal.document.get("characters", {}).values()]

    def scene(self, thread: str) -> Scene:
        """Far cheaper than a table, for the polls that find nothing to do."""
        return Scene.model_validate(self.journal.document.get("scenes", {}).get(thread, {}))


def _tell_the_fallen(table: GameTable) -> None:
    """A fight that is about to wait for them makes the offer itself."""
    for character in [c for c in table.characters.loaded.values() if c.out and not table.before(c).out]:
        is_awaited = False
        if table.is_fighting(character.id):
            table.fight.fighters[character.id].gave_up = False
            is_awaited = table.is_decided() and table.system.waits_for_fallen(table, character)
        if table.seat(character).player and not is_awaited:
            table.tell(*filter(None, [table.system.offer_to_fallen(table, character)]))
