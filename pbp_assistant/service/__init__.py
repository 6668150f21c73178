"""One tick of the bot: read, resolve, remind, deliver, digest."""
