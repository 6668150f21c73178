"""`pbp play`: a scripted thread, played offline by the daemon's own service."""
