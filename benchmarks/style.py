"""Measure the style rules on labelled posts: `python benchmarks/style.py [--errors]`."""

import json
import sys
from collections import Counter
from pathlib import Path

from pbp_assistant.posts.drafts import read_draft
from pbp_assistant.style.check import check_style
from pbp_assistant.style.notes import RULES
from pbp_assistant.style.settings import StyleSettings

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures" / "style"


def labelled_posts(name: str) -> list[tuple[set[str], str]]:
    """Each post of a set, after the rules that it breaks."""
    lines = (FIXTURES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split(" | ", 1) for line in lines if not line.startswith("#"))
    return [(set(labels.split()) - {"none"}, post.replace(" ¶ ", "\n\n")) for labels, post in pairs]


def rules_noted(post: str) -> set[str]:
    return {note.rule for note in check_style(read_draft(post, ".txt"), StyleSettings())}


def measure(name: str, show_errors: bool) -> dict[str, int]:
    tally: Counter[str] = Counter()
    for broken, post in labelled_posts(name):
        noted = rules_noted(post)
        if broken:
            tally.update(deviating=1, found=bool(noted & broken), wrong_rule=bool(noted - broken))
            tally.update([*broken, *(f"{rule}_found" for rule in noted & broken)])
        else:
            tally.update(conforming=1, false_alarms=bool(noted))
        if show_errors and noted != broken:
            print(f"  labelled {sorted(broken)}, noted {sorted(noted)}: {post!r}")
    return {key: int(count) for key, count in tally.items()}


def main() -> None:
    figures = {path.stem: measure(path.stem, "--errors" in sys.argv) for path in sorted(FIXTURES.glob("*.txt"))}
    rows = {
        "false alarms": ("false_alarms", "conforming"),
        "deviations found": ("found", "deviating"),
        "with a wrong rule": ("wrong_rule", "deviating"),
        **{f"  {rule}": (f"{rule}_found", rule) for rule in RULES},
    }
    print(" " * 20, *(f"{name:>12}" for name in figures))
    for title, (part, whole) in rows.items():
        print(f"{title:20}", *(f"{f'{tally.get(part, 0)}/{tally[whole]}':>12}" for tally in figures.values()))
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
