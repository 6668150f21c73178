"""Checking a thread's rolls from its posts alone, as docs/dice.md states it."""
