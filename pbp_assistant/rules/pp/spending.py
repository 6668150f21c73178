"""Spends on a roll: reading them from a tag, and making them."""

from collections.abc import Sequence
from typing import Literal

from pbp_assistant.game.grammar import Options, match
from pbp_assistant.game.phrases import Phrase, Refusal
from pbp_assistant.rules.pp import pools, resolve
from pbp_assistant.rules.pp.records import Pool, PpTable, PpVerdict, Spend

When = Literal["miss", "hurt", "fall"]
Buys = Literal["dice", "reroll", "explosion", "recovery"]

ON_MISS = r"si fall[oa]n?|if (?:i )?(?:miss|fail)"
_ON_HURT = r"si (?:me|l[eoa]s?) (?:hieren|dan)|if (?:i am |i'm |i get )?(?:hurt|hit|wounded)"
ON_FALL = r"si (?:caigo|caen?)|if (?:i )?(?:fall|go down)"
ON_DEFENSE = f"{_ON_HURT}|{ON_FALL}"
CONDITION = f"{ON_MISS}|{ON_DEFENSE}"

_POINTS = r"[1-9]\d?"
_RESOLVE = r"(?:audacias?|resolve)"
_SPENDS: dict[Buys, tuple[str, str]] = {
    "dice": (
        rf"(?:gast[oa]r? |spend )?(?:{_RESOLVE}(?: \+?{_POINTS}d?)?|\+?{_POINTS} (?:de )?{_RESOLVE})",
        "audacia 2",
    ),
    "reroll": (r"(?:audacia |resolve )?(?:repetir|repito|reroll)", "repetir"),
    "explosion": (
        r"(?:audacia |resolve )?(?:explotar?|explotan|(?:dados )?explosivos?|explode|exploding)(?: seises| sixes)?",
        "explotar",
    ),
    "recovery": (r"recuperar(?:se|me)?|recover", ""),
}


def when_named(typed: str) -> When | None:
    if not typed:
        return None
    return "miss" if match(ON_MISS, typed) else "hurt" if match(_ON_HURT, typed) else "fall"


def _take(options: Options, buys: Buys, condition: str, *, optional: bool = False) -> list[Spend]:
    """The condition may follow the spend or lead it."""
    pattern, example = _SPENDS[buys]
    after = options.take_all(f"({pattern})(?: ({condition})){'?' if optional else ''}", example)
    before = options.take_all(f"({condition}):? ({pattern})")
    return [
        Spend(buys=buys, points=int("".join(filter(str.isdigit, spend)) or 1), when=when_named(when))
        for spend, when in [*((found[1], found[2]) for found in after), *((found[2], found[1]) for found in before)]
    ]


def take_roll_spends(options: Options, *, team: bool = False) -> list[Spend]:
    """Those on the tag's own roll. Dice come first, so that a reroll takes them in."""
    kinds: list[Buys] = ["explosion", "dice", "reroll"] if team else ["dice", "reroll"]
    spends = [spend for buys in kinds for spend in _take(options, buys, ON_MISS, optional=True)]
    if spends and (stray := options.take(ON_DEFENSE)):
        raise Refusal("pp.spend.comma", condition=stray[0])
    if spends and options.take(ON_MISS):
        return [spend.model_copy(update={"when": "miss"}) for spend in spends]
    return spends


def take_reserves(options: Options) -> list[Spend]:
    """Those kept for a defence."""
    spends = [*_take(options, "dice", ON_DEFENSE), *_take(options, "reroll", ON_DEFENSE)]
    return [*spends, *_take(options, "recovery", ON_FALL)]


def cost(spends: Sequence[Spend]) -> int:
    return sum(spend.points for spend in spends)


def has_missed(verdict: PpVerdict, pool: Pool) -> bool:
    if pool is not verdict.pool:
        return any(verdict.net(strike) > 0 for strike in verdict.strikes if pool in strike.pools)
    return max([verdict.net(strike) for strike in verdict.strikes] or [verdict.net()]) <= 0


def make(table: PpTable, pool: Pool, spend: Spend) -> None:
    """A spend with a condition buys as much as can still be paid for."""
    character = table.characters[pool.by]
    if spend.buys == "explosion" and not pool.sixes:
        table.confide(Phrase("pp.spend.no_sixes", name=character.name), about=[character])
        return
    points = min(spend.points, resolve.available(table, character)) if spend.when else spend.points
    if not points:
        table.confide(Phrase("pp.spend.none_left", name=character.name), about=[character])
        return
    resolve.pay(table, character, points, Phrase(f"pp.for.{spend.buys}", count=points))
    if spend.buys == "dice":
        pools.buy(table, pool, points)
    elif spend.buys == "reroll":
        pools.reroll(table, pool)
    else:
        pools.explode(table, pool)


def make_those_due(table: PpTable, verdict: PpVerdict, spends: Sequence[Spend]) -> list[Spend]:
    """Make the roller's spends whose condition holds, and give back the others."""
    waiting = []
    for spend in sorted(spends, key=lambda spend: spend.when is not None):
        if spend.when and not has_missed(verdict, verdict.pool):
            waiting.append(spend)
        else:
            make(table, verdict.pool, spend)
    return waiting
