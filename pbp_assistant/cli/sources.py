"""The posts of a URL or a saved page, for the commands that take either."""

import re
from pathlib import Path

from pbp_assistant.errors import InputError
from pbp_assistant.forum.base import Post
from pbp_assistant.forum.page import read_page
from pbp_assistant.forum.profile import BUILT_IN, Profile, load_profile, recognise

MAX_PAGE_BYTES = 20_000_000


def read_source(source: str, forum: str | None, config: Path, *, whole_thread: bool) -> list[Post]:
    is_url = re.match("https?://", source, re.IGNORECASE)
    name = forum or (recognise(source) if is_url else None)
    if not name:
        raise InputError(f"Say what kind of forum this is with --forum: {', '.join(BUILT_IN)}, or a profile's file.")
    profile = load_profile(name)
    if not is_url:
        return read_page(_saved_page(Path(source)), profile)

    from pbp_assistant.forum.site import Site

    with Site(profile, source, *_login(profile, source, config)) as site:
        thread = site.thread(source)
        return thread.read_all() if whole_thread else thread.page(source)


def _saved_page(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_PAGE_BYTES:
            raise InputError(f"the page is larger than {MAX_PAGE_BYTES:,} bytes, which is the limit.", path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot be read ({error.strerror}). Give a saved page, or a URL from http on.", path
        ) from None


def _login(profile: Profile, url: str, path: Path) -> tuple[str | None, str | None]:
    """The config's account on that very board, if there is one."""
    if not path.is_file():
        return None, None

    from pbp_assistant.config import Config
    from pbp_assistant.forum.site import board_root

    config, root = Config.load(path), board_root(profile, url)
    for key, campaign in config.settings.campaigns.items():
        if (address := profile.locate(campaign.threads[0])) and address.root == root:
            return campaign.forum.username, config.password(campaign.forum, "campaigns", key, "forum")
    return None, None
