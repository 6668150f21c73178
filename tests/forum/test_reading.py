"""Paging, on a mocked phpBB with three posts to a page."""

import httpx
import pytest

from pbp_assistant.forum.base import Blocked, ForumError
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.forum.site import Site
from tests.forum.mock_board import ROOT, SESSION, html, login_form, page, phpbb_next, phpbb_post, redirect


class Topic:
    def __init__(self, web):
        self.ids = list(range(10, 90, 10))
        self.when_deleted = lambda: page('<div id="message"><p>No existe.</p></div>', 404)
        self.route = web.get(url__startswith=f"{ROOT}viewtopic.php").mock(side_effect=self.serve)

    def serve(self, request):
        if post := request.url.params.get("p"):
            return self.page_at(self.ids.index(int(post))) if int(post) in self.ids else self.when_deleted()
        return self.page_at(min(int(request.url.params.get("start", 0)), len(self.ids) - 1))

    def page_at(self, offset):
        start = offset - offset % 3
        onwards = phpbb_next(f"./viewtopic.php?t=7&start={start + 3}") if start + 3 < len(self.ids) else ""
        posts = "".join(map(phpbb_post, self.ids[start : start + 3]))
        return page(f'<link rel="canonical" href="{ROOT}viewtopic.php?t=7">{posts}{onwards}')


@pytest.fixture
def topic(web):
    return Topic(web)


@pytest.fixture
def thread(open_thread, topic):
    return open_thread()


def ids(posts):
    return [post.id for post in posts]


def test_with_no_cursor_only_the_last_page_is_read(thread, topic):
    assert (ids(thread.read([])), topic.route.call_count) == ([70, 80], 1)


@pytest.mark.parametrize("cursor", [[60, 70, 80], [70, 80, 85]], ids=["newest post there", "newest post deleted"])
def test_an_idle_poll_is_one_request(thread, topic, cursor):
    assert (ids(thread.read(cursor)), topic.route.call_count) == ([70, 80], 1)


@pytest.mark.parametrize("cursor", [[40, 50], [40, 45], [44, 45]], ids=["none", "the newest", "all"])
@pytest.mark.parametrize("first_page_instead", [False, True])
def test_deleted_cursor_posts_leave_no_gap(thread, topic, cursor, first_page_instead):
    if first_page_instead:
        topic.when_deleted = lambda: topic.page_at(0)
    assert ids(thread.read(cursor)) == [40, 50, 60, 70, 80]


def test_a_deletion_between_two_pages_skips_no_post(thread, topic):
    def delete_after_the_jump(request):
        answer = topic.serve(request)
        if "p" in request.url.params:
            topic.ids.remove(10)
        return answer

    topic.route.side_effect = delete_after_the_jump
    assert ids(thread.read([60])) == [40, 50, 60, 70, 80]


def test_a_post_is_missing_only_when_its_neighbours_prove_it(thread, topic):
    assert ids(thread.reread(45)) == [40, 50, 60]
    topic.route.side_effect = lambda request: topic.page_at(7) if "p" in request.url.params else topic.serve(request)
    assert ids(thread.reread(50)) == [40, 50, 60]


@pytest.mark.parametrize(
    "fault", [httpx.Response(500), httpx.Response(200, content=html(phpbb_post(40))[:-14]), httpx.ReadTimeout("")]
)
def test_a_failed_page_is_never_a_deletion(thread, topic, fault):
    topic.route.side_effect = [fault]
    with pytest.raises(ForumError):
        thread.reread(50)


def test_paging_stops_when_the_forum_starts_over(thread, topic):
    topic.route.side_effect = lambda request: page(phpbb_post(10) + phpbb_next("viewtopic.php?t=7&start=1"))
    assert (ids(thread.read_all()), topic.route.call_count) == ([10], 2)


def test_an_empty_page_at_the_end_is_not_the_end_of_the_thread(thread, topic):
    topic.route.side_effect = lambda request: page() if "9999" in str(request.url) else topic.serve(request)
    assert ids(thread.read([])) == [70, 80]


def test_a_next_link_that_the_profile_misses_is_an_error_not_a_gap(thread, topic):
    topic.route.side_effect = lambda request: httpx.Response(
        200, content=topic.serve(request).content.replace(b'rel="next"', b"")
    )
    with pytest.raises(Blocked, match=r"page\.next, .* matches nothing"):
        thread.read([20])


@pytest.mark.parametrize("link", ["ucp.php?mode=logout", "viewtopic.php?t=8", "//otro.example/viewtopic.php?t=7"])
def test_a_next_link_out_of_the_thread_is_not_followed(thread, topic, link):
    topic.route.side_effect = [page(phpbb_post(10) + phpbb_next(link))]
    with pytest.raises(Blocked):
        thread.read_all()


def test_a_post_moved_to_another_thread_brings_none_of_that_thread(thread, topic):
    topic.when_deleted = lambda: page(f'<link rel="canonical" href="{ROOT}viewtopic.php?t=8">{phpbb_post(45)}')
    assert ids(thread.reread(45)) == [40, 50, 60]


def test_an_account_that_shows_the_newest_first_is_reported(thread, topic):
    topic.ids.reverse()
    with pytest.raises(Blocked, match="oldest first"):
        thread.read([80])


def test_a_link_to_a_post_is_resolved_once_and_its_session_is_not_sent(topic):
    link = f"{ROOT}viewtopic.php?p=50&sid={SESSION}#p50"
    with Site(load_profile("phpbb"), link, None, None) as site:
        thread = site.thread(link)
        assert not topic.route.called
        assert (thread.id, thread.id, topic.route.call_count) == ("7", "7", 1)
        assert (thread.url, ids(thread.page(link))) == (f"{ROOT}viewtopic.php?t=7", [40, 50, 60])
    assert not any(SESSION in str(call.request.url) for call in topic.route.calls)


def test_umbria_logs_in_walks_once_and_then_polls_its_last_page(web):
    scene = "https://umbria.example/partida/el-faro/la-escalera"
    post = '<div class="mensaje" id="msj{}"><div class="pj">Yunque</div><div class="texto">Sube.</div></div>'
    onwards = '<ul class="paginador"><a title="Página siguiente" href="?__Pg=2">›</a></ul>'
    door = login_form().content.replace(b'"password"', b'"CLAVE"').replace(b'"passwrd"', b'"x"')
    web.get("https://umbria.example/").respond(content=door)
    login = web.post("https://umbria.example/entrar").mock(redirect("/front"))
    web.get("https://umbria.example/front").mock(page(menu=""))
    first = web.get(f"{scene}?__Pg=1").mock(page(post.format(5) + onwards, menu=""))
    last = web.get(f"{scene}?__Pg=2").mock(page(post.format(9), menu=""))

    with Site(load_profile("umbria"), scene, "Dados", "x") as site:
        thread = site.thread(scene)
        assert ids(thread.read([5, 9])) == ids(thread.read([5, 9])) == [9]
        assert (login.call_count, first.call_count, last.call_count) == (1, 1, 2)

        # A public scene still shows its posts once the login has expired.
        last.side_effect = [page(post.format(9) + '<input name="CLAVE">', menu=""), page(post.format(9), menu="")]
        assert (ids(thread.read([9])), login.call_count) == ([9], 2)
        with pytest.raises(Blocked, match="relay"):
            thread.reply("Hola")


def test_with_no_link_to_a_post_or_to_the_end_the_pages_between_are_not_read(web):
    post = '<div class="post post--{0}" id="p{0}"><p class="postprofile-name">Marta</p><div class="content"><div>Sube.'
    pager = "".join(f'<a href="/t7p{offset}-el-faro">{offset}</a>' for offset in range(1, 9))

    def serve(request, offset):
        return page(f"{post.format(int(offset or 0) + 1)}</div></div></div>{pager}")

    route = web.get(url__regex=r"/t7(?:p(?P<offset>\d+))?-").mock(side_effect=serve)
    url = "https://faro.foroactivo.example/t7-el-faro"
    with Site(load_profile("foroactivo"), url, None, None, pause=0) as site:
        thread = site.thread(url)
        assert (ids(thread.read([])), route.call_count) == ([9], 2)
        thread.read_all()
        route.reset()
        assert (ids(thread.reread(7)), route.call_count) == ([7], 1)
