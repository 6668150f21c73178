"""Whole threads through the service, as `pbp play` runs them."""

from itertools import takewhile

from tests.rehearsing import play
from tests.rules.spu.playing import CAST, DUEL, ogre


def test_a_round_as_the_table_reads_it():
    dice = {"Ana": [[4, 5], [6, 5, 4], [3, 3]], "Ogro": [[2, 4], [5, 2], [4, 4]]}
    played = play("spu", CAST, [DUEL, ogre("ataque a Ana"), "Eva: Saltó. [ataque a Ogro]"], dice=dice)
    assert (
        "Ana ataca a Ogro\n"
        "Ataque 9 + tirada 9 = 18 contra Defensa 13: acierta\n"
        "Impacto 8 + tirada 9 = 17: 3 dados de daño\n"
        "#3 Daño 3d6: 6 5 4 → 15\n"
        "15 − Resistencia 3 = 12, máximo 8: 8 de daño\n"
        "\n"
        "Ogro ataca a Ana\n"
        "Ataque 8 + tirada 6 = 14 contra Defensa 14: acierta\n"
        "Impacto 7 + tirada 6 = 13: 2 dados de daño\n"
        "#4 Daño 2d6: 5 2 → 7\n"
        "7 − Resistencia 2: 5 de daño\n"
    ) in played.last.replace("\u00a0", " ")
    assert (played["round"], played["waiting_for"]) == (2, ["Ogro", "Ana"])


def test_a_late_spend_is_stored_and_undone():
    posts = ["Eva: [tirada INT+DTEC dif 15]", "Eva: [epica repetir]"]
    played = play("spu", CAST, posts, dice={"Ana": [[1, 2], [6, 6]]})
    assert played["checks"] == [{"by": "Ana", "total": 19, "outcome": "success", "special": None}]
    played = played.then("DJ: [deshacer]")
    assert (played["checks"][0]["total"], played["characters"]["Ana"]["epic"]) == (10, 4)


def test_wounds_and_points_follow_a_fighter_into_another_thread():
    elsewhere = {"by": "Eva", "text": "[tirada INT+DTEC] [epica repetir]", "thread": "2"}
    posts = [DUEL, "DJ: [ajustar Ana daño +10]", elsewhere]
    played = play("spu", CAST, posts, dice={"Ana": [[3, 3], [1, 2], [4, 4]]})
    assert (played["checks"][0]["total"], played["characters"]["Ana"]["epic"]) == (13, 3)


def test_a_hidden_npc_gives_no_figure_away():
    posts = [
        "DJ: [ajustar Sombra daño +409] [marcar Sombra desprevenido]",
        "DJ: [combate Ana, Beto contra Sombra]",
        "Eva: [ataque a Sombra]",
        "DJ: [como Sombra: ataque a Ana, zarpa, apuntado 59 al daño maximo, epica mejorar]",
        "DJ: [corregir 3 +1] [ajustar Sombra daño +600]",
    ]
    played = play("spu", CAST, posts, dice={"Ana": [[4, 4], [3, 3]], "Beto": [[1, 2]], "Sombra": [[4, 5]]})
    prose = "\n".join(line for line in played.thread.splitlines() if not line.startswith(("t1.", "pbp-", "ref")))
    secrets = ("731", "977", "863", "409", "Zarpa", "apuntado", "Resistencia", "contra Defensa", "Aguante")
    assert not played["refusals"]
    assert [secret for secret in secrets if secret in prose] == []
    assert "Sombra" not in "".join(takewhile(lambda post: "¡Combate!" not in post, played.posts))
    assert "Ataque 731" in played.gm
