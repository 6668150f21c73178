"""The characters and rolls of Prowlers & Paragons."""

from pbp_assistant.game.events import Document
from pbp_assistant.store.migrations.format_0002.state import change, condition, fight_of, record

_PLACES = ("close", "distant", "extreme")
_ENDS = {
    **dict.fromkeys(("all_out", "charging", "defending", "guarding", "luring", "prefers"), "turn_start"),
    **dict.fromkeys(("pledged", "teamed", "struck", "struggled", "imitating"), "turn_end"),
    **dict.fromkeys(("dice", "slowed", "stunt", "effect"), "others_turn_end"),
}


def character(name: str, old: Document, state: Document) -> Document:
    new = {key: value for key, value in old.items() if key not in ("damage", "overkill")}
    new["wounds"], new["auto_defense"] = {"damage": old["damage"], "overkill": old["overkill"]}, False
    return new | {"conditions": [_condition(name, each) for each in old["conditions"]]}


def _condition(bearer: str, old: Document) -> Document:
    kind, details = old["kind"], {key: value for key, value in old.items() if key not in ("kind", "source")}
    if kind == "luring":
        details |= {"label": None, "onto": old.get("label")}
    elif kind == "placed":
        details = {"label": _PLACES[old["amount"]], "other": bearer if "source" in old else None}
    return condition(kind, ends=_ENDS.get(kind), **details)


def resolutions(old: Document, state: Document, latest: dict[int, Document]) -> list[Document]:
    """`latest` has the last version of each verdict by its first roll, with the plan that it was given."""
    earlier = latest[old["rolls"][0]].get("plan") if old["rolls"] else None
    plan = _plan(old, state, earlier)
    if old["rolls"]:
        latest[old["rolls"][0]]["plan"] = plan
    defenses = [[_pool(strike[key]) for key in ("defense", "backup") if key in strike] for strike in old["strikes"]]
    pool = _pool(old["pool"]) | {"by": plan["actor"]}
    kept = {key: old[key] for key in ("rolls", "hidden", "check") if key in old}
    return [kept | {"plan": plan, "pool": pool, "defenses": defenses, "applied": _applied(old, plan, state)}]


def _pool(old: Document) -> Document:
    return old | {"auto": not old["rolls"]}


def _plan(old: Document, state: Document, earlier: Document | None) -> Document:
    """What cannot be told from a later state is taken from the plan of the roll's first version."""
    name, rules, cast = old["pool"]["by"], state["rules"], state["characters"]
    plan = record(**{key: old.get(key) for key in ("move", "threshold", "page", "harm", "ally")})
    plan |= {key: old[key] for key in ("sweeps", "knockback", "team")}
    plan |= {"actor": name} if name in cast else {"actor": "", "account": name}
    plan |= {"narrates_alone": [rules["actor_alone_from"], rules["opponent_alone_from"]]}
    plan |= {"stunt_dice": rules["stunt_dice"], "strikes": _strikes(old, state, earlier)}
    parties = [name, *(strike["target"] for strike in old["strikes"])]
    plan["concerns_gm"] = len(parties) < 2 or not all("player" in state["seats"][each] for each in parties)
    if name not in cast:
        return plan
    sheet = cast[name]["sheet"]
    plan |= record(
        by_minions="count" in sheet, place=_place(cast[name]), armor=_armor(sheet) if old["charge"] else None
    )
    if old["move"] == "heal":
        plan["room"] = old["applied"] + cast[name]["damage"]
    if effect := old.get("effect"):
        until = old["page"] if old["move"] == "attack" else None
        if old["move"] == "shake_off":
            maker = (fight_of(state, name) or {"fighters": {}})["fighters"].get(effect["other"], {"acted": True})
            plan["room"] = earlier["room"] if earlier else effect["until"] - old["page"] + (not maker["acted"])
            until = effect["until"] - plan["room"]
        plan["effect"] = _condition(name, effect | {"until": until})
    return plan


def _strikes(old: Document, state: Document, earlier: Document | None) -> list[Document]:
    known, strikes = earlier["strikes"] if earlier else [], []
    for position, strike in enumerate(old["strikes"]):
        target = state["characters"][strike["target"]]
        count = target["sheet"].get("count")
        minions = count and max(0, count - target["damage"] + strike["applied"] * (old["move"] == "attack"))
        new = record(target=strike["target"], defender=strike["defense"]["by"], minions=minions, place=_place(target))
        kept = {key: strike[key] for key in ("passive", "held_before", "lured")}
        strikes.append((known[position] if position < len(known) else new) | kept)
    # Whoever has just sent an attack to someone else has lost a turn for it, and those strikes were added last.
    sprung = [n for n, each in enumerate(strikes) if each["lured"] and not (n < len(known) and known[n]["lured"])]
    sent = [
        n for n in sprung if {"kind": "skips", "amount": 0} in state["characters"][strikes[n]["target"]]["conditions"]
    ]
    for source, strike in zip(reversed(sent), reversed(strikes[max(1, len(known)) :]), strict=False):
        strike["diverted_from"] = source
    return strikes


def _place(old: Document) -> str:
    """Where a character stood before any knockback."""
    placed = [each["amount"] for each in old["conditions"] if each["kind"] == "placed" and "source" not in each]
    return _PLACES[placed[-1] if placed else 0]


def _armor(sheet: Document) -> int:
    toughness = [rank for name, rank in sheet["traits"].items() if name.lower() in ("dureza", "toughness")]
    powers = [power["rank"] for power in sheet["powers"].values() if power.get("defense") == "passive"]
    return (int(max(*(toughness or [sheet.get("threat", 2)]), *powers, 0)) + 1) // 2


def _applied(old: Document, plan: Document, state: Document) -> list[Document]:
    move, actor, effect = old["move"], plan["actor"], plan.get("effect")
    changes = [change("healing" if move == "heal" else "damage", actor, old["applied"])] if old["applied"] else []
    for strike, planned in zip(old["strikes"], plan["strikes"], strict=True):
        target, done, before = strike["target"], strike["applied"], strike["held_before"]
        if move == "attack":
            left = effect if "minions" not in planned else None
            changes.append(change("effect" if left else "damage", target, done, left))
            for each in state["characters"][target]["conditions"]:
                if each["kind"] == "placed" and each.get("source") == strike["defense"]["rolls"][0]:
                    changes.append(change("knockback", target, 1, _condition(target, each)))
        elif move == "stunt" and effect and done:
            dice = [0, *plan["stunt_dice"]][done] * (1 if "ally" in old else -1)
            left = effect | {"amount": dice if effect["kind"] == "dice" else done, "until": old["page"] + 1}
            changes.append(change("stunt", old.get("ally", target), 1, left))
        elif move == "shake_off":
            changes.append(change("relief", actor, min(done, plan["room"]), effect))
        elif move == "hold":
            grip = condition("grip", other=actor, amount=max(done, before))
            changes.append(change("grip", target, max(0, done - before), grip))
        elif move == "escape":
            grip = condition("slip", other=target, amount=max(0, before - done))
            changes.append(change("slip", actor, min(done, before), grip))
        elif move == "grab":
            changes.append(change("tug", target, ((done or before) == 1) - before, condition("tug", other=actor)))
    return changes
