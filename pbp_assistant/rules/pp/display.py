"""A character as the table reads it: its line in a summary, and its sheet."""

from pbp_assistant.game.phrases import Phrase, Secret, Text
from pbp_assistant.game.state import Condition
from pbp_assistant.game.system import Standing
from pbp_assistant.rules.pp import ranges, resolve
from pbp_assistant.rules.pp.character import STUNTS, Mark, PpCharacter
from pbp_assistant.rules.pp.outcome import describe
from pbp_assistant.rules.pp.places import Range, range_of
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Ability, Kind, Trait

_NOTED = (
    *(Mark.ALL_OUT, Mark.CHARGING, Mark.DEFENDING, Mark.GUARDING, Mark.LURING, Mark.SKIPS, Mark.SURPRISED),
    *(Mark.HELD, Mark.TUGGING, Mark.HELPLESS, Mark.SEIZED, Mark.DROP, Mark.TOUCHING, Mark.TRAVELLING),
)


def _public_resolve(character: PpCharacter, rules: Rules) -> int | None:
    """None for one who has no use for the figure."""
    points = character.resolve(rules) + character.unseen_spend
    has_some = points > 0 and not resolve.uses_adversity(character, rules)
    return points if character.sheet.kind is Kind.HERO or has_some else None


def _note(condition: Condition) -> Phrase:
    return Phrase("pp.note", kind=condition.kind, other=condition.other, amount=condition.amount)


def standing(character: PpCharacter, rules: Rules) -> Standing:
    sheet = character.sheet
    notes: list[Text] = []
    if sheet.are_minions and not character.out:
        notes.append(Phrase("pp.note.minions", left=character.health, full=sheet.full_health))
    if (points := _public_resolve(character, rules)) is not None:
        notes.append(Phrase("pp.note.resolve", points=points))
    if not character.out:
        notes += map(_note, character.has(*_NOTED))
        notes += map(describe, character.has(*STUNTS))
        notes += [
            Phrase("pp.note.effect", label=c.label, until=Secret(c.until, [c.other or character.id], None))
            for c in character.has(Mark.EFFECT)
        ]
        if (place := range_of(ranges.place(character))) > Range.CLOSE:
            notes.append(Phrase("pp.note.place", distance=place.phrase))
    return Standing(notes, character.health, None if sheet.are_minions else sheet.full_health)


def trait_line(trait: Trait) -> Phrase:
    uses = trait.power.model_dump(exclude={"rank", "resisted_by"}) if trait.power else None
    return Phrase(
        "pp.sheet.trait", name=trait.label, rank=trait.rank, uses=Phrase("pp.sheet.uses", **uses) if uses else ""
    )


def sheet_lines(character: PpCharacter, rules: Rules) -> list[Phrase]:
    sheet = character.sheet
    title = Phrase("pp.sheet.title", name=sheet.name, kind=sheet.kind.value)
    about = [Phrase("pp.sheet.about", real_name=sheet.real_name, motivation=sheet.motivation)]
    unranked = [Phrase("pp.sheet.row", traits=[name]) for name, power in sheet.powers.items() if not power.rank]
    if sheet.are_minions:
        return [title, Phrase("pp.sheet.minions", threat=sheet.threat, left=character.health, full=sheet.full_health)]
    figures = Phrase(
        "pp.sheet.figures",
        left=character.health,
        full=sheet.full_health,
        initiative=sheet.base_initiative,
        resolve=_public_resolve(character, rules),
        defense=character.defense,
    )
    rows = [[sheet.ability(ability) for ability in Ability], sheet.talents, *([power] for power in sheet.power_traits)]
    ranked = [Phrase("pp.sheet.row", traits=list(map(trait_line, row))) for row in rows if row]
    return [title, *about * bool(sheet.real_name or sheet.motivation), figures, *ranked, *unranked]
