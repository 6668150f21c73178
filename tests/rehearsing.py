"""Playing a script in a test, as `pbp play` would."""

import json
from functools import cache
from pathlib import Path

from pbp_assistant.files import Document, read_yaml
from pbp_assistant.rehearsal.rehearsal import Rehearsal
from pbp_assistant.rehearsal.script import Step

SEED = "5eed" * 16


def step_of(post):
    """A post is a step of a script, or its shorthand "Marta: Saltó. [tirada 2d6]"."""
    if isinstance(post, str):
        by, _, text = post.partition(": ")
        return {"by": by, "text": text}
    return post


class Played(dict):
    """The JSON of `pbp play`, with its texts to hand. `then` plays on."""

    def __init__(self, rehearsal):
        super().__init__(rehearsal.report())
        self.rehearsal = rehearsal
        self.posts = [reply["text"] for reply in self["replies"] if reply["to"] == "thread"]
        self.thread = "\n".join(self.posts)
        self.last = "".join(self.posts[-1:])
        self.gm = "\n".join(reply["text"] for reply in self["replies"] if reply["to"] == "gm")
        self.reasons = "\n".join(refusal["reason"] for refusal in self["refusals"])

    def then(self, *posts):
        for post in posts:
            self.rehearsal.take(Step.model_validate(step_of(post)))
        return Played(self.rehearsal)


@cache
def _sheets_in(path):
    return read_yaml(path).data


def play(system, characters, posts, **script):
    """`characters` is a list of sheets or the path of a file of them. `script` is any other key: dice, rules…"""
    sheets = _sheets_in(characters) if isinstance(characters, Path) else characters
    script = {"system": system, "gm": "DJ", "seed": SEED, "characters": sheets, "posts": map(step_of, posts)} | script
    rehearsal = Rehearsal(Document(Path("test.yaml"), json.loads(json.dumps(script, default=list))))
    rehearsal.play()
    return Played(rehearsal)
