"""From a thread's pages to the game: what changed, and playing it."""
