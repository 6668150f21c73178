"""The GM's tag for the table's settings."""

from pbp_assistant.game.arranging import follow_settings, host_of
from pbp_assistant.game.game import GameTable
from pbp_assistant.game.journal import Kind
from pbp_assistant.game.orders import Call, Use, Verb, read_text
from pbp_assistant.game.state import Character


def configure(table: GameTable, call: Call[Character], text: str) -> None:
    host, chosen = host_of(table), table.state.settings
    if not text:
        table.step.kind = Kind.NOTE  # an undo passes over the list
        table.say("settings.list", settings=host.describe(chosen))
        return
    changes = host.read_settings(text, chosen)
    chosen |= changes
    follow_settings(table)
    table.say("settings.changed", settings=host.describe(chosen, list(changes)))
    if changes.keys() & {"deadline", "reminder"} and any(scene.deadline for scene in table.state.scenes.values()):
        table.say("settings.from_next_deadline")


_ARTICLE = r"(?:el|la|los|las|una?|sus?|mis?|the|an?|his|her|my|their) "
_SETTING = (
    rf"(?:{_ARTICLE})?(?:plazo|idioma|zona|estilo|regla|record|retras|tiempo|persona|dificultad|contrase|tope|deadline"
    r"|lang|time|style|rule|remind|late|tense|person|difficult|passw).*|.* (?:-?\d+|si|no|yes|on|off)(?:,.*)?"
)
_SHAPES = (
    rf"(?:configurar|configure)\b[ :=]*+((?!{_ARTICLE}).*?|{_SETTING})[ .]*",
    rf"(?:configur(?:a|o|amos|acion)|config)\b[ :=]*({_SETTING})",
    rf"(?:cambi(?:ar|a|o)|pon(?:er|go)?|change|set) (?:{_ARTICLE})?((?:zona horaria|huso horario|time ?zone) .+)",
)
"""What tells a setting from narration, such as [configurar la bomba]."""

VERBS = (Verb("configure", "configurar|configure", Use.GM, read_text, configure, shapes=_SHAPES, in_place=True),)
