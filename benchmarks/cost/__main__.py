import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.cost import crowds, history, memory, polling
from benchmarks.cost.table import USERS
from pbp_assistant.demo.board import Board

TARGETS = {
    "idle_requests_per_thread": 1,
    "idle_cpu_ratio": 2,
    "quiet_requests_per_day": 320,
    "reply_overhead_s": 3,
    "history_ratio": 1.2,
    "cast_ratio": 2,
    "fighters_ratio": 15,
    "rss_ratio": 2,
    "rss_growth": 1.05,
}


def main() -> int:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with Board(folder / "board", USERS) as board:
            figures, page = polling.measure(board, folder / "polling")
        figures |= history.measure(folder / "history")
        figures |= crowds.measure()
        figures |= memory.measure(folder / "memory", page)
    figures = {name: round(value, 3) for name, value in figures.items()}
    for name, value in figures.items():
        target = TARGETS.get(name)
        verdict = f"at most {target:<6}{'ok' if value <= target else 'MISSED'}" if target else ""
        print(f"{name:<28}{value:>10}   {verdict}")
    print(json.dumps(figures))
    return any(figures[name] > target for name, target in TARGETS.items())


sys.exit(main())
