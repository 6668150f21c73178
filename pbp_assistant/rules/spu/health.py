"""Health states and their penalties."""

from typing import Literal

from pbp_assistant.rules.spu.character import SpuCharacter
from pbp_assistant.rules.spu.parameters import TRACKS, Health

HealthState = Literal["normal", "serious", "catastrophic"]
_PENALTIES = {"serious": -3, "catastrophic": -6}


def state_of(character: SpuCharacter, track: Health) -> HealthState:
    if not character.track(track).damage:
        return "normal"  # without working the figures out
    damage, health = character.track(track).damage, character.figures.health(track)
    return "catastrophic" if damage > health else "serious" if damage * 2 > health else "normal"


def is_catastrophic(character: SpuCharacter) -> bool:
    return any(state_of(character, track) == "catastrophic" for track in TRACKS)


def track_penalty(character: SpuCharacter, track: Health) -> int:
    state = state_of(character, track)
    if state == "normal":
        return 0
    resisted: list[int] = [getattr(effect, state) for effect in character.effects.values() if effect.track == track]
    return max(resisted, default=_PENALTIES[state])


def penalty(character: SpuCharacter) -> int:
    """On checks, Iniciativa, Ataque and Impacto."""
    return sum(track_penalty(character, track) for track in TRACKS)
