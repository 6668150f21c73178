"""Seapunk Unleashed."""

from pbp_assistant.rules.spu.system import Seapunk

SYSTEM = Seapunk
