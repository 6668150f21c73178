"""Seapunk Unleashed as the table sees it: the life of a fight, a round and a turn."""

from collections.abc import Sequence
from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.system import Standing, System, Turn
from pbp_assistant.rules.spu import (
    actions,
    adjustments,
    advancement,
    attacks,
    bonuses,
    checks,
    consciousness,
    costs,
    downtime,
    health,
    rounds,
    second_thoughts,
    spending,
    views,
)
from pbp_assistant.rules.spu.figures import starting_epic
from pbp_assistant.rules.spu.settings import SpuRules
from pbp_assistant.rules.spu.sheet import SpuSheet
from pbp_assistant.rules.spu.state import Round, Spend, SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable, SpuVerdict
from pbp_assistant.rules.spu.voice import tell

MAX_ACTIONS = 2


class Seapunk(System[SpuCharacter, SpuVerdict, SpuRules]):
    name = "spu"
    sheet_type = SpuSheet
    character_type = SpuCharacter
    verdict_type = SpuVerdict
    rules_type = SpuRules
    verbs = (*attacks.VERBS, *actions.VERBS, *second_thoughts.VERBS, *adjustments.VERBS, *downtime.VERBS)

    def new_character(self, sheet: SpuSheet, rules: SpuRules) -> SpuCharacter:
        return SpuCharacter(sheet=sheet, epic=starting_epic(sheet))

    def mend(self, character: SpuCharacter, rules: SpuRules) -> None:
        effects = character.effects
        character.awards = {
            key: award
            for key, award in character.awards.items()
            if award.sheet_value == advancement.value_of(character.sheet, key)
        }
        character.choices = {
            key: to for key, to in character.choices.items() if key in effects and to in (effects[key].to or [])
        }
        character.epic = max(0, min(character.epic, adjustments.epic_limit(character)))
        for count in ("physical_damage", "mental_damage", "unaware_rounds", "endurance_rolls", "unseen_spend"):
            setattr(character, count, max(0, getattr(character, count)))

    def check(self, table: SpuTable, call: SpuCall) -> None:
        checks.check(table, call)

    def claims_dice(self, call: SpuCall, dice: str) -> bool:
        return bool(match(r"2d6 ?\+ ?[a-z]{3}.*", dice))

    def amend(self, table: SpuTable, verdict: SpuVerdict, number: int, change: int) -> None:
        second_thoughts.amend(table, verdict, number, change)

    def rank(self, table: SpuTable, character: SpuCharacter) -> tuple[int, ...]:
        # One woken from another thread has no roll yet, and acts last.
        initiative = rounds.initiative(table, character)
        return (0, 0) if initiative is None else (1, initiative)

    def initiative(self, table: SpuTable, character: SpuCharacter) -> int | None:
        return rounds.initiative(table, character)

    def join(self, table: SpuTable, character: SpuCharacter) -> None:
        character.used = {key: where for key, where in character.used.items() if where != costs.SCENE}
        if table.fight.round:
            self._enter_round(table, character)
            rounds.point_out_ties(table, character)

    def leave(self, table: SpuTable, character: SpuCharacter) -> None:
        character.bonuses, character.precautions = [], []
        bonuses.expire_before(character, table.fight.round + 1)
        character.round = character.protecting = character.prepared_for = None
        character.unaware_rounds, character.endurance_rolls, character.helpless = 0, 0, False

    def open_round(self, table: SpuTable) -> None:
        for character in table.fighters:
            self._enter_round(table, character)
        rounds.point_out_ties(table)

    def _enter_round(self, table: SpuTable, character: SpuCharacter) -> None:
        goes_on, character.round = character.round is not None, None
        bonuses.expire_before(character, table.fight.round)
        if goes_on:
            character.unaware_rounds = max(0, character.unaware_rounds - 1)
        # One who has just rolled for it, on the way into the fight, does not roll again until a round has passed.
        if not character.out and health.is_catastrophic(character) and (goes_on or not character.endurance_rolls):
            consciousness.endure(table, character)
        if not character.out:
            rounds.deal(table, character)

    def loses_turn(self, table: SpuTable, character: SpuCharacter) -> bool:
        return character.helpless

    def play(self, table: SpuTable, turns: Sequence[Turn[SpuCharacter]]) -> None:
        rounds.fix_order(table, turns)
        super().play(table, turns)
        attacks.strike_combined(table, turns)
        for turn in turns:
            spending.drop_waiting(turn.character, "fail")
        consciousness.settle(table)

    def start_turn(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        character = turn.character
        if not character.round:
            rounds.deal(table, character)
        elif character.round.played:
            # Only on trial: an order left for the next round is tried as if that had opened.
            character.round = Round(number=character.round.number + 1, roll=character.round.roll)
            bonuses.expire_before(character, character.round.number)
            rounds.combat_roll(table, character).rerolled = True
        bonuses.expire_with_turn(character)
        character.protecting = None
        if character.helpless and any(call.tag.verb not in actions.PASS.words for call in turn.calls):
            raise Refusal("spu.turn.helpless", name=character.name)
        if not turn.calls:
            table.say("spu.turn.lost", name=character.name)
        elif len(turn.calls) > MAX_ACTIONS:
            raise Refusal("spu.turn.too_many")
        elif len(turn.calls) > 1:
            self._pay_for_second_action(table, turn)

    def _pay_for_second_action(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        first, second = (table.house.vocabulary.verb_of(call.tag) for call in turn.calls)
        if actions.PASS in (first, second) or (first is second and first not in (*attacks.VERBS, actions.ACT)):
            raise Refusal("spu.turn.repeated")
        character = turn.character
        if costs.points(character):
            costs.pay(table, character, Spend(kind="multiaction"))
        elif character.round and character.round.number == table.fight.round and costs.points(table.before(character)):
            # The last point went on a simultaneous blow. Dice have been rolled, so it is too late to refuse.
            del turn.calls[1:]
            tell(table, character, "spu.turn.second_lost")
        else:
            raise Refusal("spu.turn.no_epic", name=character.name)

    def end_turn(self, table: SpuTable, turn: Turn[SpuCharacter]) -> None:
        assert turn.character.round
        turn.character.round.played = True

    def standing(self, character: SpuCharacter, rules: SpuRules) -> Standing:
        return views.standing(character)

    def sheet_lines(self, character: SpuCharacter, rules: SpuRules) -> list[Phrase]:
        return views.sheet_lines(character, rules)

    def report(self, character: SpuCharacter, rules: SpuRules) -> dict[str, Any]:
        return views.report(character)
