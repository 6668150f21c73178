"""Prowlers & Paragons."""

from pbp_assistant.rules.pp.system import ProwlersAndParagons

SYSTEM = ProwlersAndParagons
