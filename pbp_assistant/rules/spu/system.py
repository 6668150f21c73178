"""Seapunk Unleashed as the table sees it: the life of a fight, a round and a turn."""

from collections.abc import Sequence
from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.game.kit import conditions
from pbp_assistant.game.kit.odds import Odds, Question
from pbp_assistant.game.orders import Turn
from pbp_assistant.game.pasted import Remark, Row
from pbp_assistant.game.phrases import Phrase, Refusal, Text
from pbp_assistant.game.state import Sheet, Spend
from pbp_assistant.game.system import Standing, System
from pbp_assistant.game.terms import Terms
from pbp_assistant.rules.spu import (
    advancement,
    blows,
    bonuses,
    choices,
    consciousness,
    costs,
    display,
    gains,
    health,
    judging,
    rounds,
    teaching,
    throws,
)
from pbp_assistant.rules.spu.character import Mark, Round, SpuCharacter
from pbp_assistant.rules.spu.figures import starting_epic
from pbp_assistant.rules.spu.odds import odds_of
from pbp_assistant.rules.spu.parameters import PARAMETER, parameter_of
from pbp_assistant.rules.spu.pasted import reader
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable
from pbp_assistant.rules.spu.terms import terms_of
from pbp_assistant.rules.spu.verbs import actions, attacks, checks, downtime, gm, spends
from pbp_assistant.rules.spu.voice import tell

MAX_ACTIONS = 2


class Seapunk(System[SpuCharacter, SpuResolution, SpuRules]):
    name = "spu"
    title = "Seapunk Unleashed"
    sheet_type = SpuSheet
    character_type = SpuCharacter
    resolution_type = SpuResolution
    rules_type = SpuRules
    verbs = tuple(verb for each in (checks, attacks, actions, spends, gm, downtime) for verb in each.VERBS)
    help_topics = teaching.TOPICS
    states = ("desprevenido", "indefenso", "inconsciente", "unaware", "helpless", "unconscious")
    points, modifier_unit = "epicas?|epic|pep", ""

    def read_pasted(self, rows: list[Row], *, is_npc: bool) -> tuple[Sequence[Sheet], Sequence[Remark]]:
        return reader.read_post(rows, is_npc=is_npc)

    def read_figures(self, name: str, figures: list[str], *, is_npc: bool) -> Sheet:
        return reader.read_figures(name, figures, is_npc=is_npc)

    def levelled(self, character: SpuCharacter, changes: Sequence[str]) -> tuple[Sheet, list[str]]:
        return advancement.levelled(character.sheet, character.grown, changes, self.rules)

    def new_character(self, sheet: SpuSheet) -> SpuCharacter:
        return SpuCharacter(sheet=sheet, epic=starting_epic(sheet))

    def clamp(self, character: SpuCharacter) -> None:
        gains.drop_stale(character)
        character.epic = min(character.epic, character.epic_limit)

    def standing(self, character: SpuCharacter) -> Standing:
        return display.standing(character)

    def sheet_lines(self, character: SpuCharacter) -> list[Phrase]:
        return display.sheet_lines(character, self.rules)

    def report(self, character: SpuCharacter) -> dict[str, Any]:
        return display.report(character)

    def help_values(self, character: SpuCharacter | None) -> dict[str, Text]:
        return teaching.help_values(character)

    def terms(self, character: SpuCharacter) -> dict[str, Terms]:
        return terms_of(character, self.rules)

    def trait_named(self, character: SpuCharacter, typed: str) -> str | None:
        if match(PARAMETER, typed) and (parameter := parameter_of(typed)):
            return bonuses.NAMES[parameter]
        return found[0] if len(found := character.grown.meanings(typed)) == 1 else None

    def claims_dice(self, dice: str) -> bool:
        return bool(match(r"2d6 ?\+ ?[a-z]{3}.*", dice))

    def odds(self, question: Question[SpuTable]) -> Odds:
        return odds_of(question)

    def correct(self, table: SpuTable, resolution: SpuResolution, number: int, change: int) -> None:
        character = table.characters[resolution.by]
        resolution.throw.modifiers.append(change)
        if not resolution.plan and not resolution.deeds:
            tell(table, character, "spu.roll.amended", total=resolution.throw.total)
        judging.judge_again(table, throws.deeds_of(table, resolution))
        consciousness.settle(table, by_dice=True)
        rounds.reorder(table, character)

    def join(self, table: SpuTable, character: SpuCharacter) -> None:
        character.used = {key: where for key, where in character.used.items() if where != costs.SCENE}
        character.endurance_rolls = 0
        if table.fight.round:
            self._enter_round(table, character)
            rounds.point_out_ties(table, character)

    def open_round(self, table: SpuTable) -> None:
        for character in table.fighters:
            self._enter_round(table, character)
        rounds.point_out_ties(table)

    def _enter_round(self, table: SpuTable, character: SpuCharacter) -> None:
        character.round = None
        if not character.out and health.is_catastrophic(character):
            consciousness.endure(table, character)
        if not character.out:
            rounds.deal(table, character)

    def initiative(self, table: SpuTable, character: SpuCharacter) -> int | None:
        """One woken from another thread has no roll yet, and acts last."""
        return rounds.initiative(table, character)

    def loses_turn(self, table: SpuTable, character: SpuCharacter) -> bool:
        return bool(character.has(Mark.HELPLESS))

    def play_together(self, table: SpuTable, turns: Sequence[Turn[SpuCharacter]]) -> None:
        rounds.fix_order(table)
        super().play_together(table, turns)
        blows.land_combined(table)
        for turn in turns:
            judging.take_on_miss(turn.character)
        judging.catch_up(table)
        consciousness.settle(table)

    def start_turn(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        character, verbs = turn.character, [call.order.verb for call in turn.calls]
        if not character.round:
            rounds.deal(table, character)
        elif (part := character.round).played:
            # Only on trial: an order left for the next round is tried as if that had opened, with dice of no note.
            conditions.end([character], lambda each: conditions.is_over(each, part.number))
            character.round = Round(number=part.number + 1, roll=part.roll)
            choices.start_round(character)
            throws.combat_roll(table, character).throw.rerolled = True
        if character.has(Mark.HELPLESS) and set(verbs) - {"pass"}:
            raise Refusal("spu.turn.helpless", name=character.id)
        if not verbs:
            table.say("spu.turn.lost", name=character.id)
        elif len(verbs) > MAX_ACTIONS:
            raise Refusal("spu.turn.too_many")
        elif len(verbs) > 1:
            if "pass" in verbs or (verbs[0] == verbs[1] and verbs[0] not in ("attack", "act")):
                raise Refusal("spu.turn.repeated")
            self._pay_for_second_action(table, turn)

    def _pay_for_second_action(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        character, roll = turn.character, throws.combat_roll(table, turn.character)
        before = table.before(character)
        if character.epic or costs.free_effects(character, roll):
            costs.pay(table, character, Spend(buys="multiaction"), roll)
        elif character.round_number == table.fight.round and (before.epic or costs.free_effects(before, None)):
            # The last point went on a simultaneous blow. Dice have been rolled, so it is too late to refuse.
            del turn.calls[1:]
            tell(table, character, "spu.turn.second_lost")
        else:
            raise Refusal("spu.turn.no_epic", name=character.id)

    def end_turn(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        assert turn.character.round
        turn.character.round.played = True

    def offer_to_fallen(self, table: SpuTable, character: SpuCharacter) -> Phrase | None:
        return consciousness.offer(table, character)

    def leave(self, table: SpuTable, character: SpuCharacter) -> None:
        character.round, character.endurance_rolls, character.endured_in = None, 0, 0
        choices.start_round(character)
