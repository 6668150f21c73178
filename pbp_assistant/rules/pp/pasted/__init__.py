"""Sheets as players post them on a forum, or as the GM types them in a tag."""
