"""Time passing between fights: a new scene, rest, treatment, a new adventure."""

from pbp_assistant.game.kit.standard_verbs import read_names, standard_verb
from pbp_assistant.game.orders import Use, Verb
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.state import CharacterId
from pbp_assistant.rules.spu import consciousness, health
from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.parameters import TRACKS
from pbp_assistant.rules.spu.table import SpuCall, SpuTable
from pbp_assistant.rules.spu.voice import tell


def _start_scene(table: SpuTable, named: list[CharacterId], key: str) -> list[SpuCharacter]:
    """For those named, or else for everyone who is not fighting in another thread."""
    for who in filter(table.fight_of, named or [c.id for c in table.fighters]):
        raise Refusal("spu.downtime.in_fight", name=who)
    characters = [table.characters[who] for who in named] or [c for c in table.everyone() if not table.fight_of(c.id)]
    for character in characters:
        character.used = {}
    table.say(key)
    return characters


def _heal(table: SpuTable, characters: list[SpuCharacter], *, with_care: bool) -> None:
    for character in characters:
        for name in TRACKS:
            if not with_care and health.state_of(character, name) != "normal":
                tell(table, character, "spu.downtime.needs_care", track=name)
            elif points := character.track(name).damage:
                character.track(name).hurt(-points)
                tell(table, character, "spu.downtime.heals", track=name, points=points)
        character.out = character.out and health.is_catastrophic(character)
    consciousness.settle(table)


def new_scene(table: SpuTable, call: SpuCall, named: list[CharacterId]) -> None:
    _start_scene(table, named, "spu.downtime.scene")


def new_adventure(table: SpuTable, call: SpuCall, named: list[CharacterId]) -> None:
    _start_scene(table, named, "spu.downtime.adventure")
    table.add_to_digest("spu.gm.adventure")


def rest(table: SpuTable, call: SpuCall, named: list[CharacterId]) -> None:
    _heal(table, _start_scene(table, named, "spu.downtime.rest"), with_care=False)


def treat(table: SpuTable, call: SpuCall, named: list[CharacterId]) -> None:
    _heal(table, _start_scene(table, named, "spu.downtime.treatment"), with_care=True)


VERBS = (
    Verb("new_scene", "nueva escena|new scene", Use.GM, read_names, new_scene),
    standard_verb("new_adventure", read_names, new_adventure),
    standard_verb("rest", read_names, rest),
    Verb("treat", "tratamiento|treatment", Use.GM, read_names, treat),
)
