"""From a config to a service."""

import hashlib
import re
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path

from pbp_assistant.config import CampaignSettings, Config, read_sheets
from pbp_assistant.dice.proofs import SeededDice
from pbp_assistant.errors import InputError, PbpError
from pbp_assistant.files import read_text, read_yaml
from pbp_assistant.forum.profile import BUILT_IN, Profile, load_profile
from pbp_assistant.forum.site import Site, board_root
from pbp_assistant.game.state import Sheet
from pbp_assistant.game.system import AnySystem
from pbp_assistant.mail import USUAL_PORTS, Smtp
from pbp_assistant.service.campaign import Campaign, Login, WatchedThread
from pbp_assistant.service.delivery.dry_run import DryRun
from pbp_assistant.service.reloading import Reloader, Stamps, stamps_of
from pbp_assistant.service.service import Service
from pbp_assistant.service.settings.values import TableValues
from pbp_assistant.store import campaigns
from pbp_assistant.store.database import Database
from pbp_assistant.words import fold


class SheetFiles:
    """Gives the sheets when their files have changed. A folder stands for the .yaml files in it."""

    def __init__(self, system: AnySystem, paths: Sequence[Path]) -> None:
        self._system = system
        self._paths = paths
        self._stamps: object = None
        self.mistake: str | None = None

    def __call__(self) -> list[Sheet] | None:
        files = [file for path in self._paths for file in (sorted(path.glob("*.y*ml")) if path.is_dir() else [path])]
        stamps = [(file, file.exists() and file.stat().st_mtime_ns) for file in files]
        if stamps == self._stamps:
            return None
        self._stamps, self.mistake = stamps, None
        try:
            return read_sheets(self._system, [read_yaml(file) for file in files])
        except InputError as error:
            self.mistake = str(error)
            raise


def write_seed(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.touch(mode=0o600, exist_ok=False)
    path.write_text(secrets.token_hex(32) + "\n", encoding="ascii")


def read_seed(path: Path) -> bytes:
    text = read_text(path).strip()
    if not re.fullmatch("[0-9a-fA-F]{64}", text):
        raise InputError("this is not a seed, which is 64 hexadecimal digits. Restore the file from a backup.", path)
    return bytes.fromhex(text)


class Setup:
    """Builds the service that a config describes, and checks the config on the way.

    `online` is False for commands that ask the forum nothing, and so need no password. A new campaign's seed is written
    to disk only if the database is a file that is open for writing.
    """

    def __init__(self, config: Config, database: Database, *, online: bool) -> None:
        self._config = config
        self._database = database
        self._online = online
        self.sites: dict[tuple[object, ...], Site] = {}
        self._threads: dict[tuple[str, str], str] = {}
        self._unsaved_seeds: dict[str, bytes] = {}

    def service(self) -> Service:
        settings, stamps = self._config.settings, self._stamps()
        service = Service(self._database, self._campaigns(), self.mailer(), settings.polling, settings.digest)
        service.start()
        if self._online:
            service.reload = Reloader(service, stamps, partial(self._reload, service))
        return service

    def _campaigns(self) -> list[Campaign]:
        if self._online:
            self._config.refuse_placeholders()
        return [self.campaign(key, campaign) for key, campaign in self._config.settings.campaigns.items()]

    def _stamps(self) -> Stamps:
        """Of the config, and of the passwords and profiles that it names."""
        config, settings = self._config, self._config.settings
        forums = [campaign.forum for campaign in settings.campaigns.values()]
        named = [login.password_file for login in (*forums, settings.mail) if login and self._online]
        profiles = (forum.profile for forum in forums if fold(forum.profile) not in BUILT_IN)
        beside = [config.document.path.parent / Path(profile).expanduser() for profile in profiles]
        return stamps_of([config.document.path, *map(config.path, filter(None, named)), *beside])

    def _reload(self, service: Service) -> Stamps:
        """Give the service the config as it now stands. A mistake is raised before anything has changed."""
        config = Config.load(self._config.document.path)
        if config.data_folder.resolve() != self._config.data_folder.resolve():
            raise config.document.error(
                "the bot must be stopped to move this folder. Restart it, or undo this.", "data"
            )
        fresh = Setup(config, self._database, online=True)
        fresh.sites, fresh._unsaved_seeds = dict(self.sites), self._unsaved_seeds  # so that nobody logs in again
        stamps, built, mailer = fresh._stamps(), fresh._campaigns(), fresh.mailer()
        service.take_up(built)
        service.polling, service.digest_time = config.settings.polling, config.settings.digest
        if not isinstance(service.mailer, DryRun):
            service.mailer = mailer
        self._config, self.sites = config, fresh.sites
        for key in [key for key, site in self.sites.items() if all(site is not each.board for each in built)]:
            self.sites.pop(key).close()
        return stamps

    def mailer(self) -> Smtp | None:
        mail = self._config.settings.mail
        if not mail or not self._online:
            return None
        password = self._config.password(mail, "mail") or ""
        port = mail.port or USUAL_PORTS[mail.security]
        return Smtp(mail.host, port, mail.security, mail.sender, mail.username, password)

    def campaign(self, key: str, settings: CampaignSettings) -> Campaign:
        config, at = self._config, ("campaigns", key)
        values = TableValues(settings, settings.read_rules(config.document, *at))
        folder = config.path(settings.templates) if settings.templates else None
        if folder and not folder.is_dir():
            raise config.document.error(
                f"there is no folder {folder}. Create it, or remove this key.", *at, "templates"
            )
        for typed in settings.sheets:
            if not config.path(typed).exists():
                raise config.document.error(f"there is no file {config.path(typed)}. Check its name.", *at, "sheets")
        site, login = self._site(settings, at)
        exempt = {site.profile.thread_id(url) or url for url in settings.style.exempt_threads}
        threads = self._watched_threads(settings, site, exempt, at)
        dice = self._dice(key, settings)
        sheet_files = SheetFiles(values.game_config().system, [config.path(typed) for typed in settings.sheets])
        return Campaign(
            id=key,
            name=settings.name or key,
            filed_values=values,
            changed_sheets=sheet_files,
            sheets_mistake=lambda: sheet_files.mistake,
            dice=dice,
            public_key=dice.public_key,
            board=site,
            filed_threads=threads,
            templates=folder,
            style_exempt=exempt,
            file_saved_at=datetime.fromtimestamp(config.document.path.stat().st_mtime, UTC),
            bot=settings.forum.username,
            gm_email=settings.gm_email,
            own_dice=settings.forum.own_dice,
            remind_by_mail=settings.remind_by_mail,
            login=login,
        )

    def _site(self, settings: CampaignSettings, at: tuple[str, str]) -> tuple[Site, Login | None]:
        config, forum = self._config, settings.forum
        profile = self._profile(forum.profile, at)
        try:
            root = board_root(profile, settings.threads[0])
        except InputError as error:
            raise config.document.error(str(error), *at, "threads", 0) from None
        if not forum.relay and profile.reply:
            if not forum.username:
                raise config.document.error("name the bot's account in username, or set 'relay: yes'.", *at, "forum")
            if forum.username.casefold() == settings.gm.casefold():
                problem = "the bot needs an account of its own, since it ignores its own posts. Register one for it."
                raise config.document.error(problem, *at, "forum", "username")
        password = config.password(forum, *at, "forum") if self._online else None
        key = (root, forum.username, password, profile.model_dump_json(), forum.relay)
        if key not in self.sites:
            self.sites[key] = Site(profile, settings.threads[0], forum.username, password, relay=forum.relay)
        account = f"login {root} {forum.username}"
        return self.sites[key], Login(account, partial(_fingerprint, account, password)) if password else None

    def _profile(self, name: str, at: tuple[str, str]) -> Profile:
        try:
            return load_profile(name, self._config.document.path.parent)
        except InputError as error:
            if self._config.path(name).is_file():
                raise
            raise self._config.document.error(str(error), *at, "forum", "profile") from None

    def _watched_threads(
        self, settings: CampaignSettings, site: Site, exempt: set[str], at: tuple[str, str]
    ) -> list[WatchedThread]:
        listed: list[tuple[str, tuple[str | int, ...]]] = [(u, ("threads", n)) for n, u in enumerate(settings.threads)]
        if settings.gm_thread:
            listed.append((settings.gm_thread, ("gm_thread",)))
        threads = []
        for url, where in listed:
            try:
                thread = site.thread(url)
            except InputError as error:
                raise self._config.document.error(str(error), *at, *where) from None
            known_id = site.profile.thread_id(url)
            watched = WatchedThread(thread, known_id, where == ("gm_thread",), (known_id or url) not in exempt)
            if owner := self._threads.get((site.root, watched.id)):
                problem = f"this thread is already in the campaign {owner}, and would be answered twice. Remove one."
                raise self._config.document.error(problem, *at, *where)
            self._threads[site.root, watched.id] = at[1]
            threads.append(watched)
        return threads

    def _dice(self, key: str, settings: CampaignSettings) -> SeededDice:
        path = self._config.seed_path(key)
        with self._database.transaction(read_only=True) as session:
            stored = campaigns.find(session, key)
        if stored and stored.system != settings.system:
            problem = f"this campaign was begun as {stored.system}. For another system, add a campaign with another id."
            raise self._config.document.error(problem, "campaigns", key, "system")
        cure = f"Restore it from a backup or, if it is lost, run 'pbp new-key {key}'."
        if key in self._unsaved_seeds:
            return SeededDice(self._unsaved_seeds[key])
        if not path.exists():
            if stored:
                raise PbpError(f"{path} is missing: it is the seed of the dice of {key}. {cure}")
            if self._database.is_read_only or not self._database.path:
                return SeededDice(self._unsaved_seeds.setdefault(key, secrets.token_bytes(32)))
            write_seed(path)
        dice = SeededDice(read_seed(path))
        if stored and stored.public_key != dice.public_key:
            raise PbpError(f"{path} is not the seed that {key} has been played with. {cure}")
        return dice


@cache
def _fingerprint(account: str, password: str) -> str:
    """A hash that tells one password from another."""
    # Slow on purpose: a refused password is often a slip away from the right one.
    return hashlib.pbkdf2_hmac("sha256", password.encode(), account.encode(), 600_000).hex()[:16]
