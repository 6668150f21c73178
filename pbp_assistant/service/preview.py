"""`--dry-run`: showing replies and mail in place of sending them."""

from collections.abc import Callable
from dataclasses import dataclass

from pbp_assistant.mail import Letter
from pbp_assistant.service import outbox
from pbp_assistant.service.campaign import Place
from pbp_assistant.service.compose import compose
from pbp_assistant.service.desk import Moment


@dataclass(frozen=True)
class Preview:
    show: Callable[[str, str], None]

    def deliver(self, moment: Moment, place: Place) -> None:
        with moment.desk() as desk:
            compose(desk, place, outbox.State.READY)
            for message in outbox.messages(desk, place, outbox.UNDER_WAY):
                self.show(f"Would post in {place.thread.url}", outbox.text_to_post(desk, message))
                outbox.mark_delivered(desk, place, message)

    def send(self, letter: Letter) -> None:
        self.show(f"Would mail {letter.to}: {letter.subject}", letter.text)
