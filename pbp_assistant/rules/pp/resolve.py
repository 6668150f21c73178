"""Resolve (Audacia): how much a character can spend, and spending it."""

from pbp_assistant.game.phrases import Phrase, Refusal, Text
from pbp_assistant.rules.pp.records import PpCall, PpCharacter, PpTable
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


def told(table: PpTable, character: PpCharacter) -> int | None:
    """What a refusal may say is left. After a hidden spend, the figure would tell how that roll went."""
    return None if character.unseen_spend else available(table, character)


def afford(table: PpTable, character: PpCharacter, points: int) -> None:
    if points > available(table, character):
        raise Refusal(
            "pp.resolve.short",
            name=character.name,
            points=points,
            left=told(table, character),
            currency=currency(table, character),
            kind=character.sheet.kind.value,
        )


def promise(table: PpTable, call: PpCall, points: int) -> None:
    """Afford a spend that hangs on a condition, by the public count.

    An order that was good when posted is not sent back because points have gone since: it spends what is left.
    """
    actor = call.actor
    if points > available(table, actor) + actor.unseen_spend and not _was_accepted(table, call):
        afford(table, actor, points)


def _was_accepted(table: PpTable, call: PpCall) -> bool:
    # A turn that is being played has already left the table's own orders.
    order, seat = table.trial().scene.orders.get(call.actor.name), table.seat(call.actor)
    return call.tag.inside in [seat.always, seat.if_absent, *(kept.tag for kept in (order.tags if order else []))]


def pay(table: PpTable, character: PpCharacter, points: int, purpose: Text) -> None:
    afford(table, character, points)
    character.resolve_spent += points
    if table.is_unseen:
        character.unseen_spend += points
    if character.sacrifice:
        character.sacrifice = "spent"
    paid = Phrase(
        "pp.resolve.pays",
        name=character.name,
        points=points,
        purpose=purpose,
        currency=currency(table, character),
        left=available(table, character) + (0 if table.is_unseen else character.unseen_spend),
    )
    table.confide(paid, about=[character])


def withdraw_sacrifice(table: PpTable, character: PpCharacter) -> None:
    """The point of a sacrifice is lost unless it is spent on the same page."""
    if character.sacrifice == "offered":
        character.sacrifice = None
        character.resolve_spent += min(1, character.resolve(table.rules))
        table.say("pp.sacrifice.lapses", name=character.name)
