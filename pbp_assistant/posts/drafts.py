"""A draft, as its author types it in HTML, BBCode or Markdown, to spans."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from pbp_assistant.posts.html import read_html
from pbp_assistant.posts.spans import Span, Zone

_BBCODE = (
    r"(?P<bbcode>\[(?P<slash>/?)(?P<name>(?i:b|i|u|s|strike|quote|cita|code|spoiler|off|ooc|notas|color|size|font|url"
    r"|img|center|left|right|justify|align|list|li))(?:[= ][^\[\]\n]*+)?\])|(?P<item>\[\*\])"
)
_MARKDOWN = (
    r"(?P<fence>^```[^\n]*+\n(?:(?!```)[^\n]*+\n)*+```)|(?P<code>`[^`\n]++`)|\\(?P<escaped>[^\w\s])"
    r"|(?P<cited>^ {0,3}>(?!>)[^\n]*+)|(?P<heading>^#{1,6} )|(?P<gap>\n[ \t]*+\n)"
    r"|!?\[(?P<link>[^\[\]\n]*+)\]\(https?://[^()\s\[]*+\)|(?P<run>\*++|_++|~~)"
)
_SYNTAX = {".bbcode": _BBCODE, ".bb": _BBCODE, ".md": _MARKDOWN, ".markdown": _MARKDOWN}
# The first that is open wins.
_ZONES = {
    "quote": Zone.QUOTE,
    "cita": Zone.QUOTE,
    "code": Zone.CODE,
    "img": Zone.CODE,
    "s": Zone.STRUCK,
    "strike": Zone.STRUCK,
    "~~": Zone.STRUCK,
    "spoiler": Zone.NOTES,
    "off": Zone.NOTES,
    "ooc": Zone.NOTES,
    "notas": Zone.NOTES,
}


@dataclass(slots=True)
class _Token:
    text: str
    mark: str = ""
    opens: bool = False
    closes: bool = False
    zone: Zone | None = None
    step: int = 0
    """+1 or -1 once the mark has found its partner. A mark with none stays as text, as on a forum."""


def read_draft(text: str, suffix: str) -> tuple[Span, ...]:
    suffix = "." + suffix.lower().lstrip(".")
    if suffix in (".html", ".htm"):
        return read_html(text)
    syntax = re.compile(_SYNTAX.get(suffix, f"{_BBCODE}|{_MARKDOWN}"), re.MULTILINE)
    tokens = list(_tokens(text.replace("\r\n", "\n"), syntax))
    _pair(tokens)
    runs = groupby(_spans(tokens), key=lambda span: (span.bold, span.italic, span.zone))
    return tuple(Span("".join(span.text for span in run), *look) for look, run in runs)


def _tokens(text: str, syntax: re.Pattern[str]) -> Iterator[_Token]:
    start = 0
    for found in syntax.finditer(text):
        yield _Token(text[start : found.start()])
        start = found.end()
        match found.lastgroup:
            case "bbcode":
                yield _Token(found[0], found["name"].lower(), opens=not found["slash"], closes=bool(found["slash"]))
            case "run":
                yield from _emphasis(found[0], text[found.start() - 1 : found.start()], text[start : start + 1])
            case "fence" | "code":
                yield _Token(found[0].strip("`"), zone=Zone.CODE)
            case "cited":
                yield _Token(found[0].lstrip("> "), zone=Zone.QUOTE)
            case "gap" | "item":
                yield _Token("\n", "gap")
            case "escaped" | "link":
                yield _Token(found[found.lastgroup])
    yield _Token(text[start:])


def _emphasis(run: str, before: str, after: str) -> Iterator[_Token]:
    inside_word = before.isalnum() and after.isalnum() and (run[0] == "_" or before.isdigit())
    if len(run) > 3 or inside_word:
        yield _Token(run)
        return
    for mark in (run[:2], run[2:]) if len(run) == 3 else (run,):
        # People leave a space inside the bold, and mean bold all the same.
        is_double = len(mark) == 2
        yield _Token(mark, mark, opens=is_double or bool(after.strip()), closes=is_double or bool(before.strip()))


def _pair(tokens: list[_Token]) -> None:
    waiting: defaultdict[str, list[_Token]] = defaultdict(list)
    for token in tokens:
        if token.mark == "gap":
            for mark in ("*", "**", "_", "__", "~~"):
                waiting[mark].clear()
        elif token.closes and waiting[token.mark]:
            waiting[token.mark].pop().step, token.step = 1, -1
        elif token.opens:
            waiting[token.mark].append(token)


def _spans(tokens: list[_Token]) -> Iterator[Span]:
    depth: Counter[str] = Counter()
    for token in tokens:
        if token.step:
            depth[token.mark] += token.step
        elif token.text:
            zone = token.zone or next((zone for mark, zone in _ZONES.items() if depth.get(mark)), Zone.PROSE)
            bold, italic = (any(map(depth.get, marks)) for marks in (("b", "**", "__"), ("i", "*", "_")))
            yield Span(token.text, bold, italic, zone)
