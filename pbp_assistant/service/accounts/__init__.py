"""Telling who wrote a post by its account, and not by the name that it shows."""
