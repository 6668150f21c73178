"""What the table has asked for, and what it may expect. Every tag has a mark, which its answer repeats."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from benchmarks.simulation.forum import GM, PRIVATE, Entry, Forum
from benchmarks.simulation.setting import CASTS, Setting

MARK = re.compile(r"marca\d+x")


class Expect(Enum):
    PLAYED = auto()
    REFUSED = auto()
    ANSWERED = auto()  # played or refused
    MAYBE = auto()  # at most once
    NEVER = auto()


OWED = (Expect.PLAYED, Expect.REFUSED, Expect.ANSWERED)


@dataclass(eq=False)
class Tag:
    mark: str
    words: str
    scene: str | None
    """Where it plays. None for a roll in private."""
    expect: Expect = Expect.PLAYED
    entry: Entry | None = None
    """None for one from the shell."""
    is_order: bool = False
    """It waits for a turn."""
    needs_nothing: bool = False
    """It is plain dice, which name nobody and which no later tag depends on."""
    gist: str = ""
    """An order's words, without the names."""
    is_edited: bool = False
    is_taken: bool = False
    """The journal has it, if only as a waiting order."""
    answers: int = 0
    """How many of the journal's steps play or refuse it."""
    is_before_restore: bool = False

    def __str__(self) -> str:
        return f"[{self.words}, motivo: {self.mark}]"

    @property
    def where(self) -> str:
        return f"{self} of p{self.entry.id}" if self.entry else f"{self} from the shell"

    @property
    def is_secret(self) -> bool:
        """Whether its mark comes back to the GM alone."""
        return "oculta" in self.words or not self.entry or self.entry.first_thread == PRIVATE

    @property
    def is_open(self) -> bool:
        return self.expect in OWED and not self.answers

    def excuse(self) -> None:
        if self.is_open:
            self.expect = Expect.MAYBE


@dataclass(eq=False)
class Fighter:
    name: str
    account: str
    order: Tag | None = None
    """Its latest, until that is answered or withdrawn."""
    said: list[str] = field(default_factory=list)
    """The words of the orders that it may have played last, since the same turn twice running is taken for a slip."""


@dataclass(eq=False)
class Scene:
    id: str
    fighters: list[Fighter]
    is_fighting: bool = False
    is_muddled: bool = False
    """The table cannot tell how its fight stands, as after a fall or a restore, so its tags may rightly be refused."""

    @property
    def heroes(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.account != GM]


class Model:
    def __init__(self, setting: Setting) -> None:
        self.scenes = {id: Scene(id, [Fighter(*each) for each in CASTS[id].items()]) for id in setting.scenes}
        self.tags: dict[str, Tag] = {}
        self.inert: dict[int, Entry] = {}
        """Pasted and copied replies, by id."""
        self.for_digest: list[Entry] = []
        """The posts whose edits the GM must hear of."""
        self.edits_of_played: list[Entry] = []
        """The same, once the daemon has been shown them."""
        self.second_chances: list[Tag] = []
        """Tags that an edit put beside a roll which their author had seen."""
        self.was_restored = False

    def tag(self, words: str, scene: Scene | None, *, is_order: bool = False, needs_nothing: bool = False) -> Tag:
        tag = Tag(f"marca{len(self.tags) + 1}x", words, scene.id if scene else None, is_order=is_order)
        tag.needs_nothing = needs_nothing
        if scene and scene.is_muddled:
            _doubt(tag)
        self.tags[tag.mark] = tag
        return tag

    def tags_of(self, entry: Entry) -> list[Tag]:
        return [self.tags[mark] for mark in MARK.findall(entry.text)] if entry.id not in self.inert else []

    def marked_in(self, text: str) -> list[Tag]:
        return [self.tags[mark] for mark in dict.fromkeys(MARK.findall(text))]

    def muddle(self, scene: Scene) -> None:
        scene.is_muddled = True
        for tag in self.tags.values():
            if tag.scene == scene.id and tag.is_open:
                _doubt(tag)

    def forget_the_past(self) -> None:
        """After a restore, all that is promised of earlier tags is that the threads show none of them twice."""
        self.was_restored = True
        self.for_digest, self.edits_of_played, self.second_chances = [], [], []
        for tag in self.tags.values():
            tag.expect, tag.is_before_restore = Expect.MAYBE, True
        for scene in self.scenes.values():
            scene.is_muddled = True

    def note_played(self, order: Tag) -> None:
        for fighter in self.scenes[order.scene].fighters if order.scene else ():
            if fighter.order is order:
                fighter.said = [order.gist]

    def withdraw(self, order: Tag) -> None:
        """Its fighter is free to give another."""
        for fighter in self.scenes[order.scene].fighters if order.scene else ():
            if fighter.order is order:
                fighter.order = None

    def excuse_out_of_sight(self, forum: Forum) -> None:
        """A post that is moved into the middle of a thread is promised a reading only on its last page."""
        for tag in self.tags.values():
            entry = tag.entry
            is_astray = entry and entry.was_moved and not entry.is_queued and not forum.is_on_last_page(entry)
            if tag.is_open and is_astray:
                tag.excuse()
                self.withdraw(tag)

    def is_rename_under_way(self) -> bool:
        return any(tag.words.startswith("renombrar") and not tag.is_taken for tag in self.tags.values())


def _doubt(tag: Tag) -> None:
    """Even plain dice are refused to the unconscious."""
    tag.expect = Expect.MAYBE if tag.is_order else Expect.ANSWERED
