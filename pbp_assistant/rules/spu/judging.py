"""From rolled dice to their outcome: the spends authorised for a failure, the damage dice, then the judgement."""

from collections.abc import Iterable, Sequence

from pbp_assistant.game.kit import roll_changes
from pbp_assistant.game.kit.spends import reserves, use_up
from pbp_assistant.game.outcomes import Change, Outcome
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.game.state import Spend, When
from pbp_assistant.rules.spu import costs, health, spending, throws
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.plan import Blow, Task
from pbp_assistant.rules.spu.table import SpuResolution, SpuTable
from pbp_assistant.rules.spu.voice import tell


def _apply(table: SpuTable, change: Change) -> None:
    character = table.characters[change.who]
    if change.kind != "faint":
        character.track("mental" if change.kind == "mental" else "physical").hurt(change.amount)
    elif health.is_catastrophic(character):
        character.out = change.amount > 0


def tell_so_far(table: SpuTable, deed: SpuResolution) -> None:
    """Say whether it fails, as its dice now stand. A task is then judged; a blow has still to roll its damage."""
    if isinstance(throws.refreshed(table, deed).plan, Blow):
        table.tell(deed.strike.hit_line)
    else:
        roll_changes.judge(table, deed, _apply)
    if isinstance(deed.plan, Task) and deed.plan.purpose == "opposition" and deed.plan.against:
        tell_so_far(table, throws.kept(table, deed.plan.against))


def wound(table: SpuTable, deed: SpuResolution) -> None:
    """Dice once rolled are kept: a higher Impacto rolls only those that it lacks, and a lower one drops the last."""
    strike = deed.strike
    if strike.dice:
        table.tell(strike.impact_line)
    if (missing := strike.dice - len(deed.throw.faces)) > 0:
        roll = table.roll(table.characters[deed.by], missing)
        deed.throw.faces += roll.faces
        deed.rolls.append(roll.number)
        table.show(roll, Phrase("spu.attack.dice"), str(roll.total))
    roll_changes.judge(table, deed, _apply, Outcome(lines=[strike.hit_line, strike.impact_line]))


def judge_again(table: SpuTable, deeds: Iterable[SpuResolution]) -> None:
    for deed in deeds:
        with table.in_secret(deed.hidden):
            if isinstance(deed.plan, Blow):
                table.say("spu.attack.again", names=deed.strike.attackers, target=deed.plan.target)
            tell_so_far(table, deed)
            if isinstance(deed.plan, Blow):
                wound(table, deed)


def catch_up(table: SpuTable) -> None:
    """A turn's two actions share a roll, so a spend made for the second changes the first."""
    deeds = [deed for deed in table.step.resolutions if isinstance(deed, SpuResolution) and deed.sources]
    done = [deed for deed in deeds if not isinstance(deed.plan, Blow) or deed.plan.defense]
    judge_again(table, [deed for deed in done if deed.source_totals != throws.refreshed(table, deed).source_totals])


def authorised(table: SpuTable, character: SpuCharacter, when: When) -> list[Spend]:
    return [spend for spend in reserves(table, character) if spend.when == when]


def take_on_miss(character: SpuCharacter, ordered: Sequence[Spend] = ()) -> list[Spend]:
    """What is authorised for a deed's failure: in a tag of its own, which serves once, or in the order."""
    spends = [*character.reserves, *(spend for spend in ordered if spend not in character.reserves)]
    character.reserves = [spend for spend in character.reserves if spend.when != "miss"]
    return [spend for spend in spends if spend.when == "miss"]


def cannot_help(character: SpuCharacter, spend: Spend, roll: SpuResolution, deed: SpuResolution) -> bool:
    """Whether a combined attack goes by an ally's dice, and would still miss if those rerolled here were all sixes."""
    effect, thrown = costs.effect_of(character, spend), roll.throw
    is_reroll = effect.kind == "fortune" if effect else spend.buys == "reroll"
    if not is_reroll or not isinstance(deed.plan, Blow) or roll.rolls[0] not in deed.sources or thrown.added:
        return False
    strike, own = deed.strike, deed.sources.index(roll.rolls[0])
    sums = [sum(terms) for terms in strike.own_terms("attack")]
    gain = sum(6 - face for face in sorted(thrown.faces)[: effect.dice if effect else None])
    return own != strike.leader and sums[own] + gain < max(sums) - strike.margin


def rescue(table: SpuTable, roll: SpuResolution, deed: SpuResolution, spends: Sequence[Spend]) -> None:
    """Make the spends authorised for a failure, one at a time, for as long as the deed fails."""
    character = table.characters[roll.by]
    for spend in spends:
        if deed.has_failed and costs.would_undo_fumble(spend, roll):
            tell(table, character, "spu.epic.fumble")
        elif deed.has_failed and cannot_help(character, spend, roll, deed):
            tell(table, character, "spu.combined.no_help")
        elif deed.has_failed and costs.can_pay(table, character, spend, roll):
            if spend.when == "fall":
                use_up(character, spend)
            spending.apply(table, character, spend, roll, deed.plan)
            tell_so_far(table, deed)
