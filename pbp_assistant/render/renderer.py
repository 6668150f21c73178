"""Putting phrases and steps into words, through the GM's templates where there are any."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from jinja2 import TemplateNotFound, TemplateSyntaxError
from markupsafe import Markup

from pbp_assistant.dice.proofs import SCHEME
from pbp_assistant.game.phrases import Line, Phrase, RollLine, Text
from pbp_assistant.posts.spans import Span
from pbp_assistant.render.language import environment, phrase_template
from pbp_assistant.render.markup import to_text


class Renderer:
    def __init__(self, language: str, zone: ZoneInfo, folder: Path | None = None) -> None:
        self.language = language
        self.zone = zone
        self._folder = folder
        self.broken: dict[str, str] = {}
        """The GM's templates that failed, and why. The built-in one was used instead."""

    def text(self, text: Text) -> Markup:
        if isinstance(text, str):
            return Markup.escape(self._resolved(text))
        values = self._resolved(text.values)
        if text.key in ("summary", "reminder"):
            return Markup(self._fill(f"{text.key}.j2", values))
        return Markup(phrase_template(self.language, text.key).render(values))

    def plain(self, text: Text) -> str:
        return to_text(self.text(text))

    def result(self, lines: Iterable[Line]) -> Markup:
        shown = [self._line(line.content) for line in lines]
        if not shown:
            return Markup()
        return Markup(self._fill("result.j2", {"lines": shown}, [line["roll"] for line in shown]))

    def post(self, body: str, small_print: Sequence[str]) -> Markup:
        small = Markup("\n").join(Markup("<small>{}</small>").format(line) for line in small_print)
        return Markup(self._fill("post.j2", {"body": Markup(body), "small_print": small}, [body, small]))

    def page(self, name: str, values: dict[str, Any]) -> str:
        """A template whose values are ready as they are."""
        return self._fill(name, values)

    def _line(self, content: Phrase | RollLine) -> dict[str, Markup]:
        if isinstance(content, Phrase):
            return {"roll": Markup(), "text": self.text(content)}
        roll, scoring = content.roll, content.scoring
        faces = Markup(" ").join(map(str, roll.faces))
        if scoring:
            ranked = sorted(roll.faces, reverse=True)
            good = " ".join(str(face) for face in ranked if face >= scoring)
            rest = " ".join(str(face) for face in ranked if face < scoring)
            faces = Markup(" ").join(filter(None, [good and Markup("<b>{}</b>").format(good), rest]))
        label = re.sub("[:#]", " ", self.plain(content.label))[:200]
        head = " ".join([f"#{roll.number}", *label.split(), roll.dice])
        return {"roll": Markup("{}: {} →").format(head, faces), "text": self.text(content.result)}

    def _fill(self, name: str, values: dict[str, Any], needed: Sequence[str] = ()) -> str:
        if self._folder:
            try:
                filled = environment(self.language, self._folder).get_template(name).render(values)
                # As readers will see it, so that a comment or an attribute hides nothing.
                seen = to_text(filled) if any(needed) else ""
                if all(to_text(part) in seen for part in needed):
                    return filled.strip()
                self.broken[name] = "it leaves out or changes rolls or small print, which it may only place"
            except TemplateNotFound as error:
                if error.name != name:
                    self.broken[name] = f"it includes {error.name}, which is not there"
            except TemplateSyntaxError as error:
                self.broken[name] = f"line {error.lineno}: {error.message}"
            except Exception as error:  # a template is the GM's code, and can raise anything
                self.broken[name] = f"{type(error).__name__}: {error}"
        return environment(self.language).get_template(name).render(values).strip()

    def _resolved(self, value: Any) -> Any:
        match value:
            case Markup():
                return value
            case Phrase():
                return self.text(value)
            case str():
                return _echoed(value)
            case Span():
                tags = ["b"] * value.bold + ["i"] * value.italic
                shape = "".join(f"<{tag}>" for tag in tags) + "{}" + "".join(f"</{tag}>" for tag in reversed(tags))
                return Markup(shape).format(_echoed(value.text))
            case datetime():
                return value.astimezone(self.zone)
            case dict():
                return {key: self._resolved(item) for key, item in value.items()}
            case list() | tuple() | set() | frozenset():
                return [self._resolved(item) for item in value]
        return value


def _echoed(text: str) -> str:
    """People's text, unable to pass for a roll, a receipt or a key."""
    return re.sub(r"\s+", " ", text).replace("#", "＃").replace(SCHEME, SCHEME.replace("-", "‑"))
