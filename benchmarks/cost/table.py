"""The campaign that every measure plays, and a clock to hurry it by."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbp_assistant.config import Config
from pbp_assistant.service.service import Service
from pbp_assistant.service.setup import Setup
from pbp_assistant.store.database import Database

SHEETS = Path(__file__).parents[2] / "fixtures/table/pp.yaml"
USERS = dict.fromkeys(["DJ", "Marta", "Dados"], "clave-de-mesa")
PROSE = (
    "Lince bajó la escalera del faro sin hacer ruido. El viento traía olor a brea, y las gaviotas habían callado.\n\n"
    "—**No deberíamos estar aquí** —dijo.\n\n*Demasiado tarde*, pensó, y empujó la puerta con el hombro.\n\n"
) * 3


@dataclass
class Clock:
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    def __call__(self) -> datetime:
        return self.now

    def pass_(self, **time: float) -> None:
        self.now += timedelta(**time)


def start(folder: Path, threads: Sequence[str], clock: Clock, *, logs_in: bool = True) -> Service:
    """A campaign for each thread, set up as `pbp run` does, on a database file."""
    folder.mkdir(parents=True)
    (folder / "password").write_text(USERS["Dados"])
    login = {"username": "Dados", "password_file": "password"} if logs_in else {"relay": "yes"}
    campaign = {"system": "pp", "gm": "DJ", "forum": {"profile": "machina", **login}, "sheets": str(SHEETS)}
    campaigns = {f"c{number}": campaign | {"threads": url} for number, url in enumerate(threads)}
    (folder / "config.yaml").write_text(json.dumps({"campaigns": campaigns}))
    config = Config.load(folder / "config.yaml")
    service = Setup(config, Database.open(config.database_path), online=True).service()
    service.clock = clock
    return service
