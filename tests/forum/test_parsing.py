import codecs
from email.message import EmailMessage

import pytest

from pbp_assistant.forum.forms import fill_form, find_form
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.posts.spans import Span, Zone, text_of
from tests.forum.mock_board import html, phpbb_next, phpbb_post

PHPBB = load_profile("phpbb")
TEXT = "Añoró [tirada 1d20–1]"


def declaring(charset, text=TEXT):
    return f'<html><meta charset="{charset}">{phpbb_post(1, text).replace("Marta", "Óscar")}</html>'


def web_archive(page):
    archive = EmailMessage()
    archive["From"] = "<Saved by Blink>"
    archive.add_related(page.encode(), "text", "html", cte="quoted-printable")
    archive.add_related(b"GIF89a", "image", "gif")
    return archive.as_bytes()


@pytest.mark.parametrize(
    ("content", "header"),
    [
        pytest.param(declaring("utf-8").encode().replace(b"</html", b"\xe9</html"), None, id="a stray byte"),
        pytest.param(declaring("ISO-8859-1").encode("cp1252"), None, id="Latin-1 by its label"),
        pytest.param(declaring("utf-8").encode("cp1252"), "iso-8859-1", id="the header before the label"),
        pytest.param(declaring("utf-8").encode(), "nonsense", id="an unknown header"),
        pytest.param(declaring("").encode(), None, id="unlabelled UTF-8"),
        pytest.param(declaring("").encode("cp1252"), None, id="unlabelled Latin-1"),
        pytest.param(codecs.BOM_UTF8 + declaring("iso-8859-1").encode(), None, id="saved again with a BOM"),
        pytest.param(declaring("utf-8").encode("utf-16"), None, id="saved again as UTF-16"),
        pytest.param(web_archive(declaring("utf-8")), None, id="saved on a phone"),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(content, header):
    [post] = Page(content, PHPBB, charset=header).posts
    assert (post.author, text_of(post.spans).strip()) == ("Óscar", TEXT)


@pytest.mark.parametrize(
    ("label", "encoding", "sent"),
    [
        ("iso-8859-1", "cp1252", b"m=%F1%96%26%239644%3B"),
        ("utf-8", "utf-8", b"m=%C3%B1%E2%80%93%E2%96%AC"),
        ("utf-16", "utf-16", b"m=%C3%B1%E2%80%93%E2%96%AC"),
    ],
)
def test_a_form_is_sent_in_its_pages_encoding(label, encoding, sent):
    page = Page(f'<html><meta charset="{label}"><form><input name="m"></form></html>'.encode(encoding), PHPBB)
    assert fill_form(page, find_form(page, "m"), {"m": "ñ–▬"}).body == sent


def test_a_form_that_opens_between_a_table_and_its_rows_has_their_fields():
    page = Page(html('<table><form><tr><td><input name="a" value="1"><input name="m"></td></tr></form></table>'), PHPBB)
    assert fill_form(page, find_form(page, "m"), {"m": "2"}).body == b"a=1&m=2"


@pytest.mark.parametrize(
    "markup",
    [
        *("<div>", "<table><tr><td>", "<s>", "<b><i>", "<code>", '<a href="x">', "<blockquote>", "</td></dl>"),
        *('<iframe src="x"/>', "<textarea/>", "<table><tr><td></div></td></tr></table>"),
        *('<iframe src="x">', "<textarea>", "<title>", "<xmp>", "<marquee>", "<object>", "<select>", "<table><s>"),
        *('<font style="text-decoration: line-through">', "<table><div><s></table>", "<u style='font-weight: bold'>"),
        "<script>$('<script/>'); '</div>'</script>",
    ],
)
def test_one_posts_broken_markup_changes_no_other_and_hides_no_link(markup):
    content = phpbb_post(1, f"{markup}uno") + phpbb_post(2, "dos") + phpbb_post(3, f"{markup}tres")
    page = Page(html(content + phpbb_next("siguiente")), PHPBB)

    assert [text_of(post.spans).strip() for post in page.posts] == ["uno", "dos", "tres"]
    assert page.posts[1].spans == (Span("\ndos\n", False, False, Zone.PROSE),)
    assert page.next_url == "siguiente"


def test_markup_may_nest_deeper_than_python_recurses():
    posts = Page(html(phpbb_post(1, "<span>" * 1500) + phpbb_post(2)), PHPBB).posts
    assert [post.id for post in posts] == [1, 2]


@pytest.mark.parametrize("name", ["iframe", "textarea", "style", "template"])
def test_an_element_left_open_swallows_no_post_on_its_way_to_a_later_one(name):
    content = phpbb_post(1, f"<{name}>") + phpbb_post(2, "dos") + phpbb_post(3, f"<{name}></{name}>tres")
    assert [text_of(post.spans).strip() for post in Page(html(content), PHPBB).posts] == ["", "dos", "tres"]


@pytest.mark.parametrize(
    "markup",
    [
        "<blockquote>{}a</blockquote></div>",
        "<ul><li>{}a</li><li>b</div></li></ul>",
        "<ol><li>{}a</li></ol> b</div>",
        "{}<ul><li>a</div></li></ul>",
    ],
)
def test_bbcode_closed_in_the_wrong_order_loses_no_later_tag(markup):
    text = markup.format('<div style="text-align: center;" class="mycode_align">') + " [paso]"
    [post] = Page(html(phpbb_post(1, text)), PHPBB).posts
    assert (post.spans[-1].text.split()[-1], post.spans[-1].zone) == ("[paso]", Zone.PROSE)
