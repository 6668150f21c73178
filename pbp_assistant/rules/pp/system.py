"""Prowlers & Paragons, as the table engine sees it."""

from collections.abc import Sequence
from typing import Any

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.system import Standing, System, Turn
from pbp_assistant.rules.pp import display, health, judging, pages, resolve
from pbp_assistant.rules.pp.records import Mark, PpCall, PpCharacter, PpTable, PpVerdict
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Kind, PpSheet
from pbp_assistant.rules.pp.verbs import VERBS, checks


class ProwlersAndParagons(System[PpCharacter, PpVerdict, Rules]):
    name = "pp"
    sheet_type = PpSheet
    character_type = PpCharacter
    verdict_type = PpVerdict
    rules_type = Rules
    verbs = VERBS

    def new_character(self, sheet: PpSheet, rules: Rules) -> PpCharacter:
        return PpCharacter(sheet=sheet)

    def mend(self, character: PpCharacter, rules: Rules) -> None:
        character.damage = max(0, character.damage)
        character.overkill = max(0, character.overkill)
        character.attacks_faced = max(0, character.attacks_faced)
        character.unseen_spend = max(0, character.unseen_spend)
        if not resolve.uses_adversity(character, rules):
            character.resolve_spent = min(character.resolve_spent, character.sheet.starting_resolve(rules))
        character.out = health.is_down(character)

    def check(self, table: PpTable, call: PpCall) -> None:
        checks.check(table, call)
        health.collapse_the_spent(table)

    def claims_dice(self, call: PpCall, dice: str) -> bool:
        return checks.is_pool(dice)

    def amend(self, table: PpTable, verdict: PpVerdict, number: int, change: int) -> None:
        pool = verdict.pool_of(number)
        earlier = pool.total
        pool.correction = max(0, earlier + change) - pool.successes
        roller = [table.characters[pool.by]] if pool.by in table.characters else []
        table.confide(Phrase("pp.roll.amended", name=pool.by, earlier=earlier, count=pool.total), about=roller)
        judging.judge(table, verdict, pool)
        health.collapse_the_spent(table)

    def rank(self, table: PpTable, character: PpCharacter) -> tuple[int, ...]:
        return pages.rank(table, character)

    def initiative(self, table: PpTable, character: PpCharacter) -> int | None:
        return pages.initiative(character)

    def wake(self, table: PpTable, character: PpCharacter) -> None:
        health.wake(table, character)

    def join(self, table: PpTable, character: PpCharacter) -> None:
        pages.join(table, character)

    def leave(self, table: PpTable, character: PpCharacter) -> None:
        pages.leave(table, character)

    def open_round(self, table: PpTable) -> None:
        pages.open_page(table)

    def loses_turn(self, table: PpTable, character: PpCharacter) -> bool:
        return bool(character.marks(Mark.SKIPS))

    def may_return(self, table: PpTable, character: PpCharacter) -> Phrase | None:
        if character.sheet.kind is Kind.HERO and health.can_recover(table, character):
            return Phrase("pp.recover.offer", name=character.name)
        return None

    def play(self, table: PpTable, turns: Sequence[Turn[PpCharacter]]) -> None:
        pages.play(table, turns)

    def start_turn(self, table: PpTable, turn: Turn[PpCharacter]) -> None:
        pages.start_turn(table, turn)

    def end_turn(self, table: PpTable, turn: Turn[PpCharacter]) -> None:
        pages.end_turn(table, turn)

    def standing(self, character: PpCharacter, rules: Rules) -> Standing:
        return display.standing(character, rules)

    def sheet_lines(self, character: PpCharacter, rules: Rules) -> list[Phrase]:
        return display.sheet_lines(character, rules)

    def report(self, character: PpCharacter, rules: Rules) -> dict[str, Any]:
        points = 0 if resolve.uses_adversity(character, rules) else character.resolve(rules)
        if character.sheet.are_minions:
            return {"health": None, "resolve": points, "out": character.out, "count": character.health}
        return {"health": character.health, "resolve": points, "out": character.out}
