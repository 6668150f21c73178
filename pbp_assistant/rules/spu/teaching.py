"""The topics of help."""

from pbp_assistant.game.phrases import Text
from pbp_assistant.game.teaching import Topic
from pbp_assistant.rules.spu.character import SpuCharacter

TOPICS = (
    Topic("spu.help.attack", "ataque|attack|opciones|options|apuntado|aimed|combinado|combined", ["attack", "all_out"]),
    Topic("spu.help.defense", "defensa|defense|defence|defender|defend", ["defend", "protect"]),
    Topic("spu.help.check", "tirada|roll|dificultad|difficulty", ["roll"]),
    Topic("spu.help.epic", "épica|epic|repetir|reroll|esencia|essence", ["epic"]),
    Topic("spu.help.action", "acción|action|acciones", ["act", "prepare"]),
    Topic("spu.help.effect", "efectos|effects", ["effect"]),
    Topic("spu.help.health", "salud|health|daño|damage"),
)


def help_values(character: SpuCharacter | None) -> dict[str, Text]:
    """A check with the character's best attribute and best domain."""
    if not character or not (domains := character.sheet.domains | character.sheet.powers):
        return {"pair": "INT+DTEC"}
    best = (max(sorted(ranks), key=ranks.__getitem__) for ranks in (character.sheet.attributes, domains))
    return {"pair": "+".join(best)}
