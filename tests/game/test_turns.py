import pytest

from tests.table import FIGHT, causes, health, private, second, table

HIT = {"Lince": [[6, 6, 4, 1]], "Ogro": [[4, 1, 1, 1]]}


def test_an_early_order_waits_in_silence_and_shows_as_received_in_the_next_post():
    played = table(FIGHT, "Íñigo: [ataque Fuerza a Ogro]")
    assert (len(played.posts), played["rolls"], played["waiting_for"]) == (1, [], ["Lince", "Ogro"])
    assert "Orden recibida: Roca Viva" in played.then("Marta: [paso]").last


def test_one_post_carries_the_turns_the_summary_and_the_next_round():
    played = table(FIGHT, "Íñigo: [paso]", "DJ: [como Ogro: paso]", "Marta: [ataque Fuerza a Ogro]", dice=HIT)
    assert len(played.posts) == 2
    landmarks = ["Página 1", "#1 ", "Ogro ▰▰▰▰▰▰▰▰▰▱ 56/60", "Página 2", "Plazo: miércoles 6 de enero"]
    assert sorted(landmarks, key=played.last.index) == landmarks


def test_a_later_post_replaces_a_waiting_order():
    played = table(FIGHT, "Íñigo: [ataque Fuerza a Ogro]", "Íñigo: [paso]", "Marta: [paso]", "DJ: [como Ogro: paso]")
    assert (played["round"], played["rolls"]) == (2, [])


def test_an_order_from_one_who_has_acted_is_kept_for_the_next_round():
    played = table(FIGHT, "Marta: [paso]", "Marta: [ataque Fuerza a Ogro]")
    assert "Orden recibida: Lince" in played.then("DJ: [estado]").last
    assert causes(played.then("Íñigo: [paso]", "DJ: [como Ogro: paso]")) == ["t1.p3.1"] * 2


def test_a_fallen_target_with_no_fallback_has_the_player_asked_again_with_a_fresh_deadline():
    dice = {"Lince": [[6, 6, 6, 6]], "Rata": [[1, 1, 1]]}
    fight = "DJ: [combate Lince, Roca contra Rata, Ogro]"
    posts = [fight, "Íñigo: [ataque Fuerza a Rata]", "DJ: [como Ogro: paso]", {"wait": "10h"}]
    played = table(*posts, "Marta: [ataque Fuerza a Rata]", dice=dice)
    assert played["waiting_for"] == ["Roca Viva"]
    assert "hace falta otra" in played.last
    assert "miércoles 6 de enero, 22:00" in played.last


def test_half_a_turn_is_not_played_and_the_mended_whole_is():
    played = table(FIGHT, "Marta: [ataque Fuerza a Ogro] [ataque Fuerza a Nadie]")
    assert (played["rolls"], len(played["refusals"])) == ([], 1)
    played = played.then({"edit": 2, "text": "[ataque Fuerza a Ogro] [ataque Fuerza a Ogro]"})
    assert [(r["cause"], len(r["faces"])) for r in played["rolls"] if r["by"] == "Lince"] == [
        ("t1.p2.1", 2),
        ("t1.p2.2", 2),
    ]


@pytest.mark.parametrize("order", ["attack Might to Ogro", "attack Ogro with Might", "ataco al ogro con fuerza"])
def test_an_attack_in_any_natural_word_order(order):
    assert [len(roll["faces"]) for roll in table(FIGHT, f"Marta: [{order}]")["rolls"]] == [4, 4]


def test_waiting_for_a_slower_fighter_takes_one_post():
    played = table(FIGHT, "Marta: [esperar tras Ogro] [ataque Fuerza a Ogro]")
    assert (played["rolls"], played["waiting_for"]) == ([], ["Ogro", "Roca Viva"])
    assert played.then("DJ: [como Ogro: paso]")["rolls"][0]["by"] == "Lince"


def test_nobody_can_wait_their_way_to_the_front():
    assert "quien actúe después" in table(FIGHT, "Íñigo: [esperar tras Lince]").reasons
    circle = table(FIGHT, "Marta: [esperar tras Ogro]", "DJ: [como Ogro: esperar tras Lince]")
    assert len(circle["refusals"]) == 1


def test_fighters_join_and_leave_in_mid_round():
    played = table(FIGHT, "Marta: [paso]", "DJ: [entra Brasa] [entra Rata]")
    assert played["waiting_for"] == ["Brasa", "Ogro", "Rata", "Roca Viva"]
    played = played.then("Íñigo: [ataque Fuerza a Rata o Ogro]", "DJ: [sale Rata] [como Ogro: paso]", "Lucía: [paso]")
    assert [roll["by"] for roll in played["rolls"]] == ["Roca Viva", "Ogro"]
    assert played.then("DJ: [sale Ogro]")["round"] is None


def test_the_fight_ends_when_a_side_is_down():
    dice = {"Lince": [[6, 6, 6, 6]], "Rata": [[1, 1, 1]]}
    played = table("DJ: [combate Lince contra Rata]", "Marta: [ataque Fuerza a Rata]", dice=dice)
    assert (played["round"], played["waiting_for"]) == (None, [])
    assert "En pie: Lince" in played.last


def test_a_fallen_hero_who_can_pay_is_asked_before_the_fight_ends():
    dice = {"Ogro": [[6, 6, 6, 6]], "Lince": [[1] * 5]}
    posts = ["DJ: [ajustar Lince salud -9] [combate Lince contra Ogro] [como Ogro: ataque Fuerza a Lince]"]
    played = table(*posts, "Marta: [paso]", dice=dice)
    assert (played["round"], played["waiting_for"]) == (1, ["Lince"])
    assert played.then("Marta: [paso]")["round"] is None


def test_threads_fight_apart_and_wounds_follow_the_character():
    played = table(
        "DJ: [combate Lince contra Ogro]",
        second("DJ", "[combate Roca contra Rata]"),
        "Marta: [ataque Fuerza a Ogro]",
        second("DJ", "[entra Ogro]"),
        "DJ: [fin]",
        second("DJ", "[entra Ogro]"),
        second("Íñigo", "[tirada 1d20]"),
        dice=HIT,
    )
    assert "en otro hilo" in played.reasons
    assert "56/60" in played.posts[-2]
    assert [roll["number"] for roll in played["rolls"]] == [1, 2, 1]


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("Marta: [como Roca: paso]", "no llevas a Roca Viva"),
        ("Marta: [como Ogro: tirada Fuerza]", "no llevas a Ogro"),
        ("marta: [paso]", "pone «Marta» y tu cuenta es «marta»"),
        ("Eva: [paso]", "ningún personaje"),
        ("Marta: [ataque Fuerza a Viva]", "¿Querías decir Roca Viva?"),
        ("Marta: [fin]", "solo del DJ"),
        ("Marta: [deshacer]", "solo del DJ"),
        ("Marta: [ficha Ogro]", "solo la puede pedir el DJ"),
        ("DJ: [paso]", "[como Ogro: paso]"),
        ("Lucía: [paso]", "[entra Brasa]"),
        ("Marta: [ataque Fuerza a Lince]", "su propio objetivo"),
        ("Marta: [ataque Fuerza a Ogro, con tod]", "con todo"),
        ("DJ: [combate Brasa contra Rata]", "Ya hay un combate"),
    ],
)
def test_a_refused_tag_gets_one_answer_and_changes_nothing(post, reason):
    before = table(FIGHT)
    after = before.then(post, {"wait": "2h"})
    assert reason in after.reasons
    assert len(after["refusals"]) == 1
    assert len(after.posts) == len(before.posts) + 1
    assert all(after[key] == before[key] for key in ("rolls", "characters", "waiting_for", "round"))


def test_a_player_with_two_characters_names_one():
    sheets = [
        {"name": name, "player": "Eva", "kind": "hero", "traits": dict.fromkeys(ABILITIES, 3)}
        for name in ("Sol", "Mar")
    ]
    played = table("Eva: [tirada Fuerza]", "Eva: [como Mar: tirada Fuerza]", "Eva: [tirada 1d20]", characters=sheets)
    assert "[como Sol: tirada Fuerza]" in played.reasons
    assert [roll["by"] for roll in played["rolls"]] == ["Mar", "Eva"]


ABILITIES = ("Agilidad", "Fuerza", "Dureza", "Voluntad", "Percepción", "Intelecto")


def test_a_name_may_hold_the_word_that_joins_names():
    sheets = [{"name": name, "kind": "minions", "threat": 2, "count": 2} for name in ("Sal y Limón", "Sal", "Ron")]
    played = table("DJ: [combate Sal y Limón contra Sal y Ron]", characters=sheets)
    assert sorted(played["waiting_for"]) == ["Ron", "Sal", "Sal y Limón"]


def test_the_private_thread_runs_the_scene_and_keeps_its_own_answers():
    played = table(
        private("[combate Lince contra Ogro] [como Ogro: ataque Fuerza a Lince] [tirada 1d100] [como Rata: vuela]"),
        "Marta: [paso]",
    )
    assert played["round"] == 2
    assert causes(played) == ["tgm.p1.3", "tgm.p1.2", "tgm.p1.2"]
    assert "1d100" in played.gm
    assert "vuela" in played.gm
    assert "1d100" not in played.thread
    assert "vuela" not in played.thread


def test_a_private_tag_that_could_mean_either_thread_has_to_say_which():
    played = table(second("Marta", "Hola."), private("[combate Lince contra Ogro]"))
    assert "hilo 1" in played.reasons
    played = played.then(private("[combate Lince contra Ogro, hilo 2]"), private("[ajustar Ogro salud -5]"))
    assert {reply["thread"] for reply in played["replies"] if reply["to"] == "thread"} == {"2"}
    assert health(played, "Ogro") == 55


def test_the_order_of_one_who_falls_is_not_played_rounds_later():
    played = table(
        FIGHT, "Íñigo: [ataque Fuerza a Ogro]", "DJ: [ajustar Roca salud 0] [como Ogro: paso]", "Marta: [paso]"
    )
    assert played.then("DJ: [ajustar Roca salud +3]")["waiting_for"] == ["Lince", "Ogro", "Roca Viva"]
