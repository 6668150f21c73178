"""A character in a summary, on a sheet and in a report."""

from dataclasses import asdict
from typing import Any

from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.game.system import Standing
from pbp_assistant.rules.spu import bonuses, health, traits
from pbp_assistant.rules.spu.character import Mark, SpuCharacter
from pbp_assistant.rules.spu.effects import Effect
from pbp_assistant.rules.spu.figures import formula
from pbp_assistant.rules.spu.parameters import TRACKS, Health
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.sheet import USUAL_FORMULAS
from pbp_assistant.rules.spu.voice import term


def standing(character: SpuCharacter) -> Standing:
    """Nobody falls at 0 Salud, so one who fights on has the damage in place of an empty bar."""
    figures = character.figures
    left, full = figures.physical_health - character.physical.damage, figures.physical_health
    fights_on = left <= 0 and not character.out
    notes: list[Text] = [Phrase("spu.standing.up", damage=full - left, full=full)] if fights_on else []
    for track in TRACKS:
        if track == "mental" and character.mental.damage:
            notes.append(Phrase("spu.standing.mental", health=_health(character, track)))
        if (state := health.state_of(character, track)) != "normal":
            notes.append(
                Phrase("spu.standing.state", state=term(state), penalty=health.track_penalty(character, track))
            )
    if not character.out:
        notes.append(Phrase("spu.standing.epic", points=character.epic + character.unseen_spend))
        notes += _stance(character)
    return Standing(notes, left, full, has_bar=not fights_on)


def _health(character: SpuCharacter, track: Health) -> Phrase:
    return Phrase("spu.health.left", damage=character.track(track).damage, full=character.figures.health(track))


def _stance(character: SpuCharacter) -> list[Phrase]:
    if character.has(Mark.HELPLESS):
        return [term("helpless")]
    notes = [term("unaware")] if character.has(Mark.UNAWARE) else []
    if character.round and (change := sum(bonuses.modifiers(character, "defense"))):
        notes.append(Phrase("spu.bonus", amount=change, to=term("defense"), late=False))
    notes += [Phrase("spu.standing.protecting", ally=each.other) for each in character.has(Mark.PROTECTING)]
    if character.has(Mark.PREPARED):
        notes.append(Phrase("spu.standing.prepared"))
    return notes


def sheet_lines(character: SpuCharacter, rules: SpuRules) -> list[Phrase]:
    sheet, figures = character.grown, character.figures
    values = [f"{name} {value}" for name, value in sheet.values.items()]
    count = len(traits.ATTRIBUTES)
    about = [text for text in (sheet.real_name, sheet.archetype, sheet.faction) if text]
    lines = [
        Phrase("spu.sheet.title", name=sheet.name, about=about),
        Phrase(
            "spu.sheet.rank",
            level=sheet.level,
            bcat=sheet.bcat,
            epic=character.epic + character.unseen_spend,
            points=figures.hero_points,
            next=next(iter(rules.level_thresholds[sheet.level :]), None),
        ),
        Phrase("spu.sheet.traits", attributes=values[:count], domains=values[count:]),
        Phrase(
            "spu.sheet.combat",
            **asdict(figures),
            physical=_health(character, "physical"),
            mental=_health(character, "mental"),
            penalty=health.penalty(character),
            by={key: formula(sheet, key)[0] for key in USUAL_FORMULAS},
        ),
    ]
    if sheet.effects:
        lines.append(Phrase("spu.sheet.effects", effects=[_effect(effect.filled) for effect in sheet.effects]))
    if sheet.essences:
        lines.append(Phrase("spu.sheet.essences", essences=sheet.essences))
    return lines


def _effect(effect: Effect) -> Phrase:
    values = effect.model_dump(exclude={"kind", "to", "description"})
    to = [term(parameter) for parameter in effect.to or []]
    return Phrase("spu.sheet.effect", kind=effect.kind, title=term(effect.kind), to=to, **values)


def report(character: SpuCharacter) -> dict[str, Any]:
    return {
        "physical_damage": character.physical.damage,
        "mental_damage": character.mental.damage,
        "physical_state": health.state_of(character, "physical"),
        "mental_state": health.state_of(character, "mental"),
        "epic": character.epic,
        "out": character.out,
        "level": character.grown.level,
        "hero_points": character.figures.hero_points,
    }
