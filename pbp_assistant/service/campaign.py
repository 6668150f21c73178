"""A campaign as the service runs it, whether on a real forum or in a rehearsal."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from pbp_assistant.forum.base import ForumCapabilities, Post, Thread
from pbp_assistant.game.game import GameConfig
from pbp_assistant.game.journal import Dice
from pbp_assistant.game.state import GM_THREAD, Sheet
from pbp_assistant.posts.brackets import Spelling
from pbp_assistant.render.renderer import Renderer
from pbp_assistant.style.settings import StyleSettings


@dataclass(frozen=True, slots=True)
class IdleSnapshot:
    """A thread with nothing to do while its last page reads the same."""

    cursor: list[int]
    page_hash: int
    until: datetime
    posted_at: datetime | None


@dataclass
class WatchedThread:
    """One of a campaign's threads."""

    thread: Thread
    known_id: str | None
    """The forum's id for it. None while all there is to go by is a link to one of its posts."""
    is_gm_thread: bool = False
    judges_style: bool = True
    was_read: bool = False
    """Whether this process has read the thread since it started."""
    idle: IdleSnapshot | None = None
    not_before: datetime | None = None
    """When to poll again after a failure that could not be stored."""
    link: str = field(init=False)
    """Its address as first known, before any request."""

    def __post_init__(self) -> None:
        self.link = self.thread.url

    @property
    def id(self) -> str:
        return self.known_id or self.link

    @property
    def url(self) -> str:
        return self.thread.url

    @property
    def link_key(self) -> str:
        """The key of the stored fact that says which thread the link leads to."""
        return f"thread {self.link}"

    @property
    def scene(self) -> str:
        """The game's name for it."""
        return GM_THREAD if self.is_gm_thread else self.id


@dataclass(frozen=True)
class Login:
    """The bot's account on a forum, as far as remembering a refused password needs it."""

    key: str
    """Names the account and its board."""
    fingerprint: Callable[[], str]
    """Tells a password that was refused from a new one."""


@dataclass
class Campaign:
    id: str
    name: str
    game_config: GameConfig
    changed_sheets: Callable[[], Sequence[Sheet] | None]
    """Gives the sheets if they have changed since it was last called."""
    dice: Dice
    public_key: str
    renderer: Renderer
    style: StyleSettings
    threads: list[WatchedThread]
    bot: str | None
    gm_email: str | None
    own_dice: Sequence[Spelling] = ()
    remind_by_mail: Mapping[str, str] = field(default_factory=dict)
    login: Login | None = None
    sheets_mistake: Callable[[], str | None] = lambda: None
    """Gives what is wrong with the sheets' files as they were last read."""
    pending_sheets: Sequence[Sheet] | None = None
    """Sheets that have been read and are not yet in the journal."""
    raises_bugs: bool = False
    """Whether a bug is raised and not contained, as in a rehearsal."""
    first_reference_secret: str = field(default_factory=lambda: secrets.token_hex(16))
    """The secret of its replies' references, if the database does not have one yet."""

    @property
    def capabilities(self) -> ForumCapabilities:
        return self.threads[0].thread.capabilities

    @property
    def scenes(self) -> list[WatchedThread]:
        """The threads where the table plays."""
        return [watched for watched in self.threads if not watched.is_gm_thread and watched.known_id]

    @property
    def mails_secrets(self) -> bool:
        """Whether secrets go by mail, because the GM has no private thread that the bot can post in."""
        return self.capabilities.relay or not self.thread_of(GM_THREAD)

    def thread_of(self, scene: str) -> WatchedThread | None:
        return next((watched for watched in self.threads if watched.scene == scene), None)

    def is_bot(self, post: Post) -> bool:
        # Boards take a login in any letter case. A relay's login may be the GM's own.
        same_name = post.author.casefold() == (self.bot or "").casefold()
        return same_name and post.author_id is not None and not self.capabilities.relay

    def is_gm(self, watched: WatchedThread, post: Post) -> bool:
        if not self.capabilities.accounts:
            return watched.is_gm_thread
        return post.author == self.game_config.gm and post.author_id is not None
