from datetime import timedelta

import pytest

from tests.rehearsing import play
from tests.rules import samples
from tests.table import FIGHT, causes, private, second, table, wait

URL = "https://foro.example/hilo/"
OPEN = f"DJ: [escena {URL}2]"


def watched(played):
    return [each.id for each in played.rehearsal.campaign.threads]


def test_a_new_scene_is_played_from_three_days_back():
    played = table(second("Marta", "[tirada 1d4]"), wait("2h"), second("Marta", "[tirada 1d8]"), threads=[])
    played.rehearsal.now += timedelta(hours=71)
    played = played.then(OPEN, second("Marta", "[tirada 1d10]"))
    assert causes(played) == ["t2.p2.1", "t2.p4.1"]


def test_posts_with_no_date_are_left_alone_and_the_gm_is_told():
    played = table(threads=[])
    played.rehearsal.threads["2"].clock = None
    played = played.then(second("Marta", "[tirada 1d4]"), OPEN, second("Marta", "[tirada 1d8]"))
    assert "No sé leer las fechas" in played.thread
    assert causes(played) == ["t2.p3.1"]


def test_a_closed_scene_answers_nothing_until_the_gm_takes_that_back():
    played = table(
        second("DJ", "[cerrar escena]"), second("Marta", "[tirada 1d8] [deshacer]"), second("DJ", "[estado]")
    )
    assert (len(played.posts), played["rolls"]) == (1, [])
    assert "Escena cerrada" in played.last
    assert causes(played.then(second("DJ", "[deshacer]"))) == ["t2.p2.1"]


def test_after_a_day_a_closed_scene_is_not_read_but_can_be_reopened():
    played = table(second("DJ", "[turno] [cerrar escena]"), second("Marta", "[tirada 1d4]"))
    played.rehearsal.now += timedelta(days=4)
    played = played.then("DJ: Hola.", second("Marta", "[tirada 1d8]"))
    assert (watched(played), len(played.posts)) == (["1"], 1)
    assert causes(played.then(OPEN)) == ["t2.p4.1"]


def test_the_last_scene_goes_on_listening_for_the_next():
    played = table("DJ: [cerrar escena]", private(FIGHT.removeprefix("DJ: ")))
    assert "No hay ninguna escena abierta" in played.gm
    played.rehearsal.now += timedelta(days=30)
    played = played.then(OPEN, "Marta: [tirada 1d4]", second("Marta", "[tirada 1d8]"))
    assert "Escena nueva" in played.thread
    assert causes(played) == ["t2.p5.1"]


def test_no_fight_is_left_in_a_thread_that_nobody_reads():
    played = table(OPEN, second("DJ", FIGHT.removeprefix("DJ: ")), second("DJ", "[cerrar escena]"), "DJ: [deshacer]")
    assert played.reasons.count("hay un combate en marcha") == 2
    played = played.then(second("DJ", "[fin]"), "DJ: [deshacer]", second("Marta", "[tirada 1d4]"))
    assert (watched(played), played["rolls"]) == (["1"], [])


def test_the_private_thread_opens_names_and_closes_scenes():
    played = table(private(f"[escena {URL}2]"), private("[combate Lince contra Ogro, hilo 2]"))
    assert [reply["thread"] for reply in played["replies"] if reply["to"] == "thread"] == ["2"]
    played = played.then(private("[cerrar escena]"), private(f"[cerrar escena {URL}1]"), "Marta: [tirada 1d4]")
    assert (len(played["refusals"]), played["rolls"]) == (1, [])
    assert len(played.then(private("[deshacer]"))["rolls"]) == 1


def test_what_cannot_be_a_scene_is_refused(monkeypatch):
    monkeypatch.setattr("pbp_assistant.game.verbs.scenes.MAX_SCENES", 2)
    tags = [f"{URL}gm", f"{URL}1", f"{URL}77", "https://otro.example/hilo/2"]
    played = table(private("Notas."), *(f"DJ: [escena {tag}]" for tag in tags), f"Marta: [escena {URL}2]")
    played = played.then(f"DJ: [escena {URL}3] [escena {URL}4]")
    said = ["hilo privado", "Ya vigilo", "No puedo leer", "no es la dirección", "DJ", "como mucho 2"]
    assert [part in each["reason"] for part, each in zip(said, played["refusals"], strict=True)] == [True] * 6
    assert watched(played) == ["1", "gm", "3"]


@pytest.mark.parametrize(
    "tag",
    [
        f"nueva escena: {URL}2",
        f"watch this thread {URL}2",
        f"seguimos en {URL}2",
        f'escena <a href="{URL}2">https://foro.exa ... lo/2</a>',
    ],
)
def test_other_words_open_a_scene_in_seapunk_too(tag):
    assert watched(play("spu", samples.cast("spu"), [f"DJ: [{tag}]"])) == ["1", "2"]


def test_headings_and_stage_directions_stay_prose():
    prose = ["Escena 2", "Escena: el puerto", f'Escena: <a href="{URL}2">el puerto</a>', "fin de la escena"]
    prose += [f"Escena anterior: {URL}2", "cierra la escena con un portazo", "configurar la bomba", "cambia de idioma"]
    assert table(*(f"{by}: [{text}]" for text in prose for by in ("DJ", "Marta")))["replies"] == []
