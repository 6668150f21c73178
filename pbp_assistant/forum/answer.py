"""What a forum answers to a recorded request: a page, a fragment of one, a script or JSON."""

import json
from functools import cached_property
from typing import Any

from bs4 import Tag

from pbp_assistant.forum.parsing import parse
from pbp_assistant.forum.recording import Spot
from pbp_assistant.forum.selecting import select_all, select_first


class Answer:
    """`soup` is that of a page without its posts, so that nothing a player writes passes for a token."""

    def __init__(self, text: str, soup: Tag | None = None) -> None:
        self.text = text
        self._soup = soup

    @cached_property
    def soup(self) -> Tag:
        return parse(self.text) if self._soup is None else self._soup

    @cached_property
    def data(self) -> Any:
        """Its JSON, or None if it is something else."""
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError):
            return None

    @cached_property
    def source(self) -> str:
        """The text that patterns are searched for in."""
        return self.soup.decode() if self.text.lstrip().startswith("<") else self.text

    def element(self, spot: Spot) -> Tag | None:
        part = self._part(spot)
        return select_first(part.soup, spot.element) if part else None

    def value(self, spot: Spot) -> str | None:
        if spot.element:
            element = self.element(spot)
            return None if element is None else str(element.get(spot.attribute, ""))
        part = self._part(spot)
        if part and spot.pattern:
            found = spot.pattern.search(part.source)
            return found[1].replace("\\/", "/") if found else None  # PHP escapes the slashes in a script's text
        return part.text.strip() if part else None

    def _part(self, spot: Spot) -> "Answer | None":
        if not spot.path:
            return self
        data = self.data
        for key in spot.path:
            if isinstance(data, list):
                data = {str(number): item for number, item in enumerate(data)}
            data = data.get(key) if isinstance(data, dict) else None
        return Answer(str(data)) if isinstance(data, str | int) else None


def hidden_fields(form: Tag) -> list[tuple[str, str]]:
    controls = select_all(form, "input[type=hidden i][name]:not([disabled])")
    return [(str(control["name"]), str(control.get("value", ""))) for control in controls]
