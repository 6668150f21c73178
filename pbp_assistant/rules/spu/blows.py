"""From Ataque to damage, for one attacker or several combined. Judging a blow again applies the difference."""

from dataclasses import dataclass

from pbp_assistant.game.phrases import Phrase, arithmetic
from pbp_assistant.rules.spu import costs, defense, early, spending, throws
from pbp_assistant.rules.spu.figures import damage_dice
from pbp_assistant.rules.spu.parameters import OFFENSIVE, Parameter
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import Attack, Blow, SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import added

Attacker = tuple[SpuVerdict, Attack]


@dataclass(frozen=True)
class Strike:
    """A blow and its attackers, the first of whom rolls the damage."""

    table: SpuTable
    team: list[Attacker]
    blow: Blow

    @property
    def attackers(self) -> list[SpuCharacter]:
        return [self.table.characters[verdict.by] for verdict, _ in self.team]

    @property
    def target(self) -> SpuCharacter:
        return self.table.characters[self.blow.target]

    def terms(self, parameter: Parameter) -> list[int]:
        """The best attacker's: the sheet's figure, the roll, and the modifiers. Then the aim and the team's bonus."""
        each = [
            [attack.terms[parameter][0], verdict.total * (parameter != "max_damage"), *attack.terms[parameter][1:]]
            for verdict, attack in self.team
        ]
        asked = [attack.team_bonus for _, attack in self.team]
        usual = next(filter(None, asked), "attack")
        bonus = sum((to or usual) == parameter for to in asked) if len(self.team) > 1 else 0
        return [*max(each, key=sum), self._aim(parameter), bonus]

    def _aim(self, parameter: Parameter) -> int:
        """The whole team pays for aiming. Else one ally could aim at no cost, while another's Ataque made the hit."""
        aims = {to: max(attack.aim.get(to, 0) for _, attack in self.team) for to in OFFENSIVE}
        return -sum(aims.values()) if parameter == "attack" else aims[parameter]

    def shown(self, parameter: Parameter) -> Phrase:
        base, roll, *rest = terms = self.terms(parameter)
        return Phrase("spu.attack.sum", base=base, roll=roll, added=added(rest), total=sum(terms))

    @property
    def margin(self) -> int:
        return sum(self.terms("attack")) - sum(self.blow.defense)


def strike(table: SpuTable, team: list[Attacker]) -> None:
    (leader, attack), *allies = team
    attack.blow = defense.meet(table, attack, [verdict.by for verdict, _ in team])
    attack.blow.allies = [verdict.rolls[0] for verdict, _ in allies]
    for _, joined in allies:
        joined.leader = leader.rolls[0]
    struck = Strike(table, team, attack.blow)
    hit = _compare(struck)
    for (verdict, own), attacker in zip(team, struck.attackers, strict=True):
        hit = hit or spending.rescue(table, verdict, own, spending.waiting(attacker, "fail"), lambda: _compare(struck))
        spending.drop_waiting(attacker, "fail")
    _ward_off(struck)
    _wound(struck)


def strike_of(table: SpuTable, verdict: SpuVerdict, attack: Attack) -> Strike:
    """The strike that a past attack was part of."""
    if attack.leader is not None:
        verdict, attack = _combined(table, attack.leader)
    assert attack.blow
    return Strike(table, [(verdict, attack), *(_combined(table, ally) for ally in attack.blow.allies)], attack.blow)


def judge_again(table: SpuTable, verdict: SpuVerdict, attack: Attack) -> None:
    struck = strike_of(table, verdict, attack)
    table.say("spu.attack.again", names=[c.name for c in struck.attackers], target=struck.blow.target)
    _compare(struck)
    _wound(struck)


def _combined(table: SpuTable, number: int) -> Attacker:
    verdict = throws.kept(table, number)
    return verdict, next(attack for attack in verdict.attacks if attack.combined)


def _compare(struck: Strike) -> bool:
    table, terms, hit = struck.table, struck.blow.defense, struck.margin >= 0
    attack = struck.shown("attack")
    table.confide(
        Phrase("spu.attack.result", attack=attack, sum=arithmetic(*terms), defense=sum(terms), hit=hit),
        Phrase("spu.attack.result_veiled", attack="" if table.is_veiled(*struck.attackers) else attack, hit=hit),
        about=[*struck.attackers, struck.target],
    )
    return hit


def _ward_off(struck: Strike) -> None:
    """The target's spends `si me hieren`. A bonus that would not stop the blow is not paid for."""
    table, target = struck.table, struck.target
    for spend in early.precautions(table, target, "hurt"):
        helps = spend.kind == "worsen" or (struck.margin < table.rules.epic_bonus and not target.helpless)
        if struck.margin < 0 or not helps or not spending.can_pay(table, target, spend):
            continue
        spending.cross_off(target, spend)
        if spend.kind == "worsen":
            best, _ = max(struck.team, key=lambda attacker: attacker[0].total + sum(attacker[1].terms["attack"]))
            spending.apply(table, target, spend, best)
        else:
            costs.pay(table, target, spend)
            struck.blow.defense.append(table.rules.epic_bonus)
        _compare(struck)


def _wound(struck: Strike) -> None:
    table, blow, track = struck.table, struck.blow, struck.team[0][1].track
    damage = _damage(struck) if struck.margin >= 0 else 0
    if blow.dealt and damage != blow.dealt:
        change = Phrase("spu.attack.difference", name=blow.target, earlier=blow.dealt, change=damage - blow.dealt)
        table.confide(change, about=[*struck.attackers, struck.target])
    struck.target.add_damage(track, damage - blow.dealt)
    blow.dealt = damage


def _damage(struck: Strike) -> int:
    table, blow = struck.table, struck.blow
    faces = _damage_faces(struck)
    rolled = sum(faces) + blow.amended
    ceilings = [attack.ceiling for _, attack in struck.team if attack.ceiling is not None]
    cap = max(0, sum(struck.terms("max_damage")))
    cap_first = table.rules.damage_cap == "before_resistance"
    through = max(0, (min(rolled, cap) if cap_first else rolled) - blow.resistance)
    damage = min(through, *ceilings, through if cap_first else cap)
    mental = struck.team[0][1].track == "mental"
    working = Phrase(
        "spu.attack.damage",
        rolled=arithmetic(sum(faces), blow.amended),
        first_cap=cap if cap_first and rolled > cap else None,
        resistance=blow.resistance,
        through=through,
        capped=damage < through,
        damage=damage,
        mental=mental,
    )
    vague = Phrase("spu.attack.damage_veiled", name=blow.target, hurt=damage > 0, mental=mental)
    table.confide(working, vague, about=[*struck.attackers, struck.target])
    return damage


def _damage_faces(struck: Strike) -> list[int]:
    """Dice once rolled are kept: a higher Impacto rolls only those that it lacks, and a lower one drops the last."""
    table, blow, count = struck.table, struck.blow, damage_dice(sum(struck.terms("impact")))
    table.confide(Phrase("spu.attack.impact", impact=struck.shown("impact"), count=count), about=struck.attackers)
    if count > len(blow.faces):
        roll = table.roll(struck.attackers[0], count - len(blow.faces))
        blow.faces += roll.faces
        blow.rolls.append(roll.number)
        struck.team[0][0].rolls.append(roll.number)
        table.show(roll, Phrase("spu.attack.dice"), str(roll.total))
    return blow.faces[:count]
