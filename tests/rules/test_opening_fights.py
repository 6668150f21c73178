"""The fight that opens each system's page. Its posts start at the margin, and the bot's lines are indented."""

import re

import pytest

from tests.rehearsing import play
from tests.rules.engine import ROOT

PP_DICE = {"Alondra": ["544321", "63"], "Hurón": ["543221"]}
SPU_DICE = {"Ana": ["45", "654", "33", "2"], "Ogro": ["24", "52", "23"]}


@pytest.mark.parametrize(
    ("system", "page", "dice"), [("pp", "prowlers-and-paragons", PP_DICE), ("spu", "seapunk-unleashed", SPU_DICE)]
)
def test_each_quoted_line_is_in_the_real_reply(system, page, dice):
    fight = re.search(r"```fight\n(.*?)```", (ROOT / f"docs/{page}.md").read_text("utf-8"), re.DOTALL)[1]
    dice = {name: [list(map(int, roll)) for roll in rolls] for name, rolls in dice.items()}
    played = play(system, ROOT / f"fixtures/{system}/cast.yaml", [], dice=dice)
    for post, quoted in re.findall(r"(?m)^(\S.*)\n((?:(?: .*)?\n)*)", fight):
        earlier, played = len(played.posts), played.then(post)
        reply = "\n".join(played.posts[earlier:]).replace("\u00a0", " ")
        lines = [line.strip() for line in quoted.splitlines() if line]
        assert [line for line in lines if line not in reply.splitlines()] == [], reply
    assert (played.reasons, bool(played["rolls"])) == ("", True)
