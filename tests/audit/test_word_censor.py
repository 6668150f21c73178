"""Forums whose word censor changes the letters of proofs and keys."""

import re
from dataclasses import replace

import pytest

from pbp_assistant.audit import mending
from pbp_assistant.audit.audit import audit
from pbp_assistant.audit.view import View
from pbp_assistant.dice.proofs import SeededDice
from pbp_assistant.dice.receipts import restated_line
from pbp_assistant.posts.html import read_html
from pbp_assistant.posts.spans import text_of
from pbp_assistant.service.references import References
from tests.audit.test_audit import CLOSING, NEW, OLD, OPENING, faces, kinds, receipt, roll, thread
from tests.table import table

CAUSE = next(cause for n in range(1, 9999) if "ass" in OLD.prove(cause := f"s{n}"))
PROOF = OLD.prove(CAUSE)
HONEST, SPOILT = ([], ["private_order"]), (["bad_proof"], ["private_order"])


def early_word(code, length):
    """Letters of the code that no list has, and that the search for any word soon comes to."""
    runs = re.findall(rf"(?=([a-z]{{{length}}}))", code)
    return min(runs, key=lambda run: ["aeoicsuptnrldmgfkbhjyxvwzq".index(letter) for letter in run])


def censored(posts, word, replacement):
    texts = (text_of(post.spans).replace(word, replacement).replace("\n", "<br>") for post in posts)
    return [replace(post, spans=read_html(text)) for post, text in zip(posts, texts, strict=True)]


@pytest.mark.parametrize("replacement", ["****", "a**", "[censored]", "#@%!", "butt", "bum", "", "mal dicho", "a ss"])
def test_a_usual_word_is_put_back_whatever_replaced_it(replacement):
    assert kinds(censored(thread("Dados: " + roll(2, CAUSE)), "ass", replacement)) == HONEST


@pytest.mark.parametrize(
    "word", [early_word(PROOF, 3), PROOF[:2], PROOF[-2:], early_word(OLD.public_key, 3), early_word(PROOF, 4)]
)
def test_any_short_word_is_found_behind_stars(word):
    posts = thread("Dados: " + roll(2, CAUSE))
    # Two letters would be in the codes more than once.
    shown = PROOF.replace(word, "***", 1) if PROOF.startswith(word) else "***".join(PROOF.rsplit(word, 1))

    assert kinds(censored(posts, PROOF, shown) if word in PROOF else censored(posts, word, "***")) == HONEST


@pytest.mark.parametrize("dice", [OLD, NEW, *(SeededDice(bytes([seed]) * 32) for seed in range(4))])
def test_the_first_letter_is_told_from_the_one_that_gives_the_negative(dice):
    rolls = "".join(roll(n, f"s{n}", dice=dice) for n in (1, 2))
    text = f"pbp-dice-v1 key *{dice.public_key[1:]}\n{rolls}".replace(dice.prove("s1"), f"*{dice.prove('s1')[1:]}")

    assert kinds(thread(f"Dados: {text}")[2:])[0] == []


def test_a_reply_that_the_gm_pasted_is_still_known_by_its_proof():
    assert kinds(censored(thread(f"DJ: {OPENING}{roll(2, CAUSE)}{CLOSING}"), "ass", "****")) == HONEST


@pytest.mark.parametrize("name", ["C****andra", "C#@%!andra", "C :censored: andra"])
def test_a_name_on_a_roll_may_be_censored(name):
    assert kinds(thread(f"Dados: {faces(2, CAUSE, label=name)}{receipt(2, CAUSE)}")) == HONEST


@pytest.mark.parametrize(
    ("forged", "failure"),
    [
        (faces(2, CAUSE, dice=NEW) + receipt(2, CAUSE).replace("ass", "****"), "changed_face"),
        (roll(2, CAUSE).replace(CAUSE, "s1").replace("ass", "****"), "bad_proof"),
        (roll(2, CAUSE).replace(PROOF, "****"), "bad_proof"),
        (roll(2, CAUSE).replace(PROOF, f"{PROOF[:9]}****{PROOF[20:]}"), "bad_proof"),
        (
            roll(2, CAUSE, dice=NEW).replace(NEW.prove(CAUSE), "****") + restated_line(CAUSE, NEW.prove(CAUSE)),
            "bad_proof",
        ),
    ],
    ids=["faces", "cause", "no proof", "long gap", "restated"],
)
def test_stars_excuse_no_forgery(forged, failure):
    assert kinds(thread(f"Dados: {forged}"))[0] == [failure]


def test_the_search_gives_up(monkeypatch):
    monkeypatch.setattr(mending, "MOST_TRIES", 50)
    assert kinds(thread("Dados: " + roll(2, CAUSE).replace(PROOF, f"****{NEW.prove(CAUSE)[5:]}a"))) == SPOILT


def test_each_proof_that_was_lost_whole_is_given_its_own():
    lost = "".join(roll(n, f"s{n}").replace(OLD.prove(f"s{n}"), "****") for n in (2, 3))
    again = "\n".join(restated_line(cause, OLD.prove(cause)) for cause in ("s2", "s3"))

    assert kinds(thread(f"Dados: {lost}", f"Dados: {again}"))[0] == []


def test_each_key_that_was_lost_whole_is_given_its_own():
    old, new = (f"Dados: {restated_line('key', dice.public_key)}" for dice in (OLD, NEW))
    posts = thread(old, "Dados: pbp-dice-v1 key ****\n" + roll(2, CAUSE, dice=NEW), new)
    posts = censored(posts, OLD.public_key, "****")

    assert kinds(posts)[0] == ["changed_key"]
    assert kinds(posts, keys=[OLD.public_key, NEW.public_key]) == HONEST


@pytest.mark.parametrize(
    "text",
    [
        "¿Qué es eso de pbp-dice-v1 key?",
        "pbp-dice-v1 key\n" + restated_line(CAUSE, NEW.prove(CAUSE)),
        f"pbp-dice-v1 key {'a' * 75}***{'a' * 76}",
    ],
    ids=["a question", "a wrong proof", "a key that uses up the search"],
)
def test_no_words_of_a_player_spoil_an_honest_roll(monkeypatch, text):
    monkeypatch.setattr(mending, "MOST_TRIES", 500)
    lost = roll(2, CAUSE).replace("ass", "***") + roll(3, "s1").replace(OLD.prove("s1"), "****")
    again = f"{restated_line('key', OLD.public_key)}\n{restated_line('s1', OLD.prove('s1'))}"
    posts = thread(f"Pablo: {text}", f"Dados: {lost}", f"Pablo: {text}", f"Dados: {again}")

    assert kinds(censored(posts, OLD.public_key, "****"))[0] == []


def test_checking_signs_counts_towards_the_limit(monkeypatch):
    checks = []
    monkeypatch.setattr(mending, "MOST_TRIES", 500)
    monkeypatch.setattr(mending, "is_valid", lambda *proof: checks.append(proof))
    text = f"pbp-dice-v1 key *{NEW.public_key[1:]}\n" * 30 + receipt(2, CAUSE).replace(PROOF, f"*{PROOF[1:]}") * 30

    assert (kinds(thread(f"Pablo: {text}"))[0], 0 < len(checks) < 30) == (["stranger"], True)


@pytest.mark.parametrize(
    ("pattern", "restatements"),
    [(r"\b[a-z2-7]{77}\b", 1), (r"\b[a-z2-7]{154}\b", 1), (r"\b[a-z2-7]{2}(?=[a-z2-7]{75}\b)", 0)],
    ids=["a proof", "the key", "two letters"],
)
def test_the_bot_says_again_only_what_cannot_be_guessed(pattern, restatements):
    played = table()
    forum = played.rehearsal.threads["1"]
    add = forum.add
    forum.add = lambda number, author, html: add(number, author, re.sub(pattern, "****", html))
    played = played.then("Marta: [tirada 2d6]", {"wait": "1h"})
    # In a rehearsal a reply has the number of the post that it answers.
    posts = [replace(post, id=number) for number, post in enumerate(forum.posts, 1)]
    result = audit(View([posts], whole=True, thread="1"))

    assert (list(result.rolls), result.failures) == ([1], [])
    assert (len(played.posts), played.thread.count("en cifras")) == (1 + restatements, restatements)


@pytest.mark.parametrize(("copies", "pattern"), [(2, r"\b[a-z2-7]{77}\b"), (1, r"\b[a-z2-7]{77}\b|(?<= )1\d(?= )")])
def test_a_code_is_said_again_once_though_its_reply_shows_twice_or_the_figures_are_censored_too(copies, pattern):
    played = table()
    forum = played.rehearsal.threads["1"]
    add = forum.add
    forum.add = lambda number, author, html: add(
        number, author, re.sub(pattern, "****", html) * (copies if "ref:" in html else 1)
    )

    assert played.then("Marta: [tirada 2d6]", {"wait": "1h"}, {"wait": "1h"}).thread.count("pbp-dice-v1 again") == 1


def test_no_reference_spells_a_word():
    references = References("secret")
    closings = [references.closing(number) for number in range(2000)]
    marks = " ".join([*closings, *map(references.opening, closings)])

    assert len(set(closings)) == 2000
    assert [word for word in ("caca", "fea", "bad", "a55", "b00b", "69", "666") if word in marks] == []
