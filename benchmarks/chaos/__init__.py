"""The real daemon against a real forum and mail server, through seeded faults: `python -m benchmarks.chaos`."""
