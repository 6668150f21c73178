"""The game systems. Each is a package here whose SYSTEM is a subclass of `game.system.System`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from pbp_assistant.game.orders import AnyVerb
from pbp_assistant.game.system import AnySystem
from pbp_assistant.game.verbs import COMMON_VERBS
from pbp_assistant.game.vocabulary import Vocabulary
from pbp_assistant.schema import Settings

SYSTEMS = tuple(found.name for found in iter_modules(__path__) if found.ispkg)


def system_type(name: str) -> type[AnySystem]:
    found: type[AnySystem] = import_module(f"{__name__}.{name}").SYSTEM
    return found


def system_choices() -> str:
    """`pp for Prowlers & Paragons, or …`, for whoever must name one."""
    return ", or ".join(f"{name} for {system_type(name).title}" for name in SYSTEMS)


def build_system(name: str, rules: Settings | None = None) -> AnySystem:
    """A validated system with a campaign's rules, or else with the default ones."""
    system = system_type(name)(rules or system_type(name).rules_type())
    system.validate(COMMON_VERBS)
    return system


def vocabulary_for(*systems: AnySystem) -> Vocabulary:
    return _vocabulary(*COMMON_VERBS, *(verb for system in systems for verb in system.verbs_by_id.values()))


@cache
def _vocabulary(*verbs: AnyVerb) -> Vocabulary:
    """Campaigns with the same verbs share one, since it takes over half a megabyte."""
    return Vocabulary(verbs)


@cache
def vocabulary_of(*names: str) -> Vocabulary:
    """For telling tags from prose outside any campaign."""
    return vocabulary_for(*map(build_system, names))
