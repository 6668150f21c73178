from pathlib import Path

import pytest

from pbp_assistant.forum.base import Blocked, ForumError
from pbp_assistant.forum.page import Page, read_page
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.posts.spans import Zone, text_of
from tests.forum.mock_board import SESSION, html, login_form, phpbb_next, phpbb_post

FIXTURES = Path(__file__).parents[2] / "fixtures/forums"
SCENE = "https://umbria.example/partida/el-faro/la-escalera?__Pg=2"


def saved(engine):
    return (FIXTURES / f"{engine}.html").read_bytes()


def in_zone(post, zone):
    return " ".join(text_of(span for span in post.spans if span.zone is zone).split())


def umbria_post(number, text):
    return (
        f'<div class="mensaje" id="msj{number}"><div class="pj">PJ{number}</div><div class="texto">{text}</div></div>'
    )


@pytest.mark.parametrize("engine", ["phpbb", "mybb", "smf"])
def test_each_engine_gives_the_same_posts(engine):
    member, guest = read_page(saved(engine), load_profile(engine))

    assert (member.id, member.author, member.author_id, member.queued) == (41, "Íñigo", "2", False)
    assert in_zone(member, Zone.PROSE) == "—Subo yo. [tirada 1d20 :D]"
    assert in_zone(member, Zone.QUOTE) == "[paso]"
    assert in_zone(member, Zone.CODE) == "[fin]"
    assert [span.text for span in member.spans if span.bold] == ["—Subo yo."]
    assert (guest.id, guest.author, guest.author_id, guest.queued) == (44, "Íñigo", None, True)


def test_a_saved_page_links_its_posts_by_its_own_address():
    assert read_page(saved("phpbb"), load_profile("phpbb"))[0].url == "https://foro.example/rol/viewtopic.php?p=41#p41"


def test_umbria_has_notes_private_posts_and_no_accounts():
    open_post, private, nameless = read_page(saved("umbria"), load_profile("umbria"), SCENE)

    assert (open_post.author, open_post.author_id, open_post.url) == ("Yunque", None, f"{SCENE}#msj9001")
    assert in_zone(open_post, Zone.PROSE) == "—Subo yo."
    assert in_zone(open_post, Zone.NOTES) == "[tirada 1d20]"
    assert (private.author, private.private, in_zone(private, Zone.NOTES)) == ("Centella", True, "[ficha]")
    assert (nameless.author, nameless.private) == ("", False)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (login_form().content, "it is a login form"),
        (html('<div id="message"><p>El tema no existe.</p></div>'), "an error or a notice.*El tema no existe"),
        (html('<form id="challenge-form"></form>'), "a challenge page"),
        (html('<div class="cf-turnstile"></div>'), "a challenge page"),
        (html('<div class="post" id="pr3"></div><textarea name="message"></textarea>'), "for writing.*pbp learn"),
        (saved("phpbb").replace(b'id="p4', b'id="entry4'), r"theme has changed.*post\.each, 'div\.post"),
        (saved("phpbb").replace(b'"content"', b'"text"'), r"post\.body, .* matches nothing in post 41"),
        (
            saved("phpbb").replace(b'<dt><a class="username', b'<dd><a class="'),
            r"post\.author, .* matches nothing in post 41",
        ),
        (saved("phpbb").replace(b'"p41"', b'"pinned"'), "does not end in a post's number"),
        (saved("phpbb").partition(b'<div id="p44"')[0], "cut short"),
        (b"", "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_is_no_thread_says_what_it_is(content, said):
    with pytest.raises(ForumError, match=said) as raised:
        read_page(content, load_profile("phpbb"), f"https://foro.example/viewtopic.php?t=7&sid={SESSION}")
    assert SESSION not in str(raised.value)


def test_what_a_player_writes_is_not_the_forums_own():
    forged = phpbb_next("viewtopic.php?t=7") + '<a href="?mode=logout">x</a><p class="post-notice unapproved">x</p>'
    page = Page(html(phpbb_post(1, forged)), load_profile("phpbb"))

    assert (page.next_url, page.logged_out, page.posts[0].queued) == (None, True, False)


def test_a_pasted_post_is_a_quote():
    [post] = read_page(html(umbria_post(8, umbria_post(5, "[paso]") + "mío")), load_profile("umbria"))
    assert (post.author, in_zone(post, Zone.PROSE), in_zone(post, Zone.QUOTE)) == ("PJ8", "mío", "PJ5 [paso]")


def test_a_later_post_inside_a_posts_text_is_reported():
    with pytest.raises(Blocked, match="post 8 takes in another post"):
        read_page(html(umbria_post(8, umbria_post(99, "[paso]"))), load_profile("umbria"))


@pytest.mark.parametrize(
    ("engine", "sign"),
    [
        ("phpbb", '<a href="./posting.php?mode=reply&amp;t=3"><span>Cerrado</span> <i class="icon fa-lock"></i></a>'),
        ("mybb", '<a href="newreply.php?tid=3" class="button closed_button"><span>Tema cerrado</span></a>'),
        ("smf", '<h2 class="display_title"><span>El faro</span> <span class="main_icons lock"></span></h2>'),
    ],
)
def test_a_lock_is_seen_on_the_page_and_not_in_a_post(engine, sign):
    pages = [saved(engine).replace(old, old + sign.encode(), 1) for old in (b"<body>", b"Subo yo.")]
    assert [Page(page, load_profile(engine)).shows_lock for page in pages] == [True, False]


@pytest.mark.parametrize(
    "missed",
    [
        phpbb_post(12).replace('"post" id="p12"', '"destacado" id="entrada12"'),
        '<div id="p12"><p>Texto.</p></div>',
        phpbb_post(12).replace('"post" id="p12"', '"destacado"'),
        phpbb_post(12).replace('"post" id="p12"', '"x" id="mensaje-12"').replace("m?u=3", ""),
    ],
    ids=["another class", "other insides", "a member and no number", "a number and a guest"],
)
def test_a_post_that_each_misses_among_others_is_reported(missed):
    with pytest.raises(Blocked, match=r"looks like a post \(“Texto.”\)"):
        read_page(html(phpbb_post(11, "Uno") + missed + phpbb_post(13, "Tres")), load_profile("phpbb"))


@pytest.mark.parametrize(
    "other",
    [
        '<div class="post has-profile"><dl class="postprofile"><dt><strong>Publicidad</strong></dt></dl>'
        '<div class="content">Compre.</div></div>',
        '<div class="panel" id="encuesta1"><div class="content"><p class="author">Vota</p></div></div>',
        '<div id="p11">Un enlace al mensaje</div>',
        '<form><div class="content">Han votado: <a class="username" href="m?u=5">Ana</a></div></form>',
        '<aside><div id="bloque-12"><div class="content"><a class="username" href="m?u=5">Ana</a></div></div></aside>',
    ],
    ids=["advert", "poll", "a post's second row", "a poll's voters", "who is online"],
)
def test_what_is_no_post_stops_nothing(other):
    assert Page(html(phpbb_post(11) + other), load_profile("phpbb")).ids == [11]


def test_two_posts_with_one_number_are_reported():
    with pytest.raises(Blocked, match="two different posts as number 11"):
        read_page(html(phpbb_post(11, "Uno") + phpbb_post(11, "Dos")), load_profile("phpbb"))


def test_posts_stay_in_page_order_and_the_first_that_is_shown_opens_the_page():
    deleted = phpbb_post(10).replace('"post"', '"post deleted"')
    page = Page(html(deleted + phpbb_post(13) + phpbb_post(11)), load_profile("phpbb"))

    assert page.ids == [10, 13, 11]
    assert [(post.id, post.opens_page) for post in page.posts] == [(13, True), (11, False)]


@pytest.mark.parametrize("sign", ['<a href="#m5">#1</a>', '<link rel="canonical" href="viewtopic.php?t=7">'])
def test_a_thread_with_a_login_box_is_not_a_login_form(sign):
    content = login_form(f'{sign}<article id="m5">Hola</article>').content
    with pytest.raises(ForumError, match="it is a page of posts in a theme that the profile does not fit"):
        read_page(content, load_profile("phpbb"), "https://foro.example/viewtopic.php?t=7")


def test_a_long_page_with_a_login_box_is_not_a_login_form():
    page = Page(login_form("<p>Un tema del índice.</p>" * 200).content, load_profile("phpbb"))
    assert page.kind.key == "page.other"
