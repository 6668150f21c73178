"""The Jinja environment of one language: its phrases, and its ways with lists and dates."""

import tomllib
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from pbp_assistant.game.phrases import signed
from pbp_assistant.words import fold

Language = Literal["es", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the templates inside the package, and a checkout beside it.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def phrase_files(language: str) -> list[Path]:
    """Find a language's phrase files: one in each game system's folder, and the common ones."""
    of_systems = (_PACKAGE / "rules").glob(f"*/phrases/{language}.toml")
    common = (TEMPLATES / language / "phrases").glob("*.toml")
    return [*sorted(of_systems), *sorted(common)]


@cache
def phrases(language: str) -> dict[str, Any]:
    files = phrase_files(language)
    return {key: text for file in files for key, text in tomllib.loads(file.read_text(encoding="utf-8")).items()}


@cache
def phrase_template(language: str, key: str) -> Template:
    return environment(language).from_string(phrases(language)[key])


@cache
def environment(language: str, folder: Path | None = None) -> SandboxedEnvironment:
    """With a folder, it loads the GM's templates alone."""
    folders = [folder / language, folder] if folder else [TEMPLATES / language, TEMPLATES]
    jinja = SandboxedEnvironment(
        loader=FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=lambda name: not (name or "").endswith(".txt.j2"),
        undefined=StrictUndefined,
    )
    words = phrases(language)

    def day(moment: date) -> str:
        names = {"weekday": words["date.weekdays"][moment.weekday()], "month": words["date.months"][moment.month - 1]}
        return str(words["date.day"].format(day=moment.day, **names))

    def when(moment: datetime) -> str:
        return f"{day(moment)}, {moment:%H:%M}"

    jinja.filters |= {
        "and_list": lambda names: _listed(names, words["list.and"]),
        "or_list": lambda names: _listed(names, words["list.or"]),
        "bold": _bold,
        "signed": signed,
        "day": day,
        "when": when,
    }
    return jinja


def _bold(names: str | Iterable[str]) -> Markup | list[Markup]:
    bold = Markup("<b>{}</b>").format
    return bold(names) if isinstance(names, str) else [bold(name) for name in names]


def _listed(items: Iterable[Any], conjunction: str) -> Markup:
    *others, last = [escape(item) for item in items] or [Markup()]
    if not others:
        return last
    sound = fold(last.striptags()).removeprefix("h")
    if conjunction == "y" and sound[:1] == "i" and sound[1:2] not in ("a", "e", "o", "u"):
        conjunction = "e"
    elif conjunction == "o" and sound[:1] == "o":
        conjunction = "u"
    return Markup("{} {} {}").format(Markup(", ").join(others), conjunction, last)
