"""The errors that people read. Each message names the thing at fault and what to do about it."""

from pathlib import Path


class PbpError(Exception):
    """Shown as one message, never as a traceback."""

    exit_code = 1


class InputError(PbpError):
    """A mistake in a file or an argument."""

    exit_code = 2

    def __init__(self, problem: str, path: Path | None = None, line: int | None = None) -> None:
        place = f"{path}, line {line}: " if line else f"{path}: " if path else ""
        super().__init__(place + problem)
