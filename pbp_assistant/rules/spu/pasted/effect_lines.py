"""A special effect's line: `Kind - name: what it does`."""

import re
from typing import Any

from pbp_assistant.game.grammar import match
from pbp_assistant.rules.spu.effects import KIND_WORDS, USUAL, kind_of
from pbp_assistant.rules.spu.parameters import PARAMETER, parameter_of
from pbp_assistant.words import fold

_KINDS = "|".join(fold(word) for words in KIND_WORDS.values() for word in words)


def read_effect(text: str) -> dict[str, Any] | None:
    """Its figures are written down only where they are not the usual ones."""
    found = match(rf"({_KINDS})\b ?(?:(:)|[-.]?) ?(.*)", text)
    kind = found and kind_of(found[1])
    if not found or not kind:
        return None
    # After a colon, only a few words with no number are a name.
    first_sentence = r"[^\s\d]+(?: [^\s\d]+){0,3}?(?<=\w{4})" if found[2] else ".*?"
    named = match(r"([^:]*): ?(.*)", found[3]) or match(rf"({first_sentence}[.!?]) (.*)", found[3])
    if named:
        name, description = named[1:]
    else:
        is_a_name = not match(r".*\d.*", found[3]) and (not found[2] or len(found[3].split()) <= 3)
        name, description = (found[3], "") if is_a_name else ("", found[3])
    figures = _figures(fold(description))
    unusual = {key: figures[key] for key, usual in USUAL[kind].items() if figures.get(key) not in (None, [], usual)}
    words = {"name": name.removesuffix("."), "description": description}
    return {"kind": kind} | {key: value for key, value in words.items() if value} | unusual


def _figures(description: str) -> dict[str, Any]:
    def first(pattern: str) -> int | None:
        found = re.search(pattern, description)
        return int(found[1]) if found else None

    periods = {"scene": "escena|scene", "combat": "combate|combat|fight", "round": "asalto|round"}
    limit = re.search(r"(?:vez (?:por|al|cada)|once (?:per|a)) (\w+(?: or? \w+)?)", description)
    after_bonus = description.partition("+")[2]
    return {
        "dice": first(r"\+ ?(\d{1,2})d6"),
        "bonus": first(r"\+ ?(\d{1,2})\b"),
        "to": list(dict.fromkeys(map(parameter_of, re.findall(rf"\b{PARAMETER}\b", after_bonus)))),
        "per": next((per for per, words in periods.items() if limit and re.search(words, limit[1])), None),
        "track": "mental" if "mental" in description and "fisic" not in description else None,
        "serious": first(r"(-\d{1,2}) (?:en|in) (?:estado )?(?:grave|serious)"),
        "catastrophic": first(r"(-\d{1,2}) (?:en|in) (?:estado )?catastro"),
    }
