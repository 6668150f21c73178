"""Threads of Prowlers & Paragons, played by the cast of fixtures/pp.

They go through the real turn engine and phrases, without the database and the forum, which take most of the time.
"""

import random
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from pbp_assistant.files import read_yaml
from pbp_assistant.game import orders, queue, turns, views
from pbp_assistant.game.game import Game
from pbp_assistant.game.journal import Role
from pbp_assistant.game.schedule import Pace
from pbp_assistant.game.table import House
from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.markup import to_text
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.rules import vocabulary_of
from pbp_assistant.rules.pp import SYSTEM
from tests.rules.spu.playing import MemoryJournal

ROOT = Path(__file__).parents[3]


@cache
def cast():
    return read_yaml(ROOT / "fixtures/pp/cast.yaml").data


def faces(roll):
    """The roll "7d=3" is seven dice that score three successes, with as few sixes as can be. "641" is those faces."""
    if "=" not in roll:
        return [int(face) for face in roll]
    size, score = map(int, roll.split("d="))
    sixes = max(0, score - size)
    fours = score - 2 * sixes
    return [6] * sixes + [4] * fours + [1] * (size - sixes - fours)


class ScriptedDice:
    def __init__(self, scripts, seed):
        self.left, self.chance = {name: list(rolls) for name, rolls in scripts.items()}, random.Random(seed)

    def throw(self, cause, index, count, sides, by):
        script = self.left.get(by.split()[0])
        rolled = script.pop(0) if script else self.chance.choices(range(1, 7), k=count)
        assert len(rolled) == count, f"{by} rolls {count} dice, not {rolled}"
        return tuple(rolled), ""


class Played(dict):
    """The keys of `pbp play --json`, with what the thread and the GM read. `then` plays on."""

    def __init__(self, game, renderer, posts=(), number=0):
        self.game, self.renderer, self.posts, self.number = game, renderer, list(posts), number
        self.thread, self.last = "\n".join(posts), "".join(posts[-1:])
        table, steps = game.trial("1"), game.journal.steps
        verdicts = enumerate(game.journal.standing_verdicts())
        checks = {min(v["rolls"], default=-n): {"outcome": None} | v["check"] for n, v in verdicts if "check" in v}
        super().__init__(
            refusals=[{"reason": self._read(step, "gm")} for step in steps if step.role is Role.REFUSAL],
            rolls=[{"by": roll.by, "faces": list(roll.faces)} for step in steps for roll in step.rolls],
            checks=list(checks.values()),
            round=table.scene.fight.round if table.scene.fight else None,
            waiting_for=[character.name for character in queue.owing(table)],
            characters={name: SYSTEM.report(c, table.rules) for name, c in table.characters.items()},
        )
        self.reasons = "\n".join(refusal["reason"] for refusal in self["refusals"])

    @property
    def gm(self):
        steps = self.game.journal.steps
        secrets = [self._read(step, "gm") for step in steps if any(line.readers == "gm" for line in step.lines)]
        return "\n".join([*secrets, *(self.renderer.plain(note) for step in steps for note in step.for_digest)])

    def then(self, *posts):
        game, replies = self.game, list(self.posts)
        for number, post in enumerate(posts, self.number + 1):
            by, _, text = post.partition(": ")
            tags = {f"t1.p{number}.{n}": tag for n, tag in enumerate(find_brackets([Span(text)]), 1)}
            first = len(game.journal.steps)
            turns.attend(game, "1", by)
            orders.take(game, orders.Source("1", by, by == "DJ", thread="1", post=number), tags)
            turns.advance(game, "1")
            if said := [text for step in game.journal.steps[first:] if (text := self._read(step, "players"))]:
                footer = views.footer(game.trial("1"), with_standings=True)
                replies.append("\n\n".join([*said, self.renderer.plain(footer or "")]))
        return Played(game, self.renderer, replies, self.number + len(posts))

    def _read(self, step, readers):
        lines = [line for line in step.lines if line.readers in ("all", readers)]
        return to_text(self.renderer.result(lines)).replace("\u00a0", " ")


def thread(*posts, refused=0, rules=None, extra=(), language="es", seed=0, **rolls):
    """Play some posts. `rolls` gives, by first name, every roll that a character makes, and so checks each pool."""
    dice = {name: [faces(roll) for roll in script.split()] for name, script in rolls.items()}
    house = House(SYSTEM, vocabulary_of("pp"), SYSTEM.rules_type(**rules or {}), Pace(), "DJ")
    game = Game(house, MemoryJournal(), ScriptedDice(dice, seed), datetime(2027, 1, 4, tzinfo=UTC), ["1"])
    # Those who are not named stay at home, which makes every step faster.
    named = [sheet for sheet in cast() if "player" in sheet or sheet["name"].split()[0] in str(posts)]
    game.adopt([SYSTEM.sheet_type(**sheet) for sheet in [*named, *extra]])
    played = Played(game, Renderer(language, ZoneInfo("UTC"))).then(*posts)
    assert len(played["refusals"]) == refused, played.reasons
    for name, scripted in dice.items():
        assert [roll["faces"] for roll in played["rolls"] if roll["by"].startswith(name)] == scripted
    return played


def of(played, name):
    return next(character for full, character in played["characters"].items() if full.startswith(name))


def health(played, name):
    return of(played, name)["health"]


def resolve(played, name):
    return of(played, name)["resolve"]


def outcomes(played):
    return [(check["total"], check["outcome"]) for check in played["checks"]]
