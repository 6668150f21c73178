"""The command with which a GM teaches the bot a forum."""

from pathlib import Path
from typing import Annotated

import typer

from pbp_assistant.cli.common import DEFAULT_CONFIG, CampaignOption, ConfigOption
from pbp_assistant.errors import InputError


def learn(
    reply: Annotated[Path | None, typer.Option(help="A browser's recording of one post: FILE.har.")] = None,
    marker: Annotated[str, typer.Option(help="With --reply: a word of the recorded post.")] = "pbpprueba",
    yes: Annotated[bool, typer.Option("--yes", help="With --reply: make the trial post without asking.")] = False,
    campaign: CampaignOption = None,
    language: Annotated[str, typer.Option(help="es or en.")] = "es",
    config: ConfigOption = DEFAULT_CONFIG,
) -> None:
    """Write a profile for a forum that the bot cannot read, or cannot post on."""
    from pbp_assistant.render.language import LANGUAGES

    if language not in LANGUAGES:
        raise InputError(f"There is no language '{language}'. Use {' or '.join(LANGUAGES)}.")
    if reply is None:
        raise InputError("Give a recording with --reply.")

    from pbp_assistant.cli.learn_reply import learn_reply

    learn_reply(reply, language=language, config=config, campaign=campaign, marker=marker, yes=yes)
