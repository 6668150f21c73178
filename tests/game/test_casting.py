"""A cast that is made, pasted, advanced and retired by post."""

import pytest

from pbp_assistant.files import read_yaml
from pbp_assistant.game import pasted as pasted_sheets
from pbp_assistant.game.state import Sheet
from tests.rehearsing import play
from tests.rules import samples
from tests.rules.engine import new_game
from tests.table import CAST, FIGHT, edit, health, private, second, table, wait

SHEETS = read_yaml(CAST).data


def game(*posts, system="pp"):
    return new_game(system, SHEETS if system == "pp" else samples.cast(system), {}).then(*posts)


def character(played, name):
    trial = played.game.trial("1")
    return trial.characters[trial.present()[name]]


def restarted(played, name="", **changes):
    cast = SHEETS if played.game.config.system.name == "pp" else samples.cast("spu")
    played.edit_sheets([sheet | changes if sheet["name"] == name else sheet for sheet in cast])
    return played.then()


def pasted(name="Vendaval", might=3, tag="[ficha nueva]"):
    return f"{tag}<br>Nombre: {name}<br>Fuerza: {might}d<br>Dureza: 5d<br>Rayo 9d [ataque]<br>Equipo: cuerda"


def test_a_character_is_made_shown_and_kept_through_a_restart():
    played = game("DJ: [crear Gólem: enemigo, Fuerza 9, Salud 6, Rayo 7 ataque, área, Coraza 5 defensa pasiva]")
    assert "Coraza 5d · defensa pasiva\nRayo 7d · ataque físico · área" in played.last
    assert health(restarted(played), "Gólem") == 6
    assert "Gólem" not in played.then("DJ: [deshacer]")["characters"]
    assert health(played.then("DJ: [create Gólem: Health 4]"), "Gólem") == 4


@pytest.mark.parametrize(
    ("system", "tag", "faults"),
    [
        ("pp", "Ogro: vilano, Fuerza 900, Durezza 8", ["ya hay un personaje", "vilano", "de 1 a 99", "decir Dureza"]),
        ("pp", "Ratas: esbirros, cantidad 9, Fuerza 2", ["de 1 a 6", "solo tienen amenaza"]),
        ("spu", "Pez: Ataqe 7, FUE 20, Salud 0", ["«Ataqe 7»", "de 1 a 12", "al menos 1"]),
    ],
)
def test_one_answer_lists_every_fault_and_nothing_is_made(system, tag, faults):
    before = game(system=system)
    played = before.then(f"DJ: [crear {tag}]")
    assert [fault for fault in faults if fault not in played.reasons.partition("\n")[2]] == []
    assert (len(played["refusals"]), played["characters"]) == (1, before["characters"])


def test_seapunk_needs_only_combat_figures():
    played = game("DJ: [crear Pez: Ataque 7, Defensa 11, Impacto 6, Resistencia 1, Salud 12]", system="spu")
    it = character(played, "Pez").figures
    assert (it.attack, it.defense, it.impact, it.physical_resistance, it.physical_health) == (7, 11, 6, 1, 12)


def test_a_system_with_no_reader_goes_by_the_keys_of_its_sheet():
    class Duelist(Sheet):
        skill: int
        health: int = 3

    assert pasted_sheets.read_figures(Duelist, "Eco", ["skill 4", "Salud 5"]) == Duelist(name="Eco", skill=4, health=5)
    (sheet,), notes = pasted_sheets.read_keys(Duelist, pasted_sheets.rows_of("Eco\nSkill: 4\nZurdo\nEquipo: sable"))
    assert (sheet, len(notes)) == (Duelist(name="Eco", skill=4, notes=["Zurdo"], equipment=["sable"]), 1)
    with pytest.raises(pasted_sheets.Faulty) as error:
        pasted_sheets.read_figures(Duelist, "Eco", ["health mucha", "Fuerza 3"])
    keys = {fault.problem.key for fault in error.value.faults}
    assert keys == {"sheet.unknown_key", "sheet.missing", "sheet.whole_number"}


def test_what_is_hidden_or_typed_in_private_stays_out_of_the_thread():
    played = table(
        "DJ: [crear Espía: Fuerza 37, oculto]",
        private("[crear Jefe: Fuerza 38] [renombrar Jefe: Jefa] [ajustar Jefa Fuerza +1]"),
        private("[retirar Jefa]"),
        FIGHT,
        private("[entra Lobo x2: Fuerza 36] [ajustar Ogro Fuerza 35]"),
        "DJ: [reparto]",
    )
    words = " ".join(word for word in played.thread.split() if not word.startswith("ref:"))
    assert [word for word in ("Espía", "Jef", "→ 35", "36d", "37d", "38d", "Sombra") if word in words] == []
    assert [word for word in ("37d", "38 → 39", "36d", "Retirados: Jefa", "Sombra") if word not in played.gm] == []
    assert (played.reasons, "Lobo 2 entra en combate" in played.thread) == ("", True)


def test_copies_go_on_counting_and_keep_to_the_limit():
    played = game("DJ: [combate Lince contra 2 Ratas] [retirar Rata 2] [entra 1 Rata] [entra Oso: Fuerza 9, con Lince]")
    fighters = played.game.trial("1").fight.fighters
    sides = {played.game.trial("1").characters.name_of(who): each.side for who, each in fighters.items()}
    assert sides == {"Lince": 0, "Rata 1": 1, "Rata 3": 1, "Oso": 0}
    crowded = played.then("DJ: [entra 300 Lobo: Fuerza 2]")
    assert ("como mucho 40" in crowded.reasons, "Lobo" in crowded["characters"]) == (True, False)


def test_a_pasted_sheet_is_nobody_until_it_is_approved():
    played = table("Carla: " + pasted(), "DJ: [combate Lince contra Vendaval]", wait("24h"))
    assert ("Equipo (solo texto): cuerda" in played.thread, len(played["refusals"])) == (True, 1)
    assert "Rayo 9d · ataque físico" in played.thread
    assert "Carla ha enviado la ficha de Vendaval" in played.gm
    played = played.then("Carla: [aprobar Vendaval]", "DJ: [aprobar vendaval]", "Carla: [tirada Fuerza]")
    assert (len(played["refusals"]), [roll["by"] for roll in played["rolls"]]) == (2, ["Vendaval"])
    assert "Vendaval" not in played.then("DJ: [deshacer 2]")["characters"]
    assert "Vendaval" in played.then("DJ: [ficha aprobada]")["characters"]


def test_an_edit_reads_the_sheet_again_and_a_deletion_withdraws_it():
    played = table("Carla: " + pasted(might=0), edit(1, pasted(might=3)), edit(1, pasted(might=9)), characters=[])
    assert (len(played["refusals"]), played.thread.count("así he leído")) == (1, 2)
    assert health(played.then("DJ: [aprobar]"), "Vendaval") == 7
    assert health(played.then(edit(1, pasted(might=11))), "Vendaval") == 7
    assert "ninguna ficha por aprobar" in played.then({"delete": 1}, "DJ: [aprobar]").reasons


def test_a_pending_sheet_takes_no_name_and_gives_none_away():
    played = table("Carla: " + pasted("Sombra"), "Eva: " + pasted("Sombra"), "Eva: " + pasted("Lince"))
    assert [refusal["post"] for refusal in played["refusals"]] == [3]
    played = played.then("DJ: [aprobar Sombra]", "DJ: [aprobar Sombra de Eva]", "DJ: [aprobar Sombra de Eva: Penumbra]")
    assert (len(played["refusals"]), health(played, "Penumbra"), health(played, "Sombra")) == (3, 4, 43)
    assert "Carla puede corregirla" in played.then("DJ: [rechazar Sombra]").last


def test_a_sheets_name_cannot_get_others_approved():
    played = table("Carla: " + pasted("Todas"), "Eva: " + pasted("Eco"), characters=[])
    assert "Elige otro nombre" in played.reasons
    assert list(played.then("DJ: [apruebo la ficha de Eva]")["characters"]) == ["Eco"]


def test_pending_sheets_are_limited_and_do_not_take_the_gms_undo(monkeypatch):
    monkeypatch.setattr("pbp_assistant.game.verbs.new_sheets.MAX_OF_PLAYERS", 4)
    posts = [f"{by}: {pasted(name)}" for by, name in zip("CCCCEE", "UVWXYZ", strict=True)]
    played = table(
        "DJ: [ajustar Lince salud -3]", *posts, "DJ: [deshacer]", "DJ: " + pasted("Bruto"), "DJ: [aprobar Bruto]"
    )
    assert [refusal["post"] for refusal in played["refusals"]] == [5, 7]
    assert (health(played, "Lince"), "Bruto (ficha de Villano)" in played.thread) == (10, True)


def test_a_stranger_cannot_say_whose_a_sheet_is():
    played = play("pp", [], ["Carla: " + pasted() + "<br>Jugador: Marta", "DJ: [aprobar]"])
    assert "Es el personaje de Carla" in played.last


def test_retiring_outlasts_a_restart_and_can_be_taken_back():
    played = restarted(game("DJ: [retirar Ogro]"))
    assert "Ogro" not in played["characters"]
    assert "Ogro" in played.then("DJ: [deshacer]")["characters"]
    assert health(played.then("DJ: [ajustar Ogro salud 5] [retirar Ogro] [readmitir Ogro]"), "Ogro") == 5


def test_a_rename_and_a_handover_are_undone_unless_the_name_is_taken():
    played = table(second("DJ", "Otra escena."), "DJ: [renombrar Lince: Gata] [jugador Gata: íñigo]")
    assert "¿Querías decir Íñigo?" in played.then("Íñigo: Hola", "DJ: [jugador Gata: íñigo] [deshacer]").last
    played = played.then("DJ: [deshacer]", second("DJ", "[crear Lince: Fuerza 2]"), "DJ: [deshacer]")
    assert "dos personajes llamados Lince" in played.reasons
    assert (
        played.then(second("DJ", "[deshacer]"), "DJ: [deshacer]", "Marta: [tirada Fuerza]")["rolls"][0]["by"] == "Lince"
    )


def test_the_later_of_file_and_tag_wins():
    played = game("DJ: [ajustar Lince Fuerza +1, Dureza +1] [ajustar Lince poder Vuelo 6]")
    assert character(restarted(played), "Lince").sheet.traits["Fuerza"] == 5
    traits = SHEETS[0]["traits"] | {"Fuerza": "8"}
    sheet = character(restarted(played, "Lince", traits=traits), "Lince").sheet
    assert (sheet.traits["Fuerza"], sheet.traits["Dureza"], sheet.powers["Vuelo"].travel) == (8, 4, True)
    played = restarted(played.then("DJ: [Lince sube Fuerza a 9]"), "Lince", traits=traits)
    assert character(played, "Lince").sheet.traits["Fuerza"] == 9


def test_a_copy_follows_its_template_and_keeps_its_own_changes():
    played = restarted(game("DJ: [combate Lince contra Ogro x1] [ajustar Ogro 1 Fuerza 9] [ajustar Ogro Dureza +1]"))
    assert [character(played, "Ogro 1").sheet.traits[name] for name in ("Fuerza", "Dureza")] == [9, 5]


def test_seapunk_effects_are_worth_hero_points_and_outlast_a_restart():
    start = game(system="spu")
    points, tags = (
        start["characters"]["Marea"]["hero_points"],
        ["efecto Especialidad Nudos", "efecto Branquias: respira"],
    )
    played = restarted(
        start.then(*(f"DJ: [ajustar Marea {tag}]" for tag in (*tags, "esencia: Terca", "poder Hielo 2")))
    )
    assert played["characters"]["Marea"]["hero_points"] == points + 10
    played = restarted(played.then("DJ: [ajustar Marea sin efecto Branquias]"), "Marea", essences=["Alta"])
    assert (character(played, "Marea").sheet.essences, played["characters"]["Marea"]["hero_points"]) == (
        ["Alta", "Terca"],
        points + 6,
    )


def test_a_counter_is_undone_by_what_it_added():
    played = table(
        "DJ: [ajustar Lince y Roca doblones +1.200]", second("DJ", "[Lince gana 5 doblones]"), "DJ: [deshacer]"
    )
    assert "doblones 5 → 4" in played.then("DJ: [ajustar Lince doblón -1]").last


@pytest.mark.parametrize(
    ("system", "change"),
    [
        *(
            ("pp", f"Lince {text}")
            for text in ("Fuerzza +1", "audacai +1", "Sigillo +1", "y Roka oro +1", "+2 por valor")
        ),
        *(
            ("pp", f"Lince {text}")
            for text in ("Fuerza +99", "oro +1, Fuerza +99", "oro +9999999999", "poder Dureza 3")
        ),
        *(("spu", f"Marea {text}") for text in ("Dinamsmo +1", "defenza +1", "sin poder Oleaje", "sin esencia: nada")),
    ],
)
def test_a_slip_is_refused_and_makes_no_counter(system, change):
    before = game(system=system)
    stored = before.game.journal.document["characters"]
    played = before.then(f"DJ: [ajustar {change}]")
    assert (len(played["refusals"]), played.game.journal.document["characters"]) == (1, stored)


@pytest.mark.parametrize("by", ["DJ", "Marta"])
def test_stage_directions_get_no_answer(by):
    said = (
        "crear un muro de hielo|crea un muro ante Lince|retira la mano|rechazo a Ogro|reparte las cartas|gano 3 monedas"
    )
    more = "rechazar la oferta|aprueba con la cabeza|dejo la ficha en la mesa|reparto de botín|creo que Ogro miente"
    assert table(f"{by}: " + " ".join(f"[{text}]" for text in f"{said}|{more}".split("|"))).posts == []


def sheet_of(played, name):
    return played.then(f"DJ: [ficha {name}]").last


def test_a_raised_power_is_undone():
    played = table("DJ: [crear Eco: Rayo 7 ataque] [ajustar Eco Rayo +1] [deshacer]")
    assert "Rayo 7d" in sheet_of(played, "Eco")


def test_one_adjustment_may_name_several_and_hold_gains():
    played = table("DJ: [ajustar Lince defecto: Miope, px +5, poder Eco 5, ataque, Roca px +3]")
    lince, roca = sheet_of(played, "Lince"), sheet_of(played, "Roca")
    assert [part for part in ("Miope\n", "px: 5", "Eco 5d · ataque") if part not in lince] == []
    assert "px: 3" in roca


def test_a_remark_on_approving_is_no_name_and_a_new_version_keeps_what_was_gained():
    pasted = "Eva: [ficha nueva]<br>Nombre: Brisa<br>Fuerza 3<br>Equipo: pistola<br>Agilidad {}<br>Sigilo 5D6"
    played = table(pasted.format(4), "DJ: [aprobar Brisa: ¡bienvenida!] [ajustar Brisa Fuerza +2]")
    played = played.then(pasted.format(6), "DJ: [aprobar brisa, de nuevo]")
    assert [part for part in ("Agilidad 6d · Fuerza 5d", "\nSigilo 5d") if part not in sheet_of(played, "Brisa")] == []


def test_a_pending_sheet_is_read_again_from_an_earlier_page_and_the_gm_is_told():
    pasted = "[ficha nueva]<br>Nombre: Sol<br>Fuerza {}"
    played = table(f"Eva: {pasted.format(3)}", *["Marta: Sigo aquí."] * 30, edit(1, pasted.format(12)), wait("2h"))
    assert "Fuerza 12d" in played.last
    assert "cambió después de enviarse" in played.then("DJ: [aprobar Sol]").last


def test_with_two_scenes_the_private_thread_needs_none_for_the_cast():
    opening = [second("DJ", "Otra escena."), "Eva: [ficha nueva]<br>Nombre: Sol<br>Fuerza 3"]
    played = table(*opening, private("[aprobar Sol] [crear Zeta] [retirar Zeta]"), private("[deshacer]"))
    assert (played.reasons, "Ficha aprobada" in played.last, "deshace" in played.thread) == ("", True, False)


def test_an_undo_says_when_another_thread_has_changed_the_value_since():
    played = table("DJ: [ajustar Lince Fuerza +1]", second("DJ", "[ajustar Lince Fuerza +1]"), "DJ: [deshacer]")
    assert "se queda como está" in played.last
    assert "se queda" not in table("DJ: [ajustar Lince Fuerza +1] [deshacer]").last


@pytest.mark.parametrize("name", ["todos", "Lobo x3"])
def test_a_name_that_tags_would_misread_is_refused(name):
    assert len(table(f"DJ: [crear {name}: Fuerza 3]")["refusals"]) == 1


def test_seapunk_combat_figures_are_adjusted_and_hero_points_are_no_domain():
    orders = "[crear Pirata: Ataque 7, Salud 12, DFIS 2] [ajustar Pirata Ataque +1, Salud máxima +5, Defensa +1, PH +3]"
    shown = play("spu", [], [f"DJ: {orders}", private("[ficha Pirata]")]).gm
    assert [part for part in ("Ataque 8", "17/17", "Defensa 11", "DFIS 2") if part not in shown] == []


def test_a_seapunk_sheet_in_a_table():
    lines = ["Alias: Gaviota", "BCAT: 1", "| FUE | DIN | VOL | INT | SUE |", "|--|", "| 3 | 4 | 3 | 2 | 3 |"]
    lines += ["Equipo: sable", "Especialidad: Nudos", "Especialidad: Cocina", "| DBAT | 3 |"]
    read = play("spu", [], ["Eva: [ficha nueva]<br>" + "<br>".join(lines)]).last
    assert [part for part in ("\nGaviota", "DIN 4", "\nDBAT 3", "«Nudos»", "«Cocina»") if part not in read] == []


def test_a_seapunk_effect_keeps_the_name_before_its_figures():
    effect = "Técnica única: Descarga abisal. +3 al Ataque y al Impacto una vez por combate."
    pasted = f"Eva: [ficha nueva]<br>Nombre: Pez<br>BCAT: 1<br>FUE 3, DIN 3, INT 3, VOL 3, SUE 3<br>{effect}"
    assert "«Descarga abisal»" in play("spu", [], [pasted]).last


def test_what_a_post_causes_links_to_that_post():
    played = table("Marta: Hola.", "DJ: [crear Eco: oculto] [combate Lince contra Eco]")
    assert ("#p2" in played.gm, "#p1" in played.gm) == (True, False)


@pytest.mark.parametrize(
    ("system", "post", "faults"),
    [
        ("pp", "DJ: [ajustar Roble Fuerza +200, Dureza +200]", ("Fuerza tiene", "Dureza tiene")),
        ("pp", "Eva: [ficha nueva]<br>Nombre: Roble<br>Fuerza 300", ("ese nombre", "«Fuerza 300»")),
        ("spu", "DJ: [crear Pez: Ataque DIN+FOO, FUE 20]", ("DIN+FOO»", "«FUE 20»")),
    ],
)
def test_one_answer_lists_faults_of_every_kind(system, post, faults):
    reasons = play(system, samples.cast(system), [post]).reasons
    assert [fault for fault in faults if fault not in reasons] == []
