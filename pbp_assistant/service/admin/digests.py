"""`pbp digest`: a GM's digest ahead of its hour."""

from collections.abc import Sequence

from pbp_assistant.mail import Letter, Mailer
from pbp_assistant.service.campaign import Campaign
from pbp_assistant.service.mail.digest import write_digest
from pbp_assistant.service.service import Service
from pbp_assistant.store import notices


def digest_now(service: Service, campaigns: Sequence[Campaign], send_by: Mailer | None) -> Letter | None:
    """One GM's digest as it stands, or None if there is nothing to say. Once sent, its notices are not repeated."""
    with service.transaction(campaigns[0], read_only=True) as tx:
        digest = write_digest(tx, campaigns)
    if digest and send_by:
        send_by.send(digest.letter)
        with service.transaction(campaigns[0]) as tx:
            notices.mark_sent(tx, digest.notice_ids)
    return digest.letter if digest else None
