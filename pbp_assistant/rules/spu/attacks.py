"""[ataque] and its options."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pbp_assistant.game.grammar import Options, match, number
from pbp_assistant.game.names import find_target
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import OpenRoll
from pbp_assistant.game.system import Turn, Use, Verb
from pbp_assistant.rules.spu import blows, bonuses, health, rounds, turn_options
from pbp_assistant.rules.spu.parameters import OFFENSIVE, PARAMETER, Parameter, parameter_of, shares
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import Attack, SpuCall, SpuTable
from pbp_assistant.rules.spu.voice import announce, term
from pbp_assistant.words import fold

NON_LETHAL = -2

_NON_LETHAL = r"no[- ]?letal|non[- ]?lethal"
_CEILING = r"(?:hasta|max(?:imo|\.)?|como mucho|tope|up to|at most)"
_AIMED = r"(?:apuntad[oa]|apuntar|apuntando|aimed|aim)"
_COMBINED = r"(?:combinad[oa]|combinar|combined)"


@dataclass
class _Manner:
    """How an attack is made."""

    attack: Attack
    notes: list[Phrase] = field(default_factory=list)

    def add(self, amount: int, *parameters: Parameter) -> None:
        for parameter in parameters:
            self.attack.terms[parameter].append(amount)


def attack(table: SpuTable, call: SpuCall) -> None:
    actor = call.actor
    found = match(rf"(?:(mental|fisico|{_NON_LETHAL}|{_COMBINED}) (?=(?:a|al|at|contra) ))?(.*)", call.argument)
    assert found
    target = _target(table, actor, found[2])
    figures = actor.figures
    manner = _Manner(Attack(target=target.name, terms={to: [getattr(figures, to)] for to in OFFENSIVE}))
    # [ataque mental a X] is [ataque a X, mental].
    for options in (Options([found[1]]), call.options):
        _take_manner(options, manner)
        _take_aim(table, options, manner)
        _take_combined(table, actor, options, manner)
    spends = turn_options.take(table, call)

    if penalty := health.penalty(table.before(actor)):
        manner.add(penalty, "attack", "impact")
        manner.notes.append(Phrase("spu.note.wounds", penalty=penalty))
    announce(table, actor, "spu.attack.declares", target=target.name, notes=manner.notes)
    turn_options.make(table, call, spends, manner.attack)
    for parameter in OFFENSIVE:
        manner.attack.terms[parameter] += bonuses.modifiers(actor, parameter)
    bonuses.use_up_offensive(actor)
    verdict = rounds.combat_roll(table, actor)
    verdict.attacks.append(manner.attack)
    actor.open_rolls.append(OpenRoll(thread=table.step.thread, number=verdict.rolls[0]))
    if not manner.attack.combined:
        blows.strike(table, [(verdict, manner.attack)])


def _target(table: SpuTable, actor: SpuCharacter, typed: str) -> SpuCharacter:
    named = match(r"(?:a|al|at|on|contra|against) (.+)", typed)
    try:
        return find_target(table, actor, named[1] if named else typed)
    except Refusal as refusal:
        is_unknown = refusal.phrase.key in ("name.unknown", "name.misspelt")
        unknown = f" {fold(refusal.phrase.values['typed'])} " if is_unknown else ""
        for fighter in table.fighters:
            if f" {fold(fighter.name)} " in unknown:
                raise Refusal("spu.attack.how", target=fighter.name) from None
        raise


def _take_manner(options: Options, manner: _Manner) -> None:
    options.flag("físico", "physical", "daño físico")
    if options.flag("mental", "daño mental", "mental damage"):
        manner.attack.track = "mental"
        manner.notes.append(Phrase("spu.note.mental"))
    if found := options.take(rf"(?:{_NON_LETHAL})(?::? (?:{_CEILING} )?(\d{{1,3}})(?: de dano| damage)?)?", "no letal"):
        ceiling = found if found[1] else options.take(rf"(?:dano )?{_CEILING} (\d{{1,3}})(?: de dano| damage)?")
        manner.attack.ceiling = int(ceiling[1]) if ceiling else None
        manner.add(NON_LETHAL, *OFFENSIVE)
        manner.notes.append(Phrase("spu.note.non_lethal", ceiling=manner.attack.ceiling))
    for found in options.take_all(rf"([-+] ?\d{{1,3}})(?: ({PARAMETER}))?"):
        to = parameter_of(found[2]) or "attack"
        if to not in OFFENSIVE:
            raise Refusal("spu.attack.modifier")
        manner.add(number(found[1]), to)
        manner.notes.append(Phrase("spu.bonus", amount=number(found[1]), to=term(to), late=False))


def _take_aim(table: SpuTable, options: Options, manner: _Manner) -> None:
    aim = manner.attack.aim
    for found in options.take_all(rf"{_AIMED}\b:? ?-?(.*)", "apuntado 2 al impacto"):
        for to, points in shares(found[1]) or [("attack", None)]:
            if to not in ("impact", "max_damage") or not points:
                raise Refusal("spu.attack.aim")
            aim[to] = aim.get(to, 0) + points
            manner.notes.append(Phrase("spu.note.aimed", points=points, to=term(to)))
    if table.rules.max_aim is not None and sum(aim.values()) > table.rules.max_aim:
        raise Refusal("spu.attack.aim_limit", limit=table.rules.max_aim)


def _take_combined(table: SpuTable, actor: SpuCharacter, options: Options, manner: _Manner) -> None:
    found = options.take(rf"(?:ataque )?{_COMBINED}(?::? (?:\+?1 )?({PARAMETER}))?", "combinado")
    if not found:
        return
    to = parameter_of(found[1])
    if to and to not in OFFENSIVE:
        raise Refusal("spu.combined.bonus")
    if table.hidden:
        raise Refusal("spu.combined.hidden")
    # An order left for the next round cannot know its ties yet.
    if bonuses.round_of(actor) == table.fight.round:
        if not rounds.tied_allies(table, actor):
            raise Refusal("spu.combined.no_tie", name=actor.name)
        if any(earlier.combined for earlier in rounds.combat_roll(table, actor).attacks):
            raise Refusal("spu.combined.once")
    manner.attack.combined, manner.attack.team_bonus = True, to
    manner.notes.append(Phrase("spu.note.combined"))


def strike_combined(table: SpuTable, turns: Sequence[Turn[SpuCharacter]]) -> None:
    """Land the attacks that waited for their allies'. One that nobody joined is an ordinary attack."""
    teams: dict[tuple[int, str, str], list[blows.Attacker]] = {}
    for turn in turns:
        verdict, side = rounds.combat_roll(table, turn.character), table.fight.fighters[turn.character.name].side
        for each in verdict.attacks:
            if each.blow is None and each.leader is None:
                teams.setdefault((side, each.target, each.track), []).append((verdict, each))
    for (_, target, _), team in teams.items():
        names = [verdict.by for verdict, _ in team]
        table.say("spu.combined.strikes" if len(team) > 1 else "spu.combined.alone", names=names, target=target)
        blows.strike(table, team)


VERBS = (Verb(("ataque", "attack", "atacar", "ataco"), attack, Use.ACTION, prose=r"\w+ de .+"),)
