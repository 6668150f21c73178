"""What the commands share: the config option, opening the service, and printing."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.text import Text

from pbp_assistant.errors import InputError

if TYPE_CHECKING:
    from pbp_assistant.service.campaign import Campaign
    from pbp_assistant.service.service import Service

DEFAULT_CONFIG = Path("config.yaml")
ConfigOption = Annotated[Path, typer.Option("--config", "-c", envvar="PBP_CONFIG", help="The config file.")]
CampaignOption = Annotated[str | None, typer.Option("--campaign", help="A campaign's id in the config.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def open_service(path: Path, *, online: bool = False, writes: bool = False, dry_run: bool = False) -> Service:
    """Build the service of a config. Its database is read-only unless it `writes`, and a copy in a dry run."""
    from pbp_assistant.config import Config
    from pbp_assistant.service.setup import Setup
    from pbp_assistant.store.database import Database

    config = Config.load(path)
    opener = Database.in_memory if dry_run else Database.open if writes else Database.open_read_only
    return Setup(config, opener(config.database_path), online=online).service()


def chosen(service: Service, key: str | None) -> list[Campaign]:
    """The campaign that --campaign names, or else all of them."""
    found = [campaign for campaign in service.campaigns if key in (None, campaign.id)]
    if not found:
        raise InputError(f"There is no campaign '{key}'. The config has: {_ids(service)}.")
    return found


def only(service: Service, key: str | None) -> Campaign:
    """The campaign that --campaign names, which can be left out if the config has just one."""
    first, *others = chosen(service, key)
    if others:
        raise InputError(f"Say which campaign with --campaign: {_ids(service)}.")
    return first


def _ids(service: Service) -> str:
    return ", ".join(campaign.id for campaign in service.campaigns)


def printable(text: str) -> str:
    """The text without the control characters by which a post could drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def styled(source: str) -> Text:
    """Turn the markup of templates into text for a terminal."""
    from pbp_assistant.render.markup import Run, rows_of

    def style(run: Run) -> str:
        looks = {"bold": run.b, "italic": run.i, "dim": run.small, "cyan": run.code or run.pre}
        return " ".join(look for look, on in looks.items() if on)

    rows = (Text.assemble(*((printable(run.text), style(run)) for run in row)) for row in rows_of(source))
    return Text("\n").join(rows)


def heading(text: str) -> None:
    console.print()
    console.rule(Text(printable(text), "bold"), align="left", style="dim")


def print_json(value: Any) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=1))
