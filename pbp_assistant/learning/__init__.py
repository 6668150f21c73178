"""Writes a forum's profile from a page of it, or from a browser's recording of a post."""
