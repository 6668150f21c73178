"""Renames, and strangers who take a name. On the stage, an account's id is the name that it first had."""

from dataclasses import replace
from datetime import timedelta

import pytest

from pbp_assistant.forum.base import Doubtful
from pbp_assistant.game.events import fold
from pbp_assistant.rehearsal.stage import BOT
from pbp_assistant.service.admin.gm_tags import give
from pbp_assistant.store.states import events_after
from tests.table import FIGHT, causes, edit, table, wait


def rename(played, account, name):
    for thread in played.rehearsal.threads.values():
        thread.posts[:] = [replace(p, author=name) if p.author_id == account else p for p in thread.posts]


def change_ids(played, new_id):
    for thread in played.rehearsal.threads.values():
        thread.posts[:] = [replace(p, author_id=new_id(p)) for p in thread.posts]


def post(played, name, account, html):
    rehearsal = played.rehearsal
    rehearsal.posted += 1
    thread = rehearsal.threads["1"]
    thread.add(rehearsal.posted, name, html)
    thread.posts[-1] = replace(thread.posts[-1], author_id=account)
    return played.then(wait("1m"))


def show_replies_as(played, name, account, then=None):
    thread = played.rehearsal.threads["1"]

    def reply(text):
        type(thread).reply(thread, text)
        played.rehearsal.posted += 1
        thread.posts[-1] = replace(thread.posts[-1], id=played.rehearsal.posted, author=name, author_id=account)
        if then:
            raise then

    thread.reply = reply


def next_day(played):
    played.rehearsal.now += timedelta(days=1)
    return played.then(wait("1m"))


def transaction(played):
    return played.rehearsal.service.transaction(played.rehearsal.campaign)


def test_a_renamed_player_keeps_character_edits_and_reminders():
    played = table(FIGHT, "Íñigo: [ataque Fuerza a Ogro]", "Marta: Duda.", deadline="2h")
    played.rehearsal.campaign.remind_by_mail = {"Marta": "marta@club.test"}
    rename(played, "Íñigo", "Iñaki")
    rename(played, "Marta", "Martita")
    played = played.then(edit(2, "[paso]"), wait("90m"))
    assert "(Martita)" in played.last
    assert "Te toca jugar" in played.gm
    played = post(played, "Martita", "Marta", "[paso]").then("DJ: [como Ogro: paso]")
    assert (played["round"], played["rolls"], played.reasons) == (2, [], "")
    with transaction(played) as tx:
        assert tx.game.journal.document == fold(events_after(tx.session, "rehearsal", 0))


def test_a_suggestion_and_an_undo_outlast_a_rename():
    played = table("Curro: Hola.", "Marta: [tirda 1d20]", "DJ: [jugador Roca: Curro]")
    rename(played, "Marta", "Martita")
    rename(played, "Curro", "Quico")
    played = post(played.then("DJ: [deshacer]"), "Martita", "Marta", "[sí]").then("DJ: [reparto]")
    assert (len(played["rolls"]), "Quico" in played.last, "Íñigo" in played.last) == (1, False, True)


@pytest.mark.parametrize("account", ["57", None])
def test_whoever_takes_the_gms_name_is_refused_and_reported_once(account):
    played = table(FIGHT)
    rename(played, "DJ", "Máster")
    for text in ("Hola.", "[fin]", "[tirada 1d20]"):
        played = post(played, "DJ", account, text)
    assert (played["round"], played["rolls"], len(played["refusals"])) == (1, [], 2)
    assert (played.thread.count("Ojo:"), next_day(played).gm.count("Ojo:")) == (1, 1)
    assert post(played, "Máster", "DJ", "[fin]")["round"] is None


def test_the_config_may_be_changed_to_the_gms_new_name_before_the_bot_has_seen_it():
    played = table(FIGHT, language="en")
    rename(played, "DJ", "Máster")
    campaign = played.rehearsal.campaign
    general = campaign.filed_values.general.model_copy(update={"gm": "Máster"})
    campaign.filed_values = replace(campaign.filed_values, general=general)
    played = post(played, "DJ", "57", "[end]")
    assert (played["round"], "which is now called Máster" in played.thread) == (1, True)
    assert post(played, "Máster", "DJ", "[end]")["round"] is None


def test_a_player_who_takes_the_gms_name_stays_a_player():
    played = table(FIGHT, "Marta: Hola.")
    rename(played, "DJ", "Máster")
    rename(played, "Marta", "DJ")
    played = post(played, "DJ", "Marta", "[fin] [tirada 1d6]")
    assert (played["round"], len(played["rolls"]), "sigue siendo Marta" in played.thread) == (1, 1, True)


def test_players_who_swap_names_keep_their_characters_and_the_gm_is_not_asked_to_merge_them():
    played = table("Marta: Hola.", "Íñigo: Hola.")
    rename(played, "Marta", "Íñigo")
    rename(played, "Íñigo", "Marta")
    played = post(post(played, "Íñigo", "Marta", "[tirada Fuerza]"), "Marta", "Íñigo", "[tirada Fuerza]")
    assert [roll["by"] for roll in played["rolls"]] == ["Lince", "Roca Viva"]
    assert (played.gm.count("sigue siendo"), "cuenta nueva" in played.thread + played.gm) == (2, False)


def test_an_onlookers_name_goes_to_its_next_bearer():
    played = table("Curro: Hola.")
    rename(played, "Curro", "Quico")
    played = post(played, "Curro", "57", "Hola.").then("DJ: [jugador Roca: Curro]")
    played = post(played, "Curro", "57", "[tirada Fuerza]")
    assert ([roll["by"] for roll in played["rolls"]], "Ojo" in played.thread) == (["Roca Viva"], False)


@pytest.mark.parametrize(
    "words",
    [
        "Marta tiene cuenta nueva",
        "Marta se ha hecho una cuenta nueva",
        "sí, es Marta, acepta su cuenta nueva",
        "acepto la nueva cuenta de Marta",
    ],
)
def test_a_new_account_in_other_words_is_asked_about(words):
    played = post(table("Marta: Hola."), "Marta", "57", "Soy yo.").then(f"DJ: [{words}]")
    assert played["refusals"][-1]["suggestion"] == "[cuenta nueva Marta]"


@pytest.mark.parametrize("tag", ["[cuenta nueva 57]", "[nueva cuenta de marta]"])
def test_the_gm_accepts_a_players_new_account(tag):
    played = table("Marta: Hola.")
    rename(played, "Marta", "Marta_vieja")
    played = post(played, "Marta", "57", "[cuenta nueva 57]")
    played = post(played.then(f"DJ: {tag}"), "Marta", "57", "[tirada Fuerza]")
    played = post(played, "Marta_vieja", "Marta", "[tirada Fuerza]")
    assert (causes(played), played["rolls"][0]["by"], len(played["refusals"])) == (["t1.p4.1"], "Lince", 2)


def test_a_newcomer_with_a_former_name_can_be_given_a_character_of_their_own():
    played = table("Marta: Hola.")
    rename(played, "Marta", "Martita")
    played = post(played, "Marta", "57", "Hola.").then("DJ: [jugador Roca: Marta (id 57)]")
    played = post(post(played, "Marta", "57", "[tirada Fuerza]"), "Martita", "Marta", "[tirada Fuerza]")
    assert [roll["by"] for roll in played["rolls"]] == ["Roca Viva", "Lince"]


def test_a_gm_who_is_taken_for_a_stranger_comes_back_by_the_mailed_code_or_the_shell():
    played = post(table("DJ: Soy el primero."), "DJ", "57", "Soy yo.")
    [code] = [word for word in played.gm.split() if word.startswith("pbp-")]
    assert code not in played.thread
    assert post(played, "DJ", "58", f"{code} [combate Lince contra Ogro]")["round"] is None
    assert post(played, "DJ", "57", f"{code} [combate Lince contra Ogro]")["round"] == 1
    assert played.then("DJ: [fin]")["round"] == 1
    with transaction(played) as tx:
        give(tx, "[cuenta nueva 58]", None)
    played = post(post(played, "DJ", "57", "Otra vez."), "DJ", "57", f"{code} [fin]")
    assert played["round"] == 1
    assert post(played, "DJ", "58", "[fin]")["round"] is None


@pytest.mark.parametrize("fault", [None, Doubtful("No answer.")])
def test_a_bot_whose_shown_name_is_not_its_login_confirms_its_replies(fault):
    played = table()
    show_replies_as(played, "El Crupier", "9", fault)
    played = next_day(played.then("Marta: [ayuda]", wait("5m"), "Marta: [tirada 1d6]"))
    assert (len(played.posts), len(played["rolls"]), played.gm) == (2, 1, "")


def test_a_renamed_bot_ignores_itself_and_its_namesake_confirms_nothing():
    played = table("Marta: [ayuda]")
    rename(played, BOT, "El Crupier")
    thread, swallowed = played.rehearsal.threads["1"], []
    thread.reply = swallowed.append
    played = post(played.then("Marta: [tirada 1d6]"), BOT, "57", swallowed[0])
    show_replies_as(played, "El Crupier", BOT)
    played = next_day(played)
    assert (len(played["rolls"]), played["refusals"], played.thread.count("no es la del bot")) == (1, [], 1)
    assert ("no aparece en el hilo" in played.gm, played.gm.count("se llama ahora El Crupier")) == (True, 1)


def test_a_bot_with_a_new_account_finds_it_and_leaves_its_old_replies_alone():
    played = table("Marta: [ayuda]")
    show_replies_as(played, BOT, "9")
    played = next_day(played.then("Marta: [tirada 1d6]"))
    assert (len(played.posts), played.gm) == (2, "")


def test_a_renamed_gm_who_copies_a_lost_reply_is_not_taken_for_the_bot():
    played, swallowed = table("DJ: Hola."), []
    played.rehearsal.threads["1"].reply = swallowed.append
    rename(played, "DJ", "Máster")
    played = post(played.then("Marta: [tirada 1d6]"), "Máster", "DJ", swallowed[0])
    assert post(played, "Máster", "DJ", "[combate Lince contra Ogro]")["round"] == 1


def test_a_database_with_no_bindings_binds_by_the_posts_that_it_had_read():
    played = table()
    show_replies_as(played, BOT, BOT)
    played = played.then(FIGHT, "Marta: [tirada 1d6]", *["Curro: Hola."] * 8)
    with transaction(played) as tx, tx.game.step("1") as state:
        state.state.accounts = None
    for account in ("DJ", "Marta", BOT):
        rename(played, account, f"{account} II")
    for number, name in enumerate(("DJ", "Marta", BOT)):
        played = post(played, name, str(number), "[fin]")
    assert (played["round"], played.thread.count("Ojo:")) == (1, 3)
    assert post(played, "DJ II", "DJ", "[fin]")["round"] is None


@pytest.mark.parametrize("board", ["foro.example", "nuevo.example"])
def test_everyone_is_bound_anew_when_the_ids_change_with_the_profile_or_the_address(board):
    played = table("DJ: Hola.")
    show_replies_as(played, BOT, BOT)
    rename(played, "DJ", "Máster")
    played = played.then("Marta: [ayuda]")
    played.rehearsal.campaign.board.name = board
    change_ids(played, lambda post: f"{post.author_id}2")
    show_replies_as(played, BOT, f"{BOT}2")
    played = post(post(played, "Marta", "Marta2", "[tirada Fuerza]"), "Máster", "DJ2", "[combate Lince contra Ogro]")
    assert (played["rolls"][0]["by"], played["round"], played.reasons, played.gm) == ("Lince", 1, "", "")


def test_a_post_of_the_same_number_on_another_board_makes_nobody_the_gm():
    played = table("DJ: Hola.")
    played.rehearsal.campaign.board.name = "otro.example"
    rename(played, "DJ", "Curro")
    assert post(played, "Curro", "DJ", "[combate Lince contra Ogro]")["round"] is None


def test_orders_wait_and_the_gm_is_told_while_the_forum_hides_its_ids():
    played = table("DJ: Hola.", "Marta: Hola.")
    change_ids(played, lambda _: None)
    played = next_day(post(played, "Marta", None, "[tirada Fuerza]"))
    assert (played.posts, "el bot no ve de qué cuenta" in played.gm) == ([], True)
    change_ids(played, lambda post: post.author)
    assert [roll["by"] for roll in next_day(played)["rolls"]] == ["Lince"]


def test_a_countdown_is_prose_and_an_unknown_account_is_asked_about():
    played = table("DJ: [nueva cuenta atrás] [cuenta una historia nueva]", "Marta: [cuenta nuevas historias]")
    assert played.posts == []
    assert "tiene que publicar algo primero" in played.then("DJ: [cuenta nueva marta]").reasons
