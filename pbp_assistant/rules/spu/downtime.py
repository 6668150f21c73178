"""Time passing between fights: a new scene, rest, treatment, a new adventure."""

from pbp_assistant.game.grammar import match
from pbp_assistant.game.phrases import Refusal
from pbp_assistant.game.system import Use, Verb
from pbp_assistant.game.verbs.fight import named_characters
from pbp_assistant.rules.spu import consciousness, health
from pbp_assistant.rules.spu.parameters import TRACKS
from pbp_assistant.rules.spu.state import SpuCharacter
from pbp_assistant.rules.spu.verdicts import SpuCall, SpuTable
from pbp_assistant.rules.spu.voice import tell


def _start_scene(table: SpuTable, call: SpuCall) -> list[SpuCharacter]:
    """For those named, or else for everyone who is not fighting in another thread."""
    found = match(r"(?:(?:de|para|a|of|for) )?(.*)", call.argument)
    assert found
    if match(r"|todos|all|everyone", found[1]):
        if table.scene.fight:
            raise Refusal("spu.downtime.in_fight", name=table.fighters[0].name)
        names = [name for name, c in table.characters.items() if not table.seat(c).retired and not table.fight_of(c)]
    else:
        names = [c.name for c in named_characters(table, ", ".join([found[1], *call.options.take_read(str)]))]
    characters = [table.characters[name] for name in sorted(set(names))]
    for character in characters:
        if table.fight_of(character):
            raise Refusal("spu.downtime.in_fight", name=character.name)
    for character in characters:
        character.used = {}
    return characters


def new_scene(table: SpuTable, call: SpuCall) -> None:
    _start_scene(table, call)
    table.say("spu.downtime.scene")


def new_adventure(table: SpuTable, call: SpuCall) -> None:
    _start_scene(table, call)
    table.say("spu.downtime.adventure")
    table.ask_gm("spu.gm.adventure")


def rest(table: SpuTable, call: SpuCall) -> None:
    characters = _start_scene(table, call)
    table.say("spu.downtime.rest")
    for character in characters:
        for track in TRACKS:
            if health.state_of(character, track) != "normal":
                tell(table, character, "spu.downtime.needs_care", track=track)
            elif points := character.damage(track):
                character.add_damage(track, -points)
                tell(table, character, "spu.downtime.heals", track=track, points=points)
        character.out = character.out and health.is_catastrophic(character)
    consciousness.settle(table)


def treat(table: SpuTable, call: SpuCall) -> None:
    characters = _start_scene(table, call)
    table.say("spu.downtime.treatment")
    for character in characters:
        for track in TRACKS:
            if points := character.damage(track):
                character.add_damage(track, -points)
                tell(table, character, "spu.downtime.heals", track=track, points=points)
        character.out = False
    consciousness.settle(table)


VERBS = (
    Verb(("nueva escena", "new scene"), new_scene, Use.GM),
    Verb(("nueva aventura", "new adventure"), new_adventure, Use.GM, bare=True),
    Verb(("descanso", "rest", "descansar"), rest, Use.GM),
    Verb(("tratamiento", "treatment"), treat, Use.GM),
)
