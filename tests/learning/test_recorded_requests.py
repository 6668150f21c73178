"""What is made of a recorded post, on pages that were kept and on ones that had to be fetched again."""

import json

import pytest

from pbp_assistant.forum.answer import Answer
from pbp_assistant.forum.page import Page
from pbp_assistant.forum.profile import load_profile
from pbp_assistant.learning.reply.finding import find_post, surroundings
from pbp_assistant.learning.reply.har import Exchange, read_har
from pbp_assistant.learning.reply.places import choices_in
from pbp_assistant.learning.reply.sources import sources_of
from pbp_assistant.learning.reply.tracing import Tracer
from pbp_assistant.learning.reply.writing import write_recording
from tests.forum.mock_board import ROOT, html

URL, PROFILE = f"{ROOT}viewtopic.php?t=7", load_profile("phpbb")
OLD, NEW = "0a1b2c3d4e5f6a7b8c9d", "9d8c7b6a5f4e3d2c1b0a"


def form(**hidden):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{value}">' for name, value in hidden.items())
    return f'<form><textarea name="message"></textarea>{inputs}</form>'


def sent(url="enviar", **keys):
    return Exchange(ROOT + url, "POST", **{"headers": {"referer": URL}, **keys})


def recording_of(*posts, kept=None, fresh=""):
    exchanges = [Exchange(URL, answer=kept and html(kept).decode()), *posts]
    post = find_post(exchanges, "pbpprueba")
    posting = surroundings(exchanges, post, "pbpprueba", PROFILE)
    sources = sources_of(posting, posting.page, PROFILE, lambda _: Page(html(fresh), PROFILE, URL))
    return write_recording(post, Tracer(sources, "pbpprueba", "bbcode", URL, "x", dict, False), "Dados").recording


def test_a_form_that_was_fetched_again_renews_its_tokens_but_not_what_a_script_chose():
    fields = [("message", "pbpprueba"), ("c07e11aa", OLD), ("last_msg", "40"), ("para", "123456")]
    recording = recording_of(sent(fields=fields), fresh=form(b81e5e16=NEW, last_msg="41", para="123457", extra="1"))

    assert recording.send.fields == (("message", "${text}"), ("para", "123456"))
    assert (recording.load[0].form.element, recording.omit) == ('form:has([name="message"])', ("extra",))


def test_a_preview_a_draft_and_a_spelling_checker_are_not_the_post():
    text = [("message", "pbpprueba")]
    checker = Exchange("https://corrector.example/", "POST", "call", {"referer": URL}, fields=text)
    posts = (sent("enviar?a=1", fields=text), sent(fields=text), sent("draft", fields=text, kind="call"), checker)

    assert recording_of(*posts, kept=form()).send.url == "/rol/enviar"


def test_json_keeps_its_shape_and_a_rich_editor_gets_html():
    data = {"html": "<p>pbpprueba</p>", "para": [11, 12], "precio": "5 $", "csrf": OLD, "cita": None}
    recording = recording_of(sent(f"enviar/{OLD}", data=data, kind="call"), kept=f'<div data-csrf="{OLD}"></div>')

    assert recording.send.url == "/rol/enviar/${data_csrf}"
    assert json.loads(recording.send.json_body) == data | {
        "html": "${text_as_html}",
        "precio": "5 $$",
        "csrf": "${data_csrf}",
    }


def test_a_short_token_is_not_kept_even_with_no_telling_name():
    post = sent("enviar?c6ab070f&nuevo", fields=[("message", "pbpprueba"), ("k", "c6ab070f")])
    send = recording_of(post, kept='<script>foro = {control: "c6ab070f"}</script>').send

    assert (send.url, send.fields[1]) == ("/rol/enviar?${control}&nuevo", ("k", "${control}"))


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ("{box} Libélula", "Libélula"),
        ('{box} <img src="cara.png"> <span>Libélula</span>', "Libélula"),
        ("<table><tr><td>{box}</td><td>Libélula</td></tr></table>", "Libélula"),
        ("Libélula {box}<br>Adoquín", ""),
    ],
)
def test_a_recipient_is_named_by_the_words_after_its_box(row, name):
    editor = Answer(row.format(box='<input type="checkbox" name="para" value="11">'))

    assert list(choices_in(editor)) == [("para", "11", name)]


@pytest.mark.parametrize(
    ("creator", "posted"),
    [
        ("Firefox", {"text": "para%5B%5D=%C3%91u+1"}),
        ("Firefox", {"text": "para%5B%5D=%D1u+1"}),
        ("Firefox", {"params": [{"name": "para[]", "value": "Ñu 1"}]}),
        ("WebInspector", {"params": [{"name": "para%5B%5D", "value": "%C3%91u+1"}]}),
    ],
)
def test_each_browsers_way_to_write_a_form_reads_the_same(tmp_path, creator, posted):
    request = {"method": "POST", "url": URL, "postData": {"mimeType": "application/x-www-form-urlencoded", **posted}}
    entry = {"startedDateTime": "2027-01-04T10:00:00.000Z", "request": request}
    (tmp_path / "x.har").write_text(json.dumps({"log": {"creator": {"name": creator}, "entries": [entry]}}), "utf-16")

    assert read_har(tmp_path / "x.har")[0].fields == [("para[]", "Ñu 1")]
