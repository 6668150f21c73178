import re

import pytest

from pbp_assistant.game.orders import Wording
from pbp_assistant.render.language import LANGUAGES
from tests.rules import samples
from tests.rules.engine import new_game
from tests.table import table as rehearse

FIGHT = "DJ: [combate Cometa, Roble contra Trasgos]"


def play(*posts, cast=None):
    return new_game("pp", cast or samples.cast("pp"), {}).then(*posts)


def test_help_is_short_and_about_the_askers_character():
    said = play(FIGHT, "Ana: [ayuda]").last
    for part in ("con Cometa", "[ataque Plasma a Trasgos]", "[ataco a Trasgos con mi Plasma]", "[sí]"):
        assert part in said
    assert ("Ogro" in said, "plazos" in said, len(said) < 700) == (False, False, True)


@pytest.mark.parametrize("post", ["Ana: [ayuda]", "Nadie: [ayuda ataque]", "DJ: [ayuda] [ayuda combate]"])
def test_outside_a_fight_help_names_no_npc(post):
    said = play(post).last
    assert "Rival" in said
    assert not re.search("Ogro|Trasgos", said)


def test_help_for_an_npc_names_none_of_its_powers():
    said = play("DJ: [combate Cometa contra Ogro]", "DJ: [como Ogro: ayuda ataque]").last
    assert "[como Ogro: ataque Fuerza a Cometa]" in said
    assert "Rugido" not in said


def test_a_player_of_two_is_helped_with_the_one_who_fights():
    cast = [sheet | {"player": "Ana"} if "player" in sheet else sheet for sheet in samples.cast("pp")]
    said = play("DJ: [combate Roble contra Ogro]", "Ana: [ayuda]", cast=cast).last
    assert "[como Roble: ataque Fuerza a Ogro]" in said


@pytest.mark.parametrize(
    ("post", "title"),
    [
        ("Ana: [help attack]", "Atacar"),
        ("Ana: [ayuda con el atque]", "Atacar"),
        ("Ana: [ayuda cómo ataco]", "Atacar"),
        ("Ana: [ayuda ataque a Ogro]", "Atacar"),
        ("Ana: [ayuda golpe de suerte]", "Audacia"),
        ("Ana: [ayuda truco de poder]", "Audacia"),
        ("Ana: [ayuda tirada]", "Desafíos"),
        ("Ana: [ayuda dados]", "Dados"),
        ("Ana: [ayuda combate]", "Los turnos"),
        ("DJ: [ayuda combate]", "Llevar un combate"),
        ("Ana: [ayuda DJ]", "Cómo llevar la mesa"),
        ("Ana: [ayuda por favor]", "Cómo jugar con Cometa"),
    ],
)
def test_a_topic_is_found_as_people_ask_for_it(post, title):
    assert play(post).last.splitlines()[0] == title


def test_an_unknown_topic_lists_the_topics():
    assert re.match(r"No tengo ayuda sobre eso\.\s+Más ayuda sobre ataque, defensa", play("Ana: [ayuda cocina]").last)


def test_helping_someone_is_prose():
    played = rehearse(
        "Marta: [ayuda a levantarse al anciano] [ayuda a Roca, que cojea] [help the old man] [help Roca up]"
    )
    assert played.posts == []


@pytest.mark.parametrize("system", ["pp", "spu"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_topic_has_a_page_whose_tags_can_be_read(system, language):
    names = samples.roles(system)
    game = new_game(system, samples.cast(system), {}, language=language)
    game = game.then("DJ: [combate {hero}, {ally} contra {foe}]".format(**names), "DJ: [ayuda]")
    # Such names are written "al Coloso" and "del Faro".
    renamed = game.then("DJ: [renombrar {foe}: El Coloso] [renombrar {ally}: El Faro]".format(**names))
    topics = [words[LANGUAGES.index(language)] for words in game.steps[-1].for_players[-1].values["topics"]]
    pages = renamed.then("DJ: " + " ".join(f"[como {names['hero']}: ayuda {topic}]" for topic in topics))
    assert len({step.for_players[0].key for step in pages.steps[len(renamed.steps) :]}) == len(topics)
    assert " a El " not in pages.last
    table, vocabulary = renamed.game.trial("1"), game.game.config.vocabulary
    hero = next(character for character in table.fighters if character.name == names["hero"])
    # These can be read only with something to take back, to reveal or to change.
    need_a_past = {"undo", "correct", "reveal", "start_fight"}
    need_a_past |= {"give", "take", "unmark", "each_round", "note", "remove_note"}
    need_a_past |= {"approve", "reject", "reinstate", "new_sheet", "open_scene", "close_scene", "configure"}
    for text in re.findall(r"\[(?:(?:como|as) [\w ]+: )?(.*?)\]", pages.last):
        tag = vocabulary.parse(text)
        if (verb := vocabulary.verb_of(tag)).id not in need_a_past:
            assert verb.read_order(table, Wording("DJ", True, hero, text, tag)).verb == verb.id
