"""The posts of a URL or a saved page, for the commands that take either."""

import re
from pathlib import Path

from pbp_assistant.errors import InputError
from pbp_assistant.files import read_bytes
from pbp_assistant.forum.base import Post
from pbp_assistant.forum.page import NoThread, read_page
from pbp_assistant.forum.profile import BUILT_IN, Profile, load_profile, recognise

MAX_PAGE_BYTES = 20_000_000


def read_source(source: str, forum: str | None, config: Path, *, whole_thread: bool) -> list[Post]:
    is_url = re.match("https?://", source, re.IGNORECASE)
    name = forum or (recognise(source) if is_url else None)
    if not name:
        raise InputError(f"Say what kind of forum this is with --forum: {', '.join(BUILT_IN)}, or a profile's file.")
    profile = load_profile(name)
    if not is_url:
        return read_page(read_bytes(Path(source), MAX_PAGE_BYTES), profile)

    from pbp_assistant.forum.site import Site

    username, password = _login(profile, source, config)
    with Site(profile, source, username, password) as site:
        thread = site.thread(source)
        try:
            return thread.read_all() if whole_thread else thread.page(source)
        except NoThread as error:
            cure = (
                ""
                if username
                else "\nIf the thread is closed to guests, save its pages in a browser and give those files."
            )
            raise NoThread(f"{error}{cure}") from None


def _login(profile: Profile, url: str, path: Path) -> tuple[str | None, str | None]:
    """The name and password of the config's account on that very board, if there is one."""
    if not path.is_file():
        return None, None

    from pbp_assistant.config import Config
    from pbp_assistant.forum.site import board_root

    config, root = Config.load(path), board_root(profile, url)
    for key, campaign in config.settings.campaigns.items():
        if (address := profile.locate(campaign.threads[0])) and address.root == root:
            return campaign.forum.username, config.password(campaign.forum, "campaigns", key, "forum")
    return None, None
