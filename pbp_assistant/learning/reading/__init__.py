"""Learns to read a forum from one page of a thread, and one post of it that the GM names. `lesson.py` leads."""
