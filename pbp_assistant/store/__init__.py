"""The SQLite database, and every query on it: one module for each kind of thing that is kept."""
