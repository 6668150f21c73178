"""Which forum account is behind each name. Anyone can take a name that was given up, and nobody can take an id.

The game knows an account by its name at the table: the one that the forum shows, unless that is another's.
"""

from collections.abc import Collection

from pydantic import BaseModel, ConfigDict, Field


class _Record(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Claim(_Record):
    """Someone has posted under another's name, and the GM has been told."""

    name: str
    account: str | None = None
    """None for a guest."""
    step: int = 0
    """The journal's last at the time, which tells this claim from a later one."""

    @property
    def label(self) -> str:
        """What the table calls whoever made it."""
        return f"{self.name} (id {self.account})" if self.account else f"{self.name} (?)"


class BotAccount(_Record):
    id: str
    login: str
    is_proven: bool = False
    """A reply has been read back from it."""


class Accounts(_Record):
    """These field names are the stored format."""

    board: str = ""
    """Ids mean nothing on another."""
    names: dict[str, list[str]] = Field(default_factory=dict)
    """By id, the names that mean an account, ending with its name at the table. No name means two."""
    claims: list[Claim] = Field(default_factory=list)
    bot: BotAccount | None = None
    former_bots: dict[str, int] = Field(default_factory=dict)
    """By id, the post from which the bot has used another account."""

    def holder_of(self, name: str) -> str | None:
        return next((account for account, names in self.names.items() if name in names), None)

    def current(self, name: str) -> str:
        """The name at the table of whoever has, or had, this one."""
        holder = self.holder_of(name)
        return self.names[holder][-1] if holder else name

    def renamed(self) -> dict[str, str]:
        return {former: names[-1] for names in self.names.values() for former in names[:-1]}

    def name_at_table(self, account: str | None, shown: str) -> str:
        if account in self.names:
            return self.names[account][-1]
        is_anothers = self.holder_of(shown) if account else self.claim_by(None, shown)
        return Claim(name=shown, account=account).label if is_anothers else shown

    def claim_by(self, account: str | None, name: str) -> Claim | None:
        return next((claim for claim in self.claims if (claim.account, claim.name) == (account, name)), None)

    def is_the_bots(self, name: str) -> bool:
        # Boards take a login in any letter case.
        bot = self.bot
        return bot is not None and (name.casefold() == bot.login.casefold() or self.holder_of(name) == bot.id)

    def is_at_table(self, account: str, in_play: Collection[str]) -> bool:
        """`in_play` has the names that the config and the characters give a part to."""
        return any(name in in_play for name in self.names.get(account, ()))

    def is_anothers(self, account: str | None, name: str, in_play: Collection[str]) -> bool:
        """Whether a name is kept for someone else. That of a mere onlooker goes to whoever shows it."""
        holder = self.holder_of(name)
        if holder and self.is_at_table(holder, in_play):
            return holder != account
        if self.bot and self.is_the_bots(name):
            return self.bot.id != account
        return account is None and name in in_play

    def see(self, account: str, shown: str, in_play: Collection[str]) -> None:
        """Take note of the name that an account now shows."""
        is_anothers = self.is_anothers(account, shown, in_play)
        self.claims = [c for c in self.claims if c.account != account or (is_anothers and c.name == shown)]
        if not is_anothers:
            self._give(account, shown)
        elif not self.is_at_table(account, in_play):
            self._give(account, Claim(name=shown, account=account).label)

    def forget_onlookers_past(self, in_play: Collection[str]) -> None:
        """A name that an onlooker once had must not bring them a character that is meant for its next bearer."""
        for account, names in self.names.items():
            if not self.is_at_table(account, in_play) and not (self.bot and self.bot.id == account):
                del names[:-1]
        self.claims = [c for c in self.claims if c.account or self.is_anothers(None, c.name, in_play)]

    def grant(self, claim: Claim) -> None:
        """The claimant takes the holder's place, with every name that the config may know the holder by."""
        assert claim.account
        for name in [*self.names.get(self.holder_of(claim.name) or "", ()), claim.name]:
            self._give(claim.account, name)
        self.claims.remove(claim)

    def set_bot(self, bot: BotAccount, post: int) -> None:
        if self.bot and self.bot.id != bot.id:
            self.former_bots[self.bot.id] = post
        self.former_bots.pop(bot.id, None)
        self.bot = bot

    def _give(self, account: str, name: str) -> None:
        if holder := self.holder_of(name):
            self.names[holder].remove(name)
            if not self.names[holder]:
                del self.names[holder]
        self.names.setdefault(account, []).append(name)
