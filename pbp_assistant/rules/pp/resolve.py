"""Resolve (Audacia): how much a character can spend, and spending it."""

from pbp_assistant.game.phrases import Phrase, Refusal, Text
from pbp_assistant.rules.pp.records import PpCharacter, PpTable
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Kind


def uses_adversity(character: PpCharacter, rules: Rules) -> bool:
    return rules.adversity and character.sheet.kind not in (Kind.HERO, Kind.EXTRA)


def available(table: PpTable, character: PpCharacter) -> int:
    """Adversity is one pool: a point per hero, less what all who draw on it have spent."""
    if not uses_adversity(character, table.rules):
        return character.resolve(table.rules)
    everyone = table.characters.values()
    heroes = sum(c.sheet.kind is Kind.HERO and not table.seat(c).retired for c in everyone)
    return max(0, heroes - sum(c.resolve_spent for c in everyone if uses_adversity(c, table.rules)))


def currency(table: PpTable, character: PpCharacter) -> Phrase:
    return Phrase("pp.adversity" if uses_adversity(character, table.rules) else "pp.resolve")


def afford(table: PpTable, character: PpCharacter, points: int) -> None:
    left = available(table, character)
    if points > left:
        raise Refusal(
            "pp.resolve.short",
            name=character.name,
            points=points,
            left=left,
            currency=currency(table, character),
            kind=character.sheet.kind.value,
        )


def pay(table: PpTable, character: PpCharacter, points: int, purpose: Text) -> None:
    afford(table, character, points)
    character.resolve_spent += points
    if table.hidden:
        character.unseen_spend += points
    if character.sacrifice:
        character.sacrifice = "spent"
    paid = Phrase(
        "pp.resolve.pays",
        name=character.name,
        points=points,
        purpose=purpose,
        currency=currency(table, character),
        left=available(table, character) + (0 if table.hidden else character.unseen_spend),
    )
    table.confide(paid, about=[character])


def withdraw_sacrifice(table: PpTable, character: PpCharacter) -> None:
    """The point of a sacrifice is lost unless it is spent on the same page."""
    if character.sacrifice == "offered":
        character.sacrifice = None
        character.resolve_spent += min(1, character.resolve(table.rules))
        table.say("pp.sacrifice.lapses", name=character.name)
