"""Commands for running the table from the shell."""

from typing import Annotated

import typer

from pbp_assistant.cli.common import (
    DEFAULT_CONFIG,
    CampaignOption,
    ConfigOption,
    chosen,
    console,
    heading,
    only,
    open_service,
    printable,
    styled,
)
from pbp_assistant.errors import InputError, PbpError

ThreadOption = Annotated[str | None, typer.Option("--thread", help="A thread's id, as pbp status shows it.")]


def status(campaign: CampaignOption = None, config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Show every table at a glance: health, whose turn it is, and what is wrong."""
    from pbp_assistant.service.mail.overview import status_lines

    service = open_service(config)
    for each in chosen(service, campaign):
        with service.transaction(each) as tx:
            for watched in each.threads:
                heading(f"{each.name} · thread {watched.id}{' (private)' * watched.is_gm_thread}")
                console.print(watched.url, style="dim")
                for line in status_lines(tx, watched):
                    console.print(styled(line))


def log(
    character: Annotated[str | None, typer.Option(help="Only what involves this character.")] = None,
    thread: ThreadOption = None,
    round_number: Annotated[int | None, typer.Option("--round", help="Only this round of each fight.")] = None,
    last: Annotated[int, typer.Option(min=0, help="How many entries; 0 for all.")] = 30,
    campaign: CampaignOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Show what happened, secrets included, with what it changed."""
    from pbp_assistant.service.admin.history import entries

    service = open_service(config)
    with service.transaction(only(service, campaign)) as tx:
        for entry in entries(tx, character, thread, round_number, last):
            heading(entry.heading)
            if entry.text:
                console.print(styled(entry.text))
            for change in entry.changes:
                console.print(printable(change), style="dim")


def digest(
    send: Annotated[bool, typer.Option("--send", help="Mail it now, in place of printing it.")] = False,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Print each GM's digest as it stands."""
    from pbp_assistant.service.mail.digest import by_gm, write_digest

    service = open_service(config, online=send, writes=send)
    for address, campaigns in by_gm(service.campaigns).items():
        if send and not (service.mailer and address):
            raise InputError(f"to send a digest, fill in mail, and gm_email in {campaigns[0].id}.", config)
        with service.database.transaction() as session:
            written = write_digest(session, campaigns, service.clock())
        if not written:
            console.print(f"Nothing to tell {address or campaigns[0].house.gm}.")
        elif send and service.mailer:
            service.mailer.send(written.letter)
            with service.database.transaction() as session:
                written.mark_sent()
                session.add_all(written.notices)
            console.print(f"Sent to {address}.")
        else:
            heading(written.letter.subject)
            console.print(printable(written.letter.text))


def gm(
    tag: Annotated[str, typer.Argument(help='For example "[ajustar Ana salud +2]".')],
    thread: ThreadOption = None,
    campaign: CampaignOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Give a GM's tag from the shell, also while the bot runs."""
    from pbp_assistant.service.admin.gm_tags import give

    service = open_service(config, writes=True)
    with service.transaction(only(service, campaign)) as tx:
        private, public = give(tx, tag, thread)
    for text in private:
        console.print(styled(text))
    if public:
        heading("The bot will post")
        console.print(styled("\n\n".join(public)))
    elif not private:
        console.print("Noted. The bot will play it at its turn.")


def outbox(
    resend: Annotated[str | None, typer.Option(help="Send again the held reply with this reference.")] = None,
    drop: Annotated[str | None, typer.Option(help="Stop waiting for the reply with this reference.")] = None,
    campaign: CampaignOption = None,
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Print the replies that are not yet in their thread, ready to paste, and the mail not yet sent."""
    from sqlalchemy import select

    from pbp_assistant.service.delivery.outbox import UNDER_WAY, WITH_THE_GM, messages, settle, text_to_post
    from pbp_assistant.store.tables import MailRow

    service = open_service(config, writes=bool(resend or drop))
    if reference := resend or drop:
        with service.database.transaction() as session:
            if not settle(session, reference, resend=bool(resend)):
                raise PbpError(f"No reply with the reference {reference} is waiting for you. See: pbp outbox")
        console.print("It will be sent at the next poll." if resend else "Dropped.")
        return
    waiting = []
    for each in chosen(service, campaign):
        with service.transaction(each) as tx:
            waiting += [
                (f"{m.reference} ({m.state}) for {watched.url}", text_to_post(tx, m, to_paste=True))
                for watched in each.threads
                for m in messages(tx, watched, (*UNDER_WAY, *WITH_THE_GM))
            ]
    with service.database.transaction() as session:
        unsent = session.scalars(select(MailRow).where(MailRow.next_try.is_not(None)).order_by(MailRow.id))
        waiting += [(f"Mail: {m.subject}", "\n\n".join(filter(None, [m.text, m.fault]))) for m in unsent]
    for title, text in waiting:
        heading(title)
        print(printable(text))
    if not waiting:
        console.print("Nothing is waiting.")
