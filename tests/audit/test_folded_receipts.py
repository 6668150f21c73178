"""Receipts that are tiny, or in a spoiler, still verify, and their reply is still read back."""

from dataclasses import replace

import pytest

from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.view import View
from pbp_assistant.errors import InputError
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.render.markup import SmallPrint, as_receipt, for_forum
from pbp_assistant.store import replies
from pbp_assistant.store.records import MessageState
from tests.table import table

REPLY = f"<b>7</b> <small>nota</small>\n\n{as_receipt('s1 #1')}\n{as_receipt('s2 #2')}\n<small>ref:1</small>"


@pytest.mark.parametrize(
    "spoiler",
    [
        '<details class="spoiler"><summary>Spoiler</summary>{text}</details>',
        '<dl class="codebox spoiler"><dt>Spoiler:</dt><dd><div style="display:none">{text}</div></dd></dl>',
        '<blockquote class="spoiler_body"><cite>Ver</cite>{text}</blockquote>',
        "[spoiler]{text}[/spoiler]",  # a board that turns out to have none
    ],
)
def test_a_thread_verifies_across_the_change_to_a_spoiler(spoiler):
    played = table("Marta: [tirada 1d6]")
    thread = played.rehearsal.threads["1"]
    thread.capabilities = replace(thread.capabilities, spoiler=spoiler)
    played = played.then("Marta: [tirada 2d6] [tirada 3d6]")
    assert spoiler.partition("{")[0] in played.rehearsal.transcript[-1].text
    # In a rehearsal a reply has the number of the post that it answers.
    posts = [replace(post, id=post.id + 10 * (post.author == "pbp")) for post in thread.posts]
    result = audit(View([sorted(posts, key=lambda post: post.id)], whole=True, thread="1"))
    assert (list(result.rolls), result.failures) == ([1, 2, 3], [])
    with played.rehearsal.service.transaction(played.rehearsal.campaign) as tx:
        assert replies.count_messages(tx, "1", [MessageState.DELIVERED]) == 2


def test_receipts_alone_are_tiny_or_folded():
    start, end = "[b]7[/b] [size=85]nota[/size]\n", "\n[size=85]ref:1[/size]"
    tiny = "[size=30]s1 #1[/size]\n[size=30]s2 #2[/size]"
    assert for_forum(REPLY, "bbcode", SmallPrint("85", "30")) == start + tiny + end
    folded = "[spoiler=Dados]\n[size=85]s1 #1[/size]\n[size=85]s2 #2[/size]\n[/spoiler]"
    assert for_forum(REPLY, "bbcode", SmallPrint("85", "30", "[spoiler=Dados]{text}[/spoiler]")) == start + folded + end
    assert "[size=85]s1" in for_forum(REPLY, "bbcode", SmallPrint("85"))
    assert '<small style="font-size:3pt">s1' in for_forum(REPLY, "html", SmallPrint(None, "3pt"))
    folded = "\n\n[details]\n`s1 #1`  \n`s2 #2`\n[/details]\n\n`ref:1`"
    assert for_forum(REPLY, "markdown", SmallPrint(spoiler="[details]{text}[/details]")).endswith(folded)


def test_a_profile_names_the_boards_spoiler(tmp_path):
    (tmp_path / "mine.yaml").write_text("extend: phpbb\nspoiler: '[spoiler]{text}[/spoiler]'\n")
    assert load_profile("mine.yaml", tmp_path).spoiler == "[spoiler]{text}[/spoiler]"
    (tmp_path / "mine.yaml").write_text("extend: phpbb\nspoiler: yes\n")
    with pytest.raises(InputError, match="where the receipts go"):
        load_profile("mine.yaml", tmp_path)
