"""The command with which anyone checks a thread's dice."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbp_assistant.cli.common import DEFAULT_CONFIG, ConfigOption, JsonOption, console, heading, print_json, styled
from pbp_assistant.errors import InputError

if TYPE_CHECKING:
    from pbp_assistant.audit.view import View
    from pbp_assistant.forum.base import Post


def verify(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE…", help="A thread's URL, or saved pages of it.")],
    forum: Annotated[str | None, typer.Option(help="A built-in profile, or a profile's file.")] = None,
    bot: Annotated[list[str] | None, typer.Option(help="An account that posts the bot's replies. Repeatable.")] = None,
    key: Annotated[list[str] | None, typer.Option(help="A public key that you accept. Repeatable.")] = None,
    language: Annotated[str, typer.Option(help="es or en.")] = "es",
    config: ConfigOption = DEFAULT_CONFIG,
    json: JsonOption = False,
) -> None:
    """Check every roll of a thread and chart each player's luck, with no database and no seed."""
    from zoneinfo import ZoneInfo

    from pbp_assistant.audit.audit import audit
    from pbp_assistant.audit.report import as_json, in_words
    from pbp_assistant.render.language import LANGUAGES
    from pbp_assistant.render.renderer import Renderer

    if language not in LANGUAGES:
        raise InputError(f"There is no language '{language}'. Use {' or '.join(LANGUAGES)}.")
    keys = [_key(typed) for typed in key or ()]
    result = audit(_view(sources, forum, config), bot or (), keys)
    renderer = Renderer(language, ZoneInfo("UTC"))
    if json:
        print_json(as_json(result, renderer))
    else:
        for title, text in in_words(result, renderer):
            heading(title)
            console.print(styled(text))
    if result.failures:
        raise typer.Exit(1)


def _key(typed: str) -> str:
    from pbp_assistant.dice.receipts import key_line, read_keys

    if found := read_keys(key_line(typed.strip())) or read_keys(typed):
        return found[0]
    raise InputError(f"That is not a key. Give --key the 154 letters and digits that follow '{key_line('').strip()}'.")


def _view(sources: list[str], forum: str | None, config: Path) -> View:
    from pbp_assistant.audit.view import View
    from pbp_assistant.forum.profile import load_profile

    pages, threads = [], {}
    for source in sources:
        name, posts = _read(source, forum, config)
        pages.append(posts)
        if posts and (thread := load_profile(name).thread_id(posts[0].url)):
            threads[thread] = source
    if len(threads) > 1:
        one, other, *_ = threads.values()
        raise InputError(f"{one} and {other} are of different threads. Check one thread at a time.")
    return View(pages, whole=any(map(_is_url, sources)), thread=next(iter(threads), None))


def _read(source: str, forum: str | None, config: Path) -> tuple[str, list[Post]]:
    """The profile that fits a source, and its posts."""
    from pbp_assistant.cli.sources import read_source
    from pbp_assistant.forum.base import Blocked
    from pbp_assistant.forum.profile import BUILT_IN, recognise

    if forum or _is_url(source):
        return forum or recognise(source) or "", read_source(source, forum, config, whole_thread=True)
    for name in BUILT_IN:
        with suppress(Blocked):
            return name, read_source(source, name, config, whole_thread=True)
    cure = "Save a page that shows the thread's posts, or name the forum's profile with --forum."
    raise InputError(f"no built-in profile ({', '.join(BUILT_IN)}) finds posts in it. {cure}", Path(source))


def _is_url(source: str) -> bool:
    return bool(re.match("https?://", source, re.IGNORECASE))
