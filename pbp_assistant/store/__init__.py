"""The SQLite database: journal, posts seen, outbox."""
