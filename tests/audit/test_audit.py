"""Threads written by someone who holds the seed, honest or not."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.report import in_words
from pbp_assistant.audit.view import View
from pbp_assistant.dice.proofs import SeededDice
from pbp_assistant.forum.base import Post
from pbp_assistant.posts.html import read_html
from pbp_assistant.render.language import LANGUAGES
from pbp_assistant.render.renderer import Renderer

OLD, NEW = SeededDice(b"a" * 32), SeededDice(b"b" * 32)
KEY, NEW_KEY = (f"pbp-dice-v1 key {dice.public_key}\n" for dice in (OLD, NEW))
OPENING, CLOSING = "ref:0123abcd111111\n", "ref:0123abcd222222\n"


def faces(number, cause, k=1, dice=OLD, label=""):
    return f"#{number} {label} 9d6: {' '.join(map(str, dice.throw(cause, k, 9, 6, '')[0]))} → 1\n"


def receipt(number, cause, k=1, dice=OLD):
    return f"{cause} #{number}={k}:9d6 {dice.prove(cause)}\n"


def roll(number, cause, k=1, dice=OLD):
    return faces(number, cause, k, dice) + receipt(number, cause, k, dice)


def thread(*texts):
    """Posts 1 and 2 are a tag and its answer, with the key. Each text is "Author: text"."""
    start = ("Marta: [tirada 9d6]", "Dados: " + KEY + roll(1, "t7.p1.1"))
    split = (text.replace("\n", "<br>").partition(": ") for text in (*start, *texts))
    return [Post(n, author, author, read_html(html), "") for n, (author, _, html) in enumerate(split, 1)]


def kinds(*pages, whole=True, **given):
    """Failures, then notes. On the way, each is put into every language."""
    result = audit(View(pages, whole=whole, thread="7" if whole else None), **given)
    for language in LANGUAGES:
        report = "".join(text for _, text in in_words(result, Renderer(language, ZoneInfo("UTC"))))
        assert all(f" {each.post}: " in report for each in (*result.failures, *result.notes))
    return [each.kind for each in result.failures], [each.kind for each in result.notes]


@pytest.mark.parametrize(
    ("reply", "failures", "notes"),
    [
        (roll(2, "t7.p3.1"), [], []),
        (roll(2, "t7.p3.1").replace("9d6:", "8d6:"), ["changed_face"], []),
        (roll(2, "t7.p3.1") + "#2 9d6: 6 6 6 6 6 6 6 6 6 →", ["changed_face"], []),
        (roll(2, "t7.p3.1", dice=NEW), ["bad_proof"], []),
        (roll(2, "t7.p3.1").replace("d6", "d0"), ["bad_proof"], []),
        ("t7.p3.1 #2", ["bad_proof"], []),
        (faces(2, "t7.p3.1"), ["no_receipt"], ["no_roll"]),
        (receipt(2, "t7.p3.1"), ["not_shown"], []),
        (roll(4, "t7.p3.1"), ["gap"], []),
        (receipt(1, "t7.p3.1"), ["reused"], []),
        (roll(2, "t7.p3.1") + roll(3, "t7.p3.1", k=2), ["reused"], []),
        # Ways to draw other dice for the same tag.
        (roll(2, "t7.p3.1", k=2), ["bad_cause"], []),
        (roll(2, "t7.p03.1"), ["bad_cause"], ["no_roll"]),
        (roll(2, "t7.p3.1").replace("t7", "tñ"), ["bad_cause"], ["no_roll"]),
        (roll(2, "t7.p3.1.u1"), ["bad_cause"], ["no_roll"]),
        (roll(2, "t8.p3.1"), ["bad_cause"], ["no_roll"]),
        (roll(2, "t7.p9.1"), ["bad_cause"], ["no_roll"]),
        (roll(2, "t7.p3.1.h1"), ["bad_cause"], []),
        ("t7.p3.1.h2 #2", ["bad_cause"], ["hidden"]),
        (roll(2, "t7.p3.2"), [], ["no_tag", "no_roll"]),
        (roll(2, "t7.p3.1.r1"), [], ["no_tag"]),
        (roll(2, "s1"), [], ["private_order", "no_roll"]),
        ("t7.p3.1.h1 #2", [], ["hidden"]),
        ("t7.p3.1.h1 #2\n" + roll(3, "t7.p3.1", k=2), [], ["hidden"]),
        ("No puedo jugar «[tirada 9d6]».\n" + CLOSING, [], ["no_roll"]),
    ],
)
def test_an_answer_to_a_tag(reply, failures, notes):
    assert kinds(thread("Marta: [tirada 9d6]", f"Dados: {reply}")) == (failures, notes)


def test_a_round_played_again_is_listed():
    posts = thread("DJ: [combate A contra B]", "Dados: " + roll(2, "t7.p3.1.r1") + roll(3, "t7.p3.1.r1.u1"))
    assert kinds(posts) == ([], ["replayed"])


@pytest.mark.parametrize(("cause", "note"), [("t7.p3.1", "no_tag"), ("t9.p3.1", "private_order")])
def test_a_cause_whose_post_is_not_in_the_thread(cause, note):
    posts = thread("Marta: [tirada 9d6]", "Dados: " + roll(2, cause))
    assert kinds([post for post in posts if post.id != 3]) == ([], [note])


@pytest.mark.parametrize(("revealed", "failures"), [([2], []), ([2, 2], ["reused"]), ([3], ["reused"])])
def test_a_hidden_roll_is_revealed_once_under_its_number(revealed, failures):
    reveals = ["Dados: " + roll(number, "t7.p3.1.h1") for number in revealed]
    assert kinds(thread("Marta: [tirada 9d6, oculta]", "Dados: t7.p3.1.h1 #2", *reveals))[0] == failures


@pytest.mark.parametrize(("dice", "notes"), [(OLD, []), (NEW, ["other_key"])])
def test_a_hidden_roll_goes_by_the_key_of_its_time(dice, notes):
    reveal = "Dados: " + NEW_KEY + roll(2, "t7.p3.1.h1", dice=dice)
    assert kinds(thread("Marta: [tirada 9d6, oculta]", "Dados: t7.p3.1.h1 #2", reveal)) == (["changed_key"], notes)


def test_replies_merged_across_a_change_of_key_each_go_by_their_own():
    merged = roll(2, "t7.p3.1") + "<hr>" + NEW_KEY + roll(3, "t7.p3.2", dice=NEW)
    posts = thread("Marta: [tirada 9d6] [tirada 9d6]", f"Dados: {merged}")

    assert kinds(posts, keys=[OLD.public_key, NEW.public_key]) == ([], [])
    assert kinds(posts, keys=[NEW.public_key]) == (["changed_key"], [])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"<blockquote>{roll(1, 't7.p1.1')}</blockquote>", ([], [])),
        (roll(1, "t7.p1.1"), (["stranger"], [])),
        (OPENING + roll(1, "t7.p1.1") + CLOSING, (["stranger"], [])),
        (OPENING + NEW_KEY + roll(2, "s1", dice=NEW) + CLOSING, (["stranger"], [])),
        (faces(2, "s1"), ([], ["imitation"])),
    ],
)
def test_what_a_player_copies_or_makes_up(text, found):
    assert kinds(thread(f"Pablo: {text}")) == found


def test_a_guest_cannot_sign_as_the_bot():
    *posts, last = thread("Dados: " + roll(2, "s1"))
    assert kinds([*posts, replace(last, author_id=None)]) == (["stranger"], [])


def test_the_gm_may_paste_a_held_reply_and_only_the_tags_outside_it_are_tags():
    pasted = f"DJ: {OPENING}«[tirada 900d6]»\n{roll(2, 't7.p3.1')}{CLOSING}[tirada 9d6]"
    posts = thread("Marta: [tirada 9d6]", pasted, "Dados: " + roll(3, "t7.p4.1"))

    assert kinds(posts) == kinds(posts, bots=["dados", "dj"]) == ([], [])
    assert kinds(posts, bots=["Dados"])[0] == ["stranger", "gap"]


def test_pages_that_are_not_given_are_no_gap():
    posts = thread("Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p3.1"), "Marta: Sigo.", "Dados: " + roll(3, "s1"))

    assert kinds(posts[:2], posts[4:], whole=False) == ([], ["private_order", "out_of_view"])
    assert kinds([*posts[:2], *posts[4:]], whole=False)[0] == ["gap"]
    assert kinds([*posts[:2], posts[4]], posts[4:], whole=False)[0] == ["gap"]


@pytest.mark.parametrize(("heading", "failures"), [("Parte 1 de 2\n", []), ("", ["no_receipt", "not_shown"])])
def test_only_a_reply_in_parts_may_cross_the_edge_of_a_page(heading, failures):
    posts = thread(
        "Marta: [tirada 9d6]", f"Dados: {heading}{faces(2, 't7.p3.1')}", f"Dados: {heading}{receipt(2, 't7.p3.1')}"
    )
    first, second = kinds(posts[:4], whole=False), kinds(posts[4:], whole=False, keys=[OLD.public_key])

    assert first[0] + second[0] == failures
    assert kinds(posts[:4], posts[4:], whole=False) == ([], [])


def test_rolls_without_a_key_fail():
    assert kinds(thread("Marta: [tirada 9d6]", "Dados: " + roll(2, "t7.p3.1"))[2:], whole=False)[0] == ["no_key"]


def test_tags_are_numbered_by_the_system_that_is_played():
    """[preparar] is a tag in Seapunk Unleashed, and prose in Prowlers & Paragons."""
    for number in (1, 2):
        assert kinds(thread("Marta: [preparar] [tirada 9d6]", "Dados: " + roll(2, f"t7.p3.{number}"))) == ([], [])


def test_dice_count_for_whoever_rolled_them():
    attack = faces(2, "t7.p3.1") + faces(3, "t7.p3.1", k=2) + receipt(2, "t7.p3.1").replace("9d6", "9d6 #3=2:9d6")
    opening = faces(4, "t7.p4.1.r1", label="Bala de Plata") + receipt(4, "t7.p4.1.r1")
    revealed = "t7.p3.1.h3 #5\n" + roll(5, "t7.p3.1.h3")
    posts = thread("Marta: [ataque a Ogro]", "DJ: [combate A contra B]", f"Dados: {attack}{opening}{revealed}")
    result = audit(View([posts], whole=True))

    assert [(each.player, sum(each.counts)) for each in result.fairness] == [
        ("Bala de Plata", 9),
        ("Marta", 18),
        (None, 9),
    ]
