"""What a hidden order cannot hide, since nobody could follow a fight without it: who attacks, and who falls."""

from pbp_assistant.game.phrases import Phrase, Secret
from pbp_assistant.game.state import Character
from pbp_assistant.game.table import AnyTable


def tell_openly(table: AnyTable, character: Character, line: Phrase | Secret, instead: Phrase | None = None) -> None:
    """Say something of a character. If it is fighting and the order is hidden, the players read `instead`, or this."""
    if table._in_secret and table.is_fighting(character.id):
        table._said.append(Secret(line, None, instead or line))
    else:
        table.tell(line)
