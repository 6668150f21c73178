"""From what happened to what people read."""
