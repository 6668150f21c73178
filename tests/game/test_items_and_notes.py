import pytest

from pbp_assistant.game.state import CharacterId
from pbp_assistant.service.admin.digests import digest_now
from tests.table import private, second, table

LOOT = "DJ: [dar a Lince un Guante de hielo y 3 pociones] [dar 50 doblones a Lince]"


def carried(played, name):
    with played.rehearsal.service.transaction(played.rehearsal.campaign) as tx:
        trial = tx.game.trial("1")
        character = trial.characters[CharacterId(trial.present()[name])]
        return character.items, character.counters


def test_a_player_gives_and_uses_up_what_is_theirs_and_an_undo_gives_it_back():
    gifts = "Marta: [dar guante a Roca] [le doy una poción a Roca] [dar 20 doblones a Roca] [quitar 2 pociones]"
    played = table(LOOT, gifts, "Íñigo: [inventario]")
    assert carried(played, "Lince") == ({}, {"doblones": 30})
    assert "Guante de hielo · pociones ×1 · doblones: 20" in played.last
    played = played.then("DJ: [deshacer 4]")
    assert carried(played, "Lince") == ({"Guante de hielo": 1, "pociones": 3}, {"doblones": 50})
    assert carried(played, "Roca Viva") == ({}, {})


def test_an_undo_keeps_what_another_thread_has_given():
    played = table("DJ: [dar 2 flechas a Lince]", second("DJ", "[dar 5 flechas a Lince]"), "DJ: [deshacer]")
    assert carried(played, "Lince")[0] == {"flechas": 5}


def test_a_player_can_make_nothing_and_take_nothing():
    tags = ["dar Excalibur a Roca, ", "dar 2 pociones a todos", "dar 51 doblones a Roca", "dar doblones a Roca"]
    played = table(LOOT, *(f"Marta: [{tag}]" for tag in tags), "Íñigo: [quitar Guante a Lince]")
    assert len(played["refusals"]) == 5
    assert carried(played, "Roca Viva") == ({}, {})
    assert carried(played, "Lince") == ({"Guante de hielo": 1, "pociones": 3}, {"doblones": 50})


def test_points_are_no_items():
    played = table("Marta: [dar 1 audacia a Roca]", "DJ: [dar 2 de audacia a Roca] [quitar 3 de salud a Roca]")
    assert played["characters"]["Roca Viva"] == {"health": 9, "resolve": 5, "out": False}
    assert carried(played, "Roca Viva") == ({}, {})


def test_stage_directions_and_remarks_get_no_answer():
    prose = ["dar la mano a Roca", "le da un abrazo a Roca", "quitar el polvo", "take care", "Inventario: 2 cuerdas"]
    remarks = ["Nota: Lince estará fuera +2 días", "notas que Lince tiembla", "nota: " + "bla " * 200]
    posts = [f"Marta: [{each}]" for each in (*prose, *remarks)] + [f"DJ: [{each}]" for each in (*prose, *remarks)]
    assert table(*posts)["replies"] == []


def test_a_blow_with_an_item_does_not_give_it():
    played = table("DJ: [dar espada a Lince] [combate Lince contra Ogro]", "Marta: [le doy con la espada al Ogro]")
    assert carried(played, "Lince")[0] == {"espada": 1}


def test_the_limits_of_items():
    played = table("DJ: [dar " + ", ".join(f"cosa{n}" for n in range(51)) + " a Lince] [dar 0 rocas a Lince]")
    assert ("50 cosas" in played.reasons, "de 1 a" in played.reasons) == (True, True)
    assert carried(played, "Lince") == ({}, {})


def test_what_an_npc_is_given_in_private_stays_private():
    played = table(private("[dar Veneno a Ogro] [dar Mapa a Lince]"), "Marta: [inventario Ogro]")
    assert ("Mapa" in played.thread, "Veneno" in played.thread, len(played["refusals"])) == (True, False, 1)


def test_notes_are_private_are_in_the_digest_as_text_and_can_be_removed():
    played = table(private("[nota: el alcalde &lt;b&gt;miente, oculta] [nota: comprar pan]"), "DJ: [notas]")
    assert ("alcalde" in played.thread, "1) el alcalde <b>miente, oculta" in played.gm) == (False, True)

    def digest():
        return digest_now(played.rehearsal.service, [played.rehearsal.campaign], None)

    assert "alcalde &lt;b&gt;miente" in digest().html
    played = played.then(private("[borrar nota 1]"))
    assert ("alcalde" in digest().text, "2) comprar pan" in digest().text) == (False, True)
    played = played.then(private("[deshacer]"))
    assert "1) el alcalde" in digest().text


def test_the_limit_of_notes():
    assert "30 notas" in table(private("".join(f"[nota: idea {n}]" for n in range(31)))).reasons


@pytest.mark.parametrize("opening", ["nota del capítulo 3", "reminder to self", "recordatorio para mí"])
def test_a_tag_inside_a_note_is_only_its_text(opening):
    played = table(private(f"[{opening}: si abren el cofre, [ajustar Lince salud -3] y listo]"))
    assert (played.thread, "(ajustar Lince salud -3) y listo" in played.gm) == ("", True)


def test_a_note_keeps_its_number():
    played = table(private("[nota: uno] [nota: dos] [nota: tres] [borrar nota 1] [borrar nota 2] [notas]"))
    assert "Tus notas\n3) tres\n" in played.gm


def test_an_adjustment_counts_an_item_and_does_not_shadow_it():
    played = table("DJ: [dar 10 flechas a Lince] [ajustar Lince flecha -1]", "Marta: [dar 1 flecha a Roca]")
    assert carried(played, "Lince") == ({"flechas": 8}, {})


@pytest.mark.parametrize(
    "tag", ["dar +1 Fuerza a Lince", "dar poder Vuelo 6 a Lince", "dar Espada a Roca y Escudo a Lince"]
)
def test_what_is_no_single_gift_is_refused_even_beside_another_tag(tag):
    played = table(f"DJ: [{tag}] [ajustar Lince salud -1]")
    assert (len(played["refusals"]), carried(played, "Lince")) == (1, ({}, {}))


@pytest.mark.parametrize(("amount", "count"), [("veinte", 20), ("1,000", 1000), ("1.500", 1500)])
def test_amounts_as_people_write_them(amount, count):
    assert carried(table(f"DJ: [dar {amount} doblones a Lince y Lince]"), "Lince") == ({}, {"doblones": count})


def test_a_player_pays_and_drinks_in_their_own_words():
    played = table(LOOT, "Marta: [pago 5 doblones] [me bebo una poción] [take the guante]")
    assert carried(played, "Lince") == ({"Guante de hielo": 1, "pociones": 2}, {"doblones": 45})


def test_the_gm_is_warned_that_a_hidden_gift_shows_on_the_sheet():
    assert "se verá en la ficha" in table(private("[dar Anillo a Lince, oculto]")).gm


def test_a_reason_does_not_swallow_the_words_that_hide_it():
    assert "traidor" not in table("DJ: [Lince gana 5 px, motivo: es el traidor, en secreto]").thread
