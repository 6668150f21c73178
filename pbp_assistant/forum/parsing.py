"""Turns a page's bytes into the tree that a browser would show."""

import re
from email import message_from_bytes, policy
from itertools import accumulate
from typing import Any, cast

from bs4 import BeautifulSoup
from bs4.builder import HTMLTreeBuilder
from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

# A theme's indentation shows nowhere, and would be a third of the nodes to build and search.
_INDENT = re.compile(r">\s++(?=</?(?:div|p|ul|li|dl|dt|dd|table|tr|td|form|nav|meta|link)\b)", re.ASCII)
_NOTABLE_TAG = re.compile(
    r"""<(?P<empty>iframe|script|textarea|title|a|i)(?:\s[^<>]*["'\s])?/>"""
    # These take all that follows for text, so one whose <div> or cell ends before it does was left open.
    r"|<(?P<open>iframe|textarea|title|style|xmp)(?:\s[^<>]*)?>"
    r"(?=(?:[^<]++|<(?!/?(?P=open)|/div|/td))*+<(?!/(?P=open)))"
    r"|<!--.*?(?:-->|\Z)|<(?P<raw>script|style|textarea)\b.*?(?:</(?P=raw)|\Z)"
    r"|<(?P<end>/?)(?P<name>div|table|a|b|i|s|u|em|strong|strike|code|font|marquee|object|select|template)(?=[\s/>])",
    re.IGNORECASE | re.DOTALL,
)
# A phone's browser saves a page as MHTML, which has the shape of a letter.
_WEB_ARCHIVE = re.compile(rb"From: [<\"=]|MIME-Version:")
_ALIGNED = re.compile(r'<div style="text-align: \w+;"[^<>]*>((?:[^<]++|<(?!/?div\b))*+)</div>')
_BLOCK_TAG = re.compile(r"<(/?)(?:blockquote|ul|ol|li)\b")
_TABLE_TAG = re.compile(r"<(/?)table\b", re.IGNORECASE)
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr")


def decode(html: bytes, charset: str | None = None) -> tuple[str, str]:
    """Return a page's encoding and its text. `charset` is the HTTP header's."""
    if _WEB_ARCHIVE.match(html) and (part := message_from_bytes(html, policy=policy.default).get_body(("html",))):
        html, charset = cast(bytes, part.get_payload(decode=True)), part.get_content_charset()
    return html_to_unicode(charset and f"text/html; charset={charset}", html)


def parse(text: str) -> BeautifulSoup:
    markup = _contained(_INDENT.sub(">", _ALIGNED.sub(_uncrossed, text)))
    soup = BeautifulSoup(markup, builder=_Lexbor(multi_valued_attributes={}))
    for form in soup.find_all("form"):
        # In <table><form><tr>, a browser leaves the form empty, and still sends the fields that follow it.
        if form.parent and form.parent.name in _TABLE_PARTS:
            while form.next_sibling is not None and getattr(form.next_sibling, "name", None) != "form":
                form.append(form.next_sibling)
    return soup


def _uncrossed(aligned: re.Match[str]) -> str:
    """Drop the <div> that MyBB makes of [quote][align=center]…[/quote][/align].

    It would end with the quote, and its own </div> would end the post's text before the tags that follow.
    """
    depths = accumulate(-1 if end else 1 for end in _BLOCK_TAG.findall(aligned[1]))
    return f"<br>{aligned[1]}<br>" if min(depths, default=0) < 0 else aligned[0]


def _contained(text: str) -> str:
    """End a table, a link or a style that is left open where its <div> ends.

    A browser carries them on to the end of the page, so one player's <s> would strike out every later post.
    """
    # While every table has its end, a </div> too many in a cell is the mistake, and a browser ignores it.
    open_tables = sum(-1 if end else 1 for end in _TABLE_TAG.findall(text))
    levels: list[tuple[str, list[str]]] = [("", [])]

    def end_of_styles() -> str:
        return "".join(f"</{style}>" for style in reversed(levels.pop()[1]))

    def mended(tag: re.Match[str]) -> str:
        nonlocal open_tables
        if unended := tag["empty"] or tag["open"]:
            return f"{tag[0]}</{unended}>"  # it would swallow the rest of the page
        name, styles = (tag["name"] or "").lower(), levels[-1][1]
        if name not in ("div", "table"):
            if name and not tag["end"]:
                styles.append(name)
            elif name in styles[-8:]:
                del styles[-1 - styles[::-1].index(name)]
            return tag[0]
        if not tag["end"]:
            levels.append((name, []))
            return tag[0]
        ends = ""
        while name == "div" and levels[-1][0] == "table" and open_tables > 0:
            ends += end_of_styles() + "</table>"
            open_tables -= 1
        while name == "table" and levels[-1][0] == "div" and any(kind == "table" for kind, _ in levels[-20:]):
            ends += end_of_styles()
        if levels[-1][0] == name:
            ends += end_of_styles()
        return ends + tag[0]

    return _NOTABLE_TAG.sub(mended, text)


class _Lexbor(HTMLTreeBuilder):
    """Builds the soup from Lexbor's tree. html5lib gives the same tree in several times the time."""

    def feed(self, markup: Any) -> None:
        soup = self.soup
        assert soup is not None
        # A stack of our own, because markup can nest deeper than Python recurses.
        pending: list[LexborNode | str | None] = [LexborHTMLParser(markup).root]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                soup.handle_endtag(node)
            elif node is not None:
                pending.append(node.next)
                if node.is_text_node:
                    soup.handle_data(node.text_content or "")
                elif node.is_element_node and (name := node.tag):
                    soup.handle_starttag(name, None, None, {key: value or "" for key, value in node.attributes.items()})
                    pending += (name, node.first_child)
