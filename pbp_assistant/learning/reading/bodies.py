"""Finds the element that holds a post's whole text, and what in it is not the author's own words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bs4 import Tag
from bs4.element import NavigableString

from pbp_assistant.forum.profile import PostParts
from pbp_assistant.forum.selecting import element_text, matches, select_all, select_first
from pbp_assistant.learning.reading.example import letters
from pbp_assistant.learning.reading.selectors import (
    by_name,
    is_inside,
    labels,
    plain_classes,
    steady_classes,
    steps,
    within,
)

_FORMATTING = {"p", "b", "i", "u", "em", "strong", "font", "span", "center", "ul", "ol", "li", "a", "blockquote"}
_FORMATTING |= {"table", "tbody", "tr", "small", "big", "pre", "code"}
_BLANK = ("br", "script", "style")
_TEXT = re.compile(
    r"content|body|text|message|msg|entry|mensaje|cuerpo|contenido|bbwrapper|(?<![\w-])post(?![\w-])", re.I
)
_QUOTE = re.compile(r"quot(?:e|ation)|(?<![a-z])(?:cita|citado|citation|zitat)(?![a-z])", re.IGNORECASE)
_CODE = re.compile(r"(?:bb(?:c|code)[-_]?)?(?:code|codigo)(?:[-_]?(?:box|block|content|main))?", re.IGNORECASE)
_SIGNATURE = re.compile(r"signat|(?<![a-z])(?:sig|firma)(?![a-z])|last-?edit|edited|editado", re.IGNORECASE)
_RULED_OFF = "_" * 17

# The page that is learnt from may show no quote and no signature, and later ones will.
_USUAL_QUOTES = ".cita, [class*=quote i]:not([class*=spoiler i], [class*=has-quote], [class*=no-quote])"
_USUAL_SIGNATURES = ("signature", "post-signature", "signature_div", "firma")


def body_selector(post: Tag, posts: list[Tag], text: Tag, name: Tag, known: str | None) -> str | None:
    """Go outwards from the GM's words, for as long as what is gained is the author's writing."""
    if known and (body := select_first(post, known)) and is_inside(text, body) and _everywhere(known, posts):
        return known
    best = None
    for element in reversed(steps(post, text)):
        if is_inside(name, element):
            break
        if (element.name in _FORMATTING or re.fullmatch(r"h\d", element.name)) and not _TEXT.search(labels(element)):
            continue
        fitting = (each for each in within(post, element) if select_first(post, each) is element)
        selector = next((each for each in fitting if _everywhere(each, posts)), None)
        if selector and best and not _is_wider_text(selector, best, posts):
            break
        best = selector or best
    return best


def _everywhere(selector: str, posts: list[Tag]) -> bool:
    return all(select_first(post, selector) is not None for post in posts)


def _is_wider_text(outer: str, inner: str, posts: list[Tag]) -> bool:
    gained: list[Tag | NavigableString] = []
    for post in posts:
        wide, (narrow, *more) = select_all(post, outer)[0], select_all(post, inner)
        if not is_inside(narrow, wide):
            return False
        if any(is_inside(each, wide) and not is_inside(each, narrow) for each in more):
            return True
        gained += [node for step in steps(wide, narrow) for node in _beside(step)]
    # Seen from outside, a text that the theme holds in a <blockquote> would be a quote.
    if narrow.name == "blockquote" or any(isinstance(node, Tag) and node.name in ("tr", "td") for node in gained):
        return False
    if _TEXT.search(labels(narrow)) and not _TEXT.search(labels(wide)) and narrow.name != "span":
        return False
    has_writing = any(
        isinstance(node, str) or (node.name in _FORMATTING and not labels(node).strip()) for node in gained
    )
    return has_writing or narrow.name == "span" or not gained


def _beside(element: Tag) -> Iterator[Tag | NavigableString]:
    for node in (*element.previous_siblings, *element.next_siblings):
        if isinstance(node, NavigableString) and node.strip():
            yield node
        if isinstance(node, Tag) and node.name not in _BLANK and (labels(node) + node.get_text()).strip():
            yield node


def text_settings(bodies: list[Tag], names: Sequence[str], known: PostParts | None) -> dict[str, Any]:
    """The profile's `quote`, `ignore`, `classes` and `signature` for these posts."""
    inner = dict.fromkeys(name for body in bodies for each in body.find_all(True) for name in steady_classes(each))
    # Where the engine's own quotes and code are known, a class called "cita" is a player's decoration.
    named = "" if known else _either(_USUAL_QUOTES, _as_quotes(filter(_QUOTE.search, inner)))
    marked = _either("blockquote", known.quote if known else named)
    signatures = [*_USUAL_SIGNATURES, *filter(_SIGNATURE.search, inner), *_repeating_themselves(bodies, names)]
    settings: dict[str, Any] = {
        "quote": _either(named, _as_quotes(_repeating_others(bodies, names, marked))),
        "ignore": _any_of(signatures),
        "classes": {} if known else dict.fromkeys(filter(_CODE.fullmatch, ["code", *inner]), "code"),
    }
    # phpBB 2 and its heirs put the signature in the text's own element, under a line.
    if any(text == _RULED_OFF for body in bodies for text in body.stripped_strings) or any(
        select_first(body, ":scope > span.postbody") for body in bodies
    ):
        settings["signature"] = f"_{{{len(_RULED_OFF)}}}"
    return settings


def _any_of(names: Iterable[str]) -> str:
    return ", ".join(f".{name}" for name in dict.fromkeys(names))


def _as_quotes(names: Iterable[str]) -> str:
    return _any_of(name for name in names if "spoiler" not in name.lower())


def _either(*selectors: str | None) -> str:
    return ", ".join(filter(None, selectors))


def _repeating_others(bodies: Sequence[Tag], names: Sequence[str], marked: str) -> Iterator[str]:
    """The classes of boxes that repeat what someone else wrote earlier outside such a box. Those are quotes."""
    texts = [letters(body.get_text()) for body in bodies]
    for place, body in enumerate(bodies):
        for box in select_all(body, "div[class], td[class], dl[class], fieldset[class], aside[class]"):
            lines = [letters(line) for line in box.stripped_strings]
            line, name = max(lines, key=len, default=""), next(iter(steady_classes(box) or plain_classes(box)), None)
            earlier = (n for n in range(place) if names[n] != names[place] and line in texts[n])
            source = next(earlier, None) if name and len(line) >= 20 else None
            if source is None or _is_marked_quote(box, body, marked) or select_first(bodies[source], f".{name}"):
                continue
            # A player's frame round the whole post holds the quote, and is none.
            if (
                letters(box.get_text()) != texts[place]
                and sum(len(each) for each in lines if each not in texts[source]) < 80
            ):
                yield str(name)


def _is_marked_quote(box: Tag, body: Tag, marked: str) -> bool:
    return any(matches(each, marked) for each in (*steps(body, box), *box.find_all(True)))


def _repeating_themselves(bodies: Sequence[Tag], names: Sequence[str]) -> Iterator[str]:
    """The classes of boxes that only ever close a post, with the same words for each author. Those are signatures."""
    endings: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for body, author in zip(bodies, names, strict=True):
        if last := _closing_box(body):
            for name in steady_classes(last)[:1]:
                endings[name].append((author, element_text(last)))
    for name, seen in endings.items():
        only_there = len(seen) == sum(len(select_all(body, f".{name}")) for body in bodies)
        # A player's box of dice may repeat too, but it holds nothing else, or is missing from some post.
        has_dice = any(
            "[" in text and (seen.count((author, text)) < names.count(author) or not _has_words(text))
            for author, text in seen
        )
        if only_there and len(dict(seen)) == len(set(seen)) < len(seen) and not has_dice and not _QUOTE.search(name):
            yield name


def _closing_box(holder: Tag) -> Tag | None:
    """The element that ends a text without being the whole of it."""
    last = next(reversed([node for node in holder.children if node.get_text().strip()]), None)
    if not isinstance(last, Tag):
        return None
    return _closing_box(last) if element_text(last) == element_text(holder) else last


def _has_words(text: str) -> bool:
    return len(re.findall(r"\w+", re.sub(r"\[[^\[\]]*\]", "", text))) > 2


def signature_box(bodies: Sequence[Tag], words: str) -> str | None:
    """The selector of the box, inside a post's text, that starts with the words of a signature."""
    for body in bodies:
        for box in body.find_all(True):
            if letters(box.get_text()).startswith(letters(words)) and element_text(box) != element_text(body):
                for selector in by_name(box):
                    closes = (_ends(each, text) for text in bodies for each in select_all(text, selector))
                    if all(closes):
                        return selector
    return None


def _ends(box: Tag, body: Tag) -> bool:
    return element_text(body).endswith(element_text(box))
