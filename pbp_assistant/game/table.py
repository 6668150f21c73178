"""The table as one step sees it: a working copy of the state, the dice, and what has been said."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any, Generic, TypeAlias, TypeVar

from pbp_assistant.dice.notation import MAX_DICE
from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.cast import Cast
from pbp_assistant.game.events import Document, difference
from pbp_assistant.game.journal import Dice, Journal, Step, TrialDice
from pbp_assistant.game.outcomes import RollResolution, V
from pbp_assistant.game.passages import Passage, Said
from pbp_assistant.game.phrases import Line, Phrase, Refusal, RollLine, Secret, Text
from pbp_assistant.game.secrecy import Audience
from pbp_assistant.game.state import GM_THREAD, C, CharacterId, Fight, Order, Scene, Seat, State
from pbp_assistant.schema import Settings

R = TypeVar("R", bound=Settings)


class Table(ABC, Generic[C, V, R]):
    """All that a system's rules work with. It knows nothing of the system, whose types a subclass supplies."""

    def __init__(self, rules: R, journal: Journal, dice: Dice, now: datetime, thread: str) -> None:
        self.rules, self.journal, self.now = rules, journal, now
        self.step = Step(thread)
        self.is_trial = isinstance(dice, TrialDice)
        self.cause = ""
        self.playing: dict[CharacterId, list[Order]] = {}
        """The orders of the simultaneous turns that this step plays."""
        self.just_fallen: set[CharacterId] = set()
        """Felled by a simultaneous turn, and so still there to be struck."""
        self._dice = dice
        self._rolled: Counter[str] = Counter()
        self._said: list[Line | Secret] = []
        self._said_by_cause: dict[str, list[Said]] = {}
        self._kept_by_cause: dict[str, list[RollResolution]] = {}
        self._in_secret = False
        self._earlier = self.cast_of(journal.document)
        self.load(journal.document)

    @abstractmethod
    def cast_of(self, document: Document) -> Cast[C]: ...

    @abstractmethod
    def load_resolution(self, stored: Document) -> RollResolution: ...

    @abstractmethod
    def load_order(self, character: C, stored: Order) -> Order:
        """The order with its details as their own type again."""

    def load(self, document: Document) -> None:
        self.characters, self.state = self.cast_of(document), State.model_validate(document)
        self.state.scenes.setdefault(self.step.thread, Scene())

    def dump(self) -> Document:
        return self.state.model_dump(mode="json", exclude_none=True) | self.characters.dump()

    def finished(self) -> Step:
        step = self.step
        step.events = list(difference(self.journal.document, self.dump()))
        step.for_gm = list(filter(None, self.audience(is_gm=True).reads(self._said)))
        step.for_players = list(filter(None, self.audience(is_gm=False).reads(self._said)))
        step.for_digest = self.audience(is_gm=True).reads(step.for_digest)
        step.withheld = list(self._withheld())
        if step.round is None and self.scene.fight:
            step.round = self.scene.fight.round
        return step

    def _withheld(self) -> Iterator[Passage]:
        for cause, said in self._said_by_cause.items():
            if lines := [each for each in said if each.is_withheld(self.is_hidden_npc)]:
                shown = [each.line.roll.number for each in lines if isinstance(each.line, RollLine)]
                judged = [number for kept in self._kept_by_cause.get(cause, ()) for number in kept.rolls]
                yield Passage(sorted({*shown, *judged}), lines)

    # Who is here

    @property
    def scene(self) -> Scene:
        return self.state.scenes[self.step.thread]

    @property
    def fight(self) -> Fight:
        if self.scene.fight is None:
            raise Refusal("fight.none")
        return self.scene.fight

    @property
    def fighters(self) -> list[C]:
        """In the order in which they joined, the fallen too. Empty outside a fight."""
        fighters = self.scene.fight.fighters if self.scene.fight else {}
        return [self.characters[who] for who in sorted(fighters, key=lambda who: fighters[who].number)]

    def present(self) -> dict[str, CharacterId]:
        """The id of each character who is not retired, by its name."""
        gone = {who for who in self.characters.seats_with("retired") if not self.fight_of(who)}
        return {name: who for who, name in self.characters.names().items() if who not in gone}

    def everyone(self) -> list[C]:
        """All who are not retired. It loads the whole bestiary, so it is for orders that mean them all."""
        return [self.characters[who] for who in self.present().values()]

    def party(self, account: str | None = None) -> list[C]:
        """The players' characters, or one account's."""
        theirs = [who for who, player in self.characters.seats_with("player").items() if account in (None, player)]
        return [self.characters[who] for who in theirs if not self.characters.seat(who).retired or self.fight_of(who)]

    def seat(self, character: C) -> Seat:
        return self.characters.seat(character.id)

    def is_absent(self, character: C) -> bool:
        seat = self.seat(character)
        return seat.absent and (seat.absent_until is None or self.now < seat.absent_until)

    def fight_of(self, who: CharacterId) -> Fight | None:
        """The fight that a character is in, on whichever thread."""
        return next((s.fight for s in self.state.scenes.values() if s.fight and who in s.fight.fighters), None)

    def is_fighting(self, who: CharacterId) -> bool:
        """Whether a character is in this thread's fight."""
        return self.scene.fight is not None and who in self.scene.fight.fighters

    def is_standing(self, character: C) -> bool:
        return not character.out or character.id in self.just_fallen

    def rivals_of(self, character: C) -> list[C]:
        """Those still standing on the other sides."""
        sides = {who: fighter.side for who, fighter in self.fight.fighters.items()}
        return [c for c in self.fighters if not c.out and sides[c.id] != sides.get(character.id)]

    def before(self, character: C) -> C:
        """The character as it was when this step began, which is what simultaneous turns go by."""
        return self._earlier[character.id] if self._earlier.knows(character.id) else character

    def is_hidden_npc(self, who: CharacterId) -> bool:
        """Whether the readers of this thread must not learn a character's figures."""
        is_hidden = self.characters[who].sheet.hidden and not self.characters.seat(who).revealed
        return is_hidden and self.step.thread != GM_THREAD

    # Dice

    def roll(self, by: C | str, count: int, sides: int = 6) -> Roll:
        """Roll for a character or an account. Every roll must then be given to `show`."""
        if count > MAX_DICE:
            raise Refusal("dice.dice", limit=MAX_DICE)
        name, who = (by, None) if isinstance(by, str) else (by.name, by.id)
        hidden = self._in_secret or (who is not None and self.is_hidden_npc(who))
        self._rolled[self.cause] += 1
        cause, index = self.cause, self._rolled[self.cause]
        if hidden:
            cause, index = f"{cause}.h{index}", 1
        faces, proof = self._dice.throw(cause, index, count, sides, name)
        self.scene.last_roll += 1
        self.step.rolls.append(Roll(self.scene.last_roll, name, sides, faces, cause, index, proof, hidden, who))
        return self.step.rolls[-1]

    def number_without_dice(self) -> int:
        """What stands for a roll's number where no dice are thrown. It is negative, and never shown."""
        self.scene.last_unrolled -= 1
        return self.scene.last_unrolled

    def keep(self, resolution: RollResolution) -> None:
        """Store a resolution, or its new version, as it stands when the step ends."""
        resolution.hidden = resolution.hidden or self._in_secret
        self._kept_by_cause.setdefault(self.cause, []).append(resolution)
        if not any(kept is resolution for kept in self.step.resolutions):
            self.step.resolutions.append(resolution)

    def resolution(self, number: int) -> RollResolution | None:
        for kept in reversed(self.step.resolutions):
            if number in kept.rolls:
                return kept
        if (stored := self.journal.resolution(self.step.thread, number)) is None:
            return None
        found = self.load_resolution(stored)
        if found.hidden and max(found.rolls) > 0:
            found.hidden = any(roll.number in found.rolls for roll in self.journal.hidden_rolls(self.step.thread))
        return found

    def spend_cause(self, cause: str) -> None:
        self.cause = cause
        if cause and cause not in self.step.causes:
            self.step.causes.append(cause)

    def unspent(self, cause: str) -> str:
        """The cause of a round or a standing order, which an undo may have made necessary again."""
        names = (f"{cause}.u{times}" if times else cause for times in count())
        return next(name for name in names if not self.journal.is_spent(name))

    # Words

    def tell(self, *lines: Phrase | Secret) -> None:
        for line in lines:
            self._add(line)

    def _add(self, line: Line | Secret) -> None:
        self._said.append(Secret(line) if self._in_secret and not isinstance(line, RollLine) else line)
        self._said_by_cause.setdefault(self.cause, []).append(Said(line, self._in_secret))

    def tell_openly(self, character: C, line: Phrase | Secret, instead: Phrase | None = None) -> None:
        """Say what a hidden order cannot hide, since nobody could follow a fight without it: who attacks or falls.

        If the character is fighting and the order is hidden, the players read `instead`, or else the line itself.
        """
        self._add(line)
        if self._in_secret and self.is_fighting(character.id):
            self._said[-1] = Secret(line, None, instead or line)

    def say(self, key: str, /, **values: Any) -> None:
        self.tell(Phrase(key, **values))

    def say_secret(self, about: Sequence[CharacterId] | None, key: str, /, **values: Any) -> None:
        """Say a whole line that is a `Secret`."""
        self.tell(Secret(Phrase(key, **values), about))

    def show(self, roll: Roll, label: Text, result: Text, scoring: int | None = None) -> None:
        self._add(RollLine(roll, label, result, scoring))

    def reveal(self, line: RollLine) -> None:
        self.step.revealed.append(line.roll)
        self._add(replace(line, roll=replace(line.roll, hidden=False)))

    def add_to_digest(self, key: str, /, **values: Any) -> None:
        """Note something that only the GM can judge. It holds nobody up."""
        self.step.for_digest.append(Phrase(key, **values))

    @contextmanager
    def in_secret(self, wanted: bool = True) -> Iterator[None]:
        """Inside, every roll is hidden and only the GM reads what is said."""
        earlier = self._in_secret
        self._in_secret = (earlier or wanted) and self.step.thread != GM_THREAD
        try:
            yield
        finally:
            self._in_secret = earlier

    @property
    def is_unseen(self) -> bool:
        """Whether the players will not learn of what is done now."""
        return self._in_secret or self.step.thread == GM_THREAD

    def audience(self, *, is_gm: bool) -> Audience:
        return Audience(is_gm, self.characters.name_of, self.is_hidden_npc)


AnyTable: TypeAlias = Table[Any, Any, Any]
