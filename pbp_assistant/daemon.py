"""The process round the service: one at a time, a heartbeat, signals, and word to systemd."""

import logging
import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from apscheduler.schedulers.background import BackgroundScheduler
from filelock import FileLock, Timeout

from pbp_assistant.errors import PbpError
from pbp_assistant.service.service import Service

HEARTBEAT = timedelta(seconds=2)

log = logging.getLogger(__name__)


@contextmanager
def sole_daemon(data_folder: Path) -> Iterator[None]:
    """Hold the lock that lets one daemon at a time use a data folder."""
    try:
        data_folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(data_folder / "pbp.lock").acquire(blocking=False)
    except Timeout:
        raise PbpError(f"Another 'pbp run' is using {data_folder}. Stop it first.") from None
    except OSError as error:
        raise PbpError(f"{data_folder} cannot be written to ({error.strerror}). Check its permissions.") from None
    with lock:
        yield


def run(service: Service, *, once: bool) -> bool:
    """Run ticks until SIGTERM or Ctrl-C, which let the thread in hand finish. False if a single pass had a fault."""
    stopping = threading.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: stopping.set())

    def keep_going() -> bool:
        _notify("WATCHDOG=1")
        return not stopping.is_set()

    service.keep_going = keep_going
    if once:
        return service.tick(every_thread=True)

    first_beat = iter([True])

    def beat() -> None:
        if keep_going():
            service.tick(every_thread=next(first_beat, False))

    # A beat that finds the last still running is skipped, which is no news.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    scheduler = BackgroundScheduler(timezone=UTC, executors={"default": {"type": "threadpool", "max_workers": 1}})
    seconds = min(HEARTBEAT, service.polling.fastest).total_seconds()
    scheduler.add_job(beat, "interval", seconds=seconds, next_run_time=datetime.now(UTC), misfire_grace_time=None)
    scheduler.start()
    _notify("READY=1")
    log.info("Threads watched: %d. Ctrl-C stops.", sum(len(campaign.threads) for campaign in service.campaigns))
    while not stopping.wait(1):  # in slices, or Windows would not deliver Ctrl-C
        pass
    _notify("STOPPING=1")
    scheduler.shutdown()
    log.info("Stopped.")
    return True


def _notify(state: str) -> None:
    """sd_notify(3): a datagram to the socket that systemd names, where "@" marks an abstract address."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
