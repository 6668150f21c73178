"""Measure how much of a reply its receipts take on a phone: `python -m benchmarks.receipts`. It needs Chromium.

The demo's first fight is played on django-machina. Other forums' small print is imitated on that same page.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pbp_assistant.demo.players import Players
from pbp_assistant.demo.sandbox import open_sandbox
from pbp_assistant.demo.stories import STORIES, VISITOR

SIZES = {"small_print": "85%", "phpbb": "30%", "mybb_smf": "3pt"}
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
MEASURE = """
<style>html {width: 375px}</style>
<script>
addEventListener("load", () => {
  // The first reply has the key, which is announced once.
  const blocks = [...document.querySelectorAll(".post-content pre")].filter(pre => !pre.textContent.includes(" key "));
  const replies = blocks.map(pre => pre.closest(".post-content"));
  const height = () => replies.reduce((sum, reply) => sum + reply.offsetHeight, 0);
  const heights = {machina: height()};
  const paragraphs = blocks.map(pre => {
    const paragraph = Object.assign(document.createElement("p"), {innerText: pre.textContent.trim()});
    paragraph.style.overflowWrap = "anywhere";
    pre.replaceWith(paragraph);
    return paragraph;
  });
  for (const [name, size] of Object.entries(SIZES)) {
    paragraphs.forEach(paragraph => paragraph.style.fontSize = size);
    heights[name] = height();
  }
  paragraphs.forEach(paragraph => paragraph.remove());
  const shares = Object.entries(heights).map(([name, full]) => [name, Math.round(100 * (1 - height() / full))]);
  document.title = JSON.stringify({replies: replies.length, ...Object.fromEntries(shares)});
});
</script>
"""


def measure(chromium: str, url: str, page: str) -> dict[str, int]:
    script = MEASURE.replace("SIZES", json.dumps(SIZES))
    with TemporaryDirectory() as folder:
        saved = Path(folder) / "thread.html"
        saved.write_text(page.replace("<head>", f'<head><base href="{url}">{script}', 1), encoding="utf-8")
        flags = [*QUIET.split(), "--disable-component-update", f"--user-data-dir={folder}", "--window-size=375,800"]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        shown = subprocess.run([chromium, *flags, "--dump-dom", saved.as_uri()], capture_output=True, text=True).stdout
    return json.loads(re.findall(r"<title>(.*?)</title>", shown)[0])


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("There is no chromium on the PATH.")
    with open_sandbox() as sandbox:
        players = Players(sandbox, STORIES[0])
        for posts in (players.open_fight, players.fight_on):
            list(posts())
        figures = measure(chromium, players.url, sandbox.board.visit(VISITOR, players.url))
    for name, share in list(figures.items())[1:]:
        print(f"{name}: {share}% of the height of {figures['replies']} replies")
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
