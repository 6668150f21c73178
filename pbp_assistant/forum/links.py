"""Getting back the address typed in a scene's tag, which a forum turns into a link with a shortened text."""

import re

from bs4 import Tag
from bs4.element import NavigableString

_REACH = 80
"""How many characters before a link its tag may start."""
_WORDS = r"esc?e?na|scene|hilo|thread|vigil\w+|watch|seguimos|continuamos|continue"
_IN_THE_TAG = re.compile(rf"[\[［][^\[\]]*\b(?:{_WORDS})\b[^\[\]]*$", re.I)
_JUST_THE_VERB = re.compile(r"[\[［] ?(?:escena|scene)\s*$", re.I)
_LIKE_AN_ADDRESS = re.compile(r"https?:|www\.|\S*(?:\w/|\.php)", re.I)


def spell_out_links(body: Tag) -> Tag:
    """Put each such link's address in place of its text. A link with a title in a heading is left as it is."""
    for link in [node for node in body.descendants if isinstance(node, Tag) and node.name == "a"]:
        before, href = _text_before(link, body), str(link.get("href", ""))
        shape = _IN_THE_TAG if _LIKE_AN_ADDRESS.match(link.get_text()) else _JUST_THE_VERB
        if href and shape.search(before):
            # Some forums take the tag's closing bracket into the link.
            link.string = re.sub(r"(?i)%5D", "]", href).removeprefix("./")
    return body


def _text_before(link: Tag, body: Tag) -> str:
    text = ""
    for node in link.previous_elements:
        if node is body or len(text) >= _REACH:
            break
        if type(node) is NavigableString:
            text = node[-_REACH:] + text
    return text
