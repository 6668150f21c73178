"""The game systems."""
