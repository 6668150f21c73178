"""The pbp command. Each command imports what it needs when it runs, so that --help is quick."""

import io
import sys
from collections.abc import Callable

import typer

from pbp_assistant.cli import backup, demo, init, learn, preview, running, sheet, table, verify
from pbp_assistant.errors import PbpError

app = typer.Typer(
    help="Rolls the dice, keeps the fight and chases the turns of role-playing games played by forum post.",
    no_args_is_help=True,
    add_completion=False,
    # A plain traceback shows no local variables, and so no passwords.
    pretty_exceptions_enable=False,
)

_PANELS: dict[str, tuple[Callable[..., None], ...]] = {
    "Set up and run": (demo.demo, init.init, learn.learn, running.check, running.run),
    "Run the table": (table.status, table.log, table.digest, table.gm, table.outbox),
    "Try things out": (preview.play, preview.read, preview.style),
    "Keep it safe": (verify.verify, backup.backup, backup.export, backup.new_key),
}
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(sheet.app, name="sheet", rich_help_panel="Run the table")


def main() -> None:
    # On Windows, output that goes to a pipe or a file would be in the local code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="pbp")
    except PbpError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
