"""As much of a thread as the reader has."""

from collections.abc import Iterable, Sequence

from pbp_assistant.forum.base import Post


class View:
    """Each page is a run of posts with none left out. With `whole`, the pages are all that there is."""

    def __init__(self, pages: Iterable[Sequence[Post]], *, whole: bool, thread: str | None = None) -> None:
        runs = [run for page in pages if (run := [post for post in page if not post.queued])]
        self.posts = dict(sorted({post.id: post for run in runs for post in run}.items()))
        self.whole = whole
        self.thread = thread
        """Its id, which a saved page may not tell."""
        self._stretches: list[tuple[int, int]] = []
        for first, last in sorted((min(p.id for p in run), max(p.id for p in run)) for run in runs):
            if self._stretches and first <= self._stretches[-1][1]:
                self._stretches[-1] = (self._stretches[-1][0], max(last, self._stretches[-1][1]))
            else:
                self._stretches.append((first, last))
        self._has_accounts = any(post.author_id is not None for post in self.posts.values())

    def covers(self, *post_ids: int) -> bool:
        """Whether every post of the thread from the least of these ids to the greatest is in view."""
        return self.whole or any(first <= min(post_ids) and max(post_ids) <= last for first, last in self._stretches)

    def is_guest(self, post: Post) -> bool:
        """A guest can sign with any name."""
        return self._has_accounts and post.author_id is None
