"""Learning how to reply in one thread from a browser's recording of a post."""
