"""Reading and posting on a forum, driven by its profile."""
