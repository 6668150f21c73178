"""`--dry-run`: showing replies and mail in place of sending them."""

from collections.abc import Callable
from dataclasses import dataclass

from pbp_assistant.mail import Letter
from pbp_assistant.service.campaign import WatchedThread
from pbp_assistant.service.delivery import outbox
from pbp_assistant.service.delivery.compose import compose
from pbp_assistant.service.transaction import Tick


@dataclass(frozen=True)
class Preview:
    show: Callable[[str, str], None]

    def deliver(self, tick: Tick, watched: WatchedThread) -> None:
        with tick.transaction() as tx:
            compose(tx, watched, outbox.State.READY)
            for message in outbox.messages(tx, watched, outbox.UNDER_WAY):
                self.show(f"Would post in {watched.url}", outbox.text_to_post(tx, message))
                outbox.mark_delivered(tx, watched, message)

    def send(self, letter: Letter) -> None:
        self.show(f"Would mail {letter.to}: {letter.subject}", letter.text)
