"""One account on one board, shared by all the threads that it plays in."""

from dataclasses import replace
from pathlib import Path
from typing import Self

from pbp_assistant.errors import InputError
from pbp_assistant.forum.account import Account
from pbp_assistant.forum.address import Address, board_name, insecure, on_board, redact_secrets
from pbp_assistant.forum.base import ForumCapabilities
from pbp_assistant.forum.browser import Browser
from pbp_assistant.forum.memory import Memory
from pbp_assistant.forum.poster import Poster
from pbp_assistant.forum.profile import Profile, recognise
from pbp_assistant.forum.thread import ForumThread

__all__ = ["Site", "board_root", "insecure"]


class Site:
    """Opens the threads of one board with one login.

    `url` is that of any thread of the board. With no username it reads as a guest. `memory` is a file that keeps
    its session and the forum's waits from one run to the next.
    """

    def __init__(
        self,
        profile: Profile,
        url: str,
        username: str | None,
        password: str | None,
        *,
        relay: bool = False,
        pause: float | None = None,
        memory: Path | None = None,
    ) -> None:
        self.profile = profile
        self.root = board_root(profile, url)
        self.name = board_name(self.root)
        self.capabilities = ForumCapabilities(
            markup=profile.markup,
            max_bytes=profile.max_bytes,
            small_size=profile.small_size,
            receipt_size=profile.receipt_size,
            spoiler=profile.spoiler,
            relay=relay or profile.reply is None,
            accounts=profile.shows_accounts,
            own_tags_in_quotes=profile.own_tags_in_quotes,
        )
        kept = Memory(memory)
        self._account = Account(Browser(profile, self.root, pause, kept), profile, self.root, username, password, kept)
        self._poster = Poster(self._account, kept)

    def thread(self, url: str) -> ForumThread:
        address = _address(self.profile, url)
        if address.root != self.root:
            raise InputError(f"{redact_secrets(url)} is not on the board at {self.root}. Check how the address starts.")
        return ForumThread(self._account, self._poster, address, self._capabilities_of(address))

    def find(self, typed: str) -> tuple[ForumThread, str | None] | None:
        address = on_board(typed, self.root, self.profile.addresses.patterns)
        if address is None or not (address.thread_id or self.profile.addresses.post):
            return None
        return ForumThread(self._account, self._poster, address, self._capabilities_of(address)), address.thread_id

    def log_in(self) -> None:
        self._account.log_in()

    def close(self) -> None:
        self._account.close()

    def _capabilities_of(self, address: Address) -> ForumCapabilities:
        """A recorded way to reply holds for its own thread alone."""
        return self.capabilities if self._poster.can_post(address) else replace(self.capabilities, relay=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def board_root(profile: Profile, url: str) -> str:
    return _address(profile, url).root


def _address(profile: Profile, url: str) -> Address:
    address = profile.locate(url)
    if address is None or not (address.thread_id or profile.addresses.post):
        engine = recognise(url)
        cure = (
            f"It looks like one for the profile '{engine}'."
            if engine
            else "Open the thread in a browser and copy the whole address, from https:// on."
        )
        raise InputError(f"{redact_secrets(url)} is not the address of a thread on this kind of forum. {cure}")
    return address
