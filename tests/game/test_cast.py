"""Characters as they are copied, renamed and retired, and undone from several threads."""

from pbp_assistant.files import read_yaml
from tests.rules.engine import new_game
from tests.table import CAST, FIGHT, health, private, second, table

SHEETS = read_yaml(CAST).data


def edited(played, change):
    played.edit_sheets([sheet for sheet in map(change, SHEETS) if sheet])
    return played.then()


def test_copies_are_unhurt_numbered_and_each_its_own():
    played = table(
        "DJ: [ajustar Ogro salud 7] [combate Lince contra Ogro x2] [entra Ogro x1] [ajustar Ogro 2 salud -5]"
    )
    assert [health(played, f"Ogro{number}") for number in ("", " 1", " 2", " 3")] == [7, 60, 55, 60]
    assert "como mucho 40" in played.then("DJ: [entra Ogro x37]").reasons


def test_a_renamed_character_keeps_its_wounds_its_waiting_order_and_its_rolls():
    played = table(
        f"{FIGHT} [ajustar Ogro salud 30] [como Ogro: ataque Fuerza a Lince]",
        "DJ: [renombrar Ogro: Ogro tuerto] [renombrar Lince: Gata]",
        "Marta: [ataque Fuerza a Ogro tuerto, -9d]",
    )
    assert "Ogro tuerto ataca a Gata" in played.last
    assert health(played.then("DJ: [deshacer 2]"), "Ogro tuerto") == 30
    assert "Ya hay" in played.then("DJ: [renombrar Gata: rata]").reasons


def test_a_sheet_whose_name_alone_changes_is_the_same_character():
    played = new_game("pp", SHEETS, {}).then("DJ: [ajustar Ogro salud 30]")
    played = edited(played, lambda sheet: sheet | {"name": sheet["name"].replace("Ogro", "Troll")})
    assert (health(played, "Troll"), "Ogro" in played["characters"]) == (30, False)


def test_a_sheet_removed_during_a_fight_is_retired_when_it_ends():
    played = edited(new_game("pp", SHEETS, {}).then(FIGHT), lambda sheet: sheet["name"] != "Ogro" and sheet)
    played = played.then("Marta: [ataque Fuerza a Ogro]")
    assert (played.reasons, "Ogro" in played["waiting_for"]) == ("", True)
    assert "Ogro" not in played.then("DJ: [fin]")["characters"]


def test_an_undo_keeps_what_another_thread_has_done_to_the_same_character():
    played = table(
        "DJ: [ajustar Lince salud -2] [marcar Lince desprevenida]",
        second("DJ", "[ajustar Lince salud -3] [marcar Lince inmovilizada]"),
        "DJ: [deshacer 2] [estado]",
    )
    assert health(played, "Lince") == 7
    assert ("sin poder moverse" in played.last, "sin defensa activa" in played.last) == (True, False)


def test_an_undo_in_the_private_thread_takes_back_what_was_ordered_there_newest_first():
    played = table(
        FIGHT,
        private("[ajustar Ogro salud -10]"),
        "DJ: [ajustar Lince salud -1]",
        private("[como Ogro: paso]"),
        private("[deshacer]"),
    )
    assert (health(played, "Ogro"), "Ogro" in played["waiting_for"]) == (50, True)
    played = played.then(private("[deshacer]"))
    assert (health(played, "Ogro"), health(played, "Lince")) == (60, 9)
    assert played.then(private("[deshacer]"))["refusals"]


def test_undoing_a_wound_and_its_healing_from_two_threads_leaves_no_wound():
    played = table("DJ: [ajustar Lince salud -6]", second("DJ", "[ajustar Lince salud +6]"), "DJ: [deshacer]")
    later = played.then("DJ: [ajustar Lince salud -4] [ajustar Lince salud +4] [deshacer]")
    assert health(later, "Lince") == 6
    assert health(later.then("DJ: [deshacer]", second("DJ", "[deshacer]")), "Lince") == 10


def test_copies_go_with_the_order_that_made_them_and_with_their_sheet():
    copying = "DJ: [combate Roca contra Lince ×2]"
    played = new_game("pp", SHEETS, {}).then(copying, "DJ: [deshacer]", copying, "DJ: [fin]", "Marta: [tirada Fuerza]")
    assert ([name for name in played["characters"] if "Lince" in name], played.reasons) == (
        ["Lince", "Lince 1", "Lince 2"],
        "",
    )
    assert "Lince 1" not in edited(played, lambda sheet: sheet["name"] != "Lince" and sheet)["characters"]


def test_a_standing_order_means_the_copy_that_is_fighting():
    assert (
        "Lince ataca a Ogro 1"
        in table("DJ: [combate Lince contra Ogro x1]", "Marta: [siempre: ataque Fuerza a Ogro]").last
    )


def test_a_standing_order_does_not_name_an_npc_whom_the_table_has_not_met():
    played = table(private("[como Ogro: siempre: ataque Fuerza a Sombra]"), FIGHT, "Marta: [paso]")
    assert ("ya no se puede jugar" in played.last, "Sombra" in played.thread) == (True, False)


def test_a_private_undo_passes_over_a_roll_and_says_how_far_it_got():
    played = table(FIGHT, private("[entra Rata]"), "Lucía: [tirada 1d6]", private("[deshacer]"))
    assert ("Rata" in played["waiting_for"], played.reasons) == (False, "")
    turns = ("Marta: [paso]", private("[como Ogro: paso]"), "Íñigo: [paso]")
    assert (
        "Solo he podido deshacer la última"
        in played.then(*turns, private("[ajustar Ogro salud -1]"), private("[deshacer 2]")).gm
    )


def test_an_undo_aimed_at_a_thread_stays_there():
    played = table(private("[tirada 1d6]"), "DJ: [ajustar Sombra salud -3]", private("[deshacer, hilo 1]"))
    assert health(played, "Sombra") == 43


def test_the_party_is_listed_in_the_order_of_its_file():
    assert "Lince, Roca Viva, Brasa y Ancla" in table("DJ: [turno]").last


def test_undoing_an_old_wound_takes_no_more_than_itself_off_a_newer_one():
    wounds = ("DJ: [ajustar Lince salud -1] [ajustar Lince salud -5]", second("DJ", "[ajustar Lince salud +6]"))
    assert (
        health(table(*wounds, "DJ: [deshacer]", second("DJ", "[ajustar Lince salud -4]"), "DJ: [deshacer]"), "Lince")
        == 7
    )
