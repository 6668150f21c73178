"""A sandbox forum on loopback, and the fights that the demo plays on it."""
