"""Makes one post with a new recording, and reads it back."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from pbp_assistant.forum.base import Blocked, Doubtful, ForumError, Post, Queued, Thread
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.posts.spans import text_of
from pbp_assistant.render.markup import SmallPrint, for_forum

SAMPLE = "¿ñ á ü? 2 < 3 & 6 − 1 → 5"
"""What a wrong encoding or a wrong escape would spoil."""
LONGEST_WAIT = 130
TRIES = 3
LOOKS = 3
LOOK_SECONDS = 3


def try_posting(thread: Thread, recorded: Post, words: str, on_wait: Callable[[float], None]) -> Post:
    code, forum = f"pbp-{secrets.randbelow(10**8):08}", thread.capabilities
    text = for_forum(
        f"{words}\n<b>{code}</b>\n{SAMPLE.replace('&', '&amp;').replace('<', '&lt;')}", forum.markup, SmallPrint()
    )
    for tries_left in reversed(range(TRIES)):
        try:
            with suppress(Doubtful):
                thread.reply(text)
            break
        except ForumError as error:
            # The recorded post was made a moment ago, so flood control may well be in the way.
            if (
                not tries_left
                or isinstance(error, Blocked | Queued)
                or not 0 < (error.retry_after or 0) <= LONGEST_WAIT
            ):
                raise
            if _find(thread, code):
                break
            on_wait(error.retry_after or 0)
            time.sleep(error.retry_after or 0)
    for look in range(LOOKS):
        time.sleep(LOOK_SECONDS if look else 0)
        if post := _find(thread, code):
            # MyBB may join the trial onto the recorded post, which then still has its own text.
            if post.id == recorded.id and text_of(recorded.spans).strip() not in text_of(post.spans):
                raise Refusal("recording.trial_overwrote")
            _check(post, code, forum.markup)
            return post
    raise Refusal("recording.trial_unseen", url=thread.url)


def _find(thread: Thread, code: str) -> Post | None:
    return next((post for post in thread.read(()) if code in text_of(post.spans)), None)


def _check(post: Post, code: str, markup: str) -> None:
    text = text_of(post.spans)
    if post.queued:
        raise Refusal("recording.trial_queued")
    if text.count(code) > 1:
        raise Refusal("recording.trial_doubled")
    if code not in map(str.strip, text.splitlines()):
        raise Refusal("recording.trial_markup", markup=markup)
    if SAMPLE not in " ".join(text.split()):
        raise Refusal("recording.trial_garbled", sent=SAMPLE, read=text.partition(code)[2].strip()[:80])
