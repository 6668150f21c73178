"""Sheets as players post them on a forum, read into sheets as the program keeps them."""
