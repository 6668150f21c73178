"""From a post's markup to styled spans, and from spans to tags."""
