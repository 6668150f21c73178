"""What the service makes of forums that merge posts, or show no accounts."""

from dataclasses import replace

from pbp_assistant.forum.base import ForumCapabilities
from pbp_assistant.posts.html import Theme, read_html
from pbp_assistant.posts.spans import Zone
from tests.table import FIGHT, causes, private, table, wait

MYBB = Theme(zone_classes={"mycode_hr": Zone.SEAM})


def amend_last_post_of(played, author, **changes):
    posts = played.rehearsal.threads["1"].posts
    index = max(index for index, post in enumerate(posts) if post.author == author)
    posts[index] = replace(posts[index], **changes)


def add(played, author, html, **changes):
    played.rehearsal.posted += 1
    played.rehearsal.threads["1"].add(played.rehearsal.posted, author, html)
    amend_last_post_of(played, author, **changes)
    return played.then(wait("1m"))


def without_accounts(*posts):
    played = table(*posts)
    for thread in played.rehearsal.threads.values():
        thread.capabilities = ForumCapabilities("html", 20_000, relay=True, accounts=False, own_tags_in_quotes=True)
    return played


def test_a_reply_merged_into_a_played_post_is_new_and_an_edit_to_it_is_not():
    played = table("Marta: [tirada 1d20]")
    for html in ('[tirada 1d20]<hr class="mycode_hr">[tirada 1d20]', '[tirada 1d20]<hr class="mycode_hr">[tirada 1d4]'):
        amend_last_post_of(played, "Marta", spans=read_html(html, MYBB))
        played = played.then(wait("1m"))
        assert causes(played) == ["t1.p1.1", "t1.p1.2"]
    assert played.then(wait("24h")).gm.count("Antes:") == 1


def test_a_merged_order_replaces_the_one_above_it():
    played = table(FIGHT, "Íñigo: [ataque Fuerza a Ogro]")
    amend_last_post_of(played, "Íñigo", spans=read_html('[ataque Fuerza a Ogro]<hr class="mycode_hr">[paso]', MYBB))
    played = played.then("Marta: [paso]", "DJ: [como Ogro: paso]")
    assert (played["round"], played["rolls"]) == (2, [])


def test_a_guest_gains_nothing_by_taking_a_members_name():
    played = add(table(FIGHT), "DJ", "[fin]", author_id=None)
    played = add(played, "Marta", "[paso]", author_id=None)
    assert (len(played["refusals"]), played["waiting_for"][0]) == (2, "Lince")


def test_a_post_in_the_moderation_queue_is_played_when_it_is_approved():
    played = add(table(), "Marta", "[tirada 1d20]", queued=True).then("Íñigo: [tirada 1d4]")
    assert causes(played) == ["t1.p2.1"]
    amend_last_post_of(played, "Marta", queued=False)
    assert causes(played.then(wait("1m"))) == ["t1.p2.1", "t1.p1.1"]


def test_where_names_are_all_there_is_gm_tags_count_only_in_private():
    played = without_accounts(private("Notas.")).then("DJ: [combate Lince contra Ogro]")
    assert (played["round"], len(played["refusals"])) == (None, 1)
    played = played.then(private("[combate Lince contra Ogro]"), "Marta: [ataque Fuerza a Ogro]")
    assert len(played["rolls"]) == 2
    assert played.posts == []
    assert "Marta: https://foro.example/hilo/1#p4" in played.gm
    assert "comprueba quién escribió" in played.gm


def test_a_private_post_gets_no_public_answer_and_gives_no_order():
    played = without_accounts(private("Notas.")).then(private("[combate Lince contra Ogro]"))
    relayed = played.gm.count("para pegar")
    played = add(played, "Marta", "[tirada Fuerza] [ataque Fuerza a Ogro]", private=True)
    assert (len(played["rolls"]), played["waiting_for"][0]) == (1, "Lince")
    assert "mensaje privado" in played.reasons
    assert (played.gm.count("para pegar"), "Solo para el DJ" in played.gm) == (relayed, True)


def test_a_tag_in_a_quote_earns_a_hint_where_quotes_serve_as_boxes():
    played = without_accounts().then("Marta: <blockquote>[tirada 1d20]</blockquote>")
    assert (played["rolls"], "dentro de una cita" in played.gm) == ([], True)
