"""From the game to a thread: joining fragments into replies, and posting each once."""
