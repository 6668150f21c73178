"""Noticing that the config has changed, and running by the new one if it is sound."""

import logging
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path

from pbp_assistant.game.phrases import Phrase
from pbp_assistant.service.mail.digest import by_gm
from pbp_assistant.service.notify import report_fault
from pbp_assistant.service.service import Service

SETTLING_SECONDS = 0.2
"""An editor may write a file in several goes, and the first part alone can be a valid config."""

log = logging.getLogger(__name__)

Stamps = dict[Path, tuple[int, int] | None]


def stamps_of(files: Sequence[Path]) -> Stamps:
    found: Stamps = dict.fromkeys(files)
    for file in files:
        try:
            stat = file.stat()
        except OSError:
            continue
        found[file] = stat.st_mtime_ns, stat.st_size
    return found


class Reloader:
    """Called before each tick, at one `stat` a file. `reload` gives the stamps of the files that it read."""

    def __init__(self, service: Service, stamps: Stamps, reload: Callable[[], Stamps]) -> None:
        self._service, self._stamps, self._reload = service, stamps, reload
        self._mistake: str | None = None
        self._retry_at: datetime | None = None

    def __call__(self) -> bool:
        """Whether a new config has been taken up."""
        stamps, now = stamps_of(list(self._stamps)), self._service.clock()
        # The cure of a mistake may be in a file that the last good config does not name.
        if stamps == self._stamps and not (self._retry_at and self._retry_at <= now):
            return False
        time.sleep(SETTLING_SECONDS)
        if stamps != stamps_of(list(stamps)):
            return False
        try:
            fresh = self._reload()
        except Exception as error:  # whatever is wrong with the new config, the last good one goes on
            self._tell_once(str(error))
            self._stamps, self._retry_at = stamps, now + self._service.polling.slowest
            return False
        # A file that changed while it was being read is read again.
        self._stamps = {file: stamps.get(file, stamp) for file, stamp in fresh.items()}
        self._mistake = self._retry_at = None
        log.info("The config has changed, and has been read again.")
        return True

    def _tell_once(self, mistake: str) -> None:
        if mistake == self._mistake:
            return
        log.error("%s", mistake)
        for first, *_ in by_gm(self._service.campaigns).values():
            with self._service.transaction(first) as tx:
                report_fault(tx, Phrase("fault.config", detail=mistake))
        self._mistake = mistake
