"""Notes on how a post is written."""
