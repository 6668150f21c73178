"""The example turns and the topics of help."""

from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.game.teaching import Example, Topic
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.sheet import Ability, Trait

TOPICS = (
    Topic("pp.help.attack", "ataque|attack|opciones|options|con todo|all out|carga|charge|área", ["attack"]),
    Topic("pp.help.defense", "defensa|defense|defender|defend", ["defend", "choose_defense", "protect", "lure"]),
    Topic("pp.help.check", "tirada|roll|desafío|challenge|dificultad|difficulty", ["roll"]),
    Topic(
        "pp.help.resolve",
        "audacia|resolve",
        ["buy_dice", "reroll", "explode", "knockback", "always_spend", "seize", "give", "luck", "power_stunt", "pay"],
    ),
    Topic("pp.help.action", "acción|action|acciones|distancia|range", ["act", "move"]),
    Topic("pp.help.stunt", "truco|stunt", ["stunt", "convert"]),
    Topic("pp.help.hold", "presa|hold|grapple", ["hold", "grab", "escape", "release"]),
    Topic("pp.help.health", "salud|health|daño|damage", ["recover", "heal", "sacrifice"]),
)
_MIGHT = Phrase("pp.ability", ability="might")


def _attacks(character: PpCharacter) -> list[Trait]:
    """The best attack power, if there is one, and then Fuerza. A power that is free and does damage goes first."""
    powers = [trait for trait in character.sheet.power_traits if trait.power and trait.power.attack]
    powers.sort(key=lambda trait: (trait.cost, bool(trait.power and trait.power.effect), -trait.rank))
    return [*powers[:1], character.sheet.ability(Ability.MIGHT)]


def example_turns(character: PpCharacter, foe: PpCharacter, *, with_powers: bool) -> list[Example]:
    # Everyone has Fuerza, minions too, so it tells nothing of a sheet.
    traits: list[tuple[str, Text]] = [("Fuerza", _MIGHT)]
    if character.sheet.are_minions and not character.sheet.hidden:
        traits = [("", "")]
    elif with_powers:
        traits = [(trait.name, trait.label) for trait in _attacks(character)]
    turns = [
        Example(f"ataque {name} a {foe.name}", Phrase("example.attack", trait=label, foe=foe.name))
        for name, label in traits
    ]
    if character.has(Mark.HELD):
        turns.append(Example("liberarse", Phrase("pp.example.escape")))
    return [*turns, Example(f"mover a {foe.name}", Phrase("pp.example.move", foe=foe.name))]


def help_values(character: PpCharacter | None) -> dict[str, Text]:
    return {"power": _attacks(character)[0].label if character else _MIGHT}
