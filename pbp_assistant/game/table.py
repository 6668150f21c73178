"""The table as one step sees it: a working copy of the state, the dice, and a voice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import Any, Generic, TypeAlias

from pbp_assistant.dice.notation import MAX_DICE
from pbp_assistant.dice.receipts import Roll
from pbp_assistant.game.events import Document, difference
from pbp_assistant.game.journal import Dice, Journal, Step, TrialDice
from pbp_assistant.game.phrases import Line, Phrase, Refusal, RollLine, Text
from pbp_assistant.game.schedule import Pace
from pbp_assistant.game.state import BACKSTAGE, C, Fight, PlainVerdict, Scene, Seat, State, Verdict
from pbp_assistant.game.system import Call, R, System, Turn, V
from pbp_assistant.game.vocabulary import Vocabulary


@dataclass(frozen=True)
class House(Generic[C, V, R]):
    """What a campaign plays by."""

    system: System[C, V, R]
    vocabulary: Vocabulary
    rules: R
    pace: Pace
    gm: str


class Table(Generic[C, V, R]):
    def __init__(self, house: House[C, V, R], journal: Journal, dice: Dice, now: datetime, thread: str) -> None:
        self.house = house
        self.system = house.system
        self.rules = house.rules
        self.journal = journal
        self.now = now
        self.step = Step(thread)
        self.state = self.load(journal.document)
        self.cause = ""
        self.hidden = False
        """While set, every roll is hidden and only the GM reads what is said."""
        self.just_fallen: set[str] = set()
        """Felled by a simultaneous turn, and so still there to be struck."""
        self._dice = dice
        self._rolled: Counter[str] = Counter()

    def load(self, document: Document) -> State[C]:
        state: State[C] = State[self.system.character_type].model_validate(document)  # type: ignore[name-defined]
        state.scenes.setdefault(self.step.thread, Scene())
        return state

    def trial(self) -> "Table[C, V, R]":
        """A table to try an order on and throw away, as things stood before this step."""
        return Table(self.house, self.journal, TrialDice(), self.now, self.step.thread)

    def finished(self) -> Step:
        self.step.events = list(
            difference(self.journal.document, self.state.model_dump(mode="json", exclude_none=True))
        )
        if self.step.round is None and self.scene.fight:
            self.step.round = self.scene.fight.round
        return self.step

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
    def characters(self) -> dict[str, C]:
        return self.state.characters

    @property
    def fighters(self) -> list[C]:
        """In the order in which they joined, the fallen too. Empty outside a fight."""
        fighters = self.scene.fight.fighters if self.scene.fight else {}
        return [self.characters[name] for name in sorted(fighters, key=lambda name: fighters[name].number)]

    def seat(self, character: C) -> Seat:
        return self.state.seats[character.name]

    def played_by(self, account: str) -> list[str]:
        return sorted(name for name, seat in self.state.seats.items() if seat.player == account and not seat.retired)

    def is_absent(self, character: C) -> bool:
        seat = self.seat(character)
        return seat.absent and (seat.absent_until is None or self.now < seat.absent_until)

    def fight_of(self, character: C) -> Fight | None:
        """The fight that a character is in, on whichever thread."""
        fights = (scene.fight for scene in self.state.scenes.values() if scene.fight)
        return next((fight for fight in fights if character.name in fight.fighters), None)

    def are_allies(self, one: C, other: C) -> bool:
        return self.fight.fighters[one.name].side == self.fight.fighters[other.name].side

    def before(self, character: C) -> C:
        """The character as it was when this step began, which is what simultaneous turns go by."""
        return self._earlier.characters[character.name]

    @cached_property
    def _earlier(self) -> State[C]:
        return self.load(self.journal.document)

    def is_veiled(self, *characters: C) -> bool:
        """Whether any of them is a hidden NPC, whose figures the players must not learn."""
        return self.step.thread != BACKSTAGE and any(c.sheet.hidden and not self.seat(c).revealed for c in characters)

    @property
    def is_unseen(self) -> bool:
        """Whether what is spent now must stay out of the public count."""
        return self.hidden or self.step.thread == BACKSTAGE

    # Dice

    def roll(self, by: C | str, count: int, sides: int = 6) -> Roll:
        """Every roll must then be given to `show`."""
        if count > MAX_DICE:
            raise Refusal("dice.dice", limit=MAX_DICE)
        name = by if isinstance(by, str) else by.name
        hidden = self.hidden or (not isinstance(by, str) and self.is_veiled(by))
        self._rolled[self.cause] += 1
        cause, index = self.cause, self._rolled[self.cause]
        if hidden:
            cause, index = f"{cause}.h{index}", 1
        faces, proof = self._dice.throw(cause, index, count, sides, name)
        self.scene.last_roll += 1
        roll = Roll(self.scene.last_roll, name, sides, faces, cause, index, proof, hidden)
        self.step.rolls.append(roll)
        return roll

    def keep(self, verdict: Verdict) -> None:
        """Record a judgement, or its new version. It is stored as it stands when the step ends."""
        verdict.hidden = verdict.hidden or self.hidden
        if not any(kept is verdict for kept in self.step.verdicts):
            self.step.verdicts.append(verdict)

    def verdict(self, number: int) -> V | PlainVerdict | None:
        for kept in reversed(self.step.verdicts):
            if number in kept.rolls and isinstance(kept, self.system.verdict_type | PlainVerdict):
                return kept
        stored = self.journal.verdict(self.step.thread, number) if number else None
        if stored is None:
            return None
        verdict = PlainVerdict(**stored) if "plain" in stored else self.system.verdict_type(**stored)
        if verdict.hidden:
            verdict.hidden = any(roll.number in verdict.rolls for roll in self.journal.hidden_rolls(self.step.thread))
        return verdict

    # Voice

    def say(self, key: str, /, **values: Any) -> None:
        self.step.lines.append(Line(Phrase(key, **values), "gm" if self.hidden else "all"))

    def confide(self, secret: Phrase, instead: Phrase | None = None, *, about: Iterable[C] | None = None) -> None:
        """Tell the GM alone, while the players read `instead`. With `about`, only if one of those is hidden."""
        if about is not None and not self.is_veiled(*about):
            self.say(secret.key, **secret.values)
            return
        self.step.lines.append(Line(secret, "gm"))
        if instead and not self.hidden:
            self.step.lines.append(Line(instead, "players"))

    def show(self, roll: Roll, label: Text, result: Text, scoring: int | None = None) -> None:
        self.step.lines.append(Line(RollLine(roll, label, result, scoring), "gm" if roll.hidden else "all"))
        if roll.hidden:
            self.step.lines.append(Line(Phrase("roll.hidden", number=roll.number, by=roll.by), "players"))

    def reveal(self, roll: Roll, result: Text) -> None:
        self.step.revealed.append(roll)
        self.step.lines.append(Line(RollLine(roll, roll.by, result)))

    def ask_gm(self, key: str, /, **values: Any) -> None:
        """Put in the digest something that only the GM can judge. It holds nobody up."""
        self.step.for_digest.append(Phrase(key, **values))

    # Playing tags

    def spend_cause(self, cause: str) -> None:
        self.cause = cause
        if cause not in self.step.causes:
            self.step.causes.append(cause)

    def unspent(self, cause: str) -> str:
        """The cause of a round or a standing order, which an undo may have made necessary again."""
        names = (f"{cause}.u{times}" if times else cause for times in count())
        return next(name for name in names if not self.journal.is_spent(name))

    @contextmanager
    def answering(self, call: Call[C]) -> Iterator[None]:
        """Put the rolls made inside under a tag's cause, and see to the options that every tag has."""
        self.spend_cause(call.cause)
        self.hidden = call.options.flag("oculta", "hidden", "oculto", "secreta") and self.step.thread != BACKSTAGE
        try:
            yield
            who = call.character.name if call.character else call.account
            in_public = not call.is_private or self.step.thread == BACKSTAGE
            if label := call.options.take_label():
                self.confide(Phrase("tag.reason", text=label), about=[] if in_public else None)
            for condition in call.options.take_free_conditions():
                if in_public:
                    self.say("tag.condition", name=who, text=condition)
                self.ask_gm("gm.condition", name=who, text=condition)
            call.options.finish()
        finally:
            self.hidden = False

    def handle(self, call: Call[C]) -> None:
        with self.answering(call):
            self.house.vocabulary.verb_of(call.tag).handle(self, call)

    def play(self, turn: Turn[C]) -> None:
        """One turn, from its start to its end."""
        standing = {fighter.name for fighter in self.fighters if not fighter.out}
        turn.character.open_rolls.clear()
        self.system.start_turn(self, turn)
        for call in turn.calls:
            try:
                self.handle(call)
            except Refusal as refusal:
                # Asking again now would let the player choose with these dice known.
                if isinstance(self._dice, TrialDice):
                    raise
                lost = Phrase("turn.action_lost", name=turn.character.name, reason=refusal.phrase)
                self.confide(lost, about=[turn.character])
        self.system.end_turn(self, turn)
        self.just_fallen |= {name for name in standing if self.characters[name].out}


AnyTable: TypeAlias = Table[Any, Any, Any]
