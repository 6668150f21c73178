"""Lists the places in an answer from which a browser or its scripts could have taken a value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from bs4 import Tag

from pbp_assistant.forum.answer import Answer
from pbp_assistant.forum.recording import Spot
from pbp_assistant.forum.selecting import element_text, select_all, select_first
from pbp_assistant.learning.reply.looks import is_random

Path = tuple[str, ...]
_QUOTED = r"""((?:[^"'\\\s<>]|\\/){1,2000})"""
_ASSIGNMENT = re.compile(
    rf"""\b([A-Za-z_][\w-]{{0,60}})(\\?["']?\]?\s{{0,9}}[:=,(]\s{{0,9}})(?=(\\?["']){_QUOTED}|([\w.-]{{1,2000}}))"""
)


@dataclass(frozen=True)
class Place:
    kind: Literal["hidden", "meta", "attribute", "script", "json"]
    name: str
    value: str
    keys: dict[str, Any]
    """Those of its Spot, which is built only for the few places that are wanted."""

    @property
    def spot(self) -> Spot:
        return Spot(**self.keys)


def leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """The texts and whole numbers in JSON, each with the keys that lead to it."""
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, (*path, str(key)))
    elif isinstance(data, str | int) and not isinstance(data, bool):
        yield path, str(data)


def markup_in(answer: Answer) -> list[tuple[Path, Answer]]:
    """The answer itself, or the pieces of HTML that its JSON carries."""
    if not isinstance(answer.data, dict | list):
        return [((), answer)]
    has_controls = re.compile(r"(?i)<(input|select|textarea|script)\b").search
    return [(path, Answer(text)) for path, text in leaves(answer.data) if has_controls(text)]


def places_in(answer: Answer) -> Iterator[Place]:
    """The plainest come first, since they are the likeliest to outlive a change of theme."""
    if isinstance(answer.data, dict | list):
        yield from (Place("json", path[-1], value, {"path": path}) for path, value in leaves(answer.data))
    elif re.fullmatch(r"\s*[^\s<]+\s*", answer.text):
        yield Place("script", "token", answer.text.strip(), {"pattern": r'^\s*"?([^\s"]+)'})
    for path, part in markup_in(answer):
        yield from _in_elements(part.soup, path)
        for name, sign, quote, quoted, bare in _ASSIGNMENT.findall(part.source):
            pattern = rf"\b{re.escape(name + sign + quote)}" + (r"""([^"']+?)\\?["']""" if quote else r"([\w.-]+)")
            if not is_random(name):
                yield Place("script", name, quoted.replace("\\/", "/") or bare, {"path": path, "pattern": pattern})


def _in_elements(soup: Tag, path: Path) -> Iterator[Place]:
    for control in select_all(soup, "input[type=hidden i]"):
        if key := next((key for key in ("name", "id") if control.get(key)), None):
            name, element = str(control[key]), f"input{having(key, str(control[key]))}"
            yield Place("hidden", name, str(control.get("value", "")), {"path": path, "element": element})
    for meta in select_all(soup, "meta[name][content]"):
        keys = {"path": path, "element": f"meta{having('name', str(meta['name']))}", "attribute": "content"}
        yield Place("meta", str(meta["name"]), str(meta["content"]), keys)
    for tag in select_all(soup, "*"):
        for name, value in tag.attrs.items():
            if re.fullmatch(r"data-[\w-]+", name):
                yield Place("attribute", name, str(value), {"path": path, "element": f"[{name}]", "attribute": name})


def having(attribute: str, value: str) -> str:
    """The CSS selector of an attribute's exact value."""
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):x} ", value)
    return f'[{attribute}="{escaped}"]'


def choices_in(answer: Answer) -> Iterator[tuple[str, str, str]]:
    """The name, value and label of everything that a person can choose or tick."""
    for _, part in markup_in(answer):
        for select in select_all(part.soup, "select"):
            for option in select_all(select, "option"):
                yield str(select.get("name", "")), str(option.get("value", element_text(option))), element_text(option)
        for box in select_all(part.soup, "input[type=checkbox i], input[type=radio i]"):
            named = select_first(part.soup, f"label{having('for', str(box['id']))}") if box.get("id") else None
            label = named or box.find_parent("label")
            words = element_text(label) if label else _words_after(box)
            yield str(box.get("name", "")), str(box.get("value", "on")), words


def _words_after(box: Tag) -> str:
    """A portrait or a table's cell may come between a box and its name."""
    for element in box.next_elements:
        if isinstance(element, Tag):
            if element.name in ("input", "select", "textarea", "button", "br", "tr", "li"):
                break
        elif words := element.get_text().split():
            return " ".join(words)
    return ""
