"""Running the bot, and checking that it can run."""

import logging
from contextlib import nullcontext
from typing import Annotated

import typer

from pbp_assistant.cli.common import DEFAULT_CONFIG, ConfigOption, console, heading, open_service, printable


def run(
    config: ConfigOption = DEFAULT_CONFIG,
    once: Annotated[bool, typer.Option("--once", help="Poll every thread once, and exit.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print what would be sent, and change nothing.")] = False,
) -> None:
    """Watch the threads, answer the tags, remind the late and mail the GM."""
    from pbp_assistant import daemon
    from pbp_assistant.config import Config
    from pbp_assistant.forum.site import insecure
    from pbp_assistant.service.delivery.dry_run import DryRun

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("pbp_assistant").setLevel(logging.INFO)
    with nullcontext() if dry_run else daemon.sole_daemon(Config.load(config).data_folder):
        service = open_service(config, online=True, writes=True, dry_run=dry_run)
        for campaign in service.campaigns:
            if campaign.login and insecure(campaign.threads[0].link):
                logging.warning("%s: the forum is on plain http, so the password travels unencrypted.", campaign.id)
        if dry_run:
            stand_in = DryRun(_show)
            service.deliver, service.mailer = stand_in.deliver, stand_in
        if not daemon.run(service, once=once):
            raise typer.Exit(1)


def _show(title: str, text: str) -> None:
    heading(title)
    console.print(printable(text))


def check(config: ConfigOption = DEFAULT_CONFIG) -> None:
    """Try the config, sheets, templates, login, threads and mail, posting nothing."""
    from pbp_assistant.config import Config
    from pbp_assistant.service.admin.checkup import Grade, check_up

    marks = {Grade.GOOD: ("✓", "green"), Grade.WARNING: ("!", "yellow"), Grade.BAD: ("✗", "bold red")}
    grades = set()
    for grade, finding in check_up(Config.load(config)):
        grades.add(grade)
        console.print(marks[grade][0], style=marks[grade][1], end=" ")
        console.print(printable(finding))
    if Grade.BAD in grades:
        raise typer.Exit(1)
    console.print("\nReady. Start the bot with: pbp run")
