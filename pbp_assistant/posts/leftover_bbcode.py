"""BBCode that the forum has left as text, as phpBB does with [s] and a Markdown forum with all of it.

Its author meant it all the same, so what it encloses is as inert as if the forum had understood.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from pbp_assistant.posts.spans import LIVE_ZONES, Span, Zone, cut_at

_ZONES = {
    **dict.fromkeys(("quote", "cita"), Zone.QUOTE),
    **dict.fromkeys(("code", "codigo", "código", "icode", "php", "pre", "noparse", "nobbc"), Zone.CODE),
    **dict.fromkeys(("s", "strike", "del", "tachado"), Zone.STRUCK),
}
_NAMES = "|".join(_ZONES)
# A quoted name may hold brackets of its own, as in [quote="Marta [DJ]" post_id=7].
_ATTRIBUTES = r"""(?:=|(?<=quote) )(?:"[^"\n\x00]{0,99}"|'[^'\n\x00]{0,99}')?[^\[\]\n\x00]{0,400}+"""
MARK = re.compile(rf"\[ ?(?:/ ?(?P<closes>{_NAMES})|(?P<opens>{_NAMES}) ??(?:{_ATTRIBUTES})?) ?\]", re.IGNORECASE)
_STRAY_OPENER = re.compile(rf"\[(?:{_NAMES})\][ ,.;:?!)]", re.IGNORECASE)
_CLOSER = re.compile(r"\[ ?/")


def with_leftover_zones(spans: Sequence[Span]) -> tuple[Span, ...]:
    """Move what lies between a pair of marks, and the marks, into their zone. A mark with no partner is mere text."""
    text = "".join(span.text if span.zone in LIVE_ZONES else "\x00" * len(span.text) for span in spans)
    edges = _edges(text) if _CLOSER.search(text) else {}
    return tuple(_rezoned(spans, edges) if edges else spans)


def between_stray_marks(spans: Sequence[Span]) -> Iterator[Span]:
    """Yield, as prose, what is enclosed by marks that may be mere words, as in "lo[s] guardias … qué listos [/s]"."""
    for is_live, run in groupby(spans, lambda span: span.zone in LIVE_ZONES):
        inert = list(run)
        text = "".join(span.text if span.zone is inert[0].zone else "\n" for span in inert)
        if not is_live and _STRAY_OPENER.match(text):
            yield Span(MARK.sub("\n", text))


def _edges(text: str) -> dict[int, Zone | None]:
    """Each place where the zone changes, in order, and the zone from there on."""
    unclosed: defaultdict[str, list[int]] = defaultdict(list)
    changes: defaultdict[int, Counter[Zone]] = defaultdict(Counter)
    for mark in MARK.finditer(text):
        name = (mark["opens"] or mark["closes"]).casefold()
        if mark["opens"]:
            unclosed[name].append(mark.start())
        elif unclosed[name] and name in _ZONES:
            changes[unclosed[name].pop()][_ZONES[name]] += 1
            changes[mark.end()][_ZONES[name]] -= 1
    depth: Counter[Zone] = Counter()
    edges: dict[int, Zone | None] = {}
    for place in sorted(changes):
        depth.update(changes[place])
        edges[place] = next((zone for zone in (Zone.QUOTE, Zone.STRUCK, Zone.CODE) if depth[zone]), None)
    return edges


def _rezoned(spans: Sequence[Span], edges: dict[int, Zone | None]) -> Iterator[Span]:
    zones = [None, *edges.values()]
    return (replace(piece, zone=_inside(zones[turn], piece.zone)) for turn, piece in cut_at(spans, list(edges)))


def _inside(around: Zone | None, own: Zone) -> Zone:
    return around if around and (own in LIVE_ZONES or (around is Zone.QUOTE and own is not Zone.SEAM)) else own
