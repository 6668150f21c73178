"""`Table.tell_openly`, as a function."""

from pbp_assistant.game.table import Table

tell_openly = Table.tell_openly
