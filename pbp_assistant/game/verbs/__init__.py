"""The tags that mean the same in every system."""

from pbp_assistant.game.orders import AnyVerb
from pbp_assistant.game.verbs import (
    corrections,
    dice,
    fight,
    help,
    information,
    pace,
    scenes,
    seats,
    settings,
    standing_orders,
)

COMMON_VERBS: tuple[AnyVerb, ...] = tuple(
    verb
    for module in (dice, fight, pace, scenes, settings, standing_orders, seats, corrections, information, help)
    for verb in module.VERBS
)
