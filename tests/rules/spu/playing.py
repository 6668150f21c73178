"""Playing posts with the cast of fixtures/spu/cast.yaml, whose figures are in its comments.

`play` drives the real turn engine and phrases, without the database and the forum, which would take ten times as long.
"""

import random
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from pbp_assistant.files import read_yaml
from pbp_assistant.game import orders, queue, turns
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
from pbp_assistant.rules.spu import SYSTEM

ROOT = Path(__file__).parents[3]
CAST = read_yaml(ROOT / "fixtures/spu/cast.yaml").data
DUEL = "DJ: [combate Ana contra Ogro]"
BRAWL = "DJ: [combate Ana, Beto contra Ogro]"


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


class LoadedDice:
    def __init__(self, rolls, seed):
        self.rolls, self.chance = {name: typed.split() for name, typed in rolls.items()}, random.Random(seed)

    def throw(self, cause, index, count, sides, by):
        faces = self.rolls[by].pop(0) if self.rolls.get(by) else self.chance.choices("123456", k=count)
        assert len(faces) == count, f"{by} rolls {count} dice, not {faces}"
        return tuple(map(int, faces)), ""


class Played(dict):
    """The keys of `pbp play --json`, with what the thread and the GM read. `then` plays on."""

    def __init__(self, game, renderer, posts=(), gm="", refusals=(), number=0):
        self.game, self.renderer, self.posts, self.gm, self.number = game, renderer, list(posts), gm, number
        self.thread, self.last = "\n".join(posts), "".join(posts[-1:])
        self.reasons = "\n".join(refusal["reason"] for refusal in refusals)
        table, journal = game.trial("1"), game.journal
        checks = {v["rolls"][0]: v["check"] for v in journal.standing_verdicts() if "check" in v}
        super().__init__(
            refusals=list(refusals),
            rolls=[{"by": roll.by, "faces": roll.faces} for step in journal.steps for roll in step.rolls],
            checks=[{"outcome": None, "special": None} | check for check in checks.values()],
            round=table.scene.fight.round if table.scene.fight else None,
            waiting_for=[character.name for character in queue.owing(table)],
            characters={name: SYSTEM.report(c, table.rules) for name, c in table.characters.items()},
        )

    def then(self, *posts):
        game, replies, gm, refusals = self.game, list(self.posts), self.gm, list(self["refusals"])
        for number, post in enumerate(posts, self.number + 1):
            by, _, text = post.partition(": ")
            tags = {f"t1.p{number}.{n}": tag for n, tag in enumerate(find_brackets([Span(text)]), 1)}
            first = len(game.journal.steps)
            turns.attend(game, "1", by)
            orders.take(game, orders.Source("1", by, by == "DJ", thread="1", post=number), tags)
            turns.advance(game, "1")
            steps = game.journal.steps[first:]
            if reply := "\n\n".join(filter(None, (self._read(step, "players") for step in steps))):
                replies.append(reply)
            gm += "".join(self._read(step, "gm") for step in steps if any(s.readers == "gm" for s in step.lines))
            gm += "".join(self.renderer.plain(phrase) for step in steps for phrase in step.for_digest)
            refusals += [{"post": number, "reason": self._read(s, "gm")} for s in steps if s.role is Role.REFUSAL]
        return Played(game, self.renderer, replies, gm, refusals, self.number + len(posts))

    def _read(self, step, readers):
        lines = [line for line in step.lines if line.readers in ("all", readers)]
        return to_text(self.renderer.result(lines)).replace("\u00a0", " ")

    def edit_sheets(self, cast):
        self.game.adopt([SYSTEM.sheet_type(**sheet) for sheet in cast])


def play(*posts, cast=CAST, rules=None, language="es", seed=0, **dice):
    """Each keyword is a character's next rolls: Ana="44 651" is 4, 4 and then 6, 5, 1."""
    house = House(SYSTEM, vocabulary_of("spu"), SYSTEM.rules_type(**rules or {}), Pace(), "DJ")
    game = Game(house, MemoryJournal(), LoadedDice(dice, seed), datetime(2027, 1, 4, tzinfo=UTC), ["1"])
    game.adopt([SYSTEM.sheet_type(**sheet) for sheet in cast])
    return Played(game, Renderer(language, ZoneInfo("UTC"))).then(*posts)


def ogre(tag):
    return f"DJ: [como Ogro: {tag}]"


def changed(name, **keys):
    return [sheet | keys if sheet["name"] == name else sheet for sheet in CAST]


def damage(played, name, track="physical"):
    assert not played["refusals"], played.reasons
    return played["characters"][name][f"{track}_damage"]


def epic(played, name):
    return played["characters"][name]["epic"]


def sizes(played, name):
    return [len(roll["faces"]) for roll in played["rolls"] if roll["by"] == name]


def totals(played):
    assert not played["refusals"], played.reasons
    return [check["total"] for check in played["checks"]]
