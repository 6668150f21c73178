"""Prowlers & Paragons, as the table engine sees it."""

from collections.abc import Sequence
from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit.odds import Odds, Question
from pbp_assistant.game.orders import Turn
from pbp_assistant.game.pasted import Remark, Row
from pbp_assistant.game.phrases import Phrase, Text
from pbp_assistant.game.state import Condition, Sheet
from pbp_assistant.game.system import Standing, System
from pbp_assistant.game.teaching import Example
from pbp_assistant.game.terms import Terms
from pbp_assistant.rules.pp import changes, display, health, holds, judging, pages, ranges, teaching
from pbp_assistant.rules.pp.character import Mark, PpCharacter
from pbp_assistant.rules.pp.odds import odds_of
from pbp_assistant.rules.pp.pasted import reader
from pbp_assistant.rules.pp.pools import ATTACKS, DEFENSES
from pbp_assistant.rules.pp.resolve import RESOLVE, uses_adversity, withdraw_sacrifice
from pbp_assistant.rules.pp.settings import Rules
from pbp_assistant.rules.pp.sheet import Kind, PpSheet
from pbp_assistant.rules.pp.table import PpResolution, PpTable
from pbp_assistant.rules.pp.terms import terms_of
from pbp_assistant.rules.pp.traits import traits_called
from pbp_assistant.rules.pp.verbs import actions, attacks, checks, gm, grapples, heroics, spends, stunts


class ProwlersAndParagons(System[PpCharacter, PpResolution, Rules]):
    name = "pp"
    title = "Prowlers & Paragons"
    sheet_type = PpSheet
    character_type = PpCharacter
    resolution_type = PpResolution
    rules_type = Rules
    verbs = tuple(v for each in (checks, attacks, actions, stunts, grapples, spends, heroics, gm) for v in each.VERBS)
    help_topics = teaching.TOPICS
    states = (
        *("desprevenido", "sorprendido", "inmovilizado", "indefenso", "inconsciente", "ventaja", "normal"),
        *("cercano", "lejano", "extremo", "surprised", "unaware", "immobilized", "helpless", "unconscious", "distant"),
    )
    points, modifier_unit = "audacias?|resolve|adversidad|adversity", "d"

    def read_pasted(self, rows: list[Row], *, is_npc: bool) -> tuple[Sequence[Sheet], Sequence[Remark]]:
        return reader.read_post(rows, is_npc=is_npc)

    def read_figures(self, name: str, figures: list[str], *, is_npc: bool) -> Sheet:
        return reader.read_figures(name, figures, is_npc=is_npc)

    def clamp(self, character: PpCharacter) -> None:
        if not uses_adversity(character, self.rules):
            character.resolve_spent = min(character.resolve_spent, character.sheet.starting_resolve(self.rules))
        character.out = character.is_down

    def standing(self, character: PpCharacter) -> Standing:
        return display.standing(character, self.rules)

    def sheet_lines(self, character: PpCharacter) -> list[Phrase]:
        return display.sheet_lines(character, self.rules)

    def report(self, character: PpCharacter) -> dict[str, Any]:
        points = 0 if uses_adversity(character, self.rules) else character.resolve(self.rules)
        if character.sheet.are_minions:
            return {"health": None, "resolve": points, "out": character.out, "count": character.health}
        return {"health": character.health, "resolve": points, "out": character.out}

    def example_turns(self, character: PpCharacter, foe: PpCharacter, *, with_powers: bool) -> list[Example]:
        own = teaching.example_turns(character, foe, with_powers=with_powers)
        return own + super().example_turns(character, foe, with_powers=with_powers)

    def help_values(self, character: PpCharacter | None) -> dict[str, Text]:
        return teaching.help_values(character)

    def terms(self, character: PpCharacter) -> dict[str, Terms]:
        return terms_of(character, self.rules)

    def trait_named(self, character: PpCharacter, typed: str) -> str | None:
        if len(found := traits_called(character, typed)) == 1:
            return found[0].name
        if match(r"ataques?|atacar|attacks?|attack rolls", typed):
            return ATTACKS
        return DEFENSES if match(r"defensas?|defen[sc]es?", typed) else None

    def claims_dice(self, dice: str) -> bool:
        return checks.is_pool(dice)

    def odds(self, question: Question[PpTable]) -> Odds:
        return odds_of(question)

    def correct(self, table: PpTable, resolution: PpResolution, number: int, change: int) -> None:
        pool = resolution.pool_of(number)
        earlier, told = pool.total, judging.already_told(resolution, pool)
        pool.correction = max(0, earlier + change) - pool.successes
        values = {"name": pool.by or resolution.plan.account, "earlier": earlier, "count": pool.total}
        table.say_secret([pool.by] if pool.by else [], "pp.roll.amended", **values)
        judging.judge(table, resolution, told)

    def join(self, table: PpTable, character: PpCharacter) -> None:
        if not table.fight.round:
            health.wake(table, character)
        character.rewarded, character.recovered, character.attacks_faced = False, False, 0

    def open_round(self, table: PpTable) -> None:
        for character in table.fighters:
            character.attacks_faced = 0
            withdraw_sacrifice(table, character)

    def initiative(self, table: PpTable, character: PpCharacter) -> int | None:
        return pages.initiative(character)

    def rank(self, table: PpTable, character: PpCharacter) -> tuple[int, ...]:
        return pages.rank(table, character)

    def loses_turn(self, table: PpTable, character: PpCharacter) -> bool:
        return bool(character.has(Mark.SKIPS))

    def play_together(self, table: PpTable, turns: Sequence[Turn[PpCharacter]]) -> None:
        pages.play_together(table, turns, self.play_turn)

    def start_turn(self, table: PpTable, turn: Turn[PpCharacter]) -> None:
        pages.start_turn(table, turn)

    def after_order(self, table: PpTable) -> None:
        health.collapse_the_spent(table)
        ranges.part_the_distant(table)

    def condition_ended(self, table: PpTable, character: PpCharacter, condition: Condition) -> None:
        changes.tell_ended(table, character, condition)

    def offer_to_fallen(self, table: PpTable, character: PpCharacter) -> Phrase | None:
        if character.fainted == "sacrifice" or not RESOLVE.shown(table, character):
            return None
        can_recover, roll = health.can_recover(table, character), spends.felling_defense(table, character)
        offer = Phrase("pp.recover.offer", name=character.id, can_recover=can_recover, roll=roll)
        return offer if can_recover or roll else None

    def waits_for_fallen(self, table: PpTable, character: PpCharacter) -> bool:
        return character.sheet.kind is Kind.HERO and health.can_recover(table, character)

    def leave(self, table: PpTable, character: PpCharacter) -> None:
        holds.untie(table, character)
        withdraw_sacrifice(table, character)
        character.attacks_faced = 0
