"""Resolve (Audacia): how much a character can spend."""

from pbp_assistant.game.kit.resources import Resource
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.rules.pp.character import PpCharacter
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Kind, Trait
from pbp_assistant.rules.pp.table import PpResolution, PpTable


def uses_adversity(character: PpCharacter, rules: Rules) -> bool:
    return rules.adversity and character.sheet.kind not in (Kind.HERO, Kind.EXTRA)


class Resolve(Resource[PpCharacter, PpResolution, Rules]):
    def name(self, table: PpTable, character: PpCharacter) -> Phrase:
        return Phrase("pp.adversity" if uses_adversity(character, table.rules) else "pp.resolve")

    def left(self, table: PpTable, character: PpCharacter) -> int:
        """Adversity is one pool: a point per hero, less what all who draw on it have spent."""
        cast = table.characters
        if not uses_adversity(character, table.rules):
            return character.resolve(table.rules)
        heroes = sum(not cast.seat(who).retired for who in cast.whose_sheet_has("kind", Kind.HERO))
        spent = sum(c.resolve_spent for c in cast.having("resolve_spent") if uses_adversity(c, table.rules))
        return max(0, heroes - spent)

    def add(self, table: PpTable, character: PpCharacter, points: int) -> None:
        character.resolve_spent -= points
        if points < 0 and character.sacrifice:
            character.sacrifice = "spent"

    def hint(self, table: PpTable, character: PpCharacter) -> Phrase:
        has_some = self.left(table, character) + character.unseen_spend > 0
        return Phrase("pp.resolve.hint", name=character.id, has_some=has_some, kind=character.sheet.kind.value)

    def can_use(self, table: PpTable, character: PpCharacter, trait: Trait) -> bool:
        return not trait.cost or (table.is_standing(character) and trait.cost <= self.left(table, character))

    def use(self, table: PpTable, character: PpCharacter, trait: Trait) -> None:
        if trait.cost:
            self.pay(table, character, trait.cost, Phrase("pp.for.power", power=trait.label))


RESOLVE = Resolve()


def withdraw_sacrifice(table: PpTable, character: PpCharacter) -> None:
    """The point of a sacrifice is lost unless it is spent on the same page."""
    if character.sacrifice == "offered":
        character.sacrifice = None
        character.resolve_spent += min(1, character.resolve(table.rules))
        table.say("pp.sacrifice.lapses", name=character.id)
