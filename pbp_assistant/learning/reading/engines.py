"""Tells which built-in engine a page is of, whatever its skin."""

from contextlib import suppress
from urllib.parse import urlsplit

from pbp_assistant.forum.base import ForumError
from pbp_assistant.forum.profile import BUILT_IN, Profile, load_profile
from pbp_assistant.forum.selecting import select_first
from pbp_assistant.learning.reading.sample import Sample


def engine_of(sample: Sample) -> str | None:
    """A thread's address is not proof, since phpBB 2 has those of phpBB 3 and none of its forms."""
    signs = {}
    for name in BUILT_IN:
        profile = load_profile(name)
        is_addressed = any(map(profile.locate, [sample.url] if sample.has_address else sample.links))
        if is_addressed or not sample.has_address:
            has_posts = is_addressed and select_first(sample.soup, profile.post.each) is not None
            signs[name] = (is_addressed and _leads_to_login(sample, profile), _posts_read(sample, profile), has_posts)
    return max((name for name in signs if any(signs[name])), key=signs.__getitem__, default=None)


def _leads_to_login(sample: Sample, profile: Profile) -> bool:
    login = profile.login
    if login is None:
        return False
    if select_first(sample.soup, login.logged_in):
        return True
    if login.logged_in_pattern and login.logged_in_pattern.search(sample.html):
        return True
    wanted = urlsplit(login.url)
    links = map(urlsplit, sample.links)
    return any(link.path.rstrip("/").endswith(wanted.path.rstrip("/")) and wanted.query in link.query for link in links)


def _posts_read(sample: Sample, profile: Profile) -> int:
    with suppress(ForumError):
        return len(sample.read_with(profile).posts)
    return 0
