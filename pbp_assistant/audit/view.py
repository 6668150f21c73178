"""The part of a thread that an audit has read."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from pbp_assistant.forum.base import Post


class View:
    """The posts that an audit has read, in the thread's order, and which stretches of them are complete.

    Each page is a run of posts with none left out. With `whole`, the pages are all that there is.
    That order is not always the ids': MyBB publishes a draft under the id that it had when it was first saved.
    """

    def __init__(self, pages: Iterable[Sequence[Post]], *, whole: bool, thread: str | None = None) -> None:
        self._runs = _joined([run for page in pages if (run := [post for post in page if not post.queued])])
        self.posts = {post.id: post for run in self._runs for post in run}
        self.whole = whole
        self.thread = thread
        """The thread's id, which a saved page may not tell."""
        self.place = {post: place for place, post in enumerate(self.posts)}
        self._run_of = {post.id: number for number, run in enumerate(self._runs) for post in run}
        self._highest_so_far = dict(zip(self.posts, accumulate(self.posts, max), strict=True))
        self._has_accounts = any(post.author_id is not None for post in self.posts.values())

    def covers(self, *post_ids: int) -> bool:
        """Whether these posts are in view, and so is every post of the thread between them."""
        runs = {self._run_of.get(post) for post in post_ids}
        return self.whole or (len(runs) == 1 and None not in runs)

    def lacks(self, missing: int, later: int) -> bool:
        """Whether a post that is not in view would be, if the thread had it anywhere before a later one."""
        # A run that opens with a draft starts later than its first id says.
        return self.whole or missing > max(post.id for post in self._runs[self._run_of[later]][:2])

    def is_after(self, post: int, other: int) -> bool:
        """Whether a post, which need not be in view, is sure to have been published after one that is."""
        if post in self.posts and self.covers(post, other):
            return self.place[post] > self.place[other]
        return post > self._highest_so_far[other]

    def is_guest(self, post: Post) -> bool:
        """Whether a post is by a guest, who can sign with any name."""
        return self._has_accounts and post.author_id is None

    def account_of(self, post: Post) -> str:
        """What stays the same in an author's posts through a rename: the account's id, where the forum shows one."""
        return f"name {post.author.casefold()}" if post.author_id is None else f"id {post.author_id}"

    def names(self) -> dict[str, str]:
        """Each account's latest name. Accounts that have had the same one are told apart by their ids."""
        latest = {self.account_of(post): post for post in self.posts.values()}
        names = [post.author.casefold() for post in latest.values() if post.author_id]
        return {
            account: f"{post.author} ({post.author_id})"
            if post.author_id and names.count(post.author.casefold()) > 1
            else post.author
            for account, post in latest.items()
        }


def _joined(pages: Sequence[list[Post]]) -> list[list[Post]]:
    """Put pages in order, and make one run of those that share a post."""
    runs: list[list[Post]] = []
    for page in sorted(pages, key=_highest_id):
        if any(_share_only_a_heading(run, page) for run in runs):
            page = page[1:]
        for run in [run for run in runs if not {post.id for post in run}.isdisjoint(post.id for post in page)]:
            runs.remove(run)
            page = _overlaid(run, page)
        runs.append(page)
    return runs


def _share_only_a_heading(run: list[Post], page: list[Post]) -> bool:
    """Some forums put a thread's opening post at the top of every page."""
    shared = {post.id for post in run} & {post.id for post in page}
    return len(run) > 1 and len(page) > 1 and shared == {run[0].id} == {page[0].id}


def _overlaid(run: list[Post], page: list[Post]) -> list[Post]:
    """Join two runs that share posts. A post that only the first has stays before the same neighbour."""
    on_page = {post.id for post in page}
    before: dict[int, list[Post]] = {}
    waiting: list[Post] = []
    for post in run:
        if post.id in on_page:
            before[post.id], waiting = waiting, []
        else:
            waiting.append(post)
    return [each for post in page for each in (*before.get(post.id, ()), post)] + waiting


def _highest_id(page: Sequence[Post]) -> int:
    return max(post.id for post in page)
