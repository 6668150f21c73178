"""The odds that the bot works out for an order, beside what comes of really playing it."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt

from pbp_assistant.game import queue, supposing, trying
from pbp_assistant.game.addressing import Source
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.orders import Call, Use
from tests.rules.engine import new_game
from tests.rules.pp.playing import cast
from tests.rules.spu.playing import CAST

GM = Source("1", "DJ", is_gm=True)


class RandomDice:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def throw(self, cause, index, count, sides, by):
        return tuple(self.chance.choices(range(1, sides + 1), k=count)), ""


@dataclass
class Case:
    system: str
    order: str
    """With its `como X:`."""
    before: list = field(default_factory=list)
    """The GM's posts."""
    rules: dict = field(default_factory=dict)
    dice: dict = field(default_factory=dict)
    extra: list = field(default_factory=list)

    @cached_property
    def game(self):
        sheets = [*(cast() if self.system == "pp" else CAST), *self.extra]
        played = new_game(self.system, sheets, self.dice, rules=self.rules).then(*(f"DJ: {x}" for x in self.before))
        assert not played.reasons, played.reasons
        return played.game

    @cached_property
    def given(self):
        return trying.address_all(self.game, GM, "s0", f"[{self.order}]")[0]

    @cached_property
    def odds(self):
        table = self.game.trial("1")
        order, asker = trying.read(table, GM, self.given), table.characters[self.given.actor]
        question = supposing.question(self.game, "1", Call("DJ", True, asker, "", order), order, is_public=False)
        return table.system.odds(question)

    @cached_property
    def _read(self):
        trial = self.game.trial("1")
        is_a_turn = self.given.verb.use is Use.ACTION
        return trying.try_turn(trial, GM, [self.given]) if is_a_turn else trying.read(trial, GM, self.given)

    def play(self, dice):
        """What is true of the table after the turn or the check, as the engine plays it."""
        table = GameTable(self.game, dice, "1")
        if self.given.verb.use is Use.ACTION:
            table.fight.fighters[self.given.actor].acted = True
            table.system.play(table, [queue.turn_of(table, self.given.actor, self._read)])
        else:
            trying.play(table, GM, self.given, self._read)
        return {fact for part in self.odds.parts for fact in self._facts(table, part)}

    def _facts(self, table, part):
        kept = table.step.resolutions
        if not part.target:
            check = next(each.check for each in kept if each.check)
            yield from [(None, "success")] * (check.outcome in ("success", "actor", "actor_embellished"))
            yield from ((None, key) for key in part.grades if key.split(".")[-1] in (check.outcome, check.special))
            yield from [(None, check.total)] * (check.outcome is None)
            return
        changes = [change for each in kept for change in each.applied if change.who == part.target]
        harm = sum(change.amount for change in changes if change.kind in ("damage", "effect", "physical"))
        if self.system == "pp":
            clash = next(clash for clash in kept[0].clashes if clash.strike.target == part.target)
            is_hit, harm = clash.net > 0, min(harm, clash.strike.minions or harm)
        else:
            is_hit = not next(each for each in kept if each.sources).has_failed
        yield part.target, harm
        yield from [(part.target, "success")] * is_hit + [(part.target, "fells")] * table.characters[part.target].out
        yield from [(part.target, "pp.odds.knockback")] * any(change.kind == "knockback" for change in changes)

    def expected(self):
        chances = Counter()
        for part in self.odds.parts:
            for result, chance in part.results.items():
                facts = [*result.grades, *["success"] * bool(result.success), *["fells"] * result.fells]
                for fact in facts + [result.amount] * bool(part.target or result.success is None):
                    chances[part.target, fact] += chance
        return chances

    def worst_gap(self, plays, seed=0):
        """The largest gap between a chance and how often it came true: in standard errors, and as a share."""
        dice, expected = RandomDice(seed), self.expected()
        seen = Counter(fact for _ in range(plays) for fact in self.play(dice))
        gaps = {fact: abs(seen[fact] / plays - expected[fact]) for fact in {*seen, *expected}}
        # One play is allowed for, since a rare result is far from a bell curve.
        errors = {fact: sqrt(max(0, expected[fact] * (1 - expected[fact])) / plays) + 1 / plays for fact in gaps}
        return max(gaps[fact] / errors[fact] for fact in gaps), max(gaps.values())


BRAWL = "[combate Alondra, Basalto contra Doctora Niebla, Hurón, Sicarios]"
DUEL = "[combate Ana, Beto contra Ogro]"
SEVENS = {"Ana": ["34"], "Beto": ["12"], "Ogro": ["12"]}

CASES = [
    Case("pp", "como Alondra: tirada Sigilo contra Percepción de Basalto, audacia 1, repetir si fallo"),
    Case("pp", "como Alondra: ataque Grito a Sicarios, con todo", [BRAWL]),
    Case(
        "pp", "como Alondra: ataque Grito a Hurón y Doctora, área, -4d, audacia 2 si fallo, repetir si fallo", [BRAWL]
    ),
    Case("pp", "como Doctora: ataque Sopor a Alondra, +6d", [BRAWL]),
    Case("spu", "como Ana: tirada INT+DTEC dif 17, buenaventura si fallo, epica mejorar si fallo"),
    Case("spu", "como Ana: ataque a Ogro, epica repetir", [DUEL, "[ajustar Ogro salud -19]"], dice=SEVENS),
]
MORE_CASES = [
    Case("pp", "como Alondra: tirada Agilidad"),
    Case("pp", "como Alondra: tirada Agilidad dif 5, repetir", rules={"keep_better_reroll": False}),
    Case("pp", "como Basalto: ataque Fuerza a Hurón, empujón", [BRAWL]),
    Case("pp", "como Basalto: ataque Fuerza a Doctora, carga, auto", [BRAWL]),
    Case("pp", "como Sicarios: ataque a Alondra", [BRAWL], rules={"minion_bonus": True}),
    Case("pp", "como Doctora: ataque Ácido a Alondra", [BRAWL, "[como Basalto: proteger a Alondra]"]),
    Case("spu", "como Beto: tirada INT+DTEC dif 18, Motores, epica repetir si fallo"),
    Case("spu", "como Ana: tirada INT+DTEC, en equipo con Beto"),
    Case("spu", "como Ana: ataque a Ogro, apuntado 3 al impacto, epica mejorar si fallo", [DUEL], dice=SEVENS),
    Case("spu", "como Beto: ataque a Ogro, no letal 3, +4", [DUEL], {"damage_cap": "before_resistance"}, SEVENS),
]
