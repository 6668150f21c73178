"""Plays posts through the real turn engine and phrases, without the database and the forum, which take far longer."""

import random
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from pbp_assistant.game import orders, queue, turns, views
from pbp_assistant.game.events import fold
from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Kind, PastStep, Role
from pbp_assistant.game.schedule import Pace
from pbp_assistant.game.table import House
from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.markup import to_text
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.rules import vocabulary_of

ROOT = Path(__file__).parents[2]


class MemoryJournal:
    def __init__(self):
        self.document, self.steps, self.verdicts = {}, [], []

    def append(self, step):
        self.document = fold(step.events, self.document)
        self.verdicts += [(len(self.steps), v.model_dump(mode="json", exclude_none=True)) for v in step.verdicts]
        self.steps.append(step)

    def is_spent(self, cause):
        return any(cause in step.causes for step in self.steps)

    def undone(self):
        return {number for step in self.steps for number in step.undoes}

    def standing_verdicts(self):
        undone = self.undone()
        return [verdict for step, verdict in self.verdicts if step not in undone]

    def verdict(self, thread, number):
        return next((verdict for verdict in reversed(self.standing_verdicts()) if number in verdict["rolls"]), None)

    def hidden_rolls(self, thread):
        return [roll for step in self.steps for roll in step.rolls if roll.hidden]

    def last_orders(self, thread, count):
        found, undone = [], self.undone()
        for n, step in reversed(list(enumerate(self.steps))):
            if step.kind is not Kind.NOTE and n not in undone and sum(s.kind is Kind.ORDER for s in found) < count:
                rolls = [roll.number for roll in step.rolls]
                found.append(PastStep(n, step.kind, step.title, step.characters, rolls, step.events))
        return found


class ScriptedDice:
    """`scripts` has each character's next rolls, by first name. Each is checked for size. Chance follows them."""

    def __init__(self, scripts, seed):
        self.left, self.chance = {name: list(rolls) for name, rolls in scripts.items()}, random.Random(seed)

    def throw(self, cause, index, count, sides, by):
        script = self.left.get(by.split()[0])
        faces = script.pop(0) if script else self.chance.choices(range(1, 7), k=count)
        assert len(faces) == count, f"{by} rolls {count} dice, not {faces}"
        return tuple(map(int, faces)), ""


class Played(dict):
    """The keys of `pbp play --json`, with what the thread and the GM read. `then` plays on."""

    def __init__(self, game, renderer, footers, posts=(), refusals=(), number=0):
        self.game, self.renderer, self.footers, self.posts, self.number = game, renderer, footers, list(posts), number
        self.thread, self.last = "\n".join(posts), "".join(posts[-1:])
        table, self.steps = game.trial("1"), list(game.journal.steps)
        # A reroll's verdict takes the place of the first one for the same roll.
        verdicts = enumerate(game.journal.standing_verdicts())
        checks = {min(v["rolls"], default=-n): v["check"] for n, v in verdicts if "check" in v}
        super().__init__(
            refusals=list(refusals),
            rolls=[{"by": roll.by, "faces": list(roll.faces)} for step in self.steps for roll in step.rolls],
            checks=[{"outcome": None, "special": None} | check for check in checks.values()],
            round=table.scene.fight.round if table.scene.fight else None,
            waiting_for=[character.name for character in queue.owing(table)],
            characters={name: game.house.system.report(c, table.rules) for name, c in table.characters.items()},
        )
        self.reasons = "\n".join(refusal["reason"] for refusal in self["refusals"])

    @property
    def gm(self):
        secrets = [self._read(step, "gm") for step in self.steps if any(line.readers == "gm" for line in step.lines)]
        return "\n".join([*secrets, *(self.renderer.plain(note) for step in self.steps for note in step.for_digest)])

    def then(self, *posts):
        game, replies, refusals = self.game, list(self.posts), list(self["refusals"])
        for number, post in enumerate(posts, self.number + 1):
            by, _, text = post.partition(": ")
            tags = {f"t1.p{number}.{n}": tag for n, tag in enumerate(find_brackets([Span(text)]), 1)}
            first = len(game.journal.steps)
            turns.attend(game, "1", by)
            orders.take(game, orders.Source("1", by, by == "DJ", thread="1", post=number), tags)
            turns.advance(game, "1")
            steps = game.journal.steps[first:]
            refusals += [{"post": number, "reason": self._read(s, "gm")} for s in steps if s.role is Role.REFUSAL]
            if said := [text for step in steps if (text := self._read(step, "players"))]:
                if self.footers:
                    said.append(self.renderer.plain(views.footer(game.trial("1"), with_standings=True) or ""))
                replies.append("\n\n".join(said))
        return Played(game, self.renderer, self.footers, replies, refusals, self.number + len(posts))

    def edit_sheets(self, cast):
        self.game.adopt([self.game.house.system.sheet_type(**sheet) for sheet in cast])

    def _read(self, step, readers):
        lines = [line for line in step.lines if line.readers in ("all", readers)]
        return to_text(self.renderer.result(lines)).replace("\u00a0", " ")


def new_game(system, cast, dice, *, rules=None, language="es", seed=0, footers=False):
    """A game with no posts yet, whose GM is "DJ". With `footers`, each reply ends with who is awaited."""
    house = House(system, vocabulary_of(system.name), system.rules_type(**rules or {}), Pace(), "DJ")
    game = Game(house, MemoryJournal(), ScriptedDice(dice, seed), datetime(2027, 1, 4, tzinfo=UTC), ["1"])
    game.adopt([system.sheet_type(**sheet) for sheet in cast])
    return Played(game, Renderer(language, ZoneInfo("UTC")), footers)
