"""A real forum, django-machina, on loopback: the table for the demo and for the end-to-end tests."""

from pbp_assistant.demo.board.board import Board

__all__ = ["Board"]
