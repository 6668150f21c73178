"""Finds the layout of themes that spread a post over two rows, with no element round both."""

from collections.abc import Iterator
from dataclasses import replace

from bs4 import Tag

from pbp_assistant.forum.parsing import parse
from pbp_assistant.forum.selecting import select_all
from pbp_assistant.learning.reading.example import Example, Sighting, sightings
from pbp_assistant.learning.reading.layout import Layout, layout_of, post_selectors
from pbp_assistant.learning.reading.sample import Sample
from pbp_assistant.learning.reading.selectors import is_inside, steps, tag_of

_MOST_TRIES = 8


def with_second_rows(sample: Sample, example: Example, best: Layout | None) -> Layout | None:
    """A layout that does better than the `best` one by taking in the row after each post."""
    if best and best.places:
        if best.account:
            return None
        wider = _joined(sample, example, best.each)
        return wider if wider and wider.places and wider.account else None
    selectors = (each for seen in sightings(sample.soup, example) for each in _first_rows(seen))
    found = (_joined(sample, example, each) for each in list(dict.fromkeys(selectors))[:_MOST_TRIES])
    return max((each for each in found if each and each.places), key=lambda each: len(each.posts), default=None)


def _first_rows(sighting: Sighting) -> Iterator[str]:
    name_way, text_way = (steps(sighting.holder, part) for part in (sighting.names[0], sighting.text))
    if name_way and text_way and name_way[0].find_next_sibling() is text_way[0]:
        yield from post_selectors(name_way[0], [sighting.names[0]])


def _joined(sample: Sample, example: Example, each: str) -> Layout | None:
    page = parse(sample.html)
    posts = select_all(page, each)
    rows = [row for post in posts if isinstance(row := post.find_next_sibling(), Tag)]
    taken = set(map(id, posts))
    if not 1 < len(posts) == len(rows) or len({row.name for row in rows}) > 1 or taken.intersection(map(id, rows)):
        return None
    for post, row in zip(posts, rows, strict=True):
        post.append(row)
    for seen in sightings(page, example):
        own = next((post for post in posts if is_inside(seen.holder, post)), None)
        if own and (layout := layout_of(each, own, posts, seen, None)):
            return replace(layout, continues=tag_of(rows[0]))
    return None
