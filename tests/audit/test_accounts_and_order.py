"""Threads in which names change, and ids do not rise down the page."""

from dataclasses import replace

import pytest

from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.view import View
from pbp_assistant.posts.spans import Span, Zone
from tests.audit.test_audit import NEW, NEW_KEY, kinds, roll, thread

IDS = {"Dados": "7", "Marta": "8", "Pablo": "9"}


def with_ids(posts, **shown):
    """`shown` has the name on a post, as p4="Azar"."""
    return [replace(p, author_id=IDS[p.author], author=shown.get(f"p{p.id}", p.author)) for p in posts]


def renumbered(posts, *ids):
    return [replace(post, id=number) for post, number in zip(posts, ids, strict=True)]


@pytest.mark.parametrize("bots", [[], ["dados"], ["Azar"], ["7"]])
def test_a_renamed_bot_is_one_account_and_so_is_a_renamed_player(bots):
    posts = with_ids(thread("Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p3.1")), p3="Marta II", p4="Azar")
    result = audit(View([posts], whole=True), bots)

    assert (result.bots, list(result.rolls), result.failures) == (["Azar"], [1, 2], [])
    assert [(each.player, sum(each.counts)) for each in result.fairness] == [("Marta II", 18)]


@pytest.mark.parametrize(("old_name", "bots"), [("Azar", []), ("Dados", []), ("Dados", ["Dados"])])
@pytest.mark.parametrize("forged", [roll(2, "t7.p3.1"), NEW_KEY + roll(2, "t7.p3.1", dice=NEW)], ids=["old", "new"])
def test_a_stranger_who_takes_the_bots_name_is_not_it(old_name, bots, forged):
    posts = with_ids(thread("Marta: [tirada 9d6]", f"Pablo: {forged}"), p2=old_name, p4="Dados")
    result = audit(View([posts], whole=True), bots)

    assert ([(each.kind, each.post) for each in result.failures], list(result.rolls)) == ([("stranger", 4)], [1])


def test_namesakes_can_be_given_as_the_report_names_them():
    posts = with_ids(thread("Marta: [tirada 9d6]", "Pablo: " + roll(2, "t7.p3.1")), p4="Dados")
    [failure] = audit(View([posts], whole=True)).failures
    bots = [*failure.phrase.values["bots"], failure.phrase.values["account"]]

    assert (bots, kinds(posts, bots=bots)) == (["Dados (7)", "Dados (9)"], ([], []))


def test_a_draft_is_where_the_page_shows_it():
    tag, reply = "Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p5.1")

    assert kinds(renumbered(thread("Marta: Sigo.", tag, reply), 1, 2, 8, 5, 9)) == ([], [])
    # It was rolled before it was published.
    assert kinds(renumbered(thread(reply, tag), 1, 2, 9, 5)) == (["bad_cause"], [])


def test_a_roll_that_an_earlier_release_played_inside_a_literal_strike_still_verifies():
    posts = thread("Marta: [s][tirada 9d6][/s] [tirada 9d6]", "Dados: " + roll(2, "t7.p3.1") + roll(3, "t7.p3.2"))

    assert (list(audit(View([posts], whole=True)).rolls), kinds(posts)) == ([1, 2, 3], ([], ["no_tag"]))


def test_a_reply_may_be_pasted_into_a_draft():
    posts = thread(*["Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p6.1")], "Dados: " + roll(3, "t9.p7.1"))
    assert kinds(renumbered(posts, 1, 4, 6, 8, 2)) == ([], ["private_order"])


def test_a_draft_does_not_stretch_its_page_over_one_that_is_not_given():
    posts = thread(
        "Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p11.1"), "Marta: Sigo.", "Dados: " + roll(3, "t7.p11.1.r1")
    )
    posts = renumbered(posts, 1, 10, 11, 12, 5, 14)

    assert kinds(posts[4:], posts[:2], whole=False) == ([], ["out_of_view"])


def test_pages_saved_before_and_after_a_deletion_keep_their_order():
    posts = renumbered(thread(*["Marta: Sigo."] * 4), 1, 9, 3, 10, 4, 11)
    view = View([posts[3:], posts[:2] + posts[3:4], posts[:3]], whole=False)

    assert view.covers(1, 11)
    assert [post for post in view.posts if post != 3] == [1, 9, 10, 4, 11]


def test_an_opening_post_that_heads_every_page_does_not_join_them():
    posts = thread(
        "Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p3.1"), "Marta: [tirada 9d6]", "Dados: " + roll(3, "t7.p5.1")
    )
    first, second, third = posts[:2], [posts[0], *posts[2:4]], [posts[0], *posts[4:]]

    assert kinds(third, first, second, second, whole=False) == ([], [])
    assert kinds(first, third, whole=False) == ([], ["out_of_view"])


@pytest.mark.parametrize(("merged", "found"), [(True, ([], ["private_order"])), (False, (["bad_cause"], []))])
def test_a_merged_reply_may_answer_a_private_order_that_is_newer_than_its_post(merged, found):
    tag, first, second = thread("Dados: " + roll(2, "t9.p30.1"))
    seam = Span("\n", zone=Zone.SEAM if merged else Zone.PROSE)

    assert kinds([tag, replace(first, spans=(*first.spans, seam, *second.spans))]) == found
