"""What comes of a roll. Nothing here reads or changes the table, so it can be worked out any number of times."""

from dataclasses import dataclass
from operator import sub

from pbp_assistant.game.outcomes import Change, Check, Outcome
from pbp_assistant.game.phrases import Phrase, Secret, arithmetic
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.spu.figures import damage_dice
from pbp_assistant.rules.spu.parameters import OFFENSIVE
from pbp_assistant.rules.spu.plan import Blow, Task, Throw, Totals


@dataclass(frozen=True)
class Strike:
    """A blow with its attackers' rolls."""

    blow: Blow
    totals: Totals

    @property
    def shared(self) -> list[int]:
        """In a team, the dice that one ally's effects add count for all."""
        return self.totals.added if len(self.blow.team) > 1 and self.totals.added else [0] * len(self.blow.team)

    @property
    def attackers(self) -> list[CharacterId]:
        return [attacker.who for attacker in self.blow.team]

    def own_terms(self, parameter: str) -> list[list[int]]:
        """For each attacker: the figure, the roll, and the modifiers."""
        each = zip(self.blow.team, map(sub, self.totals.rolls, self.shared), strict=True)
        return [
            [a.terms[parameter][0], roll * (parameter != "max_damage"), *a.terms[parameter][1:]] for a, roll in each
        ]

    @property
    def leader(self) -> int:
        """The position of the attacker whose Ataque counts."""
        sums = [sum(terms) for terms in self.own_terms("attack")]
        return sums.index(max(sums))

    def terms(self, parameter: str) -> list[int]:
        """The best attacker's, then everyone's effects, the aim and the team's bonus."""
        team = self.blow.team
        effects = [amount for attacker in team for amount in attacker.effects.get(parameter, [])]
        effects += self.shared if parameter != "max_damage" else []
        # The whole team pays for aiming. Else one ally could aim at no cost, while another's Ataque made the hit.
        aims = {str(to): max(attacker.aim.get(to, 0) for attacker in team) for to in OFFENSIVE}
        aim = -sum(aims.values()) if parameter == "attack" else aims[parameter]
        usual = next(filter(None, (attacker.team_bonus for attacker in team)), "attack")
        bonus = sum((attacker.team_bonus or usual) == parameter for attacker in team) if len(team) > 1 else 0
        return [*max(self.own_terms(parameter), key=sum), *effects, aim, bonus]

    @property
    def margin(self) -> int:
        return sum(self.terms("attack")) - sum(self.blow.defense)

    @property
    def dice(self) -> int:
        """How many dice of damage it has."""
        return damage_dice(sum(self.terms("impact"))) if self.margin >= 0 else 0

    def _shown(self, parameter: str) -> Phrase:
        base, roll, *rest = terms = self.terms(parameter)
        return Phrase("spu.attack.sum", base=base, roll=roll, added=_added(rest), total=sum(terms))

    @property
    def hit_line(self) -> Secret:
        attack, defense, hit = self._shown("attack"), self.blow.defense, self.margin >= 0
        told = Phrase("spu.attack.result", attack=attack, sum=arithmetic(*defense), defense=sum(defense), hit=hit)
        vague = Phrase("spu.attack.result_hidden", attack=Secret(attack, self.attackers), hit=hit)
        return Secret(told, [*self.attackers, self.blow.target], vague)

    @property
    def impact_line(self) -> Secret:
        return Secret(Phrase("spu.attack.impact", impact=self._shown("impact"), count=self.dice), self.attackers)


def outcome(plan: Task | Blow, totals: Totals, earlier: int = 0) -> Outcome:
    """`earlier` is the damage that the same blow did before it was changed, and affects only the words."""
    if isinstance(plan, Task):
        return _task(plan, totals)
    strike = Strike(plan, totals)
    result = Outcome(lines=[strike.hit_line])
    damage = _wound(result, strike, totals.throw) if strike.dice else 0
    if earlier and damage != earlier:
        values = {"name": plan.target, "earlier": earlier, "change": damage - earlier, "track": plan.track}
        change = Phrase("spu.attack.difference", **values)
        result.lines.append(Secret(change, [*strike.attackers, plan.target]))
    result.changes.append(Change(kind=plan.track, who=plan.target, amount=damage))
    return result


def has_failed(plan: Task | Blow, totals: Totals) -> bool:
    if isinstance(plan, Blow):
        return Strike(plan, totals).margin < 0
    return plan.difficulty is not None and totals.rolls[0] + sum(plan.terms) < plan.difficulty


def _task(task: Task, totals: Totals) -> Outcome:
    roll, success = totals.rolls[0], not has_failed(task, totals)
    values = {"roll": roll, "added": _added(task.terms), "total": roll + sum(task.terms), "difficulty": task.difficulty}
    values |= {"difficulty": None} if task.rival else {}  # it is the rival's total, which may be secret
    vague = Phrase("spu.task.result", success=success, **values | {"added": ""})  # for a hidden NPC's help
    told = Secret(Phrase("spu.task.result", success=success, **values), task.by, vague)
    named = Phrase("spu.opposed.total", name=task.by[0], result=told)
    result = Outcome(lines=[Secret(named if task.rival else told, task.by[:1])])
    if task.rival and task.purpose == "check":
        is_tied = values["total"] == task.difficulty
        winner, loser = (task.by[0], task.rival) if success else (task.rival, task.by[0])
        tie = Secret(is_tied, [winner, loser], False)
        result.lines.append(Phrase("spu.opposed.winner", name=winner, other=loser, tie=tie))
    if task.purpose == "check":
        judged = None if task.difficulty is None else "success" if success else "failure"
        result.check = Check(by=task.by[0], total=roll + sum(task.terms), outcome=judged, special=totals.throw.special)
    elif task.purpose == "endurance" and not success:
        result.changes.append(Change(kind="faint", who=task.by[0]))
    return result


def _wound(result: Outcome, strike: Strike, throw: Throw) -> int:
    blow, dice = strike.blow, sum(throw.dice(strike.dice))
    rolled, cap = dice + sum(throw.modifiers), max(0, sum(strike.terms("max_damage")))
    ceilings = [attacker.ceiling for attacker in blow.team if attacker.ceiling is not None]
    through = max(0, (min(rolled, cap) if blow.cap_first else rolled) - blow.resistance)
    damage, mental = min(through, *ceilings, through if blow.cap_first else cap), blow.track == "mental"
    working = Phrase(
        "spu.attack.damage",
        rolled=arithmetic(dice, *throw.modifiers),
        first_cap=cap if blow.cap_first and rolled > cap else None,
        resistance=blow.resistance,
        through=through,
        capped=damage < through,
        damage=damage,
        mental=mental,
    )
    vague = Phrase("spu.attack.damage_hidden", name=blow.target, hurt=damage > 0, mental=mental)
    result.lines += [strike.impact_line, Secret(working, [*strike.attackers, blow.target], vague)]
    return damage


def _added(terms: list[int]) -> str:
    """` + 3 − 2`, to follow a figure."""
    return arithmetic(0, *terms)[1:]
