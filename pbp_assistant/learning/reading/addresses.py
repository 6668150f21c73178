"""Turns one thread's address into the pattern of all of them, and finds the address of a post."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from pbp_assistant.forum.address import Address, origin, without_session
from pbp_assistant.forum.selecting import element_text, select_all, select_first
from pbp_assistant.learning.reading.example import letters
from pbp_assistant.learning.reading.sample import Sample

IN_QUERY = r"\?(.*[&;])?"
PAGE_KEYS = "page|pagina|pag|pg|pageNo|paged|start|st|offset"

_THREAD = r"(?:view|show)?(?:topics?|threads?|temas?|hilos?|discussions?|t)"
_THREAD_KEY = re.compile(rf"(?:id_?)?{_THREAD}(?:_?(?:id|nr))?", re.IGNORECASE)
_POST_KEY = re.compile(r"p|pid|post|post_?id|msg", re.IGNORECASE)
_POST_PATH = re.compile(r"(?<=/)((?:posts?|p|comment)[/-]?)(\d+)(/|\.html?)?$")
_PASSING_KEY = re.compile(
    rf"{PAGE_KEYS}|{_POST_KEY.pattern}|s|hilit|highlight|hl|view|postdays|postorder|sort|order|utm_\w+|fbclid|.*sess.*",
    re.IGNORECASE,
)
_PAGE_IN_PATH = re.compile(r"(?:(?:(?<=/)|-)(?:page|pagina|seite)[/_-]?|(?<=/)p)\d+(?:/?$|(?=\.html?$))", re.IGNORECASE)
_EXTENSION = re.compile(r"(?:\.(?:html?|php|aspx?))?$")


@dataclass(frozen=True)
class Shape:
    """A profile's `addresses.patterns` and `addresses.first`. The first pattern captures the thread."""

    patterns: tuple[str, ...]
    first: str


def own_addresses(sample: Sample) -> Iterator[str]:
    """The addresses that may be the thread's: the one given, then those by which the page links to itself."""
    heading = select_first(sample.soup, "title")
    title = letters(element_text(heading)) if heading else ""
    links = [link for link in select_all(sample.soup, "a[href]") if len(letters(element_text(link))) > 3]
    titled = [link for link in links if letters(element_text(link)) in title]
    # The board's name is in the title too, and its link has no number.
    titled = [link for link in titled if re.search(r"\d", without_session(str(link["href"])))]
    titled.sort(key=lambda link: not re.search(rf"\b{_THREAD}\b", str(link["href"])))
    hrefs = (str(link["href"]) for link in (*select_all(sample.soup, "link[rel=canonical][href]"), *titled))
    urls = (sample.url, *map(sample.resolve, hrefs))
    return (without_session(url) for url in urls if origin(url))


def shape_of(url: str, html: str) -> Shape | None:
    """None for an address that names a post, or nothing."""
    split = urlsplit(url)
    pairs = query_of(url)
    numbered = {key: value for key, value in pairs.items() if value.isdecimal()}
    key = next(filter(_THREAD_KEY.fullmatch, numbered), None)
    # Some forums write the whole path as a query: index.php?thread/12-name/
    route = split.query.partition("&")[0] if re.match(r"[\w-]+/", split.query) else ""
    path = _PAGE_IN_PATH.sub("", split.path + (f"?{route}" if route else ""))
    if key is None and not re.search(r"\d", path.rpartition("/")[2] if path.endswith(".php") else path):
        if any(map(_POST_KEY.fullmatch, numbered)) and not set(numbered) & {"id"}:
            return None
        key = max((k for k in numbered if not _PASSING_KEY.fullmatch(k)), key=lambda k: int(pairs[k]), default=None)
    if key:
        return _in_query(split.path.rpartition("/")[2], pairs, key)
    return None if _POST_PATH.search(path) or not path.strip("/") else _in_path(path, html)


def query_of(url: str) -> dict[str, str]:
    pairs = re.findall(r"(?:^|[&;])([A-Za-z_]\w*)=([^&;]{0,999})", urlsplit(without_session(url)).query)
    return {key: value for key, value in pairs if key.isidentifier()}


def _in_query(script: str, pairs: dict[str, str], thread_key: str) -> Shape:
    start = literal(script) + IN_QUERY
    patterns, query = [rf"{start}{thread_key}=(?P<thread>\d+)"], []
    for key, value in pairs.items():
        if key == thread_key:
            query.append(f"{key}={{thread}}")
        elif value.isdecimal() and not _PASSING_KEY.fullmatch(key):
            patterns.append(rf"{start}{key}=(?P<{key}_>\d+)")
            query.append(f"{key}={{{key}_}}")
        elif not _PASSING_KEY.fullmatch(key):
            query.append(f"{key}={without_braces(value)}")
    return Shape(tuple(patterns), f"{script}?{'&'.join(query)}")


def _in_path(path: str, html: str) -> Shape:
    segments = path.strip("/").split("/")
    at, number = _thread_number(segments, html)
    pieces = [_folder(segment, n, is_last=n == at - 1) for n, segment in enumerate(segments[:at])]
    own = segments[at]
    pieces.append(_numbered(own, number) if number else (r"(?P<thread>[^/?]+)", "{thread}"))
    pattern, first = ("/".join(part) for part in zip(*pieces, strict=True))
    if number and segments[at + 1 :] and not segments[at + 1].isdecimal():
        pattern, first = pattern + r"(/(?!p(age)?[-\d/])(?P<slug>[^/?]+))?", first + "/{slug}"
    return Shape((pattern,), first + "/" * path.endswith("/"))


def _thread_number(segments: list[str], html: str) -> tuple[int, re.Match[str] | None]:
    """A title may hold numbers too, but only the thread's own is also written apart from the title."""

    def merit(found: tuple[int, re.Match[str]]) -> tuple[int, ...]:
        at, number = found
        before = "/".join([*segments[:at], number.string[: number.start()]])
        is_named = bool(re.search(rf"(?<![a-z]){_THREAD}[/._-]?$", before, re.IGNORECASE))
        apart = len(re.findall(rf"(?<!\d){number[0]}(?!\d)", html)) - html.count(number.string)
        ends_title = number.string[: number.start()].endswith(".")
        return ends_title, is_named and (apart > 0 or number[0] == number.string), int(number[0])

    edges = r"^\d{1,12}(?!\d)|(?<!\d)\d{1,12}(?=(?:\.[a-z]{3,4})?$)|(?<=\bt)\d{1,12}\b"
    numbers = [(at, number) for at, segment in enumerate(segments) for number in re.finditer(edges, segment)]
    return max(numbers, key=merit) if numbers else (len(segments) - 1, None)


def _folder(segment: str, place: int, *, is_last: bool) -> tuple[str, str]:
    """A folder is the same for every thread, unless it looks like the name of a section."""
    is_word = re.fullmatch(r"[A-Za-z_.?]+", segment) and (place == 0 or not is_last)
    if is_word or re.fullmatch(rf"(?:.*\?)?{_THREAD}", segment, re.IGNORECASE):
        return literal(segment), segment
    return rf"(?P<folder{place}>[^/?]+)", f"{{folder{place}}}"


def _numbered(segment: str, number: re.Match[str]) -> tuple[str, str]:
    before, after = segment[: number.start()], segment[number.end() :]
    lead = re.search(rf"^{_THREAD}[._-]?$|[._-][a-z]?$|$", before, re.IGNORECASE)
    extension = _EXTENSION.search(after)
    assert lead is not None
    assert extension is not None
    pattern, first = literal(lead[0]) + r"(?P<thread>\d+)", lead[0] + "{thread}"
    if lead.start():
        pattern, first = r"(?P<title>[^/?]+?)" + pattern, "{title}" + first
    # The forum's own links may add a title that this address lacks, and a page's number after it.
    ending = rf"(-\d+)?{literal(extension[0])}" if extension[0] else "[/?&]"
    pattern += rf"(?P<rest>[._-][^/?]*?)??(?=(-page-?\d+)?{ending})"
    return pattern, first + "{rest}" + extension[0]


def post_shape(sample: Sample, thread: Address, shape: Shape, post_id: int) -> tuple[str, str] | None:
    """The pattern and the template of the link to a post. Links that quote or delete it have other forms."""
    script = shape.first.partition("?")[0]
    for link in sample.links:
        rest, pairs = link.removeprefix(thread.root).partition("#")[0], query_of(link)
        key = next((key for key in pairs if _POST_KEY.fullmatch(key) and pairs[key] == str(post_id)), None)
        if key and rest.startswith(f"{script}?") and pairs.keys() <= {key, "f", *query_of(f"/{shape.first}")}:
            return rf"{literal(script)}{IN_QUERY}{key}=(?P<post>\d+)", f"{script}?{key}={{post}}"
        found = _POST_PATH.fullmatch(f"/{rest}", 1)
        if found and found[2] == str(post_id):
            return rf"{found[1]}(?P<post>\d+)", f"{found[1]}{{post}}{found[3] or ''}"
    return None


def literal(text: str) -> str:
    """Escape text for a pattern, leaving hyphens readable."""
    return re.escape(text).replace(r"\-", "-")


def without_braces(address: str) -> str:
    """In a profile's address, a word in braces would be a placeholder."""
    return address.replace("{", "%7B").replace("}", "%7D")
