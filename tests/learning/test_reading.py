"""Learning a profile from a page, through the command."""

from email.message import EmailMessage
from pathlib import Path
from urllib.parse import parse_qs

import httpx
import pytest
from typer.testing import CliRunner

from pbp_assistant.cli import app
from pbp_assistant.errors import InputError
from pbp_assistant.forum.base import Blocked, ForumError
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from pbp_assistant.learning.reading import visit
from pbp_assistant.learning.reading.addresses import shape_of
from pbp_assistant.learning.reading.draft import Draft
from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.spans import text_of
from tests.forum.loopback import Server, receive, wire
from tests.learning.skins import TABLE, cards, document, foroactivo_skin, two_rows

URL = "https://foro.example.org/tema/12-la-cripta"
EXAMPLE = ("--author", "iñigo nunez", "--words", "brand despacio ENCIENDE")
READ = [
    (41, "DJ", "2", []),
    (44, "Íñigo Núñez", "7", ["[tirada 1d20]"]),
    (47, "Marta", "9", ["[tirada 1d6]"]),
    (52, "Íñigo Núñez", "7", []),
]
REPLY_IN_A_TREE = '<div><span class="quien">Óscar</span><div class="cuerpo">Salto</div></div>'


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pbp_learn(*arguments, typed=None):
    return CliRunner().invoke(app, ["learn", *arguments], input=typed, catch_exceptions=False).output


def learn(html, url=URL, *more):
    Path("page.html").write_text(html, encoding="utf-8")
    said = pbp_learn("page.html", "--url", url, "-o", "mine.yaml", *EXAMPLE, *more)
    return load_profile("mine.yaml"), said


def seen(posts):
    return [(p.id, p.author, p.author_id, [bracket.typed for bracket in find_brackets(p.spans)]) for p in posts]


@pytest.mark.parametrize(
    ("posts", "url"),
    [(cards(), URL), (two_rows(), "https://foro.example.org/viewtopic.php?t=12")],
    ids=["cards", "two rows"],
)
def test_an_unknown_engine_is_read_without_its_quotes_and_signatures(posts, url):
    profile, said = learn(document(posts), url)
    read = Page(document(posts).encode(), profile, url).posts
    assert seen(read) == READ
    assert all("2026" in post.date and "2026" not in text_of(post.spans) for post in read)
    assert (profile.extend, profile.reply) == (None, None)
    assert "Mensaje 44 · Íñigo Núñez (cuenta 7)" in said
    assert "profile: mine.yaml\n      relay: yes" in said


@pytest.mark.parametrize("menu", ['<a href="/login">Entrar</a>', ""])
def test_a_skin_of_a_known_engine_keeps_its_forms_and_what_is_outside_a_players_frame(menu):
    url, html = "https://rol.example.org/t12-la-cripta", document(foroactivo_skin(), menu)
    profile, _ = learn(html, url)
    read = Page(html.encode(), profile, url).posts
    assert seen(read) == READ
    assert text_of(read[0].spans).strip().endswith("Fuera del marco.")
    assert (profile.login, profile.reply) == (load_profile("foroactivo").login, load_profile("foroactivo").reply)


@pytest.mark.parametrize(
    "pager",
    [
        '<a class="n" href="?tid=12&page=2">2</a> <a class="flecha" href="?tid=12&page=2">Más</a>',
        '<span class="hojas"><b>1</b> <a href="?tid=12&page=2">2</a> <a href="?tid=12&page=9">9</a></span>',
    ],
)
def test_a_skins_own_link_to_the_next_page_is_learnt(pager):
    url = "https://rol.example.org/showthread.php?tid=12"
    profile, _ = learn(document(cards(), f'<a href="member.php?action=login">Entrar</a><p>{pager}</p>'), url)
    assert (profile.extend, profile.pages_by_offset) == ("mybb", False)
    later = document(cards(), pager.replace("page=2", "page=3"))
    assert Page(later.encode(), profile, f"{url}&page=2").next_url == f"{url}&page=3"


def test_a_phones_saved_page_gives_its_own_address_and_the_example_is_asked_for():
    archive = EmailMessage()
    archive["From"], archive["Snapshot-Content-Location"] = "<Saved by Blink>", URL
    archive.add_related(document(cards()), subtype="html", cte="quoted-printable")
    Path("hilo.mhtml").write_bytes(bytes(archive))
    said = pbp_learn("hilo.mhtml", "--language", "en", typed="marta\nvoy detras\n")
    assert f"- {URL}" in said
    assert seen(Page(document(cards()).encode(), load_profile("foro-example-org.yaml")).posts) == READ


def test_a_posts_number_is_not_taken_for_an_account_where_nobody_posts_twice():
    html = document(cards(TABLE[:3]))
    for number, _, account, _ in TABLE[:3]:
        html = html.replace(f'href="/gente.php?u={account}"', f'id="userpop_{number}"')
    assert not learn(html)[0].shows_accounts


def test_a_guest_is_not_named_after_another_link():
    posts = cards().replace('span class="quien"', 'span class="nombre"').replace("<header>", '<header class="cabeza">')
    posts = posts.replace('<a href="/gente.php?u=9">Marta</a>', "Marta")
    html = document(posts.replace("<time", '<span><a href="/premios">Premios</a></span><time'))
    assert [post.author for post in Page(html.encode(), learn(html)[0]).posts] == [row[1] for row in TABLE]


def closing_with(*boxes):
    """The posts of TABLE in a wrapper, each closed by its box, if it has one."""
    html = document(cards()).replace('class="cuerpo">', 'class="cuerpo"><div>')
    for box in boxes:
        ending = f'<div class="pie">{box}</div></div>' if box else "</div>"
        html = html.replace('<div class="firma-usuario">Suerte [tirada 1d100]</div>', ending, 1)
    return html


def test_a_signature_is_known_by_repeating_and_a_box_of_dice_is_not_taken_for_one():
    signed = closing_with(*["", "Por el rey [tirada 1d100]"] * 2)
    assert seen(Page(signed.encode(), learn(signed)[0]).posts) == READ
    dice = closing_with(*["", "Ataque: [tirada 1d8]"] * 2)
    assert seen(Page(dice.encode(), learn(dice, URL, "--force")[0]).posts)[-1][-1] == ["[tirada 1d8]"]


def test_a_signature_that_shows_once_is_left_out_by_its_words():
    html = closing_with("", "", "Por el rey [tirada 1d100]", "")
    with pytest.raises(InputError, match="nada separa la firma"):
        learn(html, URL, "--signature", "Abro la puerta")
    profile, said = learn(html, URL, "--signature", "por el rey")
    assert seen(Page(html.encode(), profile).posts) == READ
    assert "1d100" not in said


def test_an_address_stays_text_in_the_profile():
    links = f'<b>1</b><a href="//%5Bx/">2</a> <a href="?t=13&page={"9" * 5000}">3</a>'
    profile, _ = learn(document(cards(), links), "https://foro.example.org/ver.php?t=12&v={x}&a²=3")
    assert profile.addresses.first == "ver.php?t={thread}&v=%7Bx%7D"


def test_a_skin_that_draws_quotes_its_own_way_does_not_roll_them():
    url, menu = "https://rol.example.org/showthread.php?tid=12", '<a href="member.php?action=login">Entrar</a>'
    html = document(cards(quote='<div class="cita">{}</div>'), menu)
    assert seen(Page(html.encode(), learn(html, url)[0]).posts) == READ
    assert "Cómo son las citas" in learn(document(cards(quote=""), menu), url, "--force")[1]


def test_a_box_named_as_a_quote_is_one_though_none_was_seen():
    profile, _ = learn(document(cards(quote="")))
    assert seen(Page(document(cards(quote='<div class="bbQuoteBox">{}</div>')).encode(), profile).posts) == READ


def test_a_profile_is_replaced_only_by_force():
    Path("mine.yaml").write_text("extend: smf")
    with pytest.raises(InputError, match="--force"):
        learn(document(cards()))
    assert Path("mine.yaml").read_text() == "extend: smf"
    assert learn(document(cards()), URL, "--force")[0].extend is None


def test_an_opening_post_in_a_wrapper_of_its_own_is_read():
    html = document(cards(TABLE[:1]).replace("article", "section").replace('"m-', '"tema-') + cards(TABLE[1:]))
    assert seen(Page(html.encode(), learn(html)[0]).posts) == READ


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        (document(cards()).replace("Brand", "Grom"), "no están en esta página"),
        (document(cards()).replace("Núñez", "Núñez II"), "¿Querías decir «Íñigo Núñez II»?"),
        (document(cards(TABLE[1:2])), "dos mensajes o más"),
        (document(cards(TABLE[::-1])), "del más antiguo al más nuevo"),
        (document(cards()).replace(' id="m-', ' title="').replace("/post/", "/#x"), "número propio"),
        (document(cards() + '<article id="m-60"><b>Óscar</b> Salto [tirada 1d8]</article>'), "Salto"),
        (document(cards(), '<div class="pager"><a href="javascript:go(2)">2</a></div>'), "varias páginas"),
        (document(cards(), '<b>1</b>, <a href="/otra/12/2">2</a>'), "varias páginas"),
        (document(cards().replace("</article>", f"{REPLY_IN_A_TREE}</article>", 1)), "Salto"),
        (
            document(two_rows().replace('class="name"><a name="47"></a><b>Marta</b>', '><a name="47"></a>')),
            "se saltaría",
        ),
        ("%PDF-1.7", "no es una página web"),
    ],
    ids=[
        "words",
        "name",
        "one post",
        "newest first",
        "no numbers",
        "odd post",
        "pager by script",
        "pager by another address",
        "tree",
        "guest",
        "no page",
    ],
)
def test_what_cannot_be_read_whole_is_refused_and_nothing_is_written(html, reason):
    with pytest.raises(InputError) as refusal:
        learn(html)
    assert reason in str(refusal.value)
    assert not Path("mine.yaml").exists()


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("tema/12-la-cripta", "tema/12-la-cripta?page={}"),
        ("tema/12", "tema/12-la-cripta?hoja={}"),
        ("ver.php?t=12", "ver.php?t=12&amp;start={}0"),
        ("threads/cripta-2.12/", "threads/cripta-2.12/page-{}"),
        ("discussion/12/cripta", "discussion/12/cripta/p{}"),
        ("rol/12-cripta.html", "rol/12-cripta-page{}.html"),
    ],
)
def test_paging_is_learnt_even_from_the_last_page(first, later):
    pages = [f"https://foro.example.org/{path}" for path in (first, later.format(2), later.format(3))]
    html = document(cards(), "".join(f'<a href="{url}">{n}</a>' for n, url in enumerate(pages, 1)))
    pages = [url.replace("&amp;", "&") for url in pages]
    profile, _ = learn(html, pages[2])
    assert [Page(html.encode(), profile, url).next_url for url in pages] == [*pages[1:], None]
    assert profile.locate(pages[2]).url(profile.addresses.first).startswith(pages[0])


@pytest.mark.parametrize(
    ("numbers", "url"), [((1, 2, 3, 4), URL), ((1, 2, 5, 6), URL), ((11, 12, 13, 14), f"{URL}?page=2")]
)
def test_numbers_that_may_restart_in_each_thread_are_refused(numbers, url):
    rows = [(number, *row[1:]) for number, row in zip(numbers, TABLE, strict=True)]
    with pytest.raises(InputError, match="su puesto en el hilo"):
        learn(document(cards(rows)), url)


def test_a_thread_of_one_page_gets_the_usual_paging_and_a_warning():
    profile, said = learn(document(cards(), '<link rel="next" href="?view=next">'))
    later = document(cards(), '<a href="?page=1">1</a> <a href="?page=2">2</a>')
    assert Page(later.encode(), profile, URL).next_url == f"{URL}?page=2"
    assert "Cómo se pasa de página" in said
    assert profile.page.next is None
    marked = document(cards(), '<a rel="next" href="?hoja=2">Más</a>')
    assert Page(marked.encode(), learn(document(cards()), URL, "--force")[0], URL).next_url == f"{URL}?hoja=2"


@pytest.mark.parametrize(
    ("around", "sign"),
    [
        ('<b>1</b>, <a href="?hoja=2">2</a>', "1 2"),
        ('<a href="?hoja=1">1</a> <a href="?hoja=2">2</a>', "1 2"),
        ('[1] <a href="/hojas/12/b"><span>2</span></a>', "1 2"),
        ('<p class="pager"><button class="active">1</button><button>2</button></p>', "1 2"),
        ('<a href="?desde=53">Siguiente »</a>', "Siguiente »"),
        ("Página <b>1</b> de <b>2</b>", "Página 1 de 2"),
        ("Página <b>1</b> de <b>1</b>", None),
        ('Votos: <b>0</b> <a href="?hoja=1">1</a> <b>2</b>', None),
        ('<a href="?view=next">Siguiente</a> <a href="/tema/13">Siguiente</a>', None),
        ('<p class="pager">1 <a href="/tema/120-otro?hoja=2">2</a></p>', None),
        ('<td>1</td><td><a href="/calendario?dia=2">2</a></td>', None),
        ('<a href="/votar/12?nota=1">1</a> <a href="/votar/12?nota=2">2</a>', None),
    ],
)
def test_a_pager_that_the_profile_does_not_know_is_told_from_other_numbers(around, sign):
    posts = cards().replace("Abro la puerta.", "Página 1 de 3 del diario.")
    assert Page(document(posts, around).encode(), learn(document(cards()))[0], URL).unfollowed_pager == sign


def test_a_thread_that_grows_a_pager_which_was_never_seen_is_a_fault():
    profile, _ = learn(document(cards()))
    grown = httpx.Response(200, html=document(cards(), '<b>1</b> <a href="?hoja=2">2</a>'))

    def board(connection):
        receive(connection)
        connection.sendall(wire(grown))

    with Server(board) as server:
        url = f"http://{server.address}/tema/12"
        with Site(profile, url, None, None) as site, pytest.raises(Blocked, match="cannot turn the page"):
            site.thread(url).read([47, 52])


@pytest.mark.parametrize(
    ("one", "other", "thread"),
    [
        ("foro/showthread.php?s=ab12&t=12&page=3", "foro/showthread.php?t=7", "7"),
        ("index.php?showtopic=12", "index.php?showtopic=7", "7"),
        ("topic/12/año-1999", "topic/7/otra", "7"),
        ("t/la-cripta/12", "t/otra-cosa/7", "7"),
        ("forum/rol/la-cripta-1200/", "forum/otros/2-torres-7/", "7"),
        ("index.php?thread/12-cripta/", "index.php?thread/7-otra/", "7"),
        ("tema/la-cripta", "tema/otra", "otra"),
    ],
)
def test_one_address_gives_those_of_the_other_threads(one, other, thread):
    shape = shape_of(f"https://example.org/{one}", "")
    addresses = {"patterns": list(shape.patterns), "first": shape.first}
    profile = Draft({"extend": "smf", "addresses": addresses}).load()
    address = profile.locate(f"https://example.org/{other}")
    assert (address.thread_id, address.url(shape.first)) == (thread, f"https://example.org/{other}")


class ClosedBoard:
    """Shows its thread, two posts a page, to members alone."""

    LOGIN = '<form method="post"><input name="apodo"><input type="password" name="clave"></form>'
    REPLY = (
        '<form method="post" action="/chat"><textarea name="grito"></textarea></form>'
        '<form method="post"><textarea name="texto"></textarea>'
        '<input type="submit" name="previa" value="Vista previa"><input type="submit" name="ok" value="Enviar"></form>'
    )

    def __init__(self):
        self.replies = []

    def __call__(self, connection):
        head, _, body = receive(connection).partition("\r\n\r\n")
        connection.sendall(wire(self.answer(head.split()[1], "s=ok" in head, parse_qs(body))))

    def answer(self, path, is_member, sent):
        if sent.get("clave") == ["secreto"]:
            return httpx.Response(302, headers={"Location": "/tema/12", "Set-Cookie": "s=ok"})
        if path == "/entrar":
            return httpx.Response(200, html=document(self.LOGIN))
        if not is_member:
            return httpx.Response(302, headers={"Location": "/entrar"})
        if sent:
            self.replies.append(sent)
            return httpx.Response(302, headers={"Location": "/tema/12"})
        menu = '<a href="/salir">Salir</a><a href="/responder/12">Responder</a><a href="/tema/12?page=2">2</a>'
        rows = TABLE[2:] if "page=2" in path else TABLE[:2]
        posts = self.REPLY if "responder" in path else cards(rows, "<blockquote>{}</blockquote>")
        return httpx.Response(200, html=document(posts, menu))


def test_with_the_bots_account_it_finds_the_forms_and_the_thread_can_be_played(monkeypatch):
    monkeypatch.setitem(visit._BLANK, "waits", {})
    board = ClosedBoard()
    with Server(board) as server:
        url = f"http://{server.address}/tema/12"
        with pytest.raises(InputError, match="--bot NOMBRE"):
            pbp_learn(url, *EXAMPLE)
        pbp_learn(url, *EXAMPLE, "--bot", "Dados", "-o", "mine.yaml", typed="secreto\n")
        assert (board.replies, "secreto" in Path("mine.yaml").read_text(encoding="utf-8")) == ([], False)
        with Site(load_profile("mine.yaml"), url, "Dados", "secreto") as site:
            assert seen(site.thread(url).read_all()) == READ
            site.thread(url).reply("Hola")
    assert board.replies == [{"texto": ["Hola"], "ok": ["Enviar"]}]


class LockedBoard(ClosedBoard):
    """It refuses a reply as FlaskBB does, by leading to the thread with a warning that is shown once."""

    def answer(self, path, is_member, sent):
        if self.replies and not sent:
            self.replies.clear()
            return httpx.Response(200, html=document('<div class="alert alert-warning">Tema cerrado.</div>'))
        return super().answer(path, is_member, sent)


def test_with_a_learnt_profile_a_redirect_with_a_warning_is_a_refusal(monkeypatch):
    monkeypatch.setitem(visit._BLANK, "waits", {})
    with Server(LockedBoard()) as server:
        url = f"http://{server.address}/tema/12"
        pbp_learn(url, *EXAMPLE, "--bot", "Dados", "-o", "mine.yaml", typed="secreto\n")
        with Site(load_profile("mine.yaml"), url, "Dados", "secreto") as site:
            thread = site.thread(url)
            with pytest.raises(ForumError, match="Tema cerrado"):
                thread.reply("Hola")
