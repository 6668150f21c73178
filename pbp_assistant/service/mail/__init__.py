"""The GM's digest, and sending queued mail."""
