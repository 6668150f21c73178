"""An audit in words, in the markup of templates, or as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from pbp_assistant.audit.audit import Audit
from pbp_assistant.audit.fairness import ENOUGH_DICE, Fairness
from pbp_assistant.audit.findings import Finding
from pbp_assistant.game.phrases import Phrase
from pbp_assistant.render.renderer import Renderer

BAR_WIDTH = 30
MOST_BARS = 20


def as_json(audit: Audit, renderer: Renderer) -> dict[str, Any]:
    def listed(findings: Sequence[Finding]) -> list[dict[str, Any]]:
        return [{"kind": each.kind, "post": each.post, "text": renderer.plain(each.phrase)} for each in findings]

    return {
        "verified": len(audit.rolls),
        "bots": audit.bots,
        "keys": audit.keys,
        "failures": listed(audit.failures),
        "notes": listed(audit.notes),
        "fairness": [
            {"player": each.player, "counts": each.counts, "verdict": each.verdict} for each in audit.fairness
        ],
    }


def in_words(audit: Audit, renderer: Renderer) -> Iterator[tuple[str, str]]:
    """Yield the report's sections as title and text. The result comes last, where a terminal leaves it in view."""

    def section(title: str, lines: Sequence[Phrase]) -> tuple[str, str]:
        return renderer.plain(Phrase(f"audit.title.{title}")), "\n".join(map(renderer.text, lines))

    if audit.fairness:
        yield section("fairness", [*map(_chart, audit.fairness), Phrase("audit.attribution")])
    if audit.notes:
        lines = []
        for kind, findings in groupby(audit.notes, key=lambda each: each.kind):
            lines += [Phrase(f"audit.about.{kind}"), *map(_item, findings)]
        yield section("notes", lines)
    if audit.failures:
        yield section("failures", list(map(_item, audit.failures)))
    counts = {"verified": len(audit.rolls), "failures": len(audit.failures)}
    yield section("result", [Phrase("audit.result", bots=audit.bots, keys=audit.keys, **counts)])


def _item(finding: Finding) -> Phrase:
    return Phrase("audit.item", post=finding.post, text=finding.phrase)


def _chart(fairness: Fairness) -> Phrase:
    dice, sides = sum(fairness.counts), len(fairness.counts)
    figures = {
        "average": fairness.average,
        "least": fairness.expected - fairness.margin,
        "most": fairness.expected + fairness.margin,
    }
    numbers = {name: Phrase("audit.decimal", value=value) for name, value in figures.items()}
    verdict = Phrase(f"audit.verdict.{fairness.verdict}", enough=ENOUGH_DICE, **numbers)
    return Phrase(
        "audit.chart", player=fairness.player, dice=dice, sides=sides, bars=_bars(fairness.counts), verdict=verdict
    )


def _bars(counts: Sequence[int]) -> list[dict[str, Any]]:
    """Lay out a histogram of faces. Big dice have several faces to a bar, and fewer dice than bars get none."""
    step = 1 if len(counts) <= MOST_BARS else -(-len(counts) // 10)
    ranges = [(first + 1, min(first + step, len(counts))) for first in range(0, len(counts), step)]
    heights = {f"{a}–{b}" if a < b else str(a): sum(counts[a - 1 : b]) for a, b in ranges}
    if sum(counts) < len(heights):
        return []
    widest, tallest = max(map(len, heights)), max(heights.values())
    return [
        {"faces": faces, "indent": widest - len(faces), "length": round(BAR_WIDTH * count / tallest), "count": count}
        for faces, count in heights.items()
    ]
