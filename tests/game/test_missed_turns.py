from tests.table import table, wait

DUEL = "DJ: [combate Roca contra Ogro] [como Ogro: paso]"
MISS, NEXT = wait("1h"), "DJ: [como Ogro: paso]"


def defending(*posts):
    return table(DUEL, *posts, late="defend", deadline="1h")


def posted_no_order(played):
    with played.rehearsal.service.transaction(played.rehearsal.campaign) as tx:
        scene = tx.game.trial("1")
        return [scene.characters.name_of(who) for who in scene.scene.posted_no_order]


def test_two_misses_in_a_row_are_an_absence_until_any_post():
    played = defending(MISS, NEXT)
    assert "ausente" not in played.thread
    played = played.then(MISS)
    assert "Íñigo ha dejado pasar dos plazos seguidos" in played.last
    assert (played["round"], played["waiting_for"]) == (3, ["Ogro"])
    played = played.then("Íñigo: Perdón, ya estoy aquí.")
    assert "Íñigo ha vuelto" in played.last
    assert played["waiting_for"] == ["Ogro", "Roca Viva"]


def test_a_post_between_two_misses_breaks_the_run():
    played = defending(MISS, NEXT, "Íñigo: Ahora voy.", MISS)
    assert (played["round"], "ausente" in played.thread) == (3, False)


def test_an_absence_that_the_player_announces_outlasts_their_posts():
    assert defending(MISS, NEXT, MISS, "Íñigo: [ausente]", "Íñigo: Sigo de viaje.")["waiting_for"] == ["Ogro"]


def test_a_new_player_starts_clean():
    assert "ausente" not in defending(MISS, "DJ: [jugador Roca: Eva]", NEXT, MISS).thread


def test_where_the_late_are_waited_for_nobody_is_made_absent():
    played = table("Íñigo: [si falto: paso]", DUEL, MISS, NEXT, MISS, deadline="1h")
    assert (played["round"], "ausente" in played.thread) == (3, False)


def test_a_post_by_a_player_who_owes_a_turn_is_noted_until_it_is_played():
    played = table("DJ: [combate Lince, Roca contra Ogro]", "DJ: Llovía.", "Pablo: Miro.", "Marta: Hola.", "Marta: Eh.")
    assert posted_no_order(played) == ["Lince"]
    played = played.then("Íñigo: Voy.", "Marta: [paso]", "Marta: Ya está.")
    assert posted_no_order(played) == ["Roca Viva"]
    assert posted_no_order(played.then("DJ: [fin]")) == []


def test_an_order_that_failed_at_its_turn_was_an_order():
    played = table("DJ: [combate Lince, Roca contra Ogro, Rata]", "Íñigo: [ataque Fuerza a Rata]", "DJ: [sale Rata]")
    played = played.then("Marta: [paso]", NEXT)
    assert (played["waiting_for"], posted_no_order(played)) == (["Roca Viva"], [])
