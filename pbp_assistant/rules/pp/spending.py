"""Spends on a roll: reading them from a tag, and making them."""

from collections.abc import Sequence

from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.kit.spends import WHEN, split_condition
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.game.state import Spend
from pbp_assistant.rules.pp import pools
from pbp_assistant.rules.pp.resolve import RESOLVE
from pbp_assistant.rules.pp.table import Pool, PpResolution, PpTable, PpWording

_POINTS = r"[1-9]\d?"
_RESOLVE = r"(?:audacias?|resolve)"
_EXPLODE = r"explotar?|explotan|(?:dados )?explosivos?|explode|exploding"
_SPENDS = {
    "explosion": rf"(?:audacia |resolve )?(?:{_EXPLODE})(?: seises| sixes)?",
    "dice": rf"(?:gast[oa]r? |spend )?(?:{_RESOLVE}(?: \+?{_POINTS}d?)?|\+?{_POINTS} (?:de )?{_RESOLVE})",
    "reroll": r"(?:audacia |resolve )?(?:repetir|repito|reroll)",
    "recovery": r"recuperar(?:se|me)?|recover",
}
_EXAMPLES = {"explosion": "explotar", "dice": "audacia 2", "reroll": "repetir", "recovery": "recuperarse si caigo"}


def _take(options: Options, buys: str, *conditions: str | None) -> list[Spend]:
    def read(option: str) -> Spend | None:
        typed, when = split_condition(option)
        if when not in conditions or not match(_SPENDS[buys], typed):
            return None
        return Spend(buys=buys, points=int("".join(filter(str.isdecimal, typed)) or 1), when=when)

    return options.take_read(read, _EXAMPLES[buys])


def take_roll_spends(options: Options, *, team: bool = False) -> list[Spend]:
    """Those on the tag's own roll. Dice come before a reroll, so that it takes them in."""
    kinds = ["explosion", "dice", "reroll"] if team else ["dice", "reroll"]
    spends = [spend for buys in kinds for spend in _take(options, buys, None, "miss")]
    if spends and (stray := options.take(f"{WHEN['hurt']}|{WHEN['fall']}")):
        raise Refusal("pp.spend.comma", condition=stray[0])
    if spends and options.take(WHEN["miss"]):
        return [spend.model_copy(update={"when": "miss"}) for spend in spends]
    return spends


def take_reserves(options: Options) -> list[Spend]:
    """Those kept for a defence."""
    spends = [spend for buys in ("dice", "reroll") for spend in _take(options, buys, "hurt", "fall")]
    return [*spends, *_take(options, "recovery", "fall")]


def promise(table: PpTable, wording: PpWording, spend: Spend) -> None:
    if spend.buys != "recovery":  # a fall brings its own point
        RESOLVE.promise(table, wording, spend.points)


def has_missed(resolution: PpResolution, pool: Pool) -> bool:
    if pool is not resolution.pool:
        return any(resolution.clash(n).net > 0 for n, rolled in enumerate(resolution.defenses) if pool in rolled)
    nets = [clash.net for clash in resolution.clashes if clash.strike.diverted_from is None]
    return max(nets or [pool.total - (resolution.plan.threshold or 0)]) <= 0


def make(table: PpTable, pool: Pool, spend: Spend) -> None:
    """A spend with a condition buys as much as can still be paid for."""
    character = table.characters[pool.by]
    points = min(spend.points, RESOLVE.left(table, character)) if spend.when else spend.points
    if spend.buys == "explosion" and not pool.sixes:
        table.say_secret([pool.by], "pp.spend.no_sixes", name=pool.by)
    elif not points or points > RESOLVE.left(table, character):
        table.say_secret([pool.by], "pp.spend.none_left", name=pool.by)
    else:
        RESOLVE.pay(table, character, points, Phrase(f"pp.for.{spend.buys}", count=points))
        if spend.buys == "dice":
            pools.buy(table, pool, points)
        else:
            (pools.reroll if spend.buys == "reroll" else pools.explode)(table, pool)


def make_those_due(table: PpTable, resolution: PpResolution, spends: Sequence[Spend]) -> list[Spend]:
    """Make the roller's spends whose condition holds, and give back the others."""
    waiting = []
    for spend in sorted(spends, key=lambda spend: spend.when is not None):
        if spend.when and not has_missed(resolution, resolution.pool):
            waiting.append(spend)
        else:
            make(table, resolution.pool, spend)
    return waiting
