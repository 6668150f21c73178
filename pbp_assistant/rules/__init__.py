"""The game systems. Each is a package here that offers SYSTEM."""

from functools import cache
from importlib import import_module
from typing import Any

from pbp_assistant.game.system import System
from pbp_assistant.game.verbs import COMMON_VERBS
from pbp_assistant.game.vocabulary import Vocabulary

SYSTEMS = ("pp", "spu")


def load_system(name: str) -> System[Any, Any, Any]:
    system: System[Any, Any, Any] = import_module(f"{__name__}.{name}").SYSTEM
    return system


@cache
def vocabulary_of(*names: str) -> Vocabulary:
    return Vocabulary([*COMMON_VERBS, *(verb for name in names for verb in load_system(name).verbs)])
