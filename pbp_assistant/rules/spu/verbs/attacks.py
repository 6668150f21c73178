"""[ataque] and its options."""

from functools import partial

from pydantic import Field

from pbp_assistant.game.grammar import Options, match, number, splits
from pbp_assistant.game.kit.roll_changes import open_roll
from pbp_assistant.game.kit.spends import Spending
from pbp_assistant.game.kit.standard_verbs import standard_verb
from pbp_assistant.game.names import Target, read_target, targets_of, without
from pbp_assistant.game.phrases import Phrase, Refusal, Secret
from pbp_assistant.game.state import Condition
from pbp_assistant.rules.spu import blows, bonuses, choices, health, judging, rounds, spending, throws
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.parameters import OFFENSIVE, PARAMETER, Health, parameter_of, shares
from pbp_assistant.rules.spu.plan import Attacker, Blow
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.spend_grammar import take_spends
from pbp_assistant.rules.spu.table import SpuCall, SpuTable, SpuWording
from pbp_assistant.rules.spu.verbs.checks import Pair, is_pair, read_pair
from pbp_assistant.rules.spu.voice import term

NON_LETHAL = -2

_AT = "a|al|at|on|contra|against"
_NON_LETHAL = r"no[- ]?letal|non[- ]?lethal"
_CEILING = r"(?:hasta|max(?:imo|\.)?|como mucho|tope|up to|at most)"
_AIMED = r"(?:apuntad[oa]|apuntar|apuntando|aimed|aim)"
_COMBINED = r"(?:combinad[oa]|combinar|combined)"


class Attack(Spending):
    target: Target
    pairs: dict[str, Pair] = Field(default_factory=dict)
    """The traits that take the place of the sheet's, for Ataque or Impacto."""
    track: Health = "physical"
    non_lethal: bool = False
    ceiling: int | None = None
    modifiers: list[tuple[str, int]] = Field(default_factory=list)
    aim: dict[str, int] = Field(default_factory=dict)
    combined: bool = False
    team_bonus: str | None = None


def read_attack(table: SpuTable, wording: SpuWording) -> Attack:
    sheet = wording.actor.grown
    # [ataque mental a X] is [ataque a X, mental], and [ataque a X con FUE+DBAT] is [ataque a X, FUE+DBAT].
    option, typed = "", wording.argument
    for before, after in splits(typed, _AT):
        if match(rf"mental|fisico|{_NON_LETHAL}|{_COMBINED}", before) or _read_pair(sheet, before):
            option, typed = before, after
    typed, pair = next((cut for cut in splits(typed, "con|with") if _read_pair(sheet, cut[1])), (typed, ""))
    order = Attack(target=read_target(table, wording, without(_AT, typed)))
    for options in (Options([option, pair]), wording.options):
        _take_manner(options, order)
        _take_aim(table, options, order)
        order.pairs |= dict(options.take_read(lambda option: _read_pair(sheet, option)))
    order.spends = take_spends(wording)
    return order


def _read_pair(sheet: SpuSheet, typed: str) -> tuple[str, Pair] | None:
    found = match(r"(?:(impacto|impact):? |(?:ataque|attack):? )?(?:con |with )?(.+)", typed)
    if not found or not is_pair(sheet, found[2]):
        return None
    return "impact" if found[1] else "attack", read_pair(sheet, found[2])


def _take_manner(options: Options, order: Attack) -> None:
    options.flag("físico", "physical", "daño físico")
    if options.flag("mental", "daño mental", "mental damage"):
        order.track = "mental"
    if found := options.take(rf"(?:{_NON_LETHAL})(?::? (?:{_CEILING} )?(\d{{1,3}})(?: de dano| damage)?)?", "no letal"):
        ceiling = found if found[1] else options.take(rf"(?:dano )?{_CEILING} (\d{{1,3}})(?: de dano| damage)?")
        order.non_lethal, order.ceiling = True, int(ceiling[1]) if ceiling else None
    for found in options.take_all(rf"([-+] ?\d{{1,3}})(?: ({PARAMETER}))?"):
        order.modifiers.append((parameter_of(found[2]) or "attack", number(found[1])))
        if order.modifiers[-1][0] not in OFFENSIVE:
            raise Refusal("spu.attack.modifier")
    if found := options.take(rf"(?:ataque )?{_COMBINED}(?::? (?:\+?1 )?({PARAMETER}))?", "combinado"):
        order.combined, order.team_bonus = True, parameter_of(found[1])
        if order.team_bonus not in (None, *OFFENSIVE):
            raise Refusal("spu.combined.bonus")


def _take_aim(table: SpuTable, options: Options, order: Attack) -> None:
    for found in options.take_all(rf"{_AIMED}\b:? ?-?(.*)", "apuntado 2 al impacto"):
        for to, points in shares(found[1]) or [("attack", None)]:
            if to not in ("impact", "max_damage") or not points:
                raise Refusal("spu.attack.aim")
            order.aim[to] = order.aim.get(to, 0) + points
    if table.rules.max_aim is not None and sum(order.aim.values()) > table.rules.max_aim:
        raise Refusal("spu.attack.aim_limit", limit=table.rules.max_aim)


def attack(table: SpuTable, call: SpuCall, order: Attack) -> None:
    actor, target = call.actor, targets_of(table, call.actor, order.target)[0]
    if order.combined:
        _need_team(table, call)
    penalty = health.penalty(table.before(actor))
    attacker = _attacker(actor, order, penalty)
    blow, roll = Blow(team=[attacker], target=target.id, track=order.track), throws.combat_roll(table, actor)
    with spending.for_turn(table, call, order.spends, blow):
        notes = [*_notes(order, penalty), *bonuses.notes(_marks_shown(actor, order))]
        declares = partial(Phrase, "spu.attack.declares", name=actor.id, target=target.id)
        table.tell_openly(actor, declares(notes=Secret(notes, [actor.id])), declares(notes=[]))
    for to, pair in order.pairs.items():
        table.add_to_digest("spu.gm.traits", name=actor.id, to=term(to), traits=pair.names)
    attacker.on_miss = judging.take_on_miss(actor, order.spends)
    for to in OFFENSIVE:
        choices.count_on(table, actor, to)
        own, effects = bonuses.take_for_attack(actor, to)
        attacker.terms[to] += own
        attacker.effects.setdefault(to, []).extend(effects)
    deed = throws.add_deed(table, roll, blow)
    open_roll(table, actor, roll.rolls[0])
    if not order.combined:
        blows.land(table, deed)


def _need_team(table: SpuTable, call: SpuCall) -> None:
    actor = call.actor
    if call.order.hidden:
        raise Refusal("spu.combined.hidden")
    # An order left for the next round cannot know its ties yet.
    if actor.round_number == table.fight.round and not any(actor in allies for allies in rounds.ties(table)):
        raise Refusal("spu.combined.no_tie", name=actor.id)
    combined = [each for each in table.playing[actor.id] if isinstance(each.details, Attack) and each.details.combined]
    if combined[0] is not call.order:
        raise Refusal("spu.combined.once")


def _attacker(actor: SpuCharacter, order: Attack, penalty: int) -> Attacker:
    figures = {str(to): int(getattr(actor.figures, to)) for to in OFFENSIVE}
    figures |= {to: sum(pair.terms(actor.grown)[:2]) for to, pair in order.pairs.items()}
    figures["max_damage"] += figures["impact"] - actor.figures.impact
    terms = {to: [figure, NON_LETHAL * order.non_lethal] for to, figure in figures.items()}
    added = [(to, sum(pair.modifiers)) for to, pair in order.pairs.items()]
    for to, amount in [*added, *order.modifiers, ("attack", penalty), ("impact", penalty)]:
        terms[to].append(amount)
    for to in terms:
        terms[to] += bonuses.amounts(_marks(actor, order, to))
    return Attacker(who=actor.id, terms=terms, aim=order.aim, ceiling=order.ceiling, team_bonus=order.team_bonus)


def _marks(actor: SpuCharacter, order: Attack, to: str) -> list[Condition]:
    return bonuses.marked(actor, to, order.pairs[to].names if to in order.pairs else None)


def _marks_shown(actor: SpuCharacter, order: Attack) -> list[Condition]:
    return [each for each in actor.conditions if any(each in _marks(actor, order, to) for to in OFFENSIVE)]


def _notes(order: Attack, penalty: int) -> list[Phrase]:
    return [
        *(Phrase("spu.note.traits", to=term(to), traits=pair.names) for to, pair in order.pairs.items()),
        *[Phrase("spu.note.mental")] * (order.track == "mental"),
        *[Phrase("spu.note.non_lethal", ceiling=order.ceiling)] * order.non_lethal,
        *(Phrase("spu.bonus", amount=amount, to=term(to), late=False) for to, amount in order.modifiers),
        *(Phrase("spu.note.aimed", points=points, to=term(to)) for to, points in order.aim.items()),
        *[Phrase("spu.note.combined")] * order.combined,
        *[Phrase("spu.note.wounds", penalty=penalty)] * bool(penalty),
    ]


VERBS = (standard_verb("attack", read_attack, attack),)
