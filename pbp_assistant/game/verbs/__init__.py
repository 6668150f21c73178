"""The tags that mean the same in every system."""

from pbp_assistant.game.verbs import corrections, dice, fight, information, pace, seats

COMMON_VERBS = (*dice.VERBS, *fight.VERBS, *pace.VERBS, *seats.VERBS, *corrections.VERBS, *information.VERBS)
