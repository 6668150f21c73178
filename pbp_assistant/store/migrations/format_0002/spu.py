"""The characters and rolls of Seapunk Unleashed. Each action and attack gets a resolution of its own."""

from pbp_assistant.game.events import Document
from pbp_assistant.store.migrations.format_0002.state import change, condition, fight_of, record

_AS_THEY_ARE = ("sheet", "out", "open_rolls", "unseen_spend", "epic", "used", "choices", "endurance_rolls")


def character(name: str, old: Document, state: Document) -> Document:
    part = dict(old.get("round", {}))
    spent_early = part.pop("spent_early", [])
    return record(
        **{key: old[key] for key in _AS_THEY_ARE},
        physical={"damage": old["physical_damage"], "overkill": 0},
        mental={"damage": old["mental_damage"], "overkill": 0},
        awards=[{"key": key} | award for key, award in old["awards"].items()],
        endured_in=0,
        round=part or None,
        conditions=_conditions(old, (fight_of(state, name) or {"round": 0})["round"]),
        reserves=list(map(_spend, old["precautions"])),
        spent_early=list(map(_spend, spent_early)),
    )


def _spend(old: Document) -> Document:
    kept = {key: old.get(key) for key in ("effect", "to", "text")}
    when = "miss" if old["when"] == "fail" else old["when"]
    return record(buys=old["kind"], points=1, when=when, lasts="use", reason=old.get("essence"), **kept)


def _conditions(old: Document, round_number: int) -> list[Document]:
    found = []
    for bonus in old["bonuses"]:
        lasts = {"until": bonus["last_round"]} if "last_round" in bonus else {"ends": "turn_start"}
        found.append(
            condition("bonus", label=bonus.get("to"), amount=bonus["amount"], since=bonus["first_round"], **lasts)
        )
    if old["unaware_rounds"]:
        found.append(condition("unaware", until=max(1, round_number) + old["unaware_rounds"] - 1))
    if old["helpless"]:
        found.append(condition("helpless"))
    if "protecting" in old:
        found.append(condition("protecting", other=old["protecting"], ends="turn_start"))
    if "prepared_for" in old:
        found.append(condition("prepared", until=old["prepared_for"]))
    return found


def resolutions(old: Document, state: Document, latest: dict[int, Document]) -> list[Document]:
    """`latest` has the last version of each verdict, by its first roll."""
    name, deeds, numbers = old["by"], [], []
    # A hidden NPC's verdicts were marked hidden too. Now only what was played in secret is.
    is_hidden_npc = state["characters"][name]["sheet"]["hidden"] and not state["seats"][name]["revealed"]
    common = {"by": name, "hidden": old["hidden"] and not is_hidden_npc}
    damage_rolls = [number for attack in old["attacks"] for number in attack.get("blow", {}).get("rolls", [])]
    roll = common | record(rolls=[n for n in old["rolls"] if n not in damage_rolls], check=old.get("check"))
    roll["throw"] = {key: old[key] for key in ("faces", "modifiers", "rerolled")}
    for task in old["tasks"]:
        plan = record(by=[name], purpose=task["purpose"], terms=task["terms"], difficulty=task.get("difficulty"))
        if task["purpose"] == "action":
            numbers.append(_number(old, task))
            deeds.append(common | _sources([old]) | {"rolls": numbers[-1:], "plan": plan})
        else:
            fell = task["purpose"] == "endurance" and not task["success"]
            roll |= {"plan": plan, "applied": [change("faint", name, 1)] if fell else []}
    for attack in old["attacks"]:
        leader = latest[attack["leader"]] if "leader" in attack else None
        numbers.append(_number(leader, _combined(leader)) if leader else _number(old, attack))
        if "blow" in attack:
            deeds.append(
                common | _blow(old, attack, state, latest) | {"rolls": [numbers[-1], *attack["blow"]["rolls"]]}
            )
    return [roll | {"deeds": numbers}, *deeds]


def _number(verdict: Document, deed: Document) -> int:
    position = next(n for n, each in enumerate([*verdict["tasks"], *verdict["attacks"]]) if each is deed)
    return -2 * int(verdict["rolls"][0]) - position


def _combined(verdict: Document) -> Document:
    attacks: list[Document] = verdict["attacks"]
    return next(attack for attack in attacks if attack["combined"])


def _sources(verdicts: list[Document]) -> Document:
    totals = [sum(verdict["faces"]) + sum(verdict["modifiers"]) for verdict in verdicts]
    return {"sources": [verdict["rolls"][0] for verdict in verdicts], "source_totals": totals}


def _blow(old: Document, attack: Document, state: Document, latest: dict[int, Document]) -> Document:
    blow, allies = attack["blow"], [latest[number] for number in attack["blow"]["allies"]]
    team = [
        record(who=verdict["by"], **{key: each.get(key) for key in ("terms", "aim", "ceiling", "team_bonus")})
        for verdict, each in [(old, attack), *((ally, _combined(ally)) for ally in allies)]
    ]
    plan = {key: blow[key] for key in ("target", "defense", "resistance")} | {"team": team, "track": attack["track"]}
    return _sources([old, *allies]) | {
        "plan": plan | {"cap_first": state["rules"]["damage_cap"] == "before_resistance"},
        "throw": {"faces": blow["faces"], "modifiers": [blow["amended"]] if blow["amended"] else []},
        "applied": [change(attack["track"], blow["target"], blow["dealt"])],
    }
