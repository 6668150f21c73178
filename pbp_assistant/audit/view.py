"""The part of a thread that an audit has read."""

from collections.abc import Iterable, Sequence

from pbp_assistant.forum.base import Post


class View:
    """The posts that an audit has read, and which ranges of them are complete.

    Each page is a run of posts with none left out. With `whole`, the pages are all that there is.
    """

    def __init__(self, pages: Iterable[Sequence[Post]], *, whole: bool, thread: str | None = None) -> None:
        runs = [run for page in pages if (run := [post for post in page if not post.queued])]
        self.posts = dict(sorted({post.id: post for run in runs for post in run}.items()))
        self.whole = whole
        self.thread = thread
        """The thread's id, which a saved page may not tell."""
        self._id_ranges: list[tuple[int, int]] = []
        for first, last in sorted((min(p.id for p in run), max(p.id for p in run)) for run in runs):
            if self._id_ranges and first <= self._id_ranges[-1][1]:
                self._id_ranges[-1] = (self._id_ranges[-1][0], max(last, self._id_ranges[-1][1]))
            else:
                self._id_ranges.append((first, last))
        self._has_accounts = any(post.author_id is not None for post in self.posts.values())

    def covers(self, *post_ids: int) -> bool:
        """Whether every post of the thread from the least of these ids to the greatest is in view."""
        return self.whole or any(first <= min(post_ids) and max(post_ids) <= last for first, last in self._id_ranges)

    def is_guest(self, post: Post) -> bool:
        """Whether a post is by a guest, who can sign with any name."""
        return self._has_accounts and post.author_id is None
