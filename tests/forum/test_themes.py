"""The built-in profiles on other themes than the default ones, and the keys that such themes need."""

import pytest

from pbp_assistant.forum.base import Blocked
from pbp_assistant.forum.page import Page, read_page
from pbp_assistant.forum.profile import Profile, load_profile, recognise
from pbp_assistant.posts.spans import Zone
from tests.forum.mock_board import ROOT, html, phpbb_post
from tests.forum.test_page import in_zone

QUOTED = "<blockquote><cite>Marta</cite>[paso]</blockquote>Subo."
MEMBER = "memberlist.php?mode=viewprofile&amp;u=2"
SMF_NAME = '<a href="index.php?action=profile;u=2" title="Ver perfil">Íñigo</a>'
MYBB_NAME = '<span class="largetext"><a href="member.php?action=profile&amp;uid=2">Íñigo</a></span>'
THEMES = {
    "phpbb 3.0": f"""<div id="p41" class="post"><div class="postbody">
        <p class="author">por <strong><a href="{MEMBER}">Íñigo</a></strong></p><div class="content">{QUOTED}</div></div>
        <dl class="postprofile"><dt><a href="{MEMBER}"><img alt="Avatar"></a></dt></dl></div>""",
    "phpbb with the name only beside the avatar": f"""<div id="p41" class="post"><div class="content">{QUOTED}</div>
        <dl class="postprofile"><dt><a href="x"><img alt="Avatar"></a><a href="{MEMBER}">Íñigo</a></dt></dl></div>""",
    "phpbb with the number on an anchor": f"""<div class="post has-profile"><a name="p41"></a>
        <dl class="postprofile"><a class="username" href="/inigo-u2.html">Íñigo</a></dl>
        <div class="content">{QUOTED}</div></div>""",
    "phpbb with names for addresses": f"""<div id="p41" class="post"><dl class="postprofile">
        <dt><a class="username" href="/member/inigo-u9/">Íñigo</a></dt>
        <dd class="profile-posts"><a href="search.php?author_id=2">7</a></dd></dl>
        <div class="content">{QUOTED}</div></div>""",
    "phpbb with classes of its own": f"""<div id="p41"><div class="ficha">
        <a class="username" href="/miembro2/">Íñigo</a><div class="content">{QUOTED}</div></div></div>""",
    "phpbb subsilver2": f"""<table class="tablebg"><tr><td><a name="p41"></a><b class="postauthor">Íñigo</b></td></tr>
        <tr><td><div class="postbody"><div class="quotetitle">Marta</div>
        <div class="quotecontent">[paso]</div>Subo.</div>
        <div class="postbody">[fin] <a href="memberlist.php?mode=viewprofile&amp;u=9">firma</a></div></td></tr>
        <tr><td><div class="gensmall"><a href="{MEMBER}"><img></a></div></td></tr></table>""",
    "mybb 1.6": f"""<table id="post_41"><tr><td>{MYBB_NAME}</td><td><div id="pid_41">{QUOTED}</div>
        <div id="post_meta_41">IP</div></td></tr></table>""",
    "mybb with names for addresses": f"""<div class="ficha" id="post_41">
        <div class="author_information"><a href="User-Inigo">Íñigo</a></div><div id="pid_41">{QUOTED}</div>
        <div class="author_buttons"><a href="search.php?action=finduser&amp;uid=2">Buscar</a></div></div>""",
    "smf 2.0": f"""<form id="quickModForm"><div class="windowbg2"><div class="poster"><h4>{SMF_NAME}</h4></div>
        <div class="inner" id="msg_41"><div class="quoteheader">Marta</div>{QUOTED}</div></div></form>""",
    "smf with no column for the author": f"""<form id="quickModForm"><div class="windowbg">{SMF_NAME}, ayer
        <div class="inner" id="msg_41">{QUOTED}</div></div></form>""",
    "smf 1.1": f"""<form id="quickModForm"><table><tr><td class="windowbg"><table><tr>
        <td rowspan="2"><b>{SMF_NAME}</b></td><td><div id="subject_41">El faro</div>
        <div class="post"><div class="quoteheader">Marta</div><div class="quote">[paso]</div>Subo.</div></td>
        </tr></table></td></tr></table></form>""",
}


def own_profile(patterns=r"t(?P<thread>\d+)", **post):
    parts = {"each": "article", "author": "b", "body": ".texto", **post}
    return Profile(markup="bbcode", addresses={"patterns": patterns, "first": "t{thread}"}, post=parts)


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_gives_the_same_post(theme):
    [post] = read_page(html(THEMES[theme]), load_profile(theme.split()[0]))

    assert (post.id, post.author, post.author_id) == (41, "Íñigo", "2")
    assert (in_zone(post, Zone.PROSE), in_zone(post, Zone.QUOTE)) == ("Subo.", "[paso]")


def test_a_spoiler_that_borrows_a_quotes_classes_is_the_authors_own():
    spoiler = '<div class="quotetitle"><input type="button"></div><div class="quotecontent">[paso]</div>'
    [post] = read_page(html(phpbb_post(1, spoiler)), load_profile("phpbb"))
    assert in_zone(post, Zone.PROSE) == "[paso]"


def test_a_nameless_post_is_by_the_author_above_only_where_the_theme_means_that():
    nameless = '<div class="post has-profile" id="p_12"><div class="content">Más.</div>{}</div>'
    nameless = nameless.format('<div class="notice">Editado por <a class="username" href="m?u=1">DJ</a></div>')
    posts = read_page(html(phpbb_post(11) + nameless), load_profile("phpbb"))

    assert [(post.author, post.author_id) for post in posts] == [("Marta", "3")] * 2
    for content in (nameless, phpbb_post(11) + nameless.replace("p_12", "p12")):
        with pytest.raises(Blocked, match=r"post\.author, .* matches nothing in post 12"):
            read_page(html(content), load_profile("phpbb"))


@pytest.mark.parametrize(
    ("engine", "pager"),
    [
        ("phpbb", '<a href="1">1</a><strong>2</strong><span class="page-sep">, </span><a href="3">3</a>'),
        ("smf", '<link rel="next" href="?prev_next=next">[<strong>2</strong>] <a class="navPages" href="3">3</a>'),
        ("smf", '<b> ... </b><a class="navPages" href="1">1</a> [<b>2</b>] <a class="navPages" href="3">3</a>'),
    ],
)
def test_older_versions_lead_to_the_next_page(engine, pager):
    assert Page(html(pager), load_profile(engine)).next_url == "3"


@pytest.mark.parametrize(
    "path", ["el-faro-t7.html", "partidas-f3/el-faro-t7-15.html", "faro-t7-s10.html", "topic7.html"]
)
def test_phpbbs_rewritten_addresses_name_their_thread(path):
    address = load_profile(recognise(ROOT + path)).locate(ROOT + path)
    assert address.url("viewtopic.php?t={thread}") == f"{ROOT}viewtopic.php?t=7"


def test_numbers_come_from_attributes_but_never_from_a_posts_text():
    profile = own_profile(
        id={"attribute": "class", "pattern": r"m--(\d+)"},
        account={"element": "[data-id]", "attribute": "data-id"},
        skip=".m--0",
    )
    post = '<article class="m--{} par"><p class="texto"><i data-id="1">Hola</i></p><b{}>Ana</b></article>'
    content = post.format(5, ' data-id="8"') + post.format(0, "") + post.format(6, "")

    assert [(post.id, post.author_id) for post in read_page(html(content), profile)] == [(5, "8"), (6, None)]


def test_a_text_may_be_a_blockquote_and_hold_its_signature():
    text = "[paso]<br>___<br>[fin]<br>___<br><i>[firma]</i> más"
    content = f'<article id="m5"><b>Ana</b><blockquote class="texto">{text}</blockquote></article>'
    [post] = read_page(html(content), own_profile(signature="_{3}"))
    assert in_zone(post, Zone.PROSE) == "[paso] ___ [fin]"


@pytest.mark.parametrize(
    ("here", "following", "last"), [("t7", "t7p15", "t7p120"), ("t7p15", "t7p30", "t7p120"), ("t7p120", None, None)]
)
def test_offsets_lead_on_through_this_thread_alone(here, following, last):
    links = ("t7p120", "t7p30#9", "t7", "t7p15", "t8p900", "https://otro.example/rol/t7p900")
    content = "".join(f'<a href="{link}">x</a>' for link in links)
    content += '<article id="m5"><b>Ana</b><p class="texto"><a href="t7p999">x</a></p></article>'
    page = Page(html(content), own_profile(r"t(?P<thread>\d+)(p(?P<offset>\d+))?"), ROOT + here)

    assert (page.next_url, page.last_url) == (following and ROOT + following, last and ROOT + last)


def test_a_post_may_go_on_in_the_next_row():
    first, second = '<tr id="m{}"><td><b>Ana</b><p class="texto">Hola</p></td></tr>', '<tr><td><i id="u8"></td></tr>'
    content = f"<table>{first.format(5)}{first.format(6)}{second}</table>"
    profile = own_profile(each="tr[id]", continues="tr", account={"element": "i"})

    assert [(post.id, post.author_id) for post in read_page(html(content), profile)] == [(5, None), (6, "8")]


@pytest.mark.parametrize(
    "date", ['<a href="ana">Hoy</a> 2027-01-04', '<a href="#m5">2027-01-04</a>', '<i title="2027-01-04">Hoy</i>', ""]
)
def test_a_date_is_found_however_it_is_shown(date):
    content = f'<article id="m5"><b>Ana</b><h3 title="2027-01-04">{date}</h3><p class="texto">Hola</p></article>'
    assert read_page(html(content), own_profile(date="h3"))[0].date == "2027-01-04"


@pytest.mark.parametrize("each", ["table > tr", "table.hilo>tr[id]", "table > tbody > tr", "li, table > tr"])
def test_a_row_is_selected_with_or_without_the_tbody_that_a_browser_adds(each):
    content = '<table class="hilo"><tr id="m5"><td><b>Ana</b><p class="texto">Hola</p></td></tr></table>'
    assert [post.id for post in read_page(html(content), own_profile(each=each))] == [5]
