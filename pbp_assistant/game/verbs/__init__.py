"""The tags that mean the same in every system."""

from pbp_assistant.game.orders import AnyVerb
from pbp_assistant.game.verbs import (
    casting,
    corrections,
    dice,
    fight,
    help,
    information,
    new_sheets,
    pace,
    seats,
    standing_orders,
)

COMMON_VERBS: tuple[AnyVerb, ...] = tuple(
    verb
    for module in (dice, fight, pace, standing_orders, seats, casting, new_sheets, corrections, information, help)
    for verb in module.VERBS
)
