"""BBCode that the forum shows as it was typed."""

import pytest

from pbp_assistant.posts.brackets import find_brackets
from pbp_assistant.posts.html import Theme, read_html
from pbp_assistant.posts.spans import Zone, text_of
from tests.table import table


def live(html, *theme):
    return "".join(each.inside for each in find_brackets(read_html(html, *theme)) if each.inside.isdecimal())


@pytest.mark.parametrize(
    ("html", "tags"),
    [
        ("[1] [s][2][/s] [3]", "13"),
        ("[S]a<br>[1]<p>[2]</p>[/s] [3]", "3"),
        ("[strike][1][/STRIKE] [del][2][/del] [code][3][/code] [code=php][4][/code] [nobbc][5][/nobbc]", ""),
        ("[quote=Marta][1][/quote][2][CITA=Óscar][3][/cita]", "2"),
        ('[quote="Marta [DJ]" post_id=7 time=1][1][/quote] [2]', "2"),
        ("[quote author=O'Hara link=msg=4 date=1][1][/quote] [2] l'eau", "2"),
        ("[quote][1][quote=Ana][2][/quote][3][/quote][4]", "4"),
        ("[s][1][quote][2][/s][3][/quote][4]", "4"),
        ("<b>[s</b>]<i>[1]</i> <blockquote>[2]</blockquote> [3] [/<u>s</u>] [4]", "4"),
        ("[ s ][1][ / s ]", ""),
        # With no partner, a mark hides nothing.
        ("[s] [1] [quote=Marta] [2] [code] [3]", "123"),
        ("[/s] [1] [s]", "1"),
        ("[quote=Ana] [1] [quote=Marta] [2] [/quote] [3]", "13"),
        ("[s] [1] [/quote]", "1"),
        ("<code>[s]</code> [1] [/s] [s] [2] <blockquote>[/s]</blockquote>", "12"),
        ("[cita con Marta] [1] [/cita] [sube] [2] [/s]", "12"),
        ("[b][1][/b] [spoiler][2][/spoiler]", "12"),
    ],
)
def test_only_what_a_pair_encloses_is_inert(html, tags):
    assert live(html) == tags


def test_the_text_and_a_seam_stay_as_they_were():
    spans = read_html('a [quote]b<hr class="seam">c[/quote] d', Theme(zone_classes={"seam": Zone.SEAM}))

    assert text_of(spans) == "a [quote]b\nc[/quote] d"
    assert [span.zone for span in spans] == [Zone.PROSE, Zone.QUOTE, Zone.SEAM, Zone.QUOTE, Zone.PROSE]


def test_a_post_made_of_marks_is_read():
    assert live("[s][quote]" * 5000 + '[quote="' + '"' * 5000 + "[1]" + "[/s][/quote]" * 5000 + "[2]") == "2"


@pytest.mark.parametrize(
    "text",
    [
        "[s][tirada 1d4][/s] [tirada 3d6]",
        "[quote=Pablo]Salto. [tirada 1d4][/quote]<br>[tirada 3d6]",
        "[tirada [s]1d4[/s] 3d6]",
        "[tirada [code]3d6[/code]]",
        "[s]Salto. [tirada 3d6]",
        "[quote=Pablo]Salto.<br>[tirada 3d6]",
    ],
)
def test_the_roll_that_was_meant_is_the_only_answer(text):
    played = table(f"Marta: {text}")

    assert [(roll["cause"], len(roll["faces"])) for roll in played["rolls"]] == [("t1.p1.1", 3)]
    assert played["refusals"] == []


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("Miro a lo[s] guardias. <b>[tirada 1d20]</b> Qué listos [/s]", 1),
        ("[tirada 3d6] Se abre con [code], [tirada 1d20] y se cierra con [/code].", 1),
        ("Miro a lo[s] guardias [risas]. Qué listos [/s]", 0),
        ("Miro a lo[s] guardias <blockquote>[tirada 1d20]</blockquote> Qué listos [/s]", 0),
        ("[s]Salto. [tirada 1d20][/s] Mejor no.", 0),
        ("[quote=Pablo] Salto. [tirada 1d20] [/quote]", 0),
    ],
)
def test_an_order_between_marks_that_may_be_mere_words_is_not_lost_in_silence(text, hints):
    played = table(f"Marta: {text}")

    assert (played.thread.count("entre dos marcas"), len(played["rolls"])) == (hints, text.count("3d6"))
